package io.ampdb.cli.load.value;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;

/** Reads numbers such as {@code -1,234.50} and {@code 1.5e-3}, and describes the last one read. */
public final class NumberText {
    private static final int MAX_EXPONENT_DIGITS = 3;
    private static final int DIGITS_OF_A_LONG = 19;
    /** A double keeps any number of this many digits, and some of two more. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private static final int SAFE_DOUBLE_EXPONENT = 300;

    private byte[] text = new byte[0];
    private int start;
    private int end;
    private int position;
    private DecimalMark mark = DecimalMark.POINT;

    private int wholeDigits;
    private int fractionDigits;
    private int exponent;
    private long digitsValue;
    private boolean grouped;
    private boolean hasBareMark;
    private boolean hasExponent;
    private boolean code;

    /** Whether the range is a number. Thousands must be grouped in threes, or not at all. */
    public boolean read(byte[] bytes, int from, int to, DecimalMark decimalMark) {
        return readAsValue(bytes, from, to, decimalMark) && !hasBareMark;
    }

    /** The same where a number is expected. That also takes {@code 5.}, which elsewhere may be an ordinal. */
    public boolean readAsValue(byte[] bytes, int from, int to, DecimalMark decimalMark) {
        text = bytes;
        start = from;
        position = from;
        end = to;
        mark = decimalMark;
        digitsValue = 0;
        boolean plus = accept('+');
        if (!plus) {
            accept('-');
        }
        boolean zeroFirst = position < end && text[position] == '0';
        if (!readWholePart(zeroFirst)) {
            return false;
        }
        boolean hasMark = accept(mark.mark());
        fractionDigits = hasMark ? readDigits() : 0;
        hasBareMark = hasMark && fractionDigits == 0;
        if (wholeDigits + fractionDigits == 0) {
            return false;
        }
        boolean likeIpAddress = grouped && mark.grouping() == '.' && !hasMark && Math.ceilDiv(wholeDigits, 3) == 4;
        code = (zeroFirst && wholeDigits > 1) || (plus && !hasMark) || likeIpAddress;
        if (zeroFirst) {
            wholeDigits--;
        }
        exponent = 0;
        hasExponent = accept('e') || accept('E');
        return (!hasExponent || readExponent(hasMark)) && position == end;
    }

    private boolean readWholePart(boolean zeroFirst) {
        wholeDigits = readDigits();
        grouped = false;
        if (wholeDigits >= 1 && wholeDigits <= 3 && !zeroFirst) {
            while (accept(mark.grouping())) {
                if (readDigits() != 3) {
                    return false;
                }
                wholeDigits += 3;
                grouped = true;
            }
        }
        return true;
    }

    private boolean readExponent(boolean hasMark) {
        boolean negative = accept('-');
        boolean signed = negative || accept('+');
        code |= !signed && !hasMark;
        digitsValue = 0;
        int digits = readDigits();
        exponent = (int) (negative ? -digitsValue : digitsValue);
        return digits >= 1 && digits <= MAX_EXPONENT_DIGITS;
    }

    private int readDigits() {
        int at = position;
        long value = digitsValue;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            value = 10 * value + (text[at++] - '0');
        }
        int digits = at - position;
        position = at;
        digitsValue = value;
        return digits;
    }

    private boolean accept(char wanted) {
        if (position < end && text[position] == wanted) {
            position++;
            return true;
        }
        return false;
    }

    /** Digits that a DECIMAL needs before its point. */
    public int integerDigits() {
        return Math.max(0, wholeDigits + exponent);
    }

    /** Digits that a DECIMAL needs after its point. */
    public int scale() {
        return Math.max(0, fractionDigits - exponent);
    }

    /** The size of a whole number that a BIGINT holds, or else a negative number. */
    public long magnitude() {
        return fractionDigits == 0 && !hasExponent && wholeDigits <= DIGITS_OF_A_LONG ? digitsValue : -1;
    }

    public boolean hasFraction() {
        return fractionDigits > 0;
    }

    public boolean isGrouped() {
        return grouped;
    }

    /** Whether it is spelled like an identifier, which would not come back the same: 00501, +4930123, 12E3, 10.100.200.100. */
    public boolean isCode() {
        return code;
    }

    /** Whether the nearest FLOAT prints as the same number. */
    public boolean fitsFloat() {
        int digits = wholeDigits + fractionDigits;
        if (digits <= DIGITS_OF_A_DOUBLE && Math.abs(exponent) + digits <= SAFE_DOUBLE_EXPONENT) {
            return true;
        }
        if (digits > 2 * SAFE_DOUBLE_EXPONENT) {
            return false;
        }
        String plain = new String(text, start, end - start, StandardCharsets.US_ASCII)
                .replace(String.valueOf(mark.grouping()), "")
                .replace(',', '.');
        double nearest = Double.parseDouble(plain);
        return Double.isFinite(nearest) && BigDecimal.valueOf(nearest).compareTo(new BigDecimal(plain)) == 0;
    }
}
