package io.ampdb.amp.operator.keys;

import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.Batches;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Looks up only the first of adjacent rows that plainly have the same key, as those of one primary index value have, and the
 * copies that a join makes. Where few rows do, it tries again only now and then.
 */
final class KeyRuns {
    private static final int MIN_ROWS = 32;
    private static final double USELESS_RUNS_PER_ROW = 0.7;
    private static final int BATCHES_BETWEEN_TRIALS = 32;

    /** 1 for a row that starts a run, and otherwise 0. */
    private int[] starts = new int[0];

    private int[] firstRows = new int[0];
    private int[] runNumbers = new int[0];
    private List<Vector> firstKeys = List.of();
    private int batchesToSkip;

    /** Numbers the rows, asking {@code byHash} about each run. Returns false if that would save too little. */
    boolean tryResolve(Batch rows, int[] numbers, BiConsumer<Batch, int[]> byHash) {
        int count = rows.rowCount();
        if (count < MIN_ROWS || batchesToSkip-- > 0) {
            return false;
        }
        int runCount = findRuns(rows);
        batchesToSkip = runCount > USELESS_RUNS_PER_ROW * count ? BATCHES_BETWEEN_TRIALS : 0;
        if (batchesToSkip > 0) {
            return false;
        }
        byHash.accept(rows.select(firstRows, runCount, firstKeys), runNumbers);
        for (int row = 0, run = -1; row < count; row++) {
            run += starts[row];
            numbers[row] = runNumbers[run];
        }
        return true;
    }

    private int findRuns(Batch rows) {
        int count = rows.rowCount();
        if (starts.length < count) {
            starts = new int[count];
            firstRows = new int[count];
            runNumbers = new int[count];
            firstKeys = Batches.vectorsLike(rows);
        }
        Arrays.fill(starts, 0, count, 0);
        starts[0] = 1;
        rows.columns().forEach(column -> markChanges(column, count));
        int runCount = 0;
        for (int row = 0; row < count; row++) {
            firstRows[runCount] = row;
            runCount += starts[row];
        }
        return runCount;
    }

    private void markChanges(Vector column, int count) {
        switch (column) {
            case LongVector longs -> {
                markChanges(longs.values(), count);
                long[] highs = longs.highs();
                if (highs != null) {
                    markChanges(highs, count);
                }
            }
            case BytesVector strings -> {
                markChanges(strings.starts(), count);
                markChanges(strings.lengths(), count);
            }
            case DoubleVector _ -> Arrays.fill(starts, 0, count, 1);
        }
        boolean[] nulls = column.nulls();
        for (int row = 1; nulls != null && row < count; row++) {
            starts[row] |= nulls[row] ^ nulls[row - 1] ? 1 : 0;
        }
    }

    private void markChanges(long[] values, int count) {
        for (int row = 1; row < count; row++) {
            starts[row] |= Words.isNonZero(values[row] ^ values[row - 1]);
        }
    }

    private void markChanges(int[] values, int count) {
        for (int row = 1; row < count; row++) {
            starts[row] |= Words.isNonZero(values[row] ^ values[row - 1]);
        }
    }
}
