package io.ampdb.common.vector.format;

import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.vector.scalar.Dates;
import io.ampdb.common.vector.scalar.Digits;
import io.ampdb.common.vector.scalar.Int128;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes dates and times in a FORMAT pattern. */
public final class DateTimeWriter {
    private final Piece[] pieces;
    private final boolean twelveHours;

    /** Without a pattern it writes ISO 8601, with a blank before the time. */
    public DateTimeWriter(@Nullable String pattern, SqlType type) {
        List<Piece> parsed = Piece.parse(pattern, type);
        pieces = parsed.toArray(Piece[]::new);
        twelveHours = Piece.has(parsed, Field.HALF_OF_DAY);
    }

    /** The most characters that it writes. */
    public int width() {
        return Arrays.stream(pieces)
                .mapToInt(piece -> piece.field() == Field.LITERAL ? 1 : Math.max(piece.field().digits, piece.detail()))
                .sum();
    }

    /** Writes a time or timestamp, or a date as its midnight. Returns where the text ends. */
    public int write(long micros, byte[] text, int start) {
        long date = Dates.dateOf(micros);
        long time = Dates.timeOf(micros);
        int civil = Dates.civil(date);
        int hour = (int) (time / Dates.MICROS_PER_HOUR);
        int at = start;
        for (Piece piece : pieces) {
            int digits = piece.field().digits;
            at = switch (piece.field()) {
                case YEAR, SHORT_YEAR -> Digits.putLast(Dates.year(civil), digits, text, at);
                case MONTH -> Digits.putLast(Dates.month(civil), digits, text, at);
                case MONTH_NAME -> name(Field.MONTHS.get(Dates.month(civil) - 1), piece, text, at);
                case DAY -> Digits.putLast(Dates.day(civil), digits, text, at);
                case DAY_OF_YEAR -> Digits.putLast(date - Dates.of(Dates.year(civil), 1, 1) + 1, digits, text, at);
                case WEEKDAY_NAME -> name(Field.WEEKDAYS.get(Math.floorMod(date, 7)), piece, text, at);
                case HOUR -> Digits.putLast(twelveHours ? (hour + 11L) % 12 + 1 : hour, digits, text, at);
                case MINUTE -> Digits.putLast(time / Dates.MICROS_PER_MINUTE % 60, digits, text, at);
                case SECOND -> Digits.putLast(time / Dates.MICROS_PER_SECOND % 60, digits, text, at);
                case FRACTION ->
                    Digits.putLast(
                            time / Int128.powerOfTen(Dates.FRACTION_DIGITS - piece.detail()), piece.detail(), text, at);
                case HALF_OF_DAY -> name(Field.HALVES_OF_DAY.get(hour / 12), piece, text, at);
                case LITERAL -> {
                    text[at] = (byte) piece.detail();
                    yield at + 1;
                }
            };
        }
        return at;
    }

    private static int name(String name, Piece piece, byte[] text, int at) {
        int letters = Math.min(name.length(), piece.detail());
        for (int i = 0; i < letters; i++) {
            text[at + i] = (byte) name.charAt(i);
        }
        return at + letters;
    }
}
