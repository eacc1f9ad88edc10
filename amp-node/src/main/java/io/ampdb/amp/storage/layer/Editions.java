package io.ampdb.amp.storage.layer;

import java.util.concurrent.atomic.AtomicLong;

/** Gives out the {@linkplain PageList#edition editions} of this process. */
public final class Editions {
    private static final AtomicLong LAST = new AtomicLong();

    private Editions() {}

    public static long next() {
        return LAST.incrementAndGet();
    }
}
