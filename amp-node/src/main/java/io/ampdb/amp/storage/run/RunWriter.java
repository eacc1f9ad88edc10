package io.ampdb.amp.storage.run;

import io.ampdb.amp.storage.block.BlockAddress;
import io.ampdb.amp.storage.block.BlockBuilder;
import io.ampdb.amp.storage.block.Layout;
import io.ampdb.amp.storage.block.RowId;
import io.ampdb.amp.storage.file.OpenFile;
import io.ampdb.amp.storage.file.Volume;
import io.ampdb.amp.storage.layer.Cut;
import io.ampdb.amp.storage.layer.Layer;
import io.ampdb.amp.storage.layer.PageList;
import io.ampdb.amp.storage.layer.Seeker;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Writes one run from ascending rows and ascending masks. Closing it unfinished deletes the file. One thread uses it. */
public final class RunWriter implements AutoCloseable {
    private record Unwritten(PageList rows, PageList masks) implements Layer {}

    private final Volume volume;
    private final WriterMemory memory;
    private final RunFile file;
    private final Layout layout;
    private final OpenFile output;
    private final CylinderWriter rowCylinders;
    private final CylinderWriter maskCylinders;
    private final BlockBuilder rows;
    private final BlockBuilder masks;
    private final List<Vector> maskVectors;
    private final List<Cut> cuts = new ArrayList<>();
    private RowId lastMask = RowId.BEFORE_ALL;
    private long fileBytes;
    private boolean closed;

    RunWriter(Volume volume, RunFile file, Layout layout, WriterMemory memory) {
        this.memory = memory;
        this.volume = volume;
        this.file = file;
        this.layout = layout;
        rowCylinders = new CylinderWriter(layout.tableId(), this::append);
        maskCylinders = new CylinderWriter(layout.tableId(), this::append);
        rows = new BlockBuilder(layout, memory::plainBlockBytes, rowCylinders);
        masks = new BlockBuilder(layout.rowIdsOnly(), () -> memory.plainBlockBytes() / 2, maskCylinders);
        maskVectors = Batch.vectorsFor(layout.rowIdsOnly().types());
        output = volume.create(file.name());
        memory.join();
    }

    public Layout layout() {
        return layout;
    }

    public long writtenBytes() {
        return fileBytes;
    }

    public void addRows(Batch batch) {
        rows.append(batch);
    }

    /**
     * Masks those of the Row IDs that the older layers have, so that new rows cost later scans nothing. They may repeat.
     */
    public void addMasks(Batch rowIds, List<? extends Layer> older) {
        if (older.isEmpty()) {
            return;
        }
        boolean[] present = new boolean[rowIds.rowCount()];
        for (Layer layer : older) {
            markPresent(rowIds, layer, present);
        }
        int[] positions = new int[rowIds.rowCount()];
        int count = 0;
        long[] rowKeys = RowId.rowKeys(rowIds);
        long[] uniquenesses = RowId.uniquenesses(rowIds);
        for (int row = 0; row < rowIds.rowCount(); row++) {
            if (present[row] && lastMask.isBefore(rowKeys[row], uniquenesses[row])) {
                lastMask = new RowId(rowKeys[row], uniquenesses[row]);
                positions[count++] = row;
            }
        }
        masks.append(rowIds.select(positions, count, maskVectors));
    }

    /** Masks Row IDs that strictly ascend, without a look at the older layers, since whoever deletes a row has found it. */
    public void addDeletes(Batch rowIds) {
        masks.append(rowIds);
        lastMask = RowId.of(rowIds, rowIds.rowCount() - 1);
    }

    /** Hides ranges of the older layers, and none of this run. */
    public void addCuts(List<Cut> more) {
        cuts.addAll(more);
    }

    /** All that was added so far, oldest layer first and not yet pinned. The masks lie below the rows, so spare them. */
    public List<Layer> snapshot() {
        PageList none = new PageList.Single(null);
        return List.of(
                new Unwritten(none, new PageList.Single(masks.pendingRows())),
                blocksSoFar(),
                new Unwritten(new PageList.Single(rows.pendingRows()), none));
    }

    /** Returns the run, durable and for the caller to own, or no run if it would be empty. */
    public List<Run> finish() {
        rows.finish();
        rowCylinders.endCylinder();
        masks.finish();
        maskCylinders.endCylinder();
        if (fileBytes == 0 && cuts.isEmpty()) {
            return List.of();
        }
        output.sync();
        volume.syncNames();
        output.close();
        closed = true;
        memory.leave();
        return List.of(blocksSoFar());
    }

    @Override
    public void close() {
        if (!closed) {
            closed = true;
            memory.leave();
            file.pins().release();
            output.close();
        }
    }

    private Run blocksSoFar() {
        return new Run(
                file, fileBytes, rowCylinders.masterIndex(file), maskCylinders.masterIndex(file), List.copyOf(cuts));
    }

    private BlockAddress append(ByteBuffer bytes, int checksum) {
        BlockAddress address = new BlockAddress(fileBytes, bytes.remaining(), checksum);
        output.write(fileBytes, bytes);
        fileBytes += address.bytes();
        return address;
    }

    private static void markPresent(Batch rowIds, Layer layer, boolean[] present) {
        long[] rowKeys = RowId.rowKeys(rowIds);
        long[] uniquenesses = RowId.uniquenesses(rowIds);
        try (Seeker seeker = new Seeker(layer.rows())) {
            for (int row = 0; row < present.length; row++) {
                present[row] =
                        present[row] || seeker.find(rowKeys[row], uniquenesses[row], rowKeys[present.length - 1]);
            }
        } catch (AmpException e) {
            if (!e.code().isDamage()) {
                throw e;
            }
            // A needless mask is harmless, whereas failing here would let one bad block stop every checkpoint.
            Arrays.fill(present, true);
        }
    }
}
