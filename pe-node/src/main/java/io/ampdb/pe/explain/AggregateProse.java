package io.ampdb.pe.explain;

import io.ampdb.common.model.plan.AggregateCall;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.pe.estimate.Confidence;
import io.ampdb.pe.estimate.Estimate;
import io.ampdb.pe.estimate.Estimates;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.RelNode;

/** Tells how a step groups its rows. Each method takes an operator and the rows of its input. */
record AggregateProse(Estimates estimates, int ampCount, StepText text) {
    Rows expand(PlanNode.Expand expand, Rows rows) {
        int copies = expand.projections().size();
        text.say("Each row is repeated for each of the " + expand.distinctCount() + " DISTINCT aggregates"
                + (copies > expand.distinctCount() ? ", and once more for the others." : "."));
        List<Phrase> columns = new ArrayList<>(Phrase.all(expand.projections().getFirst(), rows.columns()));
        for (var projection : expand.projections()) {
            List<Phrase> copy = Phrase.all(projection, rows.columns());
            for (int column = 0; column < columns.size(); column++) {
                if (columns.get(column).text().equals("NULL")) {
                    columns.set(column, copy.get(column));
                }
            }
        }
        return new Rows(
                rows.name(),
                columns,
                new Estimate(rows.size().value() * copies, rows.size().confidence()));
    }

    Rows aggregate(PlanNode.Aggregate aggregate, Rows rows) {
        text.name(StepText.Rank.SUM, "SUM step to aggregate");
        List<Phrase> columns = new ArrayList<>(rows.at(aggregate.keys()));
        boolean global = aggregate.input() instanceof SourceNode.ReadSpool && !aggregate.partial();
        text.say("Aggregate intermediate results are computed " + (global ? "globally" : "locally")
                + (columns.isEmpty() ? "" : ", grouping by (" + Phrase.list(columns) + ")") + ".");
        aggregate.calls().forEach(call -> columns.add(measure(call, rows, global)));
        int copies = aggregate.partial() ? ampCount : 1;
        if (aggregate.keys().isEmpty()) {
            return new Rows("the aggregates", columns, new Estimate(copies, Confidence.HIGH));
        }
        RelNode input = estimates.relationOf(aggregate.input());
        double groups = input == null ? rows.size().value() : estimates.distinct(input, aggregate.keys()) * copies;
        Confidence confidence =
                input == null || rows.size().confidence() == Confidence.NO ? Confidence.NO : Confidence.LOW;
        return new Rows(
                "the aggregates",
                columns,
                new Estimate(Math.min(groups, rows.size().value()), confidence));
    }

    Rows summarize(PlanNode.Summarize summary, Rows rows) {
        text.name(StepText.Rank.SUM, "COLLECT STATISTICS step");
        List<String> groups = summary.groups().stream()
                .map(group -> "(" + Phrase.list(rows.at(group)) + ")")
                .toList();
        String sample = summary.share() == 1
                ? ""
                : String.format(Locale.ROOT, " in a sample of %.1f%% of them", 100 * summary.share());
        text.say("Each AMP counts its rows"
                + (groups.isEmpty() ? "" : " and sketches the values of " + Phrase.list(groups) + sample) + ".");
        return rows;
    }

    /** The second phase of an aggregate goes by the first one's name. */
    private static Phrase measure(AggregateCall call, Rows input, boolean global) {
        if (call.function() == AggregateCall.Function.COUNT_ROWS) {
            return Phrase.atom("COUNT(*)");
        }
        Phrase operand = input.columns().get(call.column());
        boolean merges = global
                && (operand.text().startsWith(call.function() + "(")
                        || operand.text().startsWith("COUNT("));
        return merges ? operand : Phrase.atom(call.function() + "(" + operand + ")");
    }
}
