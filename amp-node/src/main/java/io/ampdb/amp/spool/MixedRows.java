package io.ampdb.amp.spool;

import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.common.vector.Slices;
import java.util.Arrays;
import java.util.function.ObjIntConsumer;

/**
 * Rows for many partitions, in one buffer until there are enough of them to part. A buffer for each would get a few rows of each
 * batch, and every column of every one would miss the processor's cache.
 */
final class MixedRows {
    private final int partitionCount;
    private final RowBuffer rows;
    private final Slices slices = new Slices();
    private int[] partitionOfRow = new int[0];
    private int[] byPartition = new int[0];

    MixedRows(Batch example, int partitionCount) {
        this.partitionCount = partitionCount;
        this.rows = RowBuffer.like(example);
    }

    int rowCount() {
        return rows.rowCount();
    }

    long usedBytes() {
        return rows.usedBytes();
    }

    void add(Batch batch, int[] partitions) {
        int first = rows.rowCount();
        rows.append(batch);
        if (partitionOfRow.length < rows.rowCount()) {
            partitionOfRow = Arrays.copyOf(partitionOfRow, first + rows.rowCount());
        }
        System.arraycopy(partitions, 0, partitionOfRow, first, batch.rowCount());
    }

    /** Gives each partition's rows, in their order, and forgets them. A batch is valid only during its call. */
    void part(ObjIntConsumer<Batch> partitions) {
        int[] ends = groupByPartition();
        rows.reorder(byPartition, rows.rowCount());
        Batch all = rows.rows();
        for (int partition = 0, from = 0; partition < partitionCount; partition++) {
            while (from < ends[partition]) {
                int left = ends[partition] - from;
                int count = left / Math.ceilDiv(left, Batch.TARGET_ROWS);
                partitions.accept(slices.cut(all, from, count), partition);
                from += count;
            }
        }
        rows.clear();
    }

    /** A counting sort. Returns where each partition ends. */
    private int[] groupByPartition() {
        int rowCount = rows.rowCount();
        if (byPartition.length < rowCount) {
            byPartition = new int[partitionOfRow.length];
        }
        int[] next = new int[partitionCount + 1];
        for (int row = 0; row < rowCount; row++) {
            next[partitionOfRow[row] + 1]++;
        }
        for (int partition = 1; partition < next.length; partition++) {
            next[partition] += next[partition - 1];
        }
        for (int row = 0; row < rowCount; row++) {
            byPartition[next[partitionOfRow[row]]++] = row;
        }
        return next;
    }
}
