package io.ampdb.common.vector;

import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.SqlType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Copies of rows, for whoever keeps them longer than their batch is valid. A batch's further columns are left out. */
public final class RowBuffer {
    private final List<Vector> columns;
    private int rowCount;

    public RowBuffer(List<SqlType> types) {
        columns = Batch.vectorsFor(types);
    }

    private RowBuffer(Batch example) {
        columns = Batches.vectorsLike(example);
    }

    /** An empty buffer for rows like these. */
    public static RowBuffer like(Batch batch) {
        return new RowBuffer(batch);
    }

    public int rowCount() {
        return rowCount;
    }

    /** Valid until the buffer next changes. */
    public Batch rows() {
        return new Batch(rowCount, columns);
    }

    public void append(Batch batch) {
        appendRange(batch, 0, batch.rowCount());
    }

    public void appendRange(Batch batch, int from, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendRange(batch.column(i), from, count);
        }
        rowCount += count;
    }

    /** Appends the rows that {@code count} positions name, from {@code from}. */
    public void appendRows(Batch batch, int[] positions, int from, int count) {
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).appendRows(batch.column(i), positions, from, count);
        }
        rowCount += count;
    }

    /** Keeps the rows at the first {@code count} positions, in that order. It needs spare room for a column of each kind. */
    public void reorder(int[] positions, int count) {
        Map<Representation, Vector> spares = new EnumMap<>(Representation.class);
        for (int i = 0; i < columns.size(); i++) {
            Vector column = columns.get(i);
            Vector spare = spares.computeIfAbsent(column.representation(), Vector::create);
            spare.reset(0);
            spare.appendRows(column, positions, 0, count);
            if (column instanceof BytesVector) {
                // Trading places would leave narrow columns with the room of wide ones.
                column.reset(0);
                column.appendRange(spare, 0, count);
            } else {
                spares.put(column.representation(), columns.set(i, spare));
            }
        }
        rowCount = count;
    }

    /** Drops the rows and keeps their memory for the next ones. */
    public void clear() {
        for (Vector column : columns) {
            column.reset(0);
        }
        rowCount = 0;
    }

    /** About what the rows take, without the room that is kept for more. */
    public long usedBytes() {
        long bytes = (long) Long.BYTES * rowCount * columns.size();
        for (Vector column : columns) {
            bytes += column instanceof BytesVector strings ? strings.ownedBytes() : 0;
        }
        return bytes;
    }

    /** Whether there are as many rows, or as many bytes, as a batch should have. Fewer are not worth spilling. */
    public boolean fillsBatch() {
        return rowCount >= Batch.TARGET_ROWS || usedBytes() >= Batch.TARGET_BYTES;
    }

    /** The room that growing or {@link #reorder} takes for a moment: a copy of the largest column. */
    public long spareBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes = Math.max(bytes, column.retainedBytes());
        }
        return bytes;
    }

    public long retainedBytes() {
        long bytes = 0;
        for (Vector column : columns) {
            bytes += column.retainedBytes();
        }
        return bytes;
    }
}
