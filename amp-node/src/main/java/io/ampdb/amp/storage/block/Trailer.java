package io.ampdb.amp.storage.block;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a block's columns are, and which of its rows the last scan found masked. Thread-safe. */
final class Trailer {
    static final int ABSENT = -1;

    private static final int BYTES_PER_PART = 176;

    /** A minipage's place in the file, and the columns in it. */
    record Part(BlockAddress address, List<Integer> columnIds) {}

    volatile @Nullable HiddenRows hidden;

    private final BlockAddress address;
    private final int rowCount;
    private final List<Part> parts;
    private final int[] partOfColumn;
    private final int[] positionInPart;

    Trailer(BlockAddress address, int rowCount, List<Part> parts) {
        this.address = address;
        this.rowCount = rowCount;
        this.parts = parts;
        int highestId = parts.stream()
                .mapToInt(part -> Collections.max(part.columnIds))
                .max()
                .orElseThrow();
        partOfColumn = new int[highestId + 1];
        positionInPart = new int[highestId + 1];
        Arrays.fill(partOfColumn, ABSENT);
        for (int part = 0; part < parts.size(); part++) {
            List<Integer> ids = parts.get(part).columnIds;
            for (int position = 0; position < ids.size(); position++) {
                partOfColumn[ids.get(position)] = part;
                positionInPart[ids.get(position)] = position;
            }
        }
    }

    BlockAddress address() {
        return address;
    }

    int rowCount() {
        return rowCount;
    }

    int partCount() {
        return parts.size();
    }

    Part part(int number) {
        return parts.get(number);
    }

    /** The number of the minipage that has a column, or {@link #ABSENT}. */
    int partOf(int columnId) {
        return columnId < partOfColumn.length ? partOfColumn[columnId] : ABSENT;
    }

    int positionOf(int columnId) {
        return positionInPart[columnId];
    }

    int heapBytes() {
        return BYTES_PER_PART * (parts.size() + 1) + 3 * Integer.BYTES * partOfColumn.length + rowCount / Byte.SIZE;
    }
}
