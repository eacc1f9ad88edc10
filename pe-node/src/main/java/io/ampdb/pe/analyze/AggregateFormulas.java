package io.ampdb.pe.analyze;

import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.plan.AggregateCall.Function;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.format.Formats;
import io.ampdb.pe.analyze.Aggregation.Kind;
import io.ampdb.pe.typing.Arithmetic;
import io.ampdb.pe.typing.Conversions;
import io.ampdb.pe.typing.Display;
import io.ampdb.pe.typing.IntervalArithmetic;
import io.ampdb.pe.typing.Types;
import org.jspecify.annotations.Nullable;

/** Builds each aggregate of SQL from the totals of a group, or of a window's frame. */
record AggregateFormulas(Context context, Aggregation.Totals totals) {
    private static final Expression ZERO = new Expression.Literal("0", SqlType.NUMBER);

    Expression of(Kind kind, Expression operand) {
        if (kind != Kind.COUNT) {
            Types.requireHashable(operand.type());
        }
        if (operand.type().kind().isInterval() && (kind == Kind.SUM || kind == Kind.AVG)) {
            return new IntervalArithmetic(conversions())
                    .total(
                            operand,
                            amounts -> kind == Kind.SUM
                                    ? totals.of(Function.SUM, amounts)
                                    : average(amounts, SqlType.NUMBER));
        }
        return switch (kind) {
            case COUNT -> conversions().implicit(totals.of(Function.COUNT, operand), SqlType.INTEGER);
            case SUM -> {
                Expression number = summand(operand);
                Expression sum = totals.of(Function.SUM, number);
                if (number.type().kind() == TypeKind.NUMBER) {
                    // Arithmetic rounds it to 38 digits, as the division does an average.
                    yield new Arithmetic(conversions()).binary(ScalarFunction.ADD, sum, ZERO);
                }
                boolean integer = number.type().kind().isInteger();
                yield integer ? conversions().implicit(sum, Types.atLeastInteger(number.type())) : sum;
            }
            case AVG -> {
                Expression number = summand(operand);
                Expression mean =
                        average(number, number.type().kind() == TypeKind.NUMBER ? SqlType.NUMBER : SqlType.FLOAT);
                yield conversions().displayed(mean, new Display(formatOfMean(number), null));
            }
            case MIN, MAX ->
                conversions()
                        .displayed(
                                totals.of(kind == Kind.MIN ? Function.MIN : Function.MAX, operand),
                                conversions().displayOf(operand).withTitle(null));
        };
    }

    /** Teradata writes an average as it writes the values, and so that of integers without its fraction. */
    private @Nullable String formatOfMean(Expression number) {
        String format = conversions().formatOf(number);
        if (format == null
                && context.settings().teradataCompatible()
                && number.type().kind().isExactNumber()) {
            return Formats.defaultOf(number.type());
        }
        return format == null ? null : Formats.withCounts(format, number.type());
    }

    private Expression average(Expression number, SqlType type) {
        Expression sum = conversions().implicit(totals.of(Function.SUM, number), type);
        return new Arithmetic(conversions()).binary(ScalarFunction.DIVIDE, sum, totals.of(Function.COUNT, number));
    }

    private Expression summand(Expression operand) {
        if (operand.type().kind() == TypeKind.DATE) {
            throw new AmpException(
                    ErrorCode.INVALID_DATETIME_OPERATION,
                    "Dates cannot be summed or averaged.",
                    "Subtract a date from each to get days.");
        }
        return conversions().number(operand);
    }

    private Conversions conversions() {
        return context.conversions();
    }
}
