package io.ampdb.common.vector;

import io.ampdb.common.model.type.Representation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One column's values for the rows of a {@link Batch}. Whoever fills a vector owns it and refills it for the next batch;
 * everyone else only reads it. Its arrays may be longer than its size. A NULL row holds a harmless but arbitrary value.
 */
public abstract sealed class Vector permits LongVector, DoubleVector, BytesVector {
    private static final boolean[] NO_FLAGS = new boolean[0];

    int size;
    private boolean[] nulls = NO_FLAGS;
    private boolean mayHaveNulls;

    public static Vector create(Representation representation) {
        return switch (representation) {
            case LONG -> new LongVector();
            case DOUBLE -> new DoubleVector();
            case BYTES -> new BytesVector();
        };
    }

    public abstract Representation representation();

    public final int size() {
        return size;
    }

    /** Readies the vector for this many values, none of them NULL, which the caller then sets. */
    public final void reset(int newSize) {
        size = 0;
        mayHaveNulls = false;
        forgetValues();
        grow(newSize);
    }

    /** Adds rows at the end, none of them NULL, which the caller then sets. Returns the first one's position. */
    public final int grow(int count) {
        int first = size;
        size += count;
        reserve(size);
        if (mayHaveNulls) {
            if (nulls.length < size) {
                nulls = Arrays.copyOf(nulls, grownCapacity(nulls.length, size));
            }
            Arrays.fill(nulls, first, size, false);
        }
        return first;
    }

    /** Changes the size and nothing else. It may grow only over rows that were set since the last reset. */
    public final void resize(int newSize) {
        size = newSize;
    }

    /** A flag for each row, or null if no row is NULL. */
    public final boolean @Nullable [] nulls() {
        return mayHaveNulls ? nulls : null;
    }

    /** The flags, for the owner to set. */
    public final boolean[] writableNulls() {
        if (!mayHaveNulls) {
            if (nulls.length < size) {
                nulls = new boolean[size];
            } else {
                Arrays.fill(nulls, 0, size, false);
            }
            mayHaveNulls = true;
        }
        return nulls;
    }

    /** Makes NULL every row that is so in another vector of the same size. */
    public final void addNullsOf(Vector other) {
        if (other.mayHaveNulls) {
            boolean[] flags = writableNulls();
            for (int row = 0; row < size; row++) {
                flags[row] |= other.nulls[row];
            }
        }
    }

    public final boolean isNull(int row) {
        return mayHaveNulls && nulls[row];
    }

    /** Copies {@code count} rows of a vector of the same kind to the end, starting at {@code from}. */
    public final void appendRange(Vector source, int from, int count) {
        int first = grow(count);
        copyRange(source, from, count, first);
        if (source.mayHaveNulls) {
            System.arraycopy(source.nulls, from, writableNulls(), first, count);
        }
    }

    /** Copies to the end the rows of a vector of the same kind that {@code count} positions name, from {@code from}. */
    public final void appendRows(Vector source, int[] positions, int from, int count) {
        int first = grow(count);
        copyRows(source, positions, from, count, first);
        gatherNulls(source, positions, from, count, first);
    }

    /** Becomes the chosen rows of another vector, perhaps sharing its memory, and so is valid only as long as that is. */
    public void select(Vector source, int[] positions, int count) {
        reset(0);
        appendRows(source, positions, 0, count);
    }

    /** After a reset: sets each of the rows {@code to} to the row {@code from} of a vector of the same kind. */
    public final void place(Vector source, int[] from, int[] to, int count) {
        placeValues(source, from, to, count);
        if (source.mayHaveNulls) {
            boolean[] flags = writableNulls();
            for (int i = 0; i < count; i++) {
                flags[to[i]] = source.nulls[from[i]];
            }
        } else if (mayHaveNulls) {
            for (int i = 0; i < count; i++) {
                nulls[to[i]] = false;
            }
        }
    }

    /** The heap that it holds on to, for memory budgets. */
    public long retainedBytes() {
        return nulls.length;
    }

    final void gatherNulls(Vector source, int[] positions, int from, int count, int first) {
        if (source.mayHaveNulls) {
            boolean[] flags = writableNulls();
            for (int i = 0; i < count; i++) {
                flags[first + i] = source.nulls[positions[from + i]];
            }
        }
    }

    abstract void forgetValues();

    abstract void reserve(int capacity);

    abstract void copyRange(Vector source, int from, int count, int first);

    abstract void copyRows(Vector source, int[] positions, int from, int count, int first);

    abstract void placeValues(Vector source, int[] from, int[] to, int count);

    static int grownCapacity(int current, int needed) {
        return Math.max(needed, current + (current >> 1));
    }
}
