package io.ampdb.common.vector.eval;

import static io.ampdb.common.model.expression.ScalarFunction.ADD;
import static io.ampdb.common.model.expression.ScalarFunction.AND;
import static io.ampdb.common.model.expression.ScalarFunction.CONCAT;
import static io.ampdb.common.model.expression.ScalarFunction.DIVIDE;
import static io.ampdb.common.model.expression.ScalarFunction.EQUAL;
import static io.ampdb.common.model.expression.ScalarFunction.GREATER;
import static io.ampdb.common.model.expression.ScalarFunction.GREATER_OR_EQUAL;
import static io.ampdb.common.model.expression.ScalarFunction.IN;
import static io.ampdb.common.model.expression.ScalarFunction.IS_NULL;
import static io.ampdb.common.model.expression.ScalarFunction.LESS;
import static io.ampdb.common.model.expression.ScalarFunction.LESS_OR_EQUAL;
import static io.ampdb.common.model.expression.ScalarFunction.NOT;
import static io.ampdb.common.model.expression.ScalarFunction.NOT_EQUAL;
import static io.ampdb.common.model.expression.ScalarFunction.OR;
import static io.ampdb.common.model.expression.ScalarFunction.UPPER;
import static io.ampdb.common.vector.Fixtures.EXACT_TEXT;
import static io.ampdb.common.vector.Fixtures.HASH_MAP;
import static io.ampdb.common.vector.Fixtures.TEXT;
import static io.ampdb.common.vector.Fixtures.batch;
import static io.ampdb.common.vector.Fixtures.call;
import static io.ampdb.common.vector.Fixtures.cast;
import static io.ampdb.common.vector.Fixtures.coded;
import static io.ampdb.common.vector.Fixtures.comparePadded;
import static io.ampdb.common.vector.Fixtures.condition;
import static io.ampdb.common.vector.Fixtures.environment;
import static io.ampdb.common.vector.Fixtures.evaluate;
import static io.ampdb.common.vector.Fixtures.integer;
import static io.ampdb.common.vector.Fixtures.randomText;
import static io.ampdb.common.vector.Fixtures.some;
import static io.ampdb.common.vector.Fixtures.texts;
import static io.ampdb.common.vector.Fixtures.type;
import static io.ampdb.common.vector.Fixtures.vector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampdb.common.model.expression.Expression;
import io.ampdb.common.model.expression.Expression.Call;
import io.ampdb.common.model.expression.Expression.Case;
import io.ampdb.common.model.expression.Expression.Cast;
import io.ampdb.common.model.expression.Expression.Column;
import io.ampdb.common.model.expression.Expression.Literal;
import io.ampdb.common.model.expression.Expression.NotNull;
import io.ampdb.common.model.expression.Expression.Parameter;
import io.ampdb.common.model.expression.Expressions;
import io.ampdb.common.model.expression.ScalarFunction;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvaluatorTest {
    private static final SqlType NUMBER = SqlType.BIGINT;
    private static final Column X = new Column(0, NUMBER);
    private static final List<ScalarFunction> COMPARISONS =
            List.of(EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL);
    private static final List<String> WORDS = List.of("", "a", "A ", "é", "É", "b");

    @Test
    void randomExpressionsAgreeWithARowByRowInterpreter() {
        Random random = new Random(9);
        for (int round = 0; round < 1500; round++) {
            Expression condition = randomCondition(random, 3);
            List<Expression> expressions = List.of(randomNumber(random, 3), condition, randomWord(random, 2));
            Environment environment = environment();
            Evaluator evaluator = Evaluator.of(expressions, environment);
            Condition filter = Condition.of(condition, environment);
            BytesVector dictionary = (BytesVector) vector(TEXT, WORDS);
            String parameter = null;
            for (int pass = 0; pass < 5; pass++) {
                if (pass % 3 == 0) {
                    parameter = some(random, 1, () -> smallNumber(random)).getFirst();
                    environment.bind(batch(vector(NUMBER, Collections.singletonList(parameter))), HASH_MAP);
                }
                int count = random.nextInt(20);
                List<String> numbers = some(random, count, () -> smallNumber(random));
                List<String> words = some(random, count, () -> WORDS.get(random.nextInt(WORDS.size())));
                LongVector longs = (LongVector) vector(NUMBER, numbers);
                longs.measureBounds();
                Batch input = batch(longs, random.nextInt(4) == 0 ? vector(TEXT, words) : coded(dictionary, words));
                String bound = parameter;
                List<Row> rows = IntStream.range(0, count)
                        .mapToObj(row -> new Row(numbers.get(row), words.get(row), bound))
                        .toList();

                Batch output = evaluator.evaluate(input);
                int[] positions = new int[count];
                int selected = filter.select(input, positions);

                for (int i = 0; i < expressions.size(); i++) {
                    Expression expression = expressions.get(i);
                    assertThat(texts(output.column(i), expression.type()))
                            .as("%s on %s", expression, rows)
                            .isEqualTo(rows.stream()
                                    .map(row -> row.value(expression))
                                    .toList());
                }
                assertThat(Arrays.copyOf(positions, selected))
                        .isEqualTo(IntStream.range(0, count)
                                .filter(row -> "1".equals(rows.get(row).value(condition)))
                                .toArray());
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "BIGINT, -9223372036854775808 -1 0 9223372036854775806 9223372036854775807",
        "'DECIMAL(38,0)', -18446744073709551617 -1 0 9223372036854775808 18446744073709551616",
        "FLOAT, -1.7e308 -4.9e-324 -0.0 1.5 1.7e308",
        "VARBYTE(2), 00 0001 41 61 FF"
    })
    void comparisonsOrderTheEdges(String ddl, String ascending) {
        SqlType type = type(ddl);
        List<String> values = List.of(ascending.split(" ", -1));
        for (int i = 0; i < values.size(); i++) {
            int pivot = i;
            Column column = new Column(0, type);
            Literal constant = new Literal(values.get(i).replace("-0.0", "0.0"), type);
            for (ScalarFunction function : COMPARISONS) {
                assertThat(evaluate(condition(function, column, constant), vector(type, values)))
                        .isEqualTo(IntStream.range(0, 5)
                                .mapToObj(row -> Row.holds(function, row - pivot))
                                .toList());
                assertThat(evaluate(condition(function, constant, column), vector(type, values)))
                        .isEqualTo(IntStream.range(0, 5)
                                .mapToObj(row -> Row.holds(function, pivot - row))
                                .toList());
            }
            assertThat(evaluate(condition(IN, column, constant), vector(type, values)))
                    .isEqualTo(evaluate(condition(EQUAL, column, constant), vector(type, values)));
        }
    }

    @Test
    void listsOfEverySizeAgreeWithTheirComparisons() {
        Random random = new Random(4);
        for (int round = 0; round < 600; round++) {
            SqlType type = List.of(NUMBER, TEXT, EXACT_TEXT).get(round % 3);
            int size = random.nextInt(1, 11);
            Supplier<String> value = () -> type.equals(NUMBER)
                    ? Long.toString(random.nextLong(-20, 20) << (5 * size))
                    : randomText(random, size);
            List<String> members = Stream.generate(value).limit(1 + round % 40).toList();
            List<String> values = some(
                    random,
                    50,
                    () -> random.nextInt(3) == 0 ? members.get(random.nextInt(members.size())) : value.get());
            List<Expression> arguments = new ArrayList<>(List.of(new Column(0, type)));
            members.forEach(member -> arguments.add(new Literal(member, type)));
            Expression list = new Call(IN, arguments, SqlType.BOOLEAN);

            assertThat(evaluate(list, vector(type, values)))
                    .as("%s in %s", values, members)
                    .isEqualTo(values.stream()
                            .map(candidate -> new Row(candidate, null, null).value(list))
                            .toList());
        }
    }

    @Test
    void rowsThatAreRuledOutRaiseNoErrors() {
        Vector values = vector(NUMBER, Arrays.asList("0", "5", null));
        Expression quotient = call(DIVIDE, NUMBER, integer(10), X);
        Expression isZero = condition(EQUAL, X, integer(0));
        Expression isTwo = condition(EQUAL, quotient, integer(2));
        Case.When never = new Case.When(condition(LESS, X, integer(0)), call(DIVIDE, NUMBER, integer(1), integer(0)));
        assertThat(evaluate(new Case(List.of(never, new Case.When(isZero, X)), quotient, NUMBER), values))
                .containsExactly("0", "2", null);
        assertThat(evaluate(condition(AND, condition(NOT, isZero), isTwo), values))
                .containsExactly("0", "1", null);
        assertThat(evaluate(condition(OR, isZero, isTwo), values)).containsExactly("1", "1", null);
    }

    @Test
    void aDictionaryEntryFailsOnlyIfARowHasIt() {
        BytesVector dictionary = (BytesVector) vector(TEXT, List.of("x", "7"));
        Expression number = cast(new Column(0, TEXT), NUMBER);
        assertThat(evaluate(number, coded(dictionary, Arrays.asList("7", null, "7"))))
                .containsExactly("7", null, "7");
        assertThatThrownBy(() -> evaluate(number, coded(dictionary, List.of("7", "x"))))
                .hasMessageContaining("'x'");
    }

    @Test
    void functionsKeepDictionariesAndEqualExpressionsShareAVector() {
        Batch input = batch(coded((BytesVector) vector(TEXT, List.of("a", "b")), List.of("a", "b", "a")));
        Supplier<Expression> upper = () -> call(UPPER, TEXT, new Column(0, TEXT));
        Evaluator evaluator = Evaluator.of(List.of(upper.get(), upper.get()), environment());
        Batch output = evaluator.evaluate(input);
        BytesVector entries = ((BytesVector) output.column(0)).dictionary();
        assertThat(output.column(1)).isSameAs(output.column(0));
        assertThat(texts(entries, TEXT)).containsExactly("A", "B");
        assertThat(((BytesVector) evaluator.evaluate(input).column(0)).dictionary())
                .isSameAs(entries);
    }

    @Test
    void longListsAndLargeBatches() {
        List<Expression> arguments = new ArrayList<>(List.of(X));
        IntStream.range(0, 10_000).forEach(i -> arguments.add(integer(3L * i)));
        Vector values = vector(
                NUMBER, IntStream.range(0, 9000).mapToObj(Integer::toString).toList());
        assertThat(Condition.of(new Call(IN, arguments, SqlType.BOOLEAN), environment())
                        .select(batch(values), new int[9000]))
                .isEqualTo(3000);
    }

    @Test
    void notNullNamesItsColumn() {
        assertThat(evaluate(new NotNull(X, "id"), vector(NUMBER, List.of("1")))).containsExactly("1");
        assertThatThrownBy(() -> evaluate(new NotNull(X, "id"), vector(NUMBER, Arrays.asList("1", null))))
                .hasMessageStartingWith("Column id is NOT NULL");
    }

    @Test
    void expressionsAreRewrittenAndTakenApart() {
        Expression a = condition(IS_NULL, new NotNull(cast(X, TEXT), "c"));
        Expression b = new Case(
                List.of(new Case.When(a, new Column(3, SqlType.BOOLEAN))),
                new Column(1, SqlType.BOOLEAN),
                SqlType.BOOLEAN);
        Expression both = condition(AND, condition(AND, a, b), a);
        Expression shifted = Expressions.rewrite(
                both, node -> node instanceof Column column ? new Column(column.index() + 1, column.type()) : node);
        assertThat(Expressions.rewrite(both, node -> node)).isEqualTo(both);
        assertThat(Expressions.conjuncts(both)).containsExactly(a, b, a);
        assertThat(Expressions.columnsUsed(shifted).stream()).containsExactly(1, 2, 4);
    }

    private static String smallNumber(Random random) {
        return Integer.toString(random.nextInt(5) - 2);
    }

    private static Expression randomNumber(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 4 : 7)) {
            case 0, 1 -> X;
            case 2 -> new Literal(some(random, 1, () -> smallNumber(random)).getFirst(), NUMBER);
            case 3 -> new Parameter(0, NUMBER);
            case 4, 5 -> call(ADD, NUMBER, randomNumber(random, depth - 1), randomNumber(random, depth - 1));
            default -> randomCase(random, depth, () -> randomNumber(random, depth - 1), NUMBER);
        };
    }

    private static Expression randomWord(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 4)) {
            case 0 -> new Column(1, TEXT);
            case 1 ->
                new Literal(
                        some(random, 1, () -> WORDS.get(random.nextInt(WORDS.size())))
                                .getFirst(),
                        random.nextBoolean() ? TEXT : EXACT_TEXT);
            case 2 -> call(CONCAT, TEXT, randomWord(random, depth - 1), randomWord(random, depth - 1));
            default -> randomCase(random, depth, () -> randomWord(random, depth - 1), TEXT);
        };
    }

    private static Expression randomCase(Random random, int depth, Supplier<Expression> result, SqlType type) {
        List<Case.When> branches = Stream.generate(
                        () -> new Case.When(randomCondition(random, depth - 1), result.get()))
                .limit(random.nextInt(1, 4))
                .toList();
        return new Case(branches, result.get(), type);
    }

    private static Expression randomCondition(Random random, int depth) {
        int below = Math.max(0, depth - 1);
        Supplier<Expression> operand =
                random.nextBoolean() ? () -> randomNumber(random, below) : () -> randomWord(random, below);
        Supplier<Expression> part = () -> randomCondition(random, below);
        return switch (random.nextInt(depth == 0 ? 4 : 9)) {
            case 0, 1 -> condition(COMPARISONS.get(random.nextInt(6)), operand.get(), operand.get());
            case 2 -> condition(IN, operand.get(), operand.get(), operand.get(), operand.get());
            case 3 -> condition(IS_NULL, operand.get());
            case 4 -> condition(NOT, part.get());
            case 5 -> condition(IS_NULL, part.get());
            case 6 -> randomCase(random, depth, part, SqlType.BOOLEAN);
            default -> condition(random.nextBoolean() ? AND : OR, part.get(), part.get(), part.get());
        };
    }

    /** The reference: one row, and three-valued logic by the book. */
    private record Row(String number, String word, String parameter) {
        String value(Expression expression) {
            return switch (expression) {
                case Expression.RangeNumber _ -> throw new IllegalArgumentException("RANGE_N has its own tests");
                case Column column -> column.index() == 0 ? number : word;
                case Literal literal -> literal.value();
                case Parameter _ -> parameter;
                case Case choice ->
                    value(choice.branches().stream()
                            .filter(when -> "1".equals(value(when.condition())))
                            .map(Case.When::result)
                            .findFirst()
                            .orElse(choice.otherwise()));
                case Call call -> apply(call.function(), call.arguments());
                case Cast _, NotNull _ -> throw new IllegalArgumentException();
            };
        }

        String apply(ScalarFunction function, List<Expression> arguments) {
            if (function == IN) {
                return any(
                        "1",
                        "0",
                        arguments.stream()
                                .skip(1)
                                .map(item -> apply(EQUAL, List.of(arguments.getFirst(), item)))
                                .toList());
            }
            List<String> values = arguments.stream().map(this::value).toList();
            String a = values.getFirst();
            String b = values.getLast();
            return switch (function) {
                case AND -> any("0", "1", values);
                case OR -> any("1", "0", values);
                case IS_NULL -> a == null ? "1" : "0";
                default -> values.contains(null) ? null : applyStrict(function, a, b, arguments);
            };
        }

        static String applyStrict(ScalarFunction function, String a, String b, List<Expression> arguments) {
            boolean exact =
                    arguments.stream().anyMatch(argument -> argument.type().caseSpecific());
            return switch (function) {
                case NOT -> a.equals("1") ? "0" : "1";
                case ADD -> Long.toString(Long.parseLong(a) + Long.parseLong(b));
                case CONCAT -> a + b;
                default ->
                    holds(
                            function,
                            arguments.getFirst().type().equals(NUMBER)
                                    ? Long.compare(Long.parseLong(a), Long.parseLong(b))
                                    : comparePadded(a, b, exact));
            };
        }

        static String any(String decisive, String otherwise, List<String> values) {
            return values.contains(decisive) ? decisive : values.contains(null) ? null : otherwise;
        }

        static String holds(ScalarFunction comparison, int order) {
            List<Boolean> truths = List.of(order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0);
            return truths.get(COMPARISONS.indexOf(comparison)) ? "1" : "0";
        }
    }
}
