package io.ampdb.amp.storage.file;

import io.ampdb.common.vector.scalar.Words;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** A growing array that stored formats are written into. All of them are little-endian. */
public final class ByteSink {
    private byte[] bytes = new byte[256];
    private int size;

    /** The CRC32C of part of a buffer, whose position does not move. */
    public static int checksum(ByteBuffer buffer, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(buffer.slice(from, length));
        return (int) crc.getValue();
    }

    public int size() {
        return size;
    }

    /** Valid until more is added. At least eight bytes past the end may be scribbled on, so that words can be stored whole. */
    public byte[] array() {
        return bytes;
    }

    /** Adds room for the caller to fill, and returns where it starts in {@link #array}. */
    public int extend(int length) {
        int start = size;
        size = Math.addExact(start, length);
        if (bytes.length - Long.BYTES < size) {
            bytes = Arrays.copyOf(bytes, Math.max(size + Long.BYTES, bytes.length + bytes.length / 2));
        }
        return start;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public ByteSink putByte(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
        return this;
    }

    public ByteSink putInt(int value) {
        setInt(extend(Integer.BYTES), value);
        return this;
    }

    public ByteSink putLong(long value) {
        int at = extend(Long.BYTES);
        Words.write(bytes, at, value);
        return this;
    }

    public ByteSink put(byte[] source, int from, int length) {
        int at = extend(length);
        System.arraycopy(source, from, bytes, at, length);
        return this;
    }

    /** Adds zeros, and returns where they start. */
    public int putZeros(int length) {
        int at = extend(length);
        Arrays.fill(bytes, at, size, (byte) 0);
        return at;
    }

    public void setInt(int at, int value) {
        Words.writeInt(bytes, at, value);
    }

    /** The checksum of everything so far. */
    public int checksum() {
        return checksum(buffer(), 0, size);
    }

    /** Shares the array. */
    public ByteBuffer buffer() {
        return ByteBuffer.wrap(bytes, 0, size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
