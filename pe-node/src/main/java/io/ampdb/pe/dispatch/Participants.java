package io.ampdb.pe.dispatch;

import com.google.protobuf.ByteString;
import io.ampdb.bynet.Bynet;
import io.ampdb.bynet.Conversation;
import io.ampdb.bynet.Messages;
import io.ampdb.bynet.NodeId;
import io.ampdb.bynet.Service;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.proto.transaction.Command;
import io.ampdb.proto.transaction.Holdup;
import io.ampdb.proto.transaction.Report;
import io.ampdb.proto.transaction.TransactionKey;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One transaction's conversations with AMPs. The request's thread waits on them together, so a failure on any AMP ends the
 * wait for every other.
 */
final class Participants implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Participants.class);

    private final Bynet bynet;
    private final TransactionKey transaction;
    private volatile Thread waiter = Thread.currentThread();
    private final Map<Integer, Link> byAmp = new TreeMap<>();
    private @Nullable AmpException failure;
    private boolean committing;

    /** The number of the request that can be cancelled by itself, or 0. */
    private int cancellable;

    /** Null while it has a request. */
    private @Nullable Long idleSinceNanos;

    Participants(Bynet bynet, TransactionKey transaction) {
        this.bynet = bynet;
        this.transaction = transaction;
    }

    synchronized Link to(int amp) {
        throwIfFailed();
        return byAmp.computeIfAbsent(amp, Link::new);
    }

    synchronized List<Link> all() {
        return new ArrayList<>(byAmp.values());
    }

    /** Stops the transaction, unless it may already have committed. From any thread. */
    void cancel() {
        synchronized (this) {
            if (committing) {
                return;
            }
            fail(AmpException.cancelled());
        }
        close();
    }

    /** Makes the calling thread the one that waits. */
    void adopt() {
        waiter = Thread.currentThread();
    }

    /** Returns what cancels this one of several requests, from any thread. Throws if the transaction failed while idle. */
    synchronized Runnable beginRequest(int number) {
        adopt();
        idleSinceNanos = null;
        throwIfFailed();
        cancellable = number;
        return () -> cancelRequest(number);
    }

    /** The request can no longer be cancelled. Throws if it was. */
    synchronized void endRequest() {
        throwIfFailed();
        cancellable = 0;
    }

    /** The transaction stays open until the session's next request. */
    synchronized void becomeIdle() {
        idleSinceNanos = System.nanoTime();
    }

    private synchronized void giveWayIfIdle(Holdup holdup) {
        if (failure == null
                && idleSinceNanos != null
                && System.nanoTime() - idleSinceNanos >= TimeUnit.MILLISECONDS.toNanos(holdup.getIdleMillis())) {
            LOG.warn(
                    "Rolling back the idle transaction of session {}, which keeps {} from being copied to AMP {}.",
                    transaction.getSession(),
                    holdup.getTable(),
                    holdup.getLearner());
            fail(TransactionErrors.heldUpCatchUp(holdup.getLearner()));
            byAmp.values().forEach(link -> link.send(Command.newBuilder().setFinish(Coordinator.ROLLBACK)));
        }
    }

    /** Has every AMP stop and undo a request, and drops what they still say of it. Returns false if one is gone. */
    boolean undo(int request) {
        synchronized (this) {
            cancellable = 0;
        }
        List<Link> links = all();
        links.forEach(link -> link.send(Command.newBuilder().setUndo(request)));
        for (Link link : links) {
            Report report;
            do {
                report = link.receiveRegardless();
            } while (report != null && !report.getUndone());
        }
        if (wasMisdirected()) {
            links.stream().filter(link -> link.openedBy == request).forEach(this::dismiss);
        }
        synchronized (this) {
            boolean whole = byAmp.values().stream().noneMatch(Link::hasNews);
            failure = whole ? null : failure;
            return whole;
        }
    }

    private synchronized boolean wasMisdirected() {
        return failure != null
                && (failure.code() == ErrorCode.STALE_PLAN || failure.code() == ErrorCode.NODE_UNAVAILABLE);
    }

    /** The AMP has failed or given its slices away, perhaps. The transaction has nothing there, and must not end with it. */
    private void dismiss(Link link) {
        link.send(Command.newBuilder().setFinish(Coordinator.ROLLBACK));
        Report report;
        do {
            report = link.receiveRegardless();
        } while (report != null);
        synchronized (this) {
            byAmp.remove(link.amp);
        }
    }

    private synchronized void cancelRequest(int number) {
        if (cancellable == number) {
            fail(AmpException.cancelled());
            byAmp.values().stream().filter(link -> link.begun).forEach(Link::askToStop);
        }
    }

    /** The point after which the client can no longer cancel. */
    synchronized void beginCommit() {
        throwIfFailed();
        committing = true;
    }

    /** Blocks until one of these has a report. */
    Link awaitAny(Collection<Link> links) {
        while (true) {
            synchronized (this) {
                throwIfFailed();
                for (Link link : links) {
                    if (link.hasNews()) {
                        return link;
                    }
                }
            }
            LockSupport.park(this);
        }
    }

    /** Each AMP rolls back, unless it has prepared. */
    @Override
    public void close() {
        all().forEach(link -> link.conversation.close());
    }

    private void awaitUntil(BooleanSupplier condition) {
        while (true) {
            synchronized (this) {
                if (condition.getAsBoolean()) {
                    return;
                }
            }
            LockSupport.park(this);
        }
    }

    private void fail(AmpException cause) {
        if (failure == null) {
            failure = cause;
        }
        LockSupport.unpark(waiter);
    }

    private void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }

    /** The conversation with one AMP. */
    final class Link implements Conversation.Listener {
        final int amp;

        /** A slice that the transaction has written there. */
        @Nullable
        Integer writtenSlice;

        private final int openedBy = cancellable;
        private final Conversation conversation;
        private final Queue<Arrival> arrivals = new ArrayDeque<>(2);
        private volatile boolean begun;
        private boolean ended;

        private record Arrival(Report report, int messageBytes) {}

        private Link(int amp) {
            this.amp = amp;
            this.conversation = bynet.open(NodeId.amp(amp), Service.TRANSACTION, this);
        }

        void send(Command.Builder command) {
            if (!begun) {
                command.setTransaction(transaction);
            }
            conversation.send(command.build().toByteString());
            begun = true;
        }

        /** From any thread. Unlike ending the conversation, this leaves the AMP able to say what became of the step. */
        void askToStop() {
            conversation.send(Command.newBuilder().setStop(true).build().toByteString());
        }

        /** Blocks while the AMP is behind with what it was sent. */
        void awaitCredit() {
            if (!conversation.awaitCredit()) {
                awaitUntil(() -> failure != null || ended);
            }
            synchronized (Participants.this) {
                throwIfFailed();
            }
        }

        /** The next report. Throws if the transaction has failed anywhere. */
        Report receive() {
            awaitAny(List.of(this));
            Report report = take();
            if (report == null) {
                throw AmpException.ampUnavailable(amp);
            }
            return report;
        }

        /** The next report whatever has happened elsewhere, perhaps a failure; or null if the AMP was lost. */
        @Nullable
        Report receiveRegardless() {
            awaitUntil(this::hasNews);
            return take();
        }

        @Override
        public void onMessage(ByteString message) {
            Report report = Messages.parse(Report.parser(), message);
            if (report.hasHoldup()) {
                conversation.release(message.size());
                giveWayIfIdle(report.getHoldup());
                return;
            }
            synchronized (Participants.this) {
                arrivals.add(new Arrival(report, message.size()));
                if (report.hasFailure()) {
                    fail(AmpException.from(report.getFailure()));
                }
            }
            LockSupport.unpark(waiter);
        }

        @Override
        public void onEnd(boolean peerLost) {
            synchronized (Participants.this) {
                ended = true;
                if (peerLost) {
                    fail(AmpException.ampUnavailable(amp));
                }
            }
            LockSupport.unpark(waiter);
        }

        private boolean hasNews() {
            return ended || !arrivals.isEmpty();
        }

        private @Nullable Report take() {
            Arrival arrival;
            synchronized (Participants.this) {
                arrival = arrivals.poll();
            }
            if (arrival == null) {
                return null;
            }
            conversation.release(arrival.messageBytes);
            return arrival.report;
        }
    }
}
