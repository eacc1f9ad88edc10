package io.ampdb.amp.operator.keys;

import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.common.vector.Slices;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.order.ValueOrder;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Numbers distinct keys from 0 without gaps, and keeps the first copy of each. NULLs equal each other, and text compares
 * by its type's rule. It works a batch at a time: every row first finds a slot with its hash, the keys are then compared
 * column by column, and the rare rows that differ probe on. {@link WholeKeys}, {@link DictionaryKeys} and {@link KeyRuns} spare
 * it most of that.
 */
public final class KeyTable {
    /** What {@link #find} gives for a key that is not there. */
    public static final int ABSENT = -1;

    private static final int MIN_SLOTS = 4;
    private static final long HASH_BITS = 0xFFFF_FFFF_0000_0000L;

    private final List<SqlType> types;
    private final KeyHasher hasher;
    private final KeyRuns runs = new KeyRuns();
    private final RowBuffer keys;

    /** While it is there, it stands in for the slots. */
    private @Nullable WholeKeys wholeKeys;

    private @Nullable DictionaryKeys dictionaryKeys;

    /** Linear probing, at most half full. A slot holds the top half of a hash above its key's number plus one, or 0. */
    private long[] slots = new long[MIN_SLOTS];

    private int[] places = new int[0];
    private long[] firstSlots = new long[0];
    private int[] candidates = new int[0];
    private int[] newRows = new int[0];

    /** For each candidate, bits that are set if its key is not the stored one. */
    private long[] differences = new long[0];

    public KeyTable(List<SqlType> types) {
        this.types = types;
        this.hasher = new KeyHasher(types);
        this.keys = new RowBuffer(types);
        clear();
    }

    public int size() {
        return keys.rowCount();
    }

    /** The keys by number, valid until the table next changes. */
    public Batch keys() {
        return keys.rows();
    }

    /** Counts the slots and the largest column twice, since growing them needs the old and the new at once. */
    public long retainedBytes() {
        return keys.retainedBytes()
                + keys.spareBytes()
                + 2L * Long.BYTES * slots.length
                + (wholeKeys == null ? 0 : wholeKeys.retainedBytes())
                + (dictionaryKeys == null ? 0 : dictionaryKeys.retainedBytes());
    }

    public void clear() {
        keys.clear();
        Arrays.fill(slots, 0);
        boolean whole = types.stream().allMatch(type -> type.representation() == Representation.LONG);
        wholeKeys = whole ? new WholeKeys(keys, types.size()) : null;
        dictionaryKeys = whole ? null : new DictionaryKeys(types.size());
    }

    /** Gives each row's key's number, adding the keys that are new. */
    public void findOrAdd(Batch rows, int[] numbers) {
        if (dictionaryKeys != null && dictionaryKeys.tryResolve(rows, numbers, this::findOrAddEach)) {
            return;
        }
        if ((wholeKeys != null && wholeKeys.isDirect()) || !runs.tryResolve(rows, numbers, this::findOrAddEach)) {
            findOrAddEach(rows, numbers);
        }
    }

    /** Gives each row's key's number, or {@link #ABSENT}. */
    public void find(Batch rows, int[] numbers) {
        if (wholeKeys == null) {
            resolve(rows, numbers, false);
        } else {
            wholeKeys.find(rows, numbers);
        }
    }

    /** Gives any number of keys to a method like {@link #findOrAdd}, a batch at a time. */
    static void inPieces(Batch keys, BiConsumer<Batch, int[]> numbering) {
        Slices slices = new Slices();
        int[] numbers = new int[Math.min(Batch.TARGET_ROWS, keys.rowCount())];
        for (int from = 0; from < keys.rowCount(); from += numbers.length) {
            numbering.accept(slices.cut(keys, from, Math.min(numbers.length, keys.rowCount() - from)), numbers);
        }
    }

    private void findOrAddEach(Batch rows, int[] numbers) {
        if (wholeKeys != null && wholeKeys.tryFindOrAdd(rows, numbers)) {
            return;
        }
        makeRoom(size() + rows.rowCount());
        if (wholeKeys != null) {
            wholeKeys = null;
            fillSlots();
        }
        resolve(rows, numbers, true);
    }

    private void fillSlots() {
        int[] number = {0};
        inPieces(keys.rows(), (piece, _) -> {
            long[] hashes = hasher.hash(piece);
            for (int row = 0; row < piece.rowCount(); row++) {
                put((hashes[row] & HASH_BITS) | ++number[0], slots);
            }
        });
    }

    private void resolve(Batch rows, int[] numbers, boolean adding) {
        int count = rows.rowCount();
        if (places.length < count) {
            places = new int[count];
            firstSlots = new long[count];
            candidates = new int[count];
            newRows = new int[count];
            differences = new long[count];
        }
        long[] hashes = hasher.hash(rows);
        int shift = shiftFor(slots);
        for (int row = 0; row < count; row++) {
            candidates[row] = row;
            places[row] = (int) (hashes[row] >>> shift);
            // Fetched in a loop without branches, so that the cache misses overlap.
            firstSlots[row] = slots[places[row]];
        }
        while (count > 0) {
            count = probe(rows, hashes, count, numbers, adding);
            count = keepDiffering(rows, count, numbers);
        }
    }

    /** Moves each candidate row to a slot that is free or has its hash. Returns how many found the latter. */
    private int probe(Batch rows, long[] hashes, int count, int[] numbers, boolean adding) {
        int mask = slots.length - 1;
        int size = size();
        int newCount = 0;
        int matchCount = 0;
        for (int i = 0; i < count; i++) {
            int row = candidates[i];
            long hash = hashes[row] & HASH_BITS;
            int place = places[row];
            long slot = firstSlots[row] == 0 ? slots[place] : firstSlots[row];
            while (slot != 0 && (slot & HASH_BITS) != hash) {
                place = (place + 1) & mask;
                slot = slots[place];
            }
            if (slot != 0) {
                numbers[row] = (int) slot - 1;
                places[row] = (place + 1) & mask;
                candidates[matchCount++] = row;
            } else if (adding) {
                numbers[row] = size + newCount;
                newRows[newCount++] = row;
                slots[place] = hash | (size + newCount);
            } else {
                numbers[row] = ABSENT;
            }
        }
        keys.appendRows(rows, newRows, 0, newCount);
        return matchCount;
    }

    /** Leaves as candidates the rows whose key is not the one that their slot names, and returns how many. */
    private int keepDiffering(Batch rows, int count, int[] numbers) {
        Arrays.fill(differences, 0, count, 0);
        Batch stored = keys.rows();
        for (int column = 0; column < types.size(); column++) {
            markDiffering(rows.column(column), stored.column(column), types.get(column), count, numbers);
        }
        int differing = 0;
        for (int i = 0; i < count; i++) {
            if (differences[i] != 0) {
                firstSlots[candidates[i]] = 0;
                candidates[differing++] = candidates[i];
            }
        }
        return differing;
    }

    private void markDiffering(Vector given, Vector stored, SqlType type, int count, int[] numbers) {
        if (given instanceof LongVector a && stored instanceof LongVector b && a.highs() == null && b.highs() == null) {
            markDifferingLongs(a, b, count, numbers);
        } else if (given instanceof BytesVector a && stored instanceof BytesVector b) {
            markDifferingStrings(a, b, type, count, numbers);
        } else {
            for (int i = 0; i < count; i++) {
                differences[i] |= ValueOrder.same(given, candidates[i], stored, numbers[candidates[i]], type) ? 0 : 1;
            }
        }
    }

    /** Without a branch on what it loads, so that the cache misses overlap. */
    private void markDifferingLongs(LongVector given, LongVector stored, int count, int[] numbers) {
        long[] givenValues = given.values();
        long[] storedValues = stored.values();
        boolean[] givenNulls = given.nulls();
        boolean[] storedNulls = stored.nulls();
        for (int i = 0; i < count; i++) {
            int row = candidates[i];
            int number = numbers[row];
            long givenIsNull = givenNulls == null ? 0 : Words.flag(givenNulls[row]);
            long storedIsNull = storedNulls == null ? 0 : Words.flag(storedNulls[number]);
            differences[i] |=
                    (givenIsNull ^ storedIsNull) | ((givenValues[row] ^ storedValues[number]) & (givenIsNull - 1));
        }
    }

    /** Most equal strings are the very same bytes, which is quicker to tell. */
    private void markDifferingStrings(BytesVector given, BytesVector stored, SqlType type, int count, int[] numbers) {
        int[] givenStarts = given.starts();
        int[] givenLengths = given.lengths();
        int[] storedStarts = stored.starts();
        int[] storedLengths = stored.lengths();
        for (int i = 0; i < count; i++) {
            int row = candidates[i];
            int number = numbers[row];
            boolean sameBytes = given.isNull(row) == stored.isNull(number)
                    && givenLengths[row] == storedLengths[number]
                    && Words.equal(
                            given.data(), givenStarts[row], stored.data(), storedStarts[number], givenLengths[row]);
            if (!sameBytes) {
                differences[i] |= ValueOrder.same(given, row, stored, number, type) ? 0 : 1;
            }
        }
    }

    private void makeRoom(int keyCount) {
        if (keyCount <= slots.length / 2) {
            return;
        }
        long[] grown = new long[Math.multiplyExact(Integer.highestOneBit(keyCount - 1), 4)];
        for (long slot : slots) {
            if (slot != 0) {
                put(slot, grown);
            }
        }
        slots = grown;
    }

    private static void put(long slot, long[] into) {
        int place = (int) (slot >>> shiftFor(into));
        while (into[place] != 0) {
            place = (place + 1) & (into.length - 1);
        }
        into[place] = slot;
    }

    private static int shiftFor(long[] slots) {
        return Long.SIZE - Integer.numberOfTrailingZeros(slots.length);
    }
}
