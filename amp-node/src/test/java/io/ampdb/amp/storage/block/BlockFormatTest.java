package io.ampdb.amp.storage.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampdb.amp.storage.LossyDisk;
import io.ampdb.amp.storage.column.ColumnEncoder;
import io.ampdb.amp.storage.column.Selection;
import io.ampdb.amp.storage.file.ByteSink;
import io.ampdb.amp.storage.file.OpenFile;
import io.ampdb.amp.storage.file.Volume;
import io.ampdb.common.model.catalog.ColumnDefinition;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.LongVector;
import io.ampdb.common.vector.Vector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockFormatTest {
    private final Volume volume = new Volume(new LossyDisk(1), _ -> {});
    private final ByteSink sink = new ByteSink();
    private final List<Vector> columns = new ArrayList<>();
    private BlockAddress address;

    @Test
    void everyByteOfABlockIsChecked() {
        write(3, 20);
        for (int at = 0; at < sink.size(); at++) {
            flip(at);
            try (OpenFile file = volume.open("block")) {
                assertThatThrownBy(() -> new BlockCache(0).readWhole(file, address))
                        .as("byte %d", at)
                        .hasMessageContaining("fails its checksum");
            }
            flip(at);
        }
    }

    @Test
    void aReaderTouchesOnlyTheColumnsThatItWants() {
        write(5, 3000);
        flip(sink.size() / 2);
        Block block = open();

        assertThatThrownBy(() -> read(block, 2)).isInstanceOf(AmpException.class);
        for (int column : List.of(0, 1, 3, 4)) {
            assertThat(read(block, column)).isEqualTo(written(column));
        }
    }

    @Test
    void aBlockOfManyColumnsHasALongTrailer() {
        write(2000, 5);
        Block block = open();

        for (int column = 0; column < columns.size(); column++) {
            assertThat(read(block, column)).isEqualTo(written(column));
        }
    }

    @Test
    void aSearchFindsWhatAWalkFinds() {
        Random random = new Random(1);
        int rowCount = 2000;
        long[] rowKeys = addColumn(rowCount);
        long[] uniquenesses = addColumn(rowCount);
        for (int row = 1; row < rowCount; row++) {
            boolean newKey = random.nextInt(6) == 0;
            int deleted = random.nextInt(5) == 0 ? random.nextInt(4) : 0;
            rowKeys[row] = rowKeys[row - 1] + (newKey ? 1 + random.nextInt(2) : 0);
            uniquenesses[row] = (newKey ? 0 : uniquenesses[row - 1]) + 1 + deleted;
        }
        write(List.of(ColumnDefinition.ROW_KEY_ID, ColumnDefinition.UNIQUENESS_ID));
        Block block = open();

        for (int trial = 0; trial < 20_000; trial++) {
            int from = random.nextInt(rowCount);
            long rowKey = rowKeys[from] + random.nextInt(-1, 4);
            long uniqueness = trial % 10 == 0 ? Long.MAX_VALUE : random.nextInt(20);
            int row = from;
            while (row < rowCount
                    && (rowKeys[row] < rowKey || (rowKeys[row] == rowKey && uniquenesses[row] < uniqueness))) {
                row++;
            }
            assertThat(block.searchNear(from, rowKey, uniqueness)).isEqualTo(row);
        }
    }

    private void write(int columnCount, int rowCount) {
        Random random = new Random(columnCount);
        for (int column = 0; column < columnCount; column++) {
            Arrays.setAll(addColumn(rowCount), _ -> random.nextLong());
        }
        write(IntStream.range(0, columnCount).boxed().toList());
    }

    private long[] addColumn(int rowCount) {
        LongVector values = new LongVector();
        values.reset(rowCount);
        columns.add(values);
        return values.values();
    }

    private void write(List<Integer> ids) {
        int rowCount = columns.getFirst().size();
        Layout layout = new Layout(1, Integer.MAX_VALUE, ids, Collections.nCopies(ids.size(), SqlType.BIGINT));
        int checksum = BlockFormat.encode(layout, columns, 0, rowCount, new ColumnEncoder(), sink);
        address = new BlockAddress(0, sink.size(), checksum);
        try (OpenFile file = volume.create("block")) {
            file.write(0, sink.buffer());
        }
    }

    private void flip(int at) {
        sink.array()[at] ^= 0x10;
        try (OpenFile file = volume.open("block")) {
            file.write(at, ByteBuffer.wrap(sink.array(), at, 1).slice());
        }
    }

    private Block open() {
        return new BlockCache(1 << 20).get(1, () -> volume.open("block"), address);
    }

    private long[] written(int column) {
        return Arrays.copyOf(
                ((LongVector) columns.get(column)).values(), columns.get(column).size());
    }

    private static long[] read(Block block, int column) {
        Selection all = new Selection();
        all.add(0, block.rowCount());
        LongVector values = new LongVector();
        block.read(column, all, values);
        return Arrays.copyOf(values.values(), values.size());
    }
}
