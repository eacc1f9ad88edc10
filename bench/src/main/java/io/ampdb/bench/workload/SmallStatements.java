package io.ampdb.bench.workload;

import io.ampdb.bench.engine.Stopwatch;
import io.ampdb.bench.engine.Testbed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A script of small statements that each commit, through the whole {@code ampdb bteq} command and through psql. */
public final class SmallStatements implements Workload {
    private static final int TABLES = 20;
    private static final int KEYS = 12;
    private static final double MOST_TIMES_AS_LONG = 3;
    /** A row of the script's queries: two whole numbers. */
    private static final Pattern ANSWER = Pattern.compile(" *\\d+\\| *\\d+");

    @Override
    public List<Row> run(Testbed testbed, Effort effort) throws IOException {
        Path plain = Files.writeString(testbed.scratchFile("script.sql"), script(""));
        Path bteq = Files.writeString(
                testbed.scratchFile("script.bteq"),
                ".LOGON\n.SET SEPARATOR '|'\n" + script(", NO FALLBACK") + ".QUIT\n");
        double[] own = new double[effort.starts() + 1];
        double[] peer = new double[own.length];
        for (int run = 0; run < own.length; run++) {
            Stopwatch stopwatch = new Stopwatch();
            List<String> answers = answersIn(testbed.ampdb().run("bteq", ".RUN FILE = '" + bteq + "'"));
            own[run] = stopwatch.seconds();
            stopwatch = new Stopwatch();
            List<String> expected = answersIn(testbed.postgres().runScript(plain));
            peer[run] = stopwatch.seconds();
            if (expected.size() != TABLES * (KEYS + KEYS / 2) || !answers.equals(expected)) {
                throw new IllegalStateException("The script gave " + answers + " and not " + expected);
            }
        }
        // The first run also starts both engines.
        double seconds = Stopwatch.medianAfterFirst(own);
        double against = Stopwatch.medianAfterFirst(peer);
        return List.of(Row.ofTime(
                "A script of 1,000 small statements, DDL among them",
                "%.2f s".formatted(seconds),
                "psql, %.2f s".formatted(against),
                seconds / against,
                MOST_TIMES_AS_LONG));
    }

    /** Fifty statements for each table. */
    private static String script(String tableOptions) {
        StringBuilder script = new StringBuilder();
        for (int table = 0; table < TABLES; table++) {
            String name = "small" + table;
            script.append("CREATE TABLE %s%s (k INTEGER NOT NULL PRIMARY KEY, n INTEGER, note VARCHAR(20));\n"
                    .formatted(name, tableOptions));
            for (int key = 0; key < KEYS; key++) {
                script.append("INSERT INTO %s VALUES (%d, %d, 'note %d');\n".formatted(name, key, key * table, key))
                        .append("UPDATE %s SET n = n + %d WHERE k = %d;\n".formatted(name, key, key / 2))
                        .append("SELECT k, n FROM %s WHERE k = %d;\n".formatted(name, key / 2))
                        .append(
                                key % 2 == 0
                                        ? "SELECT COUNT(*), SUM(n) FROM %s WHERE k <= %d;\n".formatted(name, key)
                                        : "DELETE FROM %s WHERE k = %d;\n".formatted(name, key / 2));
            }
            script.append("DROP TABLE %s;\n".formatted(name));
        }
        return script.toString();
    }

    private static List<String> answersIn(String output) {
        return output.lines()
                .filter(ANSWER.asMatchPredicate())
                .map(line -> line.replace(" ", ""))
                .toList();
    }
}
