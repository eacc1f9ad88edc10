package io.ampdb.common.vector;

import java.util.ArrayList;
import java.util.List;

/** Copies whole batches. */
public final class Batches {
    private Batches() {}

    /** Empty vectors of the kinds that the batch has. */
    public static List<Vector> vectorsLike(Batch batch) {
        List<Vector> columns = new ArrayList<>(batch.columns().size());
        for (Vector column : batch.columns()) {
            columns.add(Vector.create(column.representation()));
        }
        return columns;
    }

    /** Copies the rows to the end of the given vectors. */
    public static void append(Batch batch, List<Vector> into) {
        for (int i = 0; i < into.size(); i++) {
            into.get(i).appendRange(batch.column(i), 0, batch.rowCount());
        }
    }
}
