package io.ampdb.common.vector.cast;

import io.ampdb.common.model.error.ErrorCode;
import io.ampdb.common.model.expression.Expression.Cast;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.BytesVector;
import io.ampdb.common.vector.Collation;
import io.ampdb.common.vector.Vector;
import io.ampdb.common.vector.kernel.Invocation;
import io.ampdb.common.vector.kernel.Kernel;
import io.ampdb.common.vector.scalar.Latin;
import io.ampdb.common.vector.scalar.Utf8;
import java.util.Arrays;

/** Fits text to a text type, or bytes to a binary type: length, padding and character set. */
final class StringCast implements Kernel {
    private final SqlType to;
    private final boolean cuts;
    private final boolean checksLatin;
    private final boolean text;
    private final byte padding;
    private final String remedy;

    /** A CHAR is held without its blanks, so they come back when it becomes a VARCHAR. A BYTE holds its zeros. */
    private final int paddedLength;

    StringCast(Cast cast) {
        SqlType from = cast.operand().type();
        to = cast.type();
        cuts = cast.rules().cutsStrings();
        checksLatin = to.latin() && !from.latin();
        text = to.kind().isText();
        padding = text ? (byte) ' ' : 0;
        remedy = cast.column() == null
                ? "Convert it to a longer type, or take a part of it with SUBSTRING."
                : "Widen the column, cut the value with SUBSTRING, or in Teradata mode have it cut silently with "
                        + Casts.COMPATIBILITY_SETTING + ".";
        if (from.kind() == TypeKind.CHAR && to.kind() != TypeKind.CHAR) {
            paddedLength = Math.min(from.precision(), to.precision());
        } else {
            paddedLength = to.kind() == TypeKind.BYTE ? to.precision() : 0;
        }
    }

    @Override
    public Vector apply(Invocation call) {
        BytesVector source = call.strings(0);
        if (to.kind().isLargeObject() && source.longest() > SqlType.MAX_LOB_BYTES) {
            checkLimit(call, source);
        }
        if (checksLatin) {
            checkLatin(call, source);
        }
        if (fitsAsItIs(source, call.rowCount()) && needsNoPadding(source, call.rowCount())) {
            return source;
        }
        BytesVector result = call.stringResult();
        if (paddedLength == 0) {
            result.borrow(source.data());
        }
        for (int row = 0; row < call.rowCount(); row++) {
            if (!result.isNull(row)) {
                int length = fittedLength(call, source, row);
                if (paddedLength == 0) {
                    result.point(row, source.starts()[row], length);
                } else {
                    setPadded(result, row, source.data(), source.starts()[row], length);
                }
            }
        }
        return result;
    }

    private static void checkLimit(Invocation call, BytesVector source) {
        for (int row = 0; row < call.rowCount(); row++) {
            if (!source.isNull(row) && source.lengths()[row] > SqlType.MAX_LOB_BYTES) {
                throw call.failure(
                        ErrorCode.LIMIT_EXCEEDED,
                        row,
                        "takes %d bytes, and a %s holds at most %d"
                                .formatted(source.lengths()[row], call.type().kind(), SqlType.MAX_LOB_BYTES),
                        "Split it over several rows.");
            }
        }
    }

    private boolean fitsAsItIs(BytesVector source, int rowCount) {
        byte[] data = source.data();
        int[] starts = source.starts();
        int[] lengths = source.lengths();
        boolean dropsBlanks = to.kind() == TypeKind.CHAR;
        for (int row = 0; row < rowCount; row++) {
            int length = lengths[row];
            if (length > to.precision() || (dropsBlanks && length > 0 && data[starts[row] + length - 1] == ' ')) {
                return false;
            }
        }
        return true;
    }

    private boolean needsNoPadding(BytesVector source, int rowCount) {
        for (int row = 0; paddedLength > 0 && row < rowCount; row++) {
            if (source.length(row, to) < paddedLength) {
                return false;
            }
        }
        return true;
    }

    private int fittedLength(Invocation call, BytesVector source, int row) {
        byte[] data = source.data();
        int start = source.starts()[row];
        int length = source.lengths()[row];
        int kept = text
                ? Utf8.skip(data, start, start + length, to.precision()) - start
                : Math.min(length, to.precision());
        if (kept < length && !cuts && Collation.trimmedLength(data, start, length, padding) > kept) {
            throw call.failure(
                    ErrorCode.STRING_TRUNCATED,
                    row,
                    "has %d %s, too many for %s".formatted(source.length(row, to), text ? "characters" : "bytes", to),
                    remedy);
        }
        return to.kind() == TypeKind.CHAR ? Collation.trimmedLength(data, start, kept, ' ') : kept;
    }

    private void setPadded(BytesVector result, int row, byte[] data, int start, int length) {
        int missing = Math.max(0, paddedLength - (text ? Utf8.countCharacters(data, start, length) : length));
        int at = result.allocate(length + missing);
        System.arraycopy(data, start, result.data(), at, length);
        Arrays.fill(result.data(), at + length, at + length + missing, padding);
        result.point(row, at, length + missing);
    }

    private static void checkLatin(Invocation call, BytesVector source) {
        byte[] data = source.data();
        for (int row = 0; row < call.rowCount(); row++) {
            int end = source.end(row);
            int at = source.isNull(row) ? end : Latin.skip(data, source.starts()[row], end);
            if (at < end) {
                throw call.failure(
                        ErrorCode.UNTRANSLATABLE_CHARACTER,
                        row,
                        "has the character U+%04X, which LATIN lacks"
                                .formatted(Utf8.decode(data, at, Utf8.next(data, at, end))),
                        "Use CHARACTER SET UNICODE.");
            }
        }
    }
}
