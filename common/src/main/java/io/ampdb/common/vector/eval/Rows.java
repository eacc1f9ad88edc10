package io.ampdb.common.vector.eval;

import io.ampdb.common.vector.Batch;

/** Works on ascending lists of row positions, without branching on the data. An output may be the input's array. */
final class Rows {
    static final int[] NONE = {};

    private static final int[] FIRST_ROWS = sequence(8 * Batch.TARGET_ROWS);

    private Rows() {}

    /** The positions from 0, to be read only. */
    static int[] all(int count) {
        return count <= FIRST_ROWS.length ? FIRST_ROWS : sequence(count);
    }

    /** The array, or a new one if it is too short. */
    static int[] withRoom(int[] rows, int count) {
        return rows.length >= count ? rows : new int[Math.max(count, 2 * rows.length)];
    }

    /** Keeps the rows whose flag is as wanted. */
    static int flagged(boolean[] flags, boolean wanted, int[] rows, int count, int[] out) {
        int unwanted = wanted ? 0 : 1;
        int selected = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[selected] = row;
            selected += (flags[row] ? 1 : 0) ^ unwanted;
        }
        return selected;
    }

    /** Leaves out some of the rows, which are among them. */
    static int without(int[] rows, int count, int[] unwanted, int unwantedCount, int[] out) {
        if (unwantedCount == 0 || unwantedCount == count) {
            System.arraycopy(rows, 0, out, 0, count - unwantedCount);
            return count - unwantedCount;
        }
        // Merging the two lists would make each row wait for the one before.
        byte[] dropped = new byte[rows[count - 1] + 1];
        for (int i = 0; i < unwantedCount; i++) {
            dropped[unwanted[i]] = 1;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            out[kept] = row;
            kept += 1 - dropped[row];
        }
        return kept;
    }

    private static int[] sequence(int count) {
        int[] rows = new int[count];
        for (int row = 0; row < count; row++) {
            rows[row] = row;
        }
        return rows;
    }
}
