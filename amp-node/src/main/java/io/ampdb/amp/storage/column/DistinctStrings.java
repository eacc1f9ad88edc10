package io.ampdb.amp.storage.column;

import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.scalar.Words;

/** Numbers the distinct strings of a vector, for a dictionary, and gives up once there are too many. */
public final class DistinctStrings {
    private static final long MIX = 0x9E37_79B9_7F4A_7C15L;

    private final byte[] data;
    private final int[] starts;
    private final int[] lengths;
    private final int[] firstRows;
    private final long[] hashes;

    /** Open addressing; each slot is a code plus one, or zero. */
    private final int[] slots;

    private int count;

    public DistinctStrings(BytesVector strings, int maxDistinct) {
        data = strings.data();
        starts = strings.starts();
        lengths = strings.lengths();
        firstRows = new int[maxDistinct];
        hashes = new long[maxDistinct];
        slots = new int[4 * Integer.highestOneBit(maxDistinct)];
    }

    public int count() {
        return count;
    }

    /** A row that has the string with this code. */
    public int rowOf(int code) {
        return firstRows[code];
    }

    /** Finds each row's code. Returns false if there are too many. */
    boolean encode(int from, int rowCount, long[] codes) {
        for (int i = 0; i < rowCount; i++) {
            int code = codeOf(from + i);
            if (code < 0) {
                return false;
            }
            codes[i] = code;
        }
        return true;
    }

    /** Negative if the row would be one too many. */
    public int codeOf(int row) {
        long hash = hash(starts[row], lengths[row]);
        int mask = slots.length - 1;
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask));
        for (; slots[slot] != 0; slot = (slot + 1) & mask) {
            int code = slots[slot] - 1;
            if (hashes[code] == hash && equal(firstRows[code], row)) {
                return code;
            }
        }
        if (count == firstRows.length) {
            return -1;
        }
        firstRows[count] = row;
        hashes[count] = hash;
        slots[slot] = ++count;
        return count - 1;
    }

    /** For rows with equal hashes. Up to one word, strings of one length never share a hash. */
    private boolean equal(int a, int b) {
        int length = lengths[a];
        return length == lengths[b] && (length <= Long.BYTES || Words.equal(data, starts[a], data, starts[b], length));
    }

    private long hash(int start, int length) {
        long hash = length;
        int done = 0;
        for (; length - done > Long.BYTES; done += Long.BYTES) {
            hash = Long.rotateLeft((hash ^ Words.read(data, start + done)) * MIX, 29);
        }
        return (hash ^ Words.read(data, start + done, length - done, 0)) * MIX;
    }
}
