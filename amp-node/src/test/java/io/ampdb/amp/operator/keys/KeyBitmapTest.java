package io.ampdb.amp.operator.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.common.vector.LongVector;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyBitmapTest {
    @Test
    void findsJustItsKeysAmongValuesNearAndFar() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            int span = 1 + random.nextInt(random.nextBoolean() ? 70 : 700);
            long[] firsts = {0, -300, Long.MIN_VALUE, Long.MAX_VALUE - span + 1};
            long first = firsts[random.nextInt(firsts.length)];
            double share = random.nextBoolean() ? 1 : random.nextDouble();
            long[] keys = LongStream.range(0, span)
                    .filter(_ -> random.nextDouble() < share)
                    .map(offset -> first + offset)
                    .toArray();
            int margin = 1 + random.nextInt(span);
            long[] values = random.longs(random.nextInt(300), -margin, span + margin)
                    .map(offset -> first + offset)
                    .toArray();
            int[] places = Arrays.stream(values)
                    .mapToInt(value -> Math.max(KeyTable.ABSENT, Arrays.binarySearch(keys, value)))
                    .toArray();

            KeyBitmap bitmap = KeyBitmap.of(vector(keys), 1 << 20);
            int[] found = new int[values.length];
            int kept = bitmap.select(vector(values), values.length, found);
            assertThat(Arrays.copyOf(found, kept))
                    .isEqualTo(IntStream.range(0, values.length)
                            .filter(row -> places[row] >= 0)
                            .toArray());
            assertThat(bitmap.numberKeys()).isEqualTo(keys.length);
            bitmap.find(vector(values), values.length, found);
            assertThat(found).isEqualTo(places);
        }
    }

    private static LongVector vector(long[] values) {
        LongVector vector = new LongVector();
        vector.reset(values.length);
        System.arraycopy(values, 0, vector.values(), 0, values.length);
        vector.measureBounds();
        return vector;
    }
}
