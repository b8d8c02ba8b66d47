package io.mapjoin.engine.format.parquet;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.Arrays;

/** Parquet's hybrid of run-length encoding and bit packing, for dictionary indexes and definition levels. */
final class HybridEncoding {
    /** The number of values in one group of a bit-packed run. */
    static final int GROUP_SIZE = 8;

    /** A shorter run of equal values is bit-packed, because readers decode long runs of either kind faster. */
    private static final int MIN_REPEAT_COUNT = 16;

    private HybridEncoding() {}

    /**
     * Appends {@code values[0, count)}, which are less than {@code dictionarySize}. The array must have
     * {@link #GROUP_SIZE} further elements, which are overwritten.
     */
    static void appendIndexes(int[] values, int count, int dictionarySize, Utf8Buffer out) {
        int bitWidth = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, dictionarySize - 1));
        out.append((char) bitWidth);
        Arrays.fill(values, count, count + GROUP_SIZE, 0);
        for (int position = 0; position < count; ) {
            int runStart = findRepeatedRun(values, position, count);
            appendPackedRun(values, position, runStart, bitWidth, out);
            position = runStart;
            if (runStart < count) {
                position = findRunEnd(values, runStart, count);
                appendRepeatedRun(values[runStart], position - runStart, bitWidth, out);
            }
        }
    }

    /** Returns the start of the first run that begins a whole number of groups after {@code from}, or {@code to}. */
    private static int findRepeatedRun(int[] values, int from, int to) {
        for (int start = from; start + MIN_REPEAT_COUNT <= to; start += GROUP_SIZE) {
            int end = start + MIN_REPEAT_COUNT;
            if (values[start] == values[end - 1] && findRunEnd(values, start, end) == end) {
                return start;
            }
        }
        return to;
    }

    private static int findRunEnd(int[] values, int start, int to) {
        int end = start + 1;
        while (end < to && values[end] == values[start]) {
            end++;
        }
        return end;
    }

    private static void appendPackedRun(int[] values, int from, int to, int bitWidth, Utf8Buffer out) {
        if (from == to) {
            return;
        }
        int groupCount = (to - from + GROUP_SIZE - 1) / GROUP_SIZE;
        appendVarint(groupCount << 1 | 1, out);
        byte[] target = out.reserve((long) groupCount * bitWidth);
        int offset = out.length;
        long pendingBits = 0;
        int pendingBitCount = 0;
        // Two indexes and seven pending bits fit in a word, because a dictionary has fewer than 2^28 entries.
        for (int index = from; index < from + groupCount * GROUP_SIZE; index += 2) {
            pendingBits |= (values[index] | (long) values[index + 1] << bitWidth) << pendingBitCount;
            pendingBitCount += 2 * bitWidth;
            Swar.setWord(target, offset, pendingBits);
            offset += pendingBitCount >>> 3;
            pendingBits >>>= pendingBitCount & ~7;
            pendingBitCount &= 7;
        }
        out.length = offset;
    }

    private static void appendRepeatedRun(int value, int count, int bitWidth, Utf8Buffer out) {
        appendVarint(count << 1, out);
        Swar.setWord(out.reserve(Integer.BYTES), out.length, value);
        out.length += (bitWidth + 7) / 8;
    }

    /** Appends the definition levels of {@code rowCount} rows, preceded by their length in bytes. */
    static void appendLevels(long[] nullBits, int rowCount, int nullCount, Utf8Buffer out) {
        int start = out.length;
        out.reserve(Integer.BYTES);
        out.length += Integer.BYTES;
        if (nullCount == 0 || nullCount == rowCount) {
            appendRepeatedRun(nullCount == 0 ? 1 : 0, rowCount, 1, out);
        } else {
            int groupCount = (rowCount + GROUP_SIZE - 1) / GROUP_SIZE;
            appendVarint(groupCount << 1 | 1, out);
            byte[] target = out.reserve(groupCount);
            for (int group = 0; group < groupCount; group += Long.BYTES) {
                Swar.setWord(target, out.length + group, ~nullBits[group / Long.BYTES]);
            }
            out.length += groupCount;
        }
        setInt(out.data, start, out.length - start - Integer.BYTES);
    }

    /** Decodes the first {@code count} values of the runs at {@code data[startOffset]}. */
    static int[] decodeValues(byte[] data, int startOffset, int bitWidth, int count) {
        int[] values = new int[count];
        int mask = (1 << bitWidth) - 1;
        for (int position = 0, offset = startOffset; position < count; ) {
            int header = 0;
            int shift = 0;
            do {
                header |= (data[offset] & 0x7F) << shift;
                shift += 7;
            } while (data[offset++] < 0);
            boolean isPacked = (header & 1) != 0;
            int runLength = Math.min(count - position, (header >>> 1) * (isPacked ? GROUP_SIZE : 1));
            if (isPacked) {
                for (int index = 0, bit = 0; index < runLength; index++, bit += bitWidth) {
                    values[position + index] = (int) (Swar.getWord(data, offset + (bit >>> 3)) >>> (bit & 7)) & mask;
                }
                offset += (header >>> 1) * bitWidth;
            } else {
                Arrays.fill(values, position, position + runLength, (int) Swar.getWord(data, offset) & mask);
                offset += (bitWidth + 7) / 8;
            }
            position += runLength;
        }
        return values;
    }

    /** Stores {@code value} in little-endian order without changing the bytes after it. */
    static void setInt(byte[] data, int offset, int value) {
        for (int index = 0; index < Integer.BYTES; index++) {
            data[offset + index] = (byte) (value >>> (8 * index));
        }
    }

    private static void appendVarint(int value, Utf8Buffer out) {
        int remainder = value;
        for (; remainder >= 0x80; remainder >>>= 7) {
            out.append((char) ((remainder & 0x7F) | 0x80));
        }
        out.append((char) remainder);
    }
}
