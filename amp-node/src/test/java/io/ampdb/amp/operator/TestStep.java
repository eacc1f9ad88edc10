package io.ampdb.amp.operator;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.amp.examine.Examiner;
import io.ampdb.amp.memory.MemoryPool;
import io.ampdb.amp.operator.scan.Scan;
import io.ampdb.amp.operator.write.IndexAccess;
import io.ampdb.amp.spool.SpoolSpace;
import io.ampdb.amp.storage.LossyDisk;
import io.ampdb.amp.storage.Store;
import io.ampdb.amp.storage.SubtableId;
import io.ampdb.amp.storage.View;
import io.ampdb.amp.storage.WriteSet;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.HashBucketMap;
import io.ampdb.common.model.catalog.PartitionSet;
import io.ampdb.common.model.catalog.SecondaryIndex;
import io.ampdb.common.model.catalog.Settings;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.dictionary.SystemView;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.Sieve;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.proto.session.ColumnBatch;
import io.ampdb.proto.session.TextChunk;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.ObjIntConsumer;

/** Runs plans in one transaction after another, on a real store with at most one table. */
final class TestStep implements StepContext, AutoCloseable {
    static final long AMPLE_BYTES = 256 << 20;
    static final long TINY_BYTES = 16 << 10;

    private static final HashBucketMap ONE_AMP = HashBucketMap.even(1);

    final Queue<TextChunk> chunks = new ArrayDeque<>();
    final Queue<ColumnBatch> restored = new ArrayDeque<>();
    Batch sentRows = new Batch(0, List.of());
    List<List<String>> viewRows = List.of();
    long[] rowKeys;

    /** The bits of the row hash that are kept; few of them force collisions. */
    int hashMask = -1;

    long checksUntilCancel = Long.MAX_VALUE;
    long checks;
    long rowsDeletedOneByOne;
    boolean spilled;

    private final Path directory;
    private final MemoryPool memory;
    private final SpoolSpace spools;
    private final Environment environment = new Environment();
    private final List<List<List<String>>> inputs = new ArrayList<>();
    private final IndexAccess indexes = new Indexes();
    private final BitSet openEntrySpools = new BitSet();
    private int openInputs;
    private LossyDisk disk = new LossyDisk(1);
    private TableDefinition table;
    private Store store;
    private WriteSet writes;

    TestStep(Path directory, long memoryBytes) {
        this.directory = directory;
        memory = new MemoryPool(memoryBytes);
        spools = new SpoolSpace(directory, memory);
        bind(new Batch(1, List.of()));
    }

    void bind(Batch parameters) {
        environment.bind(parameters, ONE_AMP);
    }

    void create(TableDefinition definition) {
        table = definition;
        open();
        store.install(1, List.of(definition), List.of());
    }

    /** Between transactions. The new indexes have no entries for the rows that are there. */
    void setIndexes(List<SecondaryIndex> next) {
        table = table.withIndexes(next);
        store.install(table.version(), List.of(table), List.of());
        rollBack();
    }

    /** A plan node that gives these rows. */
    PlanNode input(List<SqlType> types, List<List<String>> rows) {
        inputs.add(rows);
        return new SourceNode.ReadSpool(inputs.size() - 1, types);
    }

    List<List<String>> run(PlanNode plan) {
        return Rows.drain(Operators.build(plan, this), plan.types());
    }

    long insert(List<List<String>> rows, boolean dropsDuplicates) {
        return Operators.count(
                new WriteNode.Insert(input(table.columnTypes(), rows), table.id(), dropsDuplicates), this);
    }

    /** Each with its Row ID first. */
    List<List<String>> storedRows() {
        return run(Plans.scan(table, null));
    }

    /** Those of all the table's secondary indexes. */
    List<List<String>> storedEntries() {
        List<List<String>> entries = new ArrayList<>();
        for (SecondaryIndex index : table.indexes()) {
            SourceNode.Scan node = Plans.scan(index.entries(table), null);
            Scan scan =
                    new Scan(node, environment, indexes.view(table.id(), index), view -> view.scan(slices()), () -> {});
            entries.addAll(Rows.drain(scan, node.types()));
        }
        return entries;
    }

    void commit() {
        store.commit(writes, Map.of());
        rollBack();
    }

    void rollBack() {
        writes.close();
        writes = store.begin();
    }

    /** Loses the open transaction, and whatever was not synced. */
    void crashAndRestart() {
        LossyDisk survivor = disk.crash();
        store.close();
        disk = survivor;
        open();
    }

    private void open() {
        store = Store.open(disk, 3 << 20, _ -> {});
        writes = store.begin();
    }

    /** Checks that the operators left nothing behind. */
    @Override
    public void close() {
        if (store != null) {
            writes.close();
            store.close();
        }
        assertThat(memory.reservedBytes()).isZero();
        assertThat(directory).isEmptyDirectory();
        assertThat(openInputs).isZero();
        assertThat(openEntrySpools.cardinality()).isZero();
    }

    @Override
    public Environment environment() {
        return environment;
    }

    @Override
    public MemoryPool memory() {
        return memory;
    }

    @Override
    public SpoolSpace spools() {
        spilled = true;
        return spools;
    }

    @Override
    public void checkCancelled() {
        if (++checks > checksUntilCancel) {
            throw AmpException.cancelled();
        }
    }

    @Override
    public TableDefinition table(int id) {
        return table;
    }

    @Override
    public View view(int id) {
        return store.view(SubtableId.primary(id), writes);
    }

    @Override
    public BitSet slices() {
        return ONE_AMP.slicesOf(0);
    }

    @Override
    public long firstIdentity() {
        return 0;
    }

    @Override
    public long[] rowKeys() {
        return rowKeys;
    }

    @Override
    public BatchSource readView(SystemView view) {
        return watched(Rows.source(view.types(), viewRows, 0));
    }

    @Override
    public Batch sentRows() {
        return sentRows;
    }

    @Override
    public TextChunk nextChunk() {
        return chunks.poll();
    }

    @Override
    public ColumnBatch nextRows() {
        return restored.poll();
    }

    @Override
    public ObjIntConsumer<Batch> setAside(Sieve sieve, List<SqlType> types) {
        throw new UnsupportedOperationException("Error tables are tested on whole clusters.");
    }

    @Override
    public BatchSource readSpool(int spool, List<SqlType> types) {
        return watched(Rows.source(types, inputs.get(spool), spool));
    }

    @Override
    public Iterator<BatchSource> readBands(int spool, List<SqlType> types) {
        return List.of(readSpool(spool, types)).iterator();
    }

    /** Rows that must be closed exactly once. */
    private BatchSource watched(BatchSource rows) {
        openInputs++;
        return onClose(rows, () -> openInputs--);
    }

    private static BatchSource onClose(BatchSource rows, Runnable action) {
        return BatchSource.concat(rows, new BatchSource() {
            @Override
            public Batch next() {
                return null;
            }

            @Override
            public void close() {
                action.run();
            }
        });
    }

    @Override
    public void put(int id, Batch rows) {
        checkAscending(rows);
        writes.put(SubtableId.primary(id), rows);
    }

    @Override
    public void delete(int id, Batch rowIds) {
        checkAscending(rowIds);
        rowsDeletedOneByOne += rowIds.rowCount();
        writes.delete(SubtableId.primary(id), rowIds);
    }

    @Override
    public void putFallback(int id, int index, Batch rows) {
        writes.put(SubtableId.fallback(id, index), rows);
    }

    @Override
    public void deleteAll(int id) {
        writes.deleteAll(SubtableId.primary(id));
    }

    @Override
    public void hashRows(List<Vector> columns, List<SqlType> types, int rowCount, int[] out) {
        StepContext.super.hashRows(columns, types, rowCount, out);
        for (int row = 0; row < rowCount; row++) {
            out[row] &= hashMask;
        }
    }

    private static void checkAscending(Batch rows) {
        long[] keys = ((LongVector) rows.column(0)).values();
        long[] uniqueness = ((LongVector) rows.column(1)).values();
        for (int row = 1; row < rows.rowCount(); row++) {
            if (keys[row] == keys[row - 1] ? uniqueness[row] <= uniqueness[row - 1] : keys[row] < keys[row - 1]) {
                throw new AssertionError("The Row IDs do not ascend at row " + row);
            }
        }
    }

    @Override
    public IndexAccess indexes() {
        return indexes;
    }

    @Override
    public long deletePartitions(int table, PartitionSet partitions) {
        throw new AssertionError("The table has no partitions");
    }

    @Override
    public BatchSource examine(PlanNode.Examine node, BatchSource input) {
        Catalog catalog = new Catalog(
                table.version(),
                "test",
                Map.of(),
                Map.of(table.id(), table),
                table.id() + 1,
                List.of(),
                ONE_AMP,
                Settings.DEFAULT);
        return new Examiner(0, catalog, store, this, _ -> {}).operator(node, input);
    }

    /** The one AMP owns every entry, so it takes back whatever it passes on. */
    private final class Indexes implements IndexAccess {
        private final Map<Integer, RowBuffer> passed = new HashMap<>();

        @Override
        public View view(int id, SecondaryIndex index) {
            return store.view(SubtableId.primary(id, index.number()), writes);
        }

        @Override
        public void put(int id, SecondaryIndex index, Batch entries) {
            checkAscending(entries);
            writes.put(SubtableId.primary(id, index.number()), entries);
        }

        @Override
        public void delete(int id, SecondaryIndex index, Batch rowIds) {
            checkAscending(rowIds);
            writes.delete(SubtableId.primary(id, index.number()), rowIds);
        }

        @Override
        public void deleteAll(int id, SecondaryIndex index) {
            writes.deleteAll(SubtableId.primary(id, index.number()));
        }

        @Override
        public void passOn(int spool, Batch entries) {
            passed.computeIfAbsent(spool, _ -> RowBuffer.like(entries)).append(entries);
        }

        @Override
        public BatchSource passedOn(int spool, List<SqlType> types) {
            RowBuffer entries = passed.remove(spool);
            List<List<String>> rows = entries == null ? List.of() : Rows.texts(entries.rows(), types);
            openEntrySpools.set(spool);
            return onClose(Rows.source(types, rows, spool), () -> openEntrySpools.clear(spool));
        }
    }
}
