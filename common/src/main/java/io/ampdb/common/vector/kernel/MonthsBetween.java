package io.ampdb.common.vector.kernel;

import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Dates;
import io.ampdb.common.vector.scalar.Numbers;
import java.math.BigDecimal;

/** MONTHS_BETWEEN. Its quotients have 38 digits and are slow to compute, but dates give few of them, so it remembers some. */
final class MonthsBetween implements Kernel {
    private static final long MICROS_PER_MONTH = 31 * Dates.MICROS_PER_DAY;
    private static final int MAX_SLOTS = 1 << 14;
    private static final int MAX_BYTES = 1 << 20;

    /** The encoded quotients, end to end. Results point into them. */
    private final BytesVector quotients = new BytesVector();

    private Memo byArguments = new Memo(0);
    private Memo byDividend = new Memo(0);

    /** For pairs of times, a quotient's start and length as the halves of a long. A pair has a slot by its first's day. */
    private static final class Memo {
        private static final int WIDTH = 3;

        private final int slots;
        private final long[] entries;

        Memo(int slots) {
            this.slots = slots;
            entries = new long[WIDTH * slots];
        }

        /** 0 if it is not known. */
        long get(long first, long second) {
            int at = placeOf(first);
            return entries[at] == first && entries[at + 1] == second ? entries[at + 2] : 0;
        }

        long put(long first, long second, long stretch) {
            int at = placeOf(first);
            entries[at] = first;
            entries[at + 1] = second;
            entries[at + 2] = stretch;
            return stretch;
        }

        private int placeOf(long micros) {
            return WIDTH * ((int) (micros / Dates.MICROS_PER_DAY) & (slots - 1));
        }
    }

    @Override
    public Vector apply(Invocation call) {
        int slots = Math.min(MAX_SLOTS, 32 * Integer.highestOneBit(call.rowCount()));
        if (byArguments.slots < slots || quotients.allocate(0) > MAX_BYTES) {
            byArguments = new Memo(slots);
            byDividend = new Memo(slots);
            quotients.reset(0);
        }
        long[] later = call.longs(0).values();
        long[] earlier = call.longs(1).values();
        BytesVector result = (BytesVector) call.result();
        for (int row = 0; row < call.rowCount(); row++) {
            long stretch = result.isNull(row) ? 0 : monthsBetween(later[row], earlier[row]);
            result.point(row, (int) (stretch >>> Integer.SIZE), (int) stretch);
        }
        result.borrow(quotients.data());
        return result;
    }

    private long monthsBetween(long later, long earlier) {
        long known = byArguments.get(later, earlier);
        return known != 0 ? known : byArguments.put(later, earlier, quotientOf(countedMicros(later, earlier)));
    }

    /** Days of the same number, or two last days, are whole months apart. Otherwise each month has 31 days. */
    private static long countedMicros(long later, long earlier) {
        int first = Dates.civil(Dates.dateOf(later));
        int second = Dates.civil(Dates.dateOf(earlier));
        long months = (Dates.year(first) - Dates.year(second)) * 12L + Dates.month(first) - Dates.month(second);
        int days = Dates.day(first) - Dates.day(second);
        boolean whole = days == 0 || (Dates.isLastOfMonth(second) && Dates.isLastOfMonth(first));
        return months * MICROS_PER_MONTH
                + (whole ? 0 : days * Dates.MICROS_PER_DAY + Dates.timeOf(later) - Dates.timeOf(earlier));
    }

    private long quotientOf(long micros) {
        long known = byDividend.get(micros, MICROS_PER_MONTH);
        return known != 0 ? known : byDividend.put(micros, MICROS_PER_MONTH, compute(micros));
    }

    private long compute(long micros) {
        byte[] months =
                Numbers.encode(BigDecimal.valueOf(micros).divide(BigDecimal.valueOf(MICROS_PER_MONTH), Numbers.DIGITS));
        long start = quotients.allocate(0);
        quotients.extend(months, 0, months.length);
        return start << Integer.SIZE | months.length;
    }
}
