package io.ampdb.amp.operator.keys;

import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Collation;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.order.ValueOrder;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hashes keys to 64 bits, equal keys alike. It owes nothing to the row hash, of which one AMP's rows have only a narrow
 * range. Nothing stored depends on it.
 */
public final class KeyHasher {
    /** The row hash ends in the same scrambling, so it is this that keeps the two apart. */
    private static final long SEED = 0x2545_F491_4F6C_DD1DL;

    private static final long MULTIPLIER = 0xD6E8_FEB8_6659_FD93L;
    private static final long NULL_WORD = 0x5851_F42D_4C95_7F2DL;

    private final List<SqlType> types;
    private final @Nullable Entries[] entries;
    private long[] hashes = new long[0];
    private long[] words = new long[0];

    /** A column's latest dictionary. */
    private static final class Entries {
        final BytesVector dictionary;
        long rowsSeen;
        long @Nullable [] hashes;

        Entries(BytesVector dictionary) {
            this.dictionary = dictionary;
        }
    }

    /** The keys are the first columns of a batch, one for each type. */
    public KeyHasher(List<SqlType> types) {
        this.types = types;
        this.entries = new Entries[types.size()];
    }

    /** A hash for each row, valid until the next call. */
    public long[] hash(Batch keys) {
        int count = keys.rowCount();
        if (hashes.length < count) {
            hashes = new long[count];
            words = new long[count];
        }
        Arrays.fill(hashes, 0, count, SEED);
        for (int column = 0; column < types.size(); column++) {
            fillWords(keys.column(column), column, count);
            for (int row = 0; row < count; row++) {
                long hash = hashes[row];
                hashes[row] = (hash ^ (hash >>> 32)) * MULTIPLIER + words[row];
            }
        }
        for (int row = 0; row < count; row++) {
            hashes[row] = Words.mix(hashes[row]);
        }
        return hashes;
    }

    private void fillWords(Vector column, int position, int count) {
        switch (column) {
            case LongVector longs -> {
                System.arraycopy(longs.values(), 0, words, 0, count);
                long[] highs = longs.highs();
                for (int row = 0; highs != null && row < count; row++) {
                    // Adds nothing for a value that fits a long, which may come in a narrow vector next time.
                    words[row] += (highs[row] - (words[row] >> 63)) * MULTIPLIER;
                }
            }
            case DoubleVector doubles -> {
                for (int row = 0; row < count; row++) {
                    words[row] = ValueOrder.word(doubles.values()[row]);
                }
            }
            case BytesVector strings -> {
                long[] ofEntries = entryHashes(strings.dictionary(), position, count);
                if (ofEntries == null) {
                    hashStrings(strings, types.get(position), count, words);
                } else {
                    int[] codes = strings.codes();
                    for (int row = 0; row < count; row++) {
                        words[row] = ofEntries[codes[row]];
                    }
                }
            }
        }
        boolean[] nulls = column.nulls();
        for (int row = 0; nulls != null && row < count; row++) {
            words[row] = nulls[row] ? NULL_WORD : words[row];
        }
    }

    /** Null until as many rows have come with this dictionary as it has entries. */
    @SuppressWarnings("ReferenceEquality") // A dictionary never changes, so it is known by its identity.
    private long @Nullable [] entryHashes(@Nullable BytesVector dictionary, int position, int rowCount) {
        if (dictionary == null) {
            return null;
        }
        Entries known = entries[position];
        if (known == null || known.dictionary != dictionary) {
            known = new Entries(dictionary);
            entries[position] = known;
        }
        known.rowsSeen += rowCount;
        if (known.hashes == null && known.rowsSeen >= dictionary.size()) {
            known.hashes = new long[dictionary.size()];
            hashStrings(dictionary, types.get(position), dictionary.size(), known.hashes);
        }
        return known.hashes;
    }

    private static void hashStrings(BytesVector strings, SqlType type, int count, long[] into) {
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        for (int row = 0; row < count; row++) {
            into[row] = hashString(strings.data(), starts[row], lengths[row], type);
        }
    }

    private static long hashString(byte[] data, int start, int length, SqlType type) {
        if (!type.kind().isText()) {
            return Collation.hashBinary(data, start, length - type.kind().offsetBytes());
        }
        // The hash of text ignores case, which would pile all the spellings of a case-specific word onto one slot.
        return type.caseSpecific()
                ? Collation.hashBinary(data, start, Collation.trimmedLength(data, start, length, ' '))
                : Collation.hash(data, start, length);
    }
}
