package io.ampdb.tests.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampdb.tests.cluster.InProcessCluster;
import io.ampdb.tests.cluster.TestCluster;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Random;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs random joins, subqueries and set operations on ampdb and on DuckDB. docs/testing.md gives the system properties. */
class DuckDbComparisonTest {
    private static final int WRITES_PER_TABLE = 6;
    private static final int WINDOWS_PER_SCHEMA = 10;
    private static final int GROUPS_PER_SCHEMA = 10;
    private static final int QUERIES_PER_SCHEMA = 100;
    private static final int REPEATED_ONE_IN = 5;
    private static final Pattern COMPARED_NUMBER = Pattern.compile("(?<=[<=>] |IN \\()\\d\\b");

    /** A few products give more rows than could be held, and are not compared. */
    private static final int MAX_ROWS = 50_000;

    private static final String DUCKDB_GAVE_UP = "database has been invalidated";

    private final Queue<String> differences = new ConcurrentLinkedQueue<>();
    private final AtomicInteger tried = new AtomicInteger();
    private final AtomicInteger compared = new AtomicInteger();
    private final AtomicInteger restated = new AtomicInteger();

    @Test
    void randomStatementsGiveTheSameRows(@TempDir Path directory) {
        int first = Integer.getInteger("compare.seed", 0);
        int end = first + Integer.getInteger("compare.schemas", 2);
        String[] ampCounts = System.getProperty("compare.amps", "3").split(",", -1);
        List<CompletableFuture<Void>> clusters = new ArrayList<>();
        for (int turn = 0; turn < ampCounts.length; turn++) {
            int own = turn;
            int[] seeds = IntStream.range(first, end)
                    .filter(seed -> seed % ampCounts.length == own)
                    .toArray();
            clusters.add(CompletableFuture.runAsync(
                    () -> compareOnCluster(
                            directory.resolve("cluster-" + own), Integer.parseInt(ampCounts[own]), seeds),
                    task -> new Thread(task).start()));
        }
        CompletableFuture.allOf(clusters.toArray(CompletableFuture[]::new)).join();
        assertThat(String.join("\n", differences)).isEmpty();
        assertThat(compared).as("statements that neither engine refused").hasValueGreaterThan(tried.get() * 3 / 4);
    }

    private void compareOnCluster(Path directory, int amps, int[] seeds) {
        try (TestCluster cluster = InProcessCluster.in(directory, amps, 1).startAll()) {
            for (int seed : seeds) {
                // A new one each time, since an internal error of DuckDB's closes it.
                try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:")) {
                    run(duckDb, "SET threads = 1");
                    run(duckDb, RandomGroups.DUCKDB_SETUP);
                    compareOnSchema(seed, cluster, duckDb);
                } catch (SQLException | AssertionError failure) {
                    if (!String.valueOf(failure.getMessage()).contains(DUCKDB_GAVE_UP)) {
                        report("seed %d: %s".formatted(seed, failure));
                    }
                }
            }
        }
    }

    private void compareOnSchema(int seed, TestCluster cluster, Connection duckDb) throws SQLException {
        cluster.execute("CREATE DATABASE seed" + seed);
        try (Connection ampdb = cluster.connect("seed" + seed)) {
            compareOnSchema(seed, ampdb, duckDb);
            for (int table = 0; table < RandomTables.COUNT; table++) {
                drop("TABLE t" + table, ampdb, duckDb);
            }
        }
        cluster.execute("DROP DATABASE seed" + seed);
        System.out.printf(
                "After seed %d: compared %d of %d statements, %d of them restated, and %d differ, for %d s of processor time.%n",
                seed,
                compared.get(),
                tried.get(),
                restated.get(),
                differences.size(),
                ProcessHandle.current().info().totalCpuDuration().orElseThrow().toSeconds());
    }

    private void compareOnSchema(int seed, Connection ampdb, Connection duckDb) throws SQLException {
        Random random = new Random(seed);
        RandomTables tables = new RandomTables(random);
        for (String sql : tables.forAmpdb) {
            run(ampdb, sql);
        }
        for (String sql : tables.forDuckDb) {
            run(duckDb, sql);
        }
        long querySeed = random.nextLong();
        RandomQueries queries = new RandomQueries(new Random(querySeed), false);
        RandomQueries spelledOut = new RandomQueries(new Random(querySeed), true);
        for (int i = 0; i < Integer.getInteger("compare.queries", QUERIES_PER_SCHEMA); i++) {
            String sql = queries.query();
            String restatement = spelledOut.query();
            // The second request of a kind makes a shared plan, and the third runs it with other constants.
            boolean repeats =
                    i % REPEATED_ONE_IN == 0 && COMPARED_NUMBER.matcher(sql).find();
            for (int shift = 0; shift < (repeats ? 3 : 1); shift++) {
                compareQuery(seed, shifted(sql, shift), shifted(restatement, shift), tables, ampdb, duckDb);
            }
        }
        RandomWindows windows = new RandomWindows(new Random(seed));
        for (int i = 0; i < Integer.getInteger("compare.windows", WINDOWS_PER_SCHEMA); i++) {
            RandomWindows.Query query = windows.query();
            agree(
                    seed,
                    query.sql(),
                    query.sql(),
                    rows -> sqliteGives(tables, query.withoutQualify(), rows),
                    ampdb,
                    duckDb);
        }
        RandomGroups groups = new RandomGroups(new Random(seed));
        String view = groups.view();
        run(ampdb, view);
        run(duckDb, view);
        for (int i = 0; i < Integer.getInteger("compare.groups", GROUPS_PER_SCHEMA); i++) {
            compare(seed, groups.query(), ampdb, duckDb);
        }
        drop("VIEW v", ampdb, duckDb);
        for (int copy = 0; copy < Integer.getInteger("compare.writes", 2); copy++) {
            compareWrites(seed, new RandomWrites(random, "w" + copy), "w" + copy, ampdb, duckDb);
            drop("TABLE w" + copy, ampdb, duckDb);
        }
        // The changes come last, since one that an engine refuses leaves the two with different rows.
        for (int table = 0; table < RandomTables.COUNT; table++) {
            String column = tables.changeableColumn("t" + table);
            String change = queries.change("t" + table, column);
            if (!agree(seed, change, spelledOut.change("t" + table, column), _ -> false, ampdb, duckDb)) {
                return;
            }
            compare(seed, "SELECT * FROM t" + table, ampdb, duckDb);
        }
    }

    private void compareQuery(
            int seed, String sql, String restatement, RandomTables tables, Connection ampdb, Connection duckDb) {
        agree(
                seed,
                sql,
                sql,
                rows -> givesUnoptimized(duckDb, restatement, rows)
                        || sqliteGives(tables, sql, rows)
                        || sqliteGives(tables, restatement, rows),
                ampdb,
                duckDb);
    }

    private static String shifted(String sql, int shift) {
        return COMPARED_NUMBER.matcher(sql).replaceAll(number -> "" + (Integer.parseInt(number.group()) + shift) % 5);
    }

    /** Each write must change as many rows, and leave the same ones, with indexes and fallback copies that agree. */
    private void compareWrites(int seed, RandomWrites writes, String table, Connection ampdb, Connection duckDb)
            throws SQLException {
        RandomWrites.Write create = writes.create();
        run(ampdb, create.ampdb());
        run(duckDb, create.duckDb());
        for (int i = 0; i < WRITES_PER_TABLE && compare(seed, "SELECT * FROM " + table, ampdb, duckDb); i++) {
            RandomWrites.Write write = writes.change();
            String what = "seed %d: %s".formatted(seed, write.ampdb());
            if (run(duckDb, write.conflicts()).isEmpty()) {
                assertThat(run(ampdb, write.ampdb())).as(what).isEqualTo(run(duckDb, write.duckDb()));
            } else if (!write.ampdb().endsWith("THEN DELETE")) {
                // DuckDB refuses to delete a row that matches twice, so that case has nothing to compare with.
                assertThatThrownBy(() -> run(ampdb, write.ampdb()), what)
                        .isInstanceOfSatisfying(
                                SQLException.class,
                                failure -> assertThat(failure.getErrorCode())
                                        .as(what)
                                        .isEqualTo(7547));
            }
        }
        compare(seed, "SELECT * FROM " + table, ampdb, duckDb);
        assertThat(run(ampdb, "CHECK TABLE " + table))
                .as("seed %d", seed)
                .isNotEmpty()
                .allMatch(row -> row.contains("|NULL|NULL|"));
    }

    private boolean compare(int seed, String sql, Connection ampdb, Connection duckDb) {
        return agree(seed, sql, sql, _ -> false, ampdb, duckDb);
    }

    /**
     * Whether both ran it and agreed.
     *
     * @param secondOpinion after a difference, whether another way of asking gives the same rows as ampdb
     */
    private boolean agree(
            int seed,
            String sql,
            String duckDbSql,
            Predicate<List<String>> secondOpinion,
            Connection ampdb,
            Connection duckDb) {
        tried.incrementAndGet();
        List<String> actual;
        try {
            actual = run(ampdb, sql);
        } catch (SQLException failure) {
            report("seed %d: %s%n  %s".formatted(seed, sql, failure.getMessage()));
            return false;
        }
        if (actual.size() == MAX_ROWS) {
            return false;
        }
        List<String> expected;
        try {
            expected = run(duckDb, duckDbSql);
        } catch (SQLException _) {
            // It lacks some correlated outer joins.
            return false;
        }
        compared.incrementAndGet();
        if (!actual.equals(expected) && secondOpinion.test(actual)) {
            restated.incrementAndGet();
            return true;
        }
        if (!actual.equals(expected)) {
            report("seed %d: %s%n  ampdb:  %s%n  DuckDB: %s"
                    .formatted(seed, sql, lacking(actual, expected), lacking(expected, actual)));
        }
        return actual.equals(expected);
    }

    private static boolean givesUnoptimized(Connection duckDb, String sql, List<String> rows) {
        try {
            run(duckDb, "PRAGMA disable_optimizer");
            try {
                return run(duckDb, sql).equals(rows);
            } finally {
                run(duckDb, "PRAGMA enable_optimizer");
            }
        } catch (SQLException _) {
            return false;
        }
    }

    /** For the tables as they were made. A query that SQLite refuses settles nothing. */
    private static boolean sqliteGives(RandomTables tables, String sql, List<String> rows) {
        try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:")) {
            for (String statement : tables.forDuckDb) {
                run(sqlite, statement);
            }
            return run(sqlite, sql).equals(rows);
        } catch (SQLException _) {
            return false;
        }
    }

    private static void drop(String object, Connection ampdb, Connection duckDb) throws SQLException {
        run(ampdb, "DROP " + object);
        run(duckDb, "DROP " + object);
    }

    /** A long run shows each difference at once. */
    private void report(String difference) {
        System.out.println(difference);
        differences.add(difference);
    }

    private static String lacking(List<String> rows, List<String> others) {
        List<String> extra = new ArrayList<>(rows);
        others.forEach(extra::remove);
        return rows.size() + " rows, and only here " + extra.subList(0, Math.min(extra.size(), 5));
    }

    /** The sorted rows in a spelling that hides scale, letter case and padding, or else the count of changed rows. */
    private static List<String> run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setMaxRows(MAX_ROWS);
            if (!statement.execute(sql)) {
                return List.of(statement.getUpdateCount() + " changed");
            }
            ResultSet result = statement.getResultSet();
            int width = result.getMetaData().getColumnCount();
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int column = 1; column <= width; column++) {
                    Object value = result.getObject(column);
                    row.add(
                            value instanceof BigDecimal number
                                    ? number.stripTrailingZeros().toPlainString()
                                    : String.valueOf(value).stripTrailing().toUpperCase(Locale.ROOT));
                }
                rows.add(row.toString());
            }
            return rows.stream().sorted().toList();
        }
    }
}
