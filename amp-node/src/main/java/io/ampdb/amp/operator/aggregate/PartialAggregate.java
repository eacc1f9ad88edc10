package io.ampdb.amp.operator.aggregate;

import io.ampdb.amp.memory.Reservation;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Groups only to lessen what a later step must group again. It never spills: out of memory, it gives its groups and starts
 * afresh. Once it sees that most rows are groups of their own, it stops looking for equal keys.
 */
final class PartialAggregate implements BatchSource {
    private static final int TRIAL_ROWS = 1 << 16;
    private static final double USELESS_GROUPS_PER_ROW = 0.8;

    /** The first rows are mostly groups of their own even if there are no more groups than this. */
    private static final double USEFUL_GROUPS = 1 << 19;

    private final BatchSource input;
    private final Aggregation aggregation;
    private final Workspace workspace;
    private final Reservation reservation;
    private BatchSource flushed = () -> null;
    private boolean inputEnded;
    private boolean passing;

    private final RowGroups groupPerRow = new RowGroups();
    private final List<Vector> passedValues;

    PartialAggregate(BatchSource input, Aggregation aggregation, Workspace workspace) {
        this.input = input;
        this.aggregation = aggregation;
        this.workspace = workspace;
        this.reservation = workspace.memory().reserve();
        this.passedValues = Batch.vectorsFor(aggregation.outputTypes());
    }

    @Override
    public @Nullable Batch next() {
        Batch groups = flushed.next();
        if (groups != null) {
            return groups;
        }
        flushed = () -> null;
        reservation.release();
        if (inputEnded) {
            return null;
        }
        if (passing) {
            Batch batch = input.next();
            return batch == null ? null : passOn(batch);
        }
        flushed = fill().rows();
        return flushed.next();
    }

    @Override
    public void close() {
        reservation.close();
        input.close();
    }

    private GroupTable fill() {
        GroupTable table = new GroupTable(aggregation);
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            workspace.checkCancelled();
            table.add(batch);
            double groupsPerRow = (double) table.groupCount() / (double) table.rowsAdded();
            boolean useless = groupsPerRow > USELESS_GROUPS_PER_ROW;
            boolean full = !reservation.tryResize(table.retainedBytes()) && table.exceedsBatch();
            boolean tried =
                    table.rowsAdded() >= TRIAL_ROWS && groupsPerRow > 1 - table.rowsAdded() / (2 * USEFUL_GROUPS);
            if (full || (useless && tried)) {
                passing = useless;
                return table;
            }
        }
        inputEnded = true;
        return table;
    }

    private Batch passOn(Batch batch) {
        int rowCount = batch.rowCount();
        Arrays.setAll(groupPerRow.reset(rowCount), row -> row);
        groupPerRow.setGroupCount(rowCount);
        List<Vector> columns = new ArrayList<>(batch.project(aggregation.keys()).columns());
        for (Accumulator accumulator : aggregation.newAccumulators()) {
            Vector values = passedValues.get(columns.size());
            values.reset(rowCount);
            accumulator.grow(rowCount);
            accumulator.add(batch, groupPerRow);
            accumulator.write(0, values);
            columns.add(values);
        }
        return new Batch(rowCount, columns);
    }
}
