package io.ampdb.amp.step;

import io.ampdb.common.model.catalog.HashBucketMap;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The row hashes, cut into narrow ranges that each have one owner, and numbered in ascending order. Rows that are on their way
 * into a table are spooled by band. Their owner can then sort a few bands at a time in memory, and has no runs to merge.
 */
final class Bands {
    /** Narrower ones would suit larger loads, but would make smaller chunks of spool. */
    private static final int SLICES_EACH = HashBucketMap.SLICES / 128;

    private final int[] bySlice = new int[HashBucketMap.SLICES];
    private final List<Integer> owners = new ArrayList<>();

    Bands(HashBucketMap map) {
        for (int slice = 0; slice < bySlice.length; slice++) {
            if (slice % SLICES_EACH == 0 || map.owner(slice) != map.owner(slice - 1)) {
                owners.add(map.owner(slice));
            }
            bySlice[slice] = owners.size() - 1;
        }
    }

    int count() {
        return owners.size();
    }

    int of(int rowHash) {
        return bySlice[HashBucketMap.sliceOf(rowHash)];
    }

    /** Ascending. */
    List<Integer> ownedBy(int amp) {
        return IntStream.range(0, count())
                .filter(band -> owners.get(band) == amp)
                .boxed()
                .toList();
    }
}
