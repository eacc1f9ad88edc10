package io.ampdb.common.vector.scalar;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.math.LongMath;
import io.ampdb.common.model.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The values of NUMBER: decimals of up to 38 digits with a floating point. Each has one encoding, and encodings compare as
 * their values do.
 *
 * <pre>
 *   byte   1 if it is negative, 2 if it is zero (and then nothing follows), 3 if it is positive
 *   byte   the power of ten of its first digit, plus 130
 *   bytes  its digits in ASCII, without the zeros at their end
 * </pre>
 *
 * A negative number has every bit after its first byte flipped, and ends in 0xFF. A sum has as many digits as it needs until
 * its last step, so that it does not depend on where its rows lie.
 */
public final class Numbers {
    public static final MathContext DIGITS = new MathContext(SqlType.MAX_DECIMAL_DIGITS, RoundingMode.HALF_UP);

    /** The longest text of a number. */
    public static final int WIDTH = 47;

    private static final int LEAST_EXPONENT = -130;
    private static final int GREATEST_EXPONENT = 125;
    private static final byte NEGATIVE = 1;
    private static final byte ZERO = 2;
    private static final int HEADER_BYTES = 2;

    private Numbers() {}

    /** The value as the type holds it, rounded with halves away from zero; null if it is out of the type's range. */
    public static @Nullable BigDecimal fit(BigDecimal value, SqlType type) {
        boolean fixed = type.precision() > 0;
        if (value.signum() == 0 || (fixed && exponent(value) < -type.scale() - 1)) {
            return BigDecimal.ZERO;
        }
        boolean hasTooManyPlaces =
                fixed && value.scale() > type.scale() && exponent(value) + type.scale() < DIGITS.getPrecision();
        BigDecimal rounded =
                hasTooManyPlaces ? value.setScale(type.scale(), DIGITS.getRoundingMode()) : value.round(DIGITS);
        int greatest = fixed && type.precision() != SqlType.ANY_DIGITS
                ? type.precision() - type.scale() - 1
                : GREATEST_EXPONENT;
        return isInRange(rounded) && (rounded.signum() == 0 || exponent(rounded) <= greatest) ? rounded : null;
    }

    /** Whether its size suits the encoding, however many digits it has. */
    public static boolean isInRange(BigDecimal value) {
        return value.signum() == 0 || (exponent(value) >= LEAST_EXPONENT && exponent(value) <= GREATEST_EXPONENT);
    }

    /** The value must be {@linkplain #isInRange in range}. */
    public static byte[] encode(BigDecimal value) {
        if (value.signum() == 0) {
            return new byte[] {ZERO};
        }
        BigInteger size = value.unscaledValue().abs();
        byte[] digits =
                (size.bitLength() < Long.SIZE ? Long.toString(size.longValue()) : size.toString()).getBytes(US_ASCII);
        int count = digits.length;
        while (digits[count - 1] == '0') {
            count--;
        }
        byte[] bytes = new byte[HEADER_BYTES + count + (value.signum() < 0 ? 1 : 0)];
        System.arraycopy(digits, 0, bytes, HEADER_BYTES, count);
        frame(bytes, count, value.signum(), exponent(value));
        return bytes;
    }

    /** Whether {@link #encode(long, int, byte[])} takes the number, and the type holds it as it is. */
    public static boolean fitsPlainly(long digits, int scale, SqlType type) {
        return type.precision() == 0 && digits != Long.MIN_VALUE && scale >= 0 && scale <= -LEAST_EXPONENT;
    }

    /** Encodes a number given as its digits and scale, into an array of {@link #WIDTH} bytes. Returns the length. */
    public static int encode(long digits, int scale, byte[] into) {
        if (digits == 0) {
            into[0] = ZERO;
            return 1;
        }
        long size = Math.abs(digits);
        int exponent = LongMath.log10(size, RoundingMode.FLOOR);
        int count = exponent + 1;
        for (; size % 10 == 0; count--) {
            size /= 10;
        }
        Digits.putLast(size, count, into, HEADER_BYTES);
        return frame(into, count, Long.signum(digits), exponent - scale);
    }

    /** Completes an encoding whose digits are in place, and returns its length. */
    private static int frame(byte[] bytes, int digitCount, int sign, long exponent) {
        int length = HEADER_BYTES + digitCount;
        bytes[0] = (byte) (ZERO + sign);
        bytes[1] = (byte) (exponent - LEAST_EXPONENT);
        if (sign < 0) {
            bytes[length++] = 0;
            for (int i = 1; i < length; i++) {
                bytes[i] = (byte) ~bytes[i];
            }
        }
        return length;
    }

    public static BigDecimal decode(byte[] data, int start, int length) {
        if (data[start] == ZERO) {
            return BigDecimal.ZERO;
        }
        int flip = data[start] == NEGATIVE ? 0xFF : 0;
        int count = length - HEADER_BYTES - (flip & 1);
        int scale = count - 1 - (((data[start + 1] ^ flip) & 0xFF) + LEAST_EXPONENT);
        int first = start + HEADER_BYTES;
        BigDecimal size = count > DIGITS.getPrecision()
                ? new BigDecimal(manyDigits(data, first, count, flip), scale)
                : fewDigits(data, first, count, flip, scale);
        return flip == 0 ? size : size.negate();
    }

    private static BigInteger manyDigits(byte[] data, int first, int count, int flip) {
        char[] digits = new char[count];
        for (int i = 0; i < count; i++) {
            digits[i] = (char) ((data[first + i] ^ flip) & 0xFF);
        }
        return new BigInteger(new String(digits));
    }

    private static BigDecimal fewDigits(byte[] data, int first, int count, int flip, int scale) {
        long high = 0;
        long low = 0;
        for (int at = first, end = at + count; at < end; ) {
            int partCount = Math.min(end - at, Int128.LONG_DIGITS);
            long part = 0;
            for (int partEnd = at + partCount; at < partEnd; at++) {
                part = part * 10 + (((data[at] ^ flip) & 0xFF) - '0');
            }
            long factor = Int128.powerOfTen(partCount);
            high = Int128.addHigh(Int128.multiplyHigh(high, low, 0, factor), low * factor, 0, part);
            low = low * factor + part;
        }
        return count <= Int128.LONG_DIGITS
                ? BigDecimal.valueOf(low, scale)
                : new BigDecimal(Int128.toBigInteger(high, low), scale);
    }

    /** An exact sum, which takes encodings eight digits at a time and makes no object for them. */
    public static final class Total {
        /** How far below the least exponent a group of digits can start. */
        private static final int DEPTH = SqlType.MAX_DECIMAL_DIGITS;

        private static final int TWO_GROUPS = 2 * Long.BYTES;

        private static final int LEAST_POWER = LEAST_EXPONENT - (Long.BYTES - 1) - DEPTH;

        /** Within so many values, neither half of a part can overflow. */
        private static final int VALUES_BETWEEN_CARRIES = Integer.MAX_VALUE / 9999;

        /** What is to be multiplied by each power of ten, from the least: sums of first and last four digits, as halves. */
        private final long[] parts = new long[GREATEST_EXPONENT - LEAST_EXPONENT + 1 + DEPTH];

        private BigDecimal carried = BigDecimal.ZERO;
        private int uncarried;

        public void add(byte[] data, int start, int length) {
            if (data[start] == ZERO) {
                return;
            }
            if (++uncarried == VALUES_BETWEEN_CARRIES) {
                carry();
            }
            long flip = data[start] == NEGATIVE ? -1 : 0;
            int end = start + length + (int) flip;
            int part = (int) ((data[start + 1] ^ flip) & 0xFF) + DEPTH;
            int at = start + HEADER_BYTES;
            if (end - at > 2 * TWO_GROUPS) {
                // Quotients have all five groups, and a loop this short costs more than its work.
                addTwo(part, data, at, flip);
                addTwo(part - TWO_GROUPS, data, at + TWO_GROUPS, flip);
                at += 2 * TWO_GROUPS;
                part -= 2 * TWO_GROUPS;
            }
            for (; end - at > Long.BYTES; at += Long.BYTES, part -= Long.BYTES) {
                add(part, Words.read(data, at), flip);
            }
            add(part, Words.read(data, at, end - at, flip), flip);
        }

        private void addTwo(int part, byte[] data, int at, long flip) {
            add(part, Words.read(data, at), flip);
            add(part - Long.BYTES, Words.read(data, at + Long.BYTES), flip);
        }

        private void add(int part, long word, long flip) {
            parts[part] += (Words.valuesOfFourDigits(word ^ flip) ^ flip) - flip;
        }

        public BigDecimal value() {
            carry();
            return carried;
        }

        private void carry() {
            for (int part = 0; part < parts.length; part++) {
                if (parts[part] != 0) {
                    long first = (int) parts[part];
                    long last = (parts[part] - first) >> Integer.SIZE;
                    carried = carried.add(BigDecimal.valueOf(first * 10_000 + last, -(LEAST_POWER + part)));
                    parts[part] = 0;
                }
            }
            uncarried = 0;
        }
    }

    /** Whether bytes from outside are the encoding of a value of the type. */
    public static boolean isValid(byte[] bytes, SqlType type) {
        if (bytes.length <= HEADER_BYTES || bytes.length > WIDTH) {
            return bytes.length == 1 && bytes[0] == ZERO;
        }
        BigDecimal fitted = fit(decode(bytes, 0, bytes.length), type);
        return fitted != null && Arrays.equals(encode(fitted), bytes);
    }

    /** Teradata's default format: no zeros that say nothing, and an exponent only where the digits would be too many. */
    public static String spell(BigDecimal value) {
        BigDecimal stripped = value.stripTrailingZeros();
        String plain = stripped.toPlainString();
        int point = plain.startsWith("-0.") ? 2 : plain.startsWith("0.") ? 1 : 0;
        String bare = point == 0 ? plain : plain.substring(0, point - 1) + plain.substring(point);
        return bare.length() <= WIDTH ? bare : stripped.toString();
    }

    /** The power of ten of the first digit. */
    private static long exponent(BigDecimal value) {
        return (long) value.precision() - value.scale() - 1;
    }
}
