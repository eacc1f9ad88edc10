package io.ampdb.pe.session;

import io.ampdb.common.model.QueryBands;
import io.ampdb.common.vector.Vector;
import io.ampdb.pe.dictionary.QueryLog;
import io.ampdb.pe.plan.Embedding;
import io.ampdb.pe.plan.QuickPlan;
import io.ampdb.pe.plan.SessionSettings;
import io.ampdb.proto.session.Event;
import io.ampdb.proto.session.Failure;
import io.ampdb.proto.session.Input;
import io.ampdb.proto.session.Request;
import io.ampdb.proto.session.TransactionState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request and its answer. Any thread may call any method, except that the two which block must stay off the event
 * loop. Every exchange must be ended, cancelled or not: the session takes no other request until then. Whatever is
 * sent after the end is dropped.
 */
public interface Exchange {
    Request request();

    /** The client's session key mixed with the user's name, so that no user can pose as another's request. */
    long sessionKey();

    /** What the AMPs remember the request's outcome under, together with its sequence. */
    default long outcomeKey() {
        return sessionKey();
    }

    /** Null unless the request is a statement of a procedure. */
    default @Nullable Embedding embedding() {
        return null;
    }

    /** A value for each of the embedding's variables. */
    default List<Vector> variables() {
        return List.of();
    }

    SessionSettings settings();

    /** What was last given to {@link #keepQuickPlan} in this session. Both are only for the event loop. */
    default @Nullable QuickPlan lastQuickPlan() {
        return null;
    }

    default void keepQuickPlan(QuickPlan plan) {}

    /** Changes the session from now on, and tells the client. */
    void changeSettings(SessionSettings settings);

    /** The session's number in the dictionary's views. */
    default int sessionId() {
        return QueryLog.sessionIdOf(sessionKey());
    }

    /** What the client was last told. */
    boolean hasTemporaryTables();

    /** Tells the client, if that is news. */
    void noteTemporaryTables(boolean any);

    QueryBands queryBands();

    /** Tells the client, if that is news. */
    void changeQueryBands(QueryBands bands);

    TransactionState transactionState();

    /** Takes over what the open transaction holds, if anything, until {@link #changeTransaction} gives it back. */
    @Nullable
    OpenWork takeOpenWork();

    /** Tells the client if the state is new. The work is closed when the session ends, at once if it already has. */
    void changeTransaction(TransactionState state, @Nullable OpenWork work);

    /** Whether the client cancelled only because it wants no more rows. */
    boolean areRowsUnwanted();

    /** Never blocks. Events are held until {@link #flush} or the end, so a short answer is one message. */
    void send(Event event);

    void flush();

    /** Whether the client has room for more rows. */
    boolean hasCredit();

    /** Flushes, and blocks until {@link #hasCredit}. Throws CANCELLED. */
    void awaitCredit();

    /** Blocks for the client's next text or parameters and credits it for them. Null at the end. Throws CANCELLED. */
    @Nullable
    Input nextInput();

    /**
     * Adds an action, which must not block, to run once if the client cancels, logs off or vanishes before the end. It
     * runs at once if that has already happened.
     */
    void onCancel(Runnable action);

    /** Ends the exchange in success. */
    void finish();

    /** Ends the exchange in failure. Events that were not flushed are dropped. */
    void fail(Failure failure);
}
