package io.mapjoin.engine.schema;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Calendar arithmetic on microseconds since 1970, without allocation. Years are 1 to 9999. */
public final class EpochTime {
    /** The result for fields or text that are not a valid time. */
    public static final long INVALID = Long.MIN_VALUE;

    public static final long MICROS_PER_SECOND = 1_000_000;
    public static final long MICROS_PER_MINUTE = 60 * MICROS_PER_SECOND;
    public static final long MICROS_PER_HOUR = 60 * MICROS_PER_MINUTE;
    public static final long MICROS_PER_DAY = 24 * MICROS_PER_HOUR;

    private static final int MAX_YEAR = 9999;

    /** The epoch day of January 1 of each year. */
    private static final int[] YEAR_STARTS = new int[MAX_YEAR + 2];

    /** The days before each month and the days in the year, for a common year and then for a leap year. */
    private static final int[] MONTH_STARTS = new int[2 * 13];

    static {
        YEAR_STARTS[0] = (int) LocalDate.of(0, 1, 1).toEpochDay();
        for (int year = 0; year <= MAX_YEAR; year++) {
            YEAR_STARTS[year + 1] = YEAR_STARTS[year] + (Year.isLeap(year) ? 366 : 365);
        }
        for (int month = 1; month <= 12; month++) {
            MONTH_STARTS[month] = MONTH_STARTS[month - 1] + Month.of(month).length(false);
            MONTH_STARTS[13 + month] =
                    MONTH_STARTS[12 + month] + Month.of(month).length(true);
        }
    }

    private EpochTime() {}

    /** Returns the start of the day, or {@link #INVALID}. */
    public static long ofDate(int year, int month, int day) {
        if (year < 1 || year > MAX_YEAR || month < 1 || month > 12 || day < 1) {
            return INVALID;
        }
        int monthIndex = getFirstMonthIndex(year) + month - 1;
        int dayOfYear = MONTH_STARTS[monthIndex] + day - 1;
        return dayOfYear < MONTH_STARTS[monthIndex + 1] && day <= 31
                ? (YEAR_STARTS[year] + dayOfYear) * MICROS_PER_DAY
                : INVALID;
    }

    private static int getFirstMonthIndex(int year) {
        return 13 * (YEAR_STARTS[year + 1] - YEAR_STARTS[year] - 365);
    }

    /** Returns the microseconds since midnight, or {@link #INVALID}. Hour 24 is the end of the day. */
    static long ofClock(int hour, int minute, int second) {
        int secondOfDay = 3600 * hour + 60 * minute + second;
        return (hour | minute | second) < 0 || hour > 24 || minute > 59 || second > 59 || secondOfDay > 24 * 3600
                ? INVALID
                : secondOfDay * MICROS_PER_SECOND;
    }

    /** Returns the sum, or {@link #INVALID} if an operand is invalid or the sum is outside the supported years. */
    static long addOffset(long time, long offset) {
        boolean isValid = time != INVALID
                && offset != INVALID
                && time + offset >= YEAR_STARTS[1] * MICROS_PER_DAY
                && time + offset < YEAR_STARTS[MAX_YEAR + 1] * MICROS_PER_DAY;
        return isValid ? time + offset : INVALID;
    }

    /** Returns the date of {@code epochDay} as the decimal number yyyyMMdd. */
    static int toDateDigits(int epochDay) {
        // A cycle of 400 years has 146,097 days, so the estimate is at most one year too low.
        int year = (int) (400L * (epochDay - YEAR_STARTS[0] - 2) / 146_097);
        year += epochDay >= YEAR_STARTS[year + 1] ? 1 : 0;
        int dayOfYear = epochDay - YEAR_STARTS[year];
        int firstMonthIndex = getFirstMonthIndex(year);
        int monthIndex = dayOfYear / 32;
        monthIndex += dayOfYear >= MONTH_STARTS[firstMonthIndex + monthIndex + 1] ? 1 : 0;
        return 10_000 * year + 100 * (monthIndex + 1) + dayOfYear - MONTH_STARTS[firstMonthIndex + monthIndex] + 1;
    }

    public static long of(LocalDateTime time) {
        return time.toEpochSecond(ZoneOffset.UTC) * MICROS_PER_SECOND + time.get(ChronoField.MICRO_OF_SECOND);
    }

    public static LocalDateTime toLocalDateTime(long micros) {
        return LocalDateTime.ofEpochSecond(
                Math.floorDiv(micros, MICROS_PER_SECOND),
                1000 * (int) Math.floorMod(micros, MICROS_PER_SECOND),
                ZoneOffset.UTC);
    }
}
