package io.ampdb.tests.failover;

import static io.ampdb.tests.failover.Failures.insert;
import static io.ampdb.tests.failover.Failures.map;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.ampdb.amp.storage.LossyDisk;
import io.ampdb.amp.storage.file.Directory;
import io.ampdb.tests.cluster.InProcessCluster;
import io.ampdb.tests.cluster.TestCluster;
import io.ampdb.tests.write.Sql;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What SQL sees of damaged and full disks. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DiskTest {
    private static final int OUT_OF_DISK = 2644;
    private static final int DAMAGED = 9907;
    private static final int ROWS = 12_000;
    private static final String TOTALS = "SELECT COUNT(*), SUM(k), SUM(u), SUM(n), SUM(v) FROM t";
    private static final long KEY_SUM = ROWS * (ROWS + 1L) / 2;

    private InProcessCluster cluster;
    private Connection session;

    @BeforeEach
    void start(@TempDir Path home) throws SQLException {
        cluster = InProcessCluster.in(home, 3, 1).withLossyDisks(7).startAll();
        session = cluster.connect();
        run("CREATE TABLE bare, NO FALLBACK (k INTEGER, v INTEGER)");
        run(insert("bare", 1, 120, _ -> "7"));
        run("CREATE TABLE t, DATABLOCKSIZE = 9216 (k INTEGER NOT NULL, u INTEGER, n INTEGER, v INTEGER)"
                + " UNIQUE PRIMARY INDEX (k) UNIQUE INDEX (u) INDEX (n)");
        run("INSERT INTO t SELECT k, -k, k, 0 FROM (SELECT (a.k - 1) * 100 + b.k AS k FROM bare a, bare b"
                + " WHERE b.k <= 100) keys");
    }

    @AfterEach
    void stop() throws SQLException {
        session.close();
        cluster.close();
    }

    @Test
    void everySubtableIsRepairedFromEveryKindOfDamageBesideWriters() throws Exception {
        int[] subtables = {1024, 1028, 1032, 2048, 2052};
        long updates = 0;
        for (int round = 0; round < 2; round++) {
            List<List<String>> files = new ArrayList<>();
            for (int subtable : subtables) {
                files.add(runs("t", 1, subtable));
            }
            cluster.stopAmp(1);
            for (int i = 0; i < subtables.length; i++) {
                harm(cluster.lossyDisk(1), files.get(i).getFirst(), i + 2 * round);
            }
            resume(1);
            AtomicBoolean done = new AtomicBoolean();
            CompletableFuture<Integer> writer = CompletableFuture.supplyAsync(() -> updateUntil(done));
            assertThat(Sql.number(session, "SELECT SUM(k + u + n) FROM t")).isEqualTo(KEY_SUM);
            assertThat(Sql.number(session, "SELECT k FROM t WHERE n = 77")).isEqualTo(77);
            assertThat(Sql.number(session, "SELECT k FROM t WHERE u = -78")).isEqualTo(78);
            awaitSound("t");
            done.set(true);
            updates += writer.get();
            assertTotals(updates);
            assertThat(problemsIn("t")).isEmpty();
        }
    }

    @Test
    void aCopyThatIsDamagedElsewhereServesForRepairAndIsRepairedAfterACheck() throws SQLException {
        String primary = runs("t", 1, 1024).getFirst();
        String fallback = runs("t", 0, 2048).getFirst();
        // The last blocks: AMP 1's has slices whose copy is on AMP 0, and AMP 0's has copies of AMP 2's slices.
        cluster.lossyDisk(1).flip(primary, size(cluster.lossyDisk(1), primary) - 2000, 1);
        cluster.lossyDisk(0).flip(fallback, size(cluster.lossyDisk(0), fallback) - 2000, 1);
        assertTotals(0);
        awaitSound("t");
    }

    @Test
    void withNoSoundCopyTheErrorNamesTheTableAndOtherTablesServe() throws SQLException {
        run("CREATE TABLE other AS (SELECT * FROM bare) WITH DATA");
        // No request has read these runs yet, so they are in no cache.
        List<String> files = List.of(
                runs("bare", 1, 1024).getFirst(),
                runs("t", 1, 1024).getFirst(),
                runs("t", 0, 2048).getFirst());
        cluster.lossyDisk(1).delete(files.get(0));
        cluster.lossyDisk(1).delete(files.get(1));
        cluster.lossyDisk(0).delete(files.get(2));
        assertFails("SELECT SUM(v) FROM bare", DAMAGED, "work.bare", "NO FALLBACK", "drop the table");
        assertThat(problemsIn("bare")).isNotEmpty().noneMatch(problem -> problem.contains("Exception"));
        run("DROP TABLE bare");
        assertThat(Sql.number(session, "SELECT SUM(v) FROM other")).isEqualTo(840);
        assertFails(TOTALS, DAMAGED, "work.t", "damaged too");
    }

    @Test
    void aCommitInTheDamagedLastFrameOfALogIsNotLost() throws SQLException {
        runs("bare", 1, 1024);
        restart(1);
        run("UPDATE t SET v = 1 WHERE k = " + Failures.keyOn(session, "t", 1, 2));
        cluster.awaitSettled();
        cluster.crashAmp(1);
        cluster.failOver(1);
        // After an orderly stop the log is empty, so the commit is its only frame.
        cluster.lossyDisk(1).flip("log-0", 100, 1);
        cluster.lossyDisk(1).flip("log-1", 100, 1);
        cluster.startAll();
        assertThat(cluster.lossyDisk(1).list()).anyMatch(name -> name.matches("lost-.*-log-0"));
        assertTotals(1);
        assertThat(problemsIn("t")).isEmpty();

        Failures.assertUnavailable(session, "SELECT SUM(v) FROM bare", "work.bare", "accept-loss 1");
        run("ALTER SYSTEM ACCEPT LOSS ON AMP 1");
        assertThat(Sql.number(session, "SELECT SUM(v) FROM bare")).isEqualTo(840);
    }

    @Test
    void aFullDiskOnEitherCopyFailsWritesButNotReadsDeletesOrDrops() throws SQLException {
        long onPrimary = Failures.keyOn(session, "t", 1, 2);
        long onFallback = Failures.keyOn(session, "t", 2, 1);
        run("CREATE MULTISET TABLE filler (k INTEGER, v FLOAT)");
        String fill = "INSERT INTO filler SELECT t.k, SQRT(t.k * bare.k) FROM t, bare WHERE bare.k <= 10";
        run(fill);
        // Fuller than full, or a late row of the failed write could find room to take the reserve back.
        long overfull = cluster.lossyDisk(1).usedBytes() - (1 << 20);
        cluster.lossyDisk(1).setCapacity(overfull);
        assertFails(fill, OUT_OF_DISK, "no room", "lossy/");
        // Something else takes the room that the failed write gave back.
        cluster.lossyDisk(1).setCapacity(Math.min(overfull, cluster.lossyDisk(1).usedBytes() + (1 << 20)));
        assertFails("UPDATE t SET v = 1 WHERE k = " + onPrimary, OUT_OF_DISK, "no room");
        assertFails("UPDATE t SET v = 1 WHERE k = " + onFallback, OUT_OF_DISK, "no room");
        assertFails("UPDATE t SET v = 1", OUT_OF_DISK, "no room");
        assertTotals(0);
        assertThat(Sql.number(session, "SELECT COUNT(*) FROM filler")).isEqualTo(10 * ROWS);
        run("DELETE FROM filler WHERE k <= 100");
        assertThat(Sql.number(session, "SELECT COUNT(*) FROM filler")).isEqualTo(10 * (ROWS - 100));
        long before = cluster.lossyDisk(1).usedBytes();
        run("DELETE FROM filler");
        await().atMost(Duration.ofSeconds(30)).until(() -> cluster.lossyDisk(1).usedBytes() < before);
        run("DROP TABLE filler");

        cluster.lossyDisk(1).setCapacity(Long.MAX_VALUE);
        run("UPDATE t SET v = 1");
        assertTotals(ROWS);
        assertThat(problemsIn("t")).isEmpty();
        assertThat(map(cluster).isSettled()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"filler", "bare"})
    void aFullDiskUnderTheRowsOfEarlierRequestsRollsBackAnAnsiTransaction(String next) throws SQLException {
        run("CREATE MULTISET TABLE filler, NO FALLBACK (k INTEGER, v FLOAT)");
        long key = Failures.keyOn(session, "t", 1, 2);
        session.close();
        session = DriverManager.getConnection(cluster.url() + "/TMODE=ANSI,DATABASE=work", "dbc", TestCluster.PASSWORD);
        session.setAutoCommit(false);
        run("INSERT INTO filler SELECT t.k, SQRT(t.k * bare.k) FROM t, bare WHERE bare.k <= 30");

        cluster.lossyDisk(1).setCapacity(0);
        assertFails("INSERT INTO " + next + " VALUES (" + key + ", 0)", OUT_OF_DISK, "no room", "whole transaction");
        cluster.lossyDisk(1).setCapacity(Long.MAX_VALUE);

        session.rollback();
        run("INSERT INTO filler VALUES (" + key + ", 0)");
        session.commit();
        assertThat(Sql.number(session, "SELECT COUNT(*) FROM filler")).isEqualTo(1);
    }

    private static void harm(LossyDisk disk, String file, int kind) throws IOException {
        switch (kind % 4) {
            case 0 -> disk.flip(file, size(disk, file) / 2, 4);
            case 1 -> disk.flip(file, size(disk, file) - 1, 4);
            case 2 -> disk.delete(file);
            default -> {
                try (Directory.Handle handle = disk.open(file)) {
                    handle.truncate(handle.size() / 2);
                }
            }
        }
    }

    private static int size(LossyDisk disk, String file) {
        return disk.contentOf(file).length;
    }

    private int updateUntil(AtomicBoolean done) {
        int count = 0;
        try (Connection connection = cluster.connect()) {
            for (; !done.get(); count++) {
                Sql.run(connection, "UPDATE t SET v = v + 1 WHERE k = " + (1 + count * 37 % ROWS));
            }
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
        return count;
    }

    /** Empties the AMP's cache. */
    private void restart(int amp) {
        cluster.awaitSettled();
        cluster.stopAmp(amp);
        resume(amp);
    }

    private void resume(int amp) {
        cluster.startAmp(amp).awaitServing();
        cluster.startAll();
    }

    /** The files of a subtable, oldest first, once its recent rows are in them. */
    private List<String> runs(String table, int amp, int subtable) throws SQLException {
        return Sql.rows(session, "INSPECT TABLE " + table).stream()
                .map(row -> row.split("\\|"))
                .filter(row -> row[2].equals("run") && row[1].equals("" + amp) && row[0].equals("" + subtable))
                .map(row -> row[row.length - 1])
                .toList();
    }

    private List<String> problemsIn(String table) throws SQLException {
        List<String> problems = new ArrayList<>();
        try (Statement statement = session.createStatement();
                ResultSet rows = statement.executeQuery("CHECK TABLE " + table)) {
            while (rows.next()) {
                if (rows.getString("Problem") != null) {
                    problems.add(rows.getString("Problem"));
                }
            }
        }
        return problems;
    }

    private void awaitSound(String table) {
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() -> assertThat(problemsIn(table)).isEmpty());
    }

    private void assertTotals(long updates) throws SQLException {
        assertThat(Sql.rows(session, TOTALS))
                .containsExactly("%d|%d|%d|%d|%d".formatted(ROWS, KEY_SUM, -KEY_SUM, KEY_SUM, updates));
    }

    private void assertFails(String request, int code, String... words) {
        assertThatThrownBy(() -> run(request))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        e -> assertThat(e.getErrorCode()).as(e.getMessage()).isEqualTo(code))
                .hasMessageContainingAll(words);
    }

    private void run(String request) throws SQLException {
        Sql.run(session, request);
    }
}
