package io.ampdb.client.transport;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.grpc.netty.shaded.io.netty.channel.IoHandlerContext;
import io.grpc.netty.shaded.io.netty.channel.SingleThreadIoEventLoop;
import io.grpc.netty.shaded.io.netty.channel.epoll.Epoll;
import io.grpc.netty.shaded.io.netty.channel.epoll.EpollIoHandler;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.util.ResourceLeakDetector;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The driver's one event loop. It has a thread of its own, which stands aside while a single session makes one request after
 * another. That session's thread then borrows the loop for each request, and so neither wakes a thread nor is woken by one.
 */
final class NetworkLoop extends SingleThreadIoEventLoop {
    static final NetworkLoop INSTANCE = new NetworkLoop();

    /** The longest that a borrower waits for its answer. */
    private static final long PATIENCE_NANOS = MILLISECONDS.toNanos(2);

    /** How often the own thread looks whether borrowers still come. Whoever needs it sooner summons it. */
    private static final long STAND_ASIDE_NANOS = MILLISECONDS.toNanos(20);

    private static final long TASK_NANOS_PER_TURN = MILLISECONDS.toNanos(100);

    /** So many requests in a row do not come from one of several busy sessions by chance. */
    private static final int MIN_STREAK = 8;

    private final AtomicBoolean free = new AtomicBoolean();
    private final Borrowing borrowing = new Borrowing();
    private volatile @Nullable Thread runner;
    private volatile @Nullable Thread ownThread;
    private volatile boolean summoned;
    private volatile long lastSession;

    /** A lost update only makes the loop change hands sooner or later. */
    private volatile long streak;

    private boolean mayStandAside;

    static {
        // The driver's jar has a Netty of its own, which would take a stack trace for one buffer in every 128.
        ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    }

    NetworkLoop() {
        super(
                null,
                new DefaultThreadFactory("ampdb-jdbc", true),
                Epoll.isAvailable() ? EpollIoHandler.newFactory() : NioIoHandler.newFactory());
    }

    /** Notes that a session begins a request. If it returns true, the caller runs the loop, and must call {@link #giveBack}. */
    boolean tryBorrow(long session) {
        streak = session == lastSession ? streak + 1 : 0;
        lastSession = session;
        if (streak < MIN_STREAK || !free.compareAndSet(true, false)) {
            return false;
        }
        runner = Thread.currentThread();
        return true;
    }

    /** For a borrower: runs the loop until the condition holds, or for a moment. */
    void runUntil(BooleanSupplier answered) {
        borrowing.endNanos = System.nanoTime() + PATIENCE_NANOS;
        runAllTasks(TASK_NANOS_PER_TURN);
        while (!answered.getAsBoolean() && borrowing.delayNanos(System.nanoTime()) > 0) {
            ioHandler().run(borrowing);
            runAllTasks(TASK_NANOS_PER_TURN);
        }
    }

    /** @param finished whether the borrower's request needs nothing more of the loop */
    void giveBack(boolean finished) {
        release();
        if (!finished || streak < MIN_STREAK) {
            summon();
        }
    }

    /** For the loop: a session's request has ended. */
    void noteEnd(long session) {
        mayStandAside = session == lastSession && streak >= MIN_STREAK && Epoll.isAvailable();
    }

    @Override
    public boolean inEventLoop(Thread thread) {
        return thread.equals(runner);
    }

    @Override
    public void execute(Runnable task) {
        super.execute(task);
        if (free.get()) {
            summon();
        }
    }

    @Override
    protected void run() {
        ownThread = Thread.currentThread();
        runner = ownThread;
        ioHandler().initialize();
        while (!confirmShutdown()) {
            mayStandAside = false;
            runIo();
            runAllTasks(TASK_NANOS_PER_TURN);
            if (mayStandAside) {
                standAside();
            }
        }
    }

    private void standAside() {
        summoned = false;
        release();
        boolean wanted;
        do {
            long before = streak;
            LockSupport.parkNanos(this, STAND_ASIDE_NANOS);
            wanted = summoned || streak <= before;
        } while (!wanted || !free.compareAndSet(true, false));
        runner = ownThread;
    }

    /** Whoever adds a task after the look at the queue finds the loop free, and summons the thread. */
    private void release() {
        runner = null;
        free.set(true);
        if (summoned || pendingTasks() > 0) {
            summon();
        }
    }

    private void summon() {
        summoned = true;
        LockSupport.unpark(ownThread);
    }

    private final class Borrowing implements IoHandlerContext {
        private long endNanos;

        @Override
        public boolean canBlock() {
            return !hasTasks();
        }

        @Override
        public long delayNanos(long nowNanos) {
            return Math.max(0, endNanos - nowNanos);
        }

        @Override
        public long deadlineNanos() {
            return endNanos;
        }
    }
}
