package io.ampdb.common.vector.order;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.Values;
import io.ampdb.common.vector.Vector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OrderedMergeTest {
    private static final List<SqlType> TYPES = List.of(SqlType.BIGINT, SqlType.varchar(20));
    private static final List<SortKey> BY_KEY = List.of(new SortKey(0, false, true));

    private record Row(long key, String origin) {}

    private final Random random = new Random(3);

    @Test
    void givesAStretchOfAStableSortOfItsInputs() {
        for (int round = 0; round < 100; round++) {
            List<Row> all = new ArrayList<>();
            List<BatchSource> inputs = new ArrayList<>();
            for (int input = 0; input < round % 10; input++) {
                // These keys are the same as the prefix of an input that has ended, or just below.
                List<Row> rows = random.longs(random.nextInt(3) * 400L, Long.MAX_VALUE - 30, Long.MAX_VALUE)
                        .sorted()
                        .mapToObj(key -> new Row(key + 1, "row " + random.nextInt()))
                        .toList();
                all.addAll(rows);
                inputs.add(source(rows));
            }
            long offset = random.nextBoolean() ? 0 : random.nextInt(1500);
            long limit = random.nextBoolean() ? Long.MAX_VALUE : random.nextInt(1500);

            assertThat(drain(Limit.of(OrderedMerge.of(inputs, TYPES, BY_KEY), TYPES, offset, limit)))
                    .isEqualTo(all.stream()
                            .sorted(Comparator.comparingLong(Row::key))
                            .skip(offset)
                            .limit(limit)
                            .toList());
        }
    }

    @Test
    void mergesInputsThatTakeLongTurns() {
        for (int round = 0; round < 100; round++) {
            List<List<Row>> inputs = Stream.<List<Row>>generate(ArrayList::new)
                    .limit(2 + round % 4)
                    .toList();
            long key = 0;
            for (int turn = 0; turn < 12; turn++) {
                List<Row> input = inputs.get(random.nextInt(inputs.size()));
                for (int rows = random.nextInt(random.nextBoolean() ? 20 : 1500); rows > 0; rows--) {
                    key += random.nextInt(2);
                    input.add(new Row(key, "row " + random.nextInt()));
                }
            }

            assertThat(drain(OrderedMerge.of(inputs.stream().map(this::source).toList(), TYPES, BY_KEY)))
                    .isEqualTo(inputs.stream()
                            .flatMap(List::stream)
                            .sorted(Comparator.comparingLong(Row::key))
                            .toList());
        }
    }

    @Test
    void withoutKeysGivesOneInputAfterAnother() {
        List<Row> rows = List.of(new Row(2, "a"), new Row(1, "a"), new Row(0, "b"));
        List<BatchSource> inputs = List.of(source(rows.subList(0, 2)), source(List.of()), source(rows.subList(2, 3)));

        assertThat(drain(OrderedMerge.of(inputs, TYPES, List.of()))).isEqualTo(rows);
    }

    /** Batches of random sizes, each overwriting the last. */
    private BatchSource source(List<Row> rows) {
        Iterator<Row> remaining = rows.iterator();
        List<Vector> vectors = Batch.vectorsFor(TYPES);
        int maxRows = random.nextBoolean() ? 1 : 500;
        return () -> {
            vectors.forEach(vector -> vector.reset(0));
            for (int i = random.nextInt(maxRows); i >= 0 && remaining.hasNext(); i--) {
                Row row = remaining.next();
                Values.append(vectors.get(0), TYPES.get(0), Long.toString(row.key()));
                Values.append(vectors.get(1), TYPES.get(1), row.origin());
            }
            return vectors.getFirst().size() == 0
                    ? null
                    : new Batch(vectors.getFirst().size(), vectors);
        };
    }

    private static List<Row> drain(BatchSource source) {
        List<Row> rows = new ArrayList<>();
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            assertThat(batch.rowCount()).isPositive();
            for (int row = 0; row < batch.rowCount(); row++) {
                rows.add(new Row(
                        Long.parseLong(Values.text(batch.column(0), row, TYPES.get(0))),
                        Values.text(batch.column(1), row, TYPES.get(1))));
            }
        }
        return rows;
    }
}
