package io.ampdb.amp.operator.join;

import io.ampdb.amp.operator.keys.KeyBitmap;
import io.ampdb.amp.operator.keys.KeyFilter;
import io.ampdb.amp.operator.keys.KeyTable;
import io.ampdb.common.model.plan.JoinKey;
import io.ampdb.common.model.type.Representation;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.RowBuffer;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.hash.RowHash;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The right rows of a join in memory, in groups of equal keys. Without keys they are one group. */
final class JoinTable {
    /** What grouping takes for each row at most, beyond a copy of its key. */
    static final int GROUPING_BYTES_PER_ROW = 48;

    final Batch rows;

    /** The rows' positions, group after group. */
    final int[] members;

    /** Where each group starts among the members, and then where the last ends. */
    final int[] starts;

    private final JoinSpec spec;
    private final List<Integer> leftKeys;
    private final long maxBitmapBytes;
    private final @Nullable KeyBitmap bitmap;
    private final @Nullable TableStrings[] strings;

    /** Gives the group of each row of keys. */
    private final BiConsumer<Batch, int[]> finder;

    /** @param ordered there is one key, a whole number by which both sides ascend */
    JoinTable(JoinSpec spec, Batch rows, boolean ordered, long maxBitmapBytes, Runnable checkCancelled) {
        this.spec = spec;
        this.rows = rows;
        this.leftKeys = spec.leftKeys();
        this.maxBitmapBytes = maxBitmapBytes;
        this.strings = new TableStrings[rows.columns().size()];
        for (int column = 0; column < strings.length; column++) {
            if (rows.column(column) instanceof LongVector longs) {
                longs.narrow();
            } else if (rows.column(column) instanceof BytesVector values) {
                strings[column] = new TableStrings(values);
            }
        }
        Batch keys = rows.project(spec.rightKeys());
        boolean oneKey = spec.keys().size() == 1 && !spec.keys().getFirst().nullsMatch();
        KeyBitmap bits = oneKey && !ordered ? KeyBitmap.of(keys.column(0), maxBitmapBytes) : null;
        bitmap = bits;
        int[] groupOfRow = new int[rows.rowCount()];
        int groupCount;
        if (spec.keys().isEmpty()) {
            groupCount = Math.min(1, rows.rowCount());
            finder = (left, groups) -> Arrays.fill(groups, 0, left.rowCount(), groupCount - 1);
        } else if (ordered) {
            AscendingKeys ascending = new AscendingKeys((LongVector) keys.column(0), groupOfRow);
            groupCount = ascending.size();
            finder = ascending::find;
        } else if (bits != null) {
            groupCount = bits.numberKeys();
            finder = (left, groups) -> bits.find(left.column(0), left.rowCount(), groups);
            finder.accept(keys, groupOfRow);
        } else {
            KeyTable table = hash(keys, groupOfRow, checkCancelled);
            groupCount = table.size();
            finder = (left, groups) -> {
                table.find(left, groups);
                dropNulls(left, groups);
            };
        }
        starts = new int[groupCount + 1];
        members = group(groupOfRow, starts);
    }

    /** What it adds to each row of these types. */
    static long bytesPerRow(List<SqlType> types) {
        return GROUPING_BYTES_PER_ROW
                + TableStrings.BYTES_PER_ROW
                        * types.stream()
                                .filter(type -> type.representation() == Representation.BYTES)
                                .count();
    }

    int groupCount() {
        return starts.length - 1;
    }

    boolean hasUniqueKeys() {
        return members.length == groupCount();
    }

    /** Gives each left row's group, or {@link KeyTable#ABSENT}. */
    void find(Batch left, int[] groups) {
        finder.accept(left.project(leftKeys), groups);
    }

    /** Makes the vector some rows of one of its columns. */
    void gather(int column, int[] positions, int count, Vector into) {
        TableStrings values = strings[column];
        if (values != null) {
            values.expect(count);
        }
        into.select(rows.column(column), positions, count);
    }

    /** A filter for the values of one of the keys. */
    KeyFilter filter(JoinKey key) {
        return KeyFilter.of(rows.column(key.right()), key.type(), bitmap, maxBitmapBytes);
    }

    /** The unsigned row hashes of these columns, ascending and distinct. */
    long[] rowHashes(List<Integer> columns) {
        int[] hashes = new int[rows.rowCount()];
        RowHash.compute(
                rows.project(columns).columns(),
                columns.stream().map(spec.rightTypes()::get).toList(),
                hashes.length,
                hashes);
        return Arrays.stream(hashes)
                .mapToLong(Integer::toUnsignedLong)
                .sorted()
                .distinct()
                .toArray();
    }

    private KeyTable hash(Batch keys, int[] groupOfRow, Runnable checkCancelled) {
        KeyTable table = new KeyTable(spec.keyTypes());
        RowBuffer piece = RowBuffer.like(keys);
        int[] groups = new int[Batch.TARGET_ROWS];
        for (int from = 0; from < keys.rowCount(); from += piece.rowCount()) {
            checkCancelled.run();
            piece.clear();
            piece.appendRange(
                    keys, from, keys.rowsWithinTargetBytes(from, Math.min(Batch.TARGET_ROWS, keys.rowCount() - from)));
            table.findOrAdd(piece.rows(), groups);
            System.arraycopy(groups, 0, groupOfRow, from, piece.rowCount());
        }
        return table;
    }

    private void dropNulls(Batch keys, int[] groups) {
        for (int key = 0; key < leftKeys.size(); key++) {
            boolean[] nulls =
                    spec.keys().get(key).nullsMatch() ? null : keys.column(key).nulls();
            for (int row = 0; nulls != null && row < keys.rowCount(); row++) {
                groups[row] = nulls[row] ? KeyTable.ABSENT : groups[row];
            }
        }
    }

    /** A counting sort that leaves out the rows without a group. */
    private static int[] group(int[] groupOfRow, int[] starts) {
        for (int group : groupOfRow) {
            if (group != KeyTable.ABSENT) {
                starts[group]++;
            }
        }
        for (int group = 1; group < starts.length; group++) {
            starts[group] += starts[group - 1];
        }
        int[] members = new int[starts[starts.length - 1]];
        for (int row = groupOfRow.length - 1; row >= 0; row--) {
            if (groupOfRow[row] != KeyTable.ABSENT) {
                members[--starts[groupOfRow[row]]] = row;
            }
        }
        return members;
    }
}
