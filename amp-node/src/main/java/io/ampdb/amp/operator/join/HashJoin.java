package io.ampdb.amp.operator.join;

import static java.util.Objects.requireNonNull;

import io.ampdb.amp.memory.Reservation;
import io.ampdb.amp.operator.keys.BloomFilter;
import io.ampdb.amp.operator.keys.KeyHasher;
import io.ampdb.amp.operator.scan.FilterSlot;
import io.ampdb.amp.spool.Spool;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.common.model.plan.JoinKey;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.common.vector.eval.Environment;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the right side in a table and streams the left side past it. If the right side outgrows memory, both are dealt to
 * a spool's partitions by the hash of their keys, and each pair of partitions is joined by another such operator. Where
 * dealing cannot help, since there are no keys or one is too common, the right side is taken a memory-full at a time and
 * the left side is read once for each.
 */
final class HashJoin implements BatchSource {
    private static final int PARTITION_BITS = 5;
    private static final int PARTITIONS = 1 << PARTITION_BITS;

    /** Partitions use the lower half of the hash, since the key table places keys by the upper. */
    private static final int MAX_DEPTH = Integer.SIZE / PARTITION_BITS;

    /** Keeps every array of a table within what an int can index. */
    private static final long MAX_TABLE_BYTES = 1L << 30;

    private static final long SPARE_BYTES_FOR_BITMAPS = 4 << 20;

    private final JoinSpec spec;
    private final BatchSource left;
    private final BatchSource right;
    private final Setting setting;
    private final int depth;
    private final Reservation reservation;
    private Consumer<JoinTable> onWholeTable = _ -> {};
    private Map<JoinKey, List<FilterSlot>> filterSlots = Map.of();
    private boolean ordered;

    private BatchSource current = () -> null;
    private Stage stage = Stage.NEW;
    private boolean rightEnded;
    private long bitmapBytes;
    private @Nullable Spool leftSpool;
    private @Nullable Spool rightSpool;
    private final BitSet rightPartitionsUsed = new BitSet();
    private long rightRowCount;
    private int nextPartition;
    private final JoinPass.History history = new JoinPass.History();

    /** What all the joins of a step share. */
    record Setting(Workspace workspace, Environment environment) {}

    private enum Stage {
        NEW,
        BY_PARTITION,
        BY_PIECE,
        LAST
    }

    HashJoin(JoinSpec spec, BatchSource left, BatchSource right, Setting setting) {
        this(spec, left, right, setting, spec.keys().isEmpty() ? MAX_DEPTH : 0);
    }

    private HashJoin(JoinSpec spec, BatchSource left, BatchSource right, Setting setting, int depth) {
        this.spec = spec;
        this.left = left;
        this.right = right;
        this.setting = setting;
        this.depth = depth;
        this.reservation = setting.workspace.memory().reserve();
    }

    /** If the whole right side fits in memory, the listener sees it before the first left row is asked for. */
    HashJoin onWholeTable(Consumer<JoinTable> listener) {
        onWholeTable = listener;
        return this;
    }

    /** The scans of the left side that a key's values may filter, once the right side has been read. */
    HashJoin filtering(Map<JoinKey, List<FilterSlot>> slots) {
        filterSlots = slots;
        return this;
    }

    /** Declares that both sides ascend by their only key, which can then be merged instead of hashed. */
    HashJoin ordered() {
        ordered = true;
        return this;
    }

    @Override
    public @Nullable Batch next() {
        Batch batch = current.next();
        while (batch == null && stage != Stage.LAST) {
            current.close();
            current = () -> null;
            current = stage == Stage.NEW ? begin() : stage == Stage.BY_PIECE ? joinPiece(load()) : joinPartition();
            batch = current.next();
        }
        return batch;
    }

    @Override
    public void close() {
        stage = Stage.LAST;
        current.close();
        current = () -> null;
        if (leftSpool != null) {
            leftSpool.close();
        }
        if (rightSpool != null) {
            rightSpool.close();
        }
        reservation.close();
        left.close();
        right.close();
    }

    private BatchSource begin() {
        RowBuffer rows = load();
        if (rightEnded) {
            stage = Stage.LAST;
            JoinTable table = table(rows, ordered);
            onWholeTable.accept(table);
            filterSlots.forEach((key, slots) -> FilterSlot.setAll(slots, table.filter(key)));
            return pass(left, table, null);
        }
        if (depth == MAX_DEPTH) {
            stage = Stage.BY_PIECE;
            leftSpool = setting.workspace.spools().create(0);
            leftSpool.addPartition(left, setting.workspace::checkCancelled);
            leftSpool.finish();
            return joinPiece(rows);
        }
        stage = Stage.BY_PARTITION;
        rightSpool = setting.workspace.spools().create(PARTITIONS);
        rightRowCount = deal(
                BatchSource.concat(inBatches(rows.rows()), right), spec.rightKeys(), rightSpool, rightPartitionsUsed);
        reservation.release();
        // The left side is not started until the table's memory can be collected.
        return () -> null;
    }

    /** Reads right rows until they end or memory does. */
    private RowBuffer load() {
        RowBuffer rows = new RowBuffer(spec.rightTypes());
        long bytesPerRow = JoinTable.bytesPerRow(spec.rightTypes());
        long bytes = 0;
        for (Batch batch = right.next(); batch != null; batch = right.next()) {
            setting.workspace.checkCancelled();
            rows.append(batch);
            bytes = rows.retainedBytes() + rows.spareBytes() + bytesPerRow * rows.rowCount();
            for (int key : spec.rightKeys()) {
                bytes += rows.rows().column(key).retainedBytes();
            }
            if ((bytes > MAX_TABLE_BYTES || !reservation.tryResize(bytes)) && rows.fillsBatch()) {
                bitmapBytes = (long) Long.BYTES * rows.rowCount();
                return rows;
            }
        }
        rightEnded = true;
        long spareBytes = reservation.tryResize(bytes + SPARE_BYTES_FOR_BITMAPS) ? SPARE_BYTES_FOR_BITMAPS : 0;
        bitmapBytes = spareBytes + (long) JoinTable.GROUPING_BYTES_PER_ROW / 2 * rows.rowCount();
        return rows;
    }

    private BatchSource joinPiece(RowBuffer rows) {
        history.isLastPass = rightEnded;
        stage = rightEnded ? Stage.LAST : stage;
        return pass(requireNonNull(leftSpool).rows(0, spec.leftTypes()), table(rows, false), history);
    }

    private BatchSource joinPartition() {
        if (leftSpool == null) {
            filterBySpilledKeys(requireNonNull(rightSpool));
            leftSpool = setting.workspace.spools().create(PARTITIONS);
            deal(left, spec.leftKeys(), leftSpool, new BitSet());
            reservation.release();
        }
        int partition = nextPartition++;
        stage = nextPartition == PARTITIONS ? Stage.LAST : stage;
        return new HashJoin(
                spec,
                leftSpool.rows(partition, spec.leftTypes()),
                requireNonNull(rightSpool).rows(partition, spec.rightTypes()),
                setting,
                rightPartitionsUsed.cardinality() == 1 ? MAX_DEPTH : depth + 1);
    }

    /** Each left row that a scan drops is one that need not be spilled. */
    private void filterBySpilledKeys(Spool spool) {
        long bytes = filterSlots.size() * BloomFilter.bytesFor(rightRowCount);
        if (bytes > MAX_TABLE_BYTES || !reservation.tryResize(bytes)) {
            return;
        }
        filterSlots.forEach((key, slots) -> {
            BloomFilter filter = new BloomFilter(rightRowCount, key.type());
            for (int partition = 0; partition < PARTITIONS; partition++) {
                BatchSource rows = spool.rows(partition, spec.rightTypes());
                for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                    setting.workspace.checkCancelled();
                    filter.add(batch.column(key.right()), batch.rowCount());
                }
            }
            FilterSlot.setAll(slots, filter);
        });
    }

    private JoinTable table(RowBuffer rows, boolean ascending) {
        return new JoinTable(spec, rows.rows(), ascending, bitmapBytes, setting.workspace::checkCancelled);
    }

    private BatchSource pass(BatchSource rows, JoinTable table, JoinPass.@Nullable History earlier) {
        return new JoinPass(spec, rows, table, earlier, setting.environment, setting.workspace::checkCancelled);
    }

    /** Returns how many rows there were. */
    private long deal(BatchSource rows, List<Integer> keys, Spool spool, BitSet partitionsUsed) {
        long rowCount = 0;
        KeyHasher hasher = new KeyHasher(spec.keyTypes());
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            setting.workspace.checkCancelled();
            long[] hashes = hasher.hash(batch.project(keys));
            int[] partitions = new int[batch.rowCount()];
            for (int row = 0; row < partitions.length; row++) {
                partitions[row] = (int) (hashes[row] >>> (depth * PARTITION_BITS)) & (PARTITIONS - 1);
                partitionsUsed.set(partitions[row]);
            }
            spool.scatter(batch, partitions);
            rowCount += batch.rowCount();
        }
        spool.finish();
        return rowCount;
    }

    private static BatchSource inBatches(Batch rows) {
        RowBuffer piece = RowBuffer.like(rows);
        int[] from = {0};
        return () -> {
            piece.clear();
            piece.appendRange(
                    rows,
                    from[0],
                    rows.rowsWithinTargetBytes(from[0], Math.min(Batch.TARGET_ROWS, rows.rowCount() - from[0])));
            from[0] += piece.rowCount();
            return piece.rowCount() == 0 ? null : piece.rows();
        };
    }
}
