package io.ampdb.common.vector.cast;

import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.format.DateTimeWriter;
import io.ampdb.common.vector.kernel.DateFunctions;
import io.ampdb.common.vector.kernel.Invocation;
import io.ampdb.common.vector.kernel.Kernel;
import io.ampdb.common.vector.scalar.Dates;
import io.ampdb.common.vector.scalar.Int128;

/** Conversions among dates, times, timestamps and Teradata's integer dates, and from them to text. */
final class TemporalCasts {
    private TemporalCasts() {}

    static Vector dateToInteger(Invocation call) {
        long[] dates = call.longs(0).values();
        LongVector result = call.longResult();
        for (int row = 0; row < call.rowCount(); row++) {
            result.values()[row] = Dates.toInteger(dates[row]);
        }
        return call.checked(result);
    }

    static Vector integerToDate(Invocation call) {
        long[] integers = call.longs(0).values();
        LongVector result = call.longResult();
        for (int row = 0; row < call.rowCount(); row++) {
            long date = result.isNull(row) ? 0 : Dates.fromInteger(integers[row]);
            if (date == Dates.INVALID) {
                throw call.failure(
                        ErrorCode.INVALID_DATE,
                        row,
                        "is not a valid date",
                        "A date's number is (year - 1900) * 10000 + month * 100 + day, so 2024-03-15 is 1240315.");
            }
            result.values()[row] = date;
        }
        return result;
    }

    static Vector toDate(Invocation call) {
        LongVector result = call.longResult();
        DateFunctions.dates(call, result.values());
        return result;
    }

    static Vector dateToTimestamp(Invocation call) {
        long[] dates = call.longs(0).values();
        LongVector result = call.longResult();
        for (int row = 0; row < call.rowCount(); row++) {
            result.values()[row] = dates[row] * Dates.MICROS_PER_DAY;
        }
        return result;
    }

    /** From a time or timestamp to a type that may have fewer places, and may have no date. */
    static Vector toPlaces(Invocation call, boolean cuts) {
        long[] values = call.longs(0).values();
        boolean dropsDate = call.type().kind() == TypeKind.TIME;
        long unitMicros = unitMicros(call.type());
        LongVector result = call.longResult();
        for (int row = 0; row < call.rowCount(); row++) {
            long value = dropsDate ? Dates.timeOf(values[row]) : values[row];
            long lost = Math.floorMod(value, unitMicros);
            if (lost != 0 && !cuts && !result.isNull(row)) {
                throw tooManyPlaces(call, row);
            }
            result.values()[row] = value - lost;
        }
        return result;
    }

    static Kernel toText(DateTimeWriter format) {
        int width = format.width();
        return call -> {
            long[] values = call.longs(0).values();
            long microsPerUnit = call.type(0).kind() == TypeKind.DATE ? Dates.MICROS_PER_DAY : 1;
            BytesVector result = call.stringResult();
            int at = result.allocate(call.rowCount() * width);
            for (int row = 0; row < call.rowCount(); row++) {
                if (!result.isNull(row)) {
                    int end = format.write(values[row] * microsPerUnit, result.data(), at);
                    result.point(row, at, end - at);
                    at = end;
                }
            }
            return result;
        };
    }

    /** The smallest step of a TIME or TIMESTAMP type. */
    static long unitMicros(SqlType type) {
        return Int128.powerOfTen(Dates.FRACTION_DIGITS - type.scale());
    }

    static AmpException tooManyPlaces(Invocation call, int row) {
        return call.failure(
                ErrorCode.DATETIME_OVERFLOW,
                row,
                "has more places after the point than " + call.type(),
                "Use a type with more places, or in Teradata mode cut them off with CAST.");
    }
}
