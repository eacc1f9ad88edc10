package io.ampdb.amp.storage.column;

import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.scalar.Words;
import java.util.Arrays;

/**
 * Some ascending rows of a block. While they are consecutive it is dense, and while few are missing it is a handful of runs.
 * Either way it holds no list until someone asks for one, and readers run straight.
 */
public final class Selection {
    private static final int[] NO_ROWS = new int[0];

    /** Below this, starting each run's loop costs more than looking its rows up in a list. */
    private static final int MIN_MEAN_RUN = 32;

    private int[] rows = NO_ROWS;
    private long[] marks = new long[0];

    /** The first row of each run, and the row after its last. */
    private int[] runEdges = new int[2];

    /** 0 if only the list tells the rows. */
    private int runCount;

    private boolean listed;
    private int count;
    private int stretchFactor = 1;

    /** How many times a page's usual stretch whoever fills it should select. */
    public int stretchFactor() {
        return stretchFactor;
    }

    public void setStretchFactor(int factor) {
        stretchFactor = factor;
    }

    public int count() {
        return count;
    }

    public boolean isDense() {
        return runCount == 1;
    }

    int runCount() {
        return runCount;
    }

    int runStart(int run) {
        return runEdges[2 * run];
    }

    int runLength(int run) {
        return runEdges[2 * run + 1] - runEdges[2 * run];
    }

    public int row(int index) {
        return isDense() || (index == 0 && runCount > 0) ? runEdges[0] + index : (listed ? rows : list())[index];
    }

    /** The first of its rows that is not before this one, or -1. */
    public int nextFrom(int row) {
        if (runCount == 0) {
            int found = Arrays.binarySearch(rows, 0, count, row);
            int position = found < 0 ? -found - 1 : found;
            return position < count ? rows[position] : -1;
        }
        int found = Arrays.binarySearch(runEdges, 0, 2 * runCount, row);
        int edgesPassed = found < 0 ? -found - 1 : found + 1;
        return edgesPassed % 2 == 1 ? row : edgesPassed < 2 * runCount ? runEdges[edgesPassed] : -1;
    }

    /** It has at least one row. */
    public int lastRow() {
        return runCount == 0 ? rows[count - 1] : runEdges[2 * runCount - 1] - 1;
    }

    public void clear() {
        count = 0;
        runCount = 0;
    }

    /** Adds consecutive rows that come after all those so far. */
    public void add(int from, int length) {
        if (count == 0 || (isDense() && from == runEdges[1])) {
            runEdges[0] = from - count;
            runEdges[1] = from + length;
            runCount = 1;
            listed = false;
        } else {
            rows();
            runCount = 0;
            reserve(count + length);
            listRun(from, length, count);
        }
        count += length;
    }

    /** The rows as a list. A filter moves its survivors to the front, then calls {@link #shrink}. */
    public int[] rows() {
        return listed ? rows : list();
    }

    /** Where a filter puts its survivors. It is like {@link #rows}, but need not be filled in if the selection is dense. */
    private int[] survivors() {
        reserve(count);
        return isDense() ? rows : rows();
    }

    public void shrink(int kept) {
        if (kept < count) {
            runCount = 0;
            listed = true;
        }
        count = kept;
    }

    /** While it has runs: how many rows lie from its first to its last, gaps included. */
    int span() {
        return lastRow() + 1 - runEdges[0];
    }

    /** For a filter to fill: a bit for each row of the {@link #span}, and zeros after the last. */
    long[] marks() {
        if (marks.length <= span() / Long.SIZE) {
            marks = new long[span() / Long.SIZE + 1];
        }
        return marks;
    }

    void keepMarked() {
        int words = span() / Long.SIZE + 1;
        for (int run = 1; run < runCount; run++) {
            unmark(runEdges[2 * run - 1], runStart(run));
        }
        int kept = 0;
        int edges = 0;
        for (int word = 0; word < words; word++) {
            kept += Long.bitCount(marks[word]);
            edges += Long.bitCount(edgesIn(word));
        }
        int first = runEdges[0];
        int at = 0;
        if (kept > 0 && edges / 2 * MIN_MEAN_RUN <= kept) {
            if (runEdges.length < edges) {
                runEdges = new int[2 * edges];
            }
            for (int word = 0; word < words; word++) {
                at = Words.listBits(edgesIn(word), first + word * Long.SIZE, runEdges, at);
            }
            runCount = edges / 2;
            listed = false;
            count = kept;
        } else {
            reserve(count);
            for (int word = 0; word < words; word++) {
                at = Words.listBits(marks[word], first + word * Long.SIZE, rows, at);
            }
            shrink(kept);
        }
    }

    /** Keeps the rows at these ascending positions of the selection. */
    public void keep(int[] positions, int kept) {
        reserve(count);
        for (int run = 0, i = 0, end = 0; run < runCount; run++) {
            int rowsBefore = runStart(run) - end;
            for (end += runLength(run); i < kept && positions[i] < end; i++) {
                rows[i] = rowsBefore + positions[i];
            }
        }
        for (int i = 0; runCount == 0 && i < kept; i++) {
            rows[i] = rows[positions[i]];
        }
        shrink(kept);
    }

    /** Leaves out some of its rows, which ascend. */
    public void drop(int[] unwanted, int unwantedCount) {
        if (runCount > 0) {
            Arrays.fill(marks(), -1);
            marks[span() / Long.SIZE] = (1L << span()) - 1;
            for (int i = 0; i < unwantedCount; i++) {
                unmark(unwanted[i], unwanted[i] + 1);
            }
            keepMarked();
            return;
        }
        int kept = 0;
        for (int i = 0, passed = 0; i < count; i++) {
            if (passed < unwantedCount && rows[i] == unwanted[passed]) {
                passed++;
            } else {
                rows[kept++] = rows[i];
            }
        }
        shrink(kept);
    }

    /** Keeps the rows whose value is within the bounds, given a value for each selected row. */
    public void keepWithin(LongVector vector, long min, long max) {
        int[] list = survivors();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            long value = vector.values()[i];
            if (value >= min && value <= max && vector.fitsLong(i) && !vector.isNull(i)) {
                list[kept++] = row(i);
            }
        }
        shrink(kept);
    }

    private void unmark(int fromRow, int toRow) {
        for (int bit = fromRow - runEdges[0], end = toRow - runEdges[0]; bit < end; bit = (bit | (Long.SIZE - 1)) + 1) {
            long fromEnd = end / Long.SIZE > bit / Long.SIZE ? 0 : -1L << end;
            marks[bit / Long.SIZE] &= ~(-1L << bit) | fromEnd;
        }
    }

    /** The marks that differ from the one before. */
    private long edgesIn(int word) {
        return marks[word] ^ (marks[word] << 1 | (word == 0 ? 0 : marks[word - 1] >>> 63));
    }

    private int[] list() {
        reserve(count);
        for (int run = 0, at = 0; run < runCount; at += runLength(run++)) {
            listRun(runStart(run), runLength(run), at);
        }
        listed = true;
        return rows;
    }

    private void listRun(int from, int length, int at) {
        for (int i = 0; i < length; i++) {
            rows[at + i] = from + i;
        }
    }

    private void reserve(int capacity) {
        if (rows.length < capacity) {
            rows = Arrays.copyOf(rows, Math.max(capacity, 2 * rows.length));
        }
    }
}
