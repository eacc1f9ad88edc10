package io.ampdb.cli.load.text;

import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text at record boundaries and numbers its lines, looking only at quotes and line ends. On the way it drops
 * trailing separators, and reduces empty rows to their line ends, which keeps the numbering.
 */
public final class ChunkCutter {
    public static final int CHUNK_BYTES = 1 << 20;

    /** The longest record, in chunks. A row's large objects take two as hexadecimal digits or as doubled quotes. */
    public static final int RECORD_CHUNKS = 3;

    private final InputStream in;
    private final Dialect dialect;
    private final int chunkBytes;
    private final OddRecords odd;
    private Place place;
    private long emptyRows;
    private long nullRows;
    private long records;

    private byte[] text = new byte[0];
    private int filled;
    private boolean ended;
    /** Whether the last cut saw nothing but ASCII, so that the chunk needs no second pass to check it. */
    private boolean ascii;
    /** Where the first record that is not yet in a chunk starts. */
    private int recordStart;
    /** The length of the chunk so far. It trails {@link #recordStart} by the bytes dropped. */
    private int kept;

    public ChunkCutter(InputStream in, Dialect dialect, Place start, int chunkBytes, OddRecords odd) {
        this.odd = odd;
        this.in = in;
        this.dialect = dialect;
        this.place = start;
        this.chunkBytes = chunkBytes;
    }

    /** The next chunk, or null at the end. */
    public @Nullable Chunk next() throws IOException {
        refill(chunkBytes);
        if (filled == 0) {
            return null;
        }
        Place start = place;
        cut();
        if (recordStart == 0) {
            refill(RECORD_CHUNKS * chunkBytes);
            cut();
        }
        if (recordStart == 0) {
            throw start.error("The record is longer than " + RECORD_CHUNKS * chunkBytes
                    + " bytes. Look for a quote that is never closed.");
        }
        Chunk chunk = new Chunk(start, text, kept);
        return ascii ? chunk : chunk.requireUtf8();
    }

    /** How many it has given, which may or may not include the empty rows. */
    public long records() {
        return records;
    }

    /** How many were left out. */
    public long emptyRows() {
        return emptyRows;
    }

    /** How many empty rows were kept. */
    public long nullRows() {
        return nullRows;
    }

    private void refill(int bytes) throws IOException {
        int carried = filled - recordStart;
        byte[] next = new byte[ended ? 0 : Math.max(bytes, carried)];
        System.arraycopy(text, recordStart, next, 0, carried);
        text = next;
        filled = carried + in.readNBytes(next, carried, next.length - carried);
        ended = ended || filled < next.length;
        recordStart = 0;
        kept = 0;
    }

    private void cut() {
        // A CR at the very end may be half of a CRLF.
        int limit = !ended && text[filled - 1] == '\r' ? filled - 1 : filled;
        int lines = 0;
        int linesKept = 0;
        boolean quoted = false;
        int position = 0;
        ascii = true;
        while ((position = ByteSearch.nextOrLineEnd(text, position, limit, (byte) '"', ascii)) < limit) {
            if (text[position] < 0) {
                ascii = false;
            } else if (text[position] != '"') {
                int end = position;
                position = ByteSearch.afterLineEnd(text, position, limit);
                lines++;
                if (!quoted) {
                    odd.inspect(text, recordStart, end, place.line() + linesKept, lines - linesKept > 1);
                    keepRecord(end, position);
                    linesKept = lines;
                }
            } else if (quoted && position + 1 < limit && text[position + 1] == '"') {
                position += 2;
            } else {
                quoted = !quoted && dialect.quotes() && startsField(position);
                position++;
            }
        }
        place = place.plusLines(linesKept);
        if (ended && quoted) {
            throw place.error("A quote is opened and never closed. " + Dialect.QUOTE_ADVICE);
        }
        if (ended && recordStart < filled) {
            odd.inspect(text, recordStart, filled, place.line(), lines > linesKept);
            keepRecord(filled, filled);
        }
    }

    private boolean startsField(int position) {
        int start = position;
        while (dialect.padded() && start > recordStart && text[start - 1] == ' ') {
            start--;
        }
        return start == recordStart || text[start - 1] == dialect.separator();
    }

    /** Adds the current record, whose line end lies from {@code end} to {@code next}, to the chunk. */
    private void keepRecord(int end, int next) {
        int contentEnd = end;
        int first = recordStart;
        while (first < end && dialect.isFiller(text[first])) {
            first++;
        }
        if (first == end && !dialect.keeps(text, recordStart, end)) {
            emptyRows++;
            contentEnd = recordStart;
            if (next == end + 1 && kept > 0 && text[kept - 1] == '\r') {
                text[end] = '\r'; // An LF would join the CR before it into one line end.
            }
        } else {
            records++;
            nullRows += first == end ? 1 : 0;
            while (end - contentEnd < Math.min(dialect.trailingSeparators(), end - recordStart)
                    && text[contentEnd - 1] == dialect.separator()) {
                contentEnd--;
            }
        }
        if (kept == recordStart && contentEnd == end) {
            kept = next;
        } else {
            System.arraycopy(text, recordStart, text, kept, contentEnd - recordStart);
            kept += contentEnd - recordStart;
            for (int i = end; i < next; i++) {
                text[kept++] = text[i];
            }
        }
        recordStart = next;
    }
}
