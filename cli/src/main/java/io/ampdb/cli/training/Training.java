package io.ampdb.cli.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import io.ampdb.cli.Main;
import io.ampdb.cli.console.Console;
import io.ampdb.cli.local.LocalCluster;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Takes a throwaway cluster through the usual commands. {@code libexec/train} runs it with the JVM recording which
 * classes are needed and which methods are hot, here and in the first PE and AMP.
 */
public final class Training {
    private static final int ROW_COUNT = 200_000;
    private static final int BUYER_COUNT = 20_000;
    private static final int KEYED_SESSIONS = 16;
    private static final int KEYED_ROUNDS = 700;
    private static final int QUERY_ROUNDS = 6;

    /** Enough for all the code that a read passes through to be optimized, which is what a profile is kept for. */
    private static final int LONE_READS = 30_000;

    private static final String KEYED_READ = "SELECT * FROM sale WHERE id = ?";
    private static final List<String> KEYED_REQUESTS = List.of(
            KEYED_READ,
            "UPDATE buyer SET shop_id = shop_id + 1 WHERE id = ?",
            "SELECT * FROM card WHERE card_number = ?");

    private static final String STATEMENTS = """
            CREATE TABLE account (id INTEGER NOT NULL, name VARCHAR(20), balance DECIMAL(12,2), opened DATE)
                UNIQUE PRIMARY INDEX (id);
            INSERT INTO account VALUES (0, 'Ada', 1.50, DATE '2024-03-15');
            INSERT INTO account SELECT id, name, amount, sold FROM sale WHERE id < 5000;
            UPDATE account SET balance = balance + 1 WHERE id = 0;
            DELETE FROM account WHERE balance > 90;
            SELECT * FROM account WHERE id = 0;
            SELECT TOP 5 name, COUNT(*), SUM(balance), AVG(balance), MAX(opened) FROM account
                WHERE name LIKE 'n%' AND id NOT IN (1, 2) GROUP BY 1 HAVING COUNT(*) > 1 ORDER BY 2 DESC;
            SELECT DISTINCT HASHAMP(HASHBUCKET(HASHROW(id))), CASE WHEN id > 9 THEN 'a' END FROM account;
            SELECT name, SUM(amount * 2), COUNT(*) FROM sale WHERE sold < DATE '2024-03-15' GROUP BY 1;
            DROP TABLE account;
            """;
    private static final String JOINED_TABLES = """
            CREATE MULTISET TABLE buyer, NO FALLBACK AS (
                SELECT id, CAST(note AS CHAR(20)) AS name, 'kind ' || TRIM(id MOD 9) AS kind, id MOD 40 AS shop_id
                FROM sale WHERE id <= (SELECT MAX(buyer_id) FROM sale)) WITH DATA PRIMARY INDEX (id);
            CREATE TABLE shop AS (SELECT id, 'town ' || TRIM(id MOD 7) AS town FROM sale WHERE id < 40) WITH DATA;
            CREATE TABLE card AS (SELECT id, 2 * id AS card_number, name FROM buyer)
                WITH DATA UNIQUE PRIMARY INDEX (id) UNIQUE INDEX (card_number);
            CREATE TABLE refund AS (SELECT id, name AS reason, amount FROM sale WHERE id MOD 3 > 0)
                WITH DATA PRIMARY INDEX (id);
            """;

    private final Console quiet = new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            Console.system().err(),
            false);
    private final Path scratch;

    private Training(Path scratch) {
        this.scratch = scratch;
    }

    /** Takes an empty directory to work in. */
    public static void main(String[] arguments) throws IOException {
        System.exit(new Training(Path.of(arguments[0])).run() ? 0 : 1);
    }

    private boolean run() throws IOException {
        StringBuilder rows = new StringBuilder("id,name,amount,sold,note,units,buyer_id\n");
        for (int id = 1; id <= ROW_COUNT; id++) {
            rows.append(id + ",name " + id % 50 + "," + id % 100 + ".25,2024-03-1" + id % 10 + ",item " + id * 7919L
                    + "," + id % 13 + "," + id * 31 % BUYER_COUNT + "\n");
        }
        Path file = Files.writeString(scratch.resolve("sale.csv"), rows);
        boolean worked = ampdb("up", "--amps", "2", "--port", "0")
                && ampdb("status")
                && ampdb("status", "--json")
                && ampdb("load", "sale", file.toString())
                && ampdb("export", "sale", scratch.resolve("exported.csv").toString())
                && ampdb("sql", "-c", STATEMENTS)
                && ampdb("sql", "--format", "csv", "-c", "SELECT 1")
                && ampdb(
                        "bteq",
                        ".RUN FILE = '" + Files.writeString(scratch.resolve("job.bteq"), ".LOGON\n" + STATEMENTS) + "'")
                && ampdb("sql", "-c", JOINED_TABLES + queries())
                && runKeyedSession(LONE_READS, List.of(KEYED_READ))
                && workByKey();
        return ampdb("down") && worked;
    }

    private static String queries() throws IOException {
        String text = Resources.toString(Resources.getResource(Training.class, "queries.sql"), UTF_8);
        return IntStream.rangeClosed(1, QUERY_ROUNDS)
                .mapToObj(round -> text.replace("#", Integer.toString(round)))
                .collect(Collectors.joining());
    }

    /** Sessions run side by side, because messages and commits that share a frame or a sync take other paths. */
    private boolean workByKey() {
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            return Stream.generate(() ->
                            CompletableFuture.supplyAsync(() -> runKeyedSession(KEYED_ROUNDS, KEYED_REQUESTS), threads))
                    .limit(KEYED_SESSIONS)
                    .toList()
                    .stream()
                    .allMatch(CompletableFuture::join);
        }
    }

    private boolean runKeyedSession(int rounds, List<String> requests) {
        try (Connection connection = LocalCluster.at(scratch.resolve("cluster")).connect()) {
            List<PreparedStatement> statements = new ArrayList<>();
            for (String request : requests) {
                statements.add(connection.prepareStatement(request));
            }
            for (int round = 0; round < rounds; round++) {
                for (PreparedStatement statement : statements) {
                    statement.setInt(1, ThreadLocalRandom.current().nextInt(BUYER_COUNT));
                    statement.execute();
                }
            }
            return true;
        } catch (SQLException _) {
            return false;
        }
    }

    private boolean ampdb(String... words) {
        List<String> arguments = new ArrayList<>(List.of(words));
        arguments.addAll(List.of("--dir", scratch.resolve("cluster").toString()));
        return Main.run(quiet, arguments.toArray(String[]::new)) == 0;
    }
}
