package io.ampdb.client.transport;

import io.ampdb.client.AmpdbException;
import io.ampdb.client.error.Errors;
import io.ampdb.proto.flow.Inputs;
import io.ampdb.proto.flow.StreamLimits;
import io.ampdb.proto.session.Cancel;
import io.ampdb.proto.session.Credit;
import io.ampdb.proto.session.Event;
import io.ampdb.proto.session.Failure;
import io.ampdb.proto.session.Input;
import io.ampdb.proto.session.Request;
import io.ampdb.proto.session.Response;
import io.ampdb.proto.session.StatementEnd;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One request and the events that answer it, under its session's lock. A failure is thrown as soon as it is known, ahead
 * of any events that came before it. A timeout or an interrupt cancels the request and then waits for its outcome.
 */
public final class Call {
    private static final int MAX_ATTEMPTS = 8;

    private static final long MAX_UNREAD_BYTES = Runtime.getRuntime().maxMemory() / 4;

    private final Session session;
    private final Request.Builder request;
    private final long startedNanos = System.nanoTime();
    private final long sequence;
    private final boolean mayWrite;
    private final boolean cancelOnClose;
    private final Patience patience;
    private final Queue<Event> events = new ArrayDeque<>(4);

    /** Warnings and generated keys, which are no part of the results. */
    private final List<Event> notes = new ArrayList<>(0);

    private long unreadBytes;
    private long uncreditedRowBytes;
    private long uncreditedInputBytes;
    private boolean inputOpen;
    private boolean cancelled;

    /** The program has seen some of the answer. */
    private boolean shown;

    private volatile boolean discarding;
    private boolean ended;
    /** Makes the exception in the caller's thread, so that its stack trace is the caller's. */
    private @Nullable Supplier<SQLException> failure;

    Call(Session session, Request.Builder request, boolean cancelOnClose, int timeoutSeconds) {
        this.request = request;
        this.session = session;
        this.sequence = request.getSequence();
        this.mayWrite = request.hasExecute() || Inputs.follow(request);
        this.inputOpen = Inputs.follow(request);
        this.cancelOnClose = cancelOnClose;
        this.patience = new Patience(session, timeoutSeconds, mayWrite);
    }

    /** Allows the whole timeout again, so that the time a program spends between fetches does not count. */
    public void restartTimeout() {
        patience.restart();
    }

    /** Waits for the next event and leaves it there. Null means that the request has committed. */
    public @Nullable Event peek() throws SQLException {
        session.lock.lock();
        try {
            await(() -> !events.isEmpty());
            throwIfFailed();
            shown |= !events.isEmpty();
            return events.peek();
        } finally {
            session.lock.unlock();
        }
    }

    /** As {@link #peek}, but removes the event. */
    public @Nullable Event take() throws SQLException {
        session.lock.lock();
        try {
            Event event = peek();
            events.poll();
            if (event != null && !ended) {
                unreadBytes -= rowBytes(event);
                if (uncreditedRowBytes - unreadBytes >= StreamLimits.WINDOW_BYTES / 4) {
                    credit(uncreditedRowBytes - unreadBytes);
                }
            }
            return event;
        } finally {
            session.lock.unlock();
        }
    }

    /** Waits for the end of the request, or until the PE may send no more rows. */
    public void fetchWindow() {
        session.lock.lock();
        try {
            await(() -> uncreditedRowBytes >= StreamLimits.WINDOW_BYTES);
        } finally {
            session.lock.unlock();
        }
    }

    /** Waits for the end of the request, keeping its rows in memory. Its failure is left for whoever reads them. */
    public void fetchRest() throws SQLException {
        session.lock.lock();
        try {
            if (inputOpen && !ended && !cancelled) {
                throw Errors.misuse("A load or batch is under way on this connection. Finish or close it first.");
            }
            restartTimeout();
            while (!ended) {
                if (unreadBytes > MAX_UNREAD_BYTES) {
                    throw Errors.limitExceeded("The unread rows of this connection's open result would take over a"
                            + " quarter of the heap. Read or close it first, or use another connection.");
                }
                credit(uncreditedRowBytes);
                await(() -> uncreditedRowBytes > 0);
            }
        } finally {
            session.lock.unlock();
        }
    }

    /** The first StatementEnd that has arrived and is not yet taken. */
    public @Nullable StatementEnd arrivedStatementEnd() {
        session.lock.lock();
        try {
            for (Event event : events) {
                if (event.hasStatementEnd()) {
                    return event.getStatementEnd();
                }
            }
            return null;
        } finally {
            session.lock.unlock();
        }
    }

    /** Hands over the warnings, or the generated keys, that have arrived so far. */
    public List<Event> takeNotes(Event.KindCase kind) {
        session.lock.lock();
        try {
            List<Event> taken =
                    notes.stream().filter(note -> note.getKindCase() == kind).toList();
            notes.removeIf(note -> note.getKindCase() == kind);
            return taken;
        } finally {
            session.lock.unlock();
        }
    }

    /** If so, its answer may be only the outcome of an earlier attempt, with no notes. */
    public boolean wasRepeated() {
        return request.getAttempt() > 0;
    }

    /** Blocks while the PE is behind, and throws if the request has failed. */
    public void send(Input input) throws SQLException {
        session.lock.lock();
        try {
            await(() -> !request.getOutcomeOnly()
                    && (input.getEnd() || uncreditedInputBytes < StreamLimits.WINDOW_BYTES || unreadBytes > 0));
            throwIfFailed();
            if (unreadBytes > 0) {
                // Each end would wait for the other's credit.
                throw Errors.misuse("A batch cannot hold a query.");
            }
            if (!inputOpen || discarding) {
                throw Errors.misuse("The load is already finished or closed.");
            }
            session.send(Request.newBuilder().setSequence(sequence).setInput(input));
            uncreditedInputBytes += input.getSerializedSize();
            inputOpen = !input.getEnd();
        } finally {
            session.lock.unlock();
        }
    }

    /** Whether the call was closed, or its failure has been thrown. */
    public boolean isDiscarding() {
        return discarding;
    }

    public void endInput() throws SQLException {
        send(Input.newBuilder().setEnd(true).build());
    }

    /** Never blocks. The request still ends in its own time, and may yet succeed. */
    public void cancel() {
        session.lock.lock();
        try {
            if (!ended && !cancelled && (mayWrite || request.hasBackup())) {
                cancelled = true;
                session.sendSmall(
                        Request.newBuilder().setCancel(Cancel.newBuilder().setRowsUnwanted(discarding)), sequence);
            }
        } finally {
            session.lock.unlock();
        }
    }

    /**
     * Drops the rest of the answer. A request that may be cancelled is. Any other runs to its end, and a failure that
     * nobody has seen yet is thrown here.
     */
    public void close() throws SQLException {
        session.lock.lock();
        try {
            boolean seen = discarding;
            discarding = true;
            events.clear();
            unreadBytes = 0;
            if (cancelOnClose || inputOpen) {
                cancel();
            } else if (!seen) {
                fetchRest();
                throwIfFailed();
            }
        } finally {
            session.lock.unlock();
        }
    }

    void receive(Response response) {
        for (int i = 0; i < response.getEventsCount(); i++) {
            Event event = response.getEvents(i);
            switch (event.getKindCase()) {
                case CREDIT -> uncreditedInputBytes -= event.getCredit().getBytes();
                case SESSION_STATE -> session.changeState(event.getSessionState());
                case WARNING, GENERATED_KEYS -> notes.add(event);
                case FAILURE -> fail(event.getFailure());
                default -> keep(event, response.getLast() ? 0 : rowBytes(event));
            }
        }
        ended = response.getLast();
    }

    boolean hasNews() {
        return ended || !events.isEmpty();
    }

    boolean mayBeRepeated() {
        return request.getAttempt() + 1 < MAX_ATTEMPTS;
    }

    /** The request for another PE. It runs there only if the program cannot tell, and otherwise just learns its outcome. */
    Request.Builder repeat() {
        boolean tookInput = Inputs.follow(request);
        events.clear();
        notes.clear();
        unreadBytes = 0;
        uncreditedRowBytes = 0;
        return request.setAttempt(request.getAttempt() + 1)
                .setAgeMillis(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos))
                .setOutcomeOnly(shown || cancelled || tookInput);
    }

    void lose(String cause) {
        // Without the end of its input, a request cannot have committed.
        failure = mayWrite && !inputOpen ? () -> Errors.outcomeUnknown(cause) : () -> Errors.connectionLost(cause);
        ended = true;
    }

    private void fail(Failure reported) {
        notes.clear();
        boolean byTimeout = patience.hasTimedOut() && reported.getCode() == Errors.CANCELLED;
        failure = () -> byTimeout
                ? Errors.timedOut(patience.timeoutSeconds, reported.getMessage())
                : new AmpdbException(reported);
    }

    private void keep(Event event, int rowBytes) {
        uncreditedRowBytes += rowBytes;
        if (!discarding) {
            unreadBytes += rowBytes;
            events.add(event);
        }
    }

    private void throwIfFailed() throws SQLException {
        if (failure != null) {
            discarding = true;
            events.clear();
            throw failure.get();
        }
    }

    private void credit(long bytes) {
        if (bytes > 0) {
            uncreditedRowBytes -= bytes;
            session.sendSmall(Request.newBuilder().setCredit(Credit.newBuilder().setBytes((int) bytes)), sequence);
        }
    }

    /** Returns once the condition holds or the request has ended. */
    private void await(BooleanSupplier condition) {
        boolean interrupted = false;
        long beganNanos = session.networkTimeoutMillis() == 0 ? startedNanos : System.nanoTime();
        while (!ended && !condition.getAsBoolean()) {
            try {
                if (session.isBetweenPes()) {
                    session.move();
                } else if (!patience.await(beganNanos)) {
                    cancel();
                }
            } catch (InterruptedException e) {
                interrupted = true;
                cancel();
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static int rowBytes(Event event) {
        return event.hasRows() ? event.getRows().getSerializedSize() : 0;
    }
}
