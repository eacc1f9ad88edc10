package io.ampdb.common.vector.eval;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Call;
import io.ampdb.common.model.expression.Expression.Case;
import io.ampdb.common.model.expression.Expression.Cast;
import io.ampdb.common.model.expression.Expression.Column;
import io.ampdb.common.model.expression.Expression.Literal;
import io.ampdb.common.model.expression.Expression.NotNull;
import io.ampdb.common.model.expression.Expression.Parameter;
import io.ampdb.common.model.expression.Expression.RangeNumber;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;

/**
 * Foresees how many bytes of strings some expressions make for one row, by padding, joining and copying. It goes by the
 * values at hand, so short values in a column that is declared wide cost nothing.
 */
final class Growth {
    private static final long MAX_MADE_BYTES = 2L * Batch.TARGET_BYTES;
    /** Enough for the text of a number or a date. */
    private static final int FORMATTED_BYTES = 64;

    private final Environment environment;
    private final IntUnaryOperator longestOfColumn;
    private long madeBytes;

    private Growth(Environment environment, IntUnaryOperator longestOfColumn) {
        this.environment = environment;
        this.longestOfColumn = longestOfColumn;
    }

    /** The outermost parts of these expressions that make strings. Most expressions have none. */
    static List<Expression> makersIn(List<Expression> expressions) {
        List<Expression> makers = new ArrayList<>();
        for (Expression expression : expressions) {
            if (makesStrings(expression)) {
                makers.add(expression);
            } else if (!(expression instanceof Column || expression instanceof Parameter)) {
                makers.addAll(makersIn(Expressions.children(expression)));
            }
        }
        return makers;
    }

    /** How many of the batch's rows the makers may be computed for at once; at least one. */
    static int rowsAtOnce(List<Expression> makers, Batch input, Environment environment) {
        if (makers.isEmpty() || input.rowCount() == 1) {
            return Integer.MAX_VALUE;
        }
        Growth growth = new Growth(environment, column -> ((BytesVector) input.column(column)).longest());
        makers.forEach(growth::longest);
        return Math.clamp(MAX_MADE_BYTES / Math.max(1, growth.madeBytes), 1, Integer.MAX_VALUE);
    }

    /** Whether the expression lengthens strings so little that it may be computed for a whole dictionary at once. */
    static boolean suitsDictionary(Expression expression, BytesVector dictionary, Environment environment) {
        return !makesStrings(expression)
                || new Growth(environment, _ -> 0).longest(expression) * dictionary.size() <= MAX_MADE_BYTES;
    }

    /** About the longest that a string can be, and 0 for other values. Counts what is made on the way. */
    private long longest(Expression expression) {
        if (expression.type().representation() != Representation.BYTES) {
            makersIn(Expressions.children(expression)).forEach(this::longest);
            return 0;
        }
        long bytes = switch (expression) {
            case Column column -> longestOfColumn.applyAsInt(column.index());
            case Literal literal ->
                literal.value() == null ? 0 : literal.value().length();
            case Parameter parameter ->
                environment.parameter(parameter.index()) instanceof BytesVector value ? value.longest() : 0;
            case Cast cast -> Math.max(longest(cast.operand()), pads(cast) ? paddedLength(cast) : FORMATTED_BYTES);
            case Call call -> longestResult(call);
            case Case _, NotNull _, RangeNumber _ ->
                LongStream.of(longestOfEach(Expressions.children(expression))).sum();
        };
        madeBytes += makesStrings(expression) ? bytes : 0;
        return bytes;
    }

    private long longestResult(Call call) {
        long[] operands = longestOfEach(call.arguments());
        long declared = call.type().precision();
        return switch (call.function()) {
            case LPAD, RPAD ->
                call.arguments().get(1) instanceof Parameter length
                        ? Math.clamp(((LongVector) environment.parameter(length.index())).values()[0], 0, declared)
                        : declared;
            case OREPLACE, REGEXP_REPLACE -> Math.min(declared, (operands[0] + 1) * (operands[2] + 1));
            case CHAR2HEXINT, FROM_BYTES -> Math.min(declared, Byte.SIZE * operands[0]);
            default -> LongStream.of(operands).sum();
        };
    }

    private long[] longestOfEach(List<Expression> operands) {
        long[] bytes = new long[operands.size()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = longest(operands.get(i));
        }
        return bytes;
    }

    private static boolean makesStrings(Expression expression) {
        return expression.type().representation() == Representation.BYTES
                && switch (expression) {
                    case Column _, Literal _, Parameter _, NotNull _, RangeNumber _ -> false;
                    case Cast cast -> pads(cast);
                    case Call _, Case _ -> true;
                };
    }

    private static boolean pads(Cast cast) {
        TypeKind to = cast.type().kind();
        return to == TypeKind.BYTE
                || ((to == TypeKind.VARCHAR || to == TypeKind.CLOB)
                        && cast.operand().type().kind() == TypeKind.CHAR);
    }

    private static int paddedLength(Cast cast) {
        int length = cast.type().precision();
        return cast.type().kind() == TypeKind.BYTE
                ? length
                : Math.min(length, cast.operand().type().precision());
    }
}
