package io.mapjoin.engine.lookup;

import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.Locale;

/**
 * Normalizes keys by removing the differences that manual editing, spreadsheets, data frames and web services
 * introduce: letter case, leading zeros, the USAF-WBAN hyphen, the suffix {@code .0} and the prefix {@code GHCND:}.
 */
public final class KeyNormalizer {
    private static final int USAF_WIDTH = 6;
    private static final int WBAN_WIDTH = 5;
    private static final String GHCND_PREFIX = "GHCND:";
    /** The limit on zeros after a decimal point. Three zeros may be a thousands group, as in {@code 1.000}. */
    private static final int MAX_FRACTION_ZEROS = 2;

    private KeyNormalizer() {}

    public static String normalizeKey(String id) {
        Utf8Buffer rawKey = Utf8Buffer.of(id);
        Utf8Buffer normalizedKey = new Utf8Buffer(rawKey.length);
        writeNormalizedKey(rawKey.data, 0, rawKey.length, normalizedKey);
        return normalizedKey.decodeString(0, normalizedKey.length);
    }

    /** Replaces the content of {@code normalizedKey} with the normalized form of {@code id[from, to)}. */
    public static void writeNormalizedKey(byte[] id, int from, int to, Utf8Buffer normalizedKey) {
        int start = skipGhcndPrefix(id, from, to);
        writeWithoutPadding(id, start, findZeroFraction(id, start, to), normalizedKey);
    }

    private static int skipGhcndPrefix(byte[] id, int from, int to) {
        int colonOffset = from + GHCND_PREFIX.length() - 1;
        if (colonOffset + 1 >= to || id[colonOffset] != ':') {
            return from;
        }
        for (int offset = from; offset < colonOffset; offset++) {
            if (toUpperCase(id[offset]) != GHCND_PREFIX.charAt(offset - from)) {
                return from;
            }
        }
        return colonOffset + 1;
    }

    /**
     * Returns the offset of the point if {@code id[from, to)} is an integer with a zero fraction; otherwise {@code to}.
     */
    private static int findZeroFraction(byte[] id, int from, int to) {
        int pointOffset = to - 1;
        while (pointOffset > from && to - pointOffset <= MAX_FRACTION_ZEROS && id[pointOffset] == '0') {
            pointOffset--;
        }
        boolean hasZeroFraction = pointOffset > from
                && pointOffset < to - 1
                && id[pointOffset] == '.'
                && skipDigits(id, from, to) == pointOffset;
        return hasZeroFraction ? pointOffset : to;
    }

    private static byte toUpperCase(byte value) {
        return value >= 'a' && value <= 'z' ? (byte) (value - 'a' + 'A') : value;
    }

    /** Writes {@code id[from, to)} in upper case, without leading zeros or the USAF-WBAN hyphen. */
    private static void writeWithoutPadding(byte[] id, int from, int to, Utf8Buffer normalizedKey) {
        byte[] out = normalizedKey.reserve(to - from + WBAN_WIDTH);
        int hyphenOffset = findUsafWbanHyphen(id, from, to);
        int length = 0;
        int orMask = 0;
        for (int offset = from; offset < to; offset++) {
            byte value = id[offset];
            orMask |= value;
            if (offset == hyphenOffset) {
                for (int width = to - hyphenOffset - 1; length > 0 && width < WBAN_WIDTH; width++) {
                    out[length++] = '0';
                }
            } else if (length > 0 || value != '0' || offset == to - 1) {
                out[length++] = toUpperCase(value);
            }
        }
        normalizedKey.length = length;
        if (orMask < 0) {
            Utf8Buffer upperCaseKey =
                    Utf8Buffer.of(normalizedKey.decodeString(0, length).toUpperCase(Locale.ROOT));
            normalizedKey.length = 0;
            normalizedKey.append(upperCaseKey.data, 0, upperCaseKey.length);
        }
    }

    /**
     * Returns the offset of the hyphen if {@code id[from, to)} consists of up to six digits (the first may be a
     * letter), a hyphen and up to five digits; otherwise -1.
     */
    private static int findUsafWbanHyphen(byte[] id, int from, int to) {
        int digitsStart = from < to && Character.isLetter(id[from] & 0x7F) ? from + 1 : from;
        int hyphenOffset = skipDigits(id, digitsStart, to);
        boolean isUsafWban = hyphenOffset > digitsStart
                && hyphenOffset - from <= USAF_WIDTH
                && hyphenOffset + 1 < to
                && id[hyphenOffset] == '-'
                && to - hyphenOffset - 1 <= WBAN_WIDTH
                && skipDigits(id, hyphenOffset + 1, to) == to;
        return isUsafWban ? hyphenOffset : -1;
    }

    private static int skipDigits(byte[] id, int from, int to) {
        int offset = from;
        while (offset < to && id[offset] >= '0' && id[offset] <= '9') {
            offset++;
        }
        return offset;
    }
}
