package io.ampdb.amp.spool;

import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.ColumnBatches;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.proto.session.ColumnBatch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Rows in numbered partitions, each in the order in which it was appended. One thread writes and then calls {@link
 * #finish}; from then on any threads may read, any number of times. Any thread may close it.
 *
 * <p>Until it is finished, its partitions together gather about {@link #GATHERED_BYTES} of rows outside the memory pool.
 */
public final class Spool implements AutoCloseable {
    /** A chunk ends at {@link Batch#TARGET_ROWS} rows or about this size, so that wide rows make no huge messages. */
    private static final int CHUNK_BYTES = Batch.TARGET_BYTES;

    private static final int CHUNK_ROWS = Batch.TARGET_ROWS * 3 / 4;
    private static final int GATHERED_BYTES = 1 << 20;
    private static final int MIN_CHUNK_BYTES = 32 << 10;

    /** Copying a batch of so many rows into a larger chunk would cost more than it saves. */
    private static final int MIN_UNGATHERED_ROWS = Batch.TARGET_ROWS * 3 / 8;

    /** What scattered rows may gather if the pool has it to spare. */
    private static final int MAX_SCATTERED_BYTES = 12 << 20;

    private final ChunkStore store;
    private final int gatheredBytesEach;
    private final List<Partition> partitions = new ArrayList<>();
    private @Nullable MixedRows scattered;
    private volatile boolean finished;

    Spool(int partitionCount, ChunkStore store) {
        this.store = store;
        gatheredBytesEach = Math.clamp(GATHERED_BYTES / Math.max(1, partitionCount), MIN_CHUNK_BYTES, CHUNK_BYTES);
        for (int i = 0; i < partitionCount; i++) {
            partitions.add(new Partition());
        }
    }

    public int partitionCount() {
        return partitions.size();
    }

    /** Of its rows as they are encoded, once it is finished. */
    public long bytes() {
        return store.bytes();
    }

    public void append(int partition, Batch batch) {
        partitions.get(partition).append(batch);
    }

    /** For rows that are bounded in size already. It is not mixed with other ways to append. */
    public void appendEncoded(int partition, ColumnBatch batch) {
        partitions.get(partition).chunks.add(store.add(batch.toByteArray()));
    }

    /** Appends each row to the partition that the array names for it. Such a partition takes rows in no other way. */
    public void scatter(Batch batch, int[] partitionOfRow) {
        if (scattered == null) {
            scattered = new MixedRows(batch, partitions.size());
        }
        scattered.add(batch, partitionOfRow);
        long bytes = scattered.usedBytes();
        if (scattered.rowCount() >= CHUNK_ROWS * partitions.size()
                || bytes >= MAX_SCATTERED_BYTES
                || (bytes >= GATHERED_BYTES && !store.tryToSetAside(MAX_SCATTERED_BYTES))) {
            write(scattered);
        }
    }

    /** Adds a partition after the last, holding everything that the source gives. Does not close the source. */
    public void addPartition(BatchSource rows, Runnable afterEachBatch) {
        Partition partition = new Partition();
        partitions.add(partition);
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            partition.append(batch);
            afterEachBatch.run();
        }
        partition.finish();
    }

    public void finish() {
        if (scattered != null) {
            write(scattered);
            scattered = null;
            store.tryToSetAside(0);
        }
        partitions.forEach(Partition::finish);
        finished = true;
    }

    /** A partition as serialized ColumnBatches, none empty. */
    public Iterator<ByteString> read(int partition) {
        if (!finished) {
            throw new IllegalStateException("The spool is still being written");
        }
        return Iterators.transform(partitions.get(partition).chunks.iterator(), store::get);
    }

    /** These partitions in turn. */
    public Iterator<ByteString> read(List<Integer> chosen) {
        return Iterators.concat(Iterators.transform(chosen.iterator(), this::read));
    }

    /** A partition, decoded. */
    public BatchSource rows(int partition, List<SqlType> types) {
        return new SpoolReader(read(partition), types);
    }

    @Override
    public void close() {
        store.close();
    }

    private void write(MixedRows mixed) {
        mixed.part((rows, partition) -> partitions.get(partition).write(rows));
    }

    private final class Partition {
        private final List<ChunkStore.Chunk> chunks = new ArrayList<>();
        private @Nullable RowBuffer pending;

        void append(Batch batch) {
            if (batch.rowCount() >= MIN_UNGATHERED_ROWS) {
                flush();
                write(batch);
            } else if (batch.rowCount() > 0) {
                if (pending == null) {
                    pending = RowBuffer.like(batch);
                }
                pending.append(batch);
                if (pending.rowCount() >= CHUNK_ROWS || pending.usedBytes() >= gatheredBytesEach) {
                    flush();
                }
            }
        }

        void finish() {
            flush();
            pending = null;
        }

        private void flush() {
            if (pending != null && pending.rowCount() > 0) {
                write(pending.rows());
                pending.clear();
                if (pending.retainedBytes() > 3L * gatheredBytesEach) {
                    pending = null;
                }
            }
        }

        private void write(Batch batch) {
            byte[] bytes = ColumnBatches.encode(batch).toByteArray();
            int rowCount = batch.rowCount();
            int pieces = Math.min(rowCount, bytes.length / CHUNK_BYTES);
            if (pieces < 2) {
                chunks.add(store.add(bytes));
                return;
            }
            RowBuffer piece = RowBuffer.like(batch);
            int step = Math.ceilDiv(rowCount, pieces);
            for (int from = 0; from < rowCount; from += step) {
                piece.clear();
                piece.appendRange(batch, from, Math.min(step, rowCount - from));
                write(piece.rows());
            }
        }
    }
}
