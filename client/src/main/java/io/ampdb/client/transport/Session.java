package io.ampdb.client.transport;

import io.ampdb.client.error.Errors;
import io.ampdb.proto.flow.Inputs;
import io.ampdb.proto.flow.StreamLimits;
import io.ampdb.proto.session.ClusterStatus;
import io.ampdb.proto.session.Event;
import io.ampdb.proto.session.GetStatus;
import io.ampdb.proto.session.Logon;
import io.ampdb.proto.session.Ping;
import io.ampdb.proto.session.Request;
import io.ampdb.proto.session.Response;
import io.ampdb.proto.session.SessionState;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * A session, on one PE at a time. If that PE is lost and there are others, whichever thread next needs it logs on to
 * another and repeats the request under way there, under the same ID.
 *
 * <p>It is thread-safe: one lock guards it and its calls. The event loop takes that lock to deliver responses, so
 * nothing blocks while holding it, unless it has {@linkplain NetworkLoop borrowed} the loop.
 */
public final class Session {
    /** Leaves room for the frame around a request. */
    private static final int MAX_REQUEST_BYTES = StreamLimits.MAX_FRAME_BYTES - 16;

    private static final NetworkLoop LOOP = NetworkLoop.INSTANCE;

    final ReentrantLock lock = new ReentrantLock();
    final Condition changed = lock.newCondition();

    private final Pes pes;
    private final Logon logon;

    /** Null while the session is between PEs. */
    private @Nullable Seat seat;

    private boolean moving;
    private volatile boolean manualCommit;
    private volatile int networkTimeoutMillis;
    private long lastSequence;
    private @Nullable Call underWay;
    private volatile SessionState state = SessionState.getDefaultInstance();
    private volatile @Nullable String lossCause;
    private volatile boolean closed;

    private Session(List<InetSocketAddress> addresses, Encryption encryption, Logon logon, int timeoutSeconds) {
        this.pes = new Pes(this, addresses, encryption, timeoutSeconds);
        this.logon =
                logon.toBuilder().setSessionKey(new SecureRandom().nextLong()).build();
    }

    /** Logs on to the first of these PEs that answers within the timeout. The addresses are unresolved. */
    public static Session open(
            List<InetSocketAddress> addresses, Encryption encryption, Logon logon, int timeoutSeconds)
            throws SQLException {
        Session session = new Session(addresses, encryption, logon, timeoutSeconds);
        session.lock.lock();
        try {
            session.seat = session.pes.logOn(session.logon);
            return session;
        } finally {
            session.lock.unlock();
        }
    }

    /** Whether requests from now on begin a transaction that lasts until COMMIT or ROLLBACK. */
    public void commitManually(boolean manual) {
        manualCommit = manual;
    }

    public boolean commitsManually() {
        return manualCommit;
    }

    /** How long a wait for the PE may last before the session is given up, or 0 for no limit. */
    public int networkTimeoutMillis() {
        return networkTimeoutMillis;
    }

    public void setNetworkTimeoutMillis(int millis) {
        networkTimeoutMillis = millis;
    }

    public SessionState state() {
        return state;
    }

    public boolean isOpen() {
        return !closed && lossCause == null;
    }

    /** Passes after a loss, which each call reports in its own way. */
    public void checkNotClosed() throws SQLException {
        if (closed) {
            throw Errors.closed();
        }
    }

    public void checkOpen() throws SQLException {
        checkNotClosed();
        if (lossCause != null) {
            throw Errors.connectionLost(lossCause);
        }
    }

    /**
     * Sends a request. If an earlier one is still returning rows, they are first fetched into memory.
     *
     * @param cancelOnClose whether closing the call early may cancel it, rather than wait for its end
     * @param timeoutSeconds 0 for none
     */
    public Call start(Request.Builder request, boolean cancelOnClose, int timeoutSeconds) throws SQLException {
        return start(request, cancelOnClose, timeoutSeconds, true);
    }

    /** Unless it may begin a transaction, the request commits by itself when none is open. */
    public Call start(Request.Builder request, boolean cancelOnClose, int timeoutSeconds, boolean mayBeginTransaction)
            throws SQLException {
        lock.lock();
        try {
            while (underWay != null || isBetweenPes()) {
                if (underWay != null) {
                    underWay.fetchRest();
                } else {
                    move();
                }
            }
            checkOpen();
            request.setSequence(++lastSequence)
                    .setManualCommit(manualCommit
                            && (mayBeginTransaction || state.getTransaction().getDepth() > 0));
            Call call = new Call(this, request, cancelOnClose, timeoutSeconds);
            if (!Inputs.follow(request) && LOOP.tryBorrow(logon.getSessionKey())) {
                try {
                    begin(call, request);
                    LOOP.runUntil(call::hasNews);
                } finally {
                    LOOP.giveBack(underWay == null);
                }
            } else {
                begin(call, request);
            }
            return call;
        } finally {
            lock.unlock();
        }
    }

    private void begin(Call call, Request.Builder request) throws SQLException {
        send(request);
        underWay = call;
        awaitAnswer(0);
    }

    /** Makes a request that one event answers. */
    public Event ask(Request.Builder request, int timeoutSeconds) throws SQLException {
        Call call = start(request, true, timeoutSeconds);
        call.fetchRest();
        Event answer = call.take();
        return answer == null ? Event.getDefaultInstance() : answer;
    }

    public ClusterStatus status(int timeoutSeconds) throws SQLException {
        return ask(Request.newBuilder().setGetStatus(GetStatus.getDefaultInstance()), timeoutSeconds)
                .getStatus();
    }

    /** Asks the PE, unless a request is under way: then the stream's own pings are watching it. */
    public boolean isAlive(int timeoutSeconds) {
        lock.lock();
        try {
            if (underWay == null) {
                ask(Request.newBuilder().setPing(Ping.getDefaultInstance()), timeoutSeconds);
            }
            return isOpen();
        } catch (SQLException e) {
            return false;
        } finally {
            lock.unlock();
        }
    }

    /** Closes the call under way, and logs off. */
    public void close() throws SQLException {
        lock.lock();
        try {
            if (underWay != null) {
                underWay.close();
            }
        } finally {
            lock.unlock();
            abort();
        }
    }

    /** Logs off without waiting for anything. */
    public void abort() {
        lock.lock();
        try {
            closed = true;
            leave("this program closed it");
        } finally {
            lock.unlock();
        }
    }

    /** What is sent between PEs is dropped, since the request that it belongs to will be repeated. */
    void send(Request.Builder request) throws SQLException {
        Request built = request.setSession(seat == null ? 0 : seat.number).build();
        if (built.getSerializedSize() > MAX_REQUEST_BYTES) {
            throw Errors.limitExceeded("The request takes " + built.getSerializedSize() + " bytes, and at most "
                    + MAX_REQUEST_BYTES + " can be sent at once. Split it, or use a batch of parameters.");
        }
        if (seat != null) {
            seat.stream.send(built);
        }
    }

    void sendSmall(Request.Builder request, long sequence) {
        if (seat != null) {
            seat.send(request.setSequence(sequence));
        }
    }

    void changeState(SessionState changedState) {
        state = changedState;
    }

    boolean isBetweenPes() {
        return seat == null && isOpen();
    }

    /** Finds another PE, or gives the session up. If another thread is at it, this one waits for that. */
    void move() {
        while (moving) {
            changed.awaitUninterruptibly();
        }
        if (!isBetweenPes()) {
            return;
        }
        moving = true;
        try {
            Seat found = pes.logOnAgain(logon.toBuilder()
                    .setDatabase(state.getDatabase())
                    .setCompatibility(state.getCompatibility())
                    .setReadUncommitted(state.getReadUncommitted())
                    .setRole(state.getRole())
                    .setDateForm(state.getDateForm())
                    .setTimeZone(state.getTimeZone())
                    .setSessionBand(state.getSessionBand())
                    .setTransactionBand(state.getTransaction().getDepth() > 0 ? state.getTransactionBand() : "")
                    .setLostTransaction(state.getTransaction())
                    .build());
            if (!isOpen()) {
                found.leave();
                return;
            }
            seat = found;
            if (underWay != null) {
                Request.Builder again = underWay.repeat();
                found.send(again);
                awaitAnswer(again.getAttempt());
            }
        } catch (SQLException failure) {
            giveUp("no other PE took the session (" + failure.getMessage() + ")");
        } finally {
            moving = false;
            changed.signalAll();
        }
    }

    void receive(Seat from, Response response) {
        lock.lock();
        try {
            if (from.logonAnswer == null) {
                from.logonAnswer = response;
            } else if (from == seat && underWay != null && response.getSequence() == lastSequence) {
                underWay.receive(response);
                if (response.getLast()) {
                    underWay = null;
                    from.waiting = false;
                    LOOP.noteEnd(logon.getSessionKey());
                }
            }
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** That PE can no longer be heard. */
    void lose(Seat lost, String cause) {
        lock.lock();
        try {
            lost.lossCause = cause;
            if (lost == seat && mayMove() && (underWay == null || underWay.mayBeRepeated())) {
                lost.leave();
                seat = null;
            } else if (lost == seat) {
                giveUp(cause);
            }
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** On another PE its global temporary tables would seem empty, with no error to say why. */
    private boolean mayMove() {
        return pes.areSeveral() && !state.getHasTemporaryTables();
    }

    void giveUp(String cause) {
        if (isOpen()) {
            String place = seat == null ? cause : seat.peName + ", " + cause;
            lossCause = place;
            leave(place);
        }
    }

    /** Patience doubles with each attempt, in case the PEs are not stopped but slow to reach. */
    private void awaitAnswer(int attempt) {
        if (seat != null) {
            seat.patienceTicks = mayMove() ? Seat.PATIENCE_TICKS << attempt : 0;
            seat.waiting = true;
        }
    }

    private void leave(String cause) {
        if (underWay != null) {
            underWay.lose(cause);
            underWay = null;
        }
        if (seat != null) {
            seat.leave();
            seat = null;
        }
        changed.signalAll();
    }
}
