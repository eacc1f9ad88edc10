package io.ampdb.pe.dispatch;

import static java.util.Objects.requireNonNull;

import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.HashBucketMap;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.Batches;
import io.ampdb.common.vector.ColumnBatches;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.common.vector.eval.Evaluator;
import io.ampdb.common.vector.hash.Dealer;
import io.ampdb.common.vector.hash.RowHash;
import io.ampdb.proto.session.ColumnBatch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Works out which AMPs a step goes to, for one run's parameters: value, row hash, slice, AMP. */
final class Router {
    private static final Batch NO_ROWS = new Batch(0, List.of());

    private final Catalog catalog;
    private final Environment environment;
    private final Batch clientRows;
    private final Dispatcher pe;

    final SpoolOwners owners = new SpoolOwners();

    /** The rows that it last placed: for each row of VALUES in turn, one for each of the client's. */
    Batch inserted = NO_ROWS;

    /**
     * One AMP's part in a step.
     *
     * @param rowHashes ascending as unsigned numbers, and distinct
     * @param dealt whether the rows are to get those hashes, as in a NoPI table
     */
    record Target(
            int amp, List<Integer> rowHashes, @Nullable ColumnBatch rows, boolean dealt) {
        Target(int amp, List<Integer> rowHashes, @Nullable ColumnBatch rows) {
            this(amp, rowHashes, rows, false);
        }

        Target(int amp) {
            this(amp, List.of(), null);
        }
    }

    /** A step placed by row is routed for all the client's rows of parameters at once. */
    Router(Catalog catalog, Dispatcher pe, Batch parameters, Batch clientRows, Environment environment) {
        this.environment = environment;
        this.pe = pe;
        this.catalog = catalog;
        this.clientRows = clientRows;
        environment.bind(parameters, catalog.hashMap());
    }

    List<Target> route(Placement placement, List<Target> previous) {
        return switch (placement) {
            case Placement.AllAmps _ ->
                catalog.hashMap().owners().stream().map(Target::new).toList();
            case Placement.OneAmp _ -> {
                List<Integer> amps = previous.isEmpty()
                        ? Coordinator.liveOwners(catalog.hashMap())
                        : previous.stream().map(Target::amp).toList();
                yield List.of(new Target(amps.get(ThreadLocalRandom.current().nextInt(amps.size()))));
            }
            case Placement.ByOwners byOwners -> byOwners(byOwners, previous);
            case Placement.ByKey byKey -> byKey(byKey);
            case Placement.ByRow byRow -> byRow(byRow, true);
        };
    }

    /** With no rows to place it, the step runs where the one before did, under the locks that are held there. */
    private List<Target> byOwners(Placement.ByOwners placement, List<Target> previous) {
        List<Integer> hashes = owners.rowHashes(placement);
        if (hashes == null) {
            return route(new Placement.AllAmps(), previous);
        }
        return hashes.isEmpty()
                ? List.of(new Target(previous.getFirst().amp, previous.getFirst().rowHashes, null))
                : ownersOf(hashes);
    }

    private List<Target> byKey(Placement.ByKey placement) {
        List<Integer> hashes = new ArrayList<>(placement.keys().size());
        int[] hash = new int[1];
        for (List<Expression> key : placement.keys()) {
            RowHash.compute(Evaluator.rowOf(key, environment).columns(), Expressions.typesOf(key), 1, hash);
            hashes.add(hash[0]);
        }
        return ownersOf(hashes);
    }

    private List<Target> ownersOf(List<Integer> hashes) {
        List<Target> targets = new ArrayList<>(1);
        for (int rowHash : ascendingDistinct(hashes)) {
            targetFor(catalog.hashMap().owner(HashBucketMap.sliceOf(rowHash)), targets)
                    .rowHashes
                    .add(rowHash);
        }
        return targets;
    }

    private static Target targetFor(int amp, List<Target> targets) {
        for (Target target : targets.reversed()) {
            if (target.amp == amp) {
                return target;
            }
        }
        targets.add(new Target(amp, new ArrayList<>(1), null));
        return targets.getLast();
    }

    /** Under a lock on the whole table, the targets need no row hashes. */
    List<Target> byRow(Placement.ByRow placement, boolean withHashes) {
        TableDefinition table = requireNonNull(catalog.tables().get(placement.table()));
        List<Vector> columns = Batch.vectorsFor(table.columnTypes());
        for (List<Expression> row : placement.rows()) {
            List<Expression> overClientRows =
                    row.stream().map(this::overClientRows).toList();
            Batches.append(Evaluator.of(overClientRows, environment).evaluate(clientRows), columns);
        }
        Batch rows = pe.identities.fill(table, new Batch(placement.rows().size() * clientRows.rowCount(), columns));
        inserted = rows;
        if (!table.hasPrimaryIndex()) {
            return pe.deals.deal(table.id(), rows, catalog.hashMap());
        }
        List<Target> targets = new ArrayList<>(1);
        Dealer dealer = new Dealer();
        dealer.byColumns(rows, table.columnTypes(), table.primaryIndex().columns(), catalog.hashMap(), (amp, share) -> {
            List<Integer> hashes = new ArrayList<>(withHashes ? share.rowCount() : 0);
            for (int row = 0; withHashes && row < share.rowCount(); row++) {
                hashes.add(dealer.hashOf(amp, row));
            }
            targets.add(new Target(amp, ascendingDistinct(hashes), ColumnBatches.encode(share)));
        });
        return targets;
    }

    private Expression overClientRows(Expression value) {
        if (clientRows.rowCount() == 1) {
            return value;
        }
        return Expressions.rewrite(
                value,
                part -> part instanceof Expression.Parameter(int index, var type)
                                && index < clientRows.columns().size()
                        ? new Expression.Column(index, type)
                        : part);
    }

    private static List<Integer> ascendingDistinct(List<Integer> hashes) {
        return hashes.size() == 1
                ? hashes
                : hashes.stream().sorted(Integer::compareUnsigned).distinct().toList();
    }
}
