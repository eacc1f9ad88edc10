package io.ampdb.amp.step;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.common.model.catalog.HashBucketMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BandsTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 7, 200})
    void ascendWithTheHashAndBelongToItsOwnerAlone(int ampCount) {
        HashBucketMap map = HashBucketMap.even(ampCount);
        Bands bands = new Bands(map);

        int last = 0;
        for (int slice = 0; slice < HashBucketMap.SLICES; slice++) {
            int band = bands.of(slice << (Integer.SIZE - HashBucketMap.SLICE_BITS));
            assertThat(band).isBetween(last, last + 1);
            assertThat(bands.ownedBy(map.owner(slice))).contains(band);
            last = band;
        }
        assertThat(map.owners().stream()
                        .mapToInt(amp -> bands.ownedBy(amp).size())
                        .sum())
                .isEqualTo(bands.count())
                .isEqualTo(last + 1);
    }
}
