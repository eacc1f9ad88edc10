package io.ampdb.common.vector.cast;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Collation;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.scalar.Int128;
import io.ampdb.common.vector.scalar.Words;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Reads one number from text: blanks, a sign, digits with or without a point, an exponent, blanks. */
final class NumberScanner {
    /** Any number with a larger exponent is too large for every type, or else is zero in it. */
    private static final int MAX_EXPONENT = 1_000_000;

    /** A long holds any short number at this scale. */
    static final int MAX_SHORT_SCALE = Int128.LONG_DIGITS - Long.BYTES;

    private static final long ZEROS = '0' * Words.EVERY_BYTE;
    private static final long POINTS = '.' * Words.EVERY_BYTE;

    private long digits;
    private int scale;
    private @Nullable BigDecimal longNumber;

    /** The number's digits with its sign, unless there is a {@link #longNumber}. */
    long digits() {
        return digits;
    }

    /** How many of the {@link #digits} follow the point. An exponent may make it negative. */
    int scale() {
        return scale;
    }

    /** The number, if it has too many digits for a long. */
    @Nullable
    BigDecimal longNumber() {
        return longNumber;
    }

    /** The number, however many digits it has. */
    BigDecimal number() {
        return longNumber != null ? longNumber : BigDecimal.valueOf(digits, scale);
    }

    /** Whether the text is a number. */
    boolean scan(byte[] data, int start, int length) {
        longNumber = null;
        return scanShort(data, start, length) || scanAny(data, start, start + length);
    }

    /**
     * Sets rows to their numbers at this scale for as long as those are short and need no rounding, in a loop with no calls.
     *
     * @return the first row that it has not set
     */
    int scanShortOnes(BytesVector texts, int from, int to, int wantedScale, LongVector into) {
        byte[] data = texts.data();
        int[] starts = texts.starts();
        int[] lengths = texts.lengths();
        for (int row = from; row < to; row++) {
            if (into.isNull(row) || lengths[row] == 0) {
                return row;
            }
            int minus = data[starts[row]] == '-' ? 1 : 0;
            if (!scanShort(data, starts[row] + minus, lengths[row] - minus) || scale > wantedScale) {
                return row;
            }
            into.set(row, (1 - 2 * minus) * digits * Int128.powerOfTen(wantedScale - scale));
        }
        return to;
    }

    /** Takes up to eight digits and a point at once, which is what most numbers in files are. */
    private boolean scanShort(byte[] data, int start, int length) {
        return length >= 1 && length <= Long.BYTES && scanWord(afterZeros(data, start, length), length);
    }

    private boolean scanWord(long word, int length) {
        long point = Long.lowestOneBit(Words.equalBytes(word, POINTS));
        scale = (Long.numberOfLeadingZeros(point) >>> 3) & 7;
        digits = Words.eightDigits(point == 0 ? word : without(point, word));
        return digits >= 0 && (point == 0 || length > 1);
    }

    private static long afterZeros(byte[] data, int start, int length) {
        int unusedBits = (Long.BYTES - length) * Byte.SIZE;
        return (Words.read(data, start, length, 0) << unusedBits) | (ZEROS & ~(-1L << unusedBits));
    }

    /** Moves what precedes the marked byte over it, and puts a zero first. */
    private static long without(long mark, long word) {
        long before = (mark >>> 7) - 1;
        return (word & (~before << Byte.SIZE)) | (word & before) << Byte.SIZE | '0';
    }

    private boolean scanAny(byte[] data, int start, int limit) {
        int end = start + Collation.trimmedLength(data, start, limit - start, ' ');
        int at = start;
        while (at < end && data[at] == ' ') {
            at++;
        }
        int first = at;
        boolean negative = at < end && data[at] == '-';
        at = afterSign(data, at, end);
        long magnitude = 0;
        int digitCount = 0;
        int digitsBeforePoint = -1;
        for (; at < end && (isDigit(data[at]) || (data[at] == '.' && digitsBeforePoint < 0)); at++) {
            if (data[at] == '.') {
                digitsBeforePoint = digitCount;
            } else {
                magnitude = magnitude * 10 + (data[at] - '0');
                digitCount++;
            }
        }
        int exponent = at == end ? 0 : exponent(data, at, end);
        if (digitCount == 0 || exponent == Integer.MIN_VALUE) {
            return false;
        }
        digits = negative ? -magnitude : magnitude;
        scale = (digitsBeforePoint < 0 ? 0 : digitCount - digitsBeforePoint) - exponent;
        if (digitCount > Int128.LONG_DIGITS) {
            longNumber = new BigDecimal(new String(data, first, at - first, US_ASCII)).scaleByPowerOfTen(exponent);
        }
        return true;
    }

    /** The exponent that the text is, letter included, or else the least int. */
    private static int exponent(byte[] data, int start, int end) {
        int first = afterSign(data, start + 1, end);
        if ((data[start] != 'e' && data[start] != 'E') || first == end) {
            return Integer.MIN_VALUE;
        }
        int exponent = 0;
        // Teradata writes a blank where a plus sign would be.
        for (int at = first == start + 1 && data[first] == ' ' ? first + 1 : first; at < end; at++) {
            if (!isDigit(data[at])) {
                return Integer.MIN_VALUE;
            }
            exponent = Math.min(MAX_EXPONENT, exponent * 10 + (data[at] - '0'));
        }
        return data[start + 1] == '-' ? -exponent : exponent;
    }

    private static int afterSign(byte[] data, int at, int end) {
        return at < end && (data[at] == '-' || data[at] == '+') ? at + 1 : at;
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
