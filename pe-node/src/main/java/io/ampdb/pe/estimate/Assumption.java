package io.ampdb.pe.estimate;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.pe.logical.StoredRows;

/** The share of a table that a plan expects a condition to keep. The condition has parameters whose values were known. */
public record Assumption(StoredRows table, Expression condition, double share) {
    /** The sample's own noise is not much less, and few choices of a plan turn on so little. */
    private static final double TOLERATED_FACTOR = 2;

    /** Whether it is about right for the values that these estimates know. */
    public boolean holdsFor(Estimates estimates) {
        double tableRows = estimates.rows(table.definition());
        double expected = 1 + tableRows * share;
        double found = 1 + tableRows * estimates.selectivity(table, condition);
        return Math.max(expected, found) <= TOLERATED_FACTOR * Math.min(expected, found);
    }
}
