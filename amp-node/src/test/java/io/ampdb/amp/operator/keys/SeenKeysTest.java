package io.ampdb.amp.operator.keys;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.amp.memory.MemoryPool;
import io.ampdb.amp.operator.Rows;
import io.ampdb.common.model.type.SqlType;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SeenKeysTest {
    private final MemoryPool memory = new MemoryPool(64 << 20);

    @Test
    void keepsTheFirstOfEveryKey() {
        for (int seed = 0; seed < 100; seed++) {
            Random random = new Random(seed);
            List<SqlType> types = RandomKeys.types(random);
            List<List<String>> rows = RandomKeys.rows(types, random);
            assertThat(withoutRepeats(types, rows).stream().distinct().toList())
                    .as("seed %d", seed)
                    .isEqualTo(rows.stream().distinct().toList());
        }
    }

    @Test
    void dropsMostRepeatsOfNumbersInASmallRange() {
        Random random = new Random(1);
        List<List<String>> rows = IntStream.range(0, 50_000)
                .mapToObj(_ -> Rows.row(random.nextInt(10), random.nextInt(50)))
                .toList();
        assertThat(withoutRepeats(List.of(SqlType.BIGINT, SqlType.BIGINT), rows))
                .hasSizeBetween(500, 2000);
    }

    private List<List<String>> withoutRepeats(List<SqlType> types, List<List<String>> rows) {
        List<Integer> columns = IntStream.range(0, types.size()).boxed().toList();
        return Rows.drain(SeenKeys.withoutRepeats(Rows.source(types, rows, 1), columns, memory), types);
    }
}
