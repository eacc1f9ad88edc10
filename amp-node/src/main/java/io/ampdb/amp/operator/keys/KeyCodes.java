package io.ampdb.amp.operator.keys;

import com.google.common.math.LongMath;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Gives each key one small code, while keys are made of dictionary codes and whole numbers in small ranges. Each column is a
 * digit of the code. Keys with the same code are equal, until a dictionary changes or a range grows.
 */
final class KeyCodes {
    /** A range grows by this part of itself more than it has to, so that it seldom grows again. */
    private static final int SLACK_SHIFT = 4;

    private final Digit[] digits;
    private final long maxCount;
    private long count = 1;
    private boolean changed = true;
    private long[] codes = new long[0];

    KeyCodes(int columnCount, long maxCount) {
        this.digits = new Digit[columnCount];
        this.maxCount = maxCount;
        Arrays.setAll(digits, _ -> new Digit());
    }

    /** Makes room for these keys. Returns false if they have no codes, or there would be too many. */
    boolean fit(Batch keys) {
        long product = 1;
        for (int column = 0; column < digits.length; column++) {
            if (!digits[column].fit(keys.column(column), keys.rowCount())) {
                return false;
            }
            product = LongMath.saturatedMultiply(product, digits[column].radix);
            if (product > maxCount) {
                return false;
            }
        }
        count = product;
        return true;
    }

    /** The codes are below this. */
    long count() {
        return count;
    }

    /** Whether codes have changed their meaning since this was last asked. */
    boolean takeChange() {
        boolean answer = changed;
        changed = false;
        return answer;
    }

    /** The code of each of some keys that fit, valid until the next call. */
    long[] of(Batch keys) {
        if (codes.length < keys.rowCount()) {
            codes = new long[keys.rowCount()];
        }
        Arrays.fill(codes, 0, keys.rowCount(), 0);
        for (int column = 0; column < digits.length; column++) {
            digits[column].append(keys.column(column), keys.rowCount());
        }
        return codes;
    }

    /** The same for any keys that are made of whole numbers, with -1 for those that do not fit. */
    long[] orNone(Batch keys) {
        of(keys);
        for (int column = 0; column < digits.length; column++) {
            digits[column].markOutsiders((LongVector) keys.column(column), keys.rowCount());
        }
        return codes;
    }

    /** One column's part of the code. The highest digit stands for NULL. */
    private final class Digit {
        private @Nullable BytesVector dictionary;
        private long min = Long.MAX_VALUE;
        private long max = Long.MIN_VALUE;
        private boolean tooWide;
        private long radix = 1;

        boolean fit(Vector column, int rowCount) {
            return switch (column) {
                case BytesVector strings -> fitDictionary(strings.dictionary());
                case LongVector longs -> !tooWide && longs.highs() == null && fitRange(longs, rowCount);
                case DoubleVector _ -> false;
            };
        }

        void append(Vector column, int rowCount) {
            long[] into = codes;
            long base = radix;
            boolean[] nulls = column.nulls();
            if (base == 1) {
                return;
            }
            if (column instanceof BytesVector strings) {
                int[] entries = strings.codes();
                for (int row = 0; row < rowCount; row++) {
                    into[row] = into[row] * base + orNull(entries[row], nulls, row, base);
                }
            } else {
                long[] values = ((LongVector) column).values();
                long first = min;
                for (int row = 0; row < rowCount; row++) {
                    into[row] = into[row] * base + orNull(values[row] - first, nulls, row, base);
                }
            }
        }

        void markOutsiders(LongVector column, int rowCount) {
            long[] values = column.values();
            for (int row = 0; !surelyHolds(column) && row < rowCount; row++) {
                if ((values[row] < min || values[row] > max || !column.fitsLong(row)) && !column.isNull(row)) {
                    codes[row] = -1;
                }
            }
        }

        private static long orNull(long digit, boolean @Nullable [] nulls, int row, long base) {
            return nulls == null ? digit : digit + (-Words.flag(nulls[row]) & (base - 1 - digit));
        }

        private boolean surelyHolds(LongVector column) {
            return column.highs() == null && column.lowerBound() >= min && column.upperBound() <= max;
        }

        @SuppressWarnings("ReferenceEquality") // A dictionary never changes, so it is known by its identity.
        private boolean fitDictionary(@Nullable BytesVector values) {
            if (values != null && values != dictionary) {
                dictionary = values;
                change(values.size());
            }
            return values != null;
        }

        private boolean fitRange(LongVector column, int rowCount) {
            if (surelyHolds(column)) {
                return true;
            }
            long low = min;
            long high = max;
            long[] values = column.values();
            boolean[] nulls = column.nulls();
            for (int row = 0; row < rowCount; row++) {
                if ((values[row] < low || values[row] > high) && (nulls == null || !nulls[row])) {
                    low = Math.min(low, values[row]);
                    high = Math.max(high, values[row]);
                }
            }
            if (low < min || high > max) {
                tooWide = Long.compareUnsigned(high - low, maxCount) >= 0;
                long slack = tooWide ? 0 : (high - low) >> SLACK_SHIFT;
                min = low < min ? LongMath.saturatedSubtract(low, slack) : min;
                max = high > max ? LongMath.saturatedAdd(high, slack) : max;
                change(max - min + 1);
            }
            return !tooWide;
        }

        private void change(long valueCount) {
            radix = valueCount + 1;
            changed = true;
        }
    }
}
