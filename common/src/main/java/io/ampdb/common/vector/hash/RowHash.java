package io.ampdb.common.vector.hash;

import static io.ampdb.common.vector.scalar.Words.mix;

import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Cells;
import io.ampdb.common.vector.Collation;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.ValueRange;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Dates;
import io.ampdb.common.vector.scalar.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/**
 * The 32-bit hash of a primary index value. Stored rows depend on it, so it must never change.
 *
 * <p>Each value is hashed to 64 bits, and the row hash is the sum of their upper halves, so column order does not matter.
 *
 * <pre>
 *   NULL             0
 *   exact number     mix(low + mix(high - (low >> 63) + mix(scale))), once the zeros that end its fraction are dropped;
 *                    for an integer of 64 bits that is mix(integer)
 *   FLOAT            as the integer if it is whole and below 2^127 in size, and otherwise mix(its bits)
 *   DATE             as Teradata's integer for it
 *   NUMBER           as the exact number, and beyond 128 bits mix(its {@link BigInteger#hashCode})
 *   TIME, TIMESTAMP  as the count of microseconds
 *   interval         as the count of months or microseconds
 *   zoned, period    as a binary string, without the offsets
 *   string           {@link Collation#hash} or {@link Collation#hashBinary}
 * </pre>
 */
public final class RowHash {
    private RowHash() {}

    /** Sets the first {@code rowCount} places of {@code out}. */
    public static void compute(List<Vector> columns, List<SqlType> types, int rowCount, int[] out) {
        Arrays.fill(out, 0, rowCount, 0);
        for (int i = 0; i < columns.size(); i++) {
            SqlType type = types.get(i);
            switch (columns.get(i)) {
                case LongVector longs -> addLongs(longs, type, rowCount, out);
                case DoubleVector doubles -> addDoubles(doubles, rowCount, out);
                case BytesVector numbers when type.kind() == TypeKind.NUMBER -> addNumbers(numbers, rowCount, out);
                case BytesVector strings -> addStrings(strings, type.kind(), rowCount, out);
            }
        }
    }

    private static void addLongs(LongVector column, SqlType type, int rowCount, int[] out) {
        long[] values = column.values();
        int scale = ValueRange.scaleOf(type);
        if (type.kind() == TypeKind.DATE) {
            for (int row = 0; row < rowCount; row++) {
                out[row] += column.isNull(row) ? 0 : upperHalf(mix(Dates.toInteger(values[row])));
            }
        } else if (scale == 0 && column.highs() == null) {
            boolean[] nulls = column.nulls();
            for (int row = 0; row < rowCount; row++) {
                out[row] += upperHalf(mix(values[row])) * (nulls != null && nulls[row] ? 0 : 1);
            }
        } else {
            for (int row = 0; row < rowCount; row++) {
                out[row] += column.isNull(row) ? 0 : upperHalf(ofExact(column.high(row), values[row], scale));
            }
        }
    }

    private static void addDoubles(DoubleVector column, int rowCount, int[] out) {
        double[] values = column.values();
        for (int row = 0; row < rowCount; row++) {
            out[row] += column.isNull(row) ? 0 : upperHalf(ofDouble(values[row]));
        }
    }

    private static void addNumbers(BytesVector column, int rowCount, int[] out) {
        for (int row = 0; row < rowCount; row++) {
            out[row] += column.isNull(row) ? 0 : upperHalf(ofDecimal(Cells.number(column, row, SqlType.NUMBER)));
        }
    }

    private static void addStrings(BytesVector column, TypeKind kind, int rowCount, int[] out) {
        boolean binary = !kind.isText();
        int offsetBytes = kind.offsetBytes();
        byte[] data = column.data();
        int[] starts = column.starts();
        int[] lengths = column.lengths();
        for (int row = 0; row < rowCount; row++) {
            if (!column.isNull(row)) {
                out[row] += upperHalf(
                        binary
                                ? Collation.hashBinary(data, starts[row], lengths[row] - offsetBytes)
                                : Collation.hash(data, starts[row], lengths[row]));
            }
        }
    }

    private static long ofDouble(double value) {
        if (value != Math.rint(value) || Math.abs(value) >= 0x1p127) {
            return mix(Double.doubleToLongBits(value));
        }
        return Math.abs(value) < 0x1p63 ? mix((long) value) : ofWide(new BigDecimal(value).toBigInteger(), 0);
    }

    private static long ofExact(long high, long low, int scale) {
        if (!Int128.fitsLong(high, low)) {
            return scale == 0 ? ofReduced(high, low, 0) : ofWide(Int128.toBigInteger(high, low), scale);
        }
        long digits = low;
        int places = scale;
        while (places > 0 && digits % 10 == 0) {
            digits /= 10;
            places--;
        }
        return places == 0 ? mix(digits) : ofReduced(digits >> 63, digits, places);
    }

    private static long ofWide(BigInteger unscaled, int scale) {
        return ofDecimal(new BigDecimal(unscaled, scale));
    }

    private static long ofDecimal(BigDecimal value) {
        BigDecimal stripped = value.stripTrailingZeros();
        int places = Math.max(0, stripped.scale());
        BigInteger digits = stripped.setScale(places).unscaledValue();
        // Only a NUMBER is so large, and its last 128 bits may all be zero.
        return Int128.fits(digits)
                ? ofReduced(Int128.highOf(digits), digits.longValue(), places)
                : mix(digits.hashCode());
    }

    private static long ofReduced(long high, long low, int scale) {
        return mix(low + mix(high - (low >> 63) + mix(scale)));
    }

    private static int upperHalf(long hash) {
        return (int) (hash >>> Integer.SIZE);
    }
}
