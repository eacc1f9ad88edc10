package io.ampdb.amp.operator;

import com.google.common.collect.Iterators;
import io.ampdb.amp.operator.write.Delete;
import io.ampdb.amp.operator.write.IndexUpkeep;
import io.ampdb.amp.operator.write.IndexUpkeep.Scope;
import io.ampdb.amp.operator.write.Insert;
import io.ampdb.amp.operator.write.MergeRows;
import io.ampdb.amp.operator.write.OncePerRow;
import io.ampdb.amp.operator.write.RowKeys;
import io.ampdb.amp.operator.write.TableAccess;
import io.ampdb.amp.operator.write.Update;
import io.ampdb.common.model.catalog.Link;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.Sieve;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.IdentityValues;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;

/** Makes the operators that change a table, each with the upkeep of the indexes that it touches. */
record Writes(StepContext context) {
    BatchSource insert(WriteNode.Insert insert, BatchSource input) {
        return insert(insert, Iterators.singletonIterator(input));
    }

    /** Each portion has greater row hashes than all before it. */
    BatchSource insert(WriteNode.Insert insert, Iterator<BatchSource> portions) {
        TableDefinition table = context.table(insert.table());
        Sieve sieve = insert.sieve();
        ObjIntConsumer<Batch> rejects = sieve == null ? null : context.setAside(sieve, table.columnTypes());
        return writing(
                Scope.adding(table),
                tables -> new Insert(
                        insert,
                        portions,
                        new RowKeys(insert, tables, context::slices, context.rowKeys()),
                        rejects,
                        tables,
                        context));
    }

    BatchSource update(WriteNode.Update update, BatchSource input) {
        return writing(
                Scope.ofColumns(context.table(update.table()), update.assignedColumns()),
                tables -> new Update(update, input, tables, context));
    }

    BatchSource delete(WriteNode.Delete delete, BatchSource input) {
        return writing(
                Scope.removing(context.table(delete.table())),
                tables -> emptiesTable(delete)
                        ? Delete.allRows(input, delete.table(), tables)
                        : Delete.listedRows(input, delete.table(), tables));
    }

    BatchSource identify(PlanNode.Identify node, BatchSource input) {
        IdentityValues values = new IdentityValues(context.table(node.table()), context.firstIdentity());
        return input.map(rows -> values.fill(rows, node.column()));
    }

    BatchSource oncePerRow(PlanNode.OncePerRow once, BatchSource input) {
        return new OncePerRow(once, input, context.table(once.table()), context);
    }

    /** The matched rows change first, so that new rows are checked for duplicates against what those have become. */
    BatchSource merge(WriteNode.Merge merge, BatchSource input) {
        int table = merge.table();
        MergeRows rows = new MergeRows(merge, input, context, context.environment());
        PlanNode.OncePerRow once = new PlanNode.OncePerRow(merge.input(), table, !merge.deletes());
        BatchSource matched = oncePerRow(once, rows);
        BatchSource changed = merge.deletes()
                ? delete(new WriteNode.Delete(once, table), matched).map(gone -> new Batch(gone.rowCount(), List.of()))
                : update(new WriteNode.Update(once, table, merge.assignedColumns()), matched);
        // As with VALUES, no duplicate is ever dropped.
        PlanNode values = new SourceNode.SentRows(context.table(table).columnTypes());
        return BatchSource.concat(
                new Supervised(changed, context), insert(new WriteNode.Insert(values, table, false), rows.unmatched()));
    }

    boolean emptiesTable(WriteNode.Delete delete) {
        return delete.input() instanceof SourceNode.Scan scan
                && scan.table() == delete.table()
                && scan.filter() == null
                && context.rowKeys() == null
                && Link.endsOf(context.table(delete.table()), false, true, null).isEmpty();
    }

    private BatchSource writing(Scope scope, Function<TableAccess, BatchSource> operator) {
        return scope.indexes().isEmpty()
                ? operator.apply(context)
                : IndexUpkeep.around(operator, scope, context, context.indexes(), context);
    }
}
