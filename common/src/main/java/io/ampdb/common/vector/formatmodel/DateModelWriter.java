package io.ampdb.common.vector.formatmodel;

import com.google.common.math.LongMath;
import io.ampdb.common.model.type.SqlType;
import io.ampdb.common.model.type.TypeKind;
import io.ampdb.common.vector.formatmodel.DateModel.Piece;
import io.ampdb.common.vector.scalar.BusinessCalendar;
import io.ampdb.common.vector.scalar.BusinessCalendar.Span;
import io.ampdb.common.vector.scalar.Dates;
import io.ampdb.common.vector.scalar.Digits;
import io.ampdb.common.vector.scalar.Int128;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes dates and times by a model. */
public final class DateModelWriter {
    private static final int NANO_DIGITS = 9;

    private final Piece[] pieces;

    /** The type is that of the clock's reading, so {@code zoned} says whether there is an offset to go with it. */
    public DateModelWriter(DateModel model, SqlType type, boolean zoned) {
        if (model.showsZone() && !zoned) {
            throw model.invalid("the value has no time zone");
        }
        List<Piece> all = new ArrayList<>();
        for (Piece piece : model.pieces()) {
            if (type.kind() == TypeKind.TIME && piece.element().compareTo(Element.HOUR) < 0) {
                throw model.invalid("a TIME has no date");
            }
            if (piece.digits() != DateModel.OWN_DIGITS) {
                all.add(piece);
                continue;
            }
            // As in Teradata, FF brings its own point, so that both can be missing.
            if (!all.isEmpty()
                    && all.getLast().element() == Element.PUNCTUATION
                    && all.getLast().words().getFirst()[0] == '.') {
                all.removeLast();
            }
            if (type.scale() > 0) {
                all.add(new Piece(Element.PUNCTUATION, 0, List.of(new byte[] {'.'}), false, false));
                all.add(new Piece(Element.FRACTION, type.scale(), List.of(), false, false));
            }
        }
        pieces = all.toArray(Piece[]::new);
    }

    public int maxBytes() {
        return Stream.of(pieces)
                .mapToInt(piece -> piece.words().stream()
                        .mapToInt(word -> word.length)
                        .max()
                        .orElse(piece.digits()))
                .sum();
    }

    /** Writes a time or timestamp, or a date as its midnight, and returns where it ends. */
    public int write(long micros, long offsetMinutes, byte[] text, int start) {
        long date = Dates.dateOf(micros);
        long time = Dates.timeOf(micros);
        int civil = Dates.civil(date);
        int at = start;
        for (Piece piece : pieces) {
            long value = valueOf(piece, date, civil, time, offsetMinutes);
            at = piece.digits() == 0
                    ? Models.put(piece.words().get((int) value), text, at)
                    : Digits.putLast(value, digitsOf(piece, value), text, at);
        }
        return at;
    }

    private static int digitsOf(Piece piece, long value) {
        if (!piece.minimal() || piece.element() == Element.FRACTION) {
            return piece.digits();
        }
        long shown = value % Int128.powerOfTen(piece.digits());
        return shown == 0 ? 1 : LongMath.log10(shown, RoundingMode.DOWN) + 1;
    }

    /** The number to write, or the position of the word. */
    private static long valueOf(Piece piece, long date, int civil, long time, long offsetMinutes) {
        return switch (piece.element()) {
            case CENTURY -> (Dates.year(civil) + 99) / 100;
            case YEAR, NEAR_YEAR -> Dates.year(civil);
            case ISO_YEAR -> BusinessCalendar.ISO.number(Span.YEAR, Span.CALENDAR, date);
            case QUARTER -> (Dates.month(civil) + 2) / 3;
            case MONTH -> Dates.month(civil);
            case MONTH_NAME -> Dates.month(civil) - 1L;
            case WEEK_OF_YEAR -> BusinessCalendar.COMPATIBLE.number(Span.WEEK, Span.YEAR, date);
            case ISO_WEEK -> BusinessCalendar.ISO.number(Span.WEEK, Span.YEAR, date);
            case WEEK_OF_MONTH -> (Dates.day(civil) + 6) / 7;
            case DAY -> Dates.day(civil);
            case DAY_OF_YEAR -> BusinessCalendar.TERADATA.number(Span.DAY, Span.YEAR, date);
            case JULIAN_DAY -> date + Element.JULIAN_EPOCH;
            case WEEKDAY -> BusinessCalendar.weekday(date) + 1L;
            case WEEKDAY_NAME -> BusinessCalendar.weekday(date);
            case HOUR -> time / Dates.MICROS_PER_HOUR;
            case HOUR_OF_HALF -> (time / Dates.MICROS_PER_HOUR + 11) % 12 + 1;
            case HALF_OF_DAY -> 2 * time / Dates.MICROS_PER_DAY;
            case MINUTE -> time / Dates.MICROS_PER_MINUTE % 60;
            case SECOND -> time / Dates.MICROS_PER_SECOND % 60;
            case SECOND_OF_DAY -> time / Dates.MICROS_PER_SECOND;
            case FRACTION -> time * 1000 / Int128.powerOfTen(NANO_DIGITS - piece.digits());
            case ZONE_SIGN -> offsetMinutes < 0 ? 1 : 0;
            case ZONE_HOUR -> Math.abs(offsetMinutes) / 60;
            case ZONE_MINUTE -> Math.abs(offsetMinutes) % 60;
            case ERA, PUNCTUATION, QUOTED -> 0;
        };
    }
}
