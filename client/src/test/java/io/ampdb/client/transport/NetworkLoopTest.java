package io.ampdb.client.transport;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.grpc.netty.shaded.io.netty.channel.epoll.Epoll;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class NetworkLoopTest {
    private final NetworkLoop loop = new NetworkLoop();
    private final AtomicInteger running = new AtomicInteger();

    @BeforeEach
    void needsEpoll() {
        assumeTrue(Epoll.isAvailable(), "The loop is lent only on epoll");
    }

    @AfterEach
    void stop() throws Exception {
        loop.shutdownGracefully(0, 0, SECONDS).get();
    }

    @Test
    void sessionsThatTakeTurnsLeaveTheLoopToItsThread() {
        for (int i = 0; i < 100; i++) {
            assertThat(request(i % 2)).isNotSameAs(Thread.currentThread());
        }
    }

    @Test
    void aTimerFiresAfterTheBorrowerHasGoneQuiet() throws Exception {
        borrow();
        Future<Thread> timer = loop.schedule(Thread::currentThread, 1, SECONDS);
        loop.giveBack(true);

        assertThat(timer.get().getName()).startsWith("ampdb-jdbc");
    }

    @Test
    void aBorrowerThatGetsNoAnswerStopsWaitingAndLeavesItsWorkToTheThread() throws Exception {
        borrow();
        loop.runUntil(() -> false);
        CompletableFuture<Thread> late = CompletableFuture.supplyAsync(Thread::currentThread, loop);
        loop.giveBack(false);

        assertThat(late.get().getName()).startsWith("ampdb-jdbc");
    }

    @Test
    void oneThreadAtATimeRunsItAndNoTaskIsLostWhileItChangesHands() throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        List<Future<Integer>> borrowings = new ArrayList<>();
        for (int session = 0; session < 3; session++) {
            int key = session;
            borrowings.add(threads.submit(() -> requestInBursts(key)));
        }
        threads.shutdown();
        for (Future<Integer> count : borrowings) {
            assertThat(count.get()).isPositive();
        }
    }

    /** Returns how many of them ran on this thread. */
    private int requestInBursts(int session) {
        Random random = new Random(session);
        int borrowed = 0;
        for (int burst = 0; burst < 200; burst++) {
            for (int i = random.nextInt(60); i > 0; i--) {
                borrowed += Thread.currentThread().equals(request(session)) ? 1 : 0;
            }
            LockSupport.parkNanos(random.nextInt(4_000_000));
        }
        return borrowed;
    }

    private void borrow() {
        while (!loop.tryBorrow(0)) {
            answer(0).join();
        }
    }

    /** Returns the thread that answered. */
    private Thread request(long session) {
        boolean borrowed = loop.tryBorrow(session);
        CompletableFuture<Thread> answer = answer(session);
        if (borrowed) {
            loop.runUntil(answer::isDone);
            loop.giveBack(answer.isDone());
        }
        return answer.join();
    }

    private CompletableFuture<Thread> answer(long session) {
        return CompletableFuture.supplyAsync(
                () -> {
                    assertThat(running.incrementAndGet()).isOne();
                    assertThat(loop.inEventLoop()).isTrue();
                    loop.noteEnd(session);
                    running.decrementAndGet();
                    return Thread.currentThread();
                },
                loop);
    }
}
