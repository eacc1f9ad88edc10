package io.ampdb.amp.operator.keys;

import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.RowBuffer;

/**
 * Indexes a {@link KeyTable} whose keys are made of whole numbers by their {@link KeyCodes}, which takes no comparing of keys.
 * When a range grows, all keys get new codes.
 */
final class WholeKeys {
    /** Ascending keys would otherwise be given new codes again and again. */
    private static final int MAX_RECODED_PER_ROW = 2;

    private final RowBuffer keys;
    private final KeyCodes keyCodes;
    private CodeMap map = new CodeMap(1);
    private int[] newRows = new int[0];
    private long rowsSeen;
    private long keysRecoded;

    /** @param keys empty so far */
    WholeKeys(RowBuffer keys, int columnCount) {
        this.keys = keys;
        this.keyCodes = new KeyCodes(columnCount, CodeMap.MAX_CODES);
    }

    /** Whether finding a key takes one look at an array. */
    boolean isDirect() {
        return map.isArray();
    }

    long retainedBytes() {
        return map.retainedBytes();
    }

    /** As {@link KeyTable#findOrAdd}. Returns false, having added nothing, if it can no longer be used. */
    boolean tryFindOrAdd(Batch rows, int[] numbers) {
        rowsSeen += rows.rowCount();
        if (map.size() + rows.rowCount() > CodeMap.MAX_SIZE || !keyCodes.fit(rows)) {
            return false;
        }
        if (keyCodes.takeChange() && !tryToRecode()) {
            return false;
        }
        keys.appendRows(rows, add(rows, numbers), 0, map.size() - keys.rowCount());
        return true;
    }

    void find(Batch rows, int[] numbers) {
        map.find(keyCodes.orNone(rows), rows.rowCount(), numbers);
    }

    private boolean tryToRecode() {
        keysRecoded += keys.rowCount();
        if (keysRecoded > MAX_RECODED_PER_ROW * rowsSeen) {
            return false;
        }
        map = new CodeMap(keyCodes.count());
        KeyTable.inPieces(keys.rows(), this::add);
        return true;
    }

    /** Returns the rows that were new. */
    private int[] add(Batch rows, int[] numbers) {
        if (newRows.length < rows.rowCount()) {
            newRows = new int[rows.rowCount()];
        }
        map.findOrAdd(keyCodes.of(rows), rows.rowCount(), numbers, newRows);
        return newRows;
    }
}
