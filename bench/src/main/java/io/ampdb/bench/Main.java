package io.ampdb.bench;

import io.ampdb.bench.engine.Testbed;
import io.ampdb.bench.engine.TpchSchema;
import io.ampdb.bench.workload.AfterChanges;
import io.ampdb.bench.workload.BackupAndRestore;
import io.ampdb.bench.workload.DiskSize;
import io.ampdb.bench.workload.DurableUpdates;
import io.ampdb.bench.workload.Effort;
import io.ampdb.bench.workload.Failover;
import io.ampdb.bench.workload.FalseFailovers;
import io.ampdb.bench.workload.FileExport;
import io.ampdb.bench.workload.FileLoad;
import io.ampdb.bench.workload.FirstPass;
import io.ampdb.bench.workload.Indexes;
import io.ampdb.bench.workload.JdbcRows;
import io.ampdb.bench.workload.KeyReads;
import io.ampdb.bench.workload.MoreAmps;
import io.ampdb.bench.workload.OneCommand;
import io.ampdb.bench.workload.PythonRows;
import io.ampdb.bench.workload.ReadsBesideScans;
import io.ampdb.bench.workload.ScalarFunctions;
import io.ampdb.bench.workload.Scaling;
import io.ampdb.bench.workload.ScanQueries;
import io.ampdb.bench.workload.SecondSet;
import io.ampdb.bench.workload.SmallStatements;
import io.ampdb.bench.workload.StartUp;
import io.ampdb.bench.workload.TenTimesTheData;
import io.ampdb.bench.workload.TpchQueries;
import io.ampdb.bench.workload.Workload;
import io.ampdb.bench.workload.WriteAmplification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Runs the chosen workloads and prints their rows as one Markdown table. */
@Command(
        name = "bench/run",
        showDefaultValues = true,
        description = "Measures ampdb beside DuckDB and PostgreSQL on this machine.")
public final class Main implements Callable<Integer> {
    /** In the order they run. Start-up comes first, while nothing else is running, and sizes before any table is dropped. */
    enum Choice {
        STARTUP(new StartUp()),
        COMMAND(new OneCommand()),
        SIZE(new DiskSize()),
        LOAD(new FileLoad()),
        EXPORT(new FileExport()),
        BACKUP(new BackupAndRestore()),
        QUERIES(new ScanQueries()),
        TPCH(new TpchQueries(false)),
        REPEATED(new TpchQueries(true)),
        FIRST(new FirstPass()),
        CHANGED(new AfterChanges()),
        SECOND(new SecondSet()),
        FUNCTIONS(new ScalarFunctions()),
        READS(new KeyReads()),
        MIXED(new ReadsBesideScans()),
        INDEXES(new Indexes()),
        UPDATES(new DurableUpdates()),
        JDBC(new JdbcRows()),
        SCRIPT(new SmallStatements()),
        PYTHON(new PythonRows()),
        WRITTEN(new WriteAmplification()),
        FAILOVER(new Failover()),
        SCALE(new Scaling()),
        SATURATED(new FalseFailovers()),
        AMPS(new MoreAmps()),
        LARGE(new TenTimesTheData());

        /** The others choose their own AMPs or protection. */
        static EnumSet<Choice> withFallback() {
            return EnumSet.of(LOAD, SIZE, QUERIES, TPCH, FIRST, CHANGED, SECOND, READS, INDEXES, UPDATES);
        }

        @SuppressWarnings("ImmutableEnumChecker") // Workloads have no state.
        private final Workload workload;

        Choice(Workload workload) {
            this.workload = workload;
        }
    }

    @Option(
            names = "--rows",
            split = ",",
            paramLabel = "NAME",
            description = "Which workloads to run, of ${COMPLETION-CANDIDATES}. Without it, all.")
    private @Nullable EnumSet<Choice> chosen;

    @Option(names = "--fallback", description = "Gives ampdb its default four AMPs and FALLBACK. No target applies.")
    private boolean fallback;

    @Option(names = "--held-out", description = "Also times the held-out third of the second set.")
    private boolean heldOut;

    @Option(
            names = "--write",
            paramLabel = "PAGE",
            description = "Also puts the table and a chart in this Markdown file.")
    private @Nullable Path page;

    @Option(names = "--scale", description = "The scale factor of TPC-H and TPC-DS.")
    private double scale = 1;

    @Option(names = "--runs", description = "Timed runs of each query.")
    private int runs = 15;

    @Option(names = "--starts", description = "Timed starts of a cluster.")
    private int starts = 3;

    @Option(names = "--seconds", description = "How long each request rate is measured.")
    private double seconds = 10;

    @Option(names = "--sessions", split = ",", paramLabel = "N", description = "The numbers of sessions to try.")
    private List<Integer> sessions = new ArrayList<>(List.of(1, 4, 16, 64, 256, 1024));

    @Option(names = "--cache", paramLabel = "DIR", description = "Where generated data is kept between runs.")
    private Path cache = Path.of(System.getProperty("user.home"), ".cache", "ampdb-bench");

    @Option(names = "--ampdb", paramLabel = "FILE", description = "The ampdb command to measure.")
    private Path launcher = Path.of(System.getProperty("ampdb.launcher", "./ampdb"));

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this.")
    @SuppressWarnings("UnusedVariable") // picocli reads it.
    private boolean help;

    public static void main(String[] arguments) {
        Locale.setDefault(Locale.ROOT);
        System.exit(new CommandLine(new Main())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (!(scale > 0 && seconds > 0)
                || runs < 1
                || starts < 1
                || sessions.stream().anyMatch(count -> count < 1)) {
            throw new CommandLine.ParameterException(new CommandLine(this), "Every number must be above zero.");
        }
        EnumSet<Choice> possible = fallback ? Choice.withFallback() : EnumSet.allOf(Choice.class);
        EnumSet<Choice> choices = chosen == null ? possible : chosen;
        if (!possible.containsAll(choices)) {
            throw new CommandLine.ParameterException(
                    new CommandLine(this), "With --fallback, --rows takes only " + possible + ".");
        }
        if (page != null && !Files.isRegularFile(page)) {
            throw new CommandLine.ParameterException(
                    new CommandLine(this), "--write needs a file that exists: " + page);
        }
        Effort effort = new Effort(runs, starts, seconds, sessions, heldOut);
        Testbed.Setup setup = new Testbed.Setup(launcher.toAbsolutePath(), cache, effort.mostSessions(), fallback);
        Report report = new Report(scale, fallback);
        try (Testbed testbed = new Testbed(setup, new TpchSchema(), scale)) {
            for (Choice choice : choices) {
                System.err.println("Measuring " + choice.name().toLowerCase(Locale.ROOT) + ".");
                report.add(choice.workload.run(testbed, effort));
            }
        } catch (IOException e) {
            System.err.println(e);
            return 1;
        } finally {
            // What was measured before a failure is still worth having.
            System.out.print(report.table());
        }
        if (page != null) {
            report.writeInto(page);
        }
        return 0;
    }
}
