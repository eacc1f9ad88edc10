package io.ampdb.amp.operator.join;

import io.ampdb.amp.operator.keys.KeyTable;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.plan.JoinKind;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.eval.Condition;
import io.ampdb.common.vector.eval.Environment;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the matches of one left batch after another in a table, a bounded number at a time, and notes who had one. */
final class Matches {
    /** The pairs that {@link #advance} found. */
    int[] leftRows = new int[0];

    int[] rightRows = new int[0];
    int count;

    /** Kept only if the kind of join asks. */
    boolean[] leftMatched = new boolean[0];

    final boolean[] rightMatched;

    private final JoinKind kind;
    private final JoinTable table;
    private final @Nullable Residual residual;

    /** Where each group ends, if right rows leave their group once they have a match. */
    private final int @Nullable [] ends;

    private Batch left = new Batch(0, List.of());
    private int[] groups = new int[0];
    private int[] passing = new int[0];
    private int nextRow;
    private int nextMember;
    private boolean oneEach;

    private record Residual(PairColumns columns, Condition condition) {}

    Matches(JoinSpec spec, JoinTable table, Environment environment) {
        this.kind = spec.kind();
        this.table = table;
        this.rightMatched = new boolean[kind.tracksRight() ? table.rows.rowCount() : 0];
        this.ends = kind.tracksRight() && !kind.givesPairs()
                ? Arrays.copyOfRange(table.starts, 1, table.starts.length)
                : null;
        Expression condition = spec.residual();
        if (condition == null) {
            residual = null;
        } else {
            List<Integer> used =
                    Expressions.columnsUsed(condition).stream().boxed().toList();
            residual = new Residual(
                    new PairColumns(spec, used, table),
                    Condition.of(Expressions.renumber(condition, used::indexOf), environment));
        }
    }

    void start(Batch batch) {
        left = batch;
        if (groups.length < batch.rowCount()) {
            int capacity = Math.max(batch.rowCount(), Batch.TARGET_ROWS);
            groups = new int[capacity];
            leftRows = new int[capacity];
            rightRows = new int[capacity];
            passing = new int[capacity];
            leftMatched = new boolean[capacity];
        }
        Arrays.fill(leftMatched, 0, batch.rowCount(), false);
        table.find(batch, groups);
        nextRow = 0;
        nextMember = 0;
    }

    /** Finds the next pairs, which may be none. Returns false once the batch has no more. */
    boolean advance() {
        if (nextRow == left.rowCount()) {
            return false;
        }
        oneEach = ends == null && (table.hasUniqueKeys() || (residual == null && !kind.givesPairs()));
        if (oneEach) {
            pairWithFirst();
        } else if (ends == null) {
            pairWithAll();
        } else {
            pairWithUnmatched(ends);
        }
        if (residual != null && count > 0) {
            applyResidual(residual);
        }
        for (int i = 0; kind.tracksLeft() && i < count; i++) {
            leftMatched[leftRows[i]] = true;
        }
        for (int i = 0; kind.tracksRight() && i < count; i++) {
            rightMatched[rightRows[i]] = true;
        }
        return true;
    }

    /** The pairs' left rows, or null if they are just the batch's rows in turn. */
    int @Nullable [] chosenLeftRows() {
        return oneEach && count == left.rowCount() ? null : leftRows;
    }

    private void pairWithFirst() {
        int found = 0;
        for (int row = 0; row < left.rowCount(); row++) {
            leftRows[found] = row;
            rightRows[found] = groups[row];
            found += ~groups[row] >>> 31;
        }
        int[] members = table.members;
        boolean unique = table.hasUniqueKeys();
        for (int i = 0; i < found; i++) {
            rightRows[i] = members[unique ? rightRows[i] : table.starts[rightRows[i]]];
        }
        count = found;
        nextRow = left.rowCount();
    }

    private void pairWithAll() {
        int[] starts = table.starts;
        int[] members = table.members;
        boolean oneIsEnough = !kind.givesPairs();
        int found = 0;
        while (nextRow < left.rowCount() && found < leftRows.length) {
            int group = groups[nextRow];
            if (group != KeyTable.ABSENT && !(oneIsEnough && leftMatched[nextRow])) {
                int from = starts[group] + nextMember;
                int to = Math.min(starts[group + 1], from + leftRows.length - found);
                for (int member = from; member < to; member++) {
                    leftRows[found] = nextRow;
                    rightRows[found++] = members[member];
                }
                if (to < starts[group + 1]) {
                    nextMember += to - from;
                    break;
                }
            }
            nextRow++;
            nextMember = 0;
        }
        count = found;
    }

    /** A right row that has had a match needs no other, and leaves its group so that many equal keys stay cheap. */
    private void pairWithUnmatched(int[] groupEnds) {
        int[] members = table.members;
        count = 0;
        for (; nextRow < left.rowCount(); nextRow++, nextMember = 0) {
            int group = groups[nextRow];
            while (group != KeyTable.ABSENT && table.starts[group] + nextMember < groupEnds[group]) {
                int member = table.starts[group] + nextMember;
                if (rightMatched[members[member]]) {
                    members[member] = members[--groupEnds[group]];
                } else if (count == leftRows.length) {
                    return;
                } else {
                    leftRows[count] = nextRow;
                    rightRows[count++] = members[member];
                    nextMember++;
                }
            }
        }
    }

    private void applyResidual(Residual test) {
        int kept = test.condition.select(test.columns.gather(left, chosenLeftRows(), rightRows, count), passing);
        for (int i = 0; kept < count && i < kept; i++) {
            leftRows[i] = leftRows[passing[i]];
            rightRows[i] = rightRows[passing[i]];
        }
        count = kept;
    }
}
