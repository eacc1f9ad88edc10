package io.ampdb.common.vector.cast;

import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Cast.Misfit;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Collation;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.format.Formats;
import io.ampdb.common.vector.kernel.Invocation;
import io.ampdb.common.vector.kernel.Kernel;
import io.ampdb.common.vector.kernel.Rounding;
import io.ampdb.common.vector.scalar.Numbers;
import java.math.BigDecimal;

/** Converts text to integers, decimals and floats. */
final class TextToNumber implements Kernel {
    private final boolean lax;
    private final boolean formatted;
    private final boolean refusesFractions;
    private final boolean tries;
    private final NumberScanner scanner = new NumberScanner();
    private final NumberCleaner cleaner;
    private final byte[] encoded = new byte[Numbers.WIDTH];

    TextToNumber(Expression.Cast cast) {
        this.lax = cast.rules().laxNumbers();
        this.formatted = cast.format() != null;
        this.refusesFractions = cast.rules().misfit() == Misfit.FRACTION_REFUSED;
        this.tries = cast.rules().misfit() == Misfit.NULL;
        this.cleaner =
                new NumberCleaner(Formats.isFree(cast.format(), cast.type()) ? null : cast.format(), cast.type());
    }

    @Override
    public Vector apply(Invocation call) {
        return switch (call.type().kind()) {
            case FLOAT -> toFloats(call);
            case NUMBER -> toNumbers(call);
            default -> toExact(call);
        };
    }

    private Vector toNumbers(Invocation call) {
        return call.eachRow((result, row) -> {
            if (!scan(call, call.strings(0), result, row)) {
                return;
            }
            if (scanner.longNumber() == null && Numbers.fitsPlainly(scanner.digits(), scanner.scale(), call.type())) {
                ((BytesVector) result).set(row, encoded, 0, Numbers.encode(scanner.digits(), scanner.scale(), encoded));
            } else {
                call.setNumber(result, row, scanner.number());
            }
        });
    }

    private Vector toExact(Invocation call) {
        BytesVector texts = call.strings(0);
        int scale = call.type().scale();
        LongVector result = call.longResult();
        boolean takesShortOnes =
                !cleaner.movesPoint() && scale <= (refusesFractions ? 0 : NumberScanner.MAX_SHORT_SCALE);
        for (int row = 0; row < call.rowCount(); row++) {
            if (takesShortOnes) {
                row = scanner.scanShortOnes(texts, row, call.rowCount(), scale, result);
            }
            if (row < call.rowCount()) {
                setExact(call, texts, result, row);
            }
        }
        return call.checked(result);
    }

    private void setExact(Invocation call, BytesVector texts, LongVector result, int row) {
        if (result.isNull(row) || !scan(call, texts, result, row)) {
            result.set(row, 0);
            return;
        }
        int scale = call.type().scale();
        BigDecimal longNumber = scanner.longNumber();
        if (refusesFractions && (longNumber != null || scanner.scale() > 0)) {
            checkWhole(call, scanner.number(), row);
        }
        if (longNumber != null) {
            Rounding.store(call, longNumber, scale, Rounding.modeFor(call.type()), result, row);
        } else if (scanner.scale() == scale) {
            result.set(row, scanner.digits());
        } else {
            Rounding.rescale(
                    call, scanner.digits(), scanner.scale(), scale, Rounding.modeFor(call.type()), result, row);
        }
    }

    private Vector toFloats(Invocation call) {
        BytesVector texts = call.strings(0);
        DoubleVector result = call.doubleResult();
        for (int row = 0; row < call.rowCount(); row++) {
            double value = 0;
            if (!result.isNull(row) && scan(call, texts, result, row)) {
                BigDecimal longNumber = scanner.longNumber();
                value = longNumber != null
                        ? longNumber.doubleValue()
                        : NumberCasts.toDouble(scanner.digits(), scanner.scale());
                if (value == 0 && scanner.number().signum() != 0) {
                    throw call.failure(
                            ErrorCode.NUMERIC_OVERFLOW, row, "is too close to 0", "The least FLOAT is about 4.9E-324.");
                }
            }
            if (Double.isInfinite(value)) {
                throw call.overflow(row);
            }
            result.values()[row] = value + 0.0;
        }
        return result;
    }

    /** Whether the row is a number. If not, it fails, or for TRYCAST becomes NULL. */
    private boolean scan(Invocation call, BytesVector texts, Vector result, int row) {
        return (!cleaner.movesPoint() && scanner.scan(texts.data(), texts.starts()[row], texts.lengths()[row]))
                || scanWithPunctuation(call, texts, result, row);
    }

    private boolean scanWithPunctuation(Invocation call, BytesVector texts, Vector result, int row) {
        int start = texts.starts()[row];
        int length = Collation.trimmedLength(texts.data(), start, texts.lengths()[row], ' ');
        boolean readable = cleaner.scan(scanner, texts.data(), start, length);
        if (readable && (lax || (formatted && length > 0))) {
            return true;
        }
        if (tries) {
            result.writableNulls()[row] = true;
            return false;
        }
        String remedy = "Write digits, with a sign, point or exponent if needed";
        throw call.failure(
                ErrorCode.BAD_CHARACTER,
                row,
                "is not a number",
                readable
                        ? remedy + ", or read it as Teradata does with " + Casts.COMPATIBILITY_SETTING + "."
                        : remedy + ".");
    }

    private static void checkWhole(Invocation call, BigDecimal number, int row) {
        if (number.stripTrailingZeros().scale() > 0) {
            throw call.failure(
                    ErrorCode.BAD_CHARACTER,
                    row,
                    "is not a whole number",
                    "Load it into a DECIMAL column, or cut it as Teradata does with " + Casts.COMPATIBILITY_SETTING
                            + ".");
        }
    }
}
