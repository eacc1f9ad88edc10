package io.ampdb.bench.engine;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.postgresql.PGConnection;

/** A temporary PostgreSQL on a free loopback port, tuned for speed but as durable as ampdb. */
public final class Postgres implements Engine {
    /** PostgreSQL refuses to run as root. */
    private static final boolean AS_ROOT = System.getProperty("user.name").equals("root");

    private static final String STAND_IN_FOR_ROOT = "nobody";
    private static final int COPY_BUFFER_BYTES = 1 << 20;

    private final String password = UUID.randomUUID().toString();
    private final Path programs = PostgresPrograms.folder();
    private final Path home;
    private final Path data;
    private final int port = freePort();

    Postgres(Path home) throws IOException {
        this.home = Files.createDirectory(
                home, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        this.data = home.resolve("data");
    }

    void start(int sessions) throws IOException {
        Path passwordFile = Files.writeString(home.resolve("password"), password);
        if (AS_ROOT) {
            Programs.run(new ProcessBuilder("chown", "-R", STAND_IN_FOR_ROOT, home.toString()));
            home.toFile().getParentFile().setExecutable(true, false);
        }
        run(
                data,
                "initdb",
                "-U",
                "bench",
                "-A",
                "scram-sha-256",
                "--pwfile",
                passwordFile.toString(),
                "-E",
                "UTF8",
                "--no-locale");
        Files.writeString(data.resolve("postgresql.conf"), settings(sessions), StandardOpenOption.APPEND);
        run(data, "pg_ctl", "start", "--wait", "--log", home.resolve("log").toString());
    }

    private String settings(int sessions) {
        return """
            listen_addresses = '127.0.0.1'
            unix_socket_directories = ''
            port = %d
            max_connections = %d
            fsync = on
            synchronous_commit = on
            shared_buffers = 2GB
            work_mem = 64MB
            maintenance_work_mem = 1GB
            wal_level = minimal
            max_wal_senders = 0
            wal_buffers = 64MB
            max_wal_size = 16GB
            checkpoint_timeout = 1h
            random_page_cost = 1.1
            autovacuum = off
            """.formatted(port, sessions + 10);
    }

    /** Until the result is closed, a commit also waits for a second server to sync it. */
    public AutoCloseable startSynchronousStandby() throws IOException, SQLException {
        execute("ALTER SYSTEM SET wal_level = replica", "ALTER SYSTEM SET max_wal_senders = 4");
        run(data, "pg_ctl", "restart", "--wait", "--log", home.resolve("log").toString());
        Path standby = home.resolve("standby");
        String primary = "host=127.0.0.1 port=%d user=bench password=%s".formatted(port, password);
        run(standby, "pg_basebackup", "-d", primary, "-D", standby.toString(), "--write-recovery-conf", "-c", "fast");
        run(
                standby,
                "pg_ctl",
                "start",
                "--wait",
                "-o",
                "-p " + freePort(),
                "--log",
                home.resolve("standby.log").toString());
        execute("ALTER SYSTEM SET synchronous_standby_names = '*'", "SELECT pg_reload_conf()");
        return () -> {
            execute("ALTER SYSTEM RESET synchronous_standby_names", "SELECT pg_reload_conf()");
            stop(standby);
        };
    }

    /** Gives the table what ampdb's primary index gives for free. */
    void index(CsvTable table) throws SQLException {
        execute("CREATE INDEX ON " + table.name() + " (" + table.key() + ")");
    }

    /** Also gathers statistics. */
    @Override
    public void settle() throws SQLException {
        execute("VACUUM (FREEZE, ANALYZE)", "CHECKPOINT");
    }

    /** Saves one table with pg_dump, uncompressed as ampdb's backups are, and returns the file. */
    public Path dump(CsvTable table) throws IOException {
        Path file = home.resolve(table.name() + ".dump");
        run(
                data,
                "pg_dump",
                "--dbname",
                connectionTo("postgres"),
                "--format=custom",
                "--compress=0",
                "--table",
                table.name(),
                "--file",
                file.toString());
        return file;
    }

    /** Restores a dump, with its index, to a database that exists. */
    public void restore(Path file, String database) throws IOException {
        run(data, "pg_restore", "--dbname", connectionTo(database), "--single-transaction", file.toString());
    }

    /** Runs a script with psql, and returns its rows with bars between the values. */
    public String runScript(Path script) throws IOException {
        return Programs.run(new ProcessBuilder(
                        programs.resolve("psql").toString(),
                        "--dbname",
                        connectionTo("postgres"),
                        "--no-psqlrc",
                        "--no-align",
                        "--set",
                        "ON_ERROR_STOP=1")
                .redirectInput(script.toFile()));
    }

    private String connectionTo(String database) {
        return "host=127.0.0.1 port=%d user=bench password=%s dbname=%s".formatted(port, password, database);
    }

    /** The keywords of its Python module's connect. */
    public Map<String, String> pythonOptions() {
        return Map.of("dsn", connectionTo("postgres"));
    }

    @Override
    public String name() {
        return "PostgreSQL";
    }

    @Override
    public Connection connect() throws SQLException {
        return connect("");
    }

    /** With options of its driver, as they follow the question mark of a URL. */
    public Connection connect(String options) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + port + "/postgres?" + options, "bench", password);
    }

    @Override
    public void load(CsvTable table, Path csv) throws SQLException, IOException {
        try (Connection connection = connect();
                InputStream text = Files.newInputStream(csv)) {
            String copy = "COPY " + table.name() + " FROM STDIN (FORMAT csv, HEADER)";
            connection.unwrap(PGConnection.class).getCopyAPI().copyIn(copy, text, COPY_BUFFER_BYTES);
        }
    }

    @Override
    public void close() throws IOException {
        stop(home.resolve("standby"));
        stop(data);
    }

    private void stop(Path directory) throws IOException {
        if (Files.exists(directory.resolve("postmaster.pid"))) {
            run(directory, "pg_ctl", "stop", "--wait", "--mode", "immediate");
        }
    }

    private void run(Path directory, String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(AS_ROOT ? List.of("runuser", "-u", STAND_IN_FOR_ROOT, "--") : List.of());
        command.add(programs.resolve(program).toString());
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(home.toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment().put("PGDATA", directory.toString());
        Programs.run(builder);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }
}
