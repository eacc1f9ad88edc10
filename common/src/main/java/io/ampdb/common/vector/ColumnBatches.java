package io.ampdb.common.vector;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.vector.scalar.Words;
import io.ampdb.proto.session.Column;
import io.ampdb.proto.session.ColumnBatch;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** Writes and reads {@link ColumnBatch}, the one format of rows for clients, the BYNET, the log and spool. */
public final class ColumnBatches {
    private ColumnBatches() {}

    /** The result shares no memory with the batch. */
    public static ColumnBatch encode(Batch batch) {
        int rowCount = batch.rowCount();
        ColumnBatch.Builder encoded = ColumnBatch.newBuilder().setRowCount(rowCount);
        for (Vector vector : batch.columns()) {
            Column.Builder column = Column.newBuilder().setNulls(encodeNulls(vector, rowCount));
            switch (vector) {
                case LongVector longs -> column.setIntegers(PackedIntegers.pack(longs, rowCount));
                case DoubleVector doubles -> column.setFloats(encodeFloats(doubles, rowCount));
                case BytesVector strings -> encodeStrings(strings, rowCount, column);
            }
            encoded.addColumns(column);
        }
        return encoded.build();
    }

    /**
     * Refills the given vectors, one for each column, which then share no memory with the input. It checks the layout,
     * but knows no types: for rows from a client, see {@link ClientRows}.
     */
    public static Batch decode(ColumnBatch encoded, List<Vector> into) {
        int rowCount = encoded.getRowCount();
        if (rowCount < 0 || encoded.getColumnsCount() != into.size()) {
            throw malformed("it has %s rows and %d columns where %d columns belong"
                    .formatted(Integer.toUnsignedString(rowCount), encoded.getColumnsCount(), into.size()));
        }
        for (int i = 0; i < into.size(); i++) {
            Column column = encoded.getColumns(i);
            if (!decodeValues(column, rowCount, into.get(i)) || !decodeNulls(column.getNulls(), into.get(i))) {
                throw malformed("column %d does not hold %d values of its type".formatted(i + 1, rowCount));
            }
        }
        return new Batch(rowCount, into);
    }

    /** Decodes into new vectors, of the kinds that the columns hold. */
    public static Batch decode(ColumnBatch encoded) {
        List<Vector> vectors = new ArrayList<>(encoded.getColumnsCount());
        for (Column column : encoded.getColumnsList()) {
            vectors.add(
                    column.hasStrings()
                            ? new BytesVector()
                            : column.hasFloats() ? new DoubleVector() : new LongVector());
        }
        return decode(encoded, vectors);
    }

    static AmpException malformed(String reason) {
        return new AmpException(
                ErrorCode.BAD_REQUEST,
                "A batch of rows is malformed: " + reason + ".",
                "Lay it out as ColumnBatch in session.proto describes.");
    }

    private static ByteString encodeNulls(Vector vector, int rowCount) {
        boolean[] nulls = vector.nulls();
        if (nulls == null) {
            return ByteString.EMPTY;
        }
        byte[] flags = new byte[rowCount];
        int any = 0;
        for (int row = 0; row < rowCount; row++) {
            flags[row] = (byte) (nulls[row] ? 1 : 0);
            any |= flags[row];
        }
        return any == 0 ? ByteString.EMPTY : UnsafeByteOperations.unsafeWrap(flags);
    }

    private static ByteString encodeFloats(DoubleVector doubles, int rowCount) {
        ByteBuffer buffer = ByteBuffer.allocate(rowCount * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        buffer.asDoubleBuffer().put(doubles.values(), 0, rowCount);
        return UnsafeByteOperations.unsafeWrap(buffer.array());
    }

    private static void encodeStrings(BytesVector strings, int rowCount, Column.Builder column) {
        int[] starts = strings.starts();
        int[] lengths = strings.lengths();
        long[] written = new long[rowCount];
        long totalBytes = 0;
        for (int row = 0; row < rowCount; row++) {
            written[row] = strings.isNull(row) ? 0 : lengths[row];
            totalBytes += written[row];
        }
        byte[] bytes = new byte[Math.toIntExact(totalBytes)];
        if (totalBytes > 0 && strings.nulls() == null && strings.liesEndToEnd(0, rowCount)) {
            System.arraycopy(strings.data(), starts[0], bytes, 0, bytes.length);
        } else {
            for (int row = 0, at = 0; row < rowCount; at += (int) written[row++]) {
                Words.copyAhead(strings.data(), starts[row], bytes, at, (int) written[row]);
            }
        }
        column.setStrings(UnsafeByteOperations.unsafeWrap(bytes)).setLengths(PackedIntegers.pack(written, rowCount));
    }

    private static boolean decodeValues(Column column, int rowCount, Vector into) {
        if (rowCount == 0) {
            into.reset(0);
            return column.getIntegers().isEmpty()
                    && column.getFloats().isEmpty()
                    && column.getStrings().isEmpty();
        }
        return switch (into) {
            case LongVector longs -> decodeIntegers(column.getIntegers(), rowCount, longs);
            case DoubleVector doubles -> decodeFloats(column.getFloats(), rowCount, doubles);
            case BytesVector strings -> decodeStrings(column, rowCount, strings);
        };
    }

    private static boolean decodeIntegers(ByteString packed, int rowCount, LongVector into) {
        if (!PackedIntegers.holds(packed, rowCount)) {
            return false;
        }
        PackedIntegers.unpack(packed, rowCount, into);
        return true;
    }

    private static boolean decodeFloats(ByteString floats, int rowCount, DoubleVector into) {
        if (floats.size() != (long) rowCount * Double.BYTES) {
            return false;
        }
        into.reset(rowCount);
        double[] values = into.values();
        floats.asReadOnlyByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN)
                .asDoubleBuffer()
                .get(values, 0, rowCount);
        for (int row = 0; row < rowCount; row++) {
            if (!Double.isFinite(values[row])) {
                return false;
            }
        }
        return true;
    }

    private static boolean decodeStrings(Column column, int rowCount, BytesVector into) {
        ByteString bytes = column.getStrings();
        LongVector sent = new LongVector();
        if (!decodeIntegers(column.getLengths(), rowCount, sent)
                || sent.lowerBound() < 0
                || sent.upperBound() > bytes.size()) {
            return false;
        }
        into.reset(rowCount);
        int[] starts = into.starts();
        int[] lengths = into.lengths();
        long[] sentLengths = sent.values();
        long at = into.allocate(bytes.size());
        for (int row = 0; row < rowCount; row++) {
            starts[row] = (int) at;
            lengths[row] = (int) sentLengths[row];
            at += sentLengths[row];
        }
        bytes.copyTo(into.data(), 0);
        return at == bytes.size();
    }

    private static boolean decodeNulls(ByteString encoded, Vector into) {
        if (encoded.size() != into.size() || encoded.isEmpty()) {
            return encoded.isEmpty();
        }
        byte[] flags = encoded.toByteArray();
        boolean[] nulls = into.writableNulls();
        int seen = 0;
        for (int row = 0; row < flags.length; row++) {
            nulls[row] = flags[row] != 0;
            seen |= flags[row];
        }
        return (seen & ~1) == 0;
    }
}
