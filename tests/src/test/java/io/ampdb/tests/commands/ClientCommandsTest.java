package io.ampdb.tests.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.io.Resources;
import io.ampdb.tests.cluster.ProcessCluster;
import io.ampdb.tests.cluster.ProcessCluster.Result;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All of these share one cluster, since starting it takes longer than most of them. */
class ClientCommandsTest {
    @TempDir
    static Path home;

    private static ProcessCluster cluster;

    @BeforeAll
    static void start() {
        cluster = ProcessCluster.up(home, 3);
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    private static String csv(String sql) {
        return cluster.runWithInput(sql, "sql", "--format", "csv").succeeded().stdout();
    }

    private static String write(String name, String text) throws IOException {
        Files.writeString(home.resolve(name), text);
        return name;
    }

    private static String lines(String header, int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private static void assertFailed(Result result, int status, String... words) {
        assertThat(result.stderr()).contains(words).doesNotContain("Exception", "\tat ");
        assertThat(result.status()).isEqualTo(status);
    }

    @Nested
    class Sql {
        @Test
        void saysSoWhenAScriptLeavesItsChangesUncommitted() {
            String script =
                    "CREATE TABLE kept (k INTEGER); COMMIT; INSERT INTO kept VALUES (1); COMMIT; DELETE FROM kept";
            assertFailed(cluster.run("sql", "--tmode", "ansi", "-c", script), 1, "still open", "COMMIT");
            assertThat(csv("BT; INSERT INTO kept VALUES (2); ET; SELECT SUM(k) AS total FROM kept"))
                    .isEqualTo("total\n3\n");
        }

        @Test
        void writesEachFormat() {
            assertThat(csv("""
                    CREATE TABLE formats (n DECIMAL(5,2), t VARCHAR(9), d DATE, b VARBYTE(2));
                    INSERT INTO formats VALUES (0.5, 'é;"', DATE '2024-03-15', '0aff'XB);
                    INSERT INTO formats VALUES (10, '', NULL, NULL);
                    SELECT * FROM formats ORDER BY n; SELECT 1 AS one
                    """)).isEqualTo("n,t,d,b\n0.50,\"é;\"\"\",2024-03-15,0AFF\n10.00,\"\",,\none\n1\n");
            String query = "SELECT n, d FROM formats ORDER BY n";
            assertThat(cluster.run("sql", "-c", query).succeeded().stdout())
                    .isEqualTo("    n  d\n-----  ----------\n 0.50  2024-03-15\n10.00  ?\n");
            assertThat(cluster.run("sql", "--format", "json", "-c", query)
                            .succeeded()
                            .stdout())
                    .isEqualTo("[\n{\"n\":0.50,\"d\":\"2024-03-15\"},\n{\"n\":10.00,\"d\":null}\n]\n");
        }

        @Test
        void stopsAtTheFirstErrorAndPointsAtIt() throws IOException {
            String script = write(
                    "stops.sql",
                    "\uFEFFCREATE TABLE stops (k INTEGER) UNIQUE PRIMARY INDEX (k);\r\n"
                            + "INSERT INTO stops VALUES (1);\r\nSELECT k\r\nFROM stops WHERE ) = 1;\r\nINSERT INTO stops VALUES (2);");
            assertFailed(
                    cluster.run("sql", script),
                    1,
                    "Failure 370",
                    "stops.sql, line 4, column 18: ",
                    "\n    FROM stops WHERE ) = 1\n" + " ".repeat(21) + "^\n");

            Result joined = cluster.runWithInput("INSERT INTO stops VALUES (3)\n;INSERT INTO stops VALUES (1);", "sql");
            assertFailed(joined, 1, "Failure 2801 ");
            assertThat(joined.stderr()).startsWith("Failure");
            assertThat(csv("SELECT k FROM stops")).isEqualTo("k\n1\n");
        }

        @Test
        void endsQuietlyWhenItsReaderDoes() throws Exception {
            cluster.run("load", "piped", write("piped.csv", lines("k", 200_000, Integer::toString)))
                    .succeeded();
            Process process = cluster.start(cluster.command("sql", "-c", "SELECT k FROM piped"));
            assertThat(process.getInputStream().read()).isNotNegative();
            process.getInputStream().close();
            assertThat(new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8))
                    .isEmpty();
            assertThat(process.waitFor()).isEqualTo(1);
        }

        @Test
        void loadsNeitherNodesNorTheShell() throws Exception {
            Path log = home.resolve("classes.log");
            ProcessBuilder command = cluster.command("sql", "-c", "SELECT 1");
            command.environment().put("JDK_JAVA_OPTIONS", "-Xlog:class+init:file=" + log);
            assertThat(cluster.start(command).waitFor()).isZero();
            assertThat(Files.readString(log).lines().filter(line -> line.matches(".*'(io/ampdb/|org/jline/).*")))
                    .anyMatch(line -> line.contains("SqlCommand"))
                    .noneMatch(line -> line.matches(".*'(io/ampdb/(pe|amp|bynet|common)/|org/jline/).*"));
        }

        @Test
        void wrongUsageAndMissingThingsGetOneLine() {
            assertFailed(cluster.run("sql", "--format", "xml"), 2, "--format");
            assertFailed(cluster.run("sql", "missing.sql"), 1, "There is no file missing.sql");
            assertFailed(cluster.run("sql", "--dir", "nowhere", "-c", "SELECT 1"), 1, "There is no cluster in nowhere");
            assertThat(cluster.run("--version").succeeded().stdout()).matches("ampdb \\d+\\.\\d+\\S+\n");
        }
    }

    @Nested
    class Load {
        @Test
        void valuesComeBackAsTheyWentIn() throws IOException {
            String text = """
                    id,zip,"Cost, $",day,at,since,note
                    1,00501,12345678901234567890.25,2024-02-29,23:59:59.50,0001-01-01 00:00:00,"a ""b""\r\nc"
                    9223372036854775807,10001,-0.10,,,,""
                    """;
            cluster.run("load", "round trip", write("round.csv", text)).succeeded();
            assertThat(csv("SELECT * FROM \"round trip\" ORDER BY id")).isEqualTo(text);
        }

        @Test
        void readsASpreadsheetsSpellingIntoAnExistingTable() throws IOException {
            csv("CREATE TABLE saved (id INTEGER, sold DATE, price DECIMAL(9,3), tag VARCHAR(5) DEFAULT 'new')");
            String respelled = write(
                    "saved.csv",
                    "\uFEFFSales;;\r\n;;\r\nPrice ;ID;Sold\r\n1.234,5;1;31.01.2024\r\n;;\r\n1,5e-2;2;\r\n");
            String plain = write("plain.csv", "price;id;sold;\n7,25;3;2024-02-01;\n");
            cluster.run("load", "saved", respelled, plain).succeeded();
            assertThat(csv("SELECT * FROM saved ORDER BY id"))
                    .isEqualTo("id,sold,price,tag\n1,2024-01-31,1234.500,new\n2,,0.015,new\n3,2024-02-01,7.250,new\n");
        }

        @Test
        void aNumberMayEndInItsDecimalMark() throws IOException {
            csv("CREATE TABLE bare (id INTEGER, amount DECIMAL(9,2))");
            cluster.run("load", "bare", write("point.csv", "id,amount\n1.,-5.\n2,0.\n"))
                    .succeeded();
            cluster.run("load", "bare", write("comma.csv", "id;amount\n3,;2,5\n4;1.234,\n"), "--decimal-mark", "comma")
                    .succeeded();
            assertThat(csv("SELECT * FROM bare ORDER BY id"))
                    .isEqualTo("id,amount\n1,-5.00\n2,0.00\n3,2.50\n4,1234.00\n");
        }

        @Test
        void aLateBadValueIsPlacedAndLoadsNothing() throws IOException {
            csv("CREATE TABLE late (id INTEGER, note VARCHAR(9), amount INTEGER)");
            for (String bad : List.of("12x", "\"1,5\"")) {
                String file = write(
                        "late.csv", lines("id,note,amount", 200_000, i -> i + ",\"a\nb\"," + (i == 150_000 ? bad : i)));
                assertFailed(cluster.run("load", "late", file), 1, "late.csv, line 300002", "amount");
            }
            assertThat(csv("SELECT COUNT(*) AS n FROM late")).isEqualTo("n\n0\n");
        }

        @Test
        void aFailedLoadLeavesNoNewTable() throws IOException {
            String wide = "x".repeat(30_000);
            String file = write("wide.csv", "id,a,b,c\n" + String.join(",", "1", wide, wide, wide) + "\n");
            assertFailed(cluster.run("load", "wide", file), 1, "Failure 3933", "dropped again");
            assertFailed(cluster.run("sql", "-c", "SELECT * FROM wide"), 1, "Failure 3807");
        }
    }

    @Test
    void standardInputMakesATable() {
        cluster.runWithInput("k,v\n1,one\n2,two\n", "load", "from_input", "-").succeeded();
        assertThat(csv("SELECT k, v FROM from_input ORDER BY k")).isEqualTo("k,v\n1,one\n2,two\n");
    }

    @Test
    void theDemoRunsTwiceAndLeavesOtherTablesAlone() {
        csv("CREATE DATABASE demo; CREATE TABLE demo.mine (k INTEGER); INSERT INTO demo.mine VALUES (7)");
        Result first = cluster.run("demo").succeeded();
        assertThat(first.stdout()).contains("HASHBUCKET", "123456", "Sleeping bag", "ampdb down");
        assertThat(first.stdout()).containsSubsequence("single-AMP", "two-AMP RETRIEVE", "all-AMPs SUM");
        assertThat(first.stderr()).contains("PRIMARY INDEX (\"order_id\")", "1 row (1 AMP,", "6 rows (3 AMPs,");
        assertThat(cluster.run("demo").succeeded().stdout()).isEqualTo(first.stdout());
        assertThat(csv("SELECT k FROM demo.mine; SELECT COUNT(*) AS n FROM demo.sample_orders"))
                .isEqualTo("k\n7\nn\n300000\n");
    }

    /** Files from the npm package vega-datasets, against DuckDB. */
    @Nested
    class PublicFiles {
        @Test
        void zipcodes() throws Exception {
            compare(
                    "zipcodes",
                    "SELECT COUNT(*), COUNT(DISTINCT zip_code), MIN(zip_code), MAX(zip_code), AVG(latitude) FROM zipcodes",
                    "SELECT state, COUNT(*), MIN(zip_code), SUM(latitude), MAX(longitude) FROM zipcodes GROUP BY 1",
                    "SELECT zip_code, city, county, latitude, longitude FROM zipcodes");
        }

        @Test
        void airports() throws Exception {
            compare(
                    "airports",
                    "SELECT country, state, COUNT(*), SUM(latitude), AVG(longitude), MIN(iata) FROM airports GROUP BY 1, 2",
                    "SELECT UPPER(city), COUNT(*) FROM airports GROUP BY 1 HAVING COUNT(*) > 2",
                    "SELECT * FROM airports");
        }

        @Test
        void birdstrikes() throws Exception {
            compare("birdstrikes", """
                    SELECT "Origin State", "Wildlife Size", COUNT(*), COUNT("Speed IAS in knots"), AVG("Speed IAS in knots"),
                           SUM("Cost Total $"), MIN("Flight Date"), MAX("Flight Date")
                    FROM birdstrikes GROUP BY 1, 2""", "SELECT * FROM birdstrikes");
        }

        private void compare(String table, String... queries) throws SQLException {
            String folder = System.getenv("AMPDB_VEGA_DATASETS");
            assumeTrue(folder != null, "AMPDB_VEGA_DATASETS does not name the data folder of vega-datasets");
            String file = Path.of(folder, table + ".csv").toAbsolutePath().toString();
            cluster.run("load", table, file).succeeded();
            try (Connection ampdb = cluster.connect();
                    Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
                    Statement setUp = duckdb.createStatement()) {
                setUp.execute("CREATE TABLE %s AS FROM read_csv('%s', sample_size = -1)"
                        .formatted(table, file.replace("'", "''")));
                for (String query : queries) {
                    assertThat(rows(ampdb, query)).as(query).isNotEmpty().isEqualTo(rows(duckdb, query));
                }
            }
        }

        /** DuckDB reads these files' decimals as doubles, so numbers are compared to 12 digits. */
        private List<String> rows(Connection connection, String query) throws SQLException {
            List<String> rows = new ArrayList<>();
            try (Statement statement = connection.createStatement();
                    ResultSet result = statement.executeQuery(query)) {
                while (result.next()) {
                    List<String> values = new ArrayList<>();
                    for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                        values.add(
                                result.getObject(i) instanceof Number number
                                        ? new BigDecimal(number.toString(), new MathContext(12))
                                                .stripTrailingZeros()
                                                .toPlainString()
                                        : result.getString(i));
                    }
                    rows.add(values.toString());
                }
            }
            rows.sort(null);
            return rows;
        }
    }

    @Test
    void upAndStatusSayWhereTheConsoleIs() throws IOException {
        String line =
                cluster.run("status").succeeded().stdout().lines().toList().get(1);
        assertThat(line).startsWith("The web console is at http://127.0.0.1:");
        String url = line.substring(line.indexOf("http"));
        assertThat(cluster.run("up").succeeded().stderr()).contains(line);
        assertFailed(cluster.run("up", "--console", "off"), 1, "another --console");
        assertThat(Resources.toString(URI.create(url).toURL(), StandardCharsets.UTF_8))
                .contains("<title>ampdb</title>");
    }

    @Test
    void statusShowsBothChannelsOfEveryNode() {
        assertThat(cluster.run("status").succeeded().stdout()).containsPattern("AMP 2 +1 +up +[1-9][\\d,]* +[1-9]");
        assertThat(cluster.run("status", "--json")
                        .succeeded()
                        .stdout()
                        .split("\"state\":\"up\",\"sentBytes\":[1-9]", -1))
                .hasSize(1 + 2 * 4);
    }
}
