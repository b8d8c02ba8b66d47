package io.mapjoin.engine.schema;

import io.mapjoin.engine.buffer.Swar;

/** Operations on a little-endian word that has the value of one decimal digit in each byte. */
final class DigitWords {
    /** An exclusive or with this word converts eight ASCII digits to their values. */
    static final long ASCII_ZEROS = Swar.broadcastByte('0');

    private DigitWords() {}

    /** Returns true if every byte of {@code word} is at most 9. */
    static boolean hasOnlyDigits(long word) {
        return (((word + Swar.broadcastByte(0x80 - 10)) | word) & Swar.HIGH_BITS) == 0;
    }

    /** Returns the value of each pair of digits in one 16-bit lane. */
    static long toPairs(long word) {
        return (word * 10 + (word >>> 8)) & 0x00FF00FF00FF00FFL;
    }

    /** Returns the pair at {@code pairIndex} in the result of {@link #toPairs}. */
    static int getPair(long pairs, int pairIndex) {
        return (int) (pairs >>> (16 * pairIndex)) & 0xFF;
    }

    /** Returns the number whose most significant digit is the lowest byte of {@code word}. */
    static int toInteger(long word) {
        long pairs = toPairs(word);
        long quadruples = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
        return (int) (quadruples * 10_000 + (quadruples >>> 32));
    }
}
