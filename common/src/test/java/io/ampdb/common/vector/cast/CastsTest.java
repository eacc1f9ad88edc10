package io.ampdb.common.vector.cast;

import static io.ampdb.common.vector.Fixtures.EXPLICIT;
import static io.ampdb.common.vector.Fixtures.HASH_MAP;
import static io.ampdb.common.vector.Fixtures.STORING;
import static io.ampdb.common.vector.Fixtures.TERADATA_STYLE;
import static io.ampdb.common.vector.Fixtures.TEXT;
import static io.ampdb.common.vector.Fixtures.batch;
import static io.ampdb.common.vector.Fixtures.cast;
import static io.ampdb.common.vector.Fixtures.environment;
import static io.ampdb.common.vector.Fixtures.literal;
import static io.ampdb.common.vector.Fixtures.outcome;
import static io.ampdb.common.vector.Fixtures.some;
import static io.ampdb.common.vector.Fixtures.text;
import static io.ampdb.common.vector.Fixtures.type;
import static io.ampdb.common.vector.Fixtures.vector;
import static java.math.RoundingMode.HALF_EVEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampdb.common.model.expression.Expression.Cast;
import io.ampdb.common.model.expression.Expression.Column;
import io.ampdb.common.model.expression.Expression.Literal;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.eval.Constants;
import io.ampdb.common.vector.eval.Evaluator;
import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CastsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DECIMAL(9,3)  | 0.25        | DECIMAL(3,1)  | 0.2
            DECIMAL(9,3)  | 0.35        | DECIMAL(3,1)  | 0.4
            DECIMAL(9,3)  | 0.251       | DECIMAL(3,1)  | 0.3
            DECIMAL(9,3)  | 99.95       | DECIMAL(3,1)  | !2616
            DECIMAL(9,3)  | -2.9        | INTEGER       | -2
            FLOAT         | -2.9        | INTEGER       | -2
            FLOAT         | 1e19        | BIGINT        | !2616
            INTEGER       | 128         | BYTEINT       | !2616
            DATE          | 2024-03-15  | INTEGER       | 1240315
            DATE          | 2024-03-15  | DECIMAL(9,1)  | 1240315.0
            DATE          | 2024-03-15  | SMALLINT      | !2616
            DATE          | 2024-03-15  | TIMESTAMP(1)  | 2024-03-15 00:00:00.0
            DATE          | 0024-03-05  | CHAR(12)      | 0024-03-05
            DATE          | 2024-03-15  | CHAR(8)       | !3996
            DATE          | 2024-03-15  | TIME(0)       | !9901
            FLOAT         | 1240315     | DATE          | 2024-03-15
            INTEGER       | 1240230     | DATE          | !2665
            INTEGER       |             | VARBYTE(3)    |
            INTEGER       |             | TIMESTAMP(0)  |
            TIMESTAMP(3)  | 1960-01-01 10:00:00.500 | TIME(1) | 10:00:00.5
            TIME(3)       | 10:00:00.500 | TIME(0)      | !7454
            TIME(0)       | 10:00:00    | VARCHAR(20)   | 10:00:00
            DECIMAL(5,2)  | -0.5        | VARCHAR(9)    | -.50
            DECIMAL(5,0)  | 7           | VARCHAR(9)    | 7.
            BIGINT        | -9223372036854775808 | VARCHAR(20) | -9223372036854775808
            FLOAT         | -0.015      | VARCHAR(30)   | -1.50000000000000E-002
            FLOAT         | 0           | VARCHAR(30)   | 0.00000000000000E 000
            VARCHAR(9)    | abcdef      | VARCHAR(3)    | !3996
            VARCHAR(9)    | 'é日😀   '  | VARCHAR(4)    | 'é日😀 '
            CHAR(4)       | é           | VARCHAR(9)    | 'é   '
            CHAR(4)       | é           | VARCHAR(2)    | 'é '
            VARBYTE(3)    | AB          | BYTE(3)       | AB0000
            VARBYTE(3)    | AB0000      | VARBYTE(2)    | AB00
            VARBYTE(3)    | AB0001      | BYTE(2)       | !3996
            VARBYTE(3)    | AB          | VARCHAR(9)    | !9901
            """)
    void whenStoring(String from, String value, String to, String expected) {
        assertThat(outcome(cast(literal(from, value), type(to)))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' +12 '              | INTEGER       | 12          | 12
            00000012             | BYTEINT       | 12          | 12
            1234567.             | INTEGER       | 1234567     | 1234567
            .1234567             | DECIMAL(9,7)  | 0.1234567   | 0.1234567
            -1.5e2               | INTEGER       | -150        | -150
            1.50000000000000E 001| FLOAT         | 15.0        | 15.0
            1e-999999999999      | DECIMAL(5,2)  | 0.00        | 0.00
            0e999999999999       | INTEGER       | 0           | 0
            1e999999999999       | DECIMAL(38,0) | !2616       | !2616
            1e999999999999       | FLOAT         | !2616       | !2616
            1e-400               | FLOAT         | !2616       | !2616
            0e-400               | FLOAT         | 0.0         | 0.0
            9223372036854775808  | BIGINT        | !2616       | !2616
            ''                   | INTEGER       | !2620       | 0
            2024-03-05           | INTEGER       | !2620       | 20240305
            $1,234.50-           | DECIMAL(9,2)  | !2620       | -1234.50
            .                    | INTEGER       | !2620       | !2620
            1.2.3                | FLOAT         | !2620       | !2620
            1e                   | FLOAT         | !2620       | !2620
            NaN                  | FLOAT         | !2620       | !2620
            1 2                  | INTEGER       | !2620       | !2620
            12é                  | INTEGER       | !2620       | !2620
            """)
    void textToNumber(String text, String type, String byDefault, String asTeradata) {
        assertThat(outcome(cast(text(text), type(type)))).isEqualTo(byDefault);
        assertThat(outcome(new Cast(text(text), type(type), TERADATA_STYLE, null, null)))
                .isEqualTo(asTeradata);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' 2024-3-5 '             | DATE         |                    | 2024-03-05
            2023-02-29               | DATE         |                    | !2665
            0000-01-01               | DATE         |                    | !2665
            2024-03-15x              | DATE         |                    | !2665
            15/03/2024               | DATE         | DD/MM/YYYY         | 2024-03-15
            3/5/24                   | DATE         | mm/dd/yy           | 1924-03-05
            5-sEPTember-2024         | DATE         | DD-MMM-YYYY        | 2024-09-05
            20240315                 | DATE         | YYYYMMDD           | 2024-03-15
            2024115                  | DATE         | YYYYMMDD           | !2665
            2024366                  | DATE         | YYYYDDD            | 2024-12-31
            2023366                  | DATE         | YYYYDDD            | !2665
            Mon 2024-03-15           | DATE         | EEEBYYYY-MM-DD     | !2665
            03/15                    | DATE         | MM/DD              | !3530
            2024                     | DATE         | YYYYQ              | !3530
            2024 10                  | DATE         | YYYYBHH            | !3530
            9:05                     | TIME(0)      |                    | 09:05:00
            24:00:00                 | TIME(0)      |                    | !6758
            12:30am                  | TIME(0)      | HH:MI:SSBT         | 00:30:00
            13:30 PM                 | TIME(0)      | HH:MIBT            | !6758
            2024-03-15               | TIMESTAMP(0) |                    | 2024-03-15 00:00:00
            2024-03-15T9:05          | TIMESTAMP(0) |                    | 2024-03-15 09:05:00
            2024-03-15T09:05:01      | TIMESTAMP(0) | YYYY-MM-DDTHH:MI:SS | 2024-03-15 09:05:01
            15.3.2024 9:05:01.25     | TIMESTAMP(2) | DD.MM.YYYY         | 2024-03-15 09:05:01.25
            2024-03-15 09:05:01.000000000 | TIMESTAMP(0) |               | 2024-03-15 09:05:01
            2024-03-15 09:05:01.5    | TIMESTAMP(0) |                    | !6760
            2024-03-15 09:05:01+02   | TIMESTAMP(0) |                    | !6760
            12                       | INTEGER      | 9(5)               | 12
            """)
    void textInAFormat(String text, String type, String format, String expected) {
        assertThat(outcome(new Cast(text(text), type(type), STORING, format, null)))
                .isEqualTo(expected);
    }

    @Test
    void numbersKeepTheirFormatsBlanksUnlessTrimmed() {
        Literal five = literal("INTEGER", "5");
        assertThat(outcome(new Cast(five, type("CHAR(3)"), EXPLICIT, null, null)))
                .isEqualTo("5");
        assertThat(outcome(new Cast(five, type("VARCHAR(3)"), TERADATA_STYLE, null, null)))
                .isEqualTo("   ");
        assertThat(outcome(new Cast(five, TEXT, TERADATA_STYLE, null, null))).isEqualTo(" ".repeat(10) + "5");
        assertThat(outcome(new Cast(literal("DECIMAL(5,2)", "0.5"), TEXT, TERADATA_STYLE, null, null)))
                .isEqualTo("    .50");
        assertThat(outcome(new Cast(literal("FLOAT", "15"), TEXT, TERADATA_STYLE, null, null)))
                .isEqualTo(" 1.50000000000000E 001");
    }

    @Test
    void anExplicitCastCuts() {
        assertThat(outcome(new Cast(text("é日😀x"), type("VARCHAR(3)"), EXPLICIT, null, null)))
                .isEqualTo("é日😀");
        assertThat(outcome(new Cast(literal("TIME(1)", "10:00:00.9"), type("TIME(0)"), EXPLICIT, null, null)))
                .isEqualTo("10:00:00");
    }

    @Test
    void latinTakesOnlyItsOwnCharacters() {
        SqlType latin = new SqlType(TypeKind.VARCHAR, 9, 0, false, true);
        assertThat(outcome(cast(text("Zoë €"), latin))).isEqualTo("Zoë €");
        assertThat(outcome(cast(text("aж"), latin))).isEqualTo("!6706");
    }

    @Test
    void errorsNameTheValueTheColumnAndTheSetting() {
        assertThatThrownBy(
                        () -> Constants.fold(new Cast(text("it's"), type("CHAR(3)"), STORING, null, "code"), HASH_MAP))
                .hasMessageStartingWith("The value 'it''s' for column code has 4 characters, too many for CHAR(3).")
                .hasMessageContaining("SET SESSION COMPATIBILITY TERADATA");
        assertThatThrownBy(() -> Constants.fold(new Cast(text(""), SqlType.INTEGER, STORING, null, "n"), HASH_MAP))
                .hasMessageStartingWith("The value '' for column n is not a number.")
                .hasMessageContaining("SET SESSION COMPATIBILITY TERADATA");
    }

    @Test
    void anyTextAndPatternGiveAValueOrAProperError() {
        Random random = new Random(8);
        String[] textParts = {"0", "1", "12", "2024", "-", ".", ":", " ", "e", "T", "Mar", "PM", "é", "+", "99999999999"
        };
        String[] patternParts = {
            "YYYY", "YY", "MM", "MMM", "DD", "DDD", "HH", "MI", "SS", "S(2)", "S(", "T", "B", "-", ":", ".", "D"
        };
        for (int round = 0; round < 10_000; round++) {
            String text = join(random, textParts);
            SqlType type = type(List.of("DATE", "TIME(2)", "TIMESTAMP(6)").get(random.nextInt(3)));
            assertThat(outcome(cast(new Cast(text(text), type, STORING, join(random, patternParts), null), TEXT)))
                    .matches("!(2665|3530|6758|6760)|[-\\d:. ]+");
            assertThat(outcome(cast(text(text), SqlType.FLOAT))).as(text).isEqualTo(parsedByJava(text));
        }
    }

    @Test
    void aColumnOfShortAndOtherNumbersIsReadAsBigDecimalReadsIt() {
        Random random = new Random(9);
        String[] signs = {"", "", "", "", "-", " "};
        for (int scale = 0; scale <= 14; scale++) {
            List<String> numbers = some(random, 500, () -> {
                long digits = random.nextLong() >>> (random.nextInt(20) == 0 ? 1 : 37 + random.nextInt(27));
                return signs[random.nextInt(signs.length)]
                        + BigDecimal.valueOf(digits, random.nextInt(5)).toPlainString();
            });
            SqlType type = SqlType.decimal(38, scale);
            LongVector read = (LongVector) Evaluator.of(List.of(cast(new Column(0, TEXT), type)), environment())
                    .evaluate(batch(vector(TEXT, numbers)))
                    .column(0);
            for (int row = 0; row < numbers.size(); row++) {
                String number = numbers.get(row);
                assertThat(read.isNull(row) ? null : new BigDecimal(read.bigInteger(row), scale))
                        .as(number)
                        .isEqualTo(number == null ? null : new BigDecimal(number.strip()).setScale(scale, HALF_EVEN));
            }
        }
    }

    private static String parsedByJava(String text) {
        if (!text.matches(" *[-+]?(\\d+\\.?\\d*|\\.\\d+)(e[-+ ]?\\d+)? *")) {
            return "!2620";
        }
        double value = Double.parseDouble(text.replace(" ", ""));
        return Double.isFinite(value) ? Double.toString(value + 0.0) : "!2616";
    }

    private static String join(Random random, String[] parts) {
        return random.ints(random.nextInt(6), 0, parts.length)
                .mapToObj(i -> parts[i])
                .collect(Collectors.joining());
    }
}
