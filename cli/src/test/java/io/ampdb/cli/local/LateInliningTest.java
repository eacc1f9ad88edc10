package io.ampdb.cli.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without the nodes' options, JDK 25.0.4 miscompiles this program for about half of all seeds. */
class LateInliningTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aNodeReadsAFieldBeforeItWritesIt(int seed) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(NodeJvm.FIXED_OPTIONS);
        // Calls are inlined late at random, as otherwise only those in a very large compilation are.
        command.addAll(List.of(
                "-Xbatch",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:+StressIncrementalInlining",
                "-XX:StressSeed=" + seed));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Counter.class.getName()));

        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8)).endsWith("misread: 0");
    }

    static class Counter {
        private int count;

        public static void main(String[] arguments) {
            Counter counter = new Special();
            int misread = 0;
            for (int expected = 0; expected < 20_000; expected++) {
                misread += next(counter) == expected ? 0 : 1;
            }
            System.out.print("misread: " + misread);
        }

        private static int next(Counter counter) {
            int before = counter.count++;
            narrow(counter);
            return before;
        }

        private static Special narrow(Counter counter) {
            return (Special) counter;
        }
    }

    static final class Special extends Counter {}
}
