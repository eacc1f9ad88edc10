package io.ampdb.cli.load.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampdb.cli.load.text.ReferenceCsv.Row;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ChunkCutterTest {
    private static final Dialect CSV = new Dialect((byte) ',', true, false);
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r");
    private static final List<String> FIELDS = List.of(
            "",
            "a",
            "some longer text",
            "é漢😀",
            "5\" nail",
            "a\"\"",
            " \"x",
            "\"\"",
            "\"a,b\"",
            "\"\"\"\"",
            "\"a\nb\"",
            "\"\r\n\r\"",
            "\"a\"\",\n\"\"\"",
            "\",\"",
            "\"\n,\n\"",
            "#!\u000b\u000c");

    private static List<Chunk> cut(byte[] text, Dialect dialect, int chunkBytes) throws IOException {
        ChunkCutter cutter = new ChunkCutter(
                new ByteArrayInputStream(text),
                dialect,
                new Place("f.csv", 1),
                chunkBytes,
                new OddRecords(new byte[0], dialect.separator(), 1));
        List<Chunk> chunks = new ArrayList<>();
        for (Chunk chunk = cutter.next(); chunk != null; chunk = cutter.next()) {
            chunks.add(chunk);
        }
        return chunks;
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Test
    void chunksAndRecordsAgreeWithTheReferenceOnTheWholeText() throws IOException {
        for (int seed = 0; seed < 1500; seed++) {
            Random random = new Random(seed);
            int trailing = random.nextInt(3);
            StringBuilder text = new StringBuilder();
            for (int rows = random.nextInt(30); rows > 0; rows--) {
                List<String> fields = IntStream.range(0, 1 + random.nextInt(4))
                        .mapToObj(_ -> pick(random, FIELDS))
                        .toList();
                text.append(
                        random.nextInt(5) == 0
                                ? pick(random, List.of("", " ", ",,", "\t,"))
                                : String.join(",", fields));
                text.repeat(",", trailing).append(rows == 1 && random.nextBoolean() ? "" : pick(random, LINE_ENDS));
            }
            List<Row> expected = ReferenceCsv.parse(text.toString(), ',', 1).stream()
                    .map(row -> new Row(
                            row.line(), row.fields().subList(0, row.fields().size() - trailing)))
                    .toList();

            List<Row> fromChunks = new ArrayList<>();
            List<Row> fromRecords = new ArrayList<>();
            Dialect dialect = new Dialect((byte) ',', true, false, trailing, 0);
            for (Chunk chunk : cut(text.toString().getBytes(UTF_8), dialect, 27 + random.nextInt(150))) {
                fromChunks.addAll(ReferenceCsv.parse(
                        chunk.toWire().getText().toStringUtf8(),
                        ',',
                        chunk.toWire().getFirstLine()));
                Records record = new Records(chunk, dialect);
                while (record.next()) {
                    fromRecords.add(new Row(
                            record.line(),
                            IntStream.range(0, record.count())
                                    .mapToObj(i -> record.isQuoted(i)
                                                    || !record.text(i).isEmpty()
                                            ? record.text(i)
                                            : null)
                                    .toList()));
                }
            }
            assertThat(fromChunks).as("seed %d", seed).isEqualTo(expected);
            assertThat(fromRecords).as("seed %d", seed).isEqualTo(expected);
        }
    }

    @Test
    void namesTheLineOfAnOpenQuoteALongRecordAndABadByte() {
        assertThatThrownBy(() -> cut("a\nb\n\"c\nd\n".getBytes(UTF_8), CSV, 64))
                .hasMessageStartingWith("f.csv, line 3: A quote is opened and never closed");
        assertThatThrownBy(() -> cut(("a\n\"" + "b\n".repeat(99)).getBytes(UTF_8), CSV, 64))
                .hasMessageStartingWith("f.csv, line 2: The record is longer than 192 bytes");
        assertThatThrownBy(() -> cut(("a\r\n".repeat(99) + "é\n").getBytes(ISO_8859_1), CSV, 64))
                .hasMessageContainingAll("f.csv, line 100:", "--encoding");
    }

    @Test
    void findsABadByteWhereverItIs() {
        byte[] sound = "ab,\"c\"\"d\r\nefghijklmn\",opq\r\n".repeat(6).strip().getBytes(UTF_8);
        for (int at = 0; at < sound.length; at++) {
            byte[] text = sound.clone();
            if (Character.isLetter(text[at])) {
                text[at] = (byte) 0xE9;
                assertThatThrownBy(() -> cut(text, CSV, 64)).as("at %d", at).hasMessageContaining("not UTF-8");
            }
        }
    }
}
