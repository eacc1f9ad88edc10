package io.ampdb.amp.storage;

import io.ampdb.amp.storage.block.Layout;
import io.ampdb.amp.storage.layer.Layer;
import io.ampdb.amp.storage.run.LayerMerge;
import io.ampdb.amp.storage.run.MergePolicy;
import io.ampdb.amp.storage.run.Run;
import io.ampdb.amp.storage.run.RunFiles;
import io.ampdb.amp.storage.run.RunWriter;
import io.ampdb.common.model.error.AmpException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import java.util.stream.Stream;

/** Merges committed runs, one merge at a time, beside commits and checkpoints. Thread-safe. */
final class Merger {
    private final Journal journal;
    private final Contents contents;
    private final RunFiles files;
    private volatile boolean stopping;

    Merger(Journal journal, RunFiles files) {
        this.journal = journal;
        this.contents = journal.contents();
        this.files = files;
    }

    /** Takes the subtables in turn until none needs merging. One that fails does not hold up the others. */
    void mergeAll() {
        AmpException failure = null;
        List<SubtableId> failed = new ArrayList<>();
        for (boolean merged = true; merged; ) {
            merged = false;
            for (SubtableId id : contents.subtableIds()) {
                try {
                    merged |= !failed.contains(id) && mergeOnce(id);
                } catch (AmpException e) {
                    failed.add(id);
                    failure = e;
                }
            }
        }
        if (failure != null) {
            throw failure;
        }
    }

    /** Returns whether there was anything to merge. */
    boolean mergeOnce(SubtableId id) {
        return merge(id, Merger::choose);
    }

    /** Joins the newest runs if that is cheap, though no merge is due. */
    void mergeNewest(SubtableId id) {
        merge(id, layers -> MergePolicy.newestIfSmall(newestRuns(layers)));
    }

    /** Joins the runs that have no delta beneath them, even if there is only one. */
    void mergeOldest(SubtableId id) {
        merge(id, layers -> leadingRuns(layers.stream()));
    }

    private synchronized boolean merge(SubtableId id, Function<List<Layer>, List<Run>> chooser) {
        Subtable subtable = contents.pin(id);
        try {
            List<Run> inputs = chooser.apply(subtable.layers());
            Layout layout = contents.layout(id);
            if (stopping || inputs.isEmpty() || layout == null) {
                return false;
            }
            try (RunWriter writer = files.newRun(layout)) {
                List<Layer> older = subtable.layers().subList(0, subtable.positionOf(inputs));
                LayerMerge.write(inputs, older, writer, () -> checkStillWanted(id, inputs));
                record(new LogRecord.Merge(id, inputs.stream().map(Run::id).toList(), writer.finish()));
            } catch (CancellationException _) {
                // The writer has deleted its file, and the pins on the inputs go next.
            }
            return true;
        } finally {
            Layer.releaseAll(subtable.layers());
        }
    }

    /** Makes the merge under way give up, and starts no more. */
    void stop() {
        stopping = true;
    }

    private void checkStillWanted(SubtableId id, List<Run> inputs) {
        if (stopping || contents.subtable(id).positionOf(inputs) < 0) {
            throw new CancellationException();
        }
    }

    private void record(LogRecord.Merge merge) {
        try {
            journal.record(merge);
        } catch (AmpException e) {
            // If the record may have been written after all, the volume has stopped and keeps the file.
            Layer.releaseAll(merge.output());
            throw e;
        }
    }

    /** The last stretch of runs, oldest first. */
    private static List<Run> newestRuns(List<Layer> layers) {
        return leadingRuns(layers.reversed().stream().dropWhile(layer -> !(layer instanceof Run)))
                .reversed();
    }

    private static List<Run> leadingRuns(Stream<Layer> layers) {
        return layers.takeWhile(Run.class::isInstance).map(Run.class::cast).toList();
    }

    /** Looks at each stretch of runs between deltas. */
    private static List<Run> choose(List<Layer> layers) {
        for (int start = 0; start < layers.size(); ) {
            List<Run> runs = leadingRuns(layers.stream().skip(start));
            List<Run> chosen = MergePolicy.choose(runs, start == 0);
            if (!chosen.isEmpty()) {
                return chosen;
            }
            start += runs.size() + 1;
        }
        return List.of();
    }
}
