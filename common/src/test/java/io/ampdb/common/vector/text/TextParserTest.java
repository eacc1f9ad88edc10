package io.ampdb.common.vector.text;

import static io.ampdb.common.vector.Fixtures.STORING;
import static io.ampdb.common.vector.Fixtures.TEXT;
import static io.ampdb.common.vector.Fixtures.environment;
import static io.ampdb.common.vector.Fixtures.some;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Cast;
import io.ampdb.common.model.expression.Expression.Column;
import io.ampdb.common.model.expression.Expression.NotNull;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.Values;
import io.ampdb.proto.session.TextChunk;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextParserTest {
    private static final SourceNode.ParseText PEOPLE = new SourceNode.ParseText(
            ';',
            List.of(field("id", false), field("name", false), field("score", true)),
            List.of(
                    new Cast(new Column(2, TEXT), SqlType.decimal(9, 2), STORING, null, "score"),
                    new NotNull(new Cast(new Column(0, TEXT), SqlType.INTEGER, STORING, null, "id"), "id"),
                    new Column(1, TEXT)),
            false,
            null);

    @Test
    void readsBackWhatWasWritten() {
        Random random = new Random(10);
        String[] parts = {
            "a", "longer than a word", "long".repeat(15), "é😀", "¬\u008a\u008d", ",", "\"", "\n", "\r", " "
        };
        String[] lineEnds = {"\n", "\r\n", "\r", "\n\n", "\r\n,,,,\n,\r\n"};
        for (int width = 1; width <= 4; width++) {
            SourceNode.ParseText plan = new SourceNode.ParseText(
                    ',',
                    Collections.nCopies(width, field("f", false)),
                    IntStream.range(0, width)
                            .<Expression>mapToObj(i -> new Column(i, TEXT))
                            .toList(),
                    false,
                    null);
            TextParser parser = new TextParser(plan, environment());
            for (int round = 0; round < 100; round++) {
                List<List<String>> records = new ArrayList<>();
                StringBuilder text = new StringBuilder();
                for (int count = round == 50 ? 2500 : random.nextInt(8); count > 0; count--) {
                    List<String> record = some(
                            random,
                            width,
                            () -> random.ints(random.nextInt(4), 0, parts.length)
                                    .mapToObj(i -> parts[i])
                                    .collect(Collectors.joining()));
                    text.append(record.stream()
                            .map(value -> written(value, random.nextBoolean()))
                            .collect(Collectors.joining(",")));
                    text.append(count == 1 && random.nextBoolean() ? "" : lineEnds[random.nextInt(lineEnds.length)]);
                    if (record.stream().anyMatch(Objects::nonNull)) {
                        records.add(record);
                    }
                }
                assertThat(rows(parser, plan, text.toString().getBytes(UTF_8))).isEqualTo(records);
            }
        }
    }

    @Test
    void convertsFieldsAndDecimalCommas() {
        assertThat(people("1;5\" nail;-1.234.567,5\n2;\"\";\n3;;\"0,25\"".getBytes(UTF_8)))
                .containsExactly(
                        List.of("-1234567.50", "1", "5\" nail"),
                        Arrays.asList(null, "2", ""),
                        Arrays.asList("0.25", "3", null));
    }

    /** A slash stands for a line feed, and the chunk starts on line 10. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1;a;1/x;b;y          | 2620 | line 11, column 1 (id): The value 'x' for column id is not a number.
            1;a;y/x;b;1          | 2620 | line 10, column 3 (score): The value 'y'
            1;"a//b";1//;b;1     | 3604 | line 14, column 1 (id): Column id is NOT NULL
            1;a;1.5              | 2620 | line 10, column 3 (score): The value '1.5' is not a number with a decimal comma.
            1;a;0.125            | 2620 | line 10, column 3 (score): The value '0.125'
            1;a;1/2;b/x;c;1      | 2673 | line 11, column 3 (score): The record has 2 fields instead of 3.
            1;a;1;               | 2673 | line 10, column 4 (beyond the last): The record has 4 fields instead of 3.
            x;a;1/2;b            | 2620 | line 10, column 1 (id):
            1;a;1/2;"b;1/3;c;1   | 2620 | line 11, column 2 (name): The opening quote is never closed.
            1;"a"b;1             | 2620 | line 10, column 2 (name): Text follows the closing quote.
            1;a;1/2;é;1/x;c;1    | 6706 | line 11, column 2 (name): The value
            """)
    void namesTheFirstBadRecord(String text, int code, String message) {
        for (String lineEnd : List.of("\n", "\r\n", "\r")) {
            assertThatThrownBy(() -> people(text.replace("/", lineEnd).getBytes(ISO_8859_1)))
                    .hasMessageStartingWith("people.csv, " + message)
                    .matches(error -> ((AmpException) error).code().number() == code);
        }
    }

    @Test
    void countsLinesAcrossBatches() {
        assertThatThrownBy(() -> people(("1;\"a\"\"\nb\";1\n".repeat(3000) + "x;a;1").getBytes(UTF_8)))
                .hasMessageStartingWith("people.csv, line 6010, column 1 (id)");
    }

    private static SourceNode.ParseText.Field field(String name, boolean decimalComma) {
        return new SourceNode.ParseText.Field(
                name,
                decimalComma ? SourceNode.ParseText.Notation.DECIMAL_COMMA : SourceNode.ParseText.Notation.PLAIN,
                false);
    }

    private static String written(String value, boolean alwaysQuoted) {
        if (value == null) {
            return "";
        }
        return alwaysQuoted || !value.matches("[^,\"\r\n]+") ? '"' + value.replace("\"", "\"\"") + '"' : value;
    }

    private static List<List<String>> people(byte[] text) {
        return rows(new TextParser(PEOPLE, environment()), PEOPLE, text);
    }

    private static List<List<String>> rows(TextParser parser, SourceNode.ParseText plan, byte[] text) {
        BatchSource source = parser.parse(TextChunk.newBuilder()
                .setSource("people.csv")
                .setFirstLine(10)
                .setText(ByteString.copyFrom(text))
                .build());
        List<List<String>> rows = new ArrayList<>();
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            for (int row = 0; row < batch.rowCount(); row++) {
                List<String> values = new ArrayList<>();
                for (int i = 0; i < plan.columns().size(); i++) {
                    values.add(Values.text(
                            batch.column(i), row, plan.columns().get(i).type()));
                }
                rows.add(values);
            }
        }
        return rows;
    }
}
