package io.ampdb.common.vector;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import io.ampdb.common.vector.scalar.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The integers of a column batch: little-endian two's complement, in the fewest of 1, 2, 4, 8 or 16 bytes each. */
final class PackedIntegers {
    static final int WIDE_BYTES = 16;

    private PackedIntegers() {}

    static ByteString pack(LongVector vector, int count) {
        long[] values = vector.values();
        long[] highs = vector.highs();
        if (highs == null || vector.fitsLongs()) {
            return pack(values, count);
        }
        byte[] bytes = new byte[count * WIDE_BYTES];
        for (int row = 0; row < count; row++) {
            Words.write(bytes, row * WIDE_BYTES, values[row]);
            Words.write(bytes, row * WIDE_BYTES + Long.BYTES, highs[row]);
        }
        return UnsafeByteOperations.unsafeWrap(bytes);
    }

    static ByteString pack(long[] values, int count) {
        int width = widthOf(values, count);
        byte[] bytes = new byte[count * width];
        if (width == Byte.BYTES) {
            for (int row = 0; row < count; row++) {
                bytes[row] = (byte) values[row];
            }
        } else if (width == Short.BYTES) {
            for (int row = 0; row < count; row++) {
                Words.writeShort(bytes, row * Short.BYTES, (short) values[row]);
            }
        } else if (width == Integer.BYTES) {
            for (int row = 0; row < count; row++) {
                Words.writeInt(bytes, row * Integer.BYTES, (int) values[row]);
            }
        } else {
            ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(values, 0, count);
        }
        return UnsafeByteOperations.unsafeWrap(bytes);
    }

    /** Whether the bytes are this many integers of one of the widths. */
    static boolean holds(ByteString packed, int count) {
        int width = packed.size() / count;
        return width * count == packed.size() && Integer.bitCount(width) == 1 && width <= WIDE_BYTES;
    }

    /** Refills the vector from bytes that {@linkplain #holds hold} {@code count} integers. */
    static void unpack(ByteString packed, int count, LongVector into) {
        into.reset(count);
        int width = packed.size() / count;
        if (width < Long.BYTES) {
            unpackNarrow(packed.toByteArray(), width, into);
            return;
        }
        long[] values = into.values();
        ByteBuffer buffer = packed.asReadOnlyByteBuffer().slice().order(ByteOrder.LITTLE_ENDIAN);
        if (width == Long.BYTES) {
            buffer.asLongBuffer().get(values, 0, count);
            into.measureBounds();
        } else {
            long[] highs = into.writableHighs();
            for (int row = 0; row < count; row++) {
                values[row] = buffer.getLong();
                highs[row] = buffer.getLong();
            }
            into.narrow();
        }
    }

    /** Measures the bounds as it goes, which is much quicker on ints than on longs. */
    private static void unpackNarrow(byte[] bytes, int width, LongVector into) {
        long[] values = into.values();
        int lower = Integer.MAX_VALUE;
        int upper = Integer.MIN_VALUE;
        for (int row = 0, count = into.size(); row < count; row++) {
            int value = width == Byte.BYTES
                    ? bytes[row]
                    : width == Short.BYTES
                            ? Words.readShort(bytes, row * Short.BYTES)
                            : Words.readInt(bytes, row * Integer.BYTES);
            values[row] = value;
            lower = Math.min(lower, value);
            upper = Math.max(upper, value);
        }
        into.setBounds(lower, upper);
    }

    private static int widthOf(long[] values, int count) {
        long magnitudes = 0;
        for (int row = 0; row < count; row++) {
            magnitudes |= values[row] ^ (values[row] >> 63);
        }
        if (magnitudes <= Short.MAX_VALUE) {
            return magnitudes <= Byte.MAX_VALUE ? Byte.BYTES : Short.BYTES;
        }
        return magnitudes <= Integer.MAX_VALUE ? Integer.BYTES : Long.BYTES;
    }
}
