package io.ampdb.common.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.scalar.Utf8;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Strings, each a stretch of one byte array that is its own or borrowed. A vector read from a dictionary-encoded block
 * holds only codes, so that kernels can work once for each distinct value; it works out the stretches when first asked.
 */
public final class BytesVector extends Vector {
    private static final byte[] NO_BYTES = new byte[0];
    private static final int[] NO_INTS = new int[0];

    private byte[] owned = NO_BYTES;
    private int ownedBytes;
    private byte[] data = NO_BYTES;
    private int[] starts = NO_INTS;
    private int[] lengths = NO_INTS;
    private int[] codes = NO_INTS;
    private @Nullable BytesVector dictionary;
    private boolean stretchesPending;
    private @Nullable BytesVector measuredDictionary;
    private int longestEntry;

    @Override
    public Representation representation() {
        return Representation.BYTES;
    }

    /** The array that {@link #starts} point into. Setting a value may replace it. */
    public byte[] data() {
        return data;
    }

    public int[] starts() {
        resolveCodes();
        return starts;
    }

    public int[] lengths() {
        resolveCodes();
        return lengths;
    }

    /** Where a row's bytes stop in {@link #data}. */
    public int end(int row) {
        return starts()[row] + lengths[row];
    }

    /**
     * The values, none NULL, that {@link #codes} index; a function's results may repeat among them. It never changes, so
     * its identity may key a cache.
     */
    public @Nullable BytesVector dictionary() {
        return dictionary;
    }

    public int[] codes() {
        return codes;
    }

    /** After a reset: returns the codes for the owner to set, a valid one for NULL rows too. */
    public int[] useDictionary(BytesVector values) {
        if (codes.length < size) {
            codes = new int[size];
        }
        dictionary = values;
        data = values.data;
        stretchesPending = true;
        return codes;
    }

    /** After a reset: points into someone else's array. The owner then sets {@link #starts} and {@link #lengths}. */
    public void borrow(byte[] bytes) {
        data = bytes;
    }

    /** Makes room in its own array for more bytes, and returns where they start in {@link #data}. */
    public int allocate(int length) {
        int start = ownedBytes;
        ownedBytes = Math.addExact(start, length);
        if (owned.length < ownedBytes) {
            owned = Arrays.copyOf(owned, grownCapacity(owned.length, ownedBytes));
            data = owned;
        }
        return start;
    }

    /** Copies one value in. Not for a vector that borrows or has a dictionary. */
    public void set(int row, byte[] source, int from, int length) {
        point(row, ownedBytes, length);
        extend(source, from, length);
    }

    /** Copies bytes to the end of its own array. */
    public void extend(byte[] source, int from, int length) {
        int start = allocate(length);
        Words.copyAhead(source, from, owned, start, length);
    }

    /** Makes a row a stretch of {@link #data}. */
    public void point(int row, int start, int length) {
        starts[row] = start;
        lengths[row] = length;
    }

    /** Makes a row NULL, and empty so that kernels may read it. */
    public void setNull(int row) {
        writableNulls()[row] = true;
        starts[row] = 0;
        lengths[row] = 0;
    }

    /** A row's length in the unit of its type: characters of text, or bytes of a binary string. */
    public int length(int row, SqlType type) {
        return type.kind().isText() ? Utf8.countCharacters(data, starts()[row], lengths[row]) : lengths()[row];
    }

    public boolean isLongerThan(int row, SqlType type) {
        return (lengths()[row] > type.precision() && length(row, type) > type.precision())
                || (lengths[row] > SqlType.MAX_LOB_BYTES && type.kind().isLargeObject());
    }

    /** Whether two rows are the very same bytes, as all the rows of a repeated constant are. */
    public boolean isSameStretch(int row, int otherRow) {
        return starts()[row] == starts[otherRow] && lengths[row] == lengths[otherRow];
    }

    /** The bytes of the longest value, or of the dictionary's longest. */
    public int longest() {
        if (dictionary == null) {
            return greatestLength();
        }
        if (dictionary != measuredDictionary) {
            measuredDictionary = dictionary;
            longestEntry = dictionary.greatestLength();
        }
        return longestEntry;
    }

    /** A copy of one value. */
    public byte[] bytes(int row) {
        return Arrays.copyOfRange(data, starts()[row], starts[row] + lengths[row]);
    }

    /** For messages and tests; kernels work on the bytes. */
    public String text(int row) {
        return new String(data, starts()[row], lengths[row], UTF_8);
    }

    @Override
    public void select(Vector source, int[] positions, int count) {
        BytesVector strings = (BytesVector) source;
        reset(count);
        if (strings.dictionary != null) {
            gather(strings.codes, positions, count, useDictionary(strings.dictionary));
        } else {
            borrow(strings.data);
            gather(strings.starts, positions, count, starts);
            gather(strings.lengths, positions, count, lengths);
        }
        gatherNulls(source, positions, 0, count, 0);
    }

    @Override
    public long retainedBytes() {
        return super.retainedBytes() + owned.length + (long) Integer.BYTES * (2L * starts.length + codes.length);
    }

    /** The bytes of the values that were copied into its own array. */
    int ownedBytes() {
        return ownedBytes;
    }

    /** Whether each of these rows starts where the one before it stops. */
    boolean liesEndToEnd(int first, int count) {
        resolveCodes();
        for (int row = first + 1; row < first + count; row++) {
            if (starts[row] != starts[row - 1] + lengths[row - 1]) {
                return false;
            }
        }
        return true;
    }

    @Override
    void forgetValues() {
        data = owned;
        ownedBytes = 0;
        dictionary = null;
        stretchesPending = false;
    }

    @Override
    void reserve(int capacity) {
        if (starts.length < capacity) {
            starts = Arrays.copyOf(starts, grownCapacity(starts.length, capacity));
            lengths = Arrays.copyOf(lengths, starts.length);
        }
    }

    @Override
    void copyRange(Vector source, int from, int count, int first) {
        BytesVector strings = (BytesVector) source;
        strings.resolveCodes();
        System.arraycopy(strings.starts, from, starts, first, count);
        System.arraycopy(strings.lengths, from, lengths, first, count);
        copyBytes(strings.data, first, count);
    }

    @Override
    void copyRows(Vector source, int[] positions, int from, int count, int first) {
        BytesVector strings = (BytesVector) source;
        strings.resolveCodes();
        for (int i = 0; i < count; i++) {
            starts[first + i] = strings.starts[positions[from + i]];
            lengths[first + i] = strings.lengths[positions[from + i]];
        }
        copyBytes(strings.data, first, count);
    }

    @Override
    void placeValues(Vector source, int[] from, int[] to, int count) {
        BytesVector strings = (BytesVector) source;
        strings.resolveCodes();
        for (int i = 0; i < count; i++) {
            set(to[i], strings.data, strings.starts[from[i]], strings.lengths[from[i]]);
        }
    }

    /** Copies in the bytes of rows whose stretches still point into another array; at one go if they lie end to end. */
    private void copyBytes(byte[] source, int first, int count) {
        if (count > 0 && liesEndToEnd(first, count)) {
            int sourceStart = starts[first];
            int length = end(first + count - 1) - sourceStart;
            int shift = ownedBytes - sourceStart;
            extend(source, length == 0 ? 0 : sourceStart, length);
            for (int row = first; row < first + count; row++) {
                starts[row] += shift;
            }
            return;
        }
        long total = 0;
        for (int row = first; row < first + count; row++) {
            total += lengths[row];
        }
        int at = allocate(Math.toIntExact(total));
        for (int row = first; row < first + count; row++) {
            Words.copyAhead(source, starts[row], owned, at, lengths[row]);
            starts[row] = at;
            at += lengths[row];
        }
    }

    private int greatestLength() {
        int[] all = lengths();
        int greatest = 0;
        for (int row = 0; row < size; row++) {
            greatest = Math.max(greatest, all[row]);
        }
        return greatest;
    }

    private void resolveCodes() {
        if (stretchesPending && dictionary != null) {
            gather(dictionary.starts, codes, size, starts);
            gather(dictionary.lengths, codes, size, lengths);
            stretchesPending = false;
        }
    }

    private static void gather(int[] source, int[] positions, int count, int[] target) {
        for (int i = 0; i < count; i++) {
            target[i] = source[positions[i]];
        }
    }
}
