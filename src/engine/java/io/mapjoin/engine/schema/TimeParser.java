package io.mapjoin.engine.schema;

import static io.mapjoin.engine.schema.EpochTime.INVALID;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.Swar;
import java.time.Month;
import java.util.Arrays;

/**
 * Parses dates and times from UTF-8 text. The notation is recognized in each value, so only the order of day and month
 * is a parameter. A time with an offset is converted to UTC. Each thread needs its own instance.
 */
public final class TimeParser {
    /** The years of a date without separators. The range excludes most serial numbers and epoch seconds. */
    private static final int MIN_COMPACT_YEAR = 1600;

    private static final int MAX_COMPACT_YEAR = 2399;
    private static final TokenSet DATE_SEPARATORS = new TokenSet(Arrays.asList("-", "/", ".", ", ", " ", "年", "月"));
    private static final TokenSet CLOCK_PREFIXES = new TokenSet(Arrays.asList("T", "t", ", ", " ", "_"));
    private static final TokenSet MONTH_SUFFIXES = new TokenSet(Arrays.asList("月"));
    private static final TokenSet DATE_SUFFIXES = new TokenSet(Arrays.asList("日"));
    private static final TokenSet UTC_NAMES = new TokenSet(Arrays.asList("Z", "z", "UTC", "GMT"));
    private static final TokenSet MORNING_SUFFIXES = new TokenSet(Arrays.asList("AM", "am", "a.m."));
    private static final TokenSet AFTERNOON_SUFFIXES = new TokenSet(Arrays.asList("PM", "pm", "p.m."));
    private static final String[] MONTH_NAMES =
            Arrays.stream(Month.values()).map(Month::name).toArray(String[]::new);

    private final DateOrder dateOrder;
    private byte[] data = new byte[0];
    private int position;
    private int end;
    private boolean hasDay;
    private boolean hasClock;
    private boolean hasOffset;
    private boolean usesDateOrder;

    public TimeParser(DateOrder dateOrder) {
        this.dateOrder = dateOrder;
    }

    /** Returns the microseconds since 1970 of {@code text}, or {@link EpochTime#INVALID}. */
    public long parseText(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return parseTime(bytes, 0, bytes.length);
    }

    /** Returns false if the last parsed value was a month, such as {@code 2020-05}. */
    public boolean hasDay() {
        return hasDay;
    }

    /** Returns true if the last parsed value had a time of day. */
    public boolean hasClock() {
        return hasClock;
    }

    /** Returns true if the last parsed value had a UTC offset. */
    public boolean hasOffset() {
        return hasOffset;
    }

    /** Returns true if the last parsed value's notation does not show the order of day and month. */
    public boolean usesDateOrder() {
        return usesDateOrder;
    }

    /** Returns the microseconds since 1970 of {@code text[from, to)}, or {@link EpochTime#INVALID}. */
    public long parseTime(byte[] text, int from, int to) {
        long time = from + 3 * Long.BYTES <= text.length ? parseWords(text, from, to - from) : INVALID;
        return time != INVALID ? time : parseBytes(text, from, to);
    }

    /**
     * Parses the two commonest notations a word at a time: yyyyMMdd[HH[mm[ss]]] and yyyy-MM-dd[THH:mm[:ss]], also with
     * a space for the T. Returns {@link EpochTime#INVALID} for all other text.
     */
    private long parseWords(byte[] text, int from, int length) {
        long date = Swar.getWord(text, from);
        long clock = Swar.getWord(text, from + Long.BYTES);
        int clockDigitCount = length - Long.BYTES;
        if (text[from + 4] == '-' && text[from + 7] == '-' && hasIsoEnding(text, from, length)) {
            date = (date & 0xFFFFFFFFL) | ((date >>> 8) & 0xFFFF00000000L) | (clock << 48);
            long parts = Swar.getWord(text, from + 11);
            clock = (parts & 0xFFFF) | ((parts >>> 8) & 0xFFFF0000L) | ((parts >>> 16) & 0xFFFF00000000L);
            clockDigitCount = (length - 10) / 3 * 2;
        } else if ((clockDigitCount & ~6) != 0) {
            return INVALID;
        }
        date ^= DigitWords.ASCII_ZEROS;
        clock = (clock ^ DigitWords.ASCII_ZEROS) & ((1L << (Byte.SIZE * clockDigitCount)) - 1);
        long datePairs = DigitWords.toPairs(date);
        int year = 100 * DigitWords.getPair(datePairs, 0) + DigitWords.getPair(datePairs, 1);
        if (!DigitWords.hasOnlyDigits(date)
                || !DigitWords.hasOnlyDigits(clock)
                || year < MIN_COMPACT_YEAR
                || year > MAX_COMPACT_YEAR) {
            return INVALID;
        }
        hasDay = true;
        usesDateOrder = false;
        hasClock = clockDigitCount > 0;
        hasOffset = false;
        long clockPairs = DigitWords.toPairs(clock);
        return EpochTime.addOffset(
                EpochTime.ofDate(year, DigitWords.getPair(datePairs, 2), DigitWords.getPair(datePairs, 3)),
                EpochTime.ofClock(
                        DigitWords.getPair(clockPairs, 0),
                        DigitWords.getPair(clockPairs, 1),
                        DigitWords.getPair(clockPairs, 2)));
    }

    /** Returns true if the ISO date at {@code from} ends the text or is followed by the separators of a time of day. */
    private static boolean hasIsoEnding(byte[] text, int from, int length) {
        return length == 10
                || ((length == 16 || (length == 19 && text[from + 16] == ':'))
                        && (text[from + 10] == 'T' || text[from + 10] == ' ')
                        && text[from + 13] == ':');
    }

    private long parseBytes(byte[] text, int from, int to) {
        reset(text, from, to);
        int digitCount = countDigits();
        long date = digitCount >= 6 ? readCompactDate(digitCount) : readDelimitedDate(digitCount);
        if (position == end || date == INVALID) {
            return date;
        }
        hasClock = digitCount > 8 || skipToken(CLOCK_PREFIXES);
        return hasClock ? EpochTime.addOffset(date, readClock()) : INVALID;
    }

    /** Returns the microseconds since midnight of a time of day without a date, or {@link EpochTime#INVALID}. */
    public long parseClock(byte[] text, int from, int to) {
        reset(text, from, to);
        return readClock();
    }

    private void reset(byte[] text, int from, int to) {
        data = text;
        position = from;
        end = to;
        hasDay = true;
        hasClock = false;
        hasOffset = false;
        usesDateOrder = false;
    }

    /** Reads yyyyMM or yyyyMMdd from a run of {@code digitCount} digits, which may continue with the time of day. */
    private long readCompactDate(int digitCount) {
        int year = 100 * readDigitPair() + readDigitPair();
        int month = readDigitPair();
        hasDay = digitCount > 6;
        return digitCount % 2 != 0 || year < MIN_COMPACT_YEAR || year > MAX_COMPACT_YEAR
                ? INVALID
                : EpochTime.ofDate(year, month, digitCount == 6 ? 1 : readDigitPair());
    }

    private long readDelimitedDate(int firstDigitCount) {
        if (firstDigitCount == 4) {
            return readYearFirstDate();
        }
        int first = readDayOrMonth(firstDigitCount);
        boolean hasPoints = position < end && data[position] == '.';
        boolean hasSeparator = skipToken(DATE_SEPARATORS);
        int secondDigitCount = countDigits();
        int second = readDayOrMonth(secondDigitCount);
        if (!hasSeparator || !skipToken(DATE_SEPARATORS) || countDigits() != 4) {
            return INVALID;
        }
        int year = readInteger(4);
        if (firstDigitCount == 0 || secondDigitCount == 0) {
            return firstDigitCount == secondDigitCount
                    ? INVALID
                    : firstDigitCount == 0
                            ? EpochTime.ofDate(year, first, second)
                            : EpochTime.ofDate(year, second, first);
        }
        usesDateOrder = !hasPoints;
        if (hasPoints || dateOrder == DateOrder.DAY_FIRST) {
            return EpochTime.ofDate(year, second, first);
        }
        return dateOrder == DateOrder.MONTH_FIRST ? EpochTime.ofDate(year, first, second) : INVALID;
    }

    private long readYearFirstDate() {
        int year = readInteger(4);
        boolean hasPoints = position < end && data[position] == '.';
        int month = skipToken(DATE_SEPARATORS) ? readDayOrMonth(countDigits()) : -1;
        boolean endsWithMonth = position == end || MONTH_SUFFIXES.contains(data, position, end);
        boolean hasSeparator = skipToken(DATE_SEPARATORS);
        if (endsWithMonth) {
            hasDay = false;
            // A value such as 2020.5 is a decimal year, not a month.
            return hasPoints ? INVALID : EpochTime.ofDate(year, month, 1);
        }
        int dayDigitCount = countDigits();
        int day = hasSeparator && dayDigitCount > 0 ? readDayOrMonth(dayDigitCount) : -1;
        skipToken(DATE_SUFFIXES);
        return EpochTime.ofDate(year, month, day);
    }

    /** Reads one or two digits, or an English month name of at least three letters. Returns -1 for other text. */
    private int readDayOrMonth(int digitCount) {
        if (digitCount > 0) {
            return digitCount <= 2 ? readInteger(digitCount) : -1;
        }
        for (int monthIndex = 0; monthIndex < MONTH_NAMES.length; monthIndex++) {
            String name = MONTH_NAMES[monthIndex];
            int length = 0;
            while (length < Math.min(name.length(), end - position)
                    && (data[position + length] & ~0x20) == name.charAt(length)) {
                length++;
            }
            if (length >= 3) {
                position += length;
                return monthIndex + 1;
            }
        }
        return -1;
    }

    /** Reads the remaining text as a time of day, with or without colons, and with an optional offset. */
    private long readClock() {
        int digitCount = countDigits();
        if (digitCount == 0 || digitCount > 6) {
            return INVALID;
        }
        int hour = readInteger(2 - digitCount % 2);
        int minute = digitCount > 2 ? readDigitPair() : readClockPart();
        int second = digitCount > 4 ? readDigitPair() : readClockPart();
        if (position == end) {
            return EpochTime.ofClock(hour, minute, second);
        }
        boolean hasSeconds =
                digitCount > 4 || (position >= 6 && data[position - 3] == ':' && data[position - 6] == ':');
        long fraction = hasSeconds ? readFraction() : 0;
        skipByte(' ');
        if (skipToken(MORNING_SUFFIXES)) {
            hour = hour > 12 ? -1 : hour % 12;
        } else if (skipToken(AFTERNOON_SUFFIXES)) {
            hour = hour > 12 ? -1 : hour % 12 + 12;
        }
        long clock = EpochTime.ofClock(hour, minute, second);
        long offset = readUtcOffset();
        return clock == INVALID || offset == INVALID || position != end ? INVALID : clock + fraction - offset;
    }

    /** Reads a colon and two digits. Returns 0 if there is no colon, and -1 if the digits are malformed. */
    private int readClockPart() {
        return !skipByte(':') ? 0 : countDigits() == 2 ? readDigitPair() : -1;
    }

    /** Reads the fraction of a second in microseconds. Further digits are dropped. */
    private long readFraction() {
        long micros = 0;
        if (skipByte('.') || skipByte(',')) {
            long weight = EpochTime.MICROS_PER_SECOND;
            for (int count = countDigits(); count > 0; count--) {
                weight /= 10;
                micros += weight * readInteger(1);
            }
        }
        return micros;
    }

    private long readUtcOffset() {
        skipByte(' ');
        hasOffset = skipToken(UTC_NAMES);
        int sign = skipByte('+') ? 1 : skipByte('-') ? -1 : 0;
        if (sign == 0) {
            return 0;
        }
        hasOffset = true;
        int digitCount = countDigits();
        if (digitCount == 0 || digitCount > 4) {
            return INVALID;
        }
        int hours = readInteger(2 - digitCount % 2);
        long offset = EpochTime.ofClock(hours, digitCount > 2 ? readDigitPair() : readClockPart(), 0);
        return offset == INVALID || hours > 18 ? INVALID : sign * offset;
    }

    private int countDigits() {
        int offset = position;
        while (offset < end && NumberParser.isDigit(data[offset])) {
            offset++;
        }
        return offset - position;
    }

    private int readDigitPair() {
        position += 2;
        return 10 * (data[position - 2] - '0') + data[position - 1] - '0';
    }

    private int readInteger(int digitCount) {
        int value = 0;
        for (int count = 0; count < digitCount; count++) {
            value = 10 * value + data[position++] - '0';
        }
        return value;
    }

    private boolean skipByte(char expected) {
        boolean matches = position < end && data[position] == expected;
        position += matches ? 1 : 0;
        return matches;
    }

    private boolean skipToken(TokenSet tokens) {
        int length = tokens.matchPrefix(data, position, end);
        position += length;
        return length > 0;
    }
}
