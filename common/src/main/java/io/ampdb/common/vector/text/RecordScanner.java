package io.ampdb.common.vector.text;

import com.google.protobuf.ByteString;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.plan.SourceNode.ParseText.Field;
import io.ampdb.common.vector.Batch;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.scalar.Utf8;
import io.ampdb.common.vector.scalar.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits delimited text into fields, eight bytes at a time. It works in its own copy of the chunk, where it undoes the
 * doubling of quotes in place, so every field is a stretch of that one array.
 */
final class RecordScanner {
    private static final byte QUOTE = '"';
    private static final long QUOTES = QUOTE * Words.EVERY_BYTE;
    private static final long LINE_FEEDS = '\n' * Words.EVERY_BYTE;
    private static final long RETURNS = '\r' * Words.EVERY_BYTE;

    /** Line feeds after the text end its last record, and let a word be read at any place in it. */
    private static final int PADDING_BYTES = 2 * Long.BYTES;

    /** Stands for the length of an empty field without quotes while a batch is scanned. */
    private static final int NULL_LENGTH = -1;

    private final byte separator;
    private final List<Vector> fields = new ArrayList<>();
    private final int[][] starts;
    private final int[][] lengths;
    private final boolean[] mayHaveNulls;
    private final List<Field> declared;
    private final int[] recordStarts = new int[Batch.TARGET_ROWS];
    private final int[] recordEnds = new int[Batch.TARGET_ROWS];
    private final boolean keepsEmptyRecords;
    private byte[] text = {};

    /** A bit for each byte of the text, set for separators and line ends, whether or not they are in quotes. */
    private byte[] delimiters = {};

    private int position;
    private int end;
    private int quotedLength;
    private @Nullable BadRecord fault;

    RecordScanner(char separator, List<Field> declared, boolean keepsEmptyRecords) {
        int fieldCount = declared.size();
        this.declared = declared;
        this.keepsEmptyRecords = keepsEmptyRecords;
        this.separator = (byte) separator;
        starts = new int[fieldCount][];
        lengths = new int[fieldCount][];
        mayHaveNulls = new boolean[fieldCount];
        for (int field = 0; field < fieldCount; field++) {
            fields.add(new BytesVector());
        }
    }

    /** Moves to a new chunk, and says whether it is valid UTF-8. */
    boolean open(ByteString chunk) {
        end = chunk.size();
        if (text.length < end + PADDING_BYTES) {
            text = new byte[end + end / 8 + PADDING_BYTES];
            delimiters = new byte[text.length / Byte.SIZE + Long.BYTES];
        }
        chunk.copyTo(text, 0);
        Arrays.fill(text, end, end + PADDING_BYTES, (byte) '\n');
        position = 0;
        return markDelimiters() || Utf8.isWellFormed(text, 0, end);
    }

    /** The next records, as far as the end of the chunk or a {@link #fault}. There may be none. */
    Batch next() {
        fault = null;
        for (int field = 0; field < starts.length; field++) {
            BytesVector vector = (BytesVector) fields.get(field);
            vector.reset(Batch.TARGET_ROWS);
            vector.borrow(text);
            starts[field] = vector.starts();
            lengths[field] = vector.lengths();
        }
        int rowCount = 0;
        while (rowCount < Batch.TARGET_ROWS && position < end && fault == null) {
            rowCount += scanRecord(rowCount) ? 1 : 0;
        }
        for (int field = 0; field < starts.length; field++) {
            finishField(field, rowCount);
        }
        return new Batch(rowCount, fields);
    }

    /** The record that stopped the scan, which follows those of the last batch. The next scan starts after it. */
    @Nullable
    BadRecord fault() {
        return fault;
    }

    /** Where in the chunk a record of the last batch starts. */
    int offsetOf(int row) {
        return recordStarts[row];
    }

    /** Where its line end starts. */
    int endOf(int row) {
        return recordEnds[row];
    }

    /** False for a record that is faulty, or is skipped because it has nothing but separators. */
    private boolean scanRecord(int row) {
        recordStarts[row] = position;
        int at = position;
        int field = 0;
        do {
            int start = at;
            int length;
            if (text[at] == QUOTE) {
                at = scanQuoted(++start, row, field);
                if (at < 0) {
                    return false;
                }
                length = quotedLength;
                if (length == 0 && field < starts.length && declared.get(field).quotedNulls()) {
                    length = NULL_LENGTH;
                    mayHaveNulls[field] = true;
                }
            } else {
                at = endOfField(at);
                length = at - start;
                if (length == 0 && field < starts.length) {
                    length = NULL_LENGTH;
                    mayHaveNulls[field] = true;
                }
            }
            if (field < starts.length) {
                starts[field][row] = start;
                lengths[field][row] = length;
            }
            field++;
        } while (text[at++] == separator);
        boolean empty = at - position == field && (!keepsEmptyRecords || (field == 1 && starts.length > 1));
        endRecord(row, at - 1);
        if (!empty && field != starts.length) {
            fault = wrongFieldCount(row, field);
        }
        return !empty && fault == null;
    }

    private void endRecord(int row, int lineEnd) {
        recordEnds[row] = lineEnd;
        position = lineEnd + (text[lineEnd] == '\r' && text[lineEnd + 1] == '\n' ? 2 : 1);
    }

    /** Sets {@link #delimiters}, and returns whether the text is all ASCII. */
    private boolean markDelimiters() {
        long separators = separator * Words.EVERY_BYTE;
        long seen = 0;
        for (int i = 0; i <= end / Long.BYTES; i++) {
            long word = Words.read(text, i * Long.BYTES);
            seen |= word;
            delimiters[i] = Words.bitPerByte(Words.equalToAny(word, separators, LINE_FEEDS, RETURNS));
        }
        return (seen & Words.HIGH_BITS) == 0;
    }

    private int endOfField(int start) {
        int at = start;
        long ahead;
        while ((ahead = Words.read(delimiters, at >>> 3) >>> (at & 7)) == 0) {
            at = (at & ~7) + Long.SIZE;
        }
        return at + Long.numberOfTrailingZeros(ahead);
    }

    /** Sets {@link #quotedLength} and returns the place after the closing quote; or sets the fault and returns -1. */
    private int scanQuoted(int start, int row, int field) {
        int quote = nextQuote(start);
        int written = quote;
        while (quote < end && text[quote + 1] == QUOTE) {
            int from = quote + 1;
            quote = nextQuote(from + 1);
            System.arraycopy(text, from, text, written, quote - from);
            written += quote - from;
        }
        quotedLength = written - start;
        byte next = text[quote + 1];
        if (quote < end && (next == separator || next == '\n' || next == '\r')) {
            return quote + 1;
        }
        int lineEnd = quote;
        while (text[lineEnd] != '\n' && text[lineEnd] != '\r') {
            lineEnd++;
        }
        endRecord(row, lineEnd);
        String cause = quote < end ? "Text follows the closing quote." : "The opening quote is never closed.";
        fault = new BadRecord(
                row,
                field,
                new AmpException(
                        ErrorCode.BAD_CHARACTER,
                        cause,
                        "Enclose the whole field in quotes, and double each quote in it."));
        return -1;
    }

    /** The end of the text if there is none. */
    private int nextQuote(int from) {
        for (int at = from; at < end; at += Long.BYTES) {
            long marks = Words.equalBytes(Words.read(text, at), QUOTES);
            if (marks != 0) {
                return at + Words.firstByte(marks);
            }
        }
        return end;
    }

    private BadRecord wrongFieldCount(int row, int found) {
        String cause =
                "The record has %d %s instead of %d.".formatted(found, found == 1 ? "field" : "fields", starts.length);
        String remedy = found > starts.length
                ? "Put quotes round any field that contains the separator."
                : "Give every field, and leave it empty for NULL.";
        return new BadRecord(
                row, Math.min(found, starts.length), new AmpException(ErrorCode.WRONG_FIELD_COUNT, cause, remedy));
    }

    private void finishField(int field, int rowCount) {
        BytesVector vector = (BytesVector) fields.get(field);
        vector.resize(rowCount);
        for (int row = 0; mayHaveNulls[field] && row < rowCount; row++) {
            if (lengths[field][row] == NULL_LENGTH) {
                vector.setNull(row);
            }
        }
        mayHaveNulls[field] = false;
    }
}
