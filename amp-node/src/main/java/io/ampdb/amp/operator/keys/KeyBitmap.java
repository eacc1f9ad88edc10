package io.ampdb.amp.operator.keys;

import com.google.common.math.IntMath;
import com.google.common.math.LongMath;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Words;
import org.jspecify.annotations.Nullable;

/**
 * A set of whole numbers as a bit for each value of their range. A key's number is the count of the bits before its own,
 * so finding it takes no hashing and no comparing, and the whole set tends to stay in the processor's cache.
 */
public final class KeyBitmap implements KeyFilter {
    /** A range this small is worth its bits however few keys there are. */
    private static final long SMALL_RANGE = 1 << 24;

    private static final long MAX_RANGE = 1L << 30;
    private static final long MAX_BITS_PER_KEY = 128;

    /** The words may be twice as many as needed, and their counts take room too. */
    private static final long BITS_PER_BYTE = 3;

    private final long min;
    private final long range;

    /** As many as a power of two. The bits from {@link #range} on are never set, and that one stands for every value outside. */
    private final long[] words;

    private int[] keysBefore = new int[0];
    private int keyCount;

    private KeyBitmap(long min, long range) {
        this.min = min;
        this.range = range;
        this.words = new long[IntMath.ceilingPowerOfTwo(usedWords())];
    }

    /** The values that are not NULL. Null unless they are whole numbers close enough together for these bytes. */
    public static @Nullable KeyBitmap of(Vector keys, long maxBytes) {
        if (!(keys instanceof LongVector longs) || longs.highs() != null) {
            return null;
        }
        long[] values = longs.values();
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        long allowed =
                Math.min(Math.clamp(keys.size() * MAX_BITS_PER_KEY, SMALL_RANGE, MAX_RANGE), maxBytes * BITS_PER_BYTE);
        if (min <= max && Long.compareUnsigned(max - min, allowed) >= 0) {
            return null;
        }
        KeyBitmap bitmap = min <= max ? new KeyBitmap(min, max - min + 1) : new KeyBitmap(0, 0);
        for (int row = 0; row < keys.size(); row++) {
            if (!keys.isNull(row)) {
                long bit = values[row] - min;
                bitmap.words[(int) (bit >>> 6)] |= 1L << bit;
            }
        }
        return bitmap;
    }

    /** Readies {@link #find}, and returns how many keys there are. */
    public int numberKeys() {
        keysBefore = new int[usedWords()];
        keyCount = 0;
        for (int word = 0; word < keysBefore.length; word++) {
            keysBefore[word] = keyCount;
            keyCount += Long.bitCount(words[word]);
        }
        return keyCount;
    }

    /** Gives each row's key's number, or {@link KeyTable#ABSENT}, which NULL always is. */
    public void find(Vector keys, int count, int[] numbers) {
        LongVector longs = (LongVector) keys;
        if (keyCount == range) {
            findInFullRange(longs.values(), count, numbers);
        } else {
            findByCounting(longs.values(), count, numbers);
        }
        boolean[] nulls = longs.nulls();
        for (int row = 0; nulls != null && row < count; row++) {
            numbers[row] |= nulls[row] ? KeyTable.ABSENT : 0;
        }
        for (int row = 0; longs.highs() != null && row < count; row++) {
            numbers[row] |= longs.fitsLong(row) ? 0 : KeyTable.ABSENT;
        }
    }

    @Override
    public int select(Vector keys, int count, int[] positions) {
        int kept = 0;
        int row = 0;
        long[] values = ((LongVector) keys).values();
        if (wrapsHarmlessly((LongVector) keys)) {
            for (; row <= count - Long.SIZE; row += Long.SIZE) {
                kept = Words.listBits(testWrapping(values, row), row, positions, kept);
            }
        }
        for (; row < count; row++) {
            long bit = bitOf(values[row]);
            positions[kept] = row;
            kept += (int) (words[(int) (bit >>> 6)] >>> bit) & 1;
        }
        return kept;
    }

    /** Of those that keys can lead to. */
    long bitsBytes() {
        return (long) Long.BYTES * usedWords();
    }

    @Override
    public long retainedBytes() {
        return (long) Long.BYTES * words.length + (long) Integer.BYTES * keysBefore.length;
    }

    private int usedWords() {
        return (int) (range >>> 6) + 1;
    }

    /** Whether the values outside the range, if they wrap around the words, all land on the unused bits. */
    private boolean wrapsHarmlessly(LongVector keys) {
        long unusedBits = (long) Long.SIZE * words.length - range;
        return keys.lowerBound() >= LongMath.saturatedSubtract(min, unusedBits)
                && keys.upperBound() < LongMath.saturatedAdd(min, range + unusedBits);
    }

    /** A bit for each of 64 values. Wrapping spares it two tests for each. */
    private long testWrapping(long[] values, int from) {
        long hits = 0;
        for (int i = 0; i < Long.SIZE; i++) {
            long bit = values[from + i] - min;
            hits = hits >>> 1 | words[(int) (bit >>> 6) & (words.length - 1)] >>> bit << 63;
        }
        return hits;
    }

    private void findInFullRange(long[] values, int count, int[] numbers) {
        for (int row = 0; row < count; row++) {
            long bit = values[row] - min;
            numbers[row] = Long.compareUnsigned(bit, range) < 0 ? (int) bit : KeyTable.ABSENT;
        }
    }

    private void findByCounting(long[] values, int count, int[] numbers) {
        for (int row = 0; row < count; row++) {
            long bit = bitOf(values[row]);
            long word = words[(int) (bit >>> 6)];
            int number = keysBefore[(int) (bit >>> 6)] + Long.bitCount(word & ((1L << bit) - 1));
            numbers[row] = number | ((int) (word >>> bit & 1) - 1);
        }
    }

    private long bitOf(long value) {
        long bit = value - min;
        return Long.compareUnsigned(bit, range) < 0 ? bit : range;
    }
}
