package io.ampdb.amp.step;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterators;
import com.google.protobuf.ByteString;
import io.ampdb.amp.examine.Examiner;
import io.ampdb.amp.memory.HeapGuard;
import io.ampdb.amp.memory.MemoryPool;
import io.ampdb.amp.operator.Operators;
import io.ampdb.amp.operator.StepContext;
import io.ampdb.amp.spool.SpoolSpace;
import io.ampdb.amp.storage.View;
import io.ampdb.amp.transaction.Transaction;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.PartitionSet;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.dictionary.SystemView;
import io.ampdb.common.model.plan.Output;
import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.Sieve;
import io.ampdb.common.model.plan.Step;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.ColumnBatches;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.proto.session.ColumnBatch;
import io.ampdb.proto.session.TextChunk;
import io.ampdb.proto.transaction.Command;
import io.ampdb.proto.transaction.Report;
import io.ampdb.proto.transaction.RunStep;
import io.ampdb.proto.transaction.SpoolHolders;
import io.ampdb.proto.transaction.StepDone;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of one step, with its locks held: pulls the operators' rows into the step's output. */
final class StepRun implements StepContext {
    /** Rows for the client are sent in messages of about this size. */
    private static final int REPORT_BYTES = 128 << 10;

    private final Engine engine;
    private final Transaction transaction;
    private final Catalog catalog;
    private final RunStep request;
    private final Feed feed;
    private final Turns turns = new Turns();
    private final HeapGuard heap = new HeapGuard();
    private final Environment environment = new Environment(this::checkCancelled);
    private @Nullable StepIndexes indexes;
    private @Nullable SetAside setAside;
    private long rowCount;
    private int unreportedBytes;
    private boolean inputEnded;

    /** What a running step hears from outside. */
    interface Feed {
        void checkCancelled();

        /** Blocks for text or rows. Null at the end. */
        @Nullable
        Command nextInput();
    }

    StepRun(Engine engine, Transaction transaction, Catalog catalog, RunStep request, Feed feed) {
        this.engine = engine;
        this.transaction = transaction;
        this.catalog = catalog;
        this.request = request;
        this.feed = feed;
    }

    /** Returns the last report, with whichever rows for the client have not gone to {@code earlierReports}. */
    Report run(Step step, Consumer<Report> earlierReports) {
        return request.getMeasure()
                ? StepMeter.measure(request, () -> perform(step, earlierReports))
                : perform(step, earlierReports);
    }

    private Report perform(Step step, Consumer<Report> earlierReports) {
        environment.bind(ColumnBatches.decode(request.getParameters()), catalog.hashMap());
        Report.Builder report = Report.newBuilder();
        StepDone.Builder done = StepDone.newBuilder();
        switch (step.output()) {
            case Output.Count _ -> rowCount = Operators.count(step.root(), this);
            case Output.ToSpool output -> fillSpool(step.root(), output, done);
            case Output.ToOwners output when !request.getAtOnceOrNever() -> fillSpool(step.root(), output);
            case Output.ToClient _, Output.ToOwners _ ->
                drain(step.root(), batch -> report(batch, report, earlierReports));
        }
        done.setRowCount(rowCount);
        transaction.writtenSlice().ifPresent(done::setWrittenSlice);
        if (setAside != null) {
            setAside.finish();
        }
        if (indexes != null) {
            indexes.finish(done);
        }
        if (step.placement() instanceof Placement.AllAmps) {
            done.setSlices(ByteString.copyFrom(slices().toByteArray()));
        }
        return report.setStepDone(done).build();
    }

    private void fillSpool(PlanNode plan, Output.ToSpool output, StepDone.Builder done) {
        SpoolFiller filler = new SpoolFiller(output, plan.types(), catalog.hashMap(), engine, spools());
        engine.spools.keep(
                transaction.key(), request.hasStoreAs() ? request.getStoreAs() : output.spool(), filler.spool);
        drain(plan, filler.open());
        filler.spool.finish();
        if (!request.hasStoreAs()) {
            done.addAllSmallSpool(filler.copyIfSmall());
        }
    }

    private void fillSpool(PlanNode plan, Output.ToOwners output) {
        List<SqlType> types = plan.types();
        drain(plan, batch -> {
            OwnersSpool spool = indexes().spool(output.spool());
            if (output.hashColumns().isEmpty()) {
                spool.appendByRowKey(batch);
            } else {
                spool.appendByColumns(batch, types, output.hashColumns());
            }
        });
    }

    private void report(Batch batch, Report.Builder report, Consumer<Report> earlierReports) {
        ColumnBatch encoded = ColumnBatches.encode(batch);
        report.addRows(encoded);
        unreportedBytes += encoded.getSerializedSize();
        if (unreportedBytes >= REPORT_BYTES) {
            earlierReports.accept(report.build());
            report.clear();
            unreportedBytes = 0;
        }
    }

    private void drain(PlanNode plan, Consumer<Batch> consumer) {
        try (BatchSource rows = Operators.build(plan, this)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                rowCount += batch.rowCount();
                consumer.accept(batch);
            }
        }
    }

    @Override
    public Environment environment() {
        return environment;
    }

    @Override
    public MemoryPool memory() {
        return engine.memory;
    }

    @Override
    public SpoolSpace spools() {
        return engine.spoolSpace.within(engine.spaces.spoolOf(request.getUser(), catalog));
    }

    @Override
    public void checkCancelled() {
        turns.offerIfDue();
        feed.checkCancelled();
        heap.check();
    }

    @Override
    public TableDefinition table(int id) {
        return requireNonNull(catalog.tables().get(id));
    }

    @Override
    public View view(int table) {
        return transaction.view(table);
    }

    @Override
    public BitSet slices() {
        return catalog.hashMap().slicesOf(engine.membership.ampNumber());
    }

    @Override
    public long @Nullable [] rowKeys() {
        if (request.getRowHashesCount() == 0) {
            return null;
        }
        long[] rowKeys = new long[request.getRowHashesCount()];
        Arrays.setAll(rowKeys, i -> Integer.toUnsignedLong(request.getRowHashes(i)));
        return rowKeys;
    }

    @Override
    public BatchSource readView(SystemView view) {
        return BatchSource.of(new ViewRows(engine, catalog, request).of(view));
    }

    @Override
    public long firstIdentity() {
        return request.getFirstIdentity();
    }

    @Override
    public boolean rowsFollow() {
        return !request.hasRows();
    }

    @Override
    public Batch sentRows() {
        return ColumnBatches.decode(request.getRows());
    }

    @Override
    public @Nullable TextChunk nextChunk() {
        Command input = nextInput();
        return input == null ? null : input.getText();
    }

    @Override
    public @Nullable ColumnBatch nextRows() {
        Command input = nextInput();
        return input == null ? null : input.getRows();
    }

    private @Nullable Command nextInput() {
        Command input = inputEnded ? null : feed.nextInput();
        inputEnded = input == null;
        return input;
    }

    @Override
    public BatchSource readSpool(int spool, List<SqlType> types) {
        if (request.getAtOnceOrNever()) {
            return BatchSource.of(sentRows());
        }
        return new SpoolParts(
                Iterators.transform(partsOf(spool), holders -> engine.spools.read(transaction.key(), holders, types)));
    }

    @Override
    public Iterator<BatchSource> readBands(int spool, List<SqlType> types) {
        return engine.spools.readBands(transaction.key(), partsOf(spool).next(), new Bands(catalog.hashMap()), types);
    }

    private Iterator<SpoolHolders> partsOf(int spool) {
        return Iterators.filter(request.getSpoolsList().iterator(), holders -> holders.getSpool() == spool);
    }

    @Override
    public SetAside setAside(Sieve sieve, List<SqlType> types) {
        SpoolFiller filler = new SpoolFiller(sieve.output(), types, catalog.hashMap(), engine, spools());
        engine.spools.keep(transaction.key(), sieve.spool(), filler.spool);
        setAside = new SetAside(filler, types);
        return setAside;
    }

    @Override
    public void put(int table, Batch rows) {
        transaction.put(table, null, rows, catalog);
    }

    @Override
    public void delete(int table, Batch rowIds) {
        transaction.delete(table, null, rowIds, catalog);
    }

    @Override
    public long deletePartitions(int table, PartitionSet partitions) {
        return transaction.deletePartitions(table, partitions, slices(), catalog);
    }

    @Override
    public void putFallback(int table, int index, Batch rows) {
        transaction.putFallback(table, index, rows, catalog);
    }

    @Override
    public void deleteAll(int table) {
        transaction.deleteAll(table, null, slices(), catalog);
    }

    @Override
    public BatchSource examine(PlanNode.Examine node, BatchSource input) {
        return new Examiner(
                        engine.membership.ampNumber(),
                        catalog,
                        transaction.store(),
                        this,
                        amp -> transaction.readCopiesOf(amp, node.table()))
                .operator(node, input);
    }

    @Override
    public StepIndexes indexes() {
        if (indexes == null) {
            indexes = new StepIndexes(engine, transaction, catalog, request);
        }
        return indexes;
    }
}
