package io.ampdb.common.vector.scalar;

import com.google.common.math.LongMath;
import java.math.RoundingMode;

/** Writes whole numbers that are not negative as ASCII digits. Each method returns where they end. */
public final class Digits {
    private Digits() {}

    public static int put(long number, byte[] text, int at) {
        return putLast(number, LongMath.log10(number | 1, RoundingMode.FLOOR) + 1, text, at);
    }

    /** Exactly so many, with zeros first if need be. */
    public static int putLast(long number, int count, byte[] text, int at) {
        long rest = number;
        for (int i = count - 1; i >= 0; i--, rest /= 10) {
            text[at + i] = (byte) ('0' + rest % 10);
        }
        return at + count;
    }
}
