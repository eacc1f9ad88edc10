package io.ampdb.common.vector.eval;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Case;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CASE. Each branch computes its own rows, and puts them in their places. */
final class CaseNode implements Node {
    private final Scope scope;
    private final List<Branch> branches = new ArrayList<>();
    private final Vector result;

    /** The ELSE is cheap to copy whole, so the other branches overwrite it and nobody lists its rows. */
    private final boolean startsFromElse;

    private long lowerBound;
    private long upperBound;
    private int[] open = Rows.NONE;
    private int[] taken = Rows.NONE;

    /** The ELSE has no condition. A result that is at hand for all rows needs no scope of its own. */
    private record Branch(
            @Nullable Selector condition, @Nullable Scope rows, Node result) {
        Vector valueFor(int[] chosen, int count) {
            if (rows != null) {
                rows.enter(chosen, count);
            }
            return result.value();
        }
    }

    CaseNode(Case choice, Scope scope) {
        this.scope = scope;
        for (Case.When when : choice.branches()) {
            addBranch(Selectors.compile(when.condition(), scope, branches.isEmpty()), when.result());
        }
        addBranch(null, choice.otherwise());
        result = Vector.create(choice.type().representation());
        Expression otherwise = choice.otherwise();
        startsFromElse = !(result instanceof BytesVector)
                && (otherwise instanceof Expression.Column || otherwise instanceof Expression.Literal);
    }

    @Override
    public Vector value() {
        int rowCount = scope.rowCount();
        int[] all = Rows.all(rowCount);
        open = Rows.withRoom(open, rowCount);
        taken = Rows.withRoom(taken, rowCount);
        result.reset(0);
        int[] remaining = all;
        int remainingCount = rowCount;
        for (int i = 0; remainingCount > 0; i++) {
            Branch branch = branches.get(i);
            Selector condition = branch.condition();
            int[] rows = condition == null ? remaining : taken;
            int count = condition == null ? remainingCount : condition.select(remaining, remainingCount, true, taken);
            if (count == rowCount) {
                return branch.valueFor(rows, count);
            }
            if (count > 0) {
                if (remainingCount == rowCount) {
                    startResult(rowCount);
                }
                result.place(noted(branch.valueFor(rows, count)), branch.rows() == null ? rows : all, rows, count);
            }
            if (startsFromElse && i == branches.size() - 2 && (count > 0 || remainingCount < rowCount)) {
                break;
            }
            if (count > 0) {
                remainingCount = Rows.without(remaining, remainingCount, rows, count, open);
                remaining = open;
            }
        }
        if (result instanceof LongVector longs) {
            longs.setBounds(lowerBound, upperBound);
        }
        return result;
    }

    private void startResult(int rowCount) {
        lowerBound = 0;
        upperBound = 0;
        result.reset(startsFromElse ? 0 : rowCount);
        if (startsFromElse) {
            result.appendRange(noted(branches.getLast().result().value()), 0, rowCount);
        }
    }

    /** Widens the result's bounds to take in the piece. */
    private Vector noted(Vector piece) {
        if (piece instanceof LongVector longs) {
            lowerBound = Math.min(lowerBound, longs.lowerBound());
            upperBound = Math.max(upperBound, longs.upperBound());
        }
        return piece;
    }

    private void addBranch(@Nullable Selector condition, Expression branchResult) {
        Scope rows = scope.offers(branchResult) ? null : scope.inner();
        branches.add(new Branch(condition, rows, (rows == null ? scope : rows).compile(branchResult)));
    }
}
