package io.ampdb.bench.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts each engine and loads each table when a workload first asks, so any workload can run alone. Everything lives
 * in one temporary folder, and is stopped and deleted at the end, Ctrl-C included.
 */
public final class Testbed implements AutoCloseable {
    public static final int CORES = Runtime.getRuntime().availableProcessors();

    /** What {@code ampdb up} starts unless it is told otherwise. */
    public static final int DEFAULT_AMPS = 4;

    /** With {@code fallback}, ampdb has its default AMPs and FALLBACK, in place of an AMP per core and one copy. */
    public record Setup(Path launcher, Path cache, int mostSessions, boolean fallback) {}

    private record Copy(Engine engine, CsvTable table) {}

    private final Setup setup;
    private final Schema schema;
    private final double scale;
    private final Path folder = Files.createTempDirectory("ampdb-bench");
    private final Deque<Engine> engines = new ConcurrentLinkedDeque<>();
    private final Map<Copy, Double> loadSeconds = new HashMap<>();
    private final Map<CsvTable, Double> indexSeconds = new HashMap<>();
    private @Nullable Ampdb ampdb;
    private @Nullable DuckDb duckDb;
    private @Nullable Postgres postgres;
    private boolean closed;

    public Testbed(Setup setup, Schema schema, double scale) throws IOException {
        this.setup = setup;
        this.schema = schema;
        this.scale = scale;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    public Path file(CsvTable table) throws IOException {
        return schema.file(table, setup.cache(), scale);
    }

    public double scale() {
        return scale;
    }

    /** A place for a file that is deleted at the end. */
    public Path scratchFile(String name) {
        return folder.resolve(name);
    }

    /** A cluster that is not started. The caller may close it early. */
    public Ampdb newCluster(int amps, String... upOptions) {
        return own(new Ampdb(
                setup.launcher(),
                folder.resolve("ampdb-" + engines.size()),
                amps,
                setup.fallback(),
                List.of(upOptions)));
    }

    /** Another testbed, with engines of its own, for the caller to close. */
    public Testbed scaledBy(int factor) throws IOException {
        return new Testbed(setup, schema, scale * factor);
    }

    /** Likewise, for other tables or for ones that the caller changes. */
    public Testbed anotherWith(Schema tables) throws IOException {
        return new Testbed(setup, tables, scale);
    }

    /** The cluster that the workloads share. */
    public Ampdb ampdb() throws IOException {
        if (ampdb == null) {
            ampdb = newCluster(setup.fallback() ? DEFAULT_AMPS : CORES);
            ampdb.start();
        }
        return ampdb;
    }

    public DuckDb duckDb() throws SQLException {
        if (duckDb == null) {
            duckDb = own(new DuckDb(folder.resolve("bench.duckdb")));
        }
        return duckDb;
    }

    public Postgres postgres() throws IOException {
        if (postgres == null) {
            postgres = own(new Postgres(folder.resolve("postgres")));
            postgres.start(setup.mostSessions());
        }
        return postgres;
    }

    /** Loads the table unless that was done, and returns how many seconds the load took. */
    public double load(Engine engine, CsvTable table) throws IOException, SQLException {
        Double seconds = loadSeconds.get(new Copy(engine, table));
        if (seconds == null) {
            seconds = timeLoad(engine, table, file(table));
            loadSeconds.put(new Copy(engine, table), seconds);
        }
        return seconds;
    }

    /** Loads the table's rows into a new table, which it then drops. Returns how many seconds the load took. */
    public double loadAgain(Engine engine, CsvTable table) throws IOException, SQLException {
        CsvTable twin = new CsvTable(table.name() + "_again", table.columns(), table.key());
        double seconds = timeLoad(engine, twin, file(table));
        engine.execute("DROP TABLE " + twin.name());
        return seconds;
    }

    private static double timeLoad(Engine engine, CsvTable table, Path csv) throws IOException, SQLException {
        long records = countRecords(csv); // Also puts the file in the page cache for whichever engine is first.
        engine.create(table);
        Stopwatch stopwatch = new Stopwatch();
        engine.load(table, csv);
        double seconds = stopwatch.seconds();
        long rows = engine.countRows(table);
        if (rows != records) {
            throw new IllegalStateException(engine.name() + " loaded " + rows + " of " + records + " rows");
        }
        return seconds;
    }

    public void loadAll(Engine engine) throws IOException, SQLException {
        for (CsvTable table : schema.tables()) {
            load(engine, table);
        }
    }

    /** Loads and indexes the table in PostgreSQL unless that was done, and returns how many seconds the index took. */
    public double indexInPostgres(CsvTable table) throws IOException, SQLException {
        Double seconds = indexSeconds.get(table);
        if (seconds == null) {
            load(postgres(), table);
            Stopwatch stopwatch = new Stopwatch();
            postgres().index(table);
            seconds = stopwatch.seconds();
            postgres().settle();
            indexSeconds.put(table, seconds);
        }
        return seconds;
    }

    @Override
    public synchronized void close() {
        boolean allStopped = true;
        for (Engine engine = engines.poll(); engine != null; engine = engines.poll()) {
            try {
                engine.close();
            } catch (IOException | SQLException e) {
                allStopped = false;
                System.err.println("Could not stop " + engine.name() + " in " + folder + ": " + e.getMessage());
            }
        }
        if (allStopped && !closed) {
            deleteFolder();
        }
        closed = true;
    }

    private void deleteFolder() {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            System.err.println("Could not delete " + folder + ": " + e);
        }
    }

    private <T extends Engine> T own(T engine) {
        engines.push(engine);
        return engine;
    }

    private static long countRecords(Path csv) throws IOException {
        try (Stream<String> lines = Files.lines(csv)) {
            return lines.count() - 1;
        }
    }
}
