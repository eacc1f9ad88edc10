package io.ampdb.amp.operator.aggregate;

import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.plan.AggregateCall;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Int128;
import java.util.Arrays;

/**
 * SUM of whole numbers and decimals. A group's sum is a 64-bit part plus a 128-bit part. Values go unchecked to the first
 * for as long as their bounds prove that it cannot overflow; the second exists only once that has failed.
 */
final class ExactSum extends Accumulator {
    private final AggregateCall call;
    private final Presence presence = new Presence();
    private long[] narrow = new long[0];
    private long[] lows = new long[0];
    private long[] highs = new long[0];

    /** How much further any narrow part may move from zero. */
    private long headroom = Long.MAX_VALUE;

    private long rowsSinceCarry;

    ExactSum(AggregateCall call) {
        this.call = call;
    }

    @Override
    void resize(int newCapacity) {
        presence.resize(newCapacity);
        narrow = Arrays.copyOf(narrow, newCapacity);
        if (lows.length > 0) {
            widen();
        }
    }

    @Override
    void add(Batch batch, RowGroups groups) {
        LongVector column = (LongVector) batch.column(call.column());
        presence.add(column, groups);
        long[] values = column.values();
        boolean[] nulls = column.nulls();
        int[] groupOfRow = groups.groupOfRow();
        if (!takeHeadroom(column, groups)) {
            widen();
            for (int row = 0; row < batch.rowCount(); row++) {
                if (nulls == null || !nulls[row]) {
                    addWide(groupOfRow[row], column.high(row), values[row]);
                }
            }
        } else if (nulls == null) {
            groups.addValues(values, narrow);
        } else {
            groups.addValues(values, nulls, narrow);
        }
    }

    @Override
    void write(int firstGroup, Vector into) {
        LongVector sums = (LongVector) into;
        if (lows.length == 0) {
            System.arraycopy(narrow, firstGroup, sums.values(), 0, sums.size());
        } else {
            carry(firstGroup, firstGroup + sums.size());
            for (int row = 0; row < sums.size(); row++) {
                int group = firstGroup + row;
                if (!Int128.fitsDigits(highs[group], lows[group], SqlType.MAX_DECIMAL_DIGITS)) {
                    throw overflow(call.type());
                }
                sums.set(row, highs[group], lows[group]);
            }
        }
        presence.writeNulls(firstGroup, into);
    }

    @Override
    long retainedBytes() {
        return presence.retainedBytes() + Long.BYTES * (narrow.length + 2L * lows.length);
    }

    private boolean takeHeadroom(LongVector column, RowGroups groups) {
        int rowCount = groups.rowCount();
        rowsSinceCarry += rowCount;
        if (column.highs() != null) {
            return false;
        }
        // Both figures are one less than a negative value's size, which keeps Long.MIN_VALUE in range.
        long magnitude = Math.max(~column.lowerBound(), column.upperBound());
        if (magnitude >= Long.MAX_VALUE / rowCount) {
            magnitude = magnitudeBits(column.values(), rowCount);
            if (magnitude >= Long.MAX_VALUE / rowCount) {
                return false;
            }
        }
        long needed = (magnitude + 1) * rowCount;
        if (needed > headroom) {
            if (rowsSinceCarry < groups.groupCount()) {
                return false; // Carrying every group would cost more than it saves.
            }
            widen();
            carry(0, groups.groupCount());
            headroom = Long.MAX_VALUE;
            rowsSinceCarry = rowCount;
        }
        headroom -= needed;
        return true;
    }

    private static long magnitudeBits(long[] values, int count) {
        long bits = 0;
        for (int row = 0; row < count; row++) {
            bits |= values[row] ^ (values[row] >> 63);
        }
        return bits;
    }

    private void widen() {
        if (lows.length < narrow.length) {
            lows = Arrays.copyOf(lows, narrow.length);
            highs = Arrays.copyOf(highs, narrow.length);
        }
    }

    private void carry(int fromGroup, int toGroup) {
        for (int group = fromGroup; group < toGroup; group++) {
            addWide(group, narrow[group] >> 63, narrow[group]);
            narrow[group] = 0;
        }
    }

    private void addWide(int group, long high, long low) {
        long sumHigh = Int128.addHigh(highs[group], lows[group], high, low);
        if (((highs[group] ^ sumHigh) & (high ^ sumHigh)) < 0) {
            throw overflow(call.type());
        }
        lows[group] += low;
        highs[group] = sumHigh;
    }

    static AmpException overflow(SqlType type) {
        return new AmpException(
                ErrorCode.NUMERIC_OVERFLOW,
                "Numeric overflow occurred during computation: the total of a SUM or AVG does not fit %s."
                        .formatted(type),
                "Sum fewer rows, or scale the values down first.");
    }
}
