package io.ampdb.amp.operator.sort;

import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.common.vector.Slices;
import io.ampdb.common.vector.order.RowOrder;
import io.ampdb.common.vector.order.RowSorter;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are sorted together in memory. When only the first few are wanted it keeps at most twice that many, and turns
 * away whatever sorts after the last that it needs.
 */
final class SortRun {
    /**
     * Putting rows in order jumps about in one whole column at a time. Beyond these sizes that misses the processor's caches,
     * and costs more than merging runs does.
     */
    private static final int FULL_ROWS = 1 << 19;

    private static final long FULL_BYTES = 16 << 20;

    private final List<SqlType> types;
    private final RowOrder order;
    private final long limit;
    private final LongConsumer onCutoff;
    private final RowBuffer rows;
    private @Nullable Cutoff cutoff;

    /** @param onCutoff takes the prefix of the last row that is needed, whenever that changes */
    SortRun(List<SqlType> types, List<SortKey> keys, long limit, LongConsumer onCutoff) {
        this.types = types;
        this.order = new RowOrder(types, keys);
        this.limit = limit;
        this.onCutoff = onCutoff;
        this.rows = new RowBuffer(types);
    }

    int rowCount() {
        return rows.rowCount();
    }

    long retainedBytes() {
        return rows.retainedBytes() + (long) RowSorter.BYTES_PER_ROW * rows.rowCount();
    }

    /** What it holds while it sorts. */
    long peakBytes() {
        return retainedBytes() + rows.spareBytes();
    }

    boolean fillsBatch() {
        return rows.fillsBatch();
    }

    boolean isFull() {
        return rows.rowCount() >= FULL_ROWS || rows.usedBytes() >= FULL_BYTES;
    }

    void add(Batch batch) {
        if (cutoff == null) {
            rows.append(batch);
        } else {
            cutoff.appendEarlierRows(batch);
        }
        if (rows.rowCount() / 2 >= limit) {
            sort();
            cutoff = new Cutoff(rows.rows(), rows.rowCount() - 1);
            onCutoff.accept(cutoff.prefix);
        }
    }

    void clear() {
        rows.clear();
    }

    /** The rows in order, up to the limit. Valid until the run next changes. */
    BatchSource sorted() {
        sort();
        Batch all = rows.rows();
        if (!rows.fillsBatch()) {
            return BatchSource.of(all);
        }
        return Slices.boundedInBytes(Slices.boundedInRows(BatchSource.of(all), _ -> Batch.TARGET_ROWS));
    }

    private void sort() {
        if (rows.rowCount() > limit || !order.holdsFor(rows.rows())) {
            rows.reorder(RowSorter.sort(rows.rows(), order), (int) Math.min(limit, rows.rowCount()));
        }
    }

    /** A row that, with those before it, already makes up the limit. */
    private final class Cutoff {
        private final RowBuffer row = new RowBuffer(types);
        private final long prefix;
        private long[] prefixes = new long[1];
        private int[] positions = new int[1];

        Cutoff(Batch batch, int position) {
            row.appendRange(batch, position, 1);
            order.prefixes(row.rows(), prefixes);
            prefix = prefixes[0];
        }

        void appendEarlierRows(Batch batch) {
            if (prefixes.length < batch.rowCount()) {
                prefixes = new long[batch.rowCount()];
                positions = new int[batch.rowCount()];
            }
            order.prefixes(batch, prefixes);
            Batch last = row.rows();
            int count = 0;
            for (int i = 0; i < batch.rowCount(); i++) {
                if (prefixes[i] < prefix || (prefixes[i] == prefix && order.compare(batch, i, last, 0) < 0)) {
                    positions[count++] = i;
                }
            }
            rows.appendRows(batch, positions, 0, count);
        }
    }
}
