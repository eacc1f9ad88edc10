package io.ampdb.cli.load.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches text eight bytes at a time. */
final class ByteSearch {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    private ByteSearch() {}

    /** The first position from {@code from} that holds {@code wanted}, LF or CR, or else {@code to}. */
    static int nextOrLineEnd(byte[] text, int from, int to, byte wanted) {
        return nextOrLineEnd(text, from, to, wanted, false);
    }

    /** The same, but it may also stop at a byte that is not ASCII. */
    static int nextOrLineEnd(byte[] text, int from, int to, byte wanted, boolean orBeyondAscii) {
        long beyondAscii = orBeyondAscii ? HIGH_BITS : 0;
        long wantedWord = LOW_BITS * wanted;
        int position = from;
        for (; position <= to - Long.BYTES; position += Long.BYTES) {
            long word = (long) WORDS.get(text, position);
            long found = zeroBytes(word ^ wantedWord)
                    | zeroBytes(word ^ (LOW_BITS * '\n'))
                    | zeroBytes(word ^ (LOW_BITS * '\r'))
                    | (word & beyondAscii);
            if (found != 0) {
                return position + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        while (position < to
                && text[position] != wanted
                && !isLineEnd(text[position])
                && (text[position] & beyondAscii) == 0) {
            position++;
        }
        return position;
    }

    /** The lowest set bit is in the lowest zero byte. Borrows can set higher bits falsely. */
    private static long zeroBytes(long word) {
        return (word - LOW_BITS) & ~word & HIGH_BITS;
    }

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    /** The position after the line end that starts at {@code position}. */
    static int afterLineEnd(byte[] text, int position, int to) {
        return text[position] == '\r' && position + 1 < to && text[position + 1] == '\n' ? position + 2 : position + 1;
    }
}
