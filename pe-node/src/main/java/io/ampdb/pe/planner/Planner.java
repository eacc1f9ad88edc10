package io.ampdb.pe.planner;

import io.ampdb.common.model.catalog.Partitioning;
import io.ampdb.common.model.catalog.SecondaryIndex;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.plan.ColumnOrigin;
import io.ampdb.common.model.plan.LockSeverity;
import io.ampdb.common.model.plan.Output;
import io.ampdb.common.model.plan.Output.ToSpool.Dealing;
import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.pe.estimate.Estimates;
import io.ampdb.pe.logical.ColumnUses;
import io.ampdb.pe.logical.LogicalStatement;
import io.ampdb.pe.logical.LogicalStatement.Delete;
import io.ampdb.pe.logical.LogicalStatement.InsertRows;
import io.ampdb.pe.logical.LogicalStatement.InsertValues;
import io.ampdb.pe.logical.LogicalStatement.Load;
import io.ampdb.pe.logical.LogicalStatement.Query;
import io.ampdb.pe.logical.LogicalStatement.Ready;
import io.ampdb.pe.logical.LogicalStatement.Update;
import io.ampdb.pe.logical.Rewriter;
import io.ampdb.pe.logical.Sharing;
import io.ampdb.pe.logical.StoredRows;
import io.ampdb.pe.plan.StatementPlan;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.jspecify.annotations.Nullable;

/** Turns one logical statement into its steps and locks. */
public final class Planner {
    private final Schedule schedule;
    private final ColumnUses columnUses;

    /** In an UPDATE that deletes its rows and inserts them again, the columns that it assigns. */
    private @Nullable List<Integer> moved;

    /** What ALTER TABLE moves rows into. */
    private @Nullable Partitioning newPartitioning;

    /** The table is a draft that gets the rows of another, which are taken as they are. */
    private boolean copying;

    private Planner(Estimates estimates, ColumnUses columnUses) {
        this.columnUses = columnUses;
        schedule = new Schedule(estimates);
    }

    /** Adds the columns that the statement filters and joins on to {@code columnUses}. */
    public static StatementPlan plan(LogicalStatement statement, Estimates estimates, ColumnUses columnUses) {
        Planner planner = new Planner(estimates, columnUses);
        return switch (statement) {
            case Query query -> planner.query(query);
            case InsertValues insert -> planner.insertValues(insert);
            case InsertRows insert ->
                planner.insert(
                        "INSERT",
                        planner.schedule.identify(planner.rows(insert.rows()), insert.table(), 0),
                        insert.table(),
                        insert.dropsDuplicates());
            case Load load -> {
                Fragment parsed = planner.schedule.identify(
                        new Fragment(new Placement.AllAmps(), load.rows(), List.of()), load.table(), 0);
                StatementPlan stored = planner.insert("INSERT", parsed, load.table(), load.dropsDuplicates());
                yield load.errorTables() == null
                        ? stored
                        : Sifting.plan((StatementPlan.Steps) stored, load.errorTables(), planner.schedule);
            }
            case Update _, Delete _ ->
                planner.change(statement instanceof Update ? "UPDATE" : "DELETE", statement, false);
            case LogicalStatement.Joined joined -> planner.change(joined.kind(), joined.change(), true);
            case LogicalStatement.Merge merge ->
                planner.write(
                        merge.rule().kind(),
                        new Merges(planner.schedule)
                                .merge(
                                        merge,
                                        planner.schedule.identify(
                                                planner.rows(merge.rows()),
                                                merge.rule().table(),
                                                StoredRows.ROW_ID_COLUMNS)),
                        merge.rule().table());
            case LogicalStatement.Upsert upsert ->
                planner.write(
                        upsert.rule().kind(),
                        new Merges(planner.schedule).upsert(upsert, planner.rows(upsert.found())),
                        upsert.rule().table());
            case LogicalStatement.CreateFilled create ->
                new StatementPlan.CreateFilled(
                        create.table(),
                        false,
                        draft -> new DefinitionPlanner(estimates, columnUses).fill(create, draft));
            case LogicalStatement.Repartition change ->
                new DefinitionPlanner(estimates, columnUses).repartition(change);
            case LogicalStatement.ChangeFallback change ->
                new DefinitionPlanner(estimates, columnUses).changeFallback(change);
            case LogicalStatement.ChangeIndexes change ->
                new DefinitionPlanner(estimates, columnUses).changeIndexes(change);
            case LogicalStatement.Reshape change -> new DefinitionPlanner(estimates, columnUses).reshape(change);
            case LogicalStatement.Refuse refuse -> {
                Fragment rows = planner.rows(refuse.rows());
                PlanNode refusal = new PlanNode.Refuse(
                        rows.node(), refuse.code(), refuse.cause(), refuse.columns(), refuse.remedy());
                yield planner.schedule.finish("ALTER TABLE", rows.then(refusal), new Output.Count(), List.of());
            }
            case LogicalStatement.Collect collect -> Collecting.plan(collect, planner.schedule);
            case LogicalStatement.Abort abort ->
                new StatementPlan.Abort(
                        abort.kind(), abort.message(), (StatementPlan.Steps) planner.query(abort.condition()));
            case Ready ready -> ready.plan();
        };
    }

    /** The steps that store a backup's rows in a draft. */
    public static StatementPlan.Steps restore(TableDefinition draft, Estimates estimates) {
        Planner planner = new Planner(estimates, new ColumnUses());
        planner.schedule.lock(draft, LockSeverity.EXCLUSIVE, true);
        planner.copying = true;
        PlanNode rows = new SourceNode.RestoredRows(draft.id(), draft.columnTypes());
        return (StatementPlan.Steps)
                planner.insert("RESTORE", new Fragment(new Placement.AllAmps(), rows, List.of()), draft, false);
    }

    /** The steps that fill a draft. */
    static StatementPlan.Steps copy(
            RelNode rows, TableDefinition draft, boolean dropsDuplicates, Estimates estimates, ColumnUses columnUses) {
        Planner planner = new Planner(estimates, columnUses);
        planner.copying = true;
        return (StatementPlan.Steps) planner.insert("INSERT", planner.rows(rows), draft, dropsDuplicates);
    }

    /** The steps that move rows into a table's new partitions. */
    static StatementPlan.Steps move(Update move, Partitioning partitioning, Estimates estimates) {
        Planner mover = new Planner(estimates, new ColumnUses());
        mover.newPartitioning = partitioning;
        return (StatementPlan.Steps) mover.change("UPDATE", move, false);
    }

    /** Whether it finds its rows by the values of a primary or unique index, so that no other value could call for another plan. */
    public static boolean isKeyed(LogicalStatement statement) {
        return switch (statement) {
            case Query query -> isKeyed(query.rows());
            case InsertRows insert -> isKeyed(insert.rows());
            case Update update -> isKeyed(update.rows());
            case Delete delete -> isKeyed(delete.rows());
            case LogicalStatement.Joined joined -> isKeyed(joined.change());
            case InsertValues _, LogicalStatement.Upsert _ -> true;
            case LogicalStatement.Merge _, LogicalStatement.CreateFilled _ -> false;
            case Ready ready -> ready.plan() instanceof StatementPlan.Control;
            case Load _,
                    LogicalStatement.Abort _,
                    LogicalStatement.Collect _,
                    LogicalStatement.ChangeIndexes _,
                    LogicalStatement.ChangeFallback _,
                    LogicalStatement.Reshape _,
                    LogicalStatement.Refuse _,
                    LogicalStatement.Repartition _ -> false;
        };
    }

    /** A conversion that cannot lose anything. */
    static Expression exactCast(Expression value, SqlType type) {
        return new Expression.Cast(value, type, new Expression.Cast.Rules(false, false, false), null, null);
    }

    private static boolean isKeyed(RelNode relation) {
        Access access = Access.of(relation);
        if (access != null) {
            return access.isKeyed();
        }
        return relation.getInputs().size() == 1 && isKeyed(relation.getInput(0));
    }

    private RelNode rewrite(RelNode relation) {
        RelNode rewritten = isKeyed(relation) ? relation : Rewriter.rewrite(Sharing.apply(relation));
        columnUses.addFrom(rewritten);
        schedule.rereads.spoolRepeatedParts(rewritten, columnUses);
        return rewritten;
    }

    private Fragment rows(RelNode relation) {
        return new QueryPlanner(schedule).plan(rewrite(relation));
    }

    /** Rows that begin with their Row IDs, on the AMPs that store them, from which a join may have taken them. */
    private Fragment storedRows(RelNode relation, TableDefinition table) {
        Fragment rows = rows(relation);
        PlanNode origin = ColumnOrigin.of(rows.node(), 0).getFirst().node();
        boolean atHome = origin instanceof SourceNode.Scan || origin instanceof PlanNode.FetchRows;
        return atHome ? rows : schedule.sendToOwners(rows, table.id(), List.of(), false);
    }

    /** The PE merges the AMPs' ordered rows, so the order at the top of a query moves none between AMPs. */
    private StatementPlan query(Query query) {
        RelNode relation = rewrite(query.rows());
        Ordering ordering = Ordering.NONE;
        if (relation instanceof Sort sort) {
            ordering = Ordering.of(sort);
            relation = sort.getInput();
        }
        Fragment rows = ordering.onEachAmp(new QueryPlanner(schedule).plan(relation));
        Output output = new Output.ToClient(
                ordering.keys(),
                ordering.offset(),
                ordering.limit(),
                query.columns().size());
        return schedule.finish("SELECT", padChars(rows, query.columns().size()), output, query.columns());
    }

    /** A CHAR is held without its trailing blanks, and clients expect them. Columns that only order rows need none. */
    private static Fragment padChars(Fragment rows, int shownCount) {
        List<Expression> columns = rows.columns();
        columns.subList(0, shownCount).replaceAll(column -> {
            SqlType type = column.type();
            return type.kind() == TypeKind.CHAR
                    ? exactCast(
                            column,
                            new SqlType(TypeKind.VARCHAR, type.precision(), 0, type.caseSpecific(), type.latin()))
                    : column;
        });
        return rows.project(columns);
    }

    private StatementPlan insertValues(InsertValues insert) {
        TableDefinition table = insert.table();
        PlanNode stored = new WriteNode.Insert(new SourceNode.SentRows(table.columnTypes()), table.id(), false);
        return write("INSERT", new Fragment(new Placement.ByRow(table.id(), insert.rows()), stored, List.of()), table);
    }

    private StatementPlan insert(String kind, Fragment rows, TableDefinition table, boolean dropsDuplicates) {
        List<Integer> index = table.primaryIndex().columns();
        boolean inPlace = rows.placement() instanceof Placement.AllAmps
                && Set.copyOf(rows.hashColumns()).equals(Set.copyOf(index));
        Partitioning partitioning = newPartitioning == null ? table.partitioning() : newPartitioning;
        // Rows are stored by partition first, so ranges of the hash are no ranges of that order.
        Dealing dealing = partitioning.hasRowPartitions() ? Dealing.BY_HASH : Dealing.IN_BANDS;
        Fragment placed =
                index.isEmpty() ? schedule.deal(rows) : inPlace ? rows : schedule.redistribute(rows, index, dealing);
        return write(
                kind,
                placed.then(new WriteNode.Insert(placed.node(), table.id(), dropsDuplicates, newPartitioning)),
                table);
    }

    /** An UPDATE or a DELETE. A row that a join matches twice cannot be updated, but can be deleted. */
    private StatementPlan change(String kind, LogicalStatement change, boolean joined) {
        if (change instanceof Update update) {
            Fragment rows = storedRows(update.rows(), update.table());
            return update(
                    kind,
                    update,
                    joined
                            ? rows.then(new PlanNode.OncePerRow(
                                    rows.node(), update.table().id(), true))
                            : rows);
        }
        Delete delete = (Delete) change;
        int table = delete.table().id();
        Fragment rows = storedRows(delete.rows(), delete.table());
        PlanNode once = joined ? new PlanNode.OncePerRow(rows.node(), table, false) : rows.node();
        return write(kind, rows.then(new WriteNode.Delete(once, table)), delete.table());
    }

    /** When the primary index changes, all old rows go before any new one comes, so that keys can shift or swap. */
    private StatementPlan update(String kind, Update update, Fragment rows) {
        TableDefinition table = update.table();
        if (!update.changesPrimaryIndex()) {
            return write(
                    kind, rows.then(new WriteNode.Update(rows.node(), table.id(), update.assignedColumns())), table);
        }
        moved = update.assignedColumns();
        List<Expression> columns = rows.columns();
        Fragment removed = rows.then(new WriteNode.Delete(rows.node(), table.id()), _ -> -1)
                .project(columns.subList(StoredRows.ROW_ID_COLUMNS, columns.size()));
        if (removed.isByHash() && table.hasPrimaryIndex()) {
            Fragment placed = schedule.sendToOwners(
                    removed, table.id(), table.primaryIndex().columns(), false);
            return write(kind, placed.then(new WriteNode.Insert(placed.node(), table.id(), false)), table);
        }
        return insert(kind, removed, table, false);
    }

    private StatementPlan write(String kind, Fragment last, TableDefinition table) {

        schedule.lock(table, LockSeverity.WRITE, !last.isByHash());
        List<SecondaryIndex> changed = last.node() instanceof WriteNode.Update update
                ? table.indexesOn(update.assignedColumns())
                : table.indexes();
        for (SecondaryIndex index : changed) {
            // Its entries cannot tell whether a value is taken. Removing one that is missing does no harm.
            if (index.inDoubt() && !(last.node() instanceof WriteNode.Delete)) {
                throw new AmpException(
                        ErrorCode.INDEX_IN_DOUBT,
                        "New values cannot be checked for duplicates.",
                        index.describeDoubt(table));
            }
        }
        Fragment end = schedule.applyEntries(last, table.id(), changed);
        if (!copying) {
            end = new LinkChecks(schedule, table).after(end, last.node(), moved);
        }
        return schedule.finish(kind, end, new Output.Count(), List.of());
    }
}
