package io.mapjoin.engine.buffer;

/**
 * Packs a range of a {@link Utf8Buffer} into a {@code long}: the start offset in the high 32 bits and the length in the
 * low 32 bits.
 */
public final class PackedRanges {
    private PackedRanges() {}

    public static long of(int start, int length) {
        return (long) start << 32 | length;
    }

    public static int getStart(long range) {
        return (int) (range >>> 32);
    }

    public static int getLength(long range) {
        return (int) range;
    }
}
