package io.ampdb.pe.dispatch;

import io.ampdb.common.model.QueryBands;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.WireTypes;
import io.ampdb.pe.backup.BackupPlanner;
import io.ampdb.pe.dictionary.QueryLog;
import io.ampdb.pe.parse.RequestWords;
import io.ampdb.pe.plan.ColumnUse;
import io.ampdb.pe.plan.Embedding;
import io.ampdb.pe.plan.RequestPlan;
import io.ampdb.pe.plan.SessionSettings;
import io.ampdb.pe.rights.Authority;
import io.ampdb.pe.session.Exchange;
import io.ampdb.proto.session.Event;
import io.ampdb.proto.session.Execute;
import io.ampdb.proto.session.Request;
import io.ampdb.proto.transaction.RequestOutcome;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One request from its text to its last answer. It runs again if it lost a race or an AMP, and no one saw. */
final class RequestRun implements Runnable {
    private static final Logger LOG = LoggerFactory.getLogger(RequestRun.class);
    private static final int MAX_RACES = 20;

    /** Together, several times what a failover takes. A slow try counts as many, but never as all: the machine may have slept. */
    private static final int MAX_FAILOVER_WAITS = 100;

    /** A minute. A request in a longer transaction waits less, since that may hold the lock that the repair needs. */
    private static final int MAX_REPAIR_WAITS = 600;

    /** Ten minutes. AMPs that wait to give slices away may each turn a scan away for a minute. */
    private static final int MAX_SWITCH_WAITS = 6000;

    private static final Duration FAILOVER_WAIT = Duration.ofMillis(100);

    final Dispatcher pe;
    final Exchange exchange;
    final Reply reply;

    /** How often it has been run again. */
    int runs;

    private final Request request;
    private final long startedMicros = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now());
    private List<ColumnUse> columnUses = List.of();
    private boolean hidesValues;
    private boolean calls;
    private @Nullable Execution execution;

    RequestRun(Dispatcher pe, Exchange exchange) {
        this.pe = pe;
        this.exchange = exchange;
        this.request = exchange.request();
        this.reply = new Reply(exchange);
    }

    static List<SqlType> parameterTypes(Execute execute) {
        SqlType[] types = new SqlType[execute.getParameterTypesCount()];
        Arrays.setAll(types, i -> WireTypes.fromWire(execute.getParameterTypes(i)));
        return List.of(types);
    }

    @Override
    public void run() {
        // Describing is no part of any transaction, so its failure ends none.
        // The statements of a CALL each find their own.
        calls = exchange.embedding() == null
                && RequestWords.calls(request.getExecute().getSql());
        CallRun call = calls ? new CallRun(this) : null;
        SessionTransaction session = request.hasDescribe() || calls ? null : new SessionTransaction(this);
        try {
            if (!pe.knowsRightsOf(exchange)) {
                pe.catalog.awaitLatestRights();
            }
            if (call != null) {
                call.run();
            } else if (session == null) {
                exchange.send(Event.newBuilder()
                        .setDescription(pe.compiler.describe(
                                request.getDescribe().getSql(), exchange.settings(), pe.catalog.current()))
                        .build());
            } else {
                pe.catalog.awaitTrustworthy();
                try {
                    pe.temporaries.checkNotLost(exchange);
                    answer(session);
                } finally {
                    pe.temporaries.tellClient(exchange);
                }
                session.succeed();
            }
            log(0);
            endTransactionBand();
            reply.finish();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError | AssertionError failure) {
            AmpException told = withoutHiddenValues(AmpException.of(failure));
            AmpException error = call != null ? call.fail(told) : session == null ? told : session.fail(told);
            if (!(failure instanceof AmpException)) {
                LOG.error("A request failed", failure);
            }
            log(error.code().number());
            endTransactionBand();
            exchange.fail(error.toFailure());
        }
    }

    Coordinator newTransaction(Catalog catalog) {
        return new Coordinator(pe, catalog, pe.newTransaction(startedMicros, exchange.sessionId()));
    }

    /** What throws if the request, which was planned with this catalog, would no longer be allowed. */
    Runnable rightsCheck(Catalog plannedWith) {
        SessionSettings settings = exchange.settings();
        return () -> {
            Catalog now = pe.catalog.current();
            if (exchange.embedding() != null && now.version() != plannedWith.version()) {
                var _ = plan(now);
            } else if (now.version() != plannedWith.version() && !Authority.isAdministrator(settings.user())) {
                pe.compiler.describe(request.getExecute().getSql(), settings, now);
            }
        };
    }

    /** Begins a try. */
    Execution newExecution(RequestPlan plan, Coordinator transaction, boolean lone) {
        execution = new Execution(this, plan, transaction, lone);
        return execution;
    }

    private void answer(SessionTransaction session) {
        if (request.getAttempt() != 0 && session.mayCommit()) {
            RequestOutcome outcome = new RepeatedRequest(pe, exchange).earlierOutcome();
            if (outcome != null) {
                session.committedEarlier();
                RepeatedRequest.answerWith(outcome, reply);
                return;
            }
        }
        session.checkAlive();
        if (request.getOutcomeOnly()) {
            throw TransactionErrors.lostWithPe("request under way");
        }
        runUntilSettled(session);
    }

    private void runUntilSettled(SessionTransaction session) {
        int staleTries = 0;
        int races = 0;
        int repairWaits = 0;
        int maxRepairWaits = SessionTransaction.isOutside(exchange) ? MAX_REPAIR_WAITS : MAX_FAILOVER_WAITS;
        for (int waits = 0; ; runs++) {
            long version = pe.catalog.current().version();
            long startNanos = System.nanoTime();
            try {
                runOnce(session, runs == 0);
                return;
            } catch (AmpException failure) {
                boolean worthAnother = switch (failure.code()) {
                    case DEADLOCK -> ++races < MAX_RACES;
                    case UNDER_REPAIR -> ++repairWaits < maxRepairWaits;
                    case STALE_PLAN ->
                        pe.catalog.current().hashMap().isSettled()
                                ? ++waits < MAX_FAILOVER_WAITS
                                : ++staleTries < MAX_SWITCH_WAITS;
                    case NODE_UNAVAILABLE -> {
                        long spent = (System.nanoTime() - startNanos) / FAILOVER_WAIT.toNanos();
                        waits += Math.clamp(spent, 1, MAX_FAILOVER_WAITS / 3);
                        yield waits < MAX_FAILOVER_WAITS;
                    }
                    default -> false;
                };
                if (!worthAnother
                        || (execution != null && execution.tookInput)
                        || !session.mayTryAgain(failure)
                        || !reply.retract()) {
                    throw failure;
                }
                if (failure.code() != ErrorCode.DEADLOCK) {
                    pe.catalog.awaitChange(version, FAILOVER_WAIT);
                }
            }
        }
    }

    private void runOnce(SessionTransaction session, boolean firstTry) {
        Catalog catalog = pe.catalog.current();
        RequestPlan plan = plan(catalog);
        while (pe.temporaries.materializeFor(plan, catalog, exchange.settings().holder())) {
            catalog = pe.catalog.current();
            plan = plan(catalog);
        }
        TemporaryTables.checkWrites(plan, catalog, Embedding.actorOf(exchange.embedding()), exchange.settings());
        columnUses = plan.columnUses();
        hidesValues = plan.hidesValues();
        try (var _ = pe.results.await(plan, exchange, catalog.hashMap().ampCount(), startedMicros)) {
            session.run(plan, catalog, firstTry).applyToSession();
        }
    }

    private void endTransactionBand() {
        QueryBands bands = exchange.queryBands();
        if (!bands.transaction().isEmpty() && exchange.transactionState().getDepth() == 0) {
            exchange.changeQueryBands(new QueryBands("", bands.session()));
        }
    }

    private AmpException withoutHiddenValues(AmpException failure) {
        return hidesValues && failure.code().concernsValues() ? AmpException.withoutValues(failure.code()) : failure;
    }

    RequestPlan plan(Catalog catalog) {
        Execute execute = request.getExecute();
        return switch (request.getKindCase()) {
            case LOAD -> pe.compiler.compileLoad(request.getLoad(), exchange.settings(), catalog);
            case BACKUP -> backupPlanner(catalog).plan(request.getBackup());
            case RESTORE -> backupPlanner(catalog).plan(request.getRestore());
            default ->
                pe.compiler.compile(
                        execute.getSql(), parameterTypes(execute), exchange.settings(), exchange.embedding(), catalog);
        };
    }

    private BackupPlanner backupPlanner(Catalog catalog) {
        if (!SessionTransaction.isOutside(exchange)) {
            throw new AmpException(
                    ErrorCode.BAD_REQUEST,
                    "A backup or a restore cannot be part of a transaction.",
                    "End the transaction, and turn auto-commit on.");
        }
        return new BackupPlanner(exchange.settings(), catalog, pe.samples);
    }

    /** Before the client hears the end, so that its next request finds this one in the log. */
    private void log(int errorCode) {
        if (request.hasDescribe()) {
            return;
        }
        List<Progress> statements = execution == null ? List.of() : execution.statements;
        BitSet activeAmps = new BitSet();
        long rowCount = 0;
        for (Progress statement : statements) {
            activeAmps.or(statement.activeAmps());
            rowCount += statement.activityCount();
        }
        pe.queryLog.add(new QueryLog.Entry(
                exchange.settings(),
                exchange.sessionKey(),
                QueryLog.textOf(request),
                calls
                        ? "CALL"
                        : statements.isEmpty()
                                ? null
                                : statements.getFirst().plan().kind(),
                TimeUnit.MICROSECONDS.toMillis(startedMicros),
                System.currentTimeMillis(),
                errorCode,
                errorCode == 0 ? rowCount : 0,
                activeAmps.cardinality(),
                columnUses,
                exchange.queryBands(),
                Embedding.actorOf(exchange.embedding()).isLentTo(exchange.settings()),
                execution == null ? null : execution.usage));
    }
}
