package io.ampdb.amp.operator.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.amp.operator.Rows;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.hash.RowHash;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class KeyTableTest {
    private static final List<SqlType> TYPES = List.of(SqlType.BIGINT);

    private final KeyTable table = new KeyTable(TYPES);

    @Test
    void tellsApartKeysWhoseSlotsHoldTheSameHash() {
        long[] pair = collidingPair();
        // With a key this far from the others, they have no codes and are hashed.
        assertThat(add(pair[0], Long.MIN_VALUE)).containsExactly(0, 1);
        assertThat(find(pair[1], pair[0])).containsExactly(KeyTable.ABSENT, 0);

        table.clear();
        assertThat(add(Long.MIN_VALUE, pair[1], pair[0], pair[0], pair[1])).containsExactly(0, 1, 2, 2, 1);
        assertThat(find(pair[0], pair[1])).containsExactly(2, 1);
    }

    @Test
    void keepsItsNumbersWhileTheRangeOfTheKeysGrows() {
        long[] firsts = {100, 50, 100, 100_000, Long.MAX_VALUE - 50, Long.MIN_VALUE, 75};
        for (long first : firsts) {
            long[] keys = LongStream.range(0, 50).map(i -> first + i).toArray();
            int[] numbers = add(keys);
            long[] stored = ((LongVector) table.keys().column(0)).values();
            assertThat(Arrays.stream(numbers)
                            .mapToLong(number -> stored[number])
                            .toArray())
                    .isEqualTo(keys);
        }
        assertThat(table.size()).isEqualTo(250);
    }

    @Test
    void forgetsEverythingWhenCleared() {
        long[] keys = LongStream.range(0, 100).toArray();
        add(keys);
        table.clear();

        assertThat(find(keys)).containsOnly(KeyTable.ABSENT);
        assertThat(add(Arrays.copyOfRange(keys, 50, 100)))
                .containsExactlyInAnyOrder(IntStream.range(0, 50).toArray());
    }

    @Test
    void spreadsKeysWhoseRowHashesLieCloseTogether() {
        Batch keys = batch(LongStream.range(0, 20_000).toArray());
        int[] rowHashes = new int[keys.rowCount()];
        RowHash.compute(keys.columns(), TYPES, keys.rowCount(), rowHashes);
        long[] hashes = new KeyHasher(TYPES).hash(keys);

        assertThat(IntStream.range(0, keys.rowCount())
                        .filter(row -> rowHashes[row] >>> 28 == 0)
                        .mapToLong(row -> hashes[row] >>> 60)
                        .distinct())
                .hasSize(16);
    }

    @Test
    void numbersKeysAsAMapDoes() {
        for (int seed = 0; seed < 120; seed++) {
            Random random = new Random(seed);
            List<SqlType> types = RandomKeys.types(random);
            KeyTable keys = new KeyTable(types);
            Map<List<String>, Integer> expected = new HashMap<>();
            BatchSource added = Rows.source(types, RandomKeys.rows(types, random), seed);
            for (Batch batch = added.next(); batch != null; batch = added.next()) {
                int[] numbers = new int[batch.rowCount()];
                keys.findOrAdd(batch, numbers);
                List<List<String>> rows = Rows.drain(BatchSource.of(batch), types);
                for (int row = 0; row < numbers.length; row++) {
                    expected.putIfAbsent(rows.get(row), numbers[row]);
                }
                assertThat(numbers).as("seed %d", seed).isEqualTo(numbersOf(rows, expected));
            }
            List<List<String>> stored = Rows.drain(BatchSource.of(keys.keys()), types);
            assertThat(numbersOf(stored, expected))
                    .as("seed %d", seed)
                    .isEqualTo(IntStream.range(0, expected.size()).toArray());

            List<List<String>> sought = new ArrayList<>(RandomKeys.rows(types, random));
            sought.addAll(stored);
            int[] numbers = new int[sought.size()];
            keys.find(Rows.batch(types, sought), numbers);
            assertThat(numbers).as("seed %d", seed).isEqualTo(numbersOf(sought, expected));
        }
    }

    private static int[] numbersOf(List<List<String>> rows, Map<List<String>, Integer> known) {
        return rows.stream()
                .mapToInt(row -> known.getOrDefault(row, KeyTable.ABSENT))
                .toArray();
    }

    private static long[] collidingPair() {
        long[] hashes =
                new KeyHasher(TYPES).hash(batch(LongStream.range(0, 300_000).toArray()));
        Map<Long, Integer> keyOfTopHalf = new HashMap<>();
        for (int key = 0; key < hashes.length; key++) {
            Integer other = keyOfTopHalf.put(hashes[key] >>> 32, key);
            if (other != null) {
                return new long[] {other, key};
            }
        }
        throw new AssertionError("About ten pairs are to be expected");
    }

    private int[] add(long... keys) {
        int[] numbers = new int[keys.length];
        table.findOrAdd(batch(keys), numbers);
        return numbers;
    }

    private int[] find(long... keys) {
        int[] numbers = new int[keys.length];
        table.find(batch(keys), numbers);
        return numbers;
    }

    private static Batch batch(long[] keys) {
        return Rows.batch(TYPES, Arrays.stream(keys).mapToObj(Rows::row).toList());
    }
}
