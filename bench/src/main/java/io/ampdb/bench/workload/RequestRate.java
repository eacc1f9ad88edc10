package io.ampdb.bench.workload;

import io.ampdb.bench.engine.Engine;
import io.ampdb.bench.engine.Stopwatch;
import io.ampdb.bench.engine.Testbed;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;

/** Requests a second, from sessions that each have a thread and make one request after another. */
record RequestRate(double perSecond, int sessions) {
    /** More sessions than this get virtual threads, as a program with so many would give them. */
    private static final int MAX_PLATFORM_THREADS = 256;

    /** Makes one request and checks its answer. */
    interface Request {
        void run() throws SQLException;
    }

    /** Prepares one session's request. */
    interface Client {
        Request prepare(Connection connection) throws SQLException;
    }

    /** ampdb against PostgreSQL, each at its best number of sessions. The target is a multiple of PostgreSQL's rate. */
    static Row compare(String work, Testbed testbed, Client ownClient, Client peerClient, Effort effort, Target target)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        warmUp(testbed, ownClient, peerClient, effort.mostSessions(), effort);
        RequestRate own = new RequestRate(0, 0);
        RequestRate peer = own;
        for (int sessions : effort.sessions()) {
            own = own.orBetter(measure(testbed.ampdb(), ownClient, sessions, effort.seconds()));
            peer = peer.orBetter(measure(testbed.postgres(), peerClient, sessions, effort.seconds()));
        }
        return own.against(peer, work, target);
    }

    static void warmUp(Testbed testbed, Client ownClient, Client peerClient, int sessions, Effort effort)
            throws IOException, SQLException, InterruptedException, ExecutionException {
        System.err.println("Warming up.");
        measure(testbed.ampdb(), ownClient, sessions, 2 * effort.seconds());
        measure(testbed.postgres(), peerClient, sessions, 2 * effort.seconds());
        System.err.println("Timing.");
    }

    Row against(RequestRate postgres, String work, Target target) {
        return Row.ofSpeed(work, toString(), "PostgreSQL", postgres.toString(), perSecond / postgres.perSecond, target);
    }

    /** Measures for so many seconds, after a third as long for the new sessions to warm up. */
    static RequestRate measure(Engine engine, Client client, int sessions, double seconds)
            throws SQLException, InterruptedException, ExecutionException {
        try (Sessions open = new Sessions(engine, client, sessions)) {
            Stopwatch warmUp = new Stopwatch();
            open.runUntil(() -> warmUp.seconds() >= seconds / 3);
            Stopwatch stopwatch = new Stopwatch();
            long requests = open.runUntil(() -> stopwatch.seconds() >= seconds);
            RequestRate rate = new RequestRate(requests / stopwatch.seconds(), sessions);
            System.err.println("  " + engine.name() + ": " + rate);
            return rate;
        }
    }

    /** Returns how many requests were made. */
    static long runUntil(Engine engine, Client client, int sessions, BooleanSupplier done)
            throws SQLException, InterruptedException, ExecutionException {
        try (Sessions open = new Sessions(engine, client, sessions)) {
            return open.runUntil(done);
        }
    }

    private static final class Sessions implements AutoCloseable {
        private final List<Connection> connections = new ArrayList<>();
        private final List<Request> requests = new ArrayList<>();
        private final ExecutorService threads;

        Sessions(Engine engine, Client client, int count) throws SQLException {
            threads = count > MAX_PLATFORM_THREADS
                    ? Executors.newVirtualThreadPerTaskExecutor()
                    : Executors.newCachedThreadPool();
            for (int session = 0; session < count; session++) {
                connections.add(engine.connect());
                requests.add(client.prepare(connections.get(session)));
            }
        }

        long runUntil(BooleanSupplier done) throws InterruptedException, ExecutionException {
            List<Future<Long>> counts = new ArrayList<>();
            for (Request request : requests) {
                counts.add(threads.submit(() -> {
                    long count = 0;
                    for (; !done.getAsBoolean(); count++) {
                        request.run();
                    }
                    return count;
                }));
            }
            long total = 0;
            for (Future<Long> count : counts) {
                total += count.get();
            }
            return total;
        }

        @Override
        public void close() throws SQLException {
            threads.shutdown();
            for (Connection connection : connections) {
                connection.close();
            }
        }
    }

    RequestRate orBetter(RequestRate other) {
        return other.perSecond > perSecond ? other : this;
    }

    @Override
    public String toString() {
        return "%,.0f/s at %,d session%s".formatted(perSecond, sessions, sessions == 1 ? "" : "s");
    }
}
