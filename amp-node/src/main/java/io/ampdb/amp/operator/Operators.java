package io.ampdb.amp.operator;

import io.ampdb.amp.operator.aggregate.Aggregation;
import io.ampdb.amp.operator.aggregate.Summarize;
import io.ampdb.amp.operator.join.Joins;
import io.ampdb.amp.operator.sample.Draw;
import io.ampdb.amp.operator.sample.Tally;
import io.ampdb.amp.operator.scan.FilterSlot;
import io.ampdb.amp.operator.scan.Sampling;
import io.ampdb.amp.operator.scan.Scan;
import io.ampdb.amp.operator.scan.ScanHints;
import io.ampdb.amp.operator.sort.Sort;
import io.ampdb.amp.operator.window.Contenders;
import io.ampdb.amp.operator.window.Window;
import io.ampdb.amp.operator.write.IndexUpkeep;
import io.ampdb.amp.operator.write.IndexWriter;
import io.ampdb.amp.operator.write.RowChecks;
import io.ampdb.amp.storage.RowCursor;
import io.ampdb.amp.storage.View;
import io.ampdb.common.model.catalog.PartitionSet;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.ColumnBatches;
import io.ampdb.common.vector.Slices;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.eval.Evaluator;
import io.ampdb.common.vector.order.Limit;
import io.ampdb.common.vector.partition.Elimination;
import io.ampdb.proto.session.ColumnBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns a plan into its operators. */
public final class Operators {
    private final StepContext context;
    private final Joins joins;

    private Operators(StepContext context) {
        this.context = context;
        this.joins = new Joins(context, context.environment());
    }

    /**
     * The plan's rows. Its scans see the tables as they are now, whatever the plan goes on to write. Writes happen as rows
     * are pulled, so they are complete only at the end. The caller closes it.
     */
    public static BatchSource build(PlanNode plan, StepContext context) {
        return new Operators(context).operator(plan);
    }

    /** Runs a plan whose rows are only counted. Emptying a table then decodes nothing. */
    public static long count(PlanNode plan, StepContext context) {
        PlanNode counted = plan;
        if (plan instanceof WriteNode.Delete delete && new Writes(context).emptiesTable(delete)) {
            counted = new WriteNode.Delete(new SourceNode.Scan(delete.table(), List.of(), 0, null), delete.table());
        }
        long count = plan instanceof WriteNode.Delete delete ? WholePartitions.delete(delete, context) : 0;
        try (BatchSource rows = build(counted, context)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                count += batch.rowCount();
            }
            return count;
        }
    }

    private BatchSource operator(PlanNode plan) {
        BatchSource bare = bareOperator(plan);
        // Sent rows are in memory already, and the locks of a NoPI insert go by their positions in the one batch.
        // A dump's scans have cut its batches, whose columns differ from table to table.
        boolean whole = plan instanceof SourceNode.SentRows || plan instanceof SourceNode.Dump;
        return new Supervised(whole ? bare : Slices.boundedInBytes(bare), context);
    }

    private BatchSource followingRows(SourceNode.SentRows sent) {
        List<Vector> vectors = Batch.vectorsFor(sent.types());
        BatchSource arriving = () -> {
            ColumnBatch rows = context.nextRows();
            return rows == null ? null : ColumnBatches.decode(rows, vectors);
        };
        return Slices.boundedInBytes(Slices.boundedInRows(arriving, _ -> Batch.TARGET_ROWS));
    }

    private BatchSource bareOperator(PlanNode plan) {
        return switch (plan) {
            case SourceNode.Scan scan -> scan(scan);
            case SourceNode.TableSize size -> Sampling.size(context.view(size.table()));
            case SourceNode.Sample sample ->
                Sampling.sample(sample, context.view(sample.table()), context.slices(), context::checkCancelled);
            case PlanNode.Summarize summary ->
                over(summary.input(), input -> new Summarize(summary, input, context.memory()));
            case SourceNode.ReadView read -> context.readView(read.view());
            case SourceNode.OneRow _ -> BatchSource.of(new Batch(1, List.of()));
            case SourceNode.SentRows sent ->
                context.rowsFollow() ? followingRows(sent) : BatchSource.of(context.sentRows());
            case SourceNode.ParseText parse -> new ParseText(parse, context);
            case SourceNode.RestoredRows restored ->
                Slices.boundedInRows(new RestoredRows(restored, context), _ -> 2 * Batch.TARGET_ROWS);
            case SourceNode.Dump dump -> new Dump(dump, context, this::operator);
            case SourceNode.ReadSpool read -> context.readSpool(read.spool(), read.types());
            case PlanNode.Filter filter ->
                over(filter.input(), input -> new Filter(input, filter, context.environment()));
            case PlanNode.Project project ->
                over(
                        project.input(),
                        input -> Evaluator.of(project.columns(), context.environment())
                                .over(input));
            case PlanNode.Repeat repeat -> over(repeat.input(), input -> new Repeat(input, repeat));
            case PlanNode.Expand expand ->
                over(expand.input(), input -> new Expand(input, expand, context.environment(), context.memory()));
            case PlanNode.Aggregate aggregate ->
                over(aggregate.input(), input -> Aggregation.of(aggregate, input, context));
            case PlanNode.Join join ->
                over(join.left(), left -> over(join.right(), right -> joins.join(join, left, right)));
            case PlanNode.JoinFilter filter ->
                over(filter.input(), input -> over(filter.keys(), keys -> joins.filter(filter, input, keys)));
            case PlanNode.InHashOrder ordered -> new HashOrder(ordered, context, joins);
            case PlanNode.Examine examine -> over(examine.input(), input -> context.examine(examine, input));
            case PlanNode.Union union -> union(union);
            case PlanNode.Sort sort -> over(sort.input(), input -> Sort.top(input, sort, slotsFor(sort), context));
            case PlanNode.Window window -> over(window.input(), input -> new Window(window, input, context));
            case PlanNode.Contenders first -> over(first.input(), input -> new Contenders(first, input, context));
            case PlanNode.Tally tally -> over(tally.input(), input -> new Tally(tally, input, ampNumber()));
            case PlanNode.Draw draw ->
                over(
                        draw.input(),
                        input -> over(
                                draw.tallies(),
                                tallies -> new Draw(draw, input, tallies, ampNumber(), context::checkCancelled)));
            case PlanNode.Limit limit ->
                over(limit.input(), input -> Limit.of(input, limit.types(), limit.offset(), limit.limit()));
            case WriteNode.Insert insert
            when insert.input() instanceof SourceNode.ReadSpool read && read.inBands() ->
                new Writes(context).insert(insert, context.readBands(read.spool(), read.types()));
            case WriteNode.Insert insert -> over(insert.input(), input -> new Writes(context).insert(insert, input));
            case WriteNode.Update update -> over(update.input(), input -> new Writes(context).update(update, input));
            case WriteNode.Delete delete -> over(delete.input(), input -> new Writes(context).delete(delete, input));
            case WriteNode.Merge merge -> over(merge.input(), input -> new Writes(context).merge(merge, input));
            case PlanNode.OncePerRow once -> over(once.input(), input -> new Writes(context).oncePerRow(once, input));
            case PlanNode.Refuse refuse -> over(refuse.input(), input -> RowChecks.refusing(refuse, input));
            case PlanNode.Identify identify ->
                over(identify.input(), input -> new Writes(context).identify(identify, input));
            case SourceNode.ReadIndex read -> new IndexReads(context).read(read);
            case PlanNode.ProbeIndex probe -> over(probe.input(), input -> new IndexReads(context).probe(probe, input));
            case PlanNode.FetchRows fetch -> over(fetch.input(), input -> new IndexReads(context).fetch(fetch, input));
            case WriteNode.BuildIndexes build ->
                IndexUpkeep.building(build, context.slices(), context, context.indexes(), context);
            case WriteNode.CopyToFallback copy -> new FallbackFill(context, context.table(copy.table()));
            case WriteNode.ApplyEntries apply -> IndexWriter.of(apply, context, context.indexes(), context);
        };
    }

    /** A filter that tightens as rows pass would leave a join or a grouping between with part of a key's rows. */
    private List<FilterSlot> slotsFor(PlanNode.Sort sort) {
        return sort.limit() == Long.MAX_VALUE
                        || sort.keys().isEmpty()
                        || sort.input().onlyScan() == null
                ? List.of()
                : joins.slots(sort.input(), sort.keys().getFirst().column());
    }

    /** Tells this AMP from the others of its statement. */
    private int ampNumber() {
        return context.slices().nextSetBit(0);
    }

    private BatchSource over(PlanNode inputPlan, UnaryOperator<BatchSource> constructor) {
        BatchSource input = operator(inputPlan);
        try {
            return constructor.apply(input);
        } catch (RuntimeException e) {
            input.close();
            throw e;
        }
    }

    private BatchSource union(PlanNode.Union node) {
        List<BatchSource> inputs = new ArrayList<>();
        Union union = new Union(inputs);
        try {
            node.inputs().forEach(input -> inputs.add(operator(input)));
            return union;
        } catch (RuntimeException e) {
            union.close();
            throw e;
        }
    }

    private BatchSource scan(SourceNode.Scan scan) {
        ScanHints hints = joins.hintsFor(scan);
        View view = context.view(scan.table());
        try {
            return new Scan(
                            scan,
                            context.environment(),
                            view,
                            rows -> open(scan, rows, hints.rowKeys(context.slices(), context.rowKeys())),
                            context::checkCancelled)
                    .heeding(hints);
        } catch (RuntimeException e) {
            view.close();
            throw e;
        }
    }

    private RowCursor open(SourceNode.Scan scan, View view, long @Nullable [] rowHashes) {
        TableDefinition table = context.table(scan.table());
        if (!table.partitioning().hasRowPartitions()) {
            return rowHashes == null ? view.scan(context.slices()) : view.lookup(rowHashes, rowHashes.length);
        }
        PartitionSet partitions = Elimination.mayMatch(table, scan, context.environment());
        return rowHashes == null ? view.scan(context.slices(), partitions) : view.lookup(rowHashes, partitions);
    }
}
