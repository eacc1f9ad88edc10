package io.ampdb.amp.storage.block;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import io.ampdb.amp.storage.column.Column;
import io.ampdb.amp.storage.column.PackedLongs;
import io.ampdb.amp.storage.column.Selection;
import io.ampdb.common.model.catalog.ColumnDefinition;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.Vector;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One reader's hold on a {@linkplain BlockFormat data block}. Each column is fetched when it is first wanted. */
public final class Block implements Page {
    /** Stored bytes expand as they are decoded. */
    private static final long STRETCH_BYTES = Batch.TARGET_BYTES / 2;

    private static final Minipage[] RELEASED = new Minipage[0];

    private final Trailer trailer;
    private final IntFunction<Minipage> fetcher;
    private @Nullable Minipage[] held;
    private @Nullable PackedLongs rowKeys;
    private @Nullable PackedLongs uniquenesses;

    /** @param fetcher gives a minipage by its number, pinned */
    Block(Trailer trailer, IntFunction<Minipage> fetcher) {
        this.trailer = trailer;
        this.fetcher = fetcher;
        held = new Minipage[trailer.partCount()];
    }

    /** Releases the block if that fails. */
    Block withEveryColumn() {
        try {
            for (int number = 0; number < held.length; number++) {
                held[number] = fetcher.apply(number);
            }
            return this;
        } catch (RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    @Override
    public int rowCount() {
        return trailer.rowCount();
    }

    @Override
    public int stretchRows() {
        return Math.clamp(STRETCH_BYTES * rowCount() / trailer.address().bytes(), 1, Batch.TARGET_ROWS);
    }

    @Override
    public long rowKey(int row) {
        return rowKeys().get(row);
    }

    /** Most of the way is by row key alone, on the packed values. Unless some rows of the key are gone, the rest is by counting. */
    @Override
    public int searchNear(int from, long rowKey, long uniqueness) {
        int first = rowKeys().searchNear(from, rowCount(), rowKey);
        if (first == rowCount() || uniqueness == 0 || !isBefore(first, rowKey, uniqueness)) {
            return first;
        }
        int furthest = first + (int) Math.min(uniqueness - uniqueness(first), rowCount() - first);
        return isBefore(furthest - 1, rowKey, uniqueness)
                ? furthest
                : Page.super.searchNear(first + 1, rowKey, uniqueness);
    }

    @Override
    public long uniqueness(int row) {
        if (uniquenesses == null) {
            uniquenesses =
                    requireNonNull(column(ColumnDefinition.UNIQUENESS_ID)).longs();
        }
        return uniquenesses.get(row);
    }

    @Override
    public void read(int columnId, Selection rows, Vector into) {
        Column column = column(columnId);
        if (column == null) {
            Column.readAbsent(rows.count(), into);
        } else {
            column.read(rows, into);
        }
    }

    @Override
    public void keepRange(int columnId, long min, long max, Selection rows) {
        Column column = column(columnId);
        if (column == null) {
            rows.shrink(0);
        } else {
            column.keepRange(min, max, rows);
        }
    }

    @Override
    public @Nullable HiddenRows remembered() {
        return trailer.hidden;
    }

    @Override
    public void remember(HiddenRows hidden) {
        trailer.hidden = hidden;
    }

    @Override
    public void release() {
        for (Minipage minipage : held) {
            if (minipage != null) {
                minipage.pins().release();
            }
        }
        // The memory may be reused, so a late read must fail rather than see other rows.
        held = RELEASED;
        rowKeys = null;
        uniquenesses = null;
    }

    private PackedLongs rowKeys() {
        if (rowKeys == null) {
            rowKeys = requireNonNull(column(ColumnDefinition.ROW_KEY_ID)).longs();
        }
        return rowKeys;
    }

    private @Nullable Column column(int columnId) {
        int number = trailer.partOf(columnId);
        if (number == Trailer.ABSENT) {
            return null;
        }
        checkState(held.length > 0, "Used after it was released");
        Minipage minipage = held[number];
        if (minipage == null) {
            minipage = fetcher.apply(number);
            held[number] = minipage;
        }
        return minipage.column(trailer.positionOf(columnId));
    }
}
