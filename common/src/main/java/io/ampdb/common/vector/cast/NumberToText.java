package io.ampdb.common.vector.cast;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.format.Formats;
import io.ampdb.common.vector.format.NumberPattern;
import io.ampdb.common.vector.format.NumberWriter;
import io.ampdb.common.vector.kernel.Invocation;
import io.ampdb.common.vector.kernel.Kernel;
import io.ampdb.common.vector.scalar.Digits;
import io.ampdb.common.vector.scalar.Words;
import java.math.BigDecimal;

/** Writes numbers in their FORMAT, or else in {@linkplain Formats#defaultOf Teradata's default}. */
final class NumberToText implements Kernel {
    private final NumberWriter writer;
    private final boolean trims;
    private final int scale;

    /** Whether the FORMAT and the trimming come to no more than a sign and digits. */
    private final boolean plain;

    NumberToText(Expression.Cast cast) {
        SqlType type = cast.operand().type();
        writer = new NumberWriter(
                new NumberPattern(cast.format() == null ? Formats.defaultOf(type) : cast.format(), type));
        trims = cast.rules().trimsNumbers();
        scale = type.scale();
        plain = trims && cast.format() == null && type.kind().isInteger();
    }

    @Override
    public Vector apply(Invocation call) {
        BytesVector result = call.stringResult();
        int at = result.allocate(call.rowCount() * writer.maxBytes());
        byte[] text = result.data();
        if (plain && call.longs(0).lowerBound() > Long.MIN_VALUE) {
            return writePlainly(call.longs(0).values(), result, at);
        }
        for (int row = 0; row < call.rowCount(); row++) {
            if (!result.isNull(row)) {
                int start = at;
                at += write(call, row, text, at);
                int end = at;
                while (trims && start < end && text[start] == ' ') {
                    start++;
                }
                while (trims && start < end && text[end - 1] == ' ') {
                    end--;
                }
                result.point(row, start, end - start);
            }
        }
        return result;
    }

    private static Vector writePlainly(long[] numbers, BytesVector result, int from) {
        byte[] text = result.data();
        for (int row = 0, at = from; row < result.size(); row++) {
            if (!result.isNull(row)) {
                int start = at;
                text[start] = '-';
                at = Digits.put(Math.abs(numbers[row]), text, start + Words.flag(numbers[row] < 0));
                result.point(row, start, at - start);
            }
        }
        return result;
    }

    private int write(Invocation call, int row, byte[] text, int at) {
        if (call.argument(0) instanceof BytesVector) {
            return writer.write(call.number(0, row), text, at);
        }
        if (!(call.argument(0) instanceof LongVector numbers)) {
            return writer.write(call.doubles(0)[row], text, at);
        }

        return numbers.fitsLong(row)
                ? writer.write(numbers.values()[row], scale, text, at)
                : writer.write(new BigDecimal(numbers.bigInteger(row), scale), text, at);
    }
}
