package io.ampdb.pe.planner;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.plan.AggregateCall.Function;
import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.pe.estimate.Estimates;
import io.ampdb.pe.logical.Columns;
import io.ampdb.pe.logical.LocalGroups;
import io.ampdb.pe.logical.Measure;
import io.ampdb.pe.logical.Relations;
import io.ampdb.pe.logical.Scalars;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.jspecify.annotations.Nullable;

/**
 * Under a grouping of joined rows, first groups the largest input by the columns that the rest of the query reads of it, if
 * that leaves far fewer rows to join.
 *
 * <pre>
 *   group by town: SUM(paid)            group by town: SUM(subtotal)
 *     join on shop                 →      join on shop
 *       sale                                on each AMP, group sale by shop: SUM(paid)
 *       shop                                shop
 * </pre>
 */
final class EarlyGrouping {
    private static final double MIN_ROWS = 100_000;
    private static final double MIN_ROWS_PER_GROUP = 4;
    private static final double MAX_GROUPS = 500_000;

    /** Leaves a sum room for more rows than an AMP can have. */
    private static final int MAX_SUMMED_DIGITS = 24;

    /** Joins that drop more than this of the input had better filter its scan. */
    private static final double MIN_SHARE_JOINED = 0.5;

    private final Estimates estimates;
    private final RelNode joined;

    /**
     * The joined rows, with subtotals in place of some measures' operands.
     *
     * @param measures as they were asked for, each over its subtotal or its operand
     * @param firstSubtotal the columns from here on are subtotals, which an outer join may have made NULL
     */
    record Regrouped(RelNode rows, List<Integer> keys, List<Measure> measures, int firstSubtotal) {}

    EarlyGrouping(Estimates estimates, RelNode joined) {
        this.estimates = estimates;
        this.joined = joined;
    }

    /** Null if it would be wrong, or gain little. */
    @Nullable
    Regrouped regroup(List<Integer> keys, List<Measure> measures) {
        if (!JoinGraph.isJoin(joined) || measures.stream().anyMatch(Measure::distinct)) {
            return null;
        }
        Set<Integer> kept = new TreeSet<>(keys);
        List<Measure> early = new ArrayList<>();
        for (Measure measure : measures) {
            if (measure.function() == Function.COUNT_ROWS
                    || (!mayOverflow(measure) && isOfLargestInput(joined, measure.column()))) {
                early.add(measure);
            } else if (measure.function() == Function.MIN || measure.function() == Function.MAX) {
                kept.add(measure.column());
            } else {
                return null;
            }
        }
        List<Integer> layout = List.copyOf(kept);
        RelNode rows = push(joined, layout, early);
        if (rows == null) {
            return null;
        }
        List<Measure> late = measures.stream()
                .map(measure -> measure.over(
                        early.contains(measure)
                                ? layout.size() + early.indexOf(measure)
                                : layout.indexOf(measure.column())))
                .toList();
        return new Regrouped(rows, keys.stream().map(layout::indexOf).toList(), late, layout.size());
    }

    /** The subtotals of rows that the joins would drop must not fail the query. */
    private boolean mayOverflow(Measure measure) {
        SqlType type = Scalars.types(joined).get(measure.column());
        return (measure.function() == Function.SUM || measure.function() == Function.MOMENTS)
                && (type.representation() != Representation.LONG || type.precision() > MAX_SUMMED_DIGITS);
    }

    /** Whether it is a column of that input as it is. A computed value could fail in a row that the joins would drop. */
    private boolean isOfLargestInput(RelNode relation, int column) {
        if (!JoinGraph.isJoin(relation)) {
            return true;
        }
        return switch (relation) {
            case Project project ->
                project.getProjects().get(column) instanceof RexInputRef source
                        && isOfLargestInput(project.getInput(), source.getIndex());
            case Join join
            when isLeftLarger(join) ->
                column < Columns.count(join.getLeft()) && isOfLargestInput(join.getLeft(), column);
            case Join join ->
                column >= Columns.count(join.getLeft())
                        && isOfLargestInput(join.getRight(), column - Columns.count(join.getLeft()));
            default -> isOfLargestInput(relation.getInput(0), column);
        };
    }

    /** Gives the kept columns, which ascend, and then a subtotal for each measure. */
    private @Nullable RelNode push(RelNode relation, List<Integer> kept, List<Measure> measures) {
        if (!JoinGraph.isJoin(relation)) {
            return isWorthGrouping(relation, kept) ? LocalGroups.of(relation, kept, measures) : null;
        }
        return switch (relation) {
            case Project project -> throughProject(project, kept, measures);
            case Join join -> throughJoin(join, kept, measures);
            default -> throughFilter((Filter) relation, kept, measures);
        };
    }

    private @Nullable RelNode throughProject(Project project, List<Integer> kept, List<Measure> measures) {
        List<Expression> values = Columns.computedBy(project);
        List<Expression> keptValues = kept.stream().map(values::get).toList();
        List<Integer> below = withColumnsOf(keptValues, List.of());
        RelNode input = push(
                project.getInput(), below, moved(measures, column -> ((Expression.Column) values.get(column)).index()));
        if (input == null) {
            return null;
        }
        List<Expression> columns = new ArrayList<>();
        keptValues.forEach(value -> columns.add(Expressions.renumber(value, below::indexOf)));
        columns.addAll(Columns.of(input).subList(below.size(), Columns.count(input)));
        return Relations.project(input, columns);
    }

    private @Nullable RelNode throughFilter(Filter filter, List<Integer> kept, List<Measure> measures) {
        Expression condition = Scalars.fromCalcite(filter.getCondition());
        List<Integer> below = withColumnsOf(List.of(condition), kept);
        RelNode input = push(filter.getInput(), below, measures);
        return input == null
                ? null
                : select(
                        Relations.filter(input, Expressions.renumber(condition, below::indexOf)),
                        kept.stream().map(below::indexOf).toList(),
                        below.size(),
                        measures.size());
    }

    private @Nullable RelNode throughJoin(Join join, List<Integer> kept, List<Measure> measures) {
        if (!join.getJoinType().projectsRight() || join.getJoinType() == JoinRelType.FULL) {
            return null;
        }
        Expression condition = Scalars.fromCalcite(join.getCondition());
        boolean left = isLeftLarger(join);
        RelNode side = left ? join.getLeft() : join.getRight();
        int start = left ? 0 : Columns.count(join.getLeft());
        int end = start + Columns.count(side);
        List<Integer> below = withColumnsOf(List.of(condition), kept).stream()
                .filter(column -> column >= start && column < end)
                .map(column -> column - start)
                .toList();
        RelNode grouped = push(side, below, moved(measures, column -> column - start));
        if (grouped == null) {
            return null;
        }
        int growth = Columns.count(grouped) - Columns.count(side);
        IntUnaryOperator position = column ->
                column < start ? column : column < end ? start + below.indexOf(column - start) : column + growth;
        RelNode rows = Relations.join(
                join.getJoinType(),
                left ? grouped : join.getLeft(),
                left ? join.getRight() : grouped,
                Expressions.renumber(condition, position));
        return select(rows, kept.stream().map(position::applyAsInt).toList(), start + below.size(), measures.size());
    }

    /** Only whole numbers are sure to be alike in every way when they are equal. */
    private boolean isWorthGrouping(RelNode input, List<Integer> keys) {
        double rows = estimates.rows(input);
        if (rows < MIN_ROWS
                || keys.isEmpty()
                || keys.stream()
                        .anyMatch(key -> Scalars.types(input).get(key).representation() != Representation.LONG)) {
            return false;
        }
        double groups = estimates.distinct(input, keys);
        return groups <= MAX_GROUPS
                && rows / estimates.ampCount() >= MIN_ROWS_PER_GROUP * groups
                && estimates.rows(joined) >= MIN_SHARE_JOINED * rows;
    }

    private boolean isLeftLarger(Join join) {
        return rowsOfLargestInput(join.getLeft()) >= rowsOfLargestInput(join.getRight());
    }

    private double rowsOfLargestInput(RelNode relation) {
        return JoinGraph.isJoin(relation)
                ? relation.getInputs().stream()
                        .mapToDouble(this::rowsOfLargestInput)
                        .max()
                        .orElseThrow()
                : estimates.rows(relation);
    }

    private static RelNode select(RelNode rows, List<Integer> kept, int firstSubtotal, int subtotalCount) {
        List<Expression> all = Columns.of(rows);
        return Relations.project(
                rows,
                Columns.concat(
                        kept.stream().map(all::get).toList(),
                        all.subList(firstSubtotal, firstSubtotal + subtotalCount)));
    }

    private static List<Integer> withColumnsOf(List<Expression> values, List<Integer> others) {
        Set<Integer> columns = new TreeSet<>(others);
        values.forEach(value -> Expressions.columnsUsed(value).stream().forEach(columns::add));
        return List.copyOf(columns);
    }

    private static List<Measure> moved(List<Measure> measures, IntUnaryOperator position) {
        return measures.stream()
                .map(measure -> measure.function() == Function.COUNT_ROWS
                        ? measure
                        : measure.over(position.applyAsInt(measure.column())))
                .toList();
    }
}
