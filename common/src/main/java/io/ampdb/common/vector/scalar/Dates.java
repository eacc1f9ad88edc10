package io.ampdb.common.vector.scalar;

/**
 * The proleptic Gregorian calendar, for the years 1 to 9999, without objects. A date is a count of days from 1970-01-01;
 * its <em>civil</em> form packs the year, month and day into one int. No input makes these methods throw.
 */
public final class Dates {
    public static final int MIN_YEAR = 1;
    public static final int MAX_YEAR = 9999;
    public static final int MIN_DAY = -719_162;
    public static final int MAX_DAY = 2_932_896;

    /** The most digits that a time has after the point. */
    public static final int FRACTION_DIGITS = 6;

    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    /** What the methods that check their arguments give for a date that does not exist. */
    public static final long INVALID = Long.MIN_VALUE;

    // Years are counted from 1 March, which puts the leap day last and makes the month lengths a linear pattern.
    private static final int DAYS_FROM_MARCH_OF_YEAR_0 = 719_468;
    private static final int DAYS_PER_400_YEARS = 146_097;
    private static final int DAYS_PER_4_YEARS = 1461;

    /** Two bits for each month of a common year, from December down to an unused month 0. */
    private static final int DAYS_BEYOND_28 = 0b11_10_11_10_11_11_10_11_10_11_00_11_00;

    private Dates() {}

    public static int civil(long date) {
        int quarterDays = 4 * ((int) date + DAYS_FROM_MARCH_OF_YEAR_0) + 3;
        int quarterDaysOfCentury = (quarterDays % DAYS_PER_400_YEARS) | 3;
        int year = quarterDays / DAYS_PER_400_YEARS * 100 + quarterDaysOfCentury / DAYS_PER_4_YEARS;
        int dayOfYear = (quarterDaysOfCentury % DAYS_PER_4_YEARS) >> 2;
        int monthFromMarch = (5 * dayOfYear + 2) / 153;
        int day = dayOfYear - (153 * monthFromMarch + 2) / 5 + 1;
        int nextYear = (9 - monthFromMarch) >>> 31;
        return (year + nextYear) << 9 | (monthFromMarch + 3 - 12 * nextYear) << 5 | day;
    }

    public static int year(int civil) {
        return civil >> 9;
    }

    public static int month(int civil) {
        return (civil >> 5) & 15;
    }

    public static int day(int civil) {
        return civil & 31;
    }

    /** The date, or {@link #INVALID}. */
    public static long of(long year, int month, int day) {
        if (year < MIN_YEAR || year > MAX_YEAR || month < 1 || month > 12) {
            return INVALID;
        }
        if (day < 1 || day > daysInMonth(year, month)) {
            return INVALID;
        }
        int beforeMarch = (month - 3) >>> 31;
        int years = (int) year - beforeMarch;
        int dayOfYear = (153 * (month - 3 + 12 * beforeMarch) + 2) / 5 + day - 1;
        int centuries = years / 100;
        int days = ((DAYS_PER_4_YEARS * years) >> 2) - centuries + (centuries >> 2) + dayOfYear;
        return (long) days - DAYS_FROM_MARCH_OF_YEAR_0;
    }

    /** The date of a day counted from 1 January, or {@link #INVALID}. */
    public static long ofYearDay(int year, int dayOfYear) {
        long first = of(year, 1, 1);
        long date = first + dayOfYear - 1;
        return first != INVALID && year(civil(date)) == year ? date : INVALID;
    }

    public static int daysInMonth(long year, int month) {
        // Without branches, which a column of dates would keep mispredicting.
        int leapDay = 1 - Words.isNonZero((month ^ 2) | (year & (year % 100 == 0 ? 15 : 3)));
        return 28 + ((DAYS_BEYOND_28 >> (2 * month)) & 3) + leapDay;
    }

    public static boolean isLastOfMonth(int civil) {
        return day(civil) == daysInMonth(year(civil), month(civil));
    }

    /** Teradata's integer for a date: 2024-03-15 is 1240315. */
    public static long toInteger(long date) {
        int civil = civil(date);
        return (year(civil) - 1900) * 10_000L + month(civil) * 100L + day(civil);
    }

    /** The date for one of Teradata's integers, or {@link #INVALID}. */
    public static long fromInteger(long integer) {
        int monthAndDay = Math.floorMod(integer, 10_000);
        return of(Math.floorDiv(integer, 10_000) + 1900, monthAndDay / 100, monthAndDay % 100);
    }

    public static long dateOf(long timestamp) {
        return Math.floorDiv(timestamp, MICROS_PER_DAY);
    }

    /** The time of day of a timestamp, or of a time. */
    public static long timeOf(long timestamp) {
        return Math.floorMod(timestamp, MICROS_PER_DAY);
    }

    /** The point and the first digits of a fraction of a second, or nothing for no places. */
    static String spellFraction(long micros, int places) {
        return places == 0
                ? ""
                : "." + Long.toString(MICROS_PER_SECOND + micros).substring(1, 1 + places);
    }
}
