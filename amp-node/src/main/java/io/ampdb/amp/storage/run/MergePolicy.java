package io.ampdb.amp.storage.run;

import io.ampdb.amp.storage.layer.Cut;
import java.util.List;

/**
 * Chooses adjacent runs to merge.
 *
 * <ul>
 *   <li>At least {@link #MIN_RUNS} runs of which none is more than half. Each merge then at least doubles the run that a
 *       row is in, so both the times it is rewritten and the number of runs grow with the logarithm of the subtable's
 *       size, and a load is never rewritten for the sake of a few small runs.
 *   <li>The oldest, up to {@link #MAX_RUNS}, once a third of the rows are masked. That returns their space, at a cost in
 *       proportion to the changes that masked them.
 *   <li>The same, once cuts hide a 128th of the rows, since whoever drops one month of ten years expects its space
 *       back; or once there are so many cuts that they slow reads.
 * </ul>
 */
public final class MergePolicy {
    private static final int MIN_RUNS = 4;

    /** Bounds a merge's memory, since it holds a block and a batch of each run. */
    private static final int MAX_RUNS = 16;

    private static final int ROWS_PER_MASK_AT_MOST = 3;

    private static final int ROWS_PER_CUT_ROW_AT_MOST = 128;
    private static final int MAX_CUTS = 64;

    private static final long SMALL_MERGE_BYTES = 16 << 20;

    private MergePolicy() {}

    /**
     * Returns some adjacent runs, or none.
     *
     * @param runs adjacent runs, oldest first
     * @param atBottom whether the subtable has nothing older
     */
    public static List<Run> choose(List<Run> runs, boolean atBottom) {
        long rows = runs.stream().mapToLong(run -> run.rows().rowCount()).sum();
        long masks = runs.stream().mapToLong(run -> run.masks().rowCount()).sum();
        List<Cut> cuts = runs.stream().flatMap(run -> run.cuts().stream()).toList();
        long cutRows = cuts.stream().mapToLong(Cut::rowCount).sum();
        boolean wastesSpace = (masks > 0 && masks * ROWS_PER_MASK_AT_MOST >= rows)
                || (cutRows > 0 && cutRows * ROWS_PER_CUT_ROW_AT_MOST >= rows);
        if (atBottom && (wastesSpace || cuts.size() > MAX_CUTS)) {
            return runs.subList(0, Math.min(runs.size(), MAX_RUNS));
        }
        for (int length = Math.min(runs.size(), MAX_RUNS); length >= MIN_RUNS; length--) {
            for (int from = runs.size() - length; from >= 0; from--) {
                List<Run> window = runs.subList(from, from + length);
                if (isBalanced(window)) {
                    return window;
                }
            }
        }
        return List.of();
    }

    /** As many of these adjacent runs, from the newest, as one small merge can join; or none. */
    public static List<Run> newestIfSmall(List<Run> runs) {
        int from = runs.size();
        long bytes = 0;
        while (from > 0
                && runs.size() - from < MAX_RUNS
                && bytes + runs.get(from - 1).fileBytes() <= SMALL_MERGE_BYTES) {
            bytes += runs.get(--from).fileBytes();
        }
        return runs.size() - from < 2 ? List.of() : runs.subList(from, runs.size());
    }

    private static boolean isBalanced(List<Run> runs) {
        long total = 0;
        long largest = 0;
        for (Run run : runs) {
            total += run.fileBytes();
            largest = Math.max(largest, run.fileBytes());
        }
        return 2 * largest <= total;
    }
}
