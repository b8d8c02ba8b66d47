package io.mapjoin.result.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Prevents formula injection in spreadsheets by prefixing a value with an apostrophe, which marks the cell as text. */
public final class FormulaEscaper {
    static final byte TEXT_PREFIX = '\'';

    private static final Pattern EXPONENT_NUMBER_PATTERN = Pattern.compile("[+-][\\d.]+[eE][+-]?\\d+");

    private FormulaEscaper() {}

    /** Escapes and quotes {@code text} for pasting into one cell of a spreadsheet. */
    public static String escapeForClipboard(String text) {
        Utf8Buffer bytes = Utf8Buffer.of(text);
        String guardedText = isFormula(bytes.data, 0, bytes.length) ? (char) TEXT_PREFIX + text : text;
        return text.startsWith("\"") || StringUtils.containsAny(text, '\t', '\n', '\r')
                ? '"' + guardedText.replace("\"", "\"\"") + '"'
                : guardedText;
    }

    /**
     * Returns true if the UTF-8 text {@code data[from, to)} starts like a formula, ignoring leading tabs and line
     * breaks. A number is no formula, and neither is a value of only digits, signs, points and commas.
     */
    static boolean isFormula(byte[] data, int from, int to) {
        int start = from;
        while (start < to && (data[start] == '\t' || data[start] == '\n' || data[start] == '\r')) {
            start++;
        }
        if (start == to || !isFormulaPrefix(data[start])) {
            return false;
        }
        for (int offset = start; offset < to; offset++) {
            // The ASCII range from '+' to '9' contains the signs, comma, point and digits, and also the slash.
            if (data[offset] < '+' || data[offset] > '9' || data[offset] == '/') {
                return !EXPONENT_NUMBER_PATTERN
                        .matcher(new String(data, start, to - start, UTF_8))
                        .matches();
            }
        }
        return false;
    }

    private static boolean isFormulaPrefix(byte value) {
        return value == '-' || value == '+' || value == '=' || value == '@';
    }
}
