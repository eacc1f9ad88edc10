package io.ampdb.pe.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.ampdb.common.model.QueryBands;
import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.pe.dictionary.Dictionary;
import io.ampdb.pe.dictionary.QueryLog;
import io.ampdb.pe.dictionary.SessionList;
import io.ampdb.pe.plan.DateForm;
import io.ampdb.pe.plan.QuickPlan;
import io.ampdb.pe.plan.SessionSettings;
import io.ampdb.proto.session.Event;
import io.ampdb.proto.session.Logon;
import io.ampdb.proto.session.SessionState;
import io.ampdb.proto.session.TransactionState;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One logged-on session. */
final class Session {
    final long key;
    volatile SessionSettings settings;
    /** Set by the event loop, and cleared by the exchange before its last response leaves. */
    volatile @Nullable ClientExchange underWay;
    /** Only the event loop uses it. */
    long lastSequence;

    /** Only the event loop uses it. */
    @Nullable
    AmpException endReason;

    /** Only the event loop uses it. */
    @Nullable
    QuickPlan lastQuickPlan;

    volatile TransactionState transactionState;

    volatile QueryBands bands;
    private final Instant loggedOn = Instant.now();

    volatile boolean hasTemporaryTables;

    private @Nullable OpenWork work;
    private boolean ended;

    Session(Logon logon, SessionSettings settings) {
        this.transactionState = afterLoss(logon.getLostTransaction());
        this.settings = settings;
        this.bands = Logons.queryBands(logon);
        this.key = Hashing.sha256()
                .newHasher()
                .putLong(logon.getSessionKey())
                .putLong(settings.accountId())
                .putString(Catalog.key(settings.user()), UTF_8)
                .hash()
                .asLong();
    }

    SessionList.Facts facts() {
        ClientExchange exchange = underWay;
        return new SessionList.Facts(
                QueryLog.sessionIdOf(key), loggedOn, settings, bands, exchange == null ? null : exchange.running());
    }

    Event stateEvent() {
        SessionSettings now = settings;
        return Event.newBuilder()
                .setSessionState(SessionState.newBuilder()
                        .setUser(now.user())
                        .setRole(now.role())
                        .setTimeZone(now.timeZone())
                        .setTimeZoneInEffect(now.zone().getId())
                        .setDatabase(now.database())
                        .setCompatibility(now.teradataCompatible() ? "teradata" : "default")
                        .setAnsi(now.ansi())
                        .setDateForm(
                                now.dateForm() == DateForm.UNSET
                                        ? ""
                                        : now.dateForm().name())
                        .setReadUncommitted(now.readUncommitted())
                        .setTransaction(transactionState)
                        .setHasTemporaryTables(hasTemporaryTables)
                        .setSessionBand(bands.session())
                        .setTransactionBand(bands.transaction())
                        .setServerVersion(Dictionary.VERSION))
                .build();
    }

    synchronized @Nullable OpenWork takeWork() {
        OpenWork taken = work;
        work = null;
        return taken;
    }

    synchronized void keep(OpenWork open) {
        work = open;
        if (ended) {
            end();
        }
    }

    /** Rolls back the open transaction: now, or when the request under way gives it back. */
    synchronized void end() {
        ended = true;
        OpenWork open = takeWork();
        if (open != null) {
            open.close();
        }
    }

    private static TransactionState afterLoss(TransactionState held) {
        if (held.getDepth() <= 0) {
            return TransactionState.getDefaultInstance();
        }
        boolean hadWork =
                held.getPhase() != TransactionState.Phase.EMPTY && held.getPhase() != TransactionState.Phase.FAILED;
        return hadWork ? held.toBuilder().setPhase(TransactionState.Phase.LOST).build() : held;
    }
}
