package io.mapjoin.engine.format.text;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Generates seeded random values and formats them with the quoting, padding and line terminators of one delimited file.
 */
public final class RandomText {
    private static final String FAST_PATH_CHARS = "0123456789abcXYZ.-+/\\#!~";
    private static final List<String> SPECIAL_STRINGS =
            List.of(" ", "  ", "\"", ",", ";", "|", "\t", "ø", "北", "\uD83C\uDF21", "\u00A0", "°", "\u0001", "'");
    private static final List<String> LINE_TERMINATORS = List.of("\n", "\r\n", "\r");
    /**
     * The line breaks used inside values. A lone CR is excluded, because FastCSV 4.1, the reference parser, drops the
     * next LF after a quoted one.
     */
    private static final List<String> QUOTED_LINE_BREAKS = List.of("\n", "\r\n");

    private final Random random;
    private final char separator;
    private final boolean allowLineBreaks;
    /** The probability that a value contains special characters, which can force the slow path. */
    private final double specialValueProbability;

    private final double quoteProbability;
    private final double paddingProbability;
    private final List<String> lineTerminators;

    public RandomText(Random random, char separator, boolean allowLineBreaks) {
        this.random = random;
        this.separator = separator;
        this.allowLineBreaks = allowLineBreaks;
        specialValueProbability = pickRandom(random, List.of(0.0, 0.0, 0.02, 0.3));
        quoteProbability = pickRandom(random, List.of(0.0, 0.0, 0.03, 1.0));
        paddingProbability = pickRandom(random, List.of(0.0, 0.0, 0.03, 0.5));
        lineTerminators = random.nextInt(5) == 0 ? LINE_TERMINATORS : List.of(pickRandom(random, LINE_TERMINATORS));
    }

    public static <T> T pickRandom(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Returns {@code value} in output format: trimmed, with tabs and line breaks escaped. */
    public static String toOutputValue(String value) {
        return escapeValue(value.replaceAll("^[ \t\u00A0]+|[ \t\u00A0]+\\z", ""));
    }

    /** Escapes tabs and line breaks, and doubles the backslashes that would otherwise read as part of an escape. */
    public static String escapeValue(String value) {
        return value.replaceAll("\\\\+(?=[tn\t\r\n])", "$0$0")
                .replace("\t", "\\t")
                .replaceAll("\r?\n", "\\\\n");
    }

    /** Returns a random value. Most lengths are close to the 8-byte word size of the readers. */
    public String generateValue() {
        int length = random.nextInt(random.nextInt(40) == 0 ? 300 : 18);
        boolean hasSpecialChars = random.nextDouble() < specialValueProbability;
        StringBuilder value = new StringBuilder();
        for (int i = 0; i < length; i++) {
            if (hasSpecialChars && random.nextInt(4) == 0) {
                value.append(pickRandom(
                        random, allowLineBreaks && random.nextInt(4) == 0 ? QUOTED_LINE_BREAKS : SPECIAL_STRINGS));
            } else {
                value.append(FAST_PATH_CHARS.charAt(random.nextInt(FAST_PATH_CHARS.length())));
            }
        }
        return value.toString();
    }

    /**
     * Formats {@code fields} as a line without a terminator. If {@code padQuotes} is true, whitespace is also added
     * outside quotes.
     */
    public String formatLine(List<String> fields, boolean padQuotes) {
        return fields.stream().map(field -> formatField(field, padQuotes)).collect(Collectors.joining("" + separator));
    }

    public String pickLineTerminator() {
        return pickRandom(random, lineTerminators);
    }

    private String formatField(String value, boolean padQuotes) {
        boolean needsQuotes = value.chars().anyMatch(c -> c == separator || c == '"' || c == '\n');
        if (!needsQuotes && random.nextDouble() >= quoteProbability) {
            return addRandomPadding(value);
        }
        String quotedValue = '"' + addRandomPadding(value).replace("\"", "\"\"") + '"';
        return padQuotes ? addRandomPadding(quotedValue) : quotedValue;
    }

    private String addRandomPadding(String text) {
        List<String> spaces = List.of("", " ", "         ", "\u00A0");
        return random.nextDouble() < paddingProbability
                ? pickRandom(random, spaces) + text + pickRandom(random, spaces)
                : text;
    }
}
