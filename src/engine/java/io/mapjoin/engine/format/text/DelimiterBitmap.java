package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;

/**
 * Two bitmaps over a block of complete lines: one for separators, and one for special bytes that need inspection. With
 * them, finding the end of a row and counting its fields takes a few instructions and no branch that depends on field
 * lengths.
 */
final class DelimiterBitmap {
    /** The maximum block size, chosen so that the lines are still in the L1 cache when they are copied. */
    static final int MAX_BYTES = 8 * 1024;

    private static final long NO_BREAK_SPACE_LEAD_PATTERN = Swar.broadcastByte(0xC2);
    private static final long BYTE_ORDER_MARK_LEAD_PATTERN = Swar.broadcastByte(0xEF);

    /** Both bitmaps are stored inverted, because that form is cheaper to compute. */
    private final byte[] invertedSeparatorBits = new byte[MAX_BYTES / 8 + Swar.PADDING_BYTES];

    private final byte[] invertedSpecialBits = new byte[invertedSeparatorBits.length];
    private final long separatorPattern;

    DelimiterBitmap(byte separator) {
        separatorPattern = Swar.broadcastByte(separator);
    }

    /**
     * Builds the bitmaps for {@code length} bytes starting at {@code from}. Special bytes are control characters,
     * spaces, quotes, exclamation marks, and the lead bytes of a no-break space or byte order mark. Returns true if the
     * bytes may include non-ASCII values.
     */
    boolean indexBytes(byte[] data, int from, int length) {
        int wordCount = (length + 7) / 8;
        if ((indexAsciiBytes(data, from, wordCount) & Swar.HIGH_BITS) == 0) {
            return false;
        }
        for (int i = 0; i < wordCount; i++) {
            long word = Swar.getWord(data, from + 8 * i);
            byte nonAsciiBits = Swar.packHighBits(word & Swar.HIGH_BITS);
            byte leadByteBits = Swar.packHighBits(Swar.matchEqualBytes(word, NO_BREAK_SPACE_LEAD_PATTERN)
                    | Swar.matchEqualBytes(word, BYTE_ORDER_MARK_LEAD_PATTERN));
            invertedSeparatorBits[i] |= nonAsciiBits;
            invertedSpecialBits[i] = (byte) ((invertedSpecialBits[i] | nonAsciiBits) & ~leadByteBits);
        }
        return true;
    }

    /**
     * Builds the bitmaps as if all bytes were ASCII, so that one addition tests eight bytes. Returns the bitwise OR of
     * all words.
     */
    private long indexAsciiBytes(byte[] data, int from, int wordCount) {
        long orMask = 0;
        for (int i = 0; i < wordCount; i++) {
            long word = Swar.getWord(data, from + 8 * i);
            long asciiWord = word & ~Swar.HIGH_BITS;
            invertedSeparatorBits[i] =
                    Swar.packHighBits(((asciiWord ^ separatorPattern) + ~Swar.HIGH_BITS) & Swar.HIGH_BITS);
            invertedSpecialBits[i] = Swar.packHighBits((asciiWord + Swar.broadcastByte(0x7F - '"')) & Swar.HIGH_BITS);
            orMask |= word;
        }
        return orMask;
    }

    /**
     * Returns the separator bits, with bit 0 for the byte at {@code index}. The bits for bytes at or after
     * {@link #getBitsEnd} are 0.
     */
    long getSeparatorBits(int index) {
        return ~Swar.getWord(invertedSeparatorBits, index >>> 3) >>> (index & 7);
    }

    long getSpecialBits(int index) {
        return (~Swar.getWord(invertedSpecialBits, index >>> 3) & Swar.getWord(invertedSeparatorBits, index >>> 3))
                >>> (index & 7);
    }

    static int getBitsEnd(int index) {
        return (index & ~7) + Long.SIZE;
    }

    /** Returns the index of the first separator in {@code [index, end)}, or {@code end} if there is none. */
    int findNextSeparator(int index, int end) {
        int position = index;
        long bits = getSeparatorBits(position);
        while (bits == 0 && getBitsEnd(position) < end) {
            position = getBitsEnd(position);
            bits = getSeparatorBits(position);
        }
        return Math.min(position + Long.numberOfTrailingZeros(bits), end);
    }
}
