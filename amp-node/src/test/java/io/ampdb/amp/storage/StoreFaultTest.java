package io.ampdb.amp.storage;

import static io.ampdb.amp.storage.SampleRows.batch;
import static io.ampdb.amp.storage.SampleRows.numbered;
import static io.ampdb.amp.storage.SampleRows.put;
import static io.ampdb.amp.storage.SampleRows.scan;
import static io.ampdb.common.model.catalog.TableDefinition.SECTOR_BYTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.ByteString;
import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.amp.storage.file.Directory;
import io.ampdb.common.model.catalog.HashBucketMap;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreFaultTest {
    private static final SubtableId ROWS = SubtableId.primary(1);

    private final List<Throwable> fatal = new CopyOnWriteArrayList<>();
    private LossyDisk disk = new LossyDisk(1);
    private Store store = open();

    StoreFaultTest() {
        store.install(1, List.of(SampleRows.table(1, 1024), SampleRows.table(2, 8192)), List.of());
    }

    @AfterEach
    void close() {
        store.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"checkpoint", "checkpoint-copy"})
    void mendsDamageToAnyByteAndTheLossOf(String file) {
        put(store, ROWS, numbered(0, 20));
        store.close();
        byte[] sound = disk.contentOf(file);
        for (int offset = 0; offset < sound.length; offset += 7) {
            disk.flip(file, offset, 1 << (offset % 8));
            assertThat(openAndScan()).isEqualTo(20);
            assertThat(disk.contentOf(file)).isEqualTo(sound);
        }
        disk.delete(file);
        assertThat(openAndScan()).isEqualTo(20);
        assertThat(disk.contentOf(file)).isEqualTo(sound);
    }

    @Test
    void reportsDamageToAnyByteOfARun() {
        String file = "run-1";
        put(store, ROWS, numbered(0, 20));
        store.close();

        for (int offset = 0; offset < disk.contentOf(file).length; offset++) {
            disk.flip(file, offset, 1 << (offset % 8));
            assertFails(this::openAndScan, ErrorCode.DAMAGED_DATA, "lossy/" + file);
            disk.flip(file, offset, 1 << (offset % 8));
        }
        assertThat(openAndScan()).isEqualTo(20);
    }

    @Test
    void aDamagedRunCanBeDiscardedInAnyNumberOfCommits() {
        put(store, ROWS, numbered(0, 20));
        store.close();
        disk.flip("run-1", disk.contentOf("run-1").length - 10, 1);
        store = open();

        int slicesAtATime = 32;
        for (int first = HashBucketMap.SLICES - slicesAtATime; first >= 0; first -= slicesAtATime) {
            BitSet slices = new BitSet();
            slices.set(first, first + slicesAtATime);
            try (WriteSet repair = store.begin()) {
                repair.discard(ROWS, slices);
                store.commit(repair, Map.of());
            }
        }
        store.rewrite(ROWS);
        put(store, ROWS, numbered(0, 5));

        assertThat(scan(store, ROWS)).isEqualTo(numbered(0, 5));
        assertThat(store.damage().subtables()).isEmpty();
    }

    @Test
    void aReaderThatOutlastsARepairIsToldToTryAgain() {
        put(store, ROWS, numbered(0, 20));
        store.close();
        disk.delete("run-1");
        store = open();

        try (View early = store.view(ROWS, null);
                WriteSet repair = store.begin()) {
            repair.discard(ROWS, SampleRows.allSlices());
            store.commit(repair, Map.of());
            store.rewrite(ROWS);
            assertThat(store.damage().subtables()).isEmpty();

            assertFails(() -> SampleRows.drain(early.scan(SampleRows.allSlices())), ErrorCode.UNDER_REPAIR, "run-1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"run-1", "log-0", "log-1"})
    void reportsTheLossOrTruncationOf(String file) throws IOException {
        put(store, ROWS, numbered(0, 20));
        store.close();

        try (Directory.Handle handle = disk.open(file)) {
            handle.truncate(handle.size() - 1);
        }
        assertFails(this::openAndScan, ErrorCode.DAMAGED_DATA, "lossy/" + file);
        disk.delete(file);
        assertFails(this::openAndScan, ErrorCode.DAMAGED_DATA, "lossy/" + file);
    }

    @Test
    void reportsDamageToAnyFrameOfTheLogAndSalvagesTheCommitsBeforeIt() {
        store.settle();
        put(store, ROWS, numbered(1, 1));
        put(store, ROWS, numbered(2, 1));
        crash();
        LossyDisk sound = disk;
        assertThat(Salvage.need(disk)).isNull();
        for (int offset = 0;
                offset < 2 * SECTOR_BYTES;
                offset += offset % SECTOR_BYTES < 24 || offset % SECTOR_BYTES > 480 ? 1 : 19) {
            disk = sound.crash();
            disk.flip("log-1", offset, 1 << (offset % 8));
            assertFails(this::openAndScan, ErrorCode.DAMAGED_DATA, "lossy/log-1");
            assertThat(Salvage.need(disk)).isNotNull();
            Salvage.run(disk, 3 << 20);
            assertThat(openAndScan()).isEqualTo(offset / SECTOR_BYTES);
        }
    }

    @Test
    void tellsATornFrameFromADamagedOne() throws IOException {
        store.settle();
        put(store, ROWS, numbered(0, 1));
        put(store, ROWS, numbered(1, 40));
        crash();
        LossyDisk sound = disk;
        disk = sound.crash();
        try (Directory.Handle log = disk.open("log-1")) {
            log.write(2 * SECTOR_BYTES, ByteBuffer.allocate(SECTOR_BYTES));
        }
        assertThat(openAndScan()).isEqualTo(1);

        disk = sound.crash();
        disk.flip("log-1", 2 * SECTOR_BYTES + 100, 1);
        assertFails(this::openAndScan, ErrorCode.DAMAGED_DATA, "fails its checksum");
    }

    @Test
    void salvageKeepsRowsThatWereMergedAfterTheDamage() {
        put(store, SubtableId.primary(2), numbered(0, 30));
        store.settle();
        put(store, ROWS, numbered(0, 1));
        store.rewrite(SubtableId.primary(2));
        crash();
        disk.flip("log-1", 30, 1);
        Salvage.run(disk, 3 << 20);
        store = open();
        assertThat(scan(store, ROWS)).isEmpty();
        assertThat(scan(store, SubtableId.primary(2))).isEqualTo(numbered(0, 30));
    }

    @Test
    void refusesAnotherFormatVersion() throws IOException {
        store.close();
        ByteBuffer bytes = ByteBuffer.wrap(disk.contentOf("checkpoint")).order(ByteOrder.LITTLE_ENDIAN);
        int end = bytes.limit() - Integer.BYTES;
        bytes.putInt(4, 99).putInt(end, ByteSink.checksum(bytes, 0, end));
        try (Directory.Handle handle = disk.open("checkpoint")) {
            handle.write(0, bytes);
        }

        assertFails(this::open, ErrorCode.CANNOT_START, "format 99");
    }

    @Test
    void aDamagedBlockDoesNotStopCheckpoints() {
        put(store, ROWS, numbered(0, 20));
        store.settle();
        disk.flip("run-1", 100, 1);
        put(store, ROWS, numbered(0, 1));
        store.settle();

        assertThat(disk.list()).contains("run-1", "run-2");
        assertFails(() -> scan(store, ROWS), ErrorCode.DAMAGED_DATA, "run-1");
        assertThat(fatal).isEmpty();
    }

    @Test
    void aFailedSyncStopsTheStore() {
        disk.failSyncs();

        assertFails(() -> put(store, ROWS, numbered(0, 1)), ErrorCode.OUTCOME_UNKNOWN, "may or may not");
        assertThat(fatal).singleElement().isInstanceOf(IOException.class);
        assertFails(() -> put(store, ROWS, numbered(0, 1)), ErrorCode.NODE_UNAVAILABLE, "Input/output error");
        assertFails(() -> scan(store, ROWS), ErrorCode.NODE_UNAVAILABLE, "Input/output error");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDiskThatHasFailedIsTakenNeitherForFullNorForDamaged(boolean writes) {
        put(store, ROWS, numbered(0, 20));
        store.close();
        store = open();
        store.keepReserve(1 << 18);
        LossyDisk _ = disk.crash();

        ThrowingCallable use = writes ? () -> put(store, ROWS, numbered(20, 30_000)) : () -> scan(store, ROWS);

        assertFails(use, ErrorCode.NODE_UNAVAILABLE, "lost power");
        assertThat(fatal).hasSize(1);
    }

    @Test
    void aFullDiskFailsWritesButAllowsReadsDecisionsRestartAndDrop() {
        put(store, SubtableId.primary(2), numbered(0, 30_000));
        WriteSet prepared = store.begin();
        prepared.put(ROWS, batch(numbered(0, 1)));
        store.prepare(prepared, ByteString.EMPTY);
        disk.setCapacity(disk.usedBytes());

        assertFails(() -> put(store, ROWS, numbered(1, 5000)), ErrorCode.OUT_OF_DISK, "run-");
        int[] rows = {1};
        assertFails(
                () -> {
                    for (; rows[0] < 10_000; rows[0]++) {
                        put(store, ROWS, numbered(rows[0], 1));
                    }
                },
                ErrorCode.OUT_OF_DISK,
                "log-");
        store.commit(prepared, Map.of());
        assertFails(store::settle, ErrorCode.OUT_OF_DISK, "run-");
        assertThat(scan(store, ROWS)).isEqualTo(numbered(0, rows[0]));
        assertThat(fatal).isEmpty();

        crash();
        store = open();
        store.install(2, List.of(), List.of(2));
        put(store, ROWS, numbered(rows[0], 5000));
        store.settle();
        assertThat(scan(store, ROWS)).isEqualTo(numbered(0, rows[0] + 5000));
    }

    @ParameterizedTest
    @ValueSource(strings = {"put", "delete", "delete all", "put elsewhere"})
    void aRunOfEarlierRequestsThatTheDiskCutShortIsNeverCommitted(String next) {
        try (WriteSet writes = store.begin()) {
            writes.beginRequest(1);
            writes.put(ROWS, batch(numbered(0, 2000)));
            writes.beginRequest(2);
            ThrowingCallable write = switch (next) {
                case "put" -> () -> writes.put(ROWS, batch(numbered(2000, 1)));
                case "delete" -> () -> writes.delete(ROWS, batch(numbered(0, 1)));
                case "delete all" -> () -> writes.deleteAll(ROWS);
                default -> () -> writes.put(SubtableId.primary(2), batch(numbered(0, 1)));
            };

            disk.setCapacity(disk.usedBytes() + SECTOR_BYTES);
            assertFails(write, ErrorCode.OUT_OF_DISK, "run-");
            disk.setCapacity(Long.MAX_VALUE);

            assertFails(() -> writes.undo(2), ErrorCode.TRANSACTION_LOST, "earlier requests");
            assertThatThrownBy(() -> store.commit(writes, Map.of())).isInstanceOf(IllegalStateException.class);
        }
        assertThat(scan(store, ROWS)).isEmpty();
        assertThat(fatal).isEmpty();
    }

    @Test
    void survivesACrashAtEachStepOfItsFirstStart() {
        for (int changes = 0; changes < 40; changes++) {
            disk = new LossyDisk(changes);
            disk.losePowerAfter(changes % 13);
            assertThatThrownBy(this::open).isInstanceOf(AmpException.class);
            disk = disk.crash();
            assertThat(openAndScan()).isZero();
        }
    }

    private Store open() {
        return Store.open(disk, 3 << 20, fatal::add);
    }

    private void crash() {
        disk = disk.crash();
        store.close();
    }

    private int openAndScan() {
        try (Store reopened = open()) {
            return scan(reopened, ROWS).size();
        }
    }

    private static void assertFails(ThrowingCallable action, ErrorCode code, String text) {
        assertThatThrownBy(action)
                .hasMessageContaining(text)
                .isInstanceOfSatisfying(
                        AmpException.class, e -> assertThat(e.code()).isEqualTo(code));
    }
}
