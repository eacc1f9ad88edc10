package io.ampdb.pe.logical;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** A grouping that each AMP does on its own rows, and that may therefore give a group several times. */
public final class LocalGroups extends Aggregate {
    private LocalGroups(RelNode input, ImmutableBitSet keys, List<AggregateCall> calls) {
        super(input.getCluster(), input.getCluster().traitSet(), List.of(), input, keys, null, calls);
    }

    /** Gives the keys, of which there is at least one, and then the measures. */
    public static LocalGroups of(RelNode input, List<Integer> keys, List<Measure> measures) {
        return new LocalGroups(
                input,
                ImmutableBitSet.of(keys),
                measures.stream()
                        .map(measure -> measure.toCalcite(input, false))
                        .toList());
    }

    @Override
    public Aggregate copy(
            RelTraitSet traits,
            RelNode input,
            ImmutableBitSet keys,
            @Nullable List<ImmutableBitSet> sets,
            List<AggregateCall> calls) {
        return new LocalGroups(input, keys, calls);
    }
}
