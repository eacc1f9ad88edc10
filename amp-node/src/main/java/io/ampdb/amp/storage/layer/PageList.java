package io.ampdb.amp.storage.layer;

import io.ampdb.amp.storage.block.Page;
import io.ampdb.amp.storage.block.RowId;
import org.jspecify.annotations.Nullable;

/** Rows in Row ID order, which are fetched a page at a time. Immutable. */
public interface PageList {
    boolean isEmpty();

    /**
     * A page with the first row at or after a Row ID, for the caller to release.
     *
     * @param untilRowKey the last row key of interest: the answer may be null if the row comes later
     * @return null if there is no such row
     */
    @Nullable
    Page pageFrom(long rowKey, long uniqueness, long untilRowKey);

    /** Unless the list knows better, this walks its pages. */
    default long rowCount() {
        long count = 0;
        for (Page page = pageFrom(0, 0, Long.MAX_VALUE); page != null; ) {
            int last = page.rowCount() - 1;
            long rowKey = page.rowKey(last);
            long uniqueness = page.uniqueness(last);
            count += page.rowCount();
            page.release();
            page = pageFrom(rowKey, uniqueness + 1, Long.MAX_VALUE);
        }
        return count;
    }

    /** At least the highest uniqueness value that a row key has here, and 0 if it never had one. */
    long lastUniqueness(long rowKey);

    /** The page that {@link #pageFrom} would give, without fetching it. Null if there is none, or fetching is free. */
    default @Nullable Extent extentFrom(long rowKey, long uniqueness) {
        return null;
    }

    /** A number that only lists with the very same rows share. */
    default long edition() {
        return Editions.next();
    }

    /** What an index knows of a page. */
    record Extent(RowId first, RowId last, int rowCount) {}

    /** At most one page, which needs no release. */
    record Single(@Nullable Page page) implements PageList {
        @Override
        public boolean isEmpty() {
            return page == null;
        }

        @Override
        public @Nullable Page pageFrom(long rowKey, long uniqueness, long untilRowKey) {
            return page == null || page.isBefore(page.rowCount() - 1, rowKey, uniqueness) ? null : page;
        }

        @Override
        public long lastUniqueness(long rowKey) {
            return page == null ? 0 : page.lastUniqueness(0, rowKey);
        }
    }
}
