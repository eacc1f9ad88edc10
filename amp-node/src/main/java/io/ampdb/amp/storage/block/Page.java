package io.ampdb.amp.storage.block;

import io.ampdb.amp.storage.column.Selection;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import org.jspecify.annotations.Nullable;

/** One or more rows in Row ID order that can be read in any order: a block, or rows that are not yet in one. */
public interface Page {
    int rowCount();

    long rowKey(int row);

    long uniqueness(int row);

    /** Refills a vector with a column of the selected rows. A column that they were stored without is NULL. */
    void read(int columnId, Selection rows, Vector into);

    /** Keeps the rows whose whole-number column is within the bounds. */
    default void keepRange(int columnId, long min, long max, Selection rows) {
        LongVector values = new LongVector();
        read(columnId, rows, values);
        rows.keepWithin(values, min, max);
    }

    /** How many of its rows to decode at a time. */
    default int stretchRows() {
        return Batch.TARGET_ROWS;
    }

    /** What a reader last {@linkplain #remember left} with it, if that is still known. */
    default @Nullable HiddenRows remembered() {
        return null;
    }

    default void remember(HiddenRows hidden) {}

    /** Called once by whoever was given the page, who may not use it afterwards. */
    default void release() {}

    default boolean isBefore(int row, long rowKey, long uniqueness) {
        long key = rowKey(row);
        return key < rowKey || (key == rowKey && uniqueness(row) < uniqueness);
    }

    /** The first row in {@code [from, to)} that is not before the Row ID, or else {@code to}. */
    private int search(int from, int to, long rowKey, long uniqueness) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (isBefore(middle, rowKey, uniqueness)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /**
     * Searches the whole page. Row hashes are spread evenly, so interpolation lands close with a few cache misses where
     * halving takes a dozen. The search then widens from there, which keeps any other spread logarithmic.
     */
    default int locate(long rowKey, long uniqueness) {
        int last = rowCount() - 1;
        double rowsPerKey = last / (rowKey(last) - rowKey(0) + 1.0);
        int row = 0;
        for (int guess = 0; guess < 3; guess++) {
            row = (int) Math.clamp(row + (double) (rowKey - rowKey(row)) * rowsPerKey, 0, last);
        }
        for (int step = 8; row > 0 && !isBefore(row, rowKey, uniqueness); step *= 2) {
            row = Math.max(0, row - step);
        }
        return searchNear(row, rowKey, uniqueness);
    }

    /** Searches the rest of the page in doubling steps, so that the cost follows the distance moved. */
    default int searchNear(int from, long rowKey, long uniqueness) {
        int end = rowCount();
        int low = from;
        int step = 1;
        while (low + step <= end && isBefore(low + step - 1, rowKey, uniqueness)) {
            low += step;
            step *= 2;
        }
        return search(low, Math.min(low + step - 1, end), rowKey, uniqueness);
    }

    /** The highest uniqueness value that the page has for a row key, or 0. */
    default long lastUniqueness(int from, long rowKey) {
        int last = searchNear(from, rowKey, Long.MAX_VALUE) - 1;
        return last >= 0 && rowKey(last) == rowKey ? uniqueness(last) : 0;
    }
}
