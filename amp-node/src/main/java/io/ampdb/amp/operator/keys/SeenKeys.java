package io.ampdb.amp.operator.keys;

import io.ampdb.amp.memory.MemoryPool;
import io.ampdb.amp.memory.Reservation;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.Batches;
import io.ampdb.common.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drops rows that it has seen before, by a bit for each of their {@link KeyCodes}. It may miss repeats, and misses all of them
 * if the rows have no codes or there is no memory, so a grouping must follow.
 */
public final class SeenKeys implements AutoCloseable {
    private static final int MAX_CODES = 1 << 26;

    /** The bits are dropped at every change of the codes, so many codes must have lasted a while. */
    private static final int MAX_CODES_PER_ROW = 1024;

    private final KeyCodes keyCodes;
    private final Reservation reservation;
    private long[] seen = new long[0];
    private long rowsSinceChange;
    private int[] positions = new int[0];
    private List<Vector> kept = List.of();

    public SeenKeys(int columnCount, MemoryPool memory) {
        keyCodes = new KeyCodes(columnCount, MAX_CODES);
        reservation = memory.reserve();
    }

    /** These columns of a source's rows. Closing the result closes the source. */
    public static BatchSource withoutRepeats(BatchSource input, List<Integer> columns, MemoryPool memory) {
        SeenKeys seen = new SeenKeys(columns.size(), memory);
        return new BatchSource() {
            @Override
            public @Nullable Batch next() {
                for (Batch batch = input.next(); batch != null; batch = input.next()) {
                    Batch rows = seen.withoutRepeats(batch.project(columns));
                    if (rows.rowCount() > 0) {
                        return rows;
                    }
                }
                return null;
            }

            @Override
            public void close() {
                seen.close();
                input.close();
            }
        };
    }

    /** Perhaps no row. Valid until the next call, and as long as the batch is. */
    public Batch withoutRepeats(Batch rows) {
        if (!keyCodes.fit(rows) || !makeRoom(rows.rowCount())) {
            return rows;
        }
        long[] codes = keyCodes.of(rows);
        if (positions.length < rows.rowCount()) {
            positions = new int[rows.rowCount()];
            kept = Batches.vectorsLike(rows);
        }
        int count = 0;
        for (int row = 0; row < rows.rowCount(); row++) {
            int code = (int) codes[row];
            long word = seen[code >>> 6];
            seen[code >>> 6] = word | 1L << code;
            positions[count] = row;
            count += (int) (~word >>> code) & 1;
        }
        return count == rows.rowCount() ? rows : rows.select(positions, count, kept);
    }

    @Override
    public void close() {
        seen = new long[0];
        reservation.close();
    }

    private boolean makeRoom(int rowCount) {
        if (keyCodes.takeChange()) {
            seen = new long[0];
            rowsSinceChange = 0;
        }
        rowsSinceChange += rowCount;
        int words = (int) Math.ceilDiv(keyCodes.count(), Long.SIZE);
        if (seen.length == 0
                && keyCodes.count() <= MAX_CODES_PER_ROW * rowsSinceChange
                && reservation.tryResize((long) Long.BYTES * words)) {
            seen = new long[words];
        }
        return seen.length > 0;
    }
}
