package io.ampdb.amp.operator.join;

import io.ampdb.amp.storage.column.Column;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers some columns of pairs of rows. The result is valid until the next call, and as long as the left batch is. */
final class PairColumns {
    private final int[] positions;
    private final int leftWidth;
    private final JoinTable right;
    private final List<Vector> owned;
    private final Vector[] given;

    /** @param positions in the left row followed by the right */
    PairColumns(JoinSpec spec, List<Integer> positions, JoinTable right) {
        this.positions = positions.stream().mapToInt(Integer::intValue).toArray();
        this.leftWidth = spec.leftTypes().size();
        this.right = right;
        this.owned = Batch.vectorsFor(positions.stream().map(spec::typeAt).toList());
        this.given = new Vector[positions.size()];
    }

    /**
     * @param left null for NULLs
     * @param leftRows null for each row in turn
     * @param rightRows null for NULLs
     */
    Batch gather(@Nullable Batch left, int @Nullable [] leftRows, int @Nullable [] rightRows, int count) {
        for (int i = 0; i < positions.length; i++) {
            Vector into = owned.get(i);
            given[i] = into;
            boolean fromLeft = positions[i] < leftWidth;
            if (fromLeft && left != null) {
                if (leftRows == null) {
                    given[i] = left.column(positions[i]);
                } else {
                    into.select(left.column(positions[i]), leftRows, count);
                }
            } else if (!fromLeft && rightRows != null) {
                right.gather(positions[i] - leftWidth, rightRows, count, into);
            } else {
                Column.readAbsent(count, into);
            }
        }
        return new Batch(count, Arrays.asList(given));
    }
}
