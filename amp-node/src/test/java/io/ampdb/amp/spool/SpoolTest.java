package io.ampdb.amp.spool;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ampdb.amp.memory.MemoryPool;
import io.ampdb.amp.operator.Rows;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BatchSource;
import io.ampdb.common.vector.LongVector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
    private static final List<SqlType> TYPES = List.of(SqlType.INTEGER, SqlType.varchar(64_000));
    private static final List<List<String>> ROWS = IntStream.range(0, 10_000)
            .mapToObj(i -> Rows.row(i % 3, i % 7 == 0 ? null : "row " + i))
            .toList();

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({"0, 1", "100000, 1", "10000000, 0"})
    void givesEachPartitionInOrderToAnyReaders(long memoryBytes, int fileCount) throws IOException {
        MemoryPool memory = new MemoryPool(memoryBytes);
        try (Spool spool = new SpoolSpace(directory, memory).create(5)) {
            BatchSource source = Rows.source(TYPES, ROWS, 1);
            for (Batch batch = source.next(); batch != null; batch = source.next()) {
                long[] keys = ((LongVector) batch.column(0)).values();
                spool.scatter(
                        batch, Arrays.stream(keys).mapToInt(Math::toIntExact).toArray());
                spool.append(4, batch);
            }
            spool.finish();

            assertThat(files()).hasSize(fileCount);
            IntStream.range(0, 20)
                    .parallel()
                    .map(reader -> reader % 5)
                    .forEach(partition -> assertThat(Rows.drain(spool.rows(partition, TYPES), TYPES))
                            .isEqualTo(ROWS.stream()
                                    .filter(row -> partition == 4 || Integer.parseInt(row.getFirst()) == partition)
                                    .toList()));
        }
        assertThat(directory).isEmptyDirectory();
        assertThat(memory.reservedBytes()).isZero();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1 << 30})
    void scattersMoreRowsThanItGathersAtOnce(long memoryBytes) {
        MemoryPool memory = new MemoryPool(memoryBytes);
        List<List<String>> rows = IntStream.range(0, 30_000)
                .mapToObj(i -> Rows.row(i % 5 == 0 ? 7 : i % 97, "x".repeat(i % 1000) + i))
                .toList();
        try (Spool spool = new SpoolSpace(directory, memory).create(100)) {
            BatchSource source = Rows.source(TYPES, rows, 2);
            for (Batch batch = source.next(); batch != null; batch = source.next()) {
                long[] keys = ((LongVector) batch.column(0)).values();
                spool.scatter(
                        batch, Arrays.stream(keys).mapToInt(Math::toIntExact).toArray());
            }
            spool.finish();

            assertThat(memory.reservedBytes()).isEqualTo(Math.min(memoryBytes, spool.bytes()));
            assertThat(Rows.drain(
                            new SpoolReader(
                                    spool.read(IntStream.range(0, 100).boxed().toList()), TYPES),
                            TYPES))
                    .isEqualTo(rows.stream()
                            .sorted(Comparator.comparingInt(row -> Integer.parseInt(row.getFirst())))
                            .toList());
        }
        assertThat(memory.reservedBytes()).isZero();
    }

    @Test
    void gathersSmallAppendsAndSplitsHugeOnes() {
        try (Spool spool = onDisk(2)) {
            ROWS.forEach(row -> spool.append(0, Rows.batch(TYPES, List.of(row))));
            List<List<String>> wide = Collections.nCopies(600, Rows.row(1, "x".repeat(10_000)));
            spool.append(1, Rows.batch(TYPES, wide));
            spool.finish();

            assertThat(spool.read(0)).toIterable().hasSizeLessThan(20);
            assertThat(spool.read(1)).toIterable().allMatch(chunk -> chunk.size() < 1 << 20);
            assertThat(Rows.drain(spool.rows(1, TYPES), TYPES)).isEqualTo(wide);
        }
    }

    @Test
    void noticesADamagedOrShortenedFile() throws IOException {
        try (Spool spool = onDisk(1)) {
            spool.append(0, Rows.batch(TYPES, ROWS));
            spool.finish();
            Path file = files().getFirst();
            byte[] bytes = Files.readAllBytes(file);

            bytes[bytes.length / 2] ^= 1;
            Files.write(file, bytes);
            assertFails(ErrorCode.DAMAGED_DATA, () -> spool.read(0).next());
            Files.write(file, new byte[10]);
            assertFails(ErrorCode.DAMAGED_DATA, () -> spool.read(0).next());
        }
    }

    @Test
    void aDiskThatTakesNothingIsOutOfSpool() throws IOException {
        try (Spool spool = onDisk(1)) {
            Files.delete(directory);
            assertFails(ErrorCode.OUT_OF_SPOOL, () -> spool.append(0, Rows.batch(TYPES, ROWS)));
        }
    }

    @Test
    void aClosedSpoolMakesNoFile() {
        Spool spool = onDisk(1);
        spool.close();

        assertFails(ErrorCode.CANCELLED, () -> spool.append(0, Rows.batch(TYPES, ROWS)));
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void startingRemovesWhatAnEarlierProcessLeft() {
        try (Spool abandoned = onDisk(1)) {
            abandoned.append(0, Rows.batch(TYPES, ROWS));
            assertThat(directory).isNotEmptyDirectory();

            onDisk(1).close();
            assertThat(directory).isEmptyDirectory();
        }
    }

    private Spool onDisk(int partitions) {
        return new SpoolSpace(directory, new MemoryPool(0)).create(partitions);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(directory)) {
            return files.toList();
        }
    }

    private static void assertFails(ErrorCode code, ThrowingCallable action) {
        assertThatExceptionOfType(AmpException.class).isThrownBy(action).returns(code, AmpException::code);
    }
}
