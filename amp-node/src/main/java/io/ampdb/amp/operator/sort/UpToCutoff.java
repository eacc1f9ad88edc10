package io.ampdb.amp.operator.sort;

import io.ampdb.amp.operator.keys.KeyFilter;
import io.ampdb.amp.operator.scan.FilterSlot;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.order.RowOrder;
import io.ampdb.common.vector.scalar.Words;
import java.util.List;

/** Keeps the values of a sort's first key that may not be later than the last row that the sort needs. */
final class UpToCutoff implements KeyFilter {
    private final RowOrder byKey;
    private final List<FilterSlot> slots;
    private long lastPrefix = Long.MAX_VALUE;
    private long[] prefixes = {};

    UpToCutoff(PlanNode.Sort sort, List<FilterSlot> slots) {
        this.slots = slots;
        SortKey key = sort.keys().getFirst();
        byKey = new RowOrder(
                List.of(sort.types().get(key.column())), List.of(new SortKey(0, key.descending(), key.nullsFirst())));
    }

    /** Takes the {@linkplain RowOrder#prefixes prefix} of a row that, with those before it, makes up the limit. */
    void lowerTo(long prefix) {
        if (lastPrefix == Long.MAX_VALUE) {
            // Not sooner, or the scans would find that it keeps every row, and stop asking it.
            FilterSlot.setAll(slots, this);
        }
        lastPrefix = Math.min(lastPrefix, prefix);
    }

    @Override
    public int select(Vector keys, int count, int[] positions) {
        if (prefixes.length < count) {
            prefixes = new long[count];
        }
        byKey.prefixes(new Batch(count, List.of(keys)), prefixes);
        int kept = 0;
        for (int row = 0; row < count; row++) {
            positions[kept] = row;
            kept += Words.flag(prefixes[row] <= lastPrefix);
        }
        return kept;
    }

    @Override
    public long retainedBytes() {
        return (long) Long.BYTES * prefixes.length;
    }
}
