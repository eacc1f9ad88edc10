package io.ampdb.pe.planner;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Case;
import io.ampdb.common.model.expression.Expression.Literal;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.plan.AggregateCall;
import io.ampdb.common.model.plan.AggregateCall.Function;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.pe.logical.Measure;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Plans aggregates: where the rows are if each group is on one AMP already, and otherwise in two phases. */
record Grouping(Schedule schedule) {
    /** Gives the keys and then the measures. */
    Fragment plan(Fragment input, List<Integer> keys, List<Measure> measures) {
        List<Integer> distinctColumns = measures.stream()
                .filter(Measure::distinct)
                .map(Measure::column)
                .distinct()
                .toList();
        if (distinctColumns.isEmpty()) {
            return group(input, keys, measures);
        }
        return distinctColumns.size() == 1
                ? groupDistinct(input, keys, distinctColumns, measures)
                : expand(input, keys, distinctColumns, measures);
    }

    /** As {@link #plan}. A row that an outer join made up has no subtotals, and stands for one row without values. */
    Fragment ofSubtotals(Fragment input, EarlyGrouping.Regrouped early) {
        List<Expression> columns = input.columns();
        List<Measure> merges = new ArrayList<>();
        for (Measure measure : early.measures()) {
            int column = measure.column();
            Measure merge = column < early.firstSubtotal() ? measure : merge(measure, column);
            if (merge.function() != measure.function()) {
                Expression count = columns.get(column);
                columns.set(column, ifNull(count, measure.function() == Function.COUNT_ROWS ? "1" : "0", count));
            }
            merges.add(merge);
        }
        return restoreCounts(group(input.project(columns), early.keys(), merges), early.measures(), merges);
    }

    /** Groups each AMP's rows where they are. */
    static Fragment onEachAmp(Fragment input, List<Integer> keys, List<Measure> measures, boolean partial) {
        List<SqlType> types = input.node().types();
        List<AggregateCall> calls = measures.stream()
                .map(measure -> new AggregateCall(
                        measure.function(),
                        measure.column(),
                        Measure.resultType(
                                measure.function(),
                                measure.function() == Function.COUNT_ROWS
                                        ? SqlType.BIGINT
                                        : types.get(measure.column()))))
                .toList();
        return input.then(new PlanNode.Aggregate(input.node(), keys, calls, partial), keys::indexOf);
    }

    private Fragment group(Fragment input, List<Integer> keys, List<Measure> measures) {
        boolean whole = input.keepsTogether(keys);
        Fragment grouped = onEachAmp(input, keys, measures, !whole);
        if (whole) {
            return grouped;
        }
        List<Integer> leading = range(0, keys.size());
        // A lookup of a few keys has few rows, and must not wake the other AMPs.
        Fragment moved =
                keys.isEmpty() || input.isByHash() ? schedule.gather(grouped) : schedule.redistribute(grouped, leading);
        List<Measure> merges = new ArrayList<>();
        measures.forEach(measure -> merges.add(merge(measure, keys.size() + merges.size())));
        return restoreCounts(group(moved, leading, merges), measures, merges);
    }

    /** Groups first by the DISTINCT columns too, which leaves each of their values once in a group, and then by the keys. */
    private Fragment groupDistinct(
            Fragment input, List<Integer> keys, List<Integer> distinctColumns, List<Measure> measures) {
        List<Integer> finerKeys = Stream.concat(keys.stream(), distinctColumns.stream())
                .distinct()
                .toList();
        List<Measure> first = new ArrayList<>();
        List<Measure> second = new ArrayList<>();
        for (Measure measure : measures) {
            if (measure.distinct()) {
                second.add(new Measure(measure.function(), finerKeys.indexOf(measure.column()), false));
            } else {
                second.add(merge(measure, finerKeys.size() + first.size()));
                first.add(measure);
            }
        }
        Fragment finer = group(input, finerKeys, first);
        return restoreCounts(group(finer, range(0, keys.size()), second), measures, second);
    }

    /**
     * Gives each row once for each DISTINCT column, with the others NULL, so that one grouping serves them all. The operands
     * of any plain aggregates are in a last copy of their own, so that the other copies may drop repeats.
     */
    private Fragment expand(Fragment input, List<Integer> keys, List<Integer> distinctColumns, List<Measure> measures) {
        List<Expression> columns = input.columns();
        List<Expression> all = new ArrayList<>();
        Stream.concat(keys.stream(), distinctColumns.stream()).forEach(column -> all.add(columns.get(column)));
        int plainStart = all.size();
        List<Measure> moved = new ArrayList<>();
        for (Measure measure : measures) {
            if (measure.distinct()) {
                moved.add(
                        new Measure(measure.function(), keys.size() + distinctColumns.indexOf(measure.column()), true));
            } else {
                boolean countsRows = measure.function() == Function.COUNT_ROWS;
                moved.add(new Measure(countsRows ? Function.COUNT : measure.function(), all.size(), false));
                all.add(countsRows ? new Literal("1", SqlType.BYTEINT) : columns.get(measure.column()));
            }
        }
        List<List<Expression>> copies = new ArrayList<>();
        for (int kept = keys.size(); kept < Math.min(plainStart + 1, all.size()); kept++) {
            List<Expression> copy = new ArrayList<>();
            for (int column = 0; column < all.size(); column++) {
                boolean present = column < keys.size() || Math.min(column, plainStart) == kept;
                copy.add(
                        present
                                ? all.get(column)
                                : new Literal(null, all.get(column).type()));
            }
            copies.add(List.copyOf(copy));
        }
        Fragment expanded = input.then(
                new PlanNode.Expand(input.node(), List.copyOf(copies), distinctColumns.size()), keys::indexOf);
        return groupDistinct(expanded, range(0, keys.size()), range(keys.size(), plainStart), moved);
    }

    /** What combines the measure's partial results, which are in this column. */
    private static Measure merge(Measure measure, int column) {
        return new Measure(measure.function().combiner(), column, false);
    }

    /** A sum of counts is a DECIMAL, and without keys it is NULL for no rows. */
    private static Fragment restoreCounts(Fragment grouped, List<Measure> wanted, List<Measure> computed) {
        List<Expression> columns = grouped.columns();
        int keyCount = columns.size() - wanted.size();
        for (int i = 0; i < wanted.size(); i++) {
            if (wanted.get(i).function() != computed.get(i).function()) {
                Expression sum = columns.get(keyCount + i);
                Expression count = Planner.exactCast(sum, SqlType.BIGINT);
                columns.set(keyCount + i, keyCount > 0 ? count : ifNull(sum, "0", count));
            }
        }
        return grouped.project(columns);
    }

    private static Expression ifNull(Expression tested, String count, Expression otherwise) {
        Case.When none = new Case.When(
                new Expression.Call(ScalarFunction.IS_NULL, List.of(tested), SqlType.BOOLEAN),
                new Literal(count, SqlType.BIGINT));
        return new Case(List.of(none), otherwise, SqlType.BIGINT);
    }

    private static List<Integer> range(int start, int end) {
        return IntStream.range(start, end).boxed().toList();
    }
}
