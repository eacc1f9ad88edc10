package io.ampdb.amp.operator.join;

import io.ampdb.common.model.plan.JoinKind;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.eval.Environment;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One pass of the left rows over a table. For each left batch it gives the pairs and then the rows that count alone; at
 * the end it gives the right rows that do. It does not close the left side.
 */
final class JoinPass implements BatchSource {
    private final JoinKind kind;
    private final BatchSource left;
    private final Matches matches;
    private final PairColumns output;
    private final @Nullable History history;
    private final Runnable checkCancelled;
    private @Nullable Batch batch;
    private int batchNumber;
    private boolean leftEnded;
    private int nextRightRow;

    /** Which left rows have had a match, when the right side takes several passes. Each pass sees the same batches. */
    static final class History {
        private final List<long[]> matchedByBatch = new ArrayList<>();
        boolean isLastPass;

        private void merge(int batchNumber, boolean[] matched, int count) {
            if (batchNumber == matchedByBatch.size()) {
                matchedByBatch.add(new long[Math.ceilDiv(count, Long.SIZE)]);
            }
            long[] bits = matchedByBatch.get(batchNumber);
            for (int row = 0; row < count; row++) {
                bits[row >>> 6] |= (matched[row] ? 1L : 0L) << row;
                matched[row] = (bits[row >>> 6] >>> row & 1) != 0;
            }
        }
    }

    JoinPass(
            JoinSpec spec,
            BatchSource left,
            JoinTable table,
            @Nullable History history,
            Environment environment,
            Runnable checkCancelled) {
        this.kind = spec.kind();
        this.left = left;
        this.matches = new Matches(spec, table, environment);
        this.output = new PairColumns(spec, spec.outputs(), table);
        this.history = history;
        this.checkCancelled = checkCancelled;
        this.leftEnded = table.rows.rowCount() == 0 && !kind.keepsUnmatchedLeft() && history == null;
    }

    @Override
    public @Nullable Batch next() {
        while (!leftEnded) {
            checkCancelled.run();
            Batch rows = batch == null ? startBatch() : continueBatch(batch);
            if (rows != null) {
                return rows;
            }
        }
        return loneRightRows();
    }

    private @Nullable Batch startBatch() {
        batch = left.next();
        if (batch == null) {
            leftEnded = true;
            return null;
        }
        matches.start(batch);
        return continueBatch(batch);
    }

    private @Nullable Batch continueBatch(Batch rows) {
        if (matches.advance()) {
            return kind.givesPairs() && matches.count > 0
                    ? output.gather(rows, matches.chosenLeftRows(), matches.rightRows, matches.count)
                    : null;
        }
        batch = null;
        return kind.tracksLeft() ? loneLeftRows(rows) : null;
    }

    private @Nullable Batch loneLeftRows(Batch rows) {
        if (history != null) {
            history.merge(batchNumber++, matches.leftMatched, rows.rowCount());
            if (!history.isLastPass) {
                return null;
            }
        }
        boolean wanted = kind == JoinKind.SEMI;
        int[] chosen = matches.leftRows;
        int count = 0;
        for (int row = 0; row < rows.rowCount(); row++) {
            chosen[count] = row;
            count += matches.leftMatched[row] == wanted ? 1 : 0;
        }
        return count == 0 ? null : output.gather(rows, count == rows.rowCount() ? null : chosen, null, count);
    }

    private @Nullable Batch loneRightRows() {
        boolean wanted = kind == JoinKind.RIGHT_SEMI;
        boolean[] matched = matches.rightMatched;
        int[] chosen = new int[Math.min(Batch.TARGET_ROWS, matched.length - nextRightRow)];
        int count = 0;
        for (; nextRightRow < matched.length && count < chosen.length; nextRightRow++) {
            chosen[count] = nextRightRow;
            count += matched[nextRightRow] == wanted ? 1 : 0;
        }
        return count == 0 ? null : output.gather(null, null, chosen, count);
    }
}
