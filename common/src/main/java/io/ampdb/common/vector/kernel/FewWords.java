package io.ampdb.common.vector.kernel;

import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A small set of longs in which no two share a slot, so that a test has no branch to mispredict. */
final class FewWords {
    private static final int MAX_WORDS = 32;
    private static final int MAX_ATTEMPTS = 16;

    private final long multiplier;
    private final int shift;

    /** A slot without a word of its own holds one that belongs in another. */
    private final long[] slots;

    private FewWords(long multiplier, int slotCount, long anyWord) {
        this.multiplier = multiplier;
        shift = Long.numberOfLeadingZeros(slotCount - 1);
        slots = new long[slotCount];
        Arrays.fill(slots, anyWord);
    }

    /** Null if there are none or too many. */
    static @Nullable FewWords of(long[] words) {
        if (words.length == 0 || words.length > MAX_WORDS) {
            return null;
        }
        // With about the square of their number, most multipliers keep them apart.
        int slotCount = 2 * Integer.highestOneBit(words.length * words.length);
        for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
            FewWords set = new FewWords(Words.mix(attempt) | 1, slotCount, words[0]);
            if (set.fill(words)) {
                return set;
            }
        }
        return null;
    }

    /** 0 for a member, and otherwise 1. */
    int lacks(long word) {
        return Words.isNonZero(slots[slotOf(word)] ^ word);
    }

    private boolean fill(long[] words) {
        for (long word : words) {
            slots[slotOf(word)] = word;
        }
        int lost = 0;
        for (long word : words) {
            lost |= lacks(word);
        }
        return lost == 0;
    }

    private int slotOf(long word) {
        return (int) ((word * multiplier) >>> shift);
    }
}
