package io.ampdb.pe.planner;

import com.google.common.collect.Iterables;
import io.ampdb.common.model.catalog.Identity;
import io.ampdb.common.model.catalog.SecondaryIndex;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.plan.LockSeverity;
import io.ampdb.common.model.plan.Output;
import io.ampdb.common.model.plan.Output.ToSpool.Dealing;
import io.ampdb.common.model.plan.Output.ToSpool.Hot;
import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.plan.Step;
import io.ampdb.common.model.plan.WriteNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.pe.estimate.Estimates;
import io.ampdb.pe.plan.StatementPlan;
import io.ampdb.pe.plan.TableLock;
import io.ampdb.proto.session.ResultColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The steps and locks of one statement so far. */
final class Schedule {
    private final List<Step> steps = new ArrayList<>();
    private final Map<Integer, TableLock> lockByTable = new TreeMap<>();

    final Rereads rereads = new Rereads(this);
    private final Estimates estimates;

    Schedule(Estimates estimates) {
        this.estimates = estimates;
    }

    Estimates estimates() {
        return estimates;
    }

    /** A table gets one lock, as strong and as wide as any that was asked for. */
    void lock(TableDefinition table, LockSeverity severity, boolean wholeTable) {
        lock(new TableLock(table.id(), table.version(), severity, wholeTable));
    }

    void lock(TableLock asked) {
        lockByTable.merge(
                asked.table(),
                asked,
                (held, _) -> new TableLock(
                        asked.table(),
                        asked.version(),
                        held.severity().covers(asked.severity()) ? held.severity() : asked.severity(),
                        held.wholeTable() || asked.wholeTable()));
    }

    /** Sends each row to the AMP that owns its hash over these columns. */
    Fragment redistribute(Fragment rows, List<Integer> columns) {
        return redistribute(rows, columns, Dealing.BY_HASH);
    }

    /**
     * Sends a few rows to the AMPs that own their hashes in a table, and to no others.
     *
     * @param columns with none, the rows start with a row key
     */
    Fragment sendToOwners(Fragment rows, int table, List<Integer> columns, boolean oneRow) {
        int spool = steps.size();
        steps.add(new Step(rows.placement(), rows.node(), new Output.ToOwners(spool, columns)));
        return new Fragment(
                new Placement.ByOwners(table, List.of(spool), oneRow),
                new SourceNode.ReadSpool(spool, rows.node().types()),
                columns);
    }

    /** Follows a write with the step that applies its entries, if any of these indexes is unique. */
    Fragment applyEntries(Fragment write, int table, List<SecondaryIndex> changed) {
        List<SecondaryIndex> unique =
                changed.stream().filter(SecondaryIndex::unique).toList();
        if (unique.isEmpty()) {
            return write;
        }
        count(write);
        List<Integer> spools = new ArrayList<>();
        for (SecondaryIndex index : unique) {
            spools.add(WriteNode.ApplyEntries.spoolOf(index, false));
            spools.add(WriteNode.ApplyEntries.spoolOf(index, true));
        }
        return new Fragment(
                new Placement.ByOwners(table, List.copyOf(spools), false),
                new WriteNode.ApplyEntries(table, unique),
                List.of());
    }

    /** As {@link #redistribute(Fragment, List)}, but the rows are then placed by no columns unless dealt by hash. */
    Fragment redistribute(Fragment rows, List<Integer> columns, Dealing dealing) {
        return redistribute(rows, columns, dealing, null);
    }

    Fragment redistribute(Fragment rows, List<Integer> columns, Dealing dealing, @Nullable Hot hot) {
        return new Fragment(
                new Placement.AllAmps(),
                spool(rows, columns, dealing, hot),
                dealing != Dealing.NULLS_STAY && hot == null ? columns : List.of());
    }

    /** Spools the rows so that every AMP that reads them gets them all. On their own they are read by one. */
    Fragment duplicate(Fragment rows) {
        if (rows.placement() instanceof Placement.OneAmp && rows.node() instanceof SourceNode.ReadSpool) {
            return rows;
        }
        return new Fragment(new Placement.OneAmp(), spool(rows, List.of(), Dealing.BY_HASH, null), List.of());
    }

    /** Adds a step whose rows are only counted. */
    void count(Fragment rows) {
        steps.add(new Step(rows.placement(), rows.node(), new Output.Count()));
    }

    /** The rows, with values of the table's identity column, if it has one, in place of NULLs. Its columns begin at this position. */
    Fragment identify(Fragment rows, TableDefinition table, int start) {
        Identity identity = table.traits().identity();
        if (identity == null) {
            return rows;
        }
        int column = start + identity.positionIn(table);
        Fragment spooled = redistribute(rows, List.of(column), Dealing.NULLS_STAY);
        count(spooled.then(new PlanNode.Filter(
                spooled.node(),
                new Expression.Call(
                        ScalarFunction.IS_NULL, List.of(spooled.columns().get(column)), SqlType.BOOLEAN))));
        return spooled.then(new PlanNode.Identify(spooled.node(), table.id(), column));
    }

    List<Step> steps() {
        return List.copyOf(steps);
    }

    int stepCount() {
        return steps.size();
    }

    /** Moves the steps from one position on to an earlier position. They need none of the steps that they pass. */
    void runEarlier(int from, int to) {
        Collections.rotate(steps.subList(to, steps.size()), steps.size() - from);
    }

    /** The operators that fill a spool. */
    PlanNode rootOf(int spool) {
        return steps.get(positionOf(spool)).root();
    }

    void changeStep(int spool, UnaryOperator<PlanNode> change) {
        Step step = steps.get(positionOf(spool));
        steps.set(positionOf(spool), new Step(step.placement(), change.apply(step.root()), step.output()));
    }

    private int positionOf(int spool) {
        return Iterables.indexOf(
                steps, step -> step.output() instanceof Output.ToSpool output && output.spool() == spool);
    }

    /** Gives every AMP an equal share of the rows, whatever their values. */
    Fragment deal(Fragment rows) {
        return deal(rows, null);
    }

    /** With rounds, this step ends each round of a recursive query. */
    Fragment deal(Fragment rows, Output.@Nullable Rounds rounds) {
        int spool = steps.size();
        steps.add(new Step(
                rows.placement(),
                rows.node(),
                new Output.ToSpool(spool, List.of(), Output.ToSpool.Dealing.EVENLY, null, rounds)));
        return new Fragment(
                new Placement.AllAmps(),
                new SourceNode.ReadSpool(spool, rows.node().types()),
                List.of());
    }

    List<TableLock> locks() {
        return List.copyOf(lockByTable.values());
    }

    /** Brings all rows to one AMP. */
    Fragment gather(Fragment rows) {
        return rows.isOnOneAmp() ? rows : duplicate(rows);
    }

    StatementPlan.Steps finish(String kind, Fragment last, Output output, List<ResultColumn> columns) {
        steps.add(new Step(last.placement(), last.node(), output));
        return new StatementPlan.Steps(kind, locks(), List.copyOf(steps), columns);
    }

    private PlanNode spool(Fragment rows, List<Integer> hashColumns, Dealing dealing, @Nullable Hot hot) {
        int spool = steps.size();
        steps.add(new Step(rows.placement(), rows.node(), new Output.ToSpool(spool, hashColumns, dealing, hot, null)));
        return new SourceNode.ReadSpool(spool, rows.node().types(), dealing == Dealing.IN_BANDS);
    }
}
