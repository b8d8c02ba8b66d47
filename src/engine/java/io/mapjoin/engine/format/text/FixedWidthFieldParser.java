package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;

/**
 * Validates fixed-width field values and writes them to {@code out}. Each parse method returns the end offset in
 * {@code out}, or {@link #INVALID}.
 */
final class FixedWidthFieldParser {
    static final int INVALID = -1;

    private FixedWidthFieldParser() {}

    static int parseInteger(byte[] data, int from, int to, byte[] out, int start) {
        int offset = isSign(data[from]) ? from + 1 : from;
        while (offset < to - 1 && data[offset] == '0') {
            offset++;
        }
        if (offset == to || !areDigits(data, offset, to)) {
            return INVALID;
        }
        out[start] = '-';
        // This is branch-free because the sign of temperatures changes too often for branch prediction.
        int signLength = (((data[from] ^ '-') - 1) & ('0' - data[offset])) >>> 31;
        return Swar.copyBytes(data, offset, out, start + signLength, to - offset);
    }

    static int parseDecimal(byte[] data, int from, int to, byte[] out, int start) {
        int digitsStart = isSign(data[from]) ? from + 1 : from;
        int pointOffset = digitsStart;
        while (pointOffset < to && data[pointOffset] != '.') {
            pointOffset++;
        }
        boolean isValid = to - digitsStart > (pointOffset < to ? 1 : 0)
                && areDigits(data, digitsStart, pointOffset)
                && areDigits(data, pointOffset + 1, to);
        return isValid ? Swar.copyBytes(data, from, out, start, to - from) : INVALID;
    }

    static int parseDigitGroups(byte[] data, int from, int to, byte[] out, int start) {
        if (areDigits(data, from, to)) {
            return Swar.copyBytes(data, from, out, start, to - from);
        }
        int end = start;
        for (int offset = from; offset < to; offset++) {
            if (isDigit(data[offset])) {
                out[end++] = data[offset];
            } else if (data[offset] != ' ' || offset == from || offset == to - 1 || data[offset - 1] == ' ') {
                return INVALID;
            }
        }
        return end;
    }

    static int parseUsafWban(byte[] data, int from, int to, byte[] out, int start) {
        if (to - from < 11
                || !Character.isLetterOrDigit(data[from] & 0x7F)
                || !areDigits(data, from + 1, from + 6)
                || !areDigits(data, to - 5, to)) {
            return INVALID;
        }
        Swar.setWord(out, start, Swar.getWord(data, from));
        out[start + 6] = '-';
        Swar.setWord(out, start + 7, Swar.getWord(data, to - 5));
        return start + 12;
    }

    /** Returns true if {@code data[from, to)} equals {@code code}, which must be at most seven bytes long. */
    static boolean equalsCode(byte[] data, int from, int to, Utf8Buffer code) {
        long mask = (1L << (8 * code.length)) - 1;
        return to - from == code.length && ((Swar.getWord(data, from) ^ Swar.getWord(code.data, 0)) & mask) == 0;
    }

    private static boolean areDigits(byte[] data, int from, int to) {
        for (int offset = from; offset < to; offset += 8) {
            if (Swar.findFirstMatch(matchDigits(Swar.getWord(data, offset)) ^ Swar.HIGH_BITS)
                    < Math.min(8, to - offset)) {
                return false;
            }
        }
        return true;
    }

    static long matchDigits(long word) {
        return Swar.matchBytesBelow(word ^ Swar.broadcastByte('0'), 10);
    }

    /** Returns true for a plus or minus sign. Their codes differ by 2, so the test needs no branch. */
    static boolean isSign(byte value) {
        return ((value - '+') & ~2) == 0;
    }

    static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }
}
