package io.ampdb.amp.storage.column;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.amp.storage.SampleRows;
import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.common.model.type.Representation;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ColumnTest {
    private static final List<String> WORDS =
            List.of("furiously ", "ironic ", "deposits ", "nag ", "é", "\0", "the ", "a");

    private final Random random = new Random(1);
    private final ColumnEncoder encoder = new ColumnEncoder();
    private final ByteSink sink = new ByteSink();

    @Test
    void layoutIsAsDocumented() {
        encode(Representation.LONG, Arrays.asList(BigInteger.valueOf(5), null, BigInteger.valueOf(0x107)));

        assertThat(HexFormat.of().formatHex(sink.array(), 0, sink.size() - Long.BYTES))
                .isEqualTo("01" + "02" + "00" + "0500000000000000" + "0701000000000000" + "0000" + "0000" + "0201");
    }

    @Test
    void numbersOfEveryWidthReadBackAndFilter() {
        for (int round = 0; round < 600; round++) {
            int bits = round % 128;
            BigInteger base = BigInteger.valueOf(bits < 62 ? random.nextLong() / 2 : 0)
                    .subtract(BigInteger.ONE.shiftLeft(bits).shiftRight(1));
            List<Object> values = values(() -> base.add(new BigInteger(bits, random)));
            Column column = checkReadsBack(Representation.LONG, values);
            for (int i = 0; i < 6; i++) {
                checkFilter(column, values, bound(values), bound(values));
            }
        }
    }

    @Test
    void rowsThatNearlyAllPassOneFilterAreReadAndFilteredAgain() {
        for (int round = 0; round < 300; round++) {
            int bits = 1 + round % 40;
            int oddOneIn = 2 << random.nextInt(9);
            List<Object> values =
                    values(() -> random.nextInt(oddOneIn) == 0 ? BigInteger.valueOf(-1) : new BigInteger(bits, random));
            Column column = encode(Representation.LONG, values);
            Selection rows = select(values.size());
            for (long min : List.of(0L, 1L, 2L)) {
                List<Object> expected = rowsOf(rows, values, min, Long.MAX_VALUE).stream()
                        .map(values::get)
                        .toList();
                column.keepRange(min, Long.MAX_VALUE, rows);
                assertThat(valuesOf(column, rows, new LongVector())).isEqualTo(expected);
            }
        }
    }

    @Test
    void doublesReadBack() {
        for (int round = 0; round < 50; round++) {
            checkReadsBack(
                    Representation.DOUBLE,
                    values(() ->
                            random.nextInt(9) == 0 ? -0.0 : Math.scalb(random.nextGaussian(), random.nextInt(900))));
        }
    }

    @Test
    void stringsOfEveryKindReadBack() {
        for (int round = 0; round < 200; round++) {
            int maxWords = 1 << random.nextInt(7);
            List<String> few = IntStream.rangeClosed(0, random.nextInt(400))
                    .mapToObj(_ -> sentence(maxWords))
                    .toList();
            Supplier<Object> strings = switch (round % 4) {
                case 0 -> () -> few.get(random.nextInt(few.size()));
                case 1 -> () -> sentence(maxWords);
                // With so few letters, a symbol would often match on into the next string.
                case 2 ->
                    () -> random.ints(random.nextInt(40), 0, 2)
                            .mapToObj(Character::toString)
                            .collect(Collectors.joining());
                default ->
                    () -> random.ints(random.nextInt(maxWords * 4), 0, 0x800)
                            .mapToObj(Character::toString)
                            .collect(Collectors.joining());
            };
            checkReadsBack(Representation.BYTES, values(strings));
        }
    }

    @Test
    void repeatedStringsComeOutAsCodesOfOneDictionary() {
        Column column = encode(
                Representation.BYTES,
                IntStream.range(0, 1000).<Object>mapToObj(i -> WORDS.get(i % 5)).toList());
        BytesVector first = new BytesVector();
        BytesVector second = new BytesVector();
        column.read(select(1000), first);
        column.read(select(1000), second);

        assertThat(sink.size()).isLessThan(1150);
        assertThat(first.dictionary()).isSameAs(second.dictionary());
        assertThat(first.dictionary().size()).isEqualTo(5);
    }

    @Test
    void freeTextShrinksToAThird() {
        List<Object> text =
                IntStream.range(0, 5000).<Object>mapToObj(_ -> sentence(20)).toList();
        encode(Representation.BYTES, text);

        assertThat(sink.size())
                .isLessThan(
                        text.stream().mapToInt(each -> each.toString().length()).sum() / 3);
    }

    @Test
    void textWhoseWordsStartAlikeShrinksToAThird() {
        List<Object> names = random.ints(5000, 0, 1_000_000)
                .<Object>mapToObj("https://host/profile/promotion/%09d"::formatted)
                .toList();
        encode(Representation.BYTES, names);

        assertThat(sink.size())
                .isLessThan(names.size() * names.getFirst().toString().length() / 3);
    }

    private Column checkReadsBack(Representation representation, List<Object> values) {
        Column column = encode(representation, values);
        Vector vector = Vector.create(representation);
        for (int i = 0; i < 4; i++) {
            Selection rows = select(values.size());
            assertThat(valuesOf(column, rows, vector))
                    .isEqualTo(rowsOf(rows).stream().map(values::get).toList());
            if (vector instanceof LongVector longs) {
                assertThat(Arrays.stream(longs.values(), 0, longs.size())
                                .allMatch(value -> value >= longs.lowerBound() && value <= longs.upperBound()))
                        .isTrue();
            }
        }
        return column;
    }

    private void checkFilter(Column column, List<Object> values, long min, long max) {
        Selection rows = select(values.size());
        List<Integer> expected = rowsOf(rows, values, min, max);
        column.keepRange(min, max, rows);

        assertThat(rowsOf(rows)).isEqualTo(expected);
    }

    /** Encodes from the middle of a vector, as blocks do. */
    private Column encode(Representation representation, List<Object> values) {
        Vector vector = Vector.create(representation);
        SampleRows.append(vector, null);
        values.forEach(value -> SampleRows.append(vector, value));
        sink.truncate(0);
        encoder.write(2, vector, 1, values.size(), sink);
        return new Column(sink.putLong(-1).buffer(), values.size());
    }

    private List<Object> values(Supplier<Object> value) {
        double nullShare = List.of(0.0, 0.0, 0.0, 0.1, 0.9, 1.0).get(random.nextInt(6));
        List<Object> values = new ArrayList<>();
        for (int i = random.nextInt(random.nextBoolean() ? 40 : 1500); i >= 0; i--) {
            values.add(random.nextDouble() < nullShare ? null : value.get());
        }
        return values;
    }

    private long bound(List<Object> values) {
        return switch (random.nextInt(8)) {
            case 0 -> Long.MIN_VALUE;
            case 1 -> Long.MAX_VALUE;
            default ->
                values.get(random.nextInt(values.size())) instanceof BigInteger value
                        ? value.longValue() + random.nextInt(-1, 2)
                        : 0;
        };
    }

    private Selection select(int rowCount) {
        Selection rows = new Selection();
        int maxGap = List.of(0, 2, 50).get(random.nextInt(3));
        for (int row = random.nextBoolean() ? 0 : random.nextInt(rowCount);
                row < rowCount;
                row += 1 + random.nextInt(maxGap + 1)) {
            rows.add(row, 1);
        }
        return rows;
    }

    private static List<Object> valuesOf(Column column, Selection rows, Vector vector) {
        column.read(rows, vector);
        return IntStream.range(0, vector.size())
                .mapToObj(row -> SampleRows.valueOf(vector, row))
                .toList();
    }

    private static List<Integer> rowsOf(Selection rows, List<Object> values, long min, long max) {
        return rowsOf(rows).stream()
                .filter(row -> values.get(row) instanceof BigInteger value
                        && value.compareTo(BigInteger.valueOf(min)) >= 0
                        && value.compareTo(BigInteger.valueOf(max)) <= 0)
                .toList();
    }

    private static List<Integer> rowsOf(Selection rows) {
        return IntStream.range(0, rows.count()).mapToObj(rows::row).toList();
    }

    private String sentence(int maxWords) {
        return random.ints(random.nextInt(maxWords + 1), 0, WORDS.size())
                .mapToObj(WORDS::get)
                .collect(Collectors.joining());
    }
}
