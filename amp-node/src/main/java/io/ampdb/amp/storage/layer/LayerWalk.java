package io.ampdb.amp.storage.layer;

import static java.util.Objects.requireNonNull;

import io.ampdb.amp.storage.block.Page;
import io.ampdb.amp.storage.block.RowId;
import io.ampdb.amp.storage.column.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the wanted rows of one layer that no newer layer masks, as a selection of one page at a time. Rows leapfrog with
 * the wanted ranges and with the masks, so the cost follows what is found, and layers without masks cost nothing.
 */
public final class LayerWalk implements Walk {
    /** Cuts can leave gaps within one block without end, and then reading it is the quicker way on. */
    private static final int MAX_HOPS_IN_BLOCK = 64;

    private final PageList pages;
    private final Seeker rows;
    private final List<KeyRanges> cuts = new ArrayList<>(0);
    private final Masks masks;
    private final KeyRanges wanted;
    private final Selection selection;

    // The first Row ID that has not been looked at.
    private long nextRowKey;
    private long nextUniqueness;

    /** A block that is wanted whole is walked without reading its Row IDs. */
    private @Nullable Page wholePage;

    private int nextWholeRow;
    private BitSet hiddenRows = new BitSet(0);

    /** Each advance refills the selection. */
    public LayerWalk(PageList list, List<? extends Layer> newer, KeyRanges wanted, Selection selection) {
        this.pages = list;
        this.rows = new Seeker(list);
        this.selection = selection;
        this.masks = new Masks(newer);
        KeyRanges uncut = wanted;
        for (int i = 0; i < newer.size(); i++) {
            for (Cut cut : newer.get(i).cuts()) {
                cuts.add(cut.keys());
                uncut = cut.narrow(uncut);
            }
        }
        this.wanted = uncut;
        nextRowKey = uncut.nextWanted(0);
    }

    @Override
    public boolean advance() {
        selection.clear();
        while (selection.count() == 0 && (wholePage != null || nextRowKey != KeyRanges.NONE)) {
            if (wholePage == null) {
                enterNextPage();
            } else if (nextWholeRow < wholePage.rowCount()) {
                selectStretch(wholePage);
            } else {
                releaseWholePage();
            }
        }
        return selection.count() > 0;
    }

    /** Counts the remaining rows instead. A block that is wanted whole and has no masked row is not read. */
    public long count() {
        long count = 0;
        for (skipUnwantedBlocks(); nextRowKey != KeyRanges.NONE; skipUnwantedBlocks()) {
            PageList.Extent block = nextWholeBlock();
            if (block != null && !masks.touch(block)) {
                pass(block);
                count += block.rowCount();
            } else {
                selection.clear();
                selectFromNextPage();
                count += selection.count();
            }
        }
        return count;
    }

    @Override
    public Page page() {
        return wholePage == null ? rows.page() : wholePage;
    }

    @Override
    public void close() {
        releaseWholePage();
        rows.close();
        masks.close();
    }

    private void releaseWholePage() {
        if (wholePage != null) {
            wholePage.release();
            wholePage = null;
        }
    }

    private void enterNextPage() {
        skipUnwantedBlocks();
        PageList.Extent block = nextWholeBlock();
        if (block == null) {
            selectFromNextPage();
            return;
        }
        pass(block);
        rows.close();
        wholePage = requireNonNull(
                pages.pageFrom(block.first().rowKey(), block.first().uniqueness(), Long.MAX_VALUE));
        nextWholeRow = 0;
        hiddenRows = masks.hiddenIn(wholePage, block);
    }

    private void selectStretch(Page page) {
        selection.add(nextWholeRow, Math.min(stretchRows(page), page.rowCount() - nextWholeRow));
        nextWholeRow += selection.count();
        masks.dropFrom(selection, hiddenRows);
    }

    /** The next block, if its index entry shows that all its rows are wanted and none is cut. */
    private PageList.@Nullable Extent nextWholeBlock() {
        boolean mayBeWhole = nextRowKey != KeyRanges.NONE && nextRowKey < wanted.lastWanted();
        PageList.Extent block = mayBeWhole ? pages.extentFrom(nextRowKey, nextUniqueness) : null;
        return block != null && isWantedWhole(block) ? block : null;
    }

    private void pass(PageList.Extent block) {
        nextRowKey = block.last().rowKey();
        nextUniqueness = block.last().uniqueness() + 1;
    }

    private int stretchRows(Page page) {
        return page.stretchRows() * selection.stretchFactor();
    }

    private void skipUnwantedBlocks() {
        int hops = 0;
        while (nextRowKey != KeyRanges.NONE && nextRowKey < wanted.lastWanted() && hops++ < MAX_HOPS_IN_BLOCK) {
            PageList.Extent block = pages.extentFrom(nextRowKey, nextUniqueness);
            if (block == null) {
                return;
            }
            long rowKey = Math.max(nextRowKey, block.first().rowKey());
            long candidate = nextCandidate(rowKey);
            if (candidate == rowKey) {
                return;
            }
            hops = candidate > block.last().rowKey() ? 0 : hops;
            nextRowKey = candidate;
            nextUniqueness = 0;
        }
    }

    private boolean isWantedWhole(PageList.Extent block) {
        RowId first = block.first();
        return !first.isBefore(nextRowKey, nextUniqueness)
                && nextCandidate(first.rowKey()) == first.rowKey()
                && endOfUncutRange(first.rowKey()) >= block.last().rowKey();
    }

    private void selectFromNextPage() {
        if (nextRowKey == KeyRanges.NONE || !rows.seek(nextRowKey, nextUniqueness, wanted.lastWanted())) {
            nextRowKey = KeyRanges.NONE;
            return;
        }
        selectWanted(rows.page(), rows.row());
        masks.dropFrom(selection, rows.page());
    }

    /** The key itself if it is wanted and not cut, and otherwise the next that may be, or none. */
    private long nextCandidate(long rowKey) {
        long next = wanted.nextWanted(rowKey);
        for (int i = 0; next == rowKey && i < cuts.size(); i++) {
            if (cuts.get(i).nextWanted(rowKey) == rowKey) {
                long end = cuts.get(i).endOfRange(rowKey);
                return end == Long.MAX_VALUE ? KeyRanges.NONE : end + 1;
            }
        }
        return next;
    }

    private long endOfUncutRange(long rowKey) {
        long end = wanted.endOfRange(rowKey);
        for (int i = 0; i < cuts.size(); i++) {
            long start = cuts.get(i).nextWanted(rowKey);
            end = start == KeyRanges.NONE ? end : Math.min(end, start - 1);
        }
        return end;
    }

    private void selectWanted(Page page, int firstRow) {
        int row = firstRow;
        int stretchRows = stretchRows(page);
        while (row < page.rowCount() && selection.count() < stretchRows) {
            long rowKey = page.rowKey(row);
            nextRowKey = nextCandidate(rowKey);
            nextUniqueness = 0;
            if (nextRowKey == KeyRanges.NONE) {
                return;
            }
            if (nextRowKey > rowKey) {
                row = page.searchNear(row, nextRowKey, 0);
            } else {
                int end = endOfRange(page, row, endOfUncutRange(rowKey), stretchRows);
                selection.add(row, end - row);
                nextRowKey = page.rowKey(end - 1);
                nextUniqueness = page.uniqueness(end - 1) + 1;
                row = end;
            }
        }
    }

    /** Where the rows up to a key end, or the selection would be full. */
    private int endOfRange(Page page, int row, long lastRowKey, int stretchRows) {
        int limit = Math.min(page.rowCount(), row + stretchRows - selection.count());
        boolean reachesLimit = lastRowKey > nextRowKey && page.rowKey(limit - 1) <= lastRowKey;
        return reachesLimit ? limit : Math.min(limit, page.searchNear(row, lastRowKey, Long.MAX_VALUE));
    }
}
