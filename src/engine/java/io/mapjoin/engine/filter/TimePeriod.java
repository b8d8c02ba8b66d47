package io.mapjoin.engine.filter;

import io.mapjoin.engine.schema.EpochTime;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The year, month, day, hour, minute or second that a user entered, in microseconds since 1970. */
public final class TimePeriod {
    private static final Pattern DELIMITED_PATTERN = Pattern.compile(
            "(\\d{4})(?:[-/.年](\\d\\d?)(?:[-/.月](\\d\\d?)(?:[T 日]+(\\d\\d?)(?::(\\d\\d)(?::(\\d\\d))?)?Z?)?)?)?[年月日]?");
    private static final Pattern DIGITS_PATTERN =
            Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)?(\\d\\d)?(\\d\\d)?(\\d\\d)?");
    private static final List<ChronoUnit> FIELD_UNITS = Arrays.asList(
            ChronoUnit.YEARS,
            ChronoUnit.MONTHS,
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS);

    public final long firstMicros;

    /** The inclusive end. */
    public final long lastMicros;

    private TimePeriod(LocalDateTime start, ChronoUnit unit) {
        firstMicros = EpochTime.of(start);
        lastMicros = EpochTime.of(start.plus(1, unit)) - 1;
    }

    /** Parses any precision from {@code 1950} to {@code 1950-05-15 18:00:00}, with or without delimiters. */
    public static Optional<TimePeriod> parse(String text) {
        Matcher matcher = DELIMITED_PATTERN.matcher(text.trim());
        if (!matcher.matches() && !matcher.usePattern(DIGITS_PATTERN).matches()) {
            return Optional.empty();
        }
        int[] fields = {0, 1, 1, 0, 0, 0};
        int fieldCount = 0;
        for (; fieldCount < fields.length && matcher.group(fieldCount + 1) != null; fieldCount++) {
            fields[fieldCount] = Integer.parseInt(matcher.group(fieldCount + 1));
        }
        try {
            LocalDateTime start = LocalDateTime.of(fields[0], fields[1], fields[2], fields[3], fields[4], fields[5]);
            return Optional.of(new TimePeriod(start, FIELD_UNITS.get(fieldCount - 1)));
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }
}
