package io.ampdb.amp.storage;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import io.ampdb.amp.storage.LogRecord.Prepare;
import io.ampdb.amp.storage.block.Layout;
import io.ampdb.amp.storage.block.RowId;
import io.ampdb.amp.storage.layer.Cut;
import io.ampdb.amp.storage.layer.Delta;
import io.ampdb.amp.storage.layer.Layer;
import io.ampdb.amp.storage.run.RunFiles;
import io.ampdb.common.model.catalog.PartitionSet;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.vector.Batch;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One transaction's writes, which nobody else sees until {@link Store#commit}. Its memory is bounded for any number of
 * rows and tables: small writes wait on the heap for the log, and large ones go into private runs. One thread uses it at a time, and
 * the caller's locks keep two write sets off one Row ID. After a write has failed, it can only be closed or undone.
 *
 * <p>A batch is [row key, uniqueness, the table's columns in order], and strictly ascends by Row ID.
 */
public final class WriteSet implements AutoCloseable {
    private enum State {
        OPEN,
        FAILED,
        /** It failed while it was moving earlier writes, which no undo restores. */
        BROKEN,
        PREPARED,
        ENDED
    }

    private static final long MAX_UNIQUENESS = 0xFFFF_FFFFL;

    private final Journal journal;
    private final RunFiles files;
    private final Limits limits;
    private final PendingSpace pending;
    private final AtomicLong allDeltaBytes;
    private final Map<SubtableId, PrivateLayers> subtables = new LinkedHashMap<>();
    private Map<SubtableId, Layout> declared = Map.of();
    private State state = State.OPEN;
    private long countedDeltaBytes;
    private boolean addsRows;
    private int lastTable;
    private @Nullable Prepare prepare;

    /** The latest numbered request, and the layers as they were before it in each subtable that it has written. */
    private int request;

    private Map<SubtableId, PrivateLayers> beforeRequest = Map.of();

    /** @param allDeltaBytes what the large deltas of all the store's write sets take */
    WriteSet(Journal journal, RunFiles files, Limits limits, PermSpace space, AtomicLong allDeltaBytes) {
        this.allDeltaBytes = allDeltaBytes;
        this.pending = new PendingSpace(space);
        this.journal = journal;
        this.files = files;
        this.limits = limits;
    }

    /**
     * Allows writes to a subtable that no table header has yet. They are kept only if one that has it is installed before
     * they commit.
     */
    public void declare(SubtableId subtable, TableDefinition rows) {
        if (!declared.containsKey(subtable)) {
            declared = new HashMap<>(declared);
            declared.put(subtable, Layout.of(subtable.bits(), rows));
        }
    }

    /** Lets the writes from here on be undone by this number. Saying the same number again, or 0, changes nothing. */
    public void beginRequest(int number) {
        if (number != request && number != 0) {
            forgetUndo();
            request = number;
            beforeRequest = new HashMap<>();
        }
    }

    /**
     * Takes back the writes of that request, if it has made any, even if one of them failed. Throws if the failure has
     * harmed earlier writes, and then the transaction must end.
     */
    public void undo(int number) {
        if (state == State.BROKEN) {
            throw new AmpException(
                    ErrorCode.TRANSACTION_LOST,
                    "The rows of the transaction's earlier requests could not be written.",
                    "Run the whole transaction again.");
        }
        if (number != request) {
            return;
        }
        beforeRequest.forEach((subtable, earlier) -> {
            requireNonNull(subtables.put(subtable, earlier)).discard();
            pending.settle(subtable, earlier);
            if (earlier.isUnchanged()) {
                subtables.remove(subtable);
            }
        });
        beforeRequest = new HashMap<>();
        countDeltas();
        state = State.OPEN;
    }

    /** Adds rows, or replaces those with the same Row IDs. */
    public void put(SubtableId subtable, Batch rows) {
        files.requireRoom();
        addsRows = true;
        write(subtable, rows, false);
    }

    /** Only the batch's first two columns are read. */
    public void delete(SubtableId subtable, Batch rowIds) {
        write(subtable, rowIds, true);
    }

    /** Empties a subtable, without reading it. */
    public void deleteAll(SubtableId subtable) {
        require(State.OPEN);
        layersOf(subtable).clear();
    }

    /**
     * Deletes all rows of some slices of some partitions, and returns how many there were. It reads only the blocks that the
     * indexes cannot count. The caller's locks keep other writers out of the whole range.
     */
    public long deleteRange(SubtableId subtable, BitSet slices, PartitionSet partitions) {
        require(State.OPEN);
        List<Layer> own = pin(subtable);
        long rowCount;
        try (View view = new View(own == null ? journal.contents().pin(subtable).layers() : own)) {
            rowCount = view.count(slices, partitions);
        }
        if (rowCount > 0) {
            cut(subtable, new Cut(rowCount, (BitSet) slices.clone(), partitions));
        }
        return rowCount;
    }

    /** Deletes all rows of some slices without reading anything, as damaged ones need. They stay until the next merge. */
    public void discard(SubtableId subtable, BitSet slices) {
        cut(subtable, new Cut(0, (BitSet) slices.clone(), PartitionSet.ALL));
    }

    boolean addsRows() {
        return addsRows;
    }

    /** What it was prepared with, and empty before that. */
    public ByteString description() {
        return prepare == null ? ByteString.EMPTY : prepare.description();
    }

    /** Discards the writes unless they were committed. If they were prepared, the abort is durable on return. */
    @Override
    public void close() {
        Prepare undecided = undecided();
        if (undecided == null) {
            subtables.values().forEach(PrivateLayers::discard);
        } else {
            journal.record(new LogRecord.Abort(undecided.number()));
        }
        end();
    }

    /** The layers that the transaction sees, for the caller to release, or null if it has not written there. */
    @Nullable
    List<Layer> pin(SubtableId subtable) {
        if (state == State.FAILED || state == State.BROKEN) {
            require(State.OPEN);
        }
        PrivateLayers layers = subtables.get(subtable);
        return layers == null ? null : layers.pin();
    }

    /** Makes the private runs durable, and returns what is to be logged. */
    List<Change> seal() {
        require(State.OPEN);
        state = State.FAILED;
        forgetUndo();
        List<Change> changes = new ArrayList<>(subtables.size());
        subtables.values().forEach(layers -> changes.add(layers.seal()));
        subtables.forEach(pending::settle);
        if (addsRows) {
            files.requireRoom();
        }
        state = State.OPEN;
        return changes;
    }

    /** Its record if it is prepared and not yet decided. */
    @Nullable
    Prepare undecided() {
        return state == State.PREPARED ? prepare : null;
    }

    /** From here on the store's contents own the runs. */
    void markPrepared(Prepare record) {
        prepare = record;
        state = State.PREPARED;
        for (Change change : record.changes()) {
            subtables.put(change.subtable(), new PrivateLayers(change, journal.contents(), files));
        }
    }

    /** Forgets the writes without releasing anything. */
    void end() {
        forgetUndo();
        subtables.clear();
        pending.release();
        countDeltas();
        state = State.ENDED;
    }

    private void write(SubtableId subtable, Batch batch, boolean deleting) {
        require(State.OPEN);
        if (batch.rowCount() == 0) {
            return;
        }
        if (subtable.table() != lastTable) {
            lastTable = subtable.table();
            moveEarlierWrites(this::putAway);
        }
        state = State.FAILED;
        Layout layout = layoutOf(subtable);
        checkRowIds(batch);
        if (!deleting && batch.columns().size() != layout.types().size()) {
            throw new IllegalArgumentException("The batch does not have the columns of " + subtable);
        }
        PrivateLayers layers = layersOf(subtable);
        layers.write(layout, batch, deleting);
        if (layers.deltaBytes() > limits.ascendingWriteBytes()) {
            countDeltas();
            if (layers.isAscending()
                    || countedDeltaBytes > limits.transactionBytes()
                    || allDeltaBytes.get() > limits.allTransactionsBytes()) {
                layers.spill(layout);
                countDeltas();
            }
        }
        if (!deleting) {
            pending.grow(subtable, layers);
        }
        state = State.OPEN;
    }

    /** On turning to another table. Otherwise each table would keep a run's buffers, or a small delta, until the commit. */
    private void putAway() {
        boolean holdsMuch = deltaBytes() > limits.transactionBytes();
        subtables.forEach((subtable, layers) -> {
            if (holdsMuch && layers.deltaBytes() > 0) {
                layers.spill(layoutOf(subtable));
            }
            layers.finishRun();
        });
        if (holdsMuch) {
            countDeltas();
        }
    }

    private void cut(SubtableId subtable, Cut cut) {
        require(State.OPEN);
        state = State.FAILED;
        layersOf(subtable).cut(layoutOf(subtable), cut);
        state = State.OPEN;
    }

    private long deltaBytes() {
        long bytes = 0;
        for (PrivateLayers layers : subtables.values()) {
            bytes += layers.deltaBytes();
        }
        return bytes;
    }

    private void countDeltas() {
        long bytes = deltaBytes();
        if (bytes != countedDeltaBytes) {
            allDeltaBytes.addAndGet(bytes - countedDeltaBytes);
            countedDeltaBytes = bytes;
        }
    }

    private PrivateLayers layersOf(SubtableId subtable) {
        PrivateLayers layers = subtables.computeIfAbsent(
                subtable,
                id -> new PrivateLayers(new Change(id, false, List.of(), Delta.EMPTY), journal.contents(), files));
        if (request != 0 && !beforeRequest.containsKey(subtable)) {
            moveEarlierWrites(() -> beforeRequest.put(subtable, layers.copy()));
        }
        return layers;
    }

    /** A run that failed as it was finished cannot be finished again, for some of its blocks would be there twice. */
    private void moveEarlierWrites(Runnable move) {
        State before = state;
        state = State.BROKEN;
        move.run();
        state = before;
    }

    private void forgetUndo() {
        beforeRequest.values().forEach(PrivateLayers::discard);
        beforeRequest = Map.of();
        request = 0;
    }

    private Layout layoutOf(SubtableId subtable) {
        Layout layout = declared.containsKey(subtable)
                ? declared.get(subtable)
                : journal.contents().layout(subtable);
        if (layout == null) {
            throw new AmpException(
                    ErrorCode.STALE_PLAN,
                    "The AMP has no table number " + subtable.table() + ", which may have just been dropped.",
                    "Run the request again.");
        }
        return layout;
    }

    /** Always on, because rows out of order would be stored where no search finds them. */
    private static void checkRowIds(Batch batch) {
        long[] rowKeys = RowId.rowKeys(batch);
        long[] uniquenesses = RowId.uniquenesses(batch);
        for (int row = 0; row < batch.rowCount(); row++) {
            if (rowKeys[row] < 0
                    || Long.compareUnsigned(uniquenesses[row], MAX_UNIQUENESS) > 0
                    || (row > 0
                            && RowId.compare(rowKeys[row - 1], uniquenesses[row - 1], rowKeys[row], uniquenesses[row])
                                    >= 0)) {
                throw new IllegalArgumentException(RowId.of(batch, row) + " is out of range or out of order");
            }
        }
    }

    private void require(State expected) {
        if (state != expected) {
            throw new IllegalStateException("The write set is " + state + ", not " + expected);
        }
    }
}
