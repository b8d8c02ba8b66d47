package io.mapjoin.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.Swar;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Parses decimal numbers from UTF-8 text: a sign, digits with a decimal point or comma, and an exponent. It is the only
 * definition of a number's syntax. Each thread needs its own instance.
 */
public final class NumberParser {
    /** The number of decimal digits that a double represents exactly. */
    static final int MAX_EXACT_DIGITS = 15;

    /** The powers of ten that a double represents exactly. */
    static final double[] POWERS_OF_TEN = IntStream.rangeClosed(0, 22)
            .mapToDouble(exponent -> Math.pow(10, exponent))
            .toArray();

    private static final int MAX_EXPONENT = 9999;
    private static final long POINT_PATTERN = Swar.broadcastByte('.' ^ '0');
    private static final TokenSet MINUS_SIGNS = new TokenSet(Arrays.asList("-", "−"));

    private final CommaUsage commaUsage;
    private final byte groupSeparator;
    private int position;
    private long mantissa;

    /** The number of digits in {@link #mantissa}, without leading zeros. */
    private int significantDigitCount;

    public NumberParser(CommaUsage commaUsage) {
        this.commaUsage = commaUsage;
        groupSeparator = (byte) (commaUsage == CommaUsage.DECIMAL_WITH_POINT_GROUPS ? '.' : ',');
    }

    /** Returns the number that is all of {@code text}, or NaN. A comma is a decimal separator. */
    public static double parseText(String text) {
        byte[] data = text.getBytes(UTF_8);
        return new NumberParser(CommaUsage.DECIMAL).parseNumber(data, 0, data.length);
    }

    /** Returns the number that is all of {@code data[from, to)}, or NaN. */
    public double parseNumber(byte[] data, int from, int to) {
        double value = parsePrefix(data, from, to);
        return position == to ? value : Double.NaN;
    }

    /** Returns the offset after the number that {@link #parsePrefix} returned last. */
    public int getEndOffset() {
        return position;
    }

    /** Returns the finite number with which {@code data[from, to)} starts, or NaN. */
    public double parsePrefix(byte[] data, int from, int to) {
        if (to > from && to - from <= Long.BYTES && from + Long.BYTES <= data.length && groupSeparator != '.') {
            double value = parseWord(Swar.getWord(data, from), to - from);
            if (!Double.isNaN(value)) {
                position = to;
                return value;
            }
        }
        return parseBytes(data, from, to);
    }

    /**
     * Parses the first {@code length} bytes of {@code word} if they are a sign and digits with an optional point, and
     * returns NaN otherwise. It does not branch on the sign or the length, which are unpredictable in measurements.
     */
    private static double parseWord(long word, int length) {
        int firstByte = (int) word & 0xFF;
        int minusMask = ((firstByte ^ '-') - 1) >> 31;
        int signMask = minusMask | (((firstByte ^ '+') - 1) >> 31);
        long digits = ((word ^ DigitWords.ASCII_ZEROS) & ~(long) (signMask & 0xFF)) << (Long.SIZE - Byte.SIZE * length);
        int digitCount = length + signMask;
        int fractionDigitCount = 0;
        long pointMask = Swar.matchEqualBytes(digits, POINT_PATTERN);
        if (pointMask != 0) {
            long integerMask = (Long.lowestOneBit(pointMask) >>> 7) - 1;
            digits = ((digits & integerMask) << Byte.SIZE) | (digits & (~integerMask << Byte.SIZE));
            fractionDigitCount = Long.BYTES - 1 - Swar.findFirstMatch(pointMask);
            digitCount--;
        }
        if (digitCount == 0 || !DigitWords.hasOnlyDigits(digits)) {
            return Double.NaN;
        }
        int signedMantissa = (DigitWords.toInteger(digits) ^ minusMask) - minusMask;
        return pointMask == 0 ? signedMantissa : signedMantissa / POWERS_OF_TEN[fractionDigitCount];
    }

    private double parseBytes(byte[] data, int from, int to) {
        position = from;
        if (from >= to) {
            return Double.NaN;
        }
        byte firstByte = data[from];

        int signLength =
                firstByte < 0 ? MINUS_SIGNS.matchPrefix(data, from, to) : firstByte == '+' || firstByte == '-' ? 1 : 0;
        double sign = signLength > 0 && firstByte != '+' ? -1 : 1;
        position += signLength;
        mantissa = 0;
        significantDigitCount = 0;
        int digitCount = readDigits(data, to);
        if (position == to && digitCount > 0 && significantDigitCount <= MAX_EXACT_DIGITS) {
            return sign * (double) mantissa + 0.0;
        }
        return sign * parseRemainder(data, from + signLength, to, digitCount) + 0.0;
    }

    /** Continues after the first {@code integerDigitCount} digits of the unsigned number at {@code from}. */
    private double parseRemainder(byte[] data, int from, int to, int integerDigitCount) {
        boolean mayHaveGroups = integerDigitCount >= 1 && integerDigitCount <= 3 && data[from] != '0';
        if (mayHaveGroups && commaUsage == CommaUsage.UNKNOWN && isAtThousandsGroup(data, to)) {
            return Double.NaN;
        }
        boolean usesGroups = commaUsage == CommaUsage.THOUSANDS || commaUsage == CommaUsage.DECIMAL_WITH_POINT_GROUPS;
        while (mayHaveGroups && usesGroups && isAtThousandsGroup(data, to)) {
            position++;
            readDigits(data, to);
        }
        int separatorOffset = -1;
        int fractionDigitCount = 0;
        if (position < to
                && (data[position] == '.' || data[position] == ',')
                && !(usesGroups && data[position] == groupSeparator)) {
            separatorOffset = position++;
            fractionDigitCount = readDigits(data, to);
        }
        if (integerDigitCount + fractionDigitCount == 0) {
            return Double.NaN;
        }
        int digitsEnd = position;
        int exponent = readExponent(data, to) - fractionDigitCount;
        if (significantDigitCount <= MAX_EXACT_DIGITS && Math.abs(exponent) < POWERS_OF_TEN.length) {
            // Both operands are exact, so the result is correctly rounded.
            return exponent < 0
                    ? (double) mantissa / POWERS_OF_TEN[-exponent]
                    : (double) mantissa * POWERS_OF_TEN[exponent];
        }
        // A double would change the last digits of a long integer, which is an identifier rather than a measurement.
        return separatorOffset < 0 && digitsEnd == position
                ? Double.NaN
                : parseInexact(data, from, digitsEnd, exponent);
    }

    /** Parses the rare number that needs the JDK's arbitrary-precision rounding. Only this path allocates. */
    private static double parseInexact(byte[] data, int from, int to, int exponent) {
        StringBuilder digits = new StringBuilder(to - from + 8);
        for (int offset = from; offset < to; offset++) {
            if (isDigit(data[offset])) {
                digits.append((char) data[offset]);
            }
        }
        double value = Double.parseDouble(digits.append('e').append(exponent).toString());
        return Double.isInfinite(value) ? Double.NaN : value;
    }

    private boolean isAtThousandsGroup(byte[] data, int to) {
        return position + 4 <= to
                && data[position] == groupSeparator
                && isDigit(data[position + 1])
                && isDigit(data[position + 2])
                && isDigit(data[position + 3])
                && (position + 4 == to || !isDigit(data[position + 4]));
    }

    /** Appends the digits at {@link #position} to {@link #mantissa}, and returns their number. */
    private int readDigits(byte[] data, int to) {
        int start = position;
        int offset = start;
        long value = mantissa;
        int count = significantDigitCount;
        for (; offset < to && isDigit(data[offset]); offset++) {
            value = 10 * value + data[offset] - '0';
            count += (value | count) != 0 ? 1 : 0;
        }
        mantissa = value;
        significantDigitCount = count;
        position = offset;
        return offset - start;
    }

    private int readExponent(byte[] data, int to) {
        if (position + 1 >= to || (data[position] | 0x20) != 'e') {
            return 0;
        }
        byte sign = data[position + 1];
        int start = position + (sign == '+' || sign == '-' ? 2 : 1);
        int offset = start;
        int exponent = 0;
        for (; offset < to && isDigit(data[offset]); offset++) {
            exponent = Math.min(MAX_EXPONENT, 10 * exponent + data[offset] - '0');
        }
        position = offset > start ? offset : position;
        return sign == '-' ? -exponent : exponent;
    }

    static boolean isDigit(byte value) {
        return (char) (value - '0') <= 9;
    }
}
