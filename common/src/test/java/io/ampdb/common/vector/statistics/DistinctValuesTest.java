package io.ampdb.common.vector.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DistinctValuesTest {
    private static final int ROWS = 60_000;
    private static final double SHARE = 0.05;

    private final Random random = new Random(1);

    @Test
    void evenValuesAreCountedClosely() {
        assertThat(meanShareFound(row -> row)).isBetween(0.95, 1.05);
        assertThat(meanShareFound(row -> row / 4)).isBetween(0.95, 1.05);
        assertThat(meanShareFound(row -> row % 1000)).isBetween(0.95, 1.05);
    }

    @Test
    void aLongTailIsCountedWithinAFactorOfThree() {
        assertThat(meanShareFound(_ -> (int) (1 / (1 - random.nextDouble())))).isBetween(1 / 3.0, 3.0);
    }

    private double meanShareFound(IntUnaryOperator valueOfRow) {
        int[] values = IntStream.range(0, ROWS).map(valueOfRow).toArray();
        long truth = IntStream.of(values).distinct().count();
        return IntStream.range(0, 20)
                .mapToDouble(_ -> estimate(values) / truth)
                .average()
                .orElseThrow();
    }

    private double estimate(int[] values) {
        Multiset<Integer> sample = HashMultiset.create();
        IntStream.of(values).filter(_ -> random.nextDouble() < SHARE).forEach(sample::add);
        DistinctValues distinct = new DistinctValues();
        sample.entrySet().forEach(value -> distinct.add(value.getCount()));
        return distinct.extrapolate(SHARE);
    }
}
