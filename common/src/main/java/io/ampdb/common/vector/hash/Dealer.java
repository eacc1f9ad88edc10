package io.ampdb.common.vector.hash;

import io.ampdb.common.model.catalog.HashBucketMap;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Splits batches among AMPs by row hash, keeping the rows' order. One thread uses it. */
public final class Dealer {
    private static final int[] NO_INTS = new int[0];

    private int[] hashes = NO_INTS;
    private int[][] positions = new int[0][];
    private int[] counts = NO_INTS;
    private final List<Vector> share = new ArrayList<>();

    /** Takes one AMP's rows, which are valid only during the call. */
    @FunctionalInterface
    public interface Hand {
        void accept(int amp, Batch rows);
    }

    /** Deals rows to the AMPs that own the row hashes of these columns. */
    public void byColumns(Batch rows, List<SqlType> types, List<Integer> columns, HashBucketMap map, Hand hand) {
        hash(rows, types, columns);
        deal(rows, map.numberLimit(), map::owner, hand);
    }

    /** As {@link #byColumns}, but a row with a NULL in one of the columns goes to the owner of the given slice. */
    public void byColumnsUnlessNull(
            Batch rows, List<SqlType> types, List<Integer> columns, HashBucketMap map, int slice, Hand hand) {
        hash(rows, types, columns);
        for (int column : columns) {
            boolean[] nulls = rows.column(column).nulls();
            for (int row = 0; nulls != null && row < rows.rowCount(); row++) {
                hashes[row] = nulls[row] ? slice << (Integer.SIZE - HashBucketMap.SLICE_BITS) : hashes[row];
            }
        }
        deal(rows, map.numberLimit(), map::owner, hand);
    }

    /** The row hashes of these columns, in an array that the caller may change and that the next call reuses. */
    public int[] hash(Batch rows, List<SqlType> types, List<Integer> columns) {
        makeRoom(rows.rowCount());
        RowHash.compute(
                columns.stream().map(rows::column).toList(),
                columns.stream().map(types::get).toList(),
                rows.rowCount(),
                hashes);
        return hashes;
    }

    /** Deals stored rows, whose first column is their row key, by its slice. */
    public void byRowKey(Batch rows, int ampCount, IntUnaryOperator ampOfSlice, Hand hand) {
        makeRoom(rows.rowCount());
        long[] rowKeys = ((LongVector) rows.column(0)).values();
        for (int row = 0; row < rows.rowCount(); row++) {
            hashes[row] = (int) rowKeys[row];
        }
        deal(rows, ampCount, ampOfSlice, hand);
    }

    /** During a call of the hand: the row hash of one of the rows that it was given. */
    public int hashOf(int amp, int row) {
        return hashes[positions[amp][row]];
    }

    private void makeRoom(int rowCount) {
        if (hashes.length < rowCount) {
            hashes = new int[rowCount];
            positions = new int[0][];
        }
    }

    private void deal(Batch rows, int ampCount, IntUnaryOperator ampOfSlice, Hand hand) {
        if (positions.length != ampCount) {
            positions = new int[ampCount][hashes.length];
            counts = new int[ampCount];
        }
        Arrays.fill(counts, 0);
        for (int row = 0; row < rows.rowCount(); row++) {
            int amp = ampOfSlice.applyAsInt(HashBucketMap.sliceOf(hashes[row]));
            positions[amp][counts[amp]++] = row;
        }
        for (int amp = 0; amp < ampCount; amp++) {
            if (counts[amp] == rows.rowCount() && counts[amp] > 0) {
                hand.accept(amp, rows);
            } else if (counts[amp] > 0) {
                hand.accept(amp, rows.select(positions[amp], counts[amp], vectorsLike(rows)));
            }
        }
    }

    private List<Vector> vectorsLike(Batch rows) {
        List<Vector> columns = rows.columns();
        for (int i = 0; i < columns.size(); i++) {
            if (i == share.size()) {
                share.add(Vector.create(columns.get(i).representation()));
            } else if (share.get(i).representation() != columns.get(i).representation()) {
                share.set(i, Vector.create(columns.get(i).representation()));
            }
        }
        return share.subList(0, columns.size());
    }
}
