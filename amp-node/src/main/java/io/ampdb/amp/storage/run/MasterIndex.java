package io.ampdb.amp.storage.run;

import io.ampdb.amp.storage.block.Page;
import io.ampdb.amp.storage.layer.Editions;
import io.ampdb.amp.storage.layer.PageList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The cylinders that hold a run's rows, or its masks. It is always in memory. A cylinder's own index is read when first
 * needed, and then stays. Thread-safe.
 */
public final class MasterIndex implements PageList {
    private final RunFile file;
    private final List<IndexEntry> cylinders;
    private final AtomicReferenceArray<@Nullable List<IndexEntry>> cylinderIndexes;
    private final long rowCount;
    private final long edition = Editions.next();

    /** Takes the indexes of as many cylinders, from the first, as are at hand. */
    MasterIndex(RunFile file, List<IndexEntry> cylinders, List<List<IndexEntry>> knownIndexes) {
        this.file = file;
        this.cylinders = cylinders;
        cylinderIndexes = new AtomicReferenceArray<>(cylinders.size());
        for (int i = 0; i < knownIndexes.size(); i++) {
            cylinderIndexes.set(i, knownIndexes.get(i));
        }
        rowCount = cylinders.stream().mapToLong(IndexEntry::rowCount).sum();
    }

    public List<IndexEntry> cylinders() {
        return cylinders;
    }

    /** The index of the cylinder at this position. */
    public List<IndexEntry> blocks(int cylinder) {
        List<IndexEntry> blocks = cylinderIndexes.get(cylinder);
        if (blocks == null) {
            blocks = file.cylinderIndex(cylinders.get(cylinder).address());
            cylinderIndexes.set(cylinder, blocks);
        }
        return blocks;
    }

    @Override
    public long rowCount() {
        return rowCount;
    }

    @Override
    public long edition() {
        return edition;
    }

    @Override
    public boolean isEmpty() {
        return cylinders.isEmpty();
    }

    @Override
    public @Nullable Page pageFrom(long rowKey, long uniqueness, long untilRowKey) {
        IndexEntry block = blockFrom(rowKey, uniqueness);
        return block == null || block.first().rowKey() > untilRowKey ? null : file.block(block.address());
    }

    @Override
    public long lastUniqueness(long rowKey) {
        int cylinder = IndexEntry.lastStartingBy(cylinders, rowKey);
        if (cylinder < 0) {
            return 0;
        }
        List<IndexEntry> blocks = blocks(cylinder);
        Page page =
                file.block(blocks.get(IndexEntry.lastStartingBy(blocks, rowKey)).address());
        try {
            return page.lastUniqueness(0, rowKey);
        } finally {
            page.release();
        }
    }

    @Override
    public @Nullable Extent extentFrom(long rowKey, long uniqueness) {
        IndexEntry block = blockFrom(rowKey, uniqueness);
        return block == null ? null : new Extent(block.first(), block.last(), block.rowCount());
    }

    private @Nullable IndexEntry blockFrom(long rowKey, long uniqueness) {
        int cylinder = IndexEntry.firstReaching(cylinders, rowKey, uniqueness);
        if (cylinder == cylinders.size()) {
            return null;
        }
        List<IndexEntry> blocks = blocks(cylinder);
        return blocks.get(IndexEntry.firstReaching(blocks, rowKey, uniqueness));
    }
}
