package io.ampdb.amp.storage;

import io.ampdb.amp.storage.block.Layout;
import io.ampdb.amp.storage.block.RowId;
import io.ampdb.amp.storage.layer.Cut;
import io.ampdb.amp.storage.layer.Delta;
import io.ampdb.amp.storage.layer.Layer;
import io.ampdb.amp.storage.run.LayerMerge;
import io.ampdb.amp.storage.run.MergePolicy;
import io.ampdb.amp.storage.run.Run;
import io.ampdb.amp.storage.run.RunFiles;
import io.ampdb.amp.storage.run.RunWriter;
import io.ampdb.common.vector.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's writes to one subtable: finished runs, and above them either a delta or a run being written. Writes
 * start in the delta. When that spills, its run stays open and takes batches directly for as long as they ascend.
 *
 * <p>A run's masks are worked out as it is written. They are still right at commit, because the transaction's locks keep
 * others from adding any of its Row IDs.
 */
final class PrivateLayers {
    private final SubtableId id;
    private final Contents contents;
    private final RunFiles files;
    private final List<Run> runs;
    private boolean clears;
    private Delta delta;
    private @Nullable RunWriter writer;

    /** The highest Row ID in the delta or the open run. */
    private RowId highest = RowId.BEFORE_ALL;

    private boolean ascending = true;

    PrivateLayers(Change start, Contents contents, RunFiles files) {
        this.id = start.subtable();
        this.contents = contents;
        this.files = files;
        runs = new ArrayList<>(start.runs());
        clears = start.clears();
        delta = start.delta();
    }

    /** The writes so far, which later ones here leave as they are. The copy holds the runs until it is discarded. */
    PrivateLayers copy() {
        finishRun();
        pinOwn(runs);
        PrivateLayers copy = new PrivateLayers(new Change(id, clears, runs, delta), contents, files);
        copy.highest = highest;
        copy.ascending = ascending;
        return copy;
    }

    boolean isUnchanged() {
        return !clears && runs.isEmpty() && delta.isEmpty() && writer == null;
    }

    long deltaBytes() {
        return delta.bytes();
    }

    /** What the writes take so far, apart from the block that an open run is filling. */
    long storedBytes() {
        return Layer.storedBytesOf(runs) + delta.storedBytes() + (writer == null ? 0 : writer.writtenBytes());
    }

    /** Whether each batch so far came after all before it. */
    boolean isAscending() {
        return ascending;
    }

    /** Puts rows, or deletes Row IDs. */
    void write(Layout layout, Batch batch, boolean deleting) {
        boolean continues = highest.isBefore(RowId.of(batch, 0));
        ascending &= continues;
        if (!continues || (writer != null && !writer.layout().equals(layout))) {
            finishRun();
        }
        RowId last = RowId.of(batch, batch.rowCount() - 1);
        highest = highest.isBefore(last) ? last : highest;
        RunWriter open = writer;
        if (open == null) {
            delta = deleting ? delta.withDeletes(batch) : delta.withRows(layout, batch);
        } else if (deleting) {
            open.addDeletes(batch);
        } else {
            withLayersBelow(runs.size(), older -> open.addMasks(batch, older));
            open.addRows(batch);
        }
    }

    /** Moves the delta into a new open run. */
    void spill(Layout layout) {
        RunWriter open = files.newRun(layout);
        writer = open;
        withLayersBelow(runs.size(), older -> LayerMerge.write(List.of(delta), older, open, () -> {}));
        delta = Delta.EMPTY;
    }

    /** A cut has a run to itself, above all that was written before. */
    void cut(Layout layout, Cut cut) {
        if (!delta.isEmpty()) {
            spill(layout);
        }
        finishRun();
        RunWriter open = files.newRun(layout);
        writer = open;
        open.addCuts(List.of(cut));
        finishRun();
    }

    void clear() {
        discard();
        clears = true;
        ascending = true;
    }

    /** The committed layers that still count and then the transaction's own, for the caller to release. */
    List<Layer> pin() {
        List<Layer> own = new ArrayList<>(runs);
        if (writer != null) {
            own.addAll(writer.snapshot());
        } else if (!delta.isEmpty()) {
            own.add(delta);
        }
        return pinAboveCommitted(own);
    }

    /** Makes the runs durable. They stay this object's until the change is logged. */
    Change seal() {
        finishRun();
        return new Change(id, clears, List.copyOf(runs), delta);
    }

    void discard() {
        Layer.releaseAll(runs);
        runs.clear();
        delta = Delta.EMPTY;
        highest = RowId.BEFORE_ALL;
        if (writer != null) {
            writer.close();
            writer = null;
        }
    }

    void finishRun() {
        if (writer == null) {
            return;
        }
        Layout layout = writer.layout();
        runs.addAll(writer.finish());
        writer.close();
        writer = null;
        highest = RowId.BEFORE_ALL;
        List<Run> inputs = MergePolicy.choose(runs, clears);
        while (!inputs.isEmpty()) {
            merge(List.copyOf(inputs), layout);
            inputs = MergePolicy.choose(runs, clears);
        }
    }

    private void merge(List<Run> inputs, Layout layout) {
        int position = Collections.indexOfSubList(runs, inputs);
        try (RunWriter merged = files.newRun(layout)) {
            withLayersBelow(position, older -> LayerMerge.write(inputs, older, merged, () -> {}));
            runs.addAll(position, merged.finish());
        }
        runs.removeAll(inputs);
        Layer.releaseAll(inputs);
    }

    private void withLayersBelow(int run, Consumer<List<Layer>> action) {
        List<Layer> layers = pinAboveCommitted(runs.subList(0, run));
        try {
            action.accept(layers);
        } finally {
            Layer.releaseAll(layers);
        }
    }

    private static void pinOwn(List<? extends Layer> own) {
        if (!Layer.tryPinAll(own)) {
            throw new IllegalStateException("A transaction's run was released while it was in use");
        }
    }

    private List<Layer> pinAboveCommitted(List<? extends Layer> own) {
        pinOwn(own);
        List<Layer> layers =
                new ArrayList<>(clears ? List.of() : contents.pin(id).layers());
        layers.addAll(own);
        return layers;
    }
}
