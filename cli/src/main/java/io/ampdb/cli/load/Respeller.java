package io.ampdb.cli.load;

import io.ampdb.cli.console.Wording;
import io.ampdb.cli.load.infer.Spelling;
import io.ampdb.cli.load.infer.TableProfile;
import io.ampdb.cli.load.layout.Layout;
import io.ampdb.cli.load.text.BadRecord;
import io.ampdb.cli.load.text.Chunk;
import io.ampdb.cli.load.text.Place;
import io.ampdb.cli.load.text.Records;
import io.ampdb.cli.load.value.DateOrder;
import io.ampdb.cli.load.value.DateTimeText;
import io.ampdb.cli.load.value.DecimalMark;
import io.ampdb.cli.load.value.NumberText;
import io.ampdb.cli.load.value.ValueKind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Rewrites a file's chunks in the one form that a load has: its order of fields, separator and decimal mark, dates in
 * ISO spelling, and no blanks or thousands marks in numbers. Each record stays on its line, so that an AMP's error
 * still names the right one.
 */
final class Respeller {
    private final Layout layout;
    private final int[] fields;
    private final Spelling spelling;
    private final byte separator;
    private final DecimalMark decimalMark;
    private final boolean needed;
    private final NumberText number = new NumberText();
    private final DateTimeText moment = new DateTimeText();

    private byte[] out = new byte[0];
    private int length;

    /** The line of the file that the output has reached. */
    private long line;

    /** The first three arguments describe the file, and the last two the load. */
    Respeller(Layout layout, int[] fields, Spelling spelling, byte separator, DecimalMark decimalMark) {
        this.layout = layout;
        this.fields = fields;
        this.spelling = spelling;
        this.separator = separator;
        this.decimalMark = decimalMark;
        needed = !spelling.plain()
                || spelling.decimalMark() != decimalMark
                || layout.dialect().separator() != separator
                || layout.dialect().padded()
                || !layout.dialect().quotes()
                || layout.spareFields() > 0
                || IntStream.range(0, fields.length).anyMatch(i -> fields[i] != i);
    }

    /** Returns the chunk itself, unread, if the file already has the load's form. Otherwise it is cut where records are bad. */
    List<Chunk> respell(Chunk chunk, BadRecord.Sink rejects) throws IOException {
        if (!needed) {
            return List.of(chunk);
        }
        List<Chunk> pieces = new ArrayList<>();
        Place start = chunk.start();
        line = start.line();
        length = 0;
        Records record = new Records(chunk, layout.dialect());
        while (record.next()) {
            int goodBytes = length;
            try {
                writeRecord(record);
            } catch (BadRecord fault) {
                rejects.reject(fault, record.source());
                pieces.add(new Chunk(start, Arrays.copyOf(out, goodBytes), goodBytes));
                line = record.nextLine();
                start = new Place(start.file(), line);
                length = 0;
            }
        }
        pieces.add(new Chunk(start, Arrays.copyOf(out, length), length));
        return pieces;
    }

    private void writeRecord(Records record) throws BadRecord {
        record.requireShape(fields.length, layout.spareFields());
        reserve((int) (record.line() - line));
        for (; line < record.line(); line++) {
            out[length++] = '\n';
        }
        for (int i = 0; i < fields.length; i++) {
            writeField(record, fields[i], spelling.columns().get(i));
            out[length++] = i + 1 < fields.length ? separator : (byte) '\n';
        }
        line += record.lineEnds();
    }

    private void writeField(Records record, int field, Spelling.Column column) throws BadRecord {
        // At worst every byte is a quote to double, between quotes and before a separator.
        reserve(2 * (record.end(field) - record.start(field)) + DateTimeText.MAX_ISO_BYTES + 3);
        boolean isText = column.kind().isString();
        boolean isNull = isText
                ? record.start(field) == record.end(field) && !record.isQuoted(field)
                : record.trimmedStart(field) == record.end(field);
        if (isNull) {
            if (fields.length == 1 && record.isQuoted(field)) {
                // An empty line might be left out.
                out[length++] = '"';
                out[length++] = '"';
            }
            return;
        }
        out[length++] = '"';
        switch (column.kind()) {
            case TEXT, BYTES, OTHER -> writeText(record, field);
            case NUMBER -> writeNumber(record, field, column);
            case DATE, TIME, TIMESTAMP -> writeMoment(record, field, column);
        }
        out[length++] = '"';
    }

    private void writeText(Records record, int field) {
        byte[] text = record.bytes();
        boolean escaped = record.isQuoted(field);
        for (int i = record.start(field); i < record.end(field); i++) {
            if (text[i] == '"' && !escaped) {
                out[length++] = '"';
            }
            out[length++] = text[i];
        }
    }

    private void writeNumber(Records record, int field, Spelling.Column column) throws BadRecord {
        byte[] text = record.bytes();
        int start = record.trimmedStart(field);
        int end = record.trimmedEnd(field);
        DecimalMark mark = spelling.decimalMark();
        if (!number.readAsValue(text, start, end, mark)) {
            throw refuse(record, field, column, "a number with a decimal " + lowerCase(mark));
        }
        for (int i = start; i < end; i++) {
            if (text[i] != mark.grouping()) {
                out[length++] = text[i] == mark.mark() ? (byte) decimalMark.mark() : text[i];
            }
        }
    }

    private void writeMoment(Records record, int field, Spelling.Column column) throws BadRecord {
        ValueKind kind = column.kind();
        if (!moment.read(record.bytes(), record.trimmedStart(field), record.trimmedEnd(field))
                || !(moment.kind() == kind || (moment.kind() == ValueKind.DATE && kind == ValueKind.TIMESTAMP))) {
            String example =
                    kind == ValueKind.DATE ? "2024-01-31" : kind == ValueKind.TIME ? "13:05:00" : "2024-01-31 13:05:00";
            throw refuse(record, field, column, "a " + lowerCase(kind) + " such as " + example);
        }
        DateOrder order = column.dateOrder();
        if (order == null) {
            if (moment.dependsOnOrder()) {
                throw record.place().error(column.name(), TableProfile.askForOrder(record.text(field)));
            }
            order = DateOrder.DMY;
        }
        if (!moment.isValid(order)) {
            throw refuse(record, field, column, "a date in the order " + lowerCase(order));
        }
        length = moment.writeIso(kind, order, out, length);
    }

    private static BadRecord refuse(Records record, int field, Spelling.Column column, String expected) {
        return new BadRecord(
                record.place(), column.name(), Wording.quote(record.text(field)) + " is not " + expected + ".");
    }

    private static String lowerCase(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    private void reserve(int bytes) {
        if (length + bytes > out.length) {
            out = Arrays.copyOf(out, 2 * (length + bytes));
        }
    }
}
