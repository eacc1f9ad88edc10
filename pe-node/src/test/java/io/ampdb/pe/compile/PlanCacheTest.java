package io.ampdb.pe.compile;

import static io.ampdb.pe.compile.Fixture.CATALOG;
import static io.ampdb.pe.compile.Fixture.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampdb.common.model.type.SqlType;
import io.ampdb.pe.plan.RequestPlan;
import io.ampdb.pe.plan.RequestPlan.Implicit;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanCacheTest {
    private final Compiler compiler = new Compiler();

    private RequestPlan compile(String sql, SqlType... parameterTypes) {
        return compiler.compile(sql, List.of(parameterTypes), DEFAULTS, CATALOG);
    }

    @Test
    void keepsAPlanForItsTextTypesSettingsAndCatalog() {
        String sql = "SELECT g FROM t WHERE g > ?";
        List<SqlType> types = List.of(SqlType.INTEGER);
        RequestPlan first = compiler.compile(sql, types, DEFAULTS, CATALOG);
        assertThat(compiler.compile(sql, types, DEFAULTS, CATALOG)).isSameAs(first);
        assertThat(compiler.compile(sql, List.of(SqlType.FLOAT), DEFAULTS, CATALOG))
                .isNotEqualTo(first);
        assertThat(compiler.compile(sql, types, Fixture.TERADATA, CATALOG)).isNotSameAs(first);
        assertThatThrownBy(() -> compiler.compile(sql, types, DEFAULTS, Fixture.catalog(2)))
                .hasMessageContaining("does not exist");
    }

    @Test
    void aLiftedPlanGoesWithItsCatalogToo() {
        compile("SELECT g FROM t WHERE k = 1");
        assertThatThrownBy(
                        () -> compiler.compile("SELECT g FROM t WHERE k = 2", List.of(), DEFAULTS, Fixture.catalog(2)))
                .hasMessageContaining("does not exist");
    }

    @Test
    void keyedStatementsShareAPlanAndBringTheirOwnLiterals() {
        RequestPlan first =
                compile("INSERT t (k, x, s, d) VALUES (1, -2.50, 'a', DATE '2024-01-01'); DEL t WHERE k = 1");
        RequestPlan second =
                compile("INSERT t (k, x, s, d) VALUES (70000, -123.45, 'it''s', DATE '1999-12-31'); DEL t WHERE k = 9");
        assertThat(second.statements()).isSameAs(first.statements());
        assertThat(second.implicitParameters())
                .map(parameter -> ((Implicit.Lifted) parameter).literal().value())
                .containsExactly("70000", "123.45", "it's", "1999-12-31", "9");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            SELECT s, SUM(x) FROM t WHERE d >= DATE '2024-01-0#' AND x < 1# GROUP BY 1
            SELECT g FROM t WHERE g < #.5 ORDER BY 1
            SELECT a.g FROM t a JOIN t b ON a.k = b.g WHERE a.s LIKE '%#' AND b.g IN (#, 10)
            SELECT k FROM t WHERE g IN (SELECT g FROM copy WHERE k > #) UNION ALL SELECT g FROM copy
            """)
    void aQueryThatComesAgainWithOtherConstantsSharesItsPlan(String sql) {
        compile(sql.replace("#", "1"));
        RequestPlan second = compile(sql.replace("#", "2"));
        RequestPlan third = compile(sql.replace("#", "3"));

        assertThat(third.statements()).isEqualTo(second.statements());
        assertThat(third.implicitParameters()).isNotEqualTo(second.implicitParameters());
    }

    @Test
    void aSharedPlanConvertsItsConstantAndNotTheColumn() {
        compile("SELECT g FROM t WHERE g < 1.5");
        assertThat(compile("SELECT g FROM t WHERE g < 2.5").implicitParameters())
                .map(parameter -> ((Implicit.Lifted) parameter).literal().type().scale())
                .containsExactly(0);
    }

    @Test
    void theRequestsTimeKeepsItsPlaceAmongLiftedLiterals() {
        compile("INSERT kinds (big, tiny) VALUES (1, ?)", SqlType.INTEGER);
        assertThat(compile("INSERT kinds (big, tiny) VALUES (2, ?)", SqlType.INTEGER)
                        .implicitParameters())
                .map(Object::getClass)
                .isEqualTo(List.of(Implicit.Lifted.class, Implicit.RequestTime.class));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            SELECT TOP # g FROM t WHERE k = 1                             => 1 => 2
            SELECT g, x FROM t WHERE k = 1 ORDER BY #                     => 1 => 2
            SELECT g + # FROM t WHERE k = 1                               => 1 => 2
            SELECT g + # AS n FROM t WHERE k = 1 AND n > 0                => 1 => 2
            SELECT a.g + # FROM t a, t b WHERE a.k = b.g                  => 1 => 2
            SELECT g FROM t WHERE k = 1 AND d > DATE + INTERVAL '#' DAY   => 1 => 2
            SELECT g FROM t WHERE k = 1 AND s = TYPE(#)                   => 1 => 200
            SELECT g FROM t WHERE k = 1 AND CAST(s AS CHAR(#)) = 'a'      => 1 => 2
            SELECT g FROM t WHERE k = 1 OR 1 = #                          => 0 => 1
            INSERT INTO t (k, s) VALUES (1, 'x' || #)                     => 1 => 200
            INSERT INTO t (k, x) VALUES (1, #)                            => 1.5 => 1.25
            """)
    void aLiteralThatThePlanDependsOnIsNotShared(String sql, String first, String second) {
        RequestPlan before = compile(sql.replace("#", first));
        RequestPlan after = compile(sql.replace("#", second));
        assertThat(after.statements()).isNotEqualTo(before.statements());
        assertThat(after).isEqualTo(Fixture.compile(sql.replace("#", second)));
    }

    @Test
    void aBadLiteralIsRefusedEvenWhenItsShapeIsKnown() {
        compile("INSERT t (k, d) VALUES (1, DATE '2024-02-29')");
        assertThatThrownBy(() -> compile("INSERT t (k, d) VALUES (1, DATE '2023-02-29')"))
                .hasMessageContaining("not a valid DATE");
    }

    @Test
    void warmsUp() {
        assertThatCode(Compiler::warmUp).doesNotThrowAnyException();
    }
}
