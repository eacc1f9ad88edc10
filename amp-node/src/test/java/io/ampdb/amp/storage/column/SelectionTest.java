package io.ampdb.amp.storage.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SelectionTest {
    @Test
    void narrowsAsAListDoes() {
        Selection selection = new Selection();
        for (int seed = 0; seed < 3000; seed++) {
            Random random = new Random(seed);
            int first = random.nextInt(100);
            int length = random.nextBoolean() ? 64 * (1 + random.nextInt(8)) : 1 + random.nextInt(900);
            selection.clear();
            selection.add(first, length);
            List<Integer> expected = new ArrayList<>(
                    IntStream.range(first, first + length).boxed().toList());
            for (int round = 0; round < 4 && !expected.isEmpty(); round++) {
                int probe = random.nextInt(first + length + 2);
                assertThat(selection.nextFrom(probe))
                        .isEqualTo(expected.stream()
                                .filter(row -> row >= probe)
                                .findFirst()
                                .orElse(-1));
                assertThat(selection.row(0)).isEqualTo(expected.getFirst());
                assertThat(selection.lastRow()).isEqualTo(expected.getLast());
                narrow(selection, expected, random);
                assertThat(selection.count()).as("seed %d", seed).isEqualTo(expected.size());
            }
            assertThat(IntStream.range(0, selection.count())
                            .map(selection::row)
                            .boxed()
                            .toList())
                    .as("seed %d", seed)
                    .isEqualTo(expected);
        }
    }

    private static void narrow(Selection selection, List<Integer> expected, Random random) {
        double share = random.nextInt(4) == 0 ? random.nextDouble() : 0.004;
        int gapStart = random.nextInt(900);
        int gapEnd = gapStart + random.nextInt(2) * random.nextInt(200);
        List<Integer> unwanted = expected.stream()
                .filter(row -> (row >= gapStart && row < gapEnd) || random.nextDouble() < share)
                .toList();
        if (random.nextInt(3) == 0) {
            int[] kept = IntStream.range(0, expected.size())
                    .filter(position -> !unwanted.contains(expected.get(position)))
                    .toArray();
            selection.keep(kept, kept.length);
        } else {
            selection.drop(unwanted.stream().mapToInt(Integer::intValue).toArray(), unwanted.size());
        }
        expected.removeAll(unwanted);
    }
}
