package io.ampdb.amp.storage.layer;

import com.google.common.primitives.Ints;
import io.ampdb.amp.storage.block.HiddenRows;
import io.ampdb.amp.storage.block.Page;
import io.ampdb.amp.storage.column.Selection;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The masks that lie above one layer, for a walk that goes through its rows in order. One thread uses it. */
final class Masks implements AutoCloseable {
    private final List<Seeker> seekers = new ArrayList<>(0);
    private final List<Long> editions = new ArrayList<>(0);
    private int[] found = {};

    Masks(List<? extends Layer> newer) {
        for (int i = 0; i < newer.size(); i++) {
            PageList masks = newer.get(i).masks();
            if (!masks.isEmpty()) {
                seekers.add(new Seeker(masks));
                editions.add(masks.edition());
            }
        }
    }

    /** Whether any of them lies within a block. */
    boolean touch(PageList.Extent block) {
        for (Seeker mask : seekers) {
            if (reaches(mask, block)) {
                return true;
            }
        }
        return false;
    }

    /** Takes the masked rows out of a selection of a page. */
    void dropFrom(Selection rows, Page page) {
        for (int i = 0; i < seekers.size() && rows.count() > 0; i++) {
            int count = find(seekers.get(i), page, rows);
            if (count > 0) {
                rows.drop(found, count);
            }
        }
    }

    /** The masked rows of a whole block. It remembers them, so until the table changes, later scans read no Row ID. */
    BitSet hiddenIn(Page page, PageList.Extent block) {
        if (seekers.isEmpty()) {
            return new BitSet(0);
        }
        HiddenRows hidden = page.remembered();
        if (hidden == null || !hidden.maskEditions().equals(editions)) {
            hidden = new HiddenRows(editions, findAll(page, block));
            page.remember(hidden);
        }
        return hidden.rows();
    }

    /** Takes what {@link #hiddenIn} gave out of a dense selection. */
    void dropFrom(Selection rows, BitSet hidden) {
        int count = 0;
        int last = rows.lastRow();
        for (int row = hidden.nextSetBit(rows.row(0)); row >= 0 && row <= last; row = hidden.nextSetBit(row + 1)) {
            note(row, count++);
        }
        if (count > 0) {
            rows.drop(found, count);
        }
    }

    @Override
    public void close() {
        seekers.forEach(Seeker::close);
    }

    private BitSet findAll(Page page, PageList.Extent block) {
        Selection all = new Selection();
        all.add(0, page.rowCount());
        BitSet hidden = new BitSet(page.rowCount());
        for (Seeker mask : seekers) {
            int count = reaches(mask, block) ? find(mask, page, all) : 0;
            for (int i = 0; i < count; i++) {
                hidden.set(found[i]);
            }
        }
        return hidden;
    }

    private static boolean reaches(Seeker mask, PageList.Extent block) {
        long lastRowKey = block.last().rowKey();
        return mask.seek(block.first().rowKey(), block.first().uniqueness(), lastRowKey) && mask.rowKey() <= lastRowKey;
    }

    /** Rows and masks leapfrog, so the cost follows the fewer. Returns how many rows are now {@link #found}. */
    private int find(Seeker mask, Page page, Selection rows) {
        long lastRowKey = page.rowKey(rows.lastRow());
        int count = 0;
        int row = rows.row(0);
        boolean more = mask.seek(page.rowKey(row), page.uniqueness(row), lastRowKey);
        while (more) {
            long rowKey = mask.rowKey();
            long uniqueness = mask.uniqueness();
            row = rowKey > lastRowKey ? -1 : rows.nextFrom(page.searchNear(row, rowKey, uniqueness));
            if (row < 0) {
                break;
            }
            if (page.rowKey(row) == rowKey && page.uniqueness(row) == uniqueness) {
                note(row, count++);
                more = mask.step(lastRowKey);
            } else {
                more = mask.seek(page.rowKey(row), page.uniqueness(row), lastRowKey);
            }
        }
        return count;
    }

    private void note(int row, int position) {
        found = Ints.ensureCapacity(found, position + 1, position);
        found[position] = row;
    }
}
