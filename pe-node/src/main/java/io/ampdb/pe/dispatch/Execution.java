package io.ampdb.pe.dispatch;

import io.ampdb.common.model.catalog.CatalogChange;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.plan.Step;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.ClientRows;
import io.ampdb.pe.dictionary.Usage;
import io.ampdb.pe.plan.Embedding;
import io.ampdb.pe.plan.RequestPlan;
import io.ampdb.pe.plan.RequestPlan.Implicit;
import io.ampdb.pe.plan.StatementPlan;
import io.ampdb.pe.session.Exchange;
import io.ampdb.proto.flow.Inputs;
import io.ampdb.proto.session.ColumnBatch;
import io.ampdb.proto.session.Execute;
import io.ampdb.proto.session.Input;
import io.ampdb.proto.session.StatementEnd;
import io.ampdb.proto.transaction.Command;
import io.ampdb.proto.transaction.RequestId;
import io.ampdb.proto.transaction.RequestOutcome;
import io.ampdb.proto.transaction.StepCosts;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One try at a compiled request: runs its statements in a transaction, which others begin and end. */
final class Execution {
    static final Batch NO_PARAMETERS = new Batch(1, List.of());

    /** A batch of more rows than this locks whole tables. */
    private static final int MAX_ROW_LOCKS = 4096;

    final Dispatcher pe;
    final Exchange exchange;
    final Reply reply;
    final Coordinator transaction;
    final List<Progress> statements;
    final Parameters parameters;

    private final List<Implicit> implicit;
    private final boolean hidesValues;
    private final RequestId id;
    private final Batch clientRows;
    private final List<SqlType> parameterTypes;

    /** The request is all of its transaction. */
    private final boolean lone;

    private int statementsBegun;
    private boolean watchesForCancel;
    private volatile boolean cancelled;

    /** The latest step that gives the client rows. */
    List<StepReports> streaming = List.of();

    /** The client may have sent what it cannot send again. */
    boolean tookInput;

    /** Null until a step has been measured. */
    @Nullable
    Usage usage;

    Execution(RequestRun request, RequestPlan plan, Coordinator transaction, boolean lone) {
        this.pe = request.pe;
        this.exchange = request.exchange;
        this.reply = request.reply;
        this.transaction = transaction;
        this.lone = lone;
        this.id =
                RepeatedRequest.idOf(exchange).toBuilder().setRun(request.runs).build();
        this.hidesValues = plan.hidesValues();
        this.implicit = plan.implicitParameters();
        this.parameters = new Parameters(implicit, exchange);
        Execute execute = exchange.request().getExecute();
        this.parameterTypes = RequestRun.parameterTypes(execute);
        this.clientRows =
                parameterTypes.isEmpty() && execute.getParameters().getRowCount() == 0 && !execute.getInputFollows()
                        ? NO_PARAMETERS
                        : decode(execute.getParameters());
        boolean large = execute.getInputFollows() || clientRows.rowCount() > MAX_ROW_LOCKS;
        this.statements = plan.statements().stream()
                .map(statement -> new Progress(transaction.locks.widened(statement, large)))
                .toList();
    }

    void run(boolean firstTry) {
        if (lone && !writes()) {
            transaction.noteOnlyReads();
        }
        reply.beforeBeginning(this::prepareToStream);
        if (firstTry
                && lone
                && statements.size() == 1
                && statements.getFirst().plan() instanceof StatementPlan.Steps steps
                && StepLocks.locksAllInFirstStep(steps)) {
            transaction.skipGatekeepers();
        } else {
            transaction.locks.passGatekeepers(statements.stream()
                    .flatMap(each -> each.plan().locks().stream())
                    .toList());
        }
        if (Inputs.follow(exchange.request())) {
            transaction.keepSlicesInPlace(_ -> false);
            tookInput = true;
        }
        if (clientRows.rowCount() != 1 || exchange.request().getExecute().getInputFollows()) {
            new BatchRun(this).run(clientRows);
            return;
        }
        Batch row = parameters.row(clientRows, 0);
        for (Progress statement : statements) {
            statementsBegun++;
            statement.end().addActivityCounts(run(statement, row));
            reply.endStatement(statement);
            if (statement.plan() instanceof StatementPlan.SetQueryBand) {
                row = new Parameters(implicit, exchange).row(clientRows, 0);
            }
        }
    }

    /** After the request has succeeded. */
    void applyToSession() {
        for (Progress statement : statements) {
            statement.noteWrites(pe.samples);
            if (statement.plan() instanceof StatementPlan.ChangeSession change
                    && !change.settings().equals(exchange.settings())) {
                exchange.changeSettings(change.settings());
            }
        }
    }

    /** For slow work on the PE itself. Most requests have none, and never watch. */
    void checkCancelled() {
        if (!watchesForCancel) {
            watchesForCancel = true;
            exchange.onCancel(() -> cancelled = true);
        }
        if (cancelled) {
            throw AmpException.cancelled();
        }
    }

    void noteCosts(StepCosts costs) {
        usage = (usage == null ? Usage.none(hidesValues) : usage).plus(costs);
    }

    Batch decode(ColumnBatch rows) {
        return rows.getRowCount() == 0
                ? new Batch(0, Batch.vectorsFor(parameterTypes))
                : ClientRows.decode(rows, parameterTypes);
    }

    boolean writes() {
        return statements.stream().anyMatch(Progress::writes);
    }

    /** Whether the transaction ends with the statement under way, and has only read. */
    boolean isInLastStatementAndReadOnly() {
        return lone && statementsBegun == statements.size() && !writes();
    }

    /** An outcome of one statement, whose activity count the AMP adds. */
    RequestOutcome outcomeToCount(String kind) {
        return RequestOutcome.newBuilder()
                .setRequest(id)
                .addStatements(StatementEnd.newBuilder().setKind(kind).setActiveAmps(1))
                .build();
    }

    RequestOutcome outcome() {
        RequestOutcome.Builder outcome = RequestOutcome.newBuilder().setRequest(id);
        for (Progress statement : statements) {
            long total = statement.activityCount();
            outcome.addStatements(
                    statement.ended().toBuilder().clearActivityCounts().addActivityCounts(total));
        }
        return outcome.build();
    }

    /** Once the client has rows the request cannot run again, so no AMP may still find it stale. */
    private void prepareToStream() {
        streaming.forEach(StepReports::awaitFirstReport);
        if (statementsBegun < statements.size()) {
            transaction.keepSlicesInPlace(
                    amp -> transaction.links.all().stream().anyMatch(link -> link.amp == amp));
        }
    }

    /** Returns the activity count. */
    private long run(Progress statement, Batch row) {
        Function<StatementPlan.Steps, StatementRun> runOf =
                steps -> new StatementRun(this, steps, row, clientRows, statement.activeAmps());
        return switch (statement.plan()) {
            case StatementPlan.Steps steps -> {
                if (!steps.columns().isEmpty()) {
                    reply.startResult(steps.columns(), pe.shapeOf(steps));
                }
                yield exchange.request().hasLoad()
                        ? runOf.apply(steps).runFed(this::nextText)
                        : runOf.apply(steps).run(lone && statements.size() == 1);
            }
            case StatementPlan.ChangeCatalog ddl -> {
                for (List<Step> steps : ddl.statements()) {
                    runOf.apply(new StatementPlan.Steps(ddl.kind(), ddl.locks(), steps, List.of()))
                            .run(false);
                }
                transaction.changeCatalog(
                        ddl.locks(),
                        new CatalogChange.Signed(
                                ddl.change(),
                                Embedding.actorOf(exchange.embedding()).nameIn(exchange.settings()),
                                System.currentTimeMillis()));
                yield 0;
            }
            case StatementPlan.CreateFilled create -> {
                StatementPlan.ChangeCatalog ddl = create.filling()
                        .apply(transaction
                                .draft(
                                        List.of(create.table()),
                                        drafts -> create.replaces()
                                                ? new CatalogChange.DraftRestored(drafts)
                                                : new CatalogChange.DraftTable(drafts.getFirst()))
                                .getFirst());
                transaction.locks.passGatekeepers(ddl.locks());
                yield run(new Progress(ddl, statement.end(), statement.activeAmps()), row);
            }
            case StatementPlan.Backup backup -> new BackupRun(this, backup).run(runOf.apply(backup.dump()));
            case StatementPlan.Restore restore -> new RestoreRun(this, restore, runOf).run();
            case StatementPlan.Advise advise -> new AdviceRun(this, statement.activeAmps()).run(advise);
            case StatementPlan.Answer answer -> reply.answer(answer);
            case StatementPlan.Collect collect -> {
                CollectedRows collected = new CollectedRows(collect);
                runOf.apply(collect.scan()).runFor(collected);
                transaction.changeCatalog(List.of(), collected.change(System.currentTimeMillis()));
                yield collect.groups().size() + 1L;
            }
            case StatementPlan.Measured measured -> {
                MeasuredSteps measures = new MeasuredSteps();
                measured.statements().forEach(steps -> runOf.apply(steps).runFor(measures));
                yield reply.answer(measured.report().apply(measures.steps));
            }
            case StatementPlan.Abort abort -> {
                StatementPlan.Steps condition = abort.condition();
                if (condition == null || runOf.apply(condition).runFor(_ -> {}) > 0) {
                    throw TransactionErrors.aborted(abort.message());
                }
                yield 0;
            }
            case StatementPlan.Call _ -> throw new IllegalStateException("A CALL is no transaction, but a CallRun");
            case StatementPlan.SetQueryBand set -> sessionCommands().setQueryBand(set, row);
            case StatementPlan.HelpSession _ ->
                reply.answer(pe.sessions.help(exchange.settings().holder(), transaction.catalog));
            case StatementPlan.AbortSession abort -> sessionCommands().abortSession(abort.session());
            case StatementPlan.ChangeSession _, StatementPlan.Control _, StatementPlan.TakeLocks _ -> 0;
        };
    }

    private SessionCommands sessionCommands() {
        return new SessionCommands(pe, exchange, transaction.catalog);
    }

    private Command.@Nullable Builder nextText() {
        Input input = exchange.nextInput();
        return input == null ? null : Command.newBuilder().setText(input.getText());
    }
}
