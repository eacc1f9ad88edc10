package io.ampdb.amp.storage;

import io.ampdb.amp.storage.block.Page;
import io.ampdb.amp.storage.block.Pins;
import io.ampdb.amp.storage.layer.KeyRanges;
import io.ampdb.amp.storage.layer.Layer;
import io.ampdb.amp.storage.layer.PageList;
import io.ampdb.amp.storage.run.IndexEntry;
import io.ampdb.amp.storage.run.MasterIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Gives each visible row the same chance to be seen, while reading few blocks: of a run it takes every n-th block, and
 * then n times the wanted share of those blocks' rows. Blocks are chosen by position and not by row hash, so a value that
 * fills many of them gets its due.
 */
final class SampleCursor extends LayersCursor {
    private final double share;
    private final long rowsPerBlockRead;
    private final SplittableRandom random;
    private double keptShare;
    private int[] kept = new int[0];

    SampleCursor(List<Layer> layers, KeyRanges wanted, Pins viewPins, double share, long rowsPerBlockRead, long seed) {
        super(layers, wanted, viewPins);
        this.share = share;
        this.rowsPerBlockRead = rowsPerBlockRead;
        this.random = new SplittableRandom(seed);
    }

    @Override
    public boolean advance() {
        while (super.advance()) {
            if (kept.length < rowCount()) {
                kept = new int[rowCount()];
            }
            int count = 0;
            for (long row = rowsToSkip(); row < rowCount(); row += 1 + rowsToSkip()) {
                kept[count++] = (int) row;
            }
            if (count > 0) {
                keep(kept, count);
                return true;
            }
        }
        return false;
    }

    @Override
    PageList rowsOf(Layer layer) {
        keptShare = share;
        if (!(layer.rows() instanceof MasterIndex run) || run.isEmpty()) {
            return layer.rows();
        }
        IndexEntry firstCylinder = run.cylinders().getFirst();
        double blockRows = (double) firstCylinder.rowCount() / run.blocks(0).size();
        int stride = (int) Math.max(1, Math.min(rowsPerBlockRead / blockRows, 1 / share));
        keptShare = share * stride;
        return stride == 1 ? run : new ChosenBlocks(run, choose(run, stride * blockRows));
    }

    /** As many as a draw for each row would turn down before it takes one. */
    private long rowsToSkip() {
        return keptShare >= 1
                ? 0
                : (long) Math.min(Math.log1p(-random.nextDouble()) / Math.log1p(-keptShare), 1L << 40);
    }

    /** The blocks that hold rows this far apart. Only their cylinders' indexes are read. */
    private List<IndexEntry> choose(MasterIndex run, double distanceRows) {
        List<IndexEntry> chosen = new ArrayList<>();
        double next = random.nextDouble(distanceRows);
        for (int cylinder = 0; cylinder < run.cylinders().size(); cylinder++) {
            int cylinderRows = run.cylinders().get(cylinder).rowCount();
            if (next >= cylinderRows) {
                next -= cylinderRows;
                continue;
            }
            for (IndexEntry block : run.blocks(cylinder)) {
                if (next < block.rowCount()) {
                    chosen.add(block);
                    next += distanceRows * Math.ceil((block.rowCount() - next) / distanceRows);
                }
                next -= block.rowCount();
            }
        }
        return chosen;
    }

    /** A run's rows as if it had only these blocks. */
    private record ChosenBlocks(MasterIndex run, List<IndexEntry> blocks) implements PageList {
        @Override
        public boolean isEmpty() {
            return blocks.isEmpty();
        }

        @Override
        public @Nullable Page pageFrom(long rowKey, long uniqueness, long untilRowKey) {
            for (IndexEntry block : blocks) {
                if (!block.last().isBefore(rowKey, uniqueness)) {
                    return run.pageFrom(block.first().rowKey(), block.first().uniqueness(), untilRowKey);
                }
            }
            return null;
        }

        @Override
        public long lastUniqueness(long rowKey) {
            return run.lastUniqueness(rowKey);
        }
    }
}
