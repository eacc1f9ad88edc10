package io.ampdb.tests.operate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampdb.tests.cluster.ProcessCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuietLogsTest {
    private static final String DATED_INFORMATION = "\\d{4}-\\d\\d-\\d\\dT[\\d:.]{12}\\S+ INFO .*";

    @Test
    void upWorkAndDownLeaveDatedLinesAndNoWarning(@TempDir Path home) throws Exception {
        try (ProcessCluster cluster = ProcessCluster.up(home, 2, "--pes", System.getProperty("quiet.pes", "1"))) {
            cluster.execute(
                    "CREATE TABLE t (k INTEGER, v INTEGER) UNIQUE INDEX (v)",
                    "INSERT INTO t VALUES (1, 1), (2, 2)",
                    "UPDATE t SET v = v + 10",
                    "SELECT * FROM t a JOIN t b ON a.v = b.k");
            assertThatThrownBy(() -> cluster.execute("INSERT INTO t VALUES (3, 11)"))
                    .isInstanceOf(SQLException.class);
            cluster.run("down").succeeded();
            try (Stream<Path> logs = Files.list(cluster.directory().resolve("logs"))) {
                assertThat(logs)
                        .hasSizeGreaterThan(2)
                        .allSatisfy(log -> assertThat(Files.readAllLines(log))
                                .hasSizeBetween(1, 3)
                                .allMatch(line -> line.matches(DATED_INFORMATION)));
            }
        }
    }
}
