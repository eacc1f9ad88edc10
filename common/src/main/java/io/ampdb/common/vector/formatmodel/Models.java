package io.ampdb.common.vector.formatmodel;

import com.google.common.base.Ascii;
import io.ampdb.common.model.error.AmpException;
import io.ampdb.common.model.error.ErrorCode;

/** What the models of dates and of numbers share. */
final class Models {
    private Models() {}

    static boolean begins(String model, String letters) {
        return model.regionMatches(true, 0, letters, 0, letters.length());
    }

    static AmpException invalid(String model, String reason) {
        return new AmpException(
                ErrorCode.INVALID_FORMAT,
                "The format model '%s' is not valid: %s.".formatted(Ascii.truncate(model, 60, "..."), reason),
                "docs/functions.md lists its elements. Other text stands in double quotes.");
    }

    /** Copies bytes, and returns where they end. */
    static int put(byte[] bytes, byte[] text, int at) {
        for (int i = 0; i < bytes.length; i++) {
            text[at + i] = bytes[i];
        }
        return at + bytes.length;
    }

    static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }
}
