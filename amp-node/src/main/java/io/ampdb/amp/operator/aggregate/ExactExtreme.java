package io.ampdb.amp.operator.aggregate;

import io.ampdb.common.model.plan.AggregateCall;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Int128;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;

/**
 * MIN or MAX of whole numbers, decimals, dates and times. A group's extreme is the greater of a 64-bit part and a 128-bit
 * part. The second exists only once a batch has had a value that the first cannot hold.
 */
final class ExactExtreme extends Accumulator {
    /** Stands for no value, as a narrow part or as a high half, where it is beyond 38 digits. */
    private static final long NONE = Long.MIN_VALUE;

    private final int column;

    /** All ones for MIN. Inverting a value's bits reverses the order, so only the greatest is ever looked for. */
    private final long inversion;

    private long[] narrow = new long[0];
    private long[] lows = new long[0];
    private long[] highs = new long[0];

    ExactExtreme(AggregateCall call) {
        column = call.column();
        inversion = call.function() == AggregateCall.Function.MIN ? -1 : 0;
    }

    @Override
    void resize(int newCapacity) {
        narrow = grown(narrow, newCapacity);
        if (lows.length > 0) {
            widen();
        }
    }

    @Override
    void add(Batch batch, RowGroups groups) {
        LongVector vector = (LongVector) batch.column(column);
        if (isNarrow(vector)) {
            addNarrow(vector, groups);
            return;
        }
        widen();
        int[] groupOfRow = groups.groupOfRow();
        for (int row = 0; row < batch.rowCount(); row++) {
            if (!vector.isNull(row)) {
                offerWide(groupOfRow[row], vector.high(row) ^ inversion, vector.values()[row] ^ inversion);
            }
        }
    }

    @Override
    void write(int firstGroup, Vector into) {
        LongVector vector = (LongVector) into;
        for (int row = 0; row < into.size(); row++) {
            int group = firstGroup + row;
            long low = narrow[group];
            long high = low == NONE ? NONE : low >> 63;
            if (lows.length > 0) {
                offerWide(group, high, low);
                high = highs[group];
                low = lows[group];
            }
            if (high == NONE) {
                vector.set(row, 0, 0);
                vector.writableNulls()[row] = true;
            } else {
                vector.set(row, high ^ inversion, low ^ inversion);
            }
        }
    }

    @Override
    long retainedBytes() {
        return Long.BYTES * (narrow.length + 2L * lows.length);
    }

    private boolean isNarrow(LongVector vector) {
        if (vector.highs() != null) {
            return false;
        }
        long unfit = NONE ^ inversion;
        boolean mayHaveUnfit = vector.lowerBound() == unfit || vector.upperBound() == unfit;
        long[] values = vector.values();
        for (int row = 0; mayHaveUnfit && row < vector.size(); row++) {
            if (values[row] == unfit) {
                return false;
            }
        }
        return true;
    }

    /** Without a branch on what it loads, so that the cache misses overlap. */
    private void addNarrow(LongVector vector, RowGroups groups) {
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        if (groups.groupCount() == 1 && nulls == null) {
            long greatest = narrow[0];
            for (int row = 0; row < groups.rowCount(); row++) {
                greatest = Math.max(greatest, values[row] ^ inversion);
            }
            narrow[0] = greatest;
            return;
        }
        int[] groupOfRow = groups.groupOfRow();
        for (int row = 0; row < groups.rowCount(); row++) {
            long ifNull = nulls == null ? 0 : -Words.flag(nulls[row]);
            long value = ((values[row] ^ inversion) & ~ifNull) | (NONE & ifNull);
            narrow[groupOfRow[row]] = Math.max(narrow[groupOfRow[row]], value);
        }
    }

    private void widen() {
        if (lows.length < narrow.length) {
            lows = grown(lows, narrow.length);
            highs = grown(highs, narrow.length);
        }
    }

    private static long[] grown(long[] parts, int capacity) {
        long[] longer = Arrays.copyOf(parts, capacity);
        Arrays.fill(longer, parts.length, capacity, NONE);
        return longer;
    }

    private void offerWide(int group, long high, long low) {
        if (Int128.compare(high, low, highs[group], lows[group]) > 0) {
            highs[group] = high;
            lows[group] = low;
        }
    }
}
