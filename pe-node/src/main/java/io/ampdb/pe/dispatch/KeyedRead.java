package io.ampdb.pe.dispatch;

import com.google.common.collect.Lists;
import com.google.protobuf.ByteString;
import io.ampdb.bynet.Conversation;
import io.ampdb.bynet.Messages;
import io.ampdb.bynet.NodeId;
import io.ampdb.bynet.Service;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.catalog.HashBucketMap;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.plan.Output;
import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.Step;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.ClientRows;
import io.ampdb.common.vector.ColumnBatches;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.eval.Environment;
import io.ampdb.pe.dictionary.QueryLog;
import io.ampdb.pe.dispatch.Router.Target;
import io.ampdb.pe.plan.QuickPlan;
import io.ampdb.pe.plan.RequestPlan;
import io.ampdb.pe.plan.StatementPlan;
import io.ampdb.pe.session.Exchange;
import io.ampdb.proto.session.ColumnBatch;
import io.ampdb.proto.session.Execute;
import io.ampdb.proto.session.StatementEnd;
import io.ampdb.proto.transaction.Command;
import io.ampdb.proto.transaction.Report;
import io.ampdb.proto.transaction.RunStep;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Serves a prepared read of one key on the event loop, as a question to one AMP and its answer. It handles only success:
 * whatever else happens, the request starts again as a {@link RequestRun}, which a read can always afford.
 *
 * <p>A value of a unique secondary index takes two questions, with no lock held between them. Each is answered under a READ
 * lock, so it sees neither part of a commit nor a row that a decided transaction has yet to change. If the first finds no
 * entry, then no row had the value at that moment. If the second finds the named row, the whole filter has been applied to
 * it again, so it has the value at that moment; and since the value is unique, it is the whole answer, whatever happened in
 * between. Either way the read takes effect at one moment, which makes it serializable. If the second finds nothing, the
 * value may have moved to another row, and the request starts again on the path that holds its locks.
 */
final class KeyedRead implements Conversation.Listener {
    private final Dispatcher pe;
    private final Exchange exchange;
    private final QuickPlan plan;
    private final StatementPlan.Steps statement;
    private final long startedMillis;

    private final Catalog catalog;
    private final ColumnBatch parameters;

    /** Which of the statement's steps this question is. */
    private final int position;

    private final BitSet amps = new BitSet();
    private boolean answered;

    private KeyedRead(
            Dispatcher pe,
            Exchange exchange,
            QuickPlan plan,
            long startedMillis,
            Catalog catalog,
            ColumnBatch parameters,
            int position) {
        this.pe = pe;
        this.exchange = exchange;
        this.plan = plan;
        this.statement = plan.statement();
        this.startedMillis = startedMillis;
        this.catalog = catalog;
        this.parameters = parameters;
        this.position = position;
    }

    /** Returns false, having done nothing, if the request is of any other kind. */
    static boolean tryToStart(Dispatcher pe, Exchange exchange) {
        Execute execute = exchange.request().getExecute();
        if (execute.getParameters().getRowCount() != 1
                || execute.getInputFollows()
                || exchange.request().getOutcomeOnly()
                || !SessionTransaction.isOutside(exchange)) {
            return false;
        }
        try {
            Catalog catalog = pe.catalog.current();
            QuickPlan plan = planFor(pe, exchange, catalog);
            if (plan == null) {
                return false;
            }
            Batch clientRow =
                    ClientRows.decode(execute.getParameters(), plan.basis().parameterTypes());
            Batch parameters = new Parameters(plan.request().implicitParameters(), exchange).row(clientRow, 0);
            Target target = new Router(catalog, pe, parameters, parameters, Environment.forQuickWork())
                    .route(plan.statement().steps().getFirst().placement(), List.of())
                    .getFirst();
            new KeyedRead(pe, exchange, plan, System.currentTimeMillis(), catalog, ColumnBatches.encode(parameters), 0)
                    .ask(target, null);
            return true;
        } catch (AmpException _) {
            return false;
        }
    }

    private static @Nullable QuickPlan planFor(Dispatcher pe, Exchange exchange, Catalog catalog) {
        Execute execute = exchange.request().getExecute();
        QuickPlan.Basis basis = new QuickPlan.Basis(
                execute.getSql(), RequestRun.parameterTypes(execute), exchange.settings(), catalog.version());
        QuickPlan last = exchange.lastQuickPlan();
        if (last != null && last.basis().equals(basis)) {
            return last;
        }
        RequestPlan request = pe.compiler.cached(basis.sql(), basis.parameterTypes(), basis.settings(), catalog);
        if (request != null
                && request.statements().size() == 1
                && request.statements().getFirst() instanceof StatementPlan.Steps statement
                && isQuick(statement.steps())
                && statement.locks().size() == 1
                && !statement.locks().getFirst().everyAmp()) {
            List<Long> stepIds = List.copyOf(Lists.transform(statement.steps(), step -> pe.sendable(step).id));
            QuickPlan plan = new QuickPlan(basis, request, stepIds, pe.shapeOf(statement));
            exchange.keepQuickPlan(plan);
            return plan;
        }
        return null;
    }

    private static boolean isQuick(List<Step> steps) {
        Step last = steps.getLast();
        return steps.getFirst().placement() instanceof Placement.ByKey byKey
                && byKey.keys().size() == 1
                && last.output() instanceof Output.ToClient output
                && ResultRows.passesThrough(output, 1)
                && (steps.size() == 1
                        || (steps.size() == 2
                                && last.placement() instanceof Placement.ByOwners owners
                                && owners.oneRow()
                                && givesFetchedRows(last.root())));
    }

    /** Whether it gives a row exactly when it finds one. */
    private static boolean givesFetchedRows(PlanNode node) {
        return node instanceof PlanNode.Project project
                ? givesFetchedRows(project.input())
                : node instanceof PlanNode.FetchRows;
    }

    private void ask(Target target, @Nullable ColumnBatch rowId) {
        Step step = statement.steps().get(position);
        amps.set(target.amp());
        RunStep.Builder request = Coordinator.newStep(catalog)
                .setPlanId(plan.stepIds().get(position))
                .setParameters(parameters)
                .setEnd(true)
                .setAtOnceOrNever(true);
        if (rowId != null) {
            request.setRows(rowId);
        }
        // It never waits for a lock, so its age is of no interest.
        Command command = Command.newBuilder()
                .setTransaction(pe.newTransaction(0))
                .setRunStep(StepLocks.aimed(request, statement.locks(), step.placement(), target))
                .build();
        pe.bynet.open(NodeId.amp(target.amp()), Service.TRANSACTION, this).send(command.toByteString());
    }

    @Override
    public void onMessage(ByteString message) {
        Report report = Messages.parse(Report.parser(), message);
        boolean found = report.getRowsCount() > 0;
        answered = report.hasStepDone() && (found || position == 0);
        if (answered && found && position + 1 < statement.steps().size()) {
            ColumnBatch rowId = report.getRows(0);
            int rowHash = (int) ((LongVector) ColumnBatches.decode(rowId).column(0)).values()[0];
            Target owner = new Target(catalog.hashMap().owner(HashBucketMap.sliceOf(rowHash)), List.of(rowHash), null);
            KeyedRead next = new KeyedRead(pe, exchange, plan, startedMillis, catalog, parameters, position + 1);
            next.amps.or(amps);
            next.ask(owner, rowId);
        } else if (answered) {
            Output.ToClient output =
                    (Output.ToClient) statement.steps().getLast().output();
            Reply reply = new Reply(exchange);
            reply.startResult(statement.columns(), plan.shape());
            for (ColumnBatch rows : report.getRowsList()) {
                reply.hold(ResultRows.shown(rows, output));
            }
            reply.warn(statement, report.getStepDone().getRowCount());
            reply.endStatement(StatementEnd.newBuilder()
                    .setKind(statement.kind())
                    .addActivityCounts(report.getStepDone().getRowCount())
                    .setActiveAmps(amps.cardinality())
                    .build());
            log(report.getStepDone().getRowCount());
            reply.finish();
        }
    }

    @Override
    public void onEnd(boolean peerLost) {
        if (!answered) {
            pe.startOnThread(exchange);
        }
    }

    private void log(long rowCount) {
        pe.queryLog.add(new QueryLog.Entry(
                exchange.settings(),
                exchange.sessionKey(),
                exchange.request().getExecute().getSql(),
                statement.kind(),
                startedMillis,
                System.currentTimeMillis(),
                0,
                rowCount,
                amps.cardinality(),
                plan.request().columnUses(),
                exchange.queryBands(),
                false,
                null));
    }
}
