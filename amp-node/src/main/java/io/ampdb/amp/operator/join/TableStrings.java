package io.ampdb.amp.operator.join;

import io.ampdb.amp.storage.column.DistinctStrings;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;

/**
 * A column of strings in a join's table. Once its values are seen to be given many times each, it gets a dictionary, so that
 * later operators work once for each distinct value.
 */
final class TableStrings {
    /** A row's code, and its entry if it has its own. */
    static final int BYTES_PER_ROW = 3 * Integer.BYTES;

    private static final int WORTHWHILE_REPEATS = 2;

    // Each function of the column keeps its results for all entries, outside any reservation.
    private static final long SPARE_BYTES = Runtime.getRuntime().maxMemory() / 1024;
    private static final int MAX_ENTRIES = Math.clamp(SPARE_BYTES / 32, Batch.TARGET_ROWS, 1 << 17);
    private static final int MAX_ENTRY_BYTES = Math.clamp(SPARE_BYTES, 1, 2 << 20);

    private final BytesVector values;
    private long rowsUntilWorthwhile;

    TableStrings(BytesVector values) {
        this.values = values;
        this.rowsUntilWorthwhile = (long) WORTHWHILE_REPEATS * values.size();
    }

    /** Says that this many of its values are about to be given. */
    void expect(int count) {
        rowsUntilWorthwhile -= count;
        if (rowsUntilWorthwhile < 0) {
            rowsUntilWorthwhile = Long.MAX_VALUE;
            tryToCode();
        }
    }

    private void tryToCode() {
        DistinctStrings distinct = new DistinctStrings(values, Math.min(values.size(), MAX_ENTRIES));
        int[] codes = new int[values.size()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = distinct.codeOf(row);
            if (codes[row] < 0) {
                return;
            }
        }
        BytesVector dictionary = new BytesVector();
        dictionary.reset(distinct.count());
        dictionary.borrow(values.data());
        long bytes = 0;
        for (int code = 0; code < distinct.count(); code++) {
            int row = distinct.rowOf(code);
            dictionary.point(code, values.starts()[row], values.lengths()[row]);
            bytes += values.lengths()[row];
        }
        if (bytes <= MAX_ENTRY_BYTES) {
            System.arraycopy(codes, 0, values.useDictionary(dictionary), 0, codes.length);
        }
    }
}
