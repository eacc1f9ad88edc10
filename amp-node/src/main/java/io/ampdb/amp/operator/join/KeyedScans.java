package io.ampdb.amp.operator.join;

import io.ampdb.amp.memory.Reservation;
import io.ampdb.amp.operator.keys.KeyFilter;
import io.ampdb.amp.operator.scan.FilterSlot;
import io.ampdb.amp.spool.Workspace;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.RowBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes its input on, having first given the scans there a filter made of a later join's keys, if those fit in memory. */
final class KeyedScans implements BatchSource {
    private static final long MAX_KEY_BYTES = 256 << 20;
    private static final long SPARE_BYTES_FOR_BITMAP = 4 << 20;

    private final BatchSource input;
    private final BatchSource keys;
    private final SqlType type;
    private final List<FilterSlot> slots;
    private final Reservation reservation;
    private boolean started;

    KeyedScans(BatchSource input, BatchSource keys, SqlType type, List<FilterSlot> slots, Workspace workspace) {
        this.input = input;
        this.keys = keys;
        this.type = type;
        this.slots = slots;
        this.reservation = workspace.memory().reserve();
    }

    @Override
    public @Nullable Batch next() {
        if (!started) {
            started = true;
            KeyFilter filter = readKeys();
            keys.close();
            if (filter != null && reservation.tryResize(filter.retainedBytes())) {
                FilterSlot.setAll(slots, filter);
            } else {
                reservation.release();
            }
        }
        return input.next();
    }

    @Override
    public void close() {
        reservation.close();
        keys.close();
        input.close();
    }

    private @Nullable KeyFilter readKeys() {
        RowBuffer values = new RowBuffer(List.of(type));
        for (Batch batch = keys.next(); batch != null; batch = keys.next()) {
            values.append(batch);
            if (values.retainedBytes() > MAX_KEY_BYTES || !reservation.tryResize(2 * values.retainedBytes())) {
                return null;
            }
        }
        boolean roomy = reservation.tryResize(2 * values.retainedBytes() + SPARE_BYTES_FOR_BITMAP);
        return KeyFilter.of(
                values.rows().column(0), type, null, values.retainedBytes() + (roomy ? SPARE_BYTES_FOR_BITMAP : 0));
    }
}
