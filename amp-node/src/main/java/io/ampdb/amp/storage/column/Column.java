package io.ampdb.amp.storage.column;

import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * One column of a block, read in place. Immutable, and valid while the block's memory is.
 *
 * <pre>
 *   byte  1 if any row is NULL, and then a bit for each row, set for NULL
 *   byte  {@link Encoding.Kind}
 *   the values, where a NULL row holds one that fits the encoding
 * </pre>
 */
public final class Column {
    private static final int NO_NULLS = -1;

    /** A word has this many bits from any of its first byte's. More than a word follows the last of them. */
    private static final int BITS_PER_READ = Long.SIZE - Byte.SIZE;

    /** A rough size for the objects that describe a column. */
    private static final int OBJECT_BYTES = 128;

    private final ByteBuffer bytes;
    private final int nullsStart;
    private final Encoding encoding;

    /** Reads at the buffer's position, and moves it past the column. */
    public Column(ByteBuffer bytes, int rowCount) {
        this.bytes = bytes;
        if (bytes.get() == 0) {
            nullsStart = NO_NULLS;
        } else {
            nullsStart = bytes.position();
            bytes.position(nullsStart + Math.ceilDiv(rowCount, Byte.SIZE));
        }
        encoding = Encoding.parse(bytes, rowCount);
    }

    /** Returns whether any row is NULL. */
    static boolean writeNulls(Vector vector, int from, int count, ByteSink sink) {
        int start = sink.size();
        boolean any = false;
        boolean[] nulls = vector.nulls();
        if (nulls != null) {
            int at = sink.putByte(1).putZeros(Math.ceilDiv(count, Byte.SIZE));
            for (int i = 0; i < count; i++) {
                if (nulls[from + i]) {
                    sink.array()[at + i / Byte.SIZE] |= (byte) (1 << (i % Byte.SIZE));
                    any = true;
                }
            }
        }
        if (!any) {
            sink.truncate(start);
            sink.putByte(0);
        }
        return any;
    }

    /** What a column reads as in rows that were stored without it: all NULL. */
    public static void readAbsent(int count, Vector into) {
        into.reset(count);
        Arrays.fill(into.writableNulls(), 0, count, true);
        switch (into) {
            case LongVector longs -> Arrays.fill(longs.values(), 0, count, 0);
            case DoubleVector doubles -> Arrays.fill(doubles.values(), 0, count, 0);
            case BytesVector strings -> {
                Arrays.fill(strings.starts(), 0, count, 0);
                Arrays.fill(strings.lengths(), 0, count, 0);
            }
        }
    }

    /** The values of a column that is known to hold 64-bit numbers. */
    public PackedLongs longs() {
        return ((Encoding.Longs) encoding).values();
    }

    public void read(Selection rows, Vector into) {
        into.reset(rows.count());
        encoding.read(rows, into);
        if (nullsStart != NO_NULLS) {
            readNulls(rows, into.writableNulls());
        }
    }

    /** Keeps the rows whose whole number is within the bounds, and so is not NULL. */
    public void keepRange(long min, long max, Selection selection) {
        if (encoding instanceof Encoding.Longs(PackedLongs values)) {
            values.keepRange(min, max, selection);
            if (nullsStart != NO_NULLS) {
                dropNulls(selection);
            }
        } else {
            LongVector decoded = new LongVector();
            read(selection, decoded);
            selection.keepWithin(decoded, min, max);
        }
    }

    public int heapBytes() {
        return OBJECT_BYTES + encoding.heapBytes();
    }

    /** The flags are all false so far. */
    private void readNulls(Selection rows, boolean[] into) {
        if (rows.runCount() == 0) {
            int[] list = rows.rows();
            for (int i = 0; i < rows.count(); i++) {
                into[i] = nullBit(list[i]) != 0;
            }
        }
        for (int run = 0, to = 0; run < rows.runCount(); to += rows.runLength(run++)) {
            for (int done = 0; done < rows.runLength(run); done += BITS_PER_READ) {
                int row = rows.runStart(run) + done;
                long wanted = (1L << Math.min(BITS_PER_READ, rows.runLength(run) - done)) - 1;
                long bits = bytes.getLong(nullsStart + (row >>> 3)) >>> (row & 7) & wanted;
                for (; bits != 0; bits &= bits - 1) {
                    into[to + done + Long.numberOfTrailingZeros(bits)] = true;
                }
            }
        }
    }

    private void dropNulls(Selection selection) {
        int[] rows = selection.rows();
        int kept = 0;
        for (int i = 0; i < selection.count(); i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += 1 - nullBit(row);
        }
        selection.shrink(kept);
    }

    private int nullBit(int row) {
        return (bytes.get(nullsStart + (row >>> 3)) >> (row & 7)) & 1;
    }
}
