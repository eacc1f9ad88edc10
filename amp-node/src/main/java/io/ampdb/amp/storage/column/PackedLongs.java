package io.ampdb.amp.storage.column;

import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.common.vector.scalar.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Numbers in a frame of reference, which every other encoding is made of.
 *
 * <pre>
 *   long  min
 *   long  max
 *   each value minus min, in the fewest bytes (0 to 8) that hold max minus min
 * </pre>
 *
 * A value is read as a whole word and masked, so eight readable bytes must follow the last one. The commonest widths
 * have loops of their own, whose constant stride lets the compiler drop bounds checks.
 */
public final class PackedLongs {
    private final ByteBuffer bytes;
    private final int start;
    private final long min;
    private final long max;
    private final int width;
    private final long mask;

    /** Reads at the buffer's position, and moves it past the values. */
    PackedLongs(ByteBuffer bytes, int count) {
        this.bytes = bytes;
        min = bytes.getLong();
        max = bytes.getLong();
        start = bytes.position();
        width = widthOf(max - min);
        mask = lowBytes(width);
        bytes.position(start + count * width);
    }

    static void write(long[] values, int from, int count, ByteSink sink) {
        long min = values[from];
        long max = min;
        for (int i = from; i < from + count; i++) {
            min = Math.min(min, values[i]);
            max = Math.max(max, values[i]);
        }
        int width = widthOf(max - min);
        int at = sink.putLong(min).putLong(max).extend(count * width);
        byte[] target = sink.array();
        for (int i = 0; width > 0 && i < count; i++) {
            Words.write(target, at + i * width, values[from + i] - min);
        }
    }

    /** A mask of a word's first 0 to 8 bytes. */
    static long lowBytes(int count) {
        return count == Long.BYTES ? -1 : (1L << (count * Byte.SIZE)) - 1;
    }

    long min() {
        return min;
    }

    long max() {
        return max;
    }

    public long get(int row) {
        return min + offsetOf(row);
    }

    /** Among ascending values: the first row in {@code [from, to)} whose value is at least this, or else {@code to}. */
    public int searchNear(int from, int to, long value) {
        int low = from;
        int step = 1;
        for (; step <= to - low && get(low + step - 1) < value; step *= 2) {
            low += step;
        }
        for (step /= 2; step > 0; step /= 2) {
            low += step <= to - low && get(low + step - 1) < value ? step : 0;
        }
        return low;
    }

    void read(Selection selection, long[] into) {
        int count = selection.count();
        if (width == 0) {
            Arrays.fill(into, 0, count, min);
        } else if (selection.runCount() > 0) {
            for (int run = 0, to = 0; run < selection.runCount(); to += selection.runLength(run++)) {
                readRun(selection.runStart(run), selection.runLength(run), into, to);
            }
        } else {
            readListed(selection.rows(), count, into);
        }
    }

    /** For values that are known to fit. */
    void read(Selection selection, int[] into) {
        int count = selection.count();
        if (width == 1 && selection.runCount() > 0) {
            for (int run = 0, to = 0; run < selection.runCount(); to += selection.runLength(run++)) {
                readByteRun(selection.runStart(run), selection.runLength(run), into, to);
            }
        } else if (width == 1) {
            int[] rows = selection.rows();
            for (int i = 0; i < count; i++) {
                into[i] = (int) min + Byte.toUnsignedInt(bytes.get(start + rows[i]));
            }
        } else {
            int[] rows = selection.rows();
            for (int i = 0; i < count; i++) {
                into[i] = (int) get(rows[i]);
            }
        }
    }

    /** For values that are the bits of doubles. */
    void read(Selection selection, double[] into) {
        if (width == Long.BYTES && selection.runCount() > 0) {
            for (int run = 0, to = 0; run < selection.runCount(); to += selection.runLength(run++)) {
                readDoubleRun(selection.runStart(run), selection.runLength(run), into, to);
            }
        } else {
            int[] rows = selection.rows();
            for (int i = 0; i < selection.count(); i++) {
                into[i] = Double.longBitsToDouble(get(rows[i]));
            }
        }
    }

    /** Keeps the rows whose value is within the bounds. The frame often decides without a look at any of them. */
    void keepRange(long from, long to, Selection selection) {
        if (from > to || from > max || to < min) {
            selection.shrink(0);
        } else if (from > min || to < max) {
            long low = Math.max(from, min) - min;
            long high = Math.min(to, max) - min;
            if (selection.runCount() > 0) {
                mark(selection.row(0), selection.span(), low, high, selection.marks());
                selection.keepMarked();
            } else {
                selection.shrink(keepListed(selection.count(), low, high, selection.rows()));
            }
        }
    }

    private void readByteRun(int first, int count, int[] into, int to) {
        int at = start + first;
        int base = (int) min;
        for (int i = 0; i < count; i++) {
            into[to + i] = base + Byte.toUnsignedInt(bytes.get(at + i));
        }
    }

    private void readDoubleRun(int first, int count, double[] into, int to) {
        int at = start + first * Long.BYTES;
        for (int i = 0; i < count; i++) {
            into[to + i] = Double.longBitsToDouble(min + bytes.getLong(at + Long.BYTES * i));
        }
    }

    private void readRun(int first, int count, long[] into, int to) {
        int at = start + first * width;
        if (width == 1) {
            for (int i = 0; i < count; i++) {
                into[to + i] = min + Byte.toUnsignedInt(bytes.get(at + i));
            }
        } else if (width == 2) {
            for (int i = 0; i < count; i++) {
                into[to + i] = min + bytes.getChar(at + 2 * i);
            }
        } else if (width == 3) {
            for (int i = 0; i < count; i++) {
                into[to + i] = min + (bytes.getInt(at + 3 * i) & 0xFF_FFFF);
            }
        } else if (width == 4) {
            for (int i = 0; i < count; i++) {
                into[to + i] = min + Integer.toUnsignedLong(bytes.getInt(at + 4 * i));
            }
        } else if (width == Long.BYTES) {
            for (int i = 0; i < count; i++) {
                into[to + i] = min + bytes.getLong(at + Long.BYTES * i);
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[to + i] = get(first + i);
            }
        }
    }

    private void readListed(int[] rows, int count, long[] into) {
        if (width == 1) {
            for (int i = 0; i < count; i++) {
                into[i] = min + Byte.toUnsignedInt(bytes.get(start + rows[i]));
            }
        } else if (width == 2) {
            for (int i = 0; i < count; i++) {
                into[i] = min + bytes.getChar(start + 2 * rows[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                into[i] = get(rows[i]);
            }
        }
    }

    private void mark(int first, int count, long low, long high, long[] marks) {
        int word = 0;
        if (width <= 2 && max - min <= mask >>> 1) {
            LaneRange range = new LaneRange(width, low, high);
            for (; word < count / Long.SIZE; word++) {
                marks[word] = range.testAt(bytes, start + (first + word * Long.SIZE) * width);
            }
        }
        for (; word <= count / Long.SIZE; word++) {
            int row = first + word * Long.SIZE;
            long hits = 0;
            for (int bit = Math.min(Long.SIZE, first + count - row) - 1; bit >= 0; bit--) {
                hits = hits << 1 | within(offsetOf(row + bit), low, high);
            }
            marks[word] = hits;
        }
    }

    private int keepListed(int count, long low, long high, int[] rows) {
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[i];
            rows[kept] = row;
            kept += within(offsetOf(row), low, high);
        }
        return kept;
    }

    /** 1 or 0. Offsets narrower than a word cannot overflow, so signs tell without a branch to mispredict. */
    private int within(long offset, long low, long high) {
        if (width == Long.BYTES) {
            return Long.compareUnsigned(offset - low, high - low) <= 0 ? 1 : 0;
        }
        return (int) (~((offset - low) | (high - offset)) >>> 63);
    }

    private long offsetOf(int row) {
        return bytes.getLong(start + row * width) & mask;
    }

    private static int widthOf(long unsignedRange) {
        return Long.BYTES - Long.numberOfLeadingZeros(unsignedRange) / Byte.SIZE;
    }
}
