package io.ampdb.amp.operator;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterators;
import io.ampdb.amp.operator.sort.Sort;
import io.ampdb.common.model.catalog.TableDefinition;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SortKey;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.BatchSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SortTest {
    @TempDir
    Path directory;

    static IntStream seeds() {
        return IntStream.range(0, 50);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void agreesWithAStableSortInJava(int seed) {
        Random random = new Random(seed * 7919L);
        List<Domain> domains = new ArrayList<>(Domain.some(random, 3));
        domains.set(0, Domain.forSeed(seed));
        domains.add(Domain.MANY_INTEGERS);
        List<SortKey> keys = IntStream.range(0, 1 + random.nextInt(3))
                .mapToObj(column -> new SortKey(column, random.nextBoolean(), random.nextBoolean()))
                .toList();
        long limit = Domain.pick(random, 1L, 30L, 1500L, Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE);
        List<List<String>> rows = Domain.rows(domains, Domain.pick(random, 5, 300, 4000, 12_000), random);
        List<SqlType> types = Domain.types(domains);
        List<List<String>> expected = Rows.texts(Rows.batch(types, rows), types).stream()
                .sorted(comparator(domains, keys))
                .limit(limit)
                .toList();

        for (long memoryBytes : List.of(TestStep.AMPLE_BYTES, TestStep.TINY_BYTES)) {
            try (TestStep step = new TestStep(directory, memoryBytes)) {
                assertThat(step.run(new PlanNode.Sort(step.input(types, rows), keys, limit)))
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aScanLeavesOutOnlyRowsThatAreNotAmongTheTop(Domain domain) {
        Random random = new Random(domain.name().hashCode());
        List<Domain> domains = List.of(Domain.MANY_INTEGERS, domain);
        TableDefinition table = Plans.table(TableDefinition.Kind.MULTISET, false, Domain.types(domains));
        List<Domain> withRowId = List.of(Domain.BIGINTS, Domain.BIGINTS, Domain.MANY_INTEGERS, domain);
        try (TestStep step = new TestStep(directory, TestStep.AMPLE_BYTES)) {
            step.create(table);
            for (int count : List.of(4000, 4000, 4000, 100)) {
                step.insert(Domain.rows(domains, count, random), false);
                step.commit();
            }
            List<List<String>> stored = step.storedRows();
            for (int way = 0; way < 4; way++) {
                List<SortKey> keys = List.of(new SortKey(3, way < 2, way % 2 == 0), new SortKey(2, true, true));
                List<List<String>> sorted =
                        stored.stream().sorted(comparator(withRowId, keys)).toList();
                for (int limit : List.of(1, 30, 1500)) {
                    assertThat(step.run(new PlanNode.Sort(Plans.scan(table, null), keys, limit)))
                            .isEqualTo(sorted.subList(0, limit));
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {TestStep.AMPLE_BYTES, TestStep.TINY_BYTES})
    void sortsEachOfSeveralInputsByItself(long memoryBytes) {
        Random random = new Random(11);
        List<Domain> domains = List.of(Domain.BIGINTS, Domain.forSeed(7), Domain.MANY_INTEGERS);
        List<SqlType> types = Domain.types(domains);
        List<SortKey> keys = List.of(new SortKey(0, false, true));
        List<List<List<String>>> inputs = IntStream.of(0, 9000, 3, 0, 0, 12_000, 7000, 500, 0)
                .mapToObj(count -> Rows.texts(Rows.batch(types, Domain.rows(domains, count, random)), types))
                .toList();
        Iterator<BatchSource> sources =
                Iterators.transform(inputs.iterator(), rows -> Rows.source(types, rows, rows.size()));

        try (TestStep step = new TestStep(directory, memoryBytes);
                BatchSource sorted = Sort.each(sources, types, keys, step)) {
            assertThat(Rows.drain(sorted, types))
                    .isEqualTo(inputs.stream()
                            .flatMap(rows -> rows.stream().sorted(comparator(domains, keys)))
                            .toList());
        }
    }

    @Test
    void mergesNullsApartFromTheLeastAndGreatestLongs() {
        List<Domain> domains = List.of(Domain.BIGINTS);
        List<String> values = Rows.row(null, Long.MIN_VALUE, 0, Long.MAX_VALUE);
        List<List<String>> rows = new Random(4)
                .ints(12_000, 0, 4)
                .mapToObj(i -> Collections.singletonList(values.get(i)))
                .toList();
        for (boolean nullsFirst : List.of(true, false)) {
            List<SortKey> keys = List.of(new SortKey(0, false, nullsFirst));
            try (TestStep step = new TestStep(directory, TestStep.TINY_BYTES)) {
                assertThat(step.run(new PlanNode.Sort(step.input(Domain.types(domains), rows), keys, Long.MAX_VALUE)))
                        .isEqualTo(
                                rows.stream().sorted(comparator(domains, keys)).toList());
                assertThat(step.spilled).isTrue();
            }
        }
    }

    @Test
    void findsTheTopRowsInLittleMemoryEvenIfEachRowIsANewBest() {
        List<List<String>> rows = IntStream.range(0, 50_000).mapToObj(Rows::row).toList();
        try (TestStep step = new TestStep(directory, TestStep.TINY_BYTES)) {
            PlanNode input = step.input(List.of(SqlType.INTEGER), rows);
            assertThat(step.run(new PlanNode.Sort(input, List.of(new SortKey(0, true, false)), 2)))
                    .containsExactly(Rows.row(49_999), Rows.row(49_998));
            assertThat(step.spilled).isFalse();
        }
    }

    @Test
    void sortsLongTextsThatDifferOnlyAtTheirEnds() {
        List<List<String>> ascending = IntStream.range(100, 400)
                .mapToObj(i -> Rows.row("x".repeat(60_000) + i))
                .toList();
        try (TestStep step = new TestStep(directory, TestStep.AMPLE_BYTES)) {
            PlanNode input = step.input(List.of(SqlType.varchar(64_000)), ascending.reversed());
            assertThat(step.run(new PlanNode.Sort(input, List.of(new SortKey(0, false, false)), Long.MAX_VALUE)))
                    .isEqualTo(ascending);
        }
    }

    @Test
    void mergesSeveralFullRuns() {
        String filler = "x".repeat(4000);
        List<List<String>> ascending = IntStream.range(0, 10_000)
                .mapToObj(i -> Rows.row(i, i + filler))
                .toList();
        List<List<String>> shuffled = new ArrayList<>(ascending);
        Collections.shuffle(shuffled, new Random(1));
        try (TestStep step = new TestStep(directory, TestStep.AMPLE_BYTES)) {
            PlanNode input = step.input(List.of(SqlType.INTEGER, SqlType.varchar(5000)), shuffled);
            assertThat(step.run(new PlanNode.Sort(input, List.of(new SortKey(0, false, false)), Long.MAX_VALUE)))
                    .isEqualTo(ascending);
            assertThat(step.spilled).isTrue();
        }
    }

    private static Comparator<List<String>> comparator(List<Domain> domains, List<SortKey> keys) {
        Comparator<List<String>> comparator = (_, _) -> 0;
        for (SortKey key : keys) {
            Comparator<String> ascending = domains.get(key.column()).order();
            Comparator<String> values = key.descending() ? ascending.reversed() : ascending;
            comparator = comparator.thenComparing(
                    row -> row.get(key.column()),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return comparator;
    }
}
