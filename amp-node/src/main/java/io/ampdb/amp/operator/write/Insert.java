package io.ampdb.amp.operator.write;

import com.google.common.collect.Iterators;
import io.ampdb.amp.operator.write.DuplicateRule.Action;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.common.model.catalog.Identity;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives a table's new rows their row keys, and stores them through a {@link KeyedInsert}. */
public final class Insert implements BatchSource {
    private final RowKeys rowKeys;
    private final RowSizeLimit sizeLimit;
    private final RowChecks checks;
    private final KeyedInsert stored;

    private final LongVector unnumbered = new LongVector();

    /** The rejects take the rows of the node's sieve. */
    public Insert(
            WriteNode.Insert node,
            Iterator<BatchSource> portions,
            RowKeys rowKeys,
            @Nullable ObjIntConsumer<Batch> rejects,
            TableAccess tables,
            Workspace workspace) {
        this.rowKeys = rowKeys;
        TableDefinition table = tables.table(node.table());
        sizeLimit = new RowSizeLimit(table);
        checks = new RowChecks(table, tables.environment());
        Action refusing = node.input() instanceof SourceNode.SentRows ? Action.INSERT_VALUES : Action.INSERT;
        DuplicateRule rule =
                new DuplicateRule(table, node.dropsDuplicates() ? Action.INSERT_DROPPING_COPIES : refusing, rejects);
        stored = new KeyedInsert(
                Iterators.transform(portions, rows -> rows.map(this::withRowKeys)),
                rowKeys.comeInOrder(),
                rule,
                new LateView(tables, node.table()),
                rows -> tables.put(node.table(), rows),
                workspace);
    }

    @Override
    public @Nullable Batch next() {
        return stored.next();
    }

    @Override
    public void close() {
        stored.close();
    }

    /**
     * What throws for rows that an insert would refuse whatever the table holds: too large, against a CHECK, or in no
     * partition. It leaves out what depends on an identity column, which has no values yet.
     */
    public static Consumer<Batch> checkOf(WriteNode.Insert node, TableAccess tables, Supplier<BitSet> slices) {
        TableDefinition table = tables.table(node.table());
        Identity identity = table.traits().identity();
        Predicate<BitSet> known = columns -> identity == null || !columns.get(identity.positionIn(table));
        Consumer<Batch> check = new RowSizeLimit(table)::check;
        if (table.traits().checks().stream().allMatch(each -> known.test(Expressions.columnsUsed(each.violation())))) {
            check = check.andThen(new RowChecks(table, tables.environment())::check);
        }
        return table.partitioning().hasRowPartitions()
                        && known.test(table.partitioning().columns())
                ? check.andThen(new RowKeys(node, tables, slices, null)::of)
                : check;
    }

    private Batch withRowKeys(Batch rows) {
        sizeLimit.check(rows);
        checks.check(rows);
        int count = rows.rowCount();

        unnumbered.reset(count);
        Arrays.fill(unnumbered.values(), 0, count, RowIds.UNNUMBERED);

        List<Vector> columns = new ArrayList<>(RowIds.WIDTH + rows.columns().size());
        columns.add(rowKeys.of(rows));
        columns.add(unnumbered);
        columns.addAll(rows.columns());
        return new Batch(count, columns);
    }
}
