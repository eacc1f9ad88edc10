package io.ampdb.amp.operator.keys;

import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.Batches;
import io.ampdb.common.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * Remembers a {@link KeyTable}'s answers by {@link KeyCodes}, so that a key with a dictionary's strings is hashed once instead of
 * once a row. It is only a cache, dropped whenever the codes change.
 */
final class DictionaryKeys {
    private static final int MIN_ROWS = 32;

    /** With more, most rows could be the first with their code. */
    private static final int MAX_CODES = 1 << 20;

    private final KeyCodes keyCodes;
    private CodeMap map = new CodeMap(1);

    /** The table's number for each of the map's. */
    private int[] answers = new int[0];

    private int[] newRows = new int[0];
    private int[] newAnswers = new int[0];
    private List<Vector> newKeys = List.of();

    DictionaryKeys(int columnCount) {
        this.keyCodes = new KeyCodes(columnCount, MAX_CODES);
    }

    long retainedBytes() {
        return map.retainedBytes() + (long) Integer.BYTES * answers.length;
    }

    /** Numbers the rows, asking {@code byHash} about unfamiliar keys. Returns false if these keys have no small code. */
    boolean tryResolve(Batch rows, int[] numbers, BiConsumer<Batch, int[]> byHash) {
        int count = rows.rowCount();
        if (count < MIN_ROWS || !keyCodes.fit(rows)) {
            return false;
        }
        if (keyCodes.takeChange()) {
            map = new CodeMap(keyCodes.count());
        }
        if (newRows.length < count) {
            newRows = new int[count];
            newAnswers = new int[count];
            newKeys = Batches.vectorsLike(rows);
        }
        int newCount = map.findOrAdd(keyCodes.of(rows), count, numbers, newRows);
        if (newCount > 0) {
            byHash.accept(rows.select(newRows, newCount, newKeys), newAnswers);
            if (answers.length < map.size()) {
                answers = Arrays.copyOf(answers, 2 * map.size());
            }
            System.arraycopy(newAnswers, 0, answers, map.size() - newCount, newCount);
        }
        for (int row = 0; row < count; row++) {
            numbers[row] = answers[numbers[row]];
        }
        return true;
    }
}
