package io.ampdb.pe.compile;

import static io.ampdb.pe.compile.Fixture.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampdb.common.model.catalog.Catalog;
import io.ampdb.common.model.plan.PlanNode;
import io.ampdb.common.model.plan.SourceNode;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.LongVector;
import io.ampdb.pe.estimate.Samples;
import io.ampdb.pe.plan.RequestPlan;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** When the AMPs are asked about a table, and how long a plan that rests on their answer is kept. */
class SampledPlansTest {
    private static final Catalog CATALOG =
            Fixture.catalog(1, "CREATE TABLE t (k INT NOT NULL, g INT, x INT) UNIQUE PRIMARY INDEX (k) INDEX (g)");
    private static final String CHOICE = "SELECT k FROM t WHERE g = 5";

    private long nanos;
    private long storedRows;
    private int questions;
    private final LongVector sampled = new LongVector();
    private final Samples samples = new Samples(this::answer, () -> nanos);
    private final Compiler compiler = new Compiler(samples);

    private Batch answer(PlanNode plan, Catalog unused) {
        questions++;
        return plan instanceof SourceNode.TableSize
                ? new Batch(1, List.of(LongVector.of(storedRows), LongVector.of(0)))
                : new Batch(sampled.size(), Collections.nCopies(plan.types().size(), sampled));
    }

    private RequestPlan compile(String sql) {
        return compiler.compile(sql, List.of(), DEFAULTS, CATALOG);
    }

    @Test
    void plansWithoutAChoiceAskNothing() {
        compile("SELECT * FROM t WHERE k = 1 AND g = 5");
        compile("SELECT x, COUNT(*) FROM t WHERE x > 3 GROUP BY 1 ORDER BY 2");
        compile("UPDATE t SET x = 1 WHERE k = 1");
        compile("INSERT INTO t VALUES (1, 2, 3)");
        assertThat(questions).isZero();
    }

    @Test
    void aPlanForAnEmptyTableDoesNotOutliveALoad() {
        RequestPlan before = compile(CHOICE);
        assertThat(compile(CHOICE)).isSameAs(before);
        samples.noteWrite(1, 1000);
        assertThat(compiler.cached(CHOICE, List.of(), DEFAULTS, CATALOG)).isNull();
        assertThat(compile(CHOICE)).isNotSameAs(before);
    }

    @Test
    void aFewWritesLeaveAPlanAlone() {
        storedRows = 100_000;
        RequestPlan before = compile(CHOICE);
        int asked = questions;
        samples.noteWrite(1, 9_000);
        assertThat(compile(CHOICE)).isSameAs(before);
        assertThat(questions).isEqualTo(asked);
    }

    @Test
    void aSharedPlanIsMadeAgainForAConstantThatKeepsFarMoreRows() {
        storedRows = 4_096_000;
        sampled.reset(4096);
        for (int row = 0; row < sampled.size(); row++) {
            sampled.set(row, row % 2 == 0 ? row / 2 : -1);
        }
        compile("SELECT k FROM t WHERE g = 1");
        RequestPlan forRare = compile("SELECT k FROM t WHERE g = 2");

        assertThat(compile("SELECT k FROM t WHERE g = 3").statements()).isEqualTo(forRare.statements());
        assertThat(compile("SELECT k FROM t WHERE g = -1").statements()).isNotEqualTo(forRare.statements());
        assertThat(compile("SELECT k FROM t WHERE g = 4").statements()).isEqualTo(forRare.statements());
    }

    @Test
    void aLoadThroughAnotherPeIsNoticedAfterASecond() {
        storedRows = 100_000;
        RequestPlan before = compile(CHOICE);
        nanos += Duration.ofSeconds(2).toNanos();
        assertThat(compile(CHOICE)).isSameAs(before);
        storedRows = 200_000;
        nanos += Duration.ofSeconds(2).toNanos();
        assertThat(compile(CHOICE)).isNotSameAs(before);
    }
}
