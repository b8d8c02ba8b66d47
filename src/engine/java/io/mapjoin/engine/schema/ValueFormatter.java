package io.mapjoin.engine.schema;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.math.BigDecimal;

/**
 * Writes parsed values as text: numbers with a decimal point and no exponent, and times in ISO 8601. Parsing that text
 * by {@link Schema#toParsedSchema} gives the same values. The JDK's formatters would double the time of an export.
 */
public final class ValueFormatter {
    private static final int MAX_FAST_DECIMAL_PLACES = 7;

    /** The exclusive bound of the numbers whose digits fit in one word. */
    private static final int MAX_FAST_MAGNITUDE = 100_000_000;

    /** The length of the longest time, which also exceeds that of every number on the fast path. */
    private static final int MAX_TIME_BYTES = 27;

    private static final long ZERO_DIGITS = Swar.broadcastByte('0');
    private static final long DATE_TEMPLATE = Swar.getWord(Utf8Buffer.of("0000-00-").data, 0);
    private static final long CLOCK_TEMPLATE = Swar.getWord(Utf8Buffer.of("00T00:00").data, 0);
    private static final long SECOND_TEMPLATE = Swar.getWord(Utf8Buffer.of(":00").data, 0);
    private static final long DIGIT_PAIR_MASK = 0xFFFF;

    private ValueFormatter() {}

    /** Appends {@code value}, in the encoding of {@link ColumnVector#values}, of a non-text {@code parsedColumn}. */
    public static void appendValue(Column parsedColumn, long value, Utf8Buffer out) {
        ValueType type = parsedColumn.type();
        if (type == ValueType.DECIMAL) {
            appendDecimal(Double.longBitsToDouble(value), out);
        } else if (type == ValueType.INTEGER) {
            appendInteger(value, out);
        } else {
            appendTime(value, type == ValueType.TIMESTAMP, out);
            if (type == ValueType.TIMESTAMP && parsedColumn.isUtc()) {
                out.append('Z');
            }
        }
    }

    public static String formatValue(Column parsedColumn, long value) {
        Utf8Buffer out = new Utf8Buffer(MAX_TIME_BYTES);
        appendValue(parsedColumn, value, out);
        return out.toString();
    }

    private static void appendInteger(long value, Utf8Buffer out) {
        if (value > -MAX_FAST_MAGNITUDE && value < MAX_FAST_MAGNITUDE) {
            out.length = writeInteger(value < 0, (int) Math.abs(value), out.reserve(MAX_TIME_BYTES), out.length);
        } else {
            appendText(Long.toString(value), out);
        }
    }

    /** Appends the finite {@code value} with the fewest decimal places, at least one, that identify it. */
    public static void appendDecimal(double value, Utf8Buffer out) {
        double magnitude = Math.abs(value);
        for (int places = 1; places <= MAX_FAST_DECIMAL_PLACES && magnitude < MAX_FAST_MAGNITUDE; places++) {
            double factor = NumberParser.POWERS_OF_TEN[places];
            double scaledValue = Math.rint(magnitude * factor);
            if (scaledValue / factor == magnitude) {
                byte[] target = out.reserve(MAX_TIME_BYTES);
                int integerPart = (int) magnitude;
                int offset = writeInteger(value < 0, integerPart, target, out.length);
                out.length = writeFraction((int) (scaledValue - integerPart * factor), places, target, offset);
                return;
            }
        }
        BigDecimal decimal = BigDecimal.valueOf(value).stripTrailingZeros();
        appendText(decimal.setScale(Math.max(1, decimal.scale())).toPlainString(), out);
    }

    private static void appendText(String text, Utf8Buffer out) {
        Utf8Buffer bytes = Utf8Buffer.of(text);
        out.append(bytes.data, 0, bytes.length);
    }

    private static void appendTime(long micros, boolean includesClock, Utf8Buffer out) {
        long epochDay = Math.floorDiv(micros, EpochTime.MICROS_PER_DAY);
        long date = toDigitWord(EpochTime.toDateDigits((int) epochDay));
        long microOfDay = micros - epochDay * EpochTime.MICROS_PER_DAY;
        int secondOfDay = (int) (microOfDay / EpochTime.MICROS_PER_SECOND);
        // The digits are hhmmss00.
        long clock = toDigitWord(100 * (secondOfDay + 40 * (secondOfDay / 60) + 4000 * (secondOfDay / 3600)));
        byte[] target = out.reserve(MAX_TIME_BYTES);
        int start = out.length;
        Swar.setWord(target, start, DATE_TEMPLATE | (date & 0xFFFF_FFFFL) | moveDigitPair(date, 4, 5));
        Swar.setWord(
                target,
                start + Long.BYTES,
                CLOCK_TEMPLATE | moveDigitPair(date, 6, 0) | moveDigitPair(clock, 0, 3) | moveDigitPair(clock, 2, 6));
        Swar.setWord(target, start + 2 * Long.BYTES, SECOND_TEMPLATE | moveDigitPair(clock, 4, 1));
        out.length = start + (includesClock ? "0000-00-00T00:00:00".length() : "0000-00-00".length());
        int fraction = (int) (microOfDay - secondOfDay * EpochTime.MICROS_PER_SECOND);
        if (includesClock && fraction != 0) {
            out.length = fraction % 1000 == 0
                    ? writeFraction(fraction / 1000, 3, target, out.length)
                    : writeFraction(fraction, 6, target, out.length);
        }
    }

    /** Returns the two bytes of {@code digitWord} at {@code sourceIndex}, moved to {@code targetIndex}. */
    private static long moveDigitPair(long digitWord, int sourceIndex, int targetIndex) {
        return ((digitWord >>> (Byte.SIZE * sourceIndex)) & DIGIT_PAIR_MASK) << (Byte.SIZE * targetIndex);
    }

    /** Returns the end offset. Signs and lengths are unpredictable in weather data, so no branch depends on them. */
    private static int writeInteger(boolean isNegative, int magnitude, byte[] target, int offset) {
        target[offset] = '-';
        int start = offset + (isNegative ? 1 : 0);
        long digitWord = toDigitWord(magnitude);
        // The last digit is kept even if it is zero.
        int leadingZeroCount = Long.numberOfTrailingZeros(digitWord | Long.MIN_VALUE) / Byte.SIZE;
        Swar.setWord(target, start, (digitWord | ZERO_DIGITS) >>> (Byte.SIZE * leadingZeroCount));
        return start + Long.BYTES - leadingZeroCount;
    }

    /** Writes a point and {@code value} with leading zeros, and returns the end offset. */
    private static int writeFraction(int value, int digitCount, byte[] target, int offset) {
        target[offset] = '.';
        Swar.setWord(
                target, offset + 1, (toDigitWord(value) | ZERO_DIGITS) >>> (Byte.SIZE * (Long.BYTES - digitCount)));
        return offset + 1 + digitCount;
    }

    /**
     * Returns the eight decimal digits of {@code value} as bytes from 0 to 9, with the most significant in the lowest
     * byte. Each step divides all lanes at once, by 100 and then by 10, with a multiplication and a shift.
     */
    private static long toDigitWord(int value) {
        long quads = (value / 10_000) | ((long) (value % 10_000) << 32);
        long highPairs = ((quads * 10_486) >>> 20) & 0x0000_007F_0000_007FL;
        long pairs = highPairs | ((quads - 100 * highPairs) << 16);
        long tens = ((pairs * 103) >>> 10) & 0x000F_000F_000F_000FL;
        return tens | ((pairs - 10 * tens) << 8);
    }
}
