package io.ampdb.amp.operator.aggregate;

import io.ampdb.common.model.plan.AggregateCall;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Cells;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Numbers;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** SUM of NUMBER values. It keeps every digit, since it may be only a subtotal: the plan rounds the last. */
public final class NumberSum extends Accumulator {
    /** A reference, and a BigDecimal with its BigInteger and about 40 digits. */
    private static final int BYTES_PER_GROUP = 128;

    /** The first groups, which are mostly all, get a faster kind of sum that takes twenty times the memory. */
    private static final int FEW_GROUPS = 32;

    private final int column;
    private final Numbers.@Nullable Total[] totals = new Numbers.Total[FEW_GROUPS];
    private @Nullable BigDecimal[] sums = new BigDecimal[0];

    NumberSum(AggregateCall call) {
        column = call.column();
    }

    /** Sets a row to a sum, which is null if there were no values. */
    public static void writeSum(@Nullable BigDecimal sum, Vector into, int row) {
        if (sum == null) {
            ((BytesVector) into).setNull(row);
            return;
        }
        if (!Numbers.isInRange(sum)) {
            throw ExactSum.overflow(SqlType.NUMBER);
        }
        Cells.set(into, row, Numbers.encode(sum));
    }

    @Override
    void resize(int newCapacity) {
        sums = Arrays.copyOf(sums, newCapacity);
    }

    @Override
    void add(Batch batch, RowGroups groups) {
        BytesVector values = (BytesVector) batch.column(column);
        int[] groupOfRow = groups.groupOfRow();
        int[] starts = values.starts();
        int[] lengths = values.lengths();
        for (int row = 0; row < batch.rowCount(); row++) {
            if (values.isNull(row)) {
                continue;
            }
            int group = groupOfRow[row];
            if (group < FEW_GROUPS) {
                Numbers.Total total = totals[group];
                if (total == null) {
                    total = new Numbers.Total();
                    totals[group] = total;
                }
                total.add(values.data(), starts[row], lengths[row]);
            } else {
                BigDecimal value = Cells.number(values, row, SqlType.NUMBER);
                BigDecimal sum = sums[group];
                sums[group] = sum == null ? value : sum.add(value);
            }
        }
    }

    @Override
    void write(int firstGroup, Vector into) {
        for (int row = 0; row < into.size(); row++) {
            int group = firstGroup + row;
            Numbers.Total total = group < FEW_GROUPS ? totals[group] : null;
            writeSum(total == null ? sums[group] : total.value(), into, row);
        }
    }

    @Override
    long retainedBytes() {
        return (long) BYTES_PER_GROUP * sums.length;
    }
}
