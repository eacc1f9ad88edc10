package io.ampdb.amp.operator.sort;

import io.ampdb.amp.memory.Reservation;
import io.ampdb.amp.operator.scan.FilterSlot;
import io.ampdb.amp.spool.Spool;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.order.Limit;
import io.ampdb.common.vector.order.OrderedMerge;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A stable external merge sort. It reads and closes its whole input before it gives a row. Input that makes more than one
 * {@link SortRun} goes to a spool, a partition for each run, and is merged from there, in passes if need be.
 */
public final class Sort implements BatchSource {
    private static final int MIN_FAN_IN = 4;
    private static final int MAX_FAN_IN = 512;

    /** A run being merged holds a batch as it was stored and as it is decoded. */
    private static final int ROWS_HELD_PER_MERGED_RUN = 2 * Batch.TARGET_ROWS;

    private static final long MAX_BYTES_HELD_PER_MERGED_RUN = 4L * Batch.TARGET_BYTES;

    private final List<SqlType> types;
    private final List<SortKey> keys;
    private final long limit;
    private final Workspace workspace;
    private final Reservation reservation;
    private final LongConsumer onCutoff;
    private BatchSource input;
    private Iterator<BatchSource> laterInputs = Collections.emptyIterator();
    private @Nullable SortRun keptRun;
    private @Nullable Spool runs;
    private long spilledRows;
    private long spilledBytes;
    private @Nullable BatchSource sorted;

    private Sort(
            BatchSource input,
            List<SqlType> types,
            List<SortKey> keys,
            long limit,
            LongConsumer onCutoff,
            Workspace workspace) {
        this.onCutoff = onCutoff;
        this.input = input;
        this.types = types;
        this.keys = keys;
        this.limit = limit;
        this.workspace = workspace;
        this.reservation = workspace.memory().reserve();
    }

    public static BatchSource of(BatchSource input, List<SqlType> types, List<SortKey> keys, Workspace workspace) {
        return new Sort(input, types, keys, Long.MAX_VALUE, _ -> {}, workspace).limited();
    }

    /** Sorts each of one or more inputs by itself, in the same memory. Each is opened once the one before has been given. */
    public static BatchSource each(
            Iterator<BatchSource> inputs, List<SqlType> types, List<SortKey> keys, Workspace workspace) {
        Sort sort = new Sort(inputs.next(), types, keys, Long.MAX_VALUE, _ -> {}, workspace);
        sort.laterInputs = inputs;
        return sort.limited();
    }

    /**
     * The rows of the order up to the node's limit.
     *
     * @param slots on the first key, where a scan can drop the rows that come too late before it decodes their other columns
     */
    public static BatchSource top(BatchSource input, PlanNode.Sort node, List<FilterSlot> slots, Workspace workspace) {
        LongConsumer onCutoff = slots.isEmpty() ? _ -> {} : new UpToCutoff(node, slots)::lowerTo;
        return new Sort(input, node.types(), node.keys(), node.limit(), onCutoff, workspace).limited();
    }

    private BatchSource limited() {
        return Limit.of(this, types, 0, limit);
    }

    @Override
    public @Nullable Batch next() {
        if (sorted == null) {
            sorted = sortInput();
        }
        workspace.checkCancelled();
        Batch batch = sorted.next();
        while (batch == null && laterInputs.hasNext()) {
            dropRuns();
            input = laterInputs.next();
            sorted = sortInput();
            batch = sorted.next();
        }
        return batch;
    }

    @Override
    public void close() {
        sorted = () -> null;
        laterInputs = Collections.emptyIterator();
        keptRun = null;
        reservation.close();
        dropRuns();
        input.close();
    }

    private void dropRuns() {
        if (runs != null) {
            runs.close();
            runs = null;
        }
    }

    private BatchSource sortInput() {
        BatchSource inMemory = readInput();
        return runs == null ? inMemory : merge(runs);
    }

    /** Returns the rows in order, or none if they were spilled. */
    private BatchSource readInput() {
        SortRun run = keptRun == null ? new SortRun(types, keys, limit, onCutoff) : keptRun;
        keptRun = null;
        run.clear();
        for (Batch batch = input.next(); batch != null; batch = input.next()) {
            workspace.checkCancelled();
            run.add(batch);
            if (!reservation.tryResize(run.peakBytes()) && run.fillsBatch()) {
                spill(run);
                run = new SortRun(types, keys, limit, onCutoff);
                reservation.release();
            } else if (run.isFull()) {
                spill(run);
                run.clear();
            }
        }
        input.close();
        if (runs == null) {
            keptRun = run;
            return run.sorted();
        }
        if (run.rowCount() > 0) {
            spill(run);
        }
        return () -> null;
    }

    private void spill(SortRun run) {
        if (runs == null) {
            runs = workspace.spools().create(0);
        }
        spilledRows += run.rowCount();
        spilledBytes += run.retainedBytes();
        runs.addPartition(run.sorted(), workspace::checkCancelled);
    }

    private BatchSource merge(Spool firstRuns) {
        firstRuns.finish();
        int fanIn = reserveFanIn(firstRuns.partitionCount());
        Spool current = firstRuns;
        while (current.partitionCount() > fanIn) {
            current = mergePass(current, fanIn);
        }
        return mergeRuns(current, 0, current.partitionCount());
    }

    private int reserveFanIn(int runCount) {
        reservation.release();
        long bytesPerRun =
                Math.min(spilledBytes / spilledRows * ROWS_HELD_PER_MERGED_RUN, MAX_BYTES_HELD_PER_MERGED_RUN);
        int fanIn = Math.clamp(runCount, MIN_FAN_IN, MAX_FAN_IN);
        while (!reservation.tryResize(fanIn * bytesPerRun) && fanIn > MIN_FAN_IN) {
            fanIn = Math.max(MIN_FAN_IN, fanIn / 2);
        }
        return fanIn;
    }

    /** Replaces the runs by fewer, longer ones. */
    private Spool mergePass(Spool shortRuns, int fanIn) {
        try (shortRuns) {
            Spool longRuns = workspace.spools().create(0);
            runs = longRuns;
            for (int from = 0; from < shortRuns.partitionCount(); from += fanIn) {
                int to = Math.min(from + fanIn, shortRuns.partitionCount());
                longRuns.addPartition(
                        Limit.of(mergeRuns(shortRuns, from, to), types, 0, limit), workspace::checkCancelled);
            }
            longRuns.finish();
            return longRuns;
        }
    }

    private BatchSource mergeRuns(Spool spool, int from, int to) {
        return OrderedMerge.of(
                IntStream.range(from, to)
                        .mapToObj(run -> spool.rows(run, types))
                        .toList(),
                types,
                keys);
    }
}
