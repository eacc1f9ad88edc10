package io.ampdb.amp.operator;

import static java.util.Objects.requireNonNull;

import io.ampdb.amp.operator.scan.ChainedCursor;
import io.ampdb.amp.operator.scan.Scan;
import io.ampdb.amp.operator.sort.Sort;
import io.ampdb.amp.operator.write.RowIds;
import io.ampdb.amp.storage.RowCursor;
import io.ampdb.amp.storage.View;
import io.ampdb.common.model.catalog.SecondaryIndex;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.eval.Evaluator;
import io.ampdb.common.vector.hash.RowHash;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;

/** The operators that read through a secondary index: from values to Row IDs, and from Row IDs to rows. */
record IndexReads(StepContext context) {
    private static final List<SqlType> KEY = List.of(SqlType.BIGINT);

    BatchSource read(SourceNode.ReadIndex node) {
        SecondaryIndex index = indexOf(node.entries(), node.index());
        LongVector keys = new LongVector();
        for (List<Expression> key : node.keys()) {
            Batch value = Evaluator.rowOf(key, context.environment());
            appendKeys(index, value, Expressions.typesOf(key), keys);
        }
        Arrays.sort(keys.values(), 0, keys.size());
        return entries(node.entries(), index, BatchSource.of(new Batch(keys.size(), List.of(keys))));
    }

    BatchSource probe(PlanNode.ProbeIndex node, BatchSource input) {
        SecondaryIndex index = indexOf(node.entries(), node.index());
        List<SqlType> types = node.input().types();
        LongVector keys = new LongVector();
        BatchSource hashed = input.map(values -> {
            keys.reset(0);
            appendKeys(index, values, types, keys);
            return new Batch(values.rowCount(), List.of(keys));
        });
        return entries(node.entries(), index, Sort.of(hashed, KEY, List.of(new SortKey(0, false, true)), context));
    }

    BatchSource fetch(PlanNode.FetchRows node, BatchSource input) {
        return scanForEach(
                input,
                node.rows(),
                context.view(node.rows().table()),
                (view, rowIds) -> view.fetch(RowIds.ascending(rowIds)));
    }

    /** The keys ascend. Each is looked up once however often it comes, so that no entry is given twice. */
    private BatchSource entries(SourceNode.Scan scan, SecondaryIndex index, BatchSource ascendingKeys) {
        long[] previous = {-1};
        return scanForEach(ascendingKeys, scan, context.indexes().view(scan.table(), index), (view, batch) -> {
            long[] keys = ((LongVector) batch.column(0)).values();
            long[] distinct = new long[batch.rowCount()];
            int count = 0;
            for (int row = 0; row < batch.rowCount(); row++) {
                if (keys[row] != previous[0]) {
                    previous[0] = keys[row];
                    distinct[count++] = index.unique() ? keys[row] : keys[row] >>> Integer.SIZE;
                }
            }
            return index.unique()
                    ? view.lookup(distinct, count)
                    : view.lookupUpperHalves(distinct, count, context.slices());
        });
    }

    /** Takes the view over. */
    private BatchSource scanForEach(
            BatchSource input, SourceNode.Scan node, View view, BiFunction<View, Batch, RowCursor> opener) {
        try {
            Scan scan = new Scan(
                    node,
                    context.environment(),
                    view,
                    rows -> new ChainedCursor(input, batch -> opener.apply(rows, batch)),
                    context::checkCancelled);
            // The scan ends only after its input has, so this adds no rows; it is here to close the input.
            return BatchSource.concat(scan, input);
        } catch (RuntimeException e) {
            view.close();
            input.close();
            throw e;
        }
    }

    private SecondaryIndex indexOf(SourceNode.Scan entries, int number) {
        return requireNonNull(context.table(entries.table()).index(number));
    }

    /** Appends the lowest row key that an entry for each value can have. */
    private static void appendKeys(SecondaryIndex index, Batch values, List<SqlType> types, LongVector keys) {
        int[] hashes = new int[values.rowCount()];
        RowHash.compute(values.columns(), types, hashes.length, hashes);
        int first = keys.grow(hashes.length);
        for (int row = 0; row < hashes.length; row++) {
            keys.values()[first + row] = index.rowKey(hashes[row], 0);
        }
    }
}
