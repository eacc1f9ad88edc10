package io.ampdb.amp.storage.layer;

import io.ampdb.amp.storage.block.Page;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A place in a list of rows that only moves forward. A sweep of many seeks costs about a merge. One thread uses it. */
public final class Seeker implements AutoCloseable {
    private final PageList list;
    private @Nullable Page page;
    private int row;

    public Seeker(PageList list) {
        this.list = list;
    }

    /**
     * Moves to the first row at or after a Row ID, which is no earlier than the last one sought. Returns false if there is
     * none, and may do so if its row key is past {@code untilRowKey}.
     */
    boolean seek(long rowKey, long uniqueness, long untilRowKey) {
        if (page != null) {
            row = page.searchNear(row, rowKey, uniqueness);
            if (row < page.rowCount()) {
                return true;
            }
            close();
        }
        page = list.pageFrom(rowKey, uniqueness, untilRowKey);
        if (page == null) {
            return false;
        }
        row = page.locate(rowKey, uniqueness);
        return true;
    }

    /** As a {@link #seek} of what follows the present row. */
    boolean step(long untilRowKey) {
        if (row + 1 == page().rowCount()) {
            return seek(rowKey(), uniqueness() + 1, untilRowKey);
        }
        row++;
        return true;
    }

    /** Seeks, and says whether the Row ID is there. */
    public boolean find(long rowKey, long uniqueness, long untilRowKey) {
        return seek(rowKey, uniqueness, untilRowKey) && rowKey() == rowKey && uniqueness() == uniqueness;
    }

    /** Seeks a row key, and returns at least its highest uniqueness value, or 0. It never walks the key's rows. */
    public long lastUniqueness(long rowKey, long untilRowKey) {
        if (!seek(rowKey, 0, untilRowKey) || rowKey() != rowKey) {
            return 0;
        }
        boolean endsOnThisPage = page().rowKey(page().rowCount() - 1) > rowKey;
        return endsOnThisPage ? page().lastUniqueness(row, rowKey) : list.lastUniqueness(rowKey);
    }

    Page page() {
        return Objects.requireNonNull(page);
    }

    int row() {
        return row;
    }

    long rowKey() {
        return page().rowKey(row);
    }

    long uniqueness() {
        return page().uniqueness(row);
    }

    @Override
    public void close() {
        if (page != null) {
            page.release();
            page = null;
        }
    }
}
