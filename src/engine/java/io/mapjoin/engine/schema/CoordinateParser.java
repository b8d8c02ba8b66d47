package io.mapjoin.engine.schema;

import java.util.Arrays;

/**
 * Parses an angle with a hemisphere letter or with minutes and seconds, such as {@code 73.88W} or {@code +52:25:12}.
 */
final class CoordinateParser {
    private static final TokenSet SEPARATORS =
            new TokenSet(Arrays.asList(" ", ":", "°", "º", "'", "′", "’", "\"", "″", "”", "-"));
    private static final TokenSet MINUS_SIGNS = new TokenSet(Arrays.asList("-", "−"));
    private static final int MAX_PART_COUNT = 3;

    /** Angles are rounded to seven decimal places, which is about a centimetre. */
    private static final double ROUNDING_FACTOR = 1e7;

    private final NumberParser numberParser = new NumberParser(CommaUsage.DECIMAL);
    private final char positiveLetter;
    private final char negativeLetter;

    CoordinateParser(ColumnRole role) {
        positiveLetter = role == ColumnRole.LATITUDE ? 'n' : 'e';
        negativeLetter = role == ColumnRole.LATITUDE ? 's' : 'w';
    }

    /** Returns the angle in degrees that is all of the non-empty {@code data[from, to)}, or NaN. */
    double parseAngle(byte[] data, int from, int to) {
        int leadingSign = getHemisphereSign(data[from]);
        int trailingSign = leadingSign == 0 ? getHemisphereSign(data[to - 1]) : 0;
        int end = to - Math.abs(trailingSign);
        int offset = from + Math.abs(leadingSign);
        while (offset < end && data[offset] == ' ') {
            offset++;
        }
        boolean hasMinusSign = MINUS_SIGNS.matchPrefix(data, offset, end) > 0;
        double degrees = Double.NaN;
        for (int partIndex = 0, divisor = 1; offset < end; partIndex++, divisor *= 60) {
            double part = Math.abs(numberParser.parsePrefix(data, offset, end));
            if (Double.isNaN(part) || partIndex == MAX_PART_COUNT || (partIndex > 0 && part > 60)) {
                return Double.NaN;
            }
            degrees = partIndex == 0 ? part : degrees + part / divisor;
            offset = skipSeparators(data, numberParser.getEndOffset(), end);
        }
        int letterSign = leadingSign + trailingSign;
        if (hasMinusSign && letterSign > 0) {
            return Double.NaN;
        }
        return Math.rint((hasMinusSign || letterSign < 0 ? -degrees : degrees) * ROUNDING_FACTOR) / ROUNDING_FACTOR
                + 0.0;
    }

    private static int skipSeparators(byte[] data, int from, int to) {
        int offset = from;
        for (int length; (length = SEPARATORS.matchPrefix(data, offset, to)) > 0; ) {
            offset += length;
        }
        return offset;
    }

    private int getHemisphereSign(byte letter) {
        int lowerCaseLetter = letter | 0x20;
        return lowerCaseLetter == positiveLetter ? 1 : lowerCaseLetter == negativeLetter ? -1 : 0;
    }
}
