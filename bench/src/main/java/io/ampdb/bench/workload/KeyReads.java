package io.ampdb.bench.workload;

import static io.ampdb.bench.engine.TpchSchema.LINEITEM;

import io.ampdb.bench.engine.Engine;
import io.ampdb.bench.engine.Testbed;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;

/** Prepared reads of a random order's lines, against PostgreSQL with an index. Every answer is checked. */
public final class KeyReads implements Workload {
    private static final String READ =
            "SELECT l_partkey, l_extendedprice, l_shipdate, l_comment FROM lineitem WHERE l_orderkey = ?";
    private static final String CHECKSUMS = """
            SELECT l_orderkey,
                SUM(l_partkey + l_extendedprice * 100 + (l_shipdate - DATE '1970-01-01') + LENGTH(l_comment))
            FROM lineitem GROUP BY 1""";

    /** Every order's key, and the checksum of its lines according to DuckDB. */
    static final class Orders {
        private final long[] keys;
        private final long[] checksums;

        Orders(Engine duckDb) throws SQLException {
            LongStream.Builder allKeys = LongStream.builder();
            LongStream.Builder allChecksums = LongStream.builder();
            try (Connection connection = duckDb.connect();
                    Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery(CHECKSUMS)) {
                while (rows.next()) {
                    allKeys.add(rows.getLong(1));
                    allChecksums.add(rows.getBigDecimal(2).longValueExact());
                }
            }
            keys = allKeys.build().toArray();
            checksums = allChecksums.build().toArray();
        }

        RequestRate.Request prepareRead(Connection connection) throws SQLException {
            PreparedStatement read = connection.prepareStatement(READ);
            return () -> {
                int order = ThreadLocalRandom.current().nextInt(keys.length);
                read.setInt(1, Math.toIntExact(keys[order]));
                if (checksum(read) != checksums[order]) {
                    throw new IllegalStateException(
                            connection.getMetaData().getDatabaseProductName() + " misread order " + keys[order]);
                }
            };
        }

        private static long checksum(PreparedStatement read) throws SQLException {
            long sum = 0;
            try (ResultSet lines = read.executeQuery()) {
                while (lines.next()) {
                    sum += lines.getInt(1)
                            + lines.getBigDecimal(2).movePointRight(2).longValue()
                            + lines.getObject(3, LocalDate.class).toEpochDay()
                            + lines.getString(4).length();
                }
            }
            return sum;
        }
    }

    @Override
    public List<Row> run(Testbed testbed, Effort effort) throws Exception {
        testbed.load(testbed.ampdb(), LINEITEM);
        testbed.load(testbed.duckDb(), LINEITEM);
        testbed.indexInPostgres(LINEITEM);
        RequestRate.Client client = new Orders(testbed.duckDb())::prepareRead;
        Row best = RequestRate.compare(
                "Prepared reads by primary index", testbed, client, client, effort, Target.READS_BY_PRIMARY_INDEX);
        // A lone session takes paths that many do not, in the driver too, and the JIT has yet to compile them.
        RequestRate.warmUp(testbed, client, client, 1, effort);
        RequestRate own = RequestRate.measure(testbed.ampdb(), client, 1, effort.seconds());
        RequestRate peer = RequestRate.measure(testbed.postgres(), client, 1, effort.seconds());
        return List.of(best, own.against(peer, "The same, one session", Target.READS_OF_ONE_SESSION));
    }
}
