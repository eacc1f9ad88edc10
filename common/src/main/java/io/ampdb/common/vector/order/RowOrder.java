package io.ampdb.common.vector.order;

import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.DoubleVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Int128;
import java.util.Arrays;
import java.util.List;

/**
 * An ordering of rows.
 *
 * @param types of the rows' columns
 */
public record RowOrder(List<SqlType> types, List<SortKey> keys) {
    public int compare(Batch a, int aRow, Batch b, int bRow) {
        return compareFrom(0, a, aRow, b, bRow);
    }

    /** Whether the rows are in this order already. It soon finds out if they are far from it. */
    public boolean holdsFor(Batch rows) {
        long[] first = !keys.isEmpty()
                        && !keys.getFirst().descending()
                        && rows.column(keys.getFirst().column()) instanceof LongVector longs
                        && longs.nulls() == null
                        && longs.highs() == null
                ? longs.values()
                : null;
        for (int row = 1; row < rows.rowCount(); row++) {
            if ((first == null || first[row - 1] >= first[row]) && compare(rows, row - 1, rows, row) > 0) {
                return false;
            }
        }
        return true;
    }

    /** Gives each row a long that orders it against any other batch's rows. Where two are equal, compare the rows. */
    public void prefixes(Batch batch, long[] out) {
        int count = batch.rowCount();
        if (keys.isEmpty()) {
            Arrays.fill(out, 0, count, 0);
            return;
        }
        SortKey key = keys.getFirst();
        Vector column = batch.column(key.column());
        ascendingPrefixes(column, types.get(key.column()), count, out);
        for (int row = 0; key.descending() && row < count; row++) {
            out[row] = ~out[row];
        }
        boolean[] nulls = column.nulls();
        for (int row = 0; nulls != null && row < count; row++) {
            if (nulls[row]) {
                out[row] = key.nullsFirst() ? Long.MIN_VALUE : Long.MAX_VALUE;
            }
        }
    }

    /** Whether rows with equal prefixes are equal, unless those are the least or greatest long. */
    boolean hasWholePrefixes() {
        return keys.size() == 1 && types.get(keys.getFirst().column()).representation() == Representation.LONG;
    }

    /** Compares rows that are equal in the keys before this one. */
    int compareFrom(int firstKey, Batch a, int aRow, Batch b, int bRow) {
        for (int i = firstKey; i < keys.size(); i++) {
            SortKey key = keys.get(i);
            Vector aColumn = a.column(key.column());
            Vector bColumn = b.column(key.column());
            boolean aNull = aColumn.isNull(aRow);
            if (aNull != bColumn.isNull(bRow)) {
                return aNull == key.nullsFirst() ? -1 : 1;
            }
            int comparison = aNull ? 0 : ValueOrder.compare(aColumn, aRow, bColumn, bRow, types.get(key.column()));
            if (comparison != 0) {
                return key.descending() ? -comparison : comparison;
            }
        }
        return 0;
    }

    private static void ascendingPrefixes(Vector column, SqlType type, int count, long[] out) {
        switch (column) {
            case LongVector longs -> {
                System.arraycopy(longs.values(), 0, out, 0, count);
                long[] highs = longs.highs();
                for (int row = 0; highs != null && row < count; row++) {
                    if (!Int128.fitsLong(highs[row], out[row])) {
                        out[row] = highs[row] < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
                    }
                }
            }
            case DoubleVector doubles -> {
                for (int row = 0; row < count; row++) {
                    out[row] = ValueOrder.word(doubles.values()[row]);
                }
            }
            case BytesVector strings -> {
                for (int row = 0; row < count; row++) {
                    out[row] = ValueOrder.word(strings, row, 0, type);
                }
            }
        }
    }
}
