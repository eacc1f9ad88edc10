package io.ampdb.amp.operator.write;

import io.ampdb.amp.operator.sort.Sort;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.amp.storage.block.RowId;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Stores new rows of a table or entries of an index, whether one or a whole load. They come with their row keys.
 *
 * <pre>
 *   sort by row key → duplicate check → uniqueness values → put
 * </pre>
 *
 * The sort is stable, so rows with one row key are numbered in the order in which they came. It also ends the input before
 * the first write, and makes all the batches that are put ascend, which lets storage write them straight to a run.
 */
final class KeyedInsert implements BatchSource {
    private static final List<SortKey> BY_ROW_KEY = List.of(RowIds.ascendingBy(RowIds.ROW_KEY));
    private static final long MAX_UNIQUENESS = Integer.MAX_VALUE;

    private final TableDefinition table;
    private final LateView view;
    private final Consumer<Batch> put;
    private final BatchSource passed;

    private final LongVector uniqueness = new LongVector();
    private long lastRowKey = -1;
    private long lastUniqueness;

    /**
     * Takes the view over.
     *
     * @param portions one or more, each with greater row keys than all before it
     * @param inOrder there is one portion, which needs no sort, as for a NoPI table: each batch ascends, and no row key is returned to
     */
    KeyedInsert(
            Iterator<BatchSource> portions,
            boolean inOrder,
            DuplicateRule rule,
            LateView view,
            Consumer<Batch> put,
            Workspace workspace) {
        this.table = rule.table();
        this.view = view;
        this.put = put;
        BatchSource sorted =
                inOrder ? portions.next() : Sort.each(portions, RowIds.rowTypes(table), BY_ROW_KEY, workspace);
        passed = rule.applies() ? new DuplicateCheck(sorted, rule, view, workspace) : sorted;
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = passed.next();
        if (rows == null) {
            return null;
        }
        number(rows);
        List<Vector> columns = new ArrayList<>(rows.columns());
        columns.set(RowIds.UNIQUENESS, uniqueness);
        put.accept(new Batch(rows.rowCount(), columns));
        return new Batch(rows.rowCount(), List.of());
    }

    @Override
    public void close() {
        passed.close();
        view.close();
    }

    /** Counts on from the stored rows, or from the last batch where its row key goes on in this one. */
    private void number(Batch rows) {
        long[] distinctKeys = RowIds.distinctRowKeys(rows);
        long[] last = new long[distinctKeys.length];
        view.get().lastUniqueness(distinctKeys, distinctKeys.length, last);
        if (distinctKeys[0] == lastRowKey) {
            last[0] = lastUniqueness;
        }
        long[] keys = RowId.rowKeys(rows);
        uniqueness.reset(rows.rowCount());
        long[] values = uniqueness.values();
        int key = 0;
        for (int row = 0; row < rows.rowCount(); row++) {
            key += keys[row] == distinctKeys[key] ? 0 : 1;
            values[row] = ++last[key];
            if (values[row] > MAX_UNIQUENESS) {
                throw tooManyRowsWithOneHash();
            }
        }
        lastRowKey = distinctKeys[key];
        lastUniqueness = last[key];
    }

    private AmpException tooManyRowsWithOneHash() {
        return new AmpException(
                ErrorCode.LIMIT_EXCEEDED,
                "One row hash of %s has used up its %d uniqueness values."
                        .formatted(table.qualifiedName(), MAX_UNIQUENESS),
                "Copy the rows to a table whose primary index has more distinct values.");
    }
}
