package io.ampdb.amp.operator.keys;

import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Tells cheaply which values may be in a set. It can err only by keeping too much. */
public interface KeyFilter {
    /** A bitmap of this size stays in the processor's cache. */
    long SMALL_BYTES = 1 << 20;

    /** Writes the positions of the rows that may be in the set, ascending, and returns their number. */
    int select(Vector keys, int count, int[] positions);

    long retainedBytes();

    /**
     * A bitmap over the range of whole numbers, unless that is large and a Bloom filter would be much smaller.
     *
     * @param ready a bitmap of these keys that exists already
     */
    static KeyFilter of(Vector keys, SqlType type, @Nullable KeyBitmap ready, long maxBitmapBytes) {
        long worthwhileBytes = Math.max(SMALL_BYTES, 2 * BloomFilter.bytesFor(keys.size()));
        KeyBitmap bitmap = ready == null ? KeyBitmap.of(keys, Math.min(maxBitmapBytes, worthwhileBytes)) : ready;
        return bitmap == null || bitmap.bitsBytes() > worthwhileBytes ? BloomFilter.of(keys, type) : bitmap;
    }
}
