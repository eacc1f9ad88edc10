package io.ampdb.bench.workload;

import static io.ampdb.bench.engine.TpchSchema.LINEITEM;

import io.ampdb.bench.engine.Stopwatch;
import io.ampdb.bench.engine.Testbed;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** The whole {@code ampdb load} command, its JVM's start included, against COPY into a table with no index. */
public final class FileLoad implements Workload {
    @Override
    public List<Row> run(Testbed testbed, Effort effort) throws IOException, SQLException {
        double ampdb = testbed.load(testbed.ampdb(), LINEITEM);
        double duckDb = testbed.load(testbed.duckDb(), LINEITEM);
        double copy = testbed.load(testbed.postgres(), LINEITEM);
        double indexed = copy + testbed.indexInPostgres(LINEITEM);
        String own = "%.1f s".formatted(ampdb);
        String work = "Loading `lineitem` from CSV, first after `up`";
        return List.of(
                later(testbed, effort),
                againstDuckDb(work, ampdb, duckDb),
                Row.ofSpeed(work, own, "PostgreSQL's COPY, %.1f s".formatted(copy), copy / ampdb),
                Row.ofSpeed(
                                "The same, ready for reads by key",
                                own,
                                "COPY and CREATE INDEX, %.1f s".formatted(indexed),
                                indexed / ampdb)
                        .withoutTarget());
    }

    private static Row later(Testbed testbed, Effort effort) throws IOException, SQLException {
        double[] own = new double[effort.starts()];
        double[] peer = new double[own.length];
        for (int run = 0; run < own.length; run++) {
            own[run] = testbed.loadAgain(testbed.ampdb(), LINEITEM);
            peer[run] = testbed.loadAgain(testbed.duckDb(), LINEITEM);
        }
        return againstDuckDb("Loading `lineitem` from CSV, later", Stopwatch.median(own), Stopwatch.median(peer));
    }

    private static Row againstDuckDb(String work, double own, double peer) {
        return Row.ofSpeed(work, "%.1f s".formatted(own), "DuckDB", "%.1f s".formatted(peer), peer / own, Target.LOAD);
    }
}
