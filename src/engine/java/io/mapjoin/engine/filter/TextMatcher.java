package io.mapjoin.engine.filter;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.TextEscapes;
import java.util.List;
import org.apache.hadoop.io.WritableComparator;

/** Compares fields in the escaped form of part files with the literals of a condition. */
final class TextMatcher {
    private final Operator operator;
    private final Utf8Buffer firstLiteral;
    private final KeyDictionary literals = new KeyDictionary();
    private final Utf8Buffer unescapedText = new Utf8Buffer(64);

    TextMatcher(Operator operator, List<String> literalTexts) {
        this.operator = operator;
        firstLiteral =
                Utf8Buffer.of(operator == Operator.CONTAINS ? toLowerCase(literalTexts.get(0)) : literalTexts.get(0));
        for (String text : literalTexts) {
            Utf8Buffer literal = Utf8Buffer.of(text);
            literals.intern(literal.data, 0, literal.length);
        }
    }

    boolean matchesText(byte[] data, int from, int to) {
        if (!TextEscapes.containsBackslash(data, from, to)) {
            return matchesUnescapedText(data, from, to);
        }
        unescapedText.length = 0;
        TextEscapes.appendUnescaped(data, from, to, unescapedText);
        return matchesUnescapedText(unescapedText.data, 0, unescapedText.length);
    }

    private boolean matchesUnescapedText(byte[] data, int from, int to) {
        switch (operator) {
            case CONTAINS:
                return containsLiteral(data, from, to);
            case IN:
                return literals.find(data, from, to - from) != KeyDictionary.ABSENT;
            case EQUAL:
                return compareText(data, from, to, firstLiteral) == 0;
            case NOT_EQUAL:
                return compareText(data, from, to, firstLiteral) != 0;
            case LESS:
                return compareText(data, from, to, firstLiteral) < 0;
            case AT_MOST:
                return compareText(data, from, to, firstLiteral) <= 0;
            case GREATER:
                return compareText(data, from, to, firstLiteral) > 0;
            default:
                return compareText(data, from, to, firstLiteral) >= 0;
        }
    }

    /** Compares UTF-8 text by unsigned bytes, which is the order of its code points. */
    static int compareText(byte[] data, int from, int to, Utf8Buffer literal) {
        return WritableComparator.compareBytes(data, from, to - from, literal.data, 0, literal.length);
    }

    private boolean containsLiteral(byte[] data, int from, int to) {
        int orMask = 0;
        for (int offset = from; offset < to; offset++) {
            orMask |= data[offset];
        }
        if (orMask >= 0) {
            return containsIgnoringAsciiCase(data, from, to);
        }
        // Only text that is not ASCII is decoded, which allocates.
        byte[] lowerCaseText =
                toLowerCase(new String(data, from, to - from, UTF_8)).getBytes(UTF_8);
        return containsIgnoringAsciiCase(lowerCaseText, 0, lowerCaseText.length);
    }

    private boolean containsIgnoringAsciiCase(byte[] data, int from, int to) {
        for (int start = from; start + firstLiteral.length <= to; start++) {
            int length = 0;
            while (length < firstLiteral.length
                    && toAsciiLowerCase(data[start + length]) == firstLiteral.data[length]) {
                length++;
            }
            if (length == firstLiteral.length) {
                return true;
            }
        }
        return false;
    }

    private static int toAsciiLowerCase(byte value) {
        return value >= 'A' && value <= 'Z' ? value | 0x20 : value;
    }

    /** Maps each code point on its own, as DuckDB's {@code lower} does. */
    private static String toLowerCase(String text) {
        int[] codePoints = text.codePoints().map(Character::toLowerCase).toArray();
        return new String(codePoints, 0, codePoints.length);
    }
}
