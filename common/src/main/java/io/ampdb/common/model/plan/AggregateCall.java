package io.ampdb.common.model.plan;

import io.ampdb.common.model.type.SqlType;

/**
 * One aggregate over an input column. The planner builds the others from these, AVG and the second phase included.
 *
 * @param column unused by {@link Function#COUNT_ROWS}
 */
public record AggregateCall(Function function, int column, SqlType type) {
    /** What is accumulated. */
    public enum Function {
        /** Gives BIGINT, as does {@link #COUNT}. */
        COUNT_ROWS,
        COUNT,
        /** Gives FLOAT, NUMBER not yet rounded, or DECIMAL(38) at the column's scale; NULL for no values. */
        SUM,
        MIN,
        MAX,
        /** Merges the moments that {@link io.ampdb.common.model.expression.ScalarFunction#OBSERVATION} or it itself gave. */
        MOMENTS;

        /** What makes one result from this function's results over parts of a group. */
        public Function combiner() {
            return switch (this) {
                case COUNT_ROWS, COUNT, SUM -> SUM;
                case MIN, MAX, MOMENTS -> this;
            };
        }
    }
}
