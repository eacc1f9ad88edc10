package io.ampdb.common.vector.scalar;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Works on eight bytes at a time, held in a long with the first byte lowest. */
public final class Words {
    /** Multiplied by a byte, this repeats it eight times. */
    public static final long EVERY_BYTE = 0x0101_0101_0101_0101L;

    public static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle SHORTS =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

    static {
        // A start-up cache may have a loop compiled before its first run, and an unlinked handle then stays a call.
        byte[] sample = new byte[Long.BYTES];
        write(sample, 0, read(sample, 0));
        writeInt(sample, 0, readInt(sample, 0));
        writeShort(sample, 0, readShort(sample, 0));
    }

    private Words() {}

    public static long read(byte[] data, int at) {
        return (long) LONGS.get(data, at);
    }

    /** Reads up to eight of the {@code available} bytes, and takes the rest from {@code padding}. */
    public static long read(byte[] data, int at, int available, long padding) {
        if (available >= Long.BYTES) {
            return read(data, at);
        }
        if (available <= 0) {
            return padding;
        }
        long word = at <= data.length - Long.BYTES ? read(data, at) : readBytes(data, at, available);
        long beyond = -1L << (available * Byte.SIZE);
        return (word & ~beyond) | (padding & beyond);
    }

    public static void write(byte[] data, int at, long word) {
        LONGS.set(data, at, word);
    }

    public static int readInt(byte[] data, int at) {
        return (int) INTS.get(data, at);
    }

    public static void writeInt(byte[] data, int at, int value) {
        INTS.set(data, at, value);
    }

    public static short readShort(byte[] data, int at) {
        return (short) SHORTS.get(data, at);
    }

    public static void writeShort(byte[] data, int at, short value) {
        SHORTS.set(data, at, value);
    }

    /** Copies bytes, and may overwrite the sixteen that follow them in the target: short strings then take no call. */
    public static void copyAhead(byte[] source, int from, byte[] target, int at, int length) {
        int twoWords = 2 * Long.BYTES;
        if (length <= twoWords && from <= source.length - twoWords && at <= target.length - twoWords) {
            write(target, at, read(source, from));
            write(target, at + Long.BYTES, read(source, from + Long.BYTES));
        } else {
            System.arraycopy(source, from, target, at, length);
        }
    }

    /** Whether two stretches of one length have the same bytes. Short ones take no call. */
    public static boolean equal(byte[] a, int aStart, byte[] b, int bStart, int length) {
        if (length > 4 * Long.BYTES) {
            return Arrays.equals(a, aStart, aStart + length, b, bStart, bStart + length);
        }
        long difference = 0;
        for (int done = 0; done < length; done += Long.BYTES) {
            difference |= read(a, aStart + done, length - done, 0) ^ read(b, bStart + done, length - done, 0);
        }
        return difference == 0;
    }

    /** The high bit of exactly those bytes that are the same in both words. */
    public static long equalBytes(long a, long b) {
        long difference = a ^ b;
        return ~(((difference & ~HIGH_BITS) + ~HIGH_BITS) | difference) & HIGH_BITS;
    }

    /** The high bit of exactly those bytes of a word that are the same in any of three others, which are all ASCII. */
    public static long equalToAny(long word, long a, long b, long c) {
        long low = word & ~HIGH_BITS;
        return ~((((low ^ a) + ~HIGH_BITS) & ((low ^ b) + ~HIGH_BITS) & ((low ^ c) + ~HIGH_BITS)) | word) & HIGH_BITS;
    }

    /** Gathers the high bits of a word that has no others, the first byte's lowest. */
    public static byte bitPerByte(long highBits) {
        return (byte) ((highBits * 0x0002_0408_1020_4081L) >>> 56);
    }

    /** The high bit of the bytes from {@code first} to {@code last}, in a word that is all ASCII. */
    public static long bytesBetween(long asciiWord, char first, char last) {
        return (asciiWord + (0x80 - first) * EVERY_BYTE) & ~(asciiWord + (0x7F - last) * EVERY_BYTE) & HIGH_BITS;
    }

    /** Writes the place of each bit that is set, counting from a base, and returns where they end. */
    public static int listBits(long bits, int base, int[] into, int from) {
        int at = from;
        for (long left = bits; left != 0; left &= left - 1) {
            into[at++] = base + Long.numberOfTrailingZeros(left);
        }
        return at;
    }

    /** 1 or 0. */
    public static int flag(boolean set) {
        return set ? 1 : 0;
    }

    /** 1 or 0, without a branch. */
    public static int isNonZero(long word) {
        return (int) ((word | -word) >>> 63);
    }

    /** The position of the first byte in which any bit is set. */
    public static int firstByte(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }

    /** The number that eight ASCII digits spell, or -1 if a byte is no digit. */
    public static int eightDigits(long word) {
        if ((word & HIGH_BITS) != 0 || bytesBetween(word, '0', '9') != HIGH_BITS) {
            return -1;
        }
        long fours = valuesOfFourDigits(word);
        return (int) (fours * 10_000 + (fours >>> 32));
    }

    /** The numbers that each half of a word spells, as the halves of a long. Each byte must be a digit, or 0. */
    static long valuesOfFourDigits(long word) {
        long ones = word & (0x0F * EVERY_BYTE);
        long pairs = (ones * 10 + (ones >>> 8)) & 0x00FF_00FF_00FF_00FFL;
        return (pairs * 100 + (pairs >>> 16)) & 0x0000_FFFF_0000_FFFFL;
    }

    /** Scrambles a word, one to one and keeping 0: the output function of SplitMix64. Row hashes rest on it. */
    public static long mix(long word) {
        long mixed = word * 0x9E37_79B9_7F4A_7C15L;
        mixed = (mixed ^ (mixed >>> 30)) * 0xBF58_476D_1CE4_E5B9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94D0_49BB_1331_11EBL;
        return mixed ^ (mixed >>> 31);
    }

    private static long readBytes(byte[] data, int at, int count) {
        long word = 0;
        for (int i = count - 1; i >= 0; i--) {
            word = word << Byte.SIZE | (data[at + i] & 0xFF);
        }
        return word;
    }
}
