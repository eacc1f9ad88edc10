package io.ampdb.amp.operator.scan;

import io.ampdb.amp.storage.RowCursor;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.plan.SourceNode.Scan.StoredColumn;
import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.ValueRange;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.common.vector.eval.Evaluator;
import io.ampdb.common.vector.scalar.Int128;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Inclusive bounds on a stored whole-number column, and how many rows they have kept so far. */
final class ColumnRange {
    private final int columnId;
    private long min = Long.MIN_VALUE;
    private long max = Long.MAX_VALUE;
    private long rowsSeen;
    private long rowsKept;

    private ColumnRange(int columnId) {
        this.columnId = columnId;
    }

    /** The range that means the same as a comparison of a column with a constant; null for any other condition. */
    static @Nullable ColumnRange of(Expression condition, List<StoredColumn> columns, Environment environment) {
        if (!(condition instanceof Expression.Call(ScalarFunction function, List<Expression> sides, SqlType _))
                || !isRangeComparison(function)) {
            return null;
        }
        boolean columnFirst = sides.getFirst() instanceof Expression.Column;
        Expression other = sides.get(columnFirst ? 1 : 0);
        if (!(sides.get(columnFirst ? 0 : 1) instanceof Expression.Column column)
                || !fitsLong(column.type())
                || !Expressions.columnsUsed(other).isEmpty()) {
            return null;
        }
        LongVector constant = evaluate(other, environment);
        if (constant == null || constant.isNull(0) || !Int128.fitsLong(constant.high(0), constant.values()[0])) {
            return null;
        }
        ColumnRange range = new ColumnRange(columns.get(column.index()).id());
        return range.bound(function, columnFirst, constant.values()[0]) ? range : null;
    }

    /** Takes on another's bounds as well, if it is on the same column. */
    boolean tryIntersect(ColumnRange other) {
        if (other.columnId != columnId) {
            return false;
        }
        min = Math.max(min, other.min);
        max = Math.min(max, other.max);
        return true;
    }

    /** Narrows the cursor's stretch, and returns whether any row is left. */
    boolean apply(RowCursor cursor) {
        if (min > max) {
            return false;
        }
        rowsSeen += cursor.rowCount();
        cursor.keepRange(columnId, min, max);
        rowsKept += cursor.rowCount();
        return cursor.rowCount() > 0;
    }

    double shareKept() {
        return (rowsKept + 1.0) / (rowsSeen + 1.0);
    }

    /** Returns false if the bound is beyond a long. */
    private boolean bound(ScalarFunction comparison, boolean columnFirst, long value) {
        boolean strict = comparison == ScalarFunction.LESS || comparison == ScalarFunction.GREATER;
        boolean less = comparison == ScalarFunction.LESS || comparison == ScalarFunction.LESS_OR_EQUAL;
        if (comparison == ScalarFunction.EQUAL) {
            min = value;
            max = value;
        } else if (less == columnFirst) {
            max = strict ? value - 1 : value;
            return max <= value;
        } else {
            min = strict ? value + 1 : value;
        }
        return min >= value;
    }

    private static boolean isRangeComparison(ScalarFunction function) {
        return function == ScalarFunction.EQUAL
                || function == ScalarFunction.LESS
                || function == ScalarFunction.LESS_OR_EQUAL
                || function == ScalarFunction.GREATER
                || function == ScalarFunction.GREATER_OR_EQUAL;
    }

    private static boolean fitsLong(SqlType type) {
        return type.representation() == Representation.LONG
                && ValueRange.of(type).wideDigits() == 0;
    }

    /** Null if computing it fails. That failure counts only if a row gets as far as this part of the filter. */
    private static @Nullable LongVector evaluate(Expression constant, Environment environment) {
        try {
            return (LongVector) Evaluator.rowOf(List.of(constant), environment).column(0);
        } catch (AmpException _) {
            return null;
        }
    }
}
