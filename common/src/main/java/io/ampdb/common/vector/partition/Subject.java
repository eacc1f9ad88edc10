package io.ampdb.common.vector.partition;

import com.google.common.collect.BoundType;
import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Call;
import io.ampdb.common.model.expression.Expression.Cast;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.common.vector.eval.Evaluator;
import io.ampdb.common.vector.scalar.Dates;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression that conditions may say something about. Whatever is not understood leaves every value possible. */
record Subject(Expression expression, Environment environment) {
    private static final BigDecimal DAY = BigDecimal.valueOf(Dates.MICROS_PER_DAY);

    static boolean isDateOfTimestamp(Expression value) {
        return value instanceof Cast cast
                && cast.type().kind() == TypeKind.DATE
                && cast.operand().type().kind() == TypeKind.TIMESTAMP;
    }

    /** At least the values that it has in the rows for which the condition has this outcome. */
    ValueSet valuesWhere(Expression condition, Outcome outcome) {
        if (!(condition instanceof Call(ScalarFunction function, List<Expression> operands, SqlType _))) {
            return ValueSet.EVERYTHING;
        }
        return switch (function) {
            case NOT -> valuesWhere(operands.getFirst(), outcome.negated());
            case AND, OR -> {
                List<ValueSet> sets = new ArrayList<>(operands.size());
                for (Expression operand : operands) {
                    sets.add(valuesWhere(operand, outcome));
                }
                yield outcome.needsAllOf(function) ? ValueSet.intersection(sets) : ValueSet.union(sets);
            }
            case IS_NULL -> whereNull(operands.getFirst(), outcome.truth());
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, IN -> {
                RangeSet<Point> passing = passing(function, operands);
                yield passing == null
                        ? ValueSet.EVERYTHING
                        : new ValueSet(outcome.truth() ? passing : passing.complement(), outcome.orUnknown());
            }
            default -> ValueSet.EVERYTHING;
        };
    }

    private ValueSet whereNull(Expression operand, boolean isNull) {
        if (operand.type().kind() == TypeKind.BOOLEAN) {
            return isNull
                    ? ValueSet.intersection(
                            List.of(valuesWhere(operand, Outcome.NOT_TRUE), valuesWhere(operand, Outcome.NOT_FALSE)))
                    : ValueSet.union(List.of(valuesWhere(operand, Outcome.TRUE), valuesWhere(operand, Outcome.FALSE)));
        }
        ValueSet onlyNull = new ValueSet(ValueSet.NOTHING.values(), true);
        return !isReadBy(operand) ? ValueSet.EVERYTHING : isNull ? onlyNull : onlyNull.complement();
    }

    /** Exactly the values that pass a comparison with constants; null if it is not such a comparison. */
    private @Nullable RangeSet<Point> passing(ScalarFunction comparison, List<Expression> operands) {
        boolean mirrored = comparison != ScalarFunction.IN && !isReadBy(operands.getFirst());
        List<Expression> sides = mirrored ? operands.reversed() : operands;
        List<Range<Point>> constants =
                isReadBy(sides.getFirst()) ? equalTo(sides.getFirst(), sides.subList(1, sides.size())) : null;
        if (constants == null) {
            return null;
        }
        RangeSet<Point> passing = TreeRangeSet.create();
        if (comparison == ScalarFunction.EQUAL
                || comparison == ScalarFunction.NOT_EQUAL
                || comparison == ScalarFunction.IN) {
            passing.addAll(constants);
            return comparison == ScalarFunction.NOT_EQUAL ? passing.complement() : passing;
        }
        Range<Point> equal = constants.getFirst();
        boolean strict = comparison == ScalarFunction.LESS || comparison == ScalarFunction.GREATER;
        boolean below = mirrored != (comparison == ScalarFunction.LESS || comparison == ScalarFunction.LESS_OR_EQUAL);
        passing.add(
                below == strict
                        ? Range.upTo(equal.lowerEndpoint(), BoundType.OPEN)
                        : Range.upTo(equal.upperEndpoint(), equal.upperBoundType()));
        return below ? passing : passing.complement();
    }

    /** For each constant, the subject's values that make the side equal to it. Null if one is NULL, or cannot be used. */
    private @Nullable List<Range<Point>> equalTo(Expression side, List<Expression> constants) {
        Batch values = evaluate(constants);
        boolean caseSpecific = expression.type().caseSpecific();
        List<Range<Point>> equals = new ArrayList<>(constants.size());
        for (int i = 0; i < constants.size(); i++) {
            SqlType type = constants.get(i).type();
            if (values == null
                    || values.column(i).isNull(0)
                    || (type.representation() == Representation.BYTES
                            && !type.kind().isText())
                    || (type.caseSpecific() && !caseSpecific)) {
                return null;
            }
            Point point = Point.of(values.column(i), type, caseSpecific);
            if (side.type().kind() == TypeKind.DATE && expression.type().kind() == TypeKind.TIMESTAMP) {
                BigDecimal midnight = point.number.multiply(DAY);
                equals.add(Range.closedOpen(new Point(midnight), new Point(midnight.add(DAY))));
            } else {
                equals.add(Range.singleton(point));
            }
        }
        return equals;
    }

    /** A constant that fails is left to the scan, where it fails only if a row reaches it. */
    private @Nullable Batch evaluate(List<Expression> constants) {
        for (Expression constant : constants) {
            if (!Expressions.columnsUsed(constant).isEmpty()) {
                return null;
            }
        }
        try {
            return Evaluator.rowOf(constants, environment);
        } catch (AmpException _) {
            return null;
        }
    }

    /** Whether a side of a comparison is the subject, converted without loss if at all, or the date of it. */
    private boolean isReadBy(Expression side) {
        if (!(side instanceof Cast cast) || !cast.operand().equals(expression)) {
            return side.equals(expression);
        }
        TypeKind source = expression.type().kind();
        SqlType target = cast.type();
        return isDateOfTimestamp(cast)
                || (target.kind() == TypeKind.FLOAT && source.isInteger() && source != TypeKind.BIGINT)
                || (source.isExactNumber()
                        && target.kind().isExactNumber()
                        && target.scale() >= expression.type().scale());
    }
}
