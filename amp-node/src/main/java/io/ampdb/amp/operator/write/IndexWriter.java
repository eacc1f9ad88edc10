package io.ampdb.amp.operator.write;

import com.google.common.collect.Iterators;
import io.ampdb.amp.operator.keys.KeyTable;
import io.ampdb.amp.operator.sort.Sort;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.amp.storage.RowCursor;
import io.ampdb.amp.storage.View;
import io.ampdb.common.model.catalog.ColumnDefinition;
import io.ampdb.common.model.catalog.SecondaryIndex;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.common.vector.Vector;
import java.util.List;
import java.util.function.Supplier;

/**
 * Changes this AMP's subtable of one index, by one entry or by millions. All the old entries go before any new one comes,
 * so that what is checked for duplicates is the state after the statement, and values can shift or swap.
 */
public final class IndexWriter {
    /** Each window of entries to remove reads the stored entries under its row keys once. */
    private static final int WINDOW_ROWS = 64 * Batch.TARGET_ROWS;

    /** What tells an entry from all others: its row key and its base Row ID. */
    private static final List<SqlType> IDENTITY = List.of(SqlType.BIGINT, SqlType.BIGINT, SqlType.BIGINT);

    private final TableDefinition entries;
    private final SecondaryIndex index;
    private final LocalIndexes indexes;
    private final Workspace workspace;

    IndexWriter(TableDefinition table, SecondaryIndex index, LocalIndexes indexes, Workspace workspace) {
        this.entries = index.entries(table);
        this.index = index;
        this.indexes = indexes;
        this.workspace = workspace;
    }

    /** Applies what earlier steps passed on to this AMP, and gives no rows. */
    public static BatchSource of(
            WriteNode.ApplyEntries node, TableAccess tables, IndexAccess indexes, Workspace workspace) {
        return () -> {
            for (SecondaryIndex index : node.indexes()) {
                IndexWriter writer = new IndexWriter(tables.table(node.table()), index, indexes, workspace);
                List<SqlType> types = RowIds.rowTypes(writer.entries);
                try (BatchSource removed = indexes.passedOn(WriteNode.ApplyEntries.spoolOf(index, false), types);
                        BatchSource added = indexes.passedOn(WriteNode.ApplyEntries.spoolOf(index, true), types)) {
                    writer.apply(removed, added);
                }
            }
            return null;
        };
    }

    /** Gives each of these rows of the table one entry in a non-unique index, whether or not it had one. */
    public static void refresh(
            TableDefinition table,
            SecondaryIndex index,
            Supplier<RowCursor> rows,
            LocalIndexes indexes,
            Workspace workspace) {
        try (BatchSource removed = new StoredRows(rows.get(), table).map(new EntryMaker(table, index)::entriesOf);
                BatchSource added = new StoredRows(rows.get(), table).map(new EntryMaker(table, index)::entriesOf)) {
            new IndexWriter(table, index, indexes, workspace).apply(removed, added);
        }
    }

    void apply(BatchSource removed, BatchSource added) {
        remove(removed);
        try (BatchSource stored = new KeyedInsert(
                Iterators.singletonIterator(added),
                false,
                new DuplicateRule(entries, DuplicateRule.Action.ADD_TO_INDEX),
                new LateView(() -> indexes.view(entries.id(), index)),
                rows -> indexes.put(entries.id(), index, rows),
                workspace)) {
            while (stored.next() != null) {
                workspace.checkCancelled();
            }
        }
    }

    private void remove(BatchSource removed) {
        int baseRowKey = RowIds.WIDTH + index.columns().size();
        List<Integer> identity = List.of(RowIds.ROW_KEY, baseRowKey, baseRowKey + 1);
        try (BatchSource sorted = Sort.of(
                        removed.map(rows -> rows.project(identity)),
                        IDENTITY,
                        List.of(RowIds.ascendingBy(RowIds.ROW_KEY)),
                        workspace);
                LateView view = new LateView(() -> indexes.view(entries.id(), index))) {
            RowBuffer window = new RowBuffer(IDENTITY);
            for (Batch batch = sorted.next(); batch != null; batch = sorted.next()) {
                if (window.rowCount() >= WINDOW_ROWS) {
                    removeWindow(window.rows(), view.get());
                    window.clear();
                }
                window.append(batch);
            }
            if (window.rowCount() > 0) {
                removeWindow(window.rows(), view.get());
            }
        }
    }

    private void removeWindow(Batch window, View view) {
        KeyTable wanted = new KeyTable(IDENTITY);
        wanted.findOrAdd(window, new int[window.rowCount()]);
        long[] rowKeys = RowIds.distinctRowKeys(window);
        List<Vector> stored = Batch.vectorsFor(IDENTITY);
        List<Vector> rowIds = Batch.vectorsFor(RowIds.TYPES);
        try (RowCursor cursor = view.lookup(rowKeys, rowKeys.length)) {
            while (cursor.advance()) {
                workspace.checkCancelled();
                cursor.read(ColumnDefinition.ROW_KEY_ID, stored.get(0));
                cursor.read(SecondaryIndex.BASE_ROW_KEY_ID, stored.get(1));
                cursor.read(SecondaryIndex.BASE_UNIQUENESS_ID, stored.get(2));
                if (keepWanted(cursor, new Batch(cursor.rowCount(), stored), wanted)) {
                    cursor.read(ColumnDefinition.ROW_KEY_ID, rowIds.get(RowIds.ROW_KEY));
                    cursor.read(ColumnDefinition.UNIQUENESS_ID, rowIds.get(RowIds.UNIQUENESS));
                    indexes.delete(entries.id(), index, new Batch(cursor.rowCount(), rowIds));
                }
            }
        }
    }

    /** Returns whether any is left. */
    private static boolean keepWanted(RowCursor cursor, Batch stored, KeyTable wanted) {
        int[] numbers = new int[stored.rowCount()];
        wanted.find(stored, numbers);
        int[] kept = new int[numbers.length];
        int count = 0;
        for (int row = 0; row < numbers.length; row++) {
            if (numbers[row] != KeyTable.ABSENT) {
                kept[count++] = row;
            }
        }
        cursor.keep(kept, count);
        return count > 0;
    }
}
