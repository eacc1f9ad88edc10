package io.ampdb.common.vector.formatmodel;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.LongMath;
import io.ampdb.common.vector.formatmodel.NumberModel.Notation;
import io.ampdb.common.vector.scalar.Digits;
import io.ampdb.common.vector.scalar.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Writes numbers by a model, on one thread. Each method returns the length of what it has put in {@link #text}. */
public final class NumberModelWriter {
    private static final int LONGEST_PLAIN = 64;
    private static final int EXPONENT_WIDTH = "E+308".length();

    private final NumberModel model;
    private final byte[] whole;
    private final byte[] point;
    private final int wholeDigits;
    private final int places;

    /** How many places are written even if they are zeros: before the point, and after it. */
    private final int forcedWhole;

    private final int forcedPlaces;

    /** For a positive number and for a negative one. */
    private final byte[][] prefixes;

    private final byte[][] suffixes;
    private final int width;

    /** The number's digits, with as many as the model has. */
    private final byte[] digits;

    private final byte[] text;

    public NumberModelWriter(NumberModel model) {
        this.model = model;
        whole = model.whole().getBytes(UTF_8);
        point = model.point().getBytes(UTF_8);
        wholeDigits = model.wholeDigits();
        places = model.fraction().length();
        String wholePlaces = model.whole().replaceAll("\\D", "");
        forcedWhole = wholePlaces.contains("0") ? wholeDigits - wholePlaces.indexOf('0') : 0;
        forcedPlaces = model.minimal() ? model.fraction().lastIndexOf('0') + 1 : places;
        NumberModel.Sign sign = model.sign();
        UnaryOperator<String> trimmed = symbol -> model.minimal() ? symbol.strip() : symbol;
        prefixes = bytes(trimmed.apply(sign.beforePositive) + model.before(), sign.beforeNegative + model.before());
        suffixes = bytes(model.after() + trimmed.apply(sign.afterPositive), model.after() + sign.afterNegative);
        int exponent = model.notation() == Notation.SCIENTIFIC ? EXPONENT_WIDTH : 0;
        width = model.notation() == Notation.SHORTEST
                ? LONGEST_PLAIN
                : prefixes[1].length + whole.length + point.length + places + exponent + suffixes[1].length;
        digits = new byte[wholeDigits + places];
        text = new byte[width + 1];
    }

    public byte[] text() {
        return text;
    }

    /** One more than the model's width, since a zero can need a place that it lacks. */
    public int maxBytes() {
        return text.length;
    }

    /** A number as its digits, and how many of them follow the point. */
    public int write(long unscaled, int scale) {
        int added = places + model.shift() - scale;
        long size = Math.abs(unscaled);
        if (size < 0 || Math.abs(added) > Int128.LONG_DIGITS) {
            return write(BigDecimal.valueOf(unscaled, scale));
        }
        if (model.notation() == Notation.SHORTEST) {
            return shortest(unscaled, scale);
        }
        long rounded = added < 0
                ? LongMath.divide(size, Int128.powerOfTen(-added), RoundingMode.HALF_UP)
                : LongMath.saturatedMultiply(size, Int128.powerOfTen(added));
        if (model.notation() != Notation.PLAIN || rounded == Long.MAX_VALUE) {
            return write(BigDecimal.valueOf(unscaled, scale));
        }
        if (digits.length <= Int128.LONG_DIGITS && rounded >= Int128.powerOfTen(digits.length)) {
            return filled('#');
        }
        Digits.putLast(rounded, digits.length, digits, 0);
        return layOut(unscaled < 0 && rounded > 0, "");
    }

    public int write(BigDecimal number) {
        if (model.notation() == Notation.SHORTEST) {
            return Models.put(shortest(number.stripTrailingZeros()).getBytes(UTF_8), text, 0);
        }
        BigDecimal size = number.abs().scaleByPowerOfTen(model.shift());
        String exponent = "";
        if (model.notation() == Notation.SCIENTIFIC) {
            size = size.round(new MathContext(1 + places, RoundingMode.HALF_UP));
            int power = size.signum() == 0 ? 0 : size.precision() - size.scale() - 1;
            size = size.scaleByPowerOfTen(-power);
            exponent = String.format(Locale.ROOT, "E%+03d", power);
        }
        BigInteger rounded = size.setScale(places, RoundingMode.HALF_UP).unscaledValue();
        boolean negative = number.signum() < 0 && rounded.signum() > 0;
        String spelled = rounded.toString(model.notation().isHex() ? 16 : 10);
        if (spelled.length() > digits.length || (negative && model.notation().isHex())) {
            return filled('#');
        }
        Arrays.fill(digits, (byte) '0');
        spelled = model.notation() == Notation.UPPER_HEX ? spelled.toUpperCase(Locale.ROOT) : spelled;
        Models.put(spelled.getBytes(UTF_8), digits, digits.length - spelled.length());
        return layOut(negative, exponent);
    }

    private int layOut(boolean negative, String exponent) {
        int zeros = 0;
        while (zeros < digits.length && digits[zeros] == '0') {
            zeros++;
        }
        if (zeros == digits.length && model.blankIfZero()) {
            return model.minimal() ? 0 : filled(' ');
        }
        int shownPlaces = places;
        while (shownPlaces > forcedPlaces && digits[wholeDigits + shownPlaces - 1] == '0') {
            shownPlaces--;
        }
        int shownWhole = Math.max(forcedWhole, wholeDigits - zeros);
        int at = Models.put(prefixes[negative ? 1 : 0], text, 0);
        if (shownWhole == 0 && shownPlaces == 0) {
            text[at++] = '0';
        }
        int digit = 0;
        for (byte place : whole) {
            if (!Models.isDigit(place) && digit > wholeDigits - shownWhole) {
                text[at++] = place;
            } else if (Models.isDigit(place) && digit++ >= wholeDigits - shownWhole) {
                text[at++] = digits[digit - 1];
            }
        }
        at = Models.put(point, text, at);
        System.arraycopy(digits, wholeDigits, text, at, shownPlaces);
        at += shownPlaces;
        at = exponent.isEmpty() ? at : Models.put(exponent.getBytes(UTF_8), text, at);
        return padded(Models.put(suffixes[negative ? 1 : 0], text, at));
    }

    private int padded(int length) {
        if (model.minimal() || length >= width) {
            return length;
        }
        System.arraycopy(text, 0, text, width - length, length);
        Arrays.fill(text, 0, width - length, (byte) ' ');
        return width;
    }

    private int filled(char character) {
        Arrays.fill(text, 0, width, (byte) character);
        return width;
    }

    private int shortest(long unscaled, int scale) {
        long size = Math.abs(unscaled);
        int kept = scale;
        for (; kept > 0 && size % 10 == 0; kept--) {
            size /= 10;
        }
        long before = kept == 0 ? size : size / Int128.powerOfTen(kept);
        text[0] = '-';
        int count = before > 0 ? LongMath.log10(before, RoundingMode.DOWN) + 1 : kept == 0 ? 1 : 0;
        int at = Digits.putLast(before, count, text, unscaled < 0 ? 1 : 0);
        text[at] = '.';
        return kept == 0 ? at : Digits.putLast(size, kept, text, at + 1);
    }

    private static String shortest(BigDecimal stripped) {
        String plain = stripped.toPlainString().replaceFirst("^(-?)0\\.", "$1.");
        return plain.length() <= LONGEST_PLAIN ? plain : stripped.toString();
    }

    private static byte[][] bytes(String positive, String negative) {
        return new byte[][] {positive.getBytes(UTF_8), negative.getBytes(UTF_8)};
    }
}
