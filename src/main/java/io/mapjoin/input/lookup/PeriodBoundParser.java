package io.mapjoin.input.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.filter.TimePeriod;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.NullTokens;
import io.mapjoin.engine.schema.TimeParser;
import java.util.regex.Pattern;

/** Parses the first or the last moment of a validity period, in microseconds since 1970. */
final class PeriodBoundParser {
    /** The start of a period that has always been valid. The time before it stands for an unknown time. */
    static final long OPEN_START = Long.MIN_VALUE + 1;

    static final long OPEN_END = Long.MAX_VALUE;

    /** An empty value, a placeholder date such as 99991231, or a word for the present. */
    private static final Pattern OPEN_BOUND_PATTERN = Pattern.compile(
            "(?iu)|-?9{3,}|9999\\D?\\d\\d\\D?\\d\\d.*|\\d\\d?\\D\\d\\d?\\D9999.*|[0./ :-]+|present|current|now|today|open|active|ongoing"
                    + "|heute|aktuell|offen|actuel|actual|atual|至今|現在|现在");

    private static final Pattern YEAR_OR_MONTH_PATTERN = Pattern.compile("(1[6-9]|2[0-3])\\d\\d([-/]\\d\\d?|\\d\\d)?");

    private final TimeParser timeParser;

    PeriodBoundParser(DateOrder dateOrder) {
        timeParser = new TimeParser(dateOrder);
    }

    static boolean isOpen(String text) {
        return NullTokens.isNullToken(text) || OPEN_BOUND_PATTERN.matcher(text).matches();
    }

    /** Returns the bound, or {@link EpochTime#INVALID}. An end includes all of its day, month or year. */
    long parseBound(String text, boolean isEnd) {
        if (text.length() <= "yyyy-MM".length()
                && YEAR_OR_MONTH_PATTERN.matcher(text).matches()) {
            return TimePeriod.parse(text)
                    .map(period -> isEnd ? period.lastMicros : period.firstMicros)
                    .orElse(EpochTime.INVALID);
        }
        byte[] data = text.getBytes(UTF_8);
        long micros = timeParser.parseTime(data, 0, data.length);
        if (micros == EpochTime.INVALID) {
            return !isOpen(text) ? micros : isEnd ? OPEN_END : OPEN_START;
        }
        // Databases write a date with the time 00:00:00.
        return isEnd && micros % EpochTime.MICROS_PER_DAY == 0 ? micros + EpochTime.MICROS_PER_DAY - 1 : micros;
    }
}
