package io.ampdb.pe.compile;

import static io.ampdb.pe.compile.Fixture.CATALOG;
import static io.ampdb.pe.compile.Fixture.steps;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.common.model.plan.Placement;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.pe.plan.RequestPlan;
import io.ampdb.pe.plan.SessionSettings;
import io.ampdb.pe.plan.StatementPlan;
import io.ampdb.proto.session.Load;
import io.ampdb.proto.session.LoadField;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Scans name columns by their IDs, which in table t are k 2, g 3, x 4, s 5, c 6 and d 7. */
class PlanShapeTest {
    private static String plan(String sql, SqlType... parameterTypes) {
        return PlanText.of(steps(sql, parameterTypes));
    }

    @Test
    void aWholeKeyIsOneStepWithItsGroupingAndOrder() {
        assertThat(plan("SELECT g, MAX(x) FROM t WHERE k = ? GROUP BY g ORDER BY 2", SqlType.BIGINT))
                .isEqualTo("""
                locks: READ hashes of 1
                keys (?0): scan [3, 4, 2] where equal($2, ?0) | group [0] MAX$1 | sort => client merged
                """);
    }

    @Test
    void anAggregateOverSeveralKeysFinishesOnOneAmp() {
        assertThat(plan("SELECT g, MAX(x) FROM t WHERE k IN (1, 2) OR k = 3 GROUP BY g"))
                .isEqualTo("""
                locks: READ hashes of 1
                keys (?0)(?1)(?2): scan [3, 4, 2] where or(in($2, ?0, ?1), equal($2, ?2)) | partial [0] MAX$1 => spool 0 by []
                one: spool 0 | group [0] MAX$1 => client
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t    | k = 1                                        | 1
            t    | 1 = k AND g > 0                              | 1
            t    | k = -1                                       | 1
            t    | k = 1.5                                      | 1
            t    | k = 99999999999999999999                     | 1
            t    | k = 1e0                                      | 1
            t    | k = '1'                                      | 1
            t    | k = 1 + 2                                    | 1
            t    | k IN (1, 2, 3) AND k = 2                     | 1
            t    | (k = 1 AND g = 2) OR (k = 2 AND g = 3)       | 2
            kinds | big = '5'                                   | 1
            pair | a = 1000 AND b = 'too long'                  | 1
            pair | a IS NULL AND b = 'x'                        | 1
            pair | a IN (1, 2) AND b IN ('x', 'y', 'z')         | 6
            pair | a = 1 AND (b = 'x' OR b = 'y')               | 2
            pair | (a = 1 AND b = 'x') OR (b = 'y' AND a = 2)   | 2
            """)
    void findsKeys(String table, String condition, int keyCount) {
        Placement placement = steps("SELECT * FROM " + table + " WHERE " + condition)
                .steps()
                .getFirst()
                .placement();
        assertThat(placement)
                .isInstanceOfSatisfying(
                        Placement.ByKey.class, byKey -> assertThat(byKey.keys()).hasSize(keyCount));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t WHERE k > 1",
                "t WHERE k = g",
                "t WHERE k = 1 OR g = 1",
                "t WHERE NOT k = 1",
                "t WHERE k NOT IN (1, 2)",
                "t WHERE k + 0 = 1",
                "t WHERE k IN (1, g)",
                "pair WHERE a = 1",
                "pair WHERE a = 1 OR b = 'x'",
                "pair WHERE a = 1 AND b = 1",
                "pair WHERE a = 1 AND CAST(b AS VARCHAR(1)) = 'x'",
                "pair WHERE (a = 1 AND b = 'x') OR a = 2",
                "kinds WHERE big = 1e18"
            })
    void scansAllAmpsWhenOtherHashesCouldMatch(String from) {
        assertThat(plan("SELECT * FROM " + from)).contains("READ table").contains("\nall: scan");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            x < 24                                          | less($0, 24.00)
            24 > x                                          | less($0, 24.00)
            g < 2.5                                         | less($0, 3)
            g <= 2.5                                        | less_or_equal($0, 2)
            g > -2.5                                        | greater($0, -3)
            g >= -2.5                                       | greater_or_equal($0, -2)
            g = 2.0                                         | equal($0, 2)
            g = 2.5                                         | equal(DECIMAL($0), 2.5)
            x BETWEEN 0.06 - 0.01 AND 0.06 + 0.01           | and(greater_or_equal($0, 0.05), less_or_equal($0, 0.07))
            x IN (1, 2.5)                                   | in($0, 1.00, 2.50)
            c = 'ab'                                        | equal($0, ab)
            d < DATE '1994-01-01' + INTERVAL '1' YEAR       | less($0, 1995-01-01)
            d = '2024-03-15'                                | equal($0, 2024-03-15)
            d = 1240315                                     | equal($0, 2024-03-15)
            s = 1                                           | equal(FLOAT($0), 1.0)
            g > CASE WHEN 1 = 1 THEN 2 ELSE 1 / 0 END       | greater($0, 2)
            g > 1 / 0                                       | greater($0, divide(1, 0))
            """)
    void convertsTheConstantRatherThanTheColumn(String condition, String filter) {
        PlanNode root =
                steps("SELECT 1 FROM t WHERE " + condition).steps().getFirst().root();
        SourceNode.Scan scan = (SourceNode.Scan) ((PlanNode.Project) root).input();
        assertThat(PlanText.of(scan.filter())).isEqualTo(filter);
    }

    @Test
    void groupsInTwoPhasesAndSharesSumsAndCounts() {
        assertThat(plan("SELECT g, SUM(k), AVG(k), COUNT(*), COUNT(k) FROM t GROUP BY g"))
                .isEqualTo("""
                locks: READ table 1
                all: scan [2, 3] | project($1, $0) | partial [0] SUM$1 COUNT_ROWS => spool 0 by [0]
                all: spool 0 | group [0] SUM$1 SUM$2 | project($0, $1, BIGINT($2)) \
                | project($0, INTEGER($1), divide(FLOAT($1), FLOAT($2)), INTEGER($2), INTEGER($2)) => client
                """);
    }

    @Test
    void groupsInOnePhaseWhenTheKeysIncludeThePrimaryIndex() {
        assertThat(plan("SELECT a, b, MIN(v) FROM pair GROUP BY 1, 2")).isEqualTo("""
                locks: READ table 2
                all: scan [2, 3, 4] | group [0, 1] MIN$2 => client
                """);
        assertThat(plan("SELECT a, MIN(v) FROM pair GROUP BY a")).contains("partial [0]");
    }

    @Test
    void countsRowsWithoutReadingColumns() {
        assertThat(plan("SELECT COUNT(*) FROM t"))
                .contains("all: scan [] | partial [] COUNT_ROWS => spool 0 by []\none: spool 0 | group [] SUM$0");
        assertThat(plan("SELECT COUNT(*) FROM t WHERE x > 0"))
                .contains("all: scan [4] where greater($0, 0.00) | partial");
    }

    @Test
    void oneGroupingServesSeveralDistinctAggregates() {
        assertThat(plan("SELECT COUNT(DISTINCT g), COUNT(DISTINCT x), COUNT(*) FROM t"))
                .contains(
                        "scan [3, 4] | expand($0, null, null)(null, $1, null)(null, null, 1) | partial [0, 1] COUNT$2 => spool 0 by [0, 1]");
    }

    @Test
    void movesHavingBelowTheGroupingUnlessItCouldSplitAGroup() {
        assertThat(plan("SELECT g FROM t GROUP BY g HAVING g > 1")).contains("scan [3] where greater($0, 1)");
        assertThat(plan("SELECT s FROM t GROUP BY s HAVING s (CS) = 'a'")).contains("scan [5] | partial");
    }

    @Test
    void eachAmpKeepsOnlyTheTopRowsAndCharsArePaddedLast() {
        assertThat(plan("SELECT c FROM t ORDER BY d LIMIT 3 OFFSET 2")).isEqualTo("""
                locks: READ table 1
                all: scan [6, 7] | sort 5 | project(VARCHAR($0), $1) => client merged offset 2 limit 3
                """);
    }

    @Test
    void insertValuesIsOneStepAtTheRowsOwners() {
        assertThat(plan("INSERT INTO pair (b, a) VALUES (?, 1)", SqlType.UNKNOWN))
                .isEqualTo("""
                locks: WRITE hashes of 2
                rows (BYTEINT(?1), null, 7): sentRows | insert => count
                """);
    }

    @Test
    void insertSelectMovesRowsOnlyIfTheirPrimaryIndexChanges() {
        assertThat(plan("INSERT INTO copy SELECT k, g FROM t")).isEqualTo("""
                locks: READ table 1, WRITE table 3
                all: scan [2, 3] | project(notNull($0), $1) | insertNew => count
                """);
        assertThat(plan("INSERT INTO copy SELECT g, k FROM copy WHERE k = 1")).isEqualTo("""
                locks: WRITE table 3
                keys (?0): scan [2, 3] where equal($0, ?0) | project(notNull($1), $0) => spool 0 by [0] IN_BANDS
                all: spool 0 | insertNew => count
                """);
    }

    @Test
    void onlyDeclaredSetTablesDropDuplicatesByDefault() {
        String sql = "INSERT INTO t (k) SELECT k FROM copy";
        assertThat(plan(sql, Fixture.DEFAULTS)).contains("| insert =>");
        assertThat(plan(sql, Fixture.TERADATA)).contains("| insertNew =>");
        assertThat(plan("INSERT INTO copy SELECT * FROM copy", Fixture.ANSI)).contains("| insert =>");
    }

    @Test
    void updatesInPlaceUnlessThePrimaryIndexIsSet() {
        assertThat(plan("UPDATE copy SET g = g + 1 WHERE k = 2")).isEqualTo("""
                locks: WRITE hashes of 3
                keys (?1): scan [0, 1, 2, 3] where equal($2, ?1) | project($0, $1, $2, add($3, ?0)) | update => count
                """);
        assertThat(plan("UPDATE copy SET k = g WHERE k = 2")).isEqualTo("""
                locks: WRITE hashes of 3
                keys (?0): scan [0, 1, 3, 2] where equal($3, ?0) | project($0, $1, notNull($2), $2) | delete \
                | project($2, $3) => spool 0 for owners
                owners: spool 0 | insert => count
                """);
    }

    @Test
    void deletesAWholeTableOverAnUnfilteredScan() {
        assertThat(plan("DEL t ALL")).isEqualTo("locks: WRITE table 1\nall: scan [0, 1] | delete => count\n");
    }

    @Test
    void aLoadParsesEverywhereAndThenRedistributes() {
        Load load = Load.newBuilder()
                .setTable("shop.\"pair\"")
                .setSeparator("|")
                .addFields(LoadField.newBuilder().setColumn("B"))
                .addFields(LoadField.newBuilder().setColumn("a"))
                .build();
        assertThat(text(new Compiler().compileLoad(load, Fixture.DEFAULTS, CATALOG)))
                .isEqualTo("""
                locks: WRITE table 2
                all: parse(BYTEINT($1), VARCHAR($0), 7) => spool 0 by [0, 1] IN_BANDS
                all: spool 0 | insert => count
                """);
    }

    private static String plan(String sql, SessionSettings settings) {
        return text(new Compiler().compile(sql, List.of(), settings, CATALOG));
    }

    private static String text(RequestPlan plan) {
        return PlanText.of((StatementPlan.Steps) plan.statements().getFirst());
    }
}
