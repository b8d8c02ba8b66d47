package io.mapjoin.engine.buffer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Arrays;

/**
 * A growable UTF-8 buffer whose array always has the trailing padding that {@link Swar} requires. The fields are public
 * for use in hot loops.
 */
public class Utf8Buffer {
    private static final int MAX_CAPACITY = Integer.MAX_VALUE - 8;

    public byte[] data;
    public int length;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the loads.
    private int prefetchChecksum;

    public Utf8Buffer(int capacity) {
        data = new byte[capacity + Swar.PADDING_BYTES];
    }

    public static Utf8Buffer of(String text) {
        byte[] utf8Bytes = text.getBytes(UTF_8);
        Utf8Buffer buffer = new Utf8Buffer(utf8Bytes.length);
        System.arraycopy(utf8Bytes, 0, buffer.data, 0, utf8Bytes.length);
        buffer.length = utf8Bytes.length;
        return buffer;
    }

    /**
     * Ensures capacity for {@code additionalBytes} after {@code length} and returns {@code data}, which may have been
     * reallocated.
     */
    public final byte[] reserve(long additionalBytes) {
        if (length + additionalBytes + Swar.PADDING_BYTES > data.length) {
            grow(length + additionalBytes + Swar.PADDING_BYTES);
        }
        return data;
    }

    private void grow(long minCapacity) {
        if (minCapacity > MAX_CAPACITY) {
            throw new OutOfMemoryError("Required buffer capacity exceeds the maximum of 2 GB");
        }
        data = Arrays.copyOf(data, (int) Math.min(MAX_CAPACITY, Math.max(minCapacity, data.length * 3L / 2)));
    }

    public final void append(byte[] source, int from, int count) {
        length = Swar.copyBytes(source, from, reserve(count), length, count);
    }

    public final void append(char asciiChar) {
        reserve(1)[length++] = (byte) asciiChar;
    }

    /** Appends the non-negative {@code value} as decimal digits. */
    public final void appendDecimal(long value) {
        if (value >= 10) {
            appendDecimal(value / 10);
        }
        append((char) ('0' + value % 10));
    }

    /**
     * Loads the {@link PackedRanges} in {@code ranges[from, to)} into the CPU cache before they are copied. Negative
     * entries are ignored. Java has no prefetch instruction, so this method reads the first and the last byte that a
     * copy reads.
     */
    public final void prefetchRanges(long[] ranges, int from, int to) {
        byte[] bytes = data;
        int sum = 0;
        for (int i = from; i < to; i++) {
            long range = Math.max(0, ranges[i]);
            sum += bytes[PackedRanges.getStart(range)]
                    + bytes[PackedRanges.getStart(range) + Math.max(31, PackedRanges.getLength(range))];
        }
        prefetchChecksum = sum;
    }

    public final String decodeString(int from, int to) {
        return new String(data, from, to - from, UTF_8);
    }

    @Override
    public String toString() {
        return decodeString(0, length);
    }

    public final void writeTo(BinaryWriter out) throws IOException {
        out.writeByteArray(data, length);
        out.writeInt(length);
    }

    /** Replaces the content of this buffer with the content that {@link #writeTo} wrote. */
    public final void readFields(BinaryReader in) throws IOException {
        data = in.readByteArray();
        length = in.readInt();
    }
}
