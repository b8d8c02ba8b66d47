package io.mapjoin.engine.schema;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;

/**
 * The escaped form of a value in a tab-separated row. A tab is {@code \t} and a line break is {@code \n}. A run of
 * backslashes is doubled only if a tab, a line break or the letter t or n follows it, so most text is unchanged.
 */
public final class TextEscapes {
    private static final long BACKSLASH_PATTERN = Swar.broadcastByte('\\');

    private TextEscapes() {}

    /** Returns true if {@code data[from, to)} has a backslash. Without one, the text needs no unescaping. */
    public static boolean containsBackslash(byte[] data, int from, int to) {
        for (int offset = from; offset < to; offset += Long.BYTES) {
            long matchMask = Swar.matchEqualBytes(Swar.getWord(data, offset), BACKSLASH_PATTERN);
            if (matchMask != 0) {
                return offset + Swar.findFirstMatch(matchMask) < to;
            }
        }
        return false;
    }

    /**
     * Writes the escaped form of {@code data[from, to)} to {@code target}, which must have capacity for twice its
     * length. CR and CRLF are line breaks too. Returns the end offset in {@code target}.
     */
    public static int copyEscaped(byte[] data, int from, int to, byte[] target, int targetStart) {
        int targetOffset = targetStart;
        int backslashCount = 0;
        for (int offset = from; offset < to; offset++) {
            byte value = data[offset];
            if (value == '\n' && offset > from && data[offset - 1] == '\r') {
                continue;
            }
            boolean isControl = value == '\t' || value == '\n' || value == '\r';
            if (isControl || value == 't' || value == 'n') {
                for (int count = backslashCount + (isControl ? 1 : 0); count > 0; count--) {
                    target[targetOffset++] = '\\';
                }
            }
            target[targetOffset++] = isControl ? (byte) (value == '\t' ? 't' : 'n') : value;
            backslashCount = value == '\\' ? backslashCount + 1 : 0;
        }
        return targetOffset;
    }

    /** Appends the escaped form of {@code data[from, to)} to {@code out}. */
    public static void appendEscaped(byte[] data, int from, int to, Utf8Buffer out) {
        out.length = copyEscaped(data, from, to, out.reserve(2L * (to - from)), out.length);
    }

    /** Appends the value whose escaped form is {@code data[from, to)} to {@code out}. */
    public static void appendUnescaped(byte[] data, int from, int to, Utf8Buffer out) {
        byte[] target = out.reserve(to - from);
        int backslashCount = 0;
        for (int offset = from; offset < to; offset++) {
            byte value = data[offset];
            if (backslashCount > 0 && (value == 't' || value == 'n')) {
                out.length -= (backslashCount + 1) / 2;
                value = backslashCount % 2 == 0 ? value : (byte) (value == 't' ? '\t' : '\n');
            }
            target[out.length++] = value;
            backslashCount = value == '\\' ? backslashCount + 1 : 0;
        }
    }

    public static String escapeText(String text) {
        Utf8Buffer source = Utf8Buffer.of(text);
        Utf8Buffer target = new Utf8Buffer(0);
        appendEscaped(source.data, 0, source.length, target);
        return target.toString();
    }

    public static String unescapeText(String escapedText) {
        Utf8Buffer source = Utf8Buffer.of(escapedText);
        Utf8Buffer target = new Utf8Buffer(source.length);
        appendUnescaped(source.data, 0, source.length, target);
        return target.toString();
    }
}
