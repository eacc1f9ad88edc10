package io.ampdb.amp.operator.scan;

import io.ampdb.common.model.catalog.HashBucketMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the joins and the sort above a scan tell it of the rows that they want. A scan without hints gives more rows. */
public final class ScanHints {
    private final List<FilterSlot> filters = new ArrayList<>(0);
    private long @Nullable [] rowKeys;

    public void add(FilterSlot filter) {
        filters.add(filter);
    }

    /** The only row keys worth reading, ascending and distinct: the step's own, or else a join's in these slices, or null. */
    public long @Nullable [] rowKeys(BitSet slices, long @Nullable [] ofStep) {
        return ofStep != null || rowKeys == null
                ? ofStep
                : Arrays.stream(rowKeys)
                        .filter(rowKey -> slices.get(HashBucketMap.sliceOf((int) rowKey)))
                        .toArray();
    }

    public void readOnly(long[] ascendingDistinctRowKeys) {
        rowKeys = ascendingDistinctRowKeys;
    }

    List<FilterSlot> filters() {
        return filters;
    }
}
