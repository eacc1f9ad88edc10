package io.ampdb.bench.engine;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the folder of PostgreSQL's programs, installing them if the machine has none. */
final class PostgresPrograms {
    /** Folders that hold a folder for each installed version. */
    private static final List<String> INSTALLATIONS =
            List.of("/usr/lib/postgresql", "/usr", "/opt/homebrew/opt", "/usr/local/opt");

    private static final String MISSING = "PostgreSQL's initdb was not found. Install it, or put it on PATH.";

    private PostgresPrograms() {}

    static Path folder() throws IOException {
        if (findInitdb().isEmpty()) {
            install();
        }
        // PATH may have links to only some of the programs.
        return findInitdb()
                .orElseThrow(() -> new IOException(MISSING))
                .toRealPath()
                .resolveSibling("");
    }

    private static void install() throws IOException {
        System.err.println("Installing the package postgresql with apt-get.");
        try {
            Programs.run(new ProcessBuilder(System.getProperty("ampdb.installer"), "postgresql"));
        } catch (IOException e) {
            throw new IOException(MISSING + "\n" + e.getMessage(), e);
        }
    }

    private static Optional<Path> findInitdb() {
        Stream<Path> onPath = Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(Path::of);
        Stream<Path> installed = INSTALLATIONS.stream()
                .flatMap(parent ->
                        Stream.ofNullable(new File(parent).listFiles()).flatMap(Arrays::stream))
                .map(version -> version.toPath().resolve("bin"))
                .sorted(Comparator.reverseOrder());
        return Stream.concat(onPath, installed)
                .map(folder -> folder.resolve("initdb"))
                .filter(Files::isExecutable)
                .findFirst();
    }
}
