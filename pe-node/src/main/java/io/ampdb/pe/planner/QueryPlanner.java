package io.ampdb.pe.planner;

import io.ampdb.common.model.dictionary.AmpView;
import io.ampdb.common.model.dictionary.SystemView;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.plan.AggregateCall.Function;
import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.pe.logical.Columns;
import io.ampdb.pe.logical.LocalGroups;
import io.ampdb.pe.logical.Measure;
import io.ampdb.pe.logical.RandomRows;
import io.ampdb.pe.logical.Recursion;
import io.ampdb.pe.logical.Repeated;
import io.ampdb.pe.logical.SampledRows;
import io.ampdb.pe.logical.Scalars;
import io.ampdb.pe.logical.SharedRows;
import io.ampdb.pe.logical.ViewRows;
import io.ampdb.pe.logical.WindowRows;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;

/** Plans a relation from its leaves up. A step grows until rows have to move, and then the next one begins. */
record QueryPlanner(Schedule schedule) {
    /** Fewer groups than this stay in the processor's cache anyway. */
    private static final double MIN_STREAMED_GROUPS = 50_000;

    Fragment plan(RelNode relation) {
        Fragment spooled = schedule.rereads.find(relation);
        Fragment rows = spooled == null ? planTop(relation) : spooled;
        schedule.estimates().attach(rows.node(), relation);
        return rows;
    }

    private Fragment planTop(RelNode relation) {
        if (Access.of(relation) != null || JoinGraph.isJoin(relation)) {
            return project(relation, Expressions.columnsOf(Scalars.types(relation)));
        }
        return switch (relation) {
            case Project project ->
                project(
                        project.getInput(),
                        project.getProjects().stream().map(Scalars::fromCalcite).toList());
            case Filter filter -> {
                Expression condition = Scalars.fromCalcite(filter.getCondition());
                Fragment input = filter.getInput() instanceof WindowRows window
                        ? new Windowing(this, schedule).plan(window, Expressions.conjuncts(condition))
                        : plan(filter.getInput());
                yield input.then(new PlanNode.Filter(input.node(), condition));
            }
            case Union union
            when union.all ->
                new Unions(schedule)
                        .plan(union.getInputs().stream().map(this::plan).toList());
            case Repeated repeated -> {
                Fragment input = plan(repeated.getInput());
                int count = input.node().types().size() - 1;
                yield input.then(new PlanNode.Repeat(input.node()), column -> column == count ? -1 : column);
            }
            case SharedRows shared -> plan(shared.rewritten());
            case Recursion recursion -> schedule.rereads.recursion(recursion);
            case ViewRows rows -> view(rows.view());
            case Aggregate aggregate -> aggregate(aggregate);
            case WindowRows window -> new Windowing(this, schedule).plan(window, List.of());
            case RandomRows random -> {
                Fragment input = plan(random.getInput());
                Expression seed = new Expression.Call(ScalarFunction.RANDOM_SEED, List.of(), SqlType.BIGINT);
                yield input.project(Columns.concat(input.columns(), List.of(seed)));
            }
            case SampledRows sample -> new SamplePlanner(this, schedule).plan(sample);
            case Sort sort -> stretch(plan(sort.getInput()), Ordering.of(sort));
            case Values values when values.getTuples().size() <= 1 -> constantRow(values);
            default -> throw new IllegalStateException("The planner lacks " + relation.getRelTypeName());
        };
    }

    /** These expressions over a relation's columns. A table or a join gives no other columns than they need. */
    Fragment project(RelNode input, List<Expression> columns) {
        if (JoinGraph.isJoin(input)) {
            return JoinPlanner.plan(input, columns, this);
        }
        TableRead table = TableRead.of(input);
        return table == null ? plan(input).project(columns) : table.read(columns, schedule);
    }

    private Fragment aggregate(Aggregate aggregate) {
        List<Integer> keys = aggregate.getGroupSet().toList();
        List<Measure> measures =
                aggregate.getAggCallList().stream().map(Measure::of).toList();
        boolean readsNothing =
                keys.isEmpty() && measures.stream().allMatch(measure -> measure.function() == Function.COUNT_ROWS);
        RelNode rows = aggregate.getInput();
        if (aggregate instanceof LocalGroups) {
            return Grouping.onEachAmp(plan(rows), keys, measures, true);
        }
        EarlyGrouping.Regrouped early =
                readsNothing ? null : new EarlyGrouping(schedule.estimates(), rows).regroup(keys, measures);
        if (early != null) {
            return new Grouping(schedule).ofSubtotals(plan(early.rows()), early);
        }
        Fragment input = readsNothing
                ? project(rows instanceof Project placeholder ? placeholder.getInput() : rows, List.of())
                : forGrouping(rows, keys);
        return new Grouping(schedule).plan(input, keys, measures);
    }

    /** A large table that is grouped by its primary index is read in hash order, so that the groups stream. */
    Fragment forGrouping(RelNode rows, List<Integer> keys) {
        TableRead table = TableRead.of(rows);
        List<Expression> columns = Expressions.columnsOf(Scalars.types(rows));
        boolean streams = table != null
                && table.isInHashOrder()
                && table.access().keys() == null
                && table.find(
                                table.table().primaryIndex().columns(),
                                keys.stream().map(columns::get).toList())
                        != null
                && schedule.estimates().distinct(rows, keys) >= MIN_STREAMED_GROUPS;
        Fragment ordered = table != null && streams ? table.inHashOrder(columns, schedule) : null;
        return ordered == null ? plan(rows) : ordered;
    }

    /** The PE's rows are spooled by a step of their own, since a step can be sent only one set of rows. */
    private Fragment view(SystemView view) {
        PlanNode read = new SourceNode.ReadView(view.viewName());
        return view.source() instanceof AmpView
                ? new Fragment(new Placement.AllAmps(), read, List.of())
                : schedule.duplicate(new Fragment(new Placement.OneAmp(), read, List.of()));
    }

    /** Below the top of a query, an order matters only for choosing rows. */
    private Fragment stretch(Fragment input, Ordering ordering) {
        if (ordering.keepsAll()) {
            return input;
        }
        Fragment rows = ordering.onEachAmp(input);
        if (!rows.isOnOneAmp()) {
            rows = ordering.onEachAmp(schedule.gather(rows));
        }
        return ordering.offset() == 0
                ? rows
                : rows.then(new PlanNode.Limit(rows.node(), ordering.offset(), ordering.limit()));
    }

    /** The row of a SELECT without FROM, or none where a rewrite found that a relation is empty. */
    private static Fragment constantRow(Values values) {
        Fragment row = new Fragment(new Placement.OneAmp(), new SourceNode.OneRow(), List.of());
        if (!values.getTuples().isEmpty()) {
            return row.project(values.getTuples().getFirst().stream()
                    .map(Scalars::fromCalcite)
                    .toList());
        }
        List<Expression> nulls = new ArrayList<>();
        for (SqlType type : Scalars.types(values)) {
            nulls.add(new Expression.Literal(null, type));
        }
        Fragment typed = row.project(nulls);
        return typed.then(new PlanNode.Limit(typed.node(), 0, 0));
    }
}
