package io.ampdb.amp.operator.scan;

import io.ampdb.amp.operator.keys.KeyFilter;
import io.ampdb.amp.storage.RowCursor;
import io.ampdb.common.model.plan.SourceNode.Scan.StoredColumn;
import io.ampdb.common.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a join or a sort leaves the filter for one column of a scan. Until it does, every row passes. A filter that keeps most rows
 * costs more than it saves, and is then tried only now and then.
 */
public final class FilterSlot {
    private static final int TRIAL_ROWS = 8192;
    private static final double USELESS_SHARE_KEPT = 0.7;
    private static final int STRETCHES_BETWEEN_TRIALS = 256;

    private final ColumnReader reader;
    private @Nullable KeyFilter filter;
    private int[] positions = new int[0];
    private int rowsSeen;
    private int rowsKept;
    private int stretchesToSkip;

    public FilterSlot(StoredColumn column) {
        reader = new ColumnReader(List.of(column));
    }

    public static void setAll(List<FilterSlot> slots, KeyFilter keys) {
        slots.forEach(slot -> slot.filter = keys);
    }

    /** Narrows the cursor's stretch, and returns whether any row is left. */
    boolean apply(RowCursor cursor) {
        if (filter == null) {
            return true;
        }
        if (stretchesToSkip > 0) {
            stretchesToSkip--;
            return true;
        }
        int rowCount = cursor.rowCount();
        if (positions.length < rowCount) {
            positions = new int[rowCount];
        }
        Vector values = reader.read(cursor).column(0);
        int kept = filter.select(values, rowCount, positions);
        if (kept > 0 && kept < rowCount) {
            cursor.keep(positions, kept);
        }
        judge(rowCount, kept);
        return kept > 0;
    }

    private void judge(int seen, int kept) {
        rowsSeen += seen;
        rowsKept += kept;
        if (rowsSeen >= TRIAL_ROWS) {
            stretchesToSkip = rowsKept > USELESS_SHARE_KEPT * rowsSeen ? STRETCHES_BETWEEN_TRIALS : 0;
            rowsSeen = 0;
            rowsKept = 0;
        }
    }
}
