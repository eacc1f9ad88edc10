package io.ampdb.pe.logical;

import io.ampdb.common.model.plan.AggregateCall.Function;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import java.util.List;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlBasicAggFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.OperandTypes;

/**
 * One aggregate of a logical plan. Counts and sums are as wide as the AMPs accumulate them.
 *
 * @param column unused by {@link Function#COUNT_ROWS}
 */
public record Measure(Function function, int column, boolean distinct) {
    /** Calcite's own SUM would bring its own result type. */
    private static final SqlAggFunction WIDE_SUM = SqlBasicAggFunction.create(
            "WIDE_SUM",
            SqlKind.OTHER_FUNCTION,
            call -> TypeFactory.of(resultType(Function.SUM, TypeFactory.sqlType(call.getOperandType(0))), true),
            OperandTypes.ANY);

    private static final SqlAggFunction MOMENTS = SqlBasicAggFunction.create(
            Function.MOMENTS.name(),
            SqlKind.OTHER_FUNCTION,
            call -> TypeFactory.of(TypeFactory.sqlType(call.getOperandType(0)), true),
            OperandTypes.ANY);

    public static SqlType resultType(Function function, SqlType operand) {
        return switch (function) {
            case COUNT_ROWS, COUNT -> SqlType.BIGINT;
            case SUM ->
                operand.kind() == TypeKind.FLOAT
                        ? operand
                        : operand.kind() == TypeKind.NUMBER
                                ? SqlType.NUMBER
                                : SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, operand.scale());
            case MIN, MAX, MOMENTS -> operand;
        };
    }

    public static Measure of(AggregateCall call) {
        if (call.getArgList().isEmpty()) {
            return new Measure(Function.COUNT_ROWS, 0, false);
        }
        Function function = call.getAggregation().equals(WIDE_SUM)
                ? Function.SUM
                : Function.valueOf(call.getAggregation().getName());
        return new Measure(function, call.getArgList().getFirst(), call.isDistinct());
    }

    public Measure over(int otherColumn) {
        return new Measure(function, otherColumn, distinct);
    }

    static List<Measure> allOf(Aggregate aggregate) {
        return aggregate.getAggCallList().stream().map(Measure::of).toList();
    }

    AggregateCall toCalcite(RelNode input, boolean withoutKeys) {
        SqlAggFunction operator = switch (function) {
            case COUNT_ROWS, COUNT -> SqlStdOperatorTable.COUNT;
            case SUM -> WIDE_SUM;
            case MOMENTS -> MOMENTS;
            case MIN -> SqlStdOperatorTable.MIN;
            case MAX -> SqlStdOperatorTable.MAX;
        };
        List<Integer> arguments = function == Function.COUNT_ROWS ? List.of() : List.of(column);
        return AggregateCall.create(
                operator,
                distinct,
                false,
                false,
                List.of(),
                arguments,
                -1,
                null,
                RelCollations.EMPTY,
                withoutKeys,
                input,
                null,
                null);
    }
}
