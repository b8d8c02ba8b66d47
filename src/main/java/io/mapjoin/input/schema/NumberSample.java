package io.mapjoin.input.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.schema.CommaUsage;
import io.mapjoin.engine.schema.NumberParser;
import io.mapjoin.spec.column.ScaledUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The sampled values of one column, read as numbers with one {@link CommaUsage}. */
final class NumberSample {
    /** An integer with more digits is an identifier. Seconds since 1970 have ten. */
    private static final int MAX_MEASUREMENT_DIGITS = 10;

    /** The longest suffix in bytes that may be a unit. */
    private static final int MAX_SUFFIX_LENGTH = 12;

    final CommaUsage commaUsage;

    /** The parsed numbers, without the values that are not numbers. */
    final double[] numbers;

    /** The unit of each text that follows a number. */
    final Map<String, ScaledUnit> unitsBySuffix = new TreeMap<>();

    private int plainIntegerCount;
    int pointCount;
    int commaCount;

    /** The number of values other than zero that have no unit after them. */
    int bareNumberCount;

    /** Whether a value has a form that only codes have: a leading zero or many digits, and no decimal point. */
    boolean hasCode;

    NumberSample(List<String> values, CommaUsage commaUsage) {
        this.commaUsage = commaUsage;
        NumberParser parser = new NumberParser(commaUsage);
        double[] parsedNumbers = new double[values.size()];
        int count = 0;
        for (String value : values) {
            byte[] data = value.getBytes(UTF_8);
            double number = parser.parsePrefix(data, 0, data.length);
            int end = parser.getEndOffset();
            if (!Double.isNaN(number) && (end == data.length || addSuffix(data, end))) {
                parsedNumbers[count++] = number;
                bareNumberCount += end == data.length && number != 0 ? 1 : 0;
                addNotation(end == data.length ? value : new String(data, 0, end, UTF_8));
            }
        }
        numbers = Arrays.copyOf(parsedNumbers, count);
    }

    /** Returns the unit that follows the number in {@code value}, if there is one. */
    static Optional<ScaledUnit> findSuffixUnit(String value) {
        return new NumberSample(List.of(value), CommaUsage.DECIMAL)
                .unitsBySuffix.values().stream().findFirst();
    }

    private boolean addSuffix(byte[] data, int start) {
        if (data.length - start > MAX_SUFFIX_LENGTH) {
            return false;
        }
        String suffix = new String(data, start, data.length - start, UTF_8).replaceFirst("^ +", "");
        // A single letter without a space is more often a flag or part of a code, as in 12F or 5K.
        boolean isAttachedLetter = data.length - start == 1 && data[start] != 'm' && data[start] != '%';
        if (!isAttachedLetter && !unitsBySuffix.containsKey(suffix)) {
            ScaledUnit.parse(suffix)
                    .filter(unit -> unit.scale() == 0)
                    .ifPresent(unit -> unitsBySuffix.put(suffix, unit));
        }
        return !isAttachedLetter && unitsBySuffix.containsKey(suffix);
    }

    private void addNotation(String number) {
        boolean hasPoint = number.indexOf('.') >= 0;
        boolean hasComma = number.indexOf(',') >= 0;
        boolean hasExponent = number.indexOf('e') >= 0 || number.indexOf('E') >= 0;
        pointCount += hasPoint ? 1 : 0;
        commaCount += hasComma ? 1 : 0;
        plainIntegerCount += hasPoint || hasComma || hasExponent ? 0 : 1;
        int start = Character.isDigit(number.charAt(0)) ? 0 : 1;
        boolean hasLeadingZero = number.length() > start + 1
                && number.charAt(start) == '0'
                && Character.isDigit(number.charAt(start + 1));
        // A signed integer with leading zeros is a padded measurement, but +0020,1 is a value and its quality code.
        hasCode |= !hasPoint && hasLeadingZero && (start == 0 || hasComma);
        // A code such as 12E3 has the syntax of a number, but programs write an exponent with a point or a sign.
        hasCode |= !hasPoint
                && !hasComma
                && start == 0
                && (hasExponent
                        ? number.indexOf('-') < 0 && number.indexOf('+') < 0
                        : number.length() > MAX_MEASUREMENT_DIGITS);
    }

    /** Returns true if numbers lie within a factor of ten on both sides of 1,000, as 998 and 1,013 do. */
    boolean crossesThousand() {
        double maxBelow =
                Arrays.stream(numbers).filter(number -> number < 1000).max().orElse(0);
        return Arrays.stream(numbers).anyMatch(number -> number >= 1000 && number <= 10 * maxBelow);
    }

    boolean hasOnlyIntegers() {
        int groupedCount = commaUsage == CommaUsage.THOUSANDS && pointCount == 0
                ? commaCount
                : commaUsage == CommaUsage.DECIMAL_WITH_POINT_GROUPS && commaCount == 0 ? pointCount : 0;
        return plainIntegerCount + groupedCount == numbers.length;
    }
}
