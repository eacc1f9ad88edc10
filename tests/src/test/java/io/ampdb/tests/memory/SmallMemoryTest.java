package io.ampdb.tests.memory;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ampdb.tests.cluster.ProcessCluster;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A node that runs out of heap exits, and then these statements fail. */
class SmallMemoryTest {
    private static final int SEED_ROWS = 20_000;
    private static final int COPIES = 24;
    private static final int ROWS = SEED_ROWS * COPIES;
    private static final int LETTERS = 101;

    private static ProcessCluster cluster;

    @BeforeAll
    static void load(@TempDir Path home) throws SQLException {
        cluster = ProcessCluster.up(home, 3, "--memory", "128m");
        cluster.execute(
                "CREATE DATABASE m",
                "CREATE MULTISET TABLE m.seed (id INTEGER, s VARCHAR(256))",
                "CREATE MULTISET TABLE m.big, FALLBACK (id BIGINT, g INTEGER, s VARCHAR(256))");
        Random random = new Random(1);
        try (Connection connection = cluster.connect();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO m.seed VALUES (?, ?)")) {
            for (int id = 0; id < SEED_ROWS; id++) {
                insert.setInt(1, id);
                insert.setString(
                        2, new String(random.ints(LETTERS, 'a', 'z' + 1).toArray(), 0, LETTERS));
                insert.addBatch();
            }
            insert.executeBatch();
        }
        cluster.execute("INSERT INTO m.big SELECT a.id * %d + b.id, b.id, a.s FROM m.seed a, m.seed b WHERE b.id < %d"
                .formatted(COPIES, COPIES));
    }

    @AfterAll
    static void stop() {
        cluster.close();
    }

    @Test
    void findsAPercentileAmongMoreStringsThanFitInMemory() throws SQLException {
        assertThat(
                        number(
                                "SELECT COUNT(*) FROM m.seed WHERE s <= (SELECT PERCENTILE_DISC(0.25) WITHIN GROUP (ORDER BY s) FROM m.big)"))
                .isEqualTo(SEED_ROWS / 4);
    }

    @Test
    void movesEveryRowOfAFallbackTable() throws SQLException {
        cluster.execute("UPDATE m.big SET id = id + 1");

        assertThat(number("SELECT SUM(id) FROM m.big")).isEqualTo((long) ROWS * (ROWS + 1) / 2);
    }

    /** The first leaves runs open, and the second leaves rows that are too few for a run. */
    @ParameterizedTest
    @CsvSource({"30, 40000", "120, 3000"})
    void oneTransactionFillsManyTables(int tables, int rows) throws SQLException {
        List<String> names = IntStream.range(0, tables)
                .mapToObj(table -> "m.t%d_%d".formatted(rows, table))
                .toList();
        for (String name : names) {
            cluster.execute("CREATE MULTISET TABLE %s, FALLBACK (id BIGINT, s VARCHAR(256))".formatted(name));
        }

        cluster.execute(names.stream()
                .map(name -> "INSERT INTO %s SELECT id, s FROM m.big WHERE id BETWEEN 1 AND %d".formatted(name, rows))
                .collect(joining(";")));

        for (String name : names) {
            assertThat(number("SELECT SUM(id) FROM " + name)).isEqualTo((long) rows * (rows + 1) / 2);
        }
    }

    /** One AMP sorts and holds all rows. Every row but the last has a later one. */
    @Test
    void computesAWindowOverAPartitionThatOutgrowsMemory() throws SQLException {
        assertThat(number("""
                SELECT COUNT(later) FROM (
                  SELECT MIN(s) OVER (ORDER BY id ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING) AS later FROM m.big) w
                """)).isEqualTo(ROWS - 1);
    }

    @Test
    void sortsGroupsJoinsAndStoresWideValuesInSeveralSessions() throws SQLException {
        cluster.execute(
                "CREATE MULTISET TABLE m.wide, FALLBACK (id INTEGER, s VARCHAR(20000))",
                "INSERT INTO m.wide SELECT id, CAST(s AS CHAR(19999)) || 'x' FROM m.seed WHERE id < 4000");
        String[] queries = {
            "SELECT id, s FROM m.wide ORDER BY s",
            "SELECT MIN(id) FROM m.wide GROUP BY s",
            "SELECT a.id FROM m.wide a JOIN m.wide b ON a.s = b.s",
            "SELECT CAST(s AS CHAR(30000)) FROM m.seed WHERE id < 4000 ORDER BY 1 DESC",
            "SELECT id FROM m.seed WHERE id < 4000 ORDER BY CAST(s AS CHAR(60000))",
            "SELECT id FROM m.seed WHERE id < 4000 AND CAST(s AS CHAR(60000)) || 'x' LIKE '% x'"
        };

        assertThat(IntStream.range(0, queries.length).parallel().map(i -> rowCount(queries[i])))
                .containsOnly(4000);
    }

    @Test
    @Timeout(120) // Left to run, the query takes hours.
    void aCancelledQueryLetsGoOfItsTable() throws SQLException {
        String query = "SELECT COUNT(*) FROM m.big WHERE CAST(s AS CHAR(64000)) LIKE '%" + " ".repeat(30_000) + "_q%'";
        try (Connection connection = cluster.connect();
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(1);
            assertThatThrownBy(() -> statement.executeQuery(query).next()).isInstanceOf(SQLTimeoutException.class);
            statement.setQueryTimeout(0);

            assertThat(statement.executeUpdate("UPDATE m.big SET g = -1 WHERE g = 0"))
                    .isEqualTo(SEED_ROWS);
        }
    }

    /** Each statement alone needs more than an AMP's operators have, and all together many times its heap. */
    @Test
    @Timeout(600)
    void manyLargeStatementsQueueAndFinish() throws Exception {
        List<Callable<Integer>> sessions = new ArrayList<>();
        for (int round = 0; round < Integer.getInteger("memory.rounds", 1); round++) {
            String copy = "m.copy" + round;
            sessions.add(() -> rowCount("SELECT id, s FROM m.big ORDER BY s, id"));
            sessions.add(() -> rowCount("SELECT MIN(g) FROM m.big GROUP BY s, id + 1"));
            sessions.add(() -> rowCount("SELECT a.s, b.s FROM m.big a JOIN m.big b ON a.id + 1 = b.id + 1"));
            sessions.add(() -> {
                cluster.execute("CREATE TABLE %s AS (SELECT s, id FROM m.big) WITH DATA".formatted(copy));
                return (int) number("SELECT COUNT(*) FROM " + copy);
            });
        }
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Integer> rows : threads.invokeAll(sessions)) {
                assertThat(rows.get()).isEqualTo(ROWS);
            }
        }
    }

    /** There are more results than places on the AMPs, and one thread reads them, the last first. */
    @Test
    @Timeout(300)
    void unreadResultsKeepNobodyWaiting() throws SQLException {
        Deque<ResultSet> results = new ArrayDeque<>();
        for (int i = 0; i < 3; i++) {
            results.push(cluster.connect().createStatement().executeQuery("SELECT id, s FROM m.big"));
        }
        for (ResultSet rows : results) {
            try (var _ = rows.getStatement().getConnection()) {
                long count = 0;
                while (rows.next()) {
                    count++;
                }
                assertThat(count).isEqualTo(ROWS);
            }
        }
    }

    @Test
    @Timeout(120) // Left to run, the products take hours.
    void keyedRequestsPassAFullQueueAndEveryWaitCanBeEnded() throws Exception {
        String product = "SELECT COUNT(*) FROM m.big a, m.big b WHERE a.id + b.id < 0";
        try (ExecutorService threads = Executors.newCachedThreadPool();
                Connection connection = cluster.connect();
                Statement statement = connection.createStatement()) {
            Statement cancelled = cluster.connect().createStatement();
            Statement lost = cluster.connect().createStatement();
            List<Future<Boolean>> running = List.of(
                    threads.submit(() -> cancelled.execute(product)), threads.submit(() -> lost.execute(product)));
            statement.setQueryTimeout(1);
            await().pollInSameThread()
                    .atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThatThrownBy(() -> statement
                                    .executeQuery("SELECT COUNT(*) FROM m.seed")
                                    .next())
                            .isInstanceOf(SQLTimeoutException.class));
            statement.setQueryTimeout(0);

            assertThat(statement.executeUpdate("UPDATE m.seed SET s = s WHERE id = 7"))
                    .isEqualTo(1);
            assertThat(number("SELECT id FROM m.seed WHERE id = 7")).isEqualTo(7);

            cancelled.cancel();
            lost.getConnection().abort(Runnable::run);
            running.forEach(query -> assertThatThrownBy(query::get).hasCauseInstanceOf(SQLException.class));
            cancelled.getConnection().close();
            assertThat(statement.executeUpdate("DELETE FROM m.big WHERE g = -2"))
                    .isZero();
            await().untilAsserted(() -> assertThat(number("SELECT SUM(CurrentSpool) FROM DBC.DiskSpaceV"))
                    .isZero());
        }
    }

    private static long number(String query) throws SQLException {
        try (Connection connection = cluster.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            assertThat(rows.next()).isTrue();
            return rows.getLong(1);
        }
    }

    private static int rowCount(String query) {
        try (Connection connection = cluster.connect();
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(query)) {
            int count = 0;
            while (rows.next()) {
                count++;
            }
            return count;
        } catch (SQLException e) {
            throw new AssertionError(query, e);
        }
    }
}
