package io.ampdb.pe.session;

import io.ampdb.common.model.QueryBands;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.pe.dictionary.QueryLog;
import io.ampdb.pe.dictionary.SessionList;
import io.ampdb.pe.plan.QuickPlan;
import io.ampdb.pe.plan.SessionSettings;
import io.ampdb.proto.flow.Inputs;
import io.ampdb.proto.flow.Outbox;
import io.ampdb.proto.flow.StreamLimits;
import io.ampdb.proto.session.Cancel;
import io.ampdb.proto.session.Credit;
import io.ampdb.proto.session.Event;
import io.ampdb.proto.session.Failure;
import io.ampdb.proto.session.Input;
import io.ampdb.proto.session.Request;
import io.ampdb.proto.session.Response;
import io.ampdb.proto.session.TransactionState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An exchange with a real client. The event loop feeds it input, credits and cancellation; its monitor guards all. */
final class ClientExchange implements Exchange {
    /** What a queued Input costs beyond its bytes, so that tiny ones cannot fill the heap unnoticed. */
    private static final int INPUT_OVERHEAD_BYTES = 256;

    private final Request request;
    private final Session session;
    private final Outbox<Response> outbox;
    private final Quota memory;
    private final long startedNanos = System.nanoTime();

    private final List<Event> held = new ArrayList<>(3);
    private final List<Runnable> cancelActions = new ArrayList<>(1);
    private final Queue<Input> inputs = new ArrayDeque<>(0);
    private long uncreditedRowBytes;
    private long uncreditedInputBytes;
    private long heldMemoryBytes;
    private boolean inputEnded;
    private boolean ended;
    private volatile boolean rowsUnwanted;
    private @Nullable AmpException cancelReason;

    ClientExchange(Request request, Session session, Outbox<Response> outbox, Quota memory) {
        this.request = request;
        this.session = session;
        this.outbox = outbox;
        this.memory = memory;
        this.inputEnded = !Inputs.follow(request);
        this.heldMemoryBytes = request.getSerializedSize();
        memory.take(heldMemoryBytes);
    }

    SessionList.Running running() {
        return new SessionList.Running(
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos), QueryLog.textOf(request));
    }

    @Override
    public Request request() {
        return request;
    }

    @Override
    public long sessionKey() {
        return session.key;
    }

    @Override
    public SessionSettings settings() {
        return session.settings.withFieldMode(request.getExecute().getFieldMode());
    }

    @Override
    public @Nullable QuickPlan lastQuickPlan() {
        return session.lastQuickPlan;
    }

    @Override
    public void keepQuickPlan(QuickPlan plan) {
        session.lastQuickPlan = plan;
    }

    @Override
    public void changeSettings(SessionSettings settings) {
        session.settings = settings;
        send(session.stateEvent());
    }

    @Override
    public QueryBands queryBands() {
        return session.bands;
    }

    @Override
    public void changeQueryBands(QueryBands bands) {
        if (!bands.equals(session.bands)) {
            session.bands = bands;
            send(session.stateEvent());
        }
    }

    @Override
    public boolean hasTemporaryTables() {
        return session.hasTemporaryTables;
    }

    @Override
    public void noteTemporaryTables(boolean any) {
        if (any != session.hasTemporaryTables) {
            session.hasTemporaryTables = any;
            send(session.stateEvent());
        }
    }

    @Override
    public TransactionState transactionState() {
        return session.transactionState;
    }

    @Override
    public @Nullable OpenWork takeOpenWork() {
        return session.takeWork();
    }

    @Override
    public void changeTransaction(TransactionState state, @Nullable OpenWork work) {
        if (work != null) {
            session.keep(work);
        }
        if (!state.equals(session.transactionState)) {
            session.transactionState = state;
            send(session.stateEvent());
        }
    }

    @Override
    public boolean areRowsUnwanted() {
        return rowsUnwanted;
    }

    @Override
    public synchronized void send(Event event) {
        if (!ended) {
            held.add(event);
            uncreditedRowBytes += event.hasRows() ? event.getRows().getSerializedSize() : 0;
        }
    }

    @Override
    public synchronized void flush() {
        if (!held.isEmpty()) {
            respondWithHeld(false);
        }
    }

    @Override
    public synchronized boolean hasCredit() {
        return uncreditedRowBytes < StreamLimits.WINDOW_BYTES;
    }

    @Override
    public synchronized void awaitCredit() {
        flush();
        checkActive();
        while (!hasCredit()) {
            awaitClient();
        }
    }

    @Override
    public synchronized @Nullable Input nextInput() {
        checkActive();
        while (inputs.isEmpty() && !inputEnded) {
            awaitClient();
        }
        Input input = inputs.poll();
        if (input != null) {
            int bytes = input.getSerializedSize();
            uncreditedInputBytes -= bytes;
            releaseMemory(bytes + INPUT_OVERHEAD_BYTES);
            Event.Builder credit =
                    Event.newBuilder().setCredit(Credit.newBuilder().setBytes(bytes));
            outbox.add(responseTo(request).addEvents(credit).build());
        }
        return input;
    }

    @Override
    public void onCancel(Runnable action) {
        synchronized (this) {
            if (cancelReason == null) {
                cancelActions.add(action);
                return;
            }
        }
        action.run();
    }

    @Override
    public synchronized void finish() {
        if (ended) {
            return;
        }
        ended = true;
        inputs.clear();
        releaseMemory(heldMemoryBytes);
        session.underWay = null;
        respondWithHeld(true);
        notifyAll();
    }

    @Override
    public synchronized void fail(Failure failure) {
        // The session keeps its changed settings, so the client must still hear of them.
        held.removeIf(event -> !event.hasSessionState());
        Failure cause = cancelReason != null
                        && cancelReason.code() != ErrorCode.CANCELLED
                        && failure.getCode() == ErrorCode.CANCELLED.number()
                ? cancelReason.toFailure()
                : failure;
        send(Event.newBuilder().setFailure(cause).build());
        finish();
    }

    synchronized void receiveCredit(Credit credit) {
        uncreditedRowBytes = Math.max(0, uncreditedRowBytes - Integer.toUnsignedLong(credit.getBytes()));
        notifyAll();
    }

    /** Throws if the client broke the protocol or a limit. */
    synchronized void receiveInput(Input input) {
        if (ended || cancelReason != null) {
            return;
        }
        if (inputEnded) {
            throw SessionGroup.misuse("Input came for a request that takes no more.");
        }
        if (input.getEnd()) {
            inputEnded = true;
        } else if (!Inputs.suits(input, request)) {
            throw SessionGroup.misuse(
                    "A Load takes text as Input, an Execute takes parameters, and a Restore tables and rows.");
        } else if (uncreditedInputBytes >= StreamLimits.WINDOW_BYTES) {
            throw SessionGroup.misuse("Input came without credit.");
        } else {
            int bytes = input.getSerializedSize();
            memory.take(bytes + INPUT_OVERHEAD_BYTES);
            heldMemoryBytes += bytes + INPUT_OVERHEAD_BYTES;
            uncreditedInputBytes += bytes;
            inputs.add(input);
        }
        notifyAll();
    }

    void receiveCancel(Cancel cancel) {
        rowsUnwanted = cancel.getRowsUnwanted();
        cancel(AmpException.cancelled());
    }

    /** Asks the runner to stop. If it does, the client is told this reason. */
    void cancel(AmpException reason) {
        List<Runnable> actions;
        synchronized (this) {
            if (ended || cancelReason != null) {
                return;
            }
            cancelReason = reason;
            actions = List.copyOf(cancelActions);
            notifyAll();
        }
        // Outside the monitor, because the actions take the runner's own locks.
        actions.forEach(Runnable::run);
    }

    static Response.Builder responseTo(Request request) {
        return Response.newBuilder().setSession(request.getSession()).setSequence(request.getSequence());
    }

    private void respondWithHeld(boolean last) {
        Response.Builder response = responseTo(request);
        int responseBytes = 0;
        for (Event event : held) {
            if (responseBytes > 0 && responseBytes + event.getSerializedSize() > StreamLimits.GATHER_BYTES) {
                outbox.add(response.build());
                response = responseTo(request);
                responseBytes = 0;
            }
            response.addEvents(event);
            responseBytes += event.getSerializedSize();
        }
        held.clear();
        outbox.add(response.setLast(last).build());
    }

    private void releaseMemory(long bytes) {
        heldMemoryBytes -= bytes;
        memory.release(bytes);
    }

    @SuppressWarnings("WaitNotInLoop") // Both callers loop.
    private void awaitClient() {
        try {
            wait();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw AmpException.cancelled();
        }
        checkActive();
    }

    private void checkActive() {
        if (ended || cancelReason != null) {
            throw AmpException.cancelled();
        }
    }
}
