package io.mapjoin.engine.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** The field offsets of a batch of tab-separated rows. It is reused, and does not copy the text. */
public final class FieldBatch {
    private static final long TAB_PATTERN = Swar.broadcastByte('\t');
    private static final long LINE_FEED_PATTERN = Swar.broadcastByte('\n');

    /** The text of the rows, with the padding that {@link Swar} requires. */
    public byte[] data = new byte[0];

    public int rowCount;

    private final int columnCount;

    /** For each row, the start of each field, followed by the row's end plus one. */
    private int[] offsets = new int[0];

    public FieldBatch(int columnCount) {
        this.columnCount = columnCount;
    }

    /** Creates a batch from fields in the escaped form of part files. It is meant for samples, not for hot loops. */
    public static FieldBatch of(List<? extends List<String>> rows, int columnCount) {
        Utf8Buffer text = Utf8Buffer.of(
                rows.stream().map(row -> String.join("\t", row) + "\n").collect(Collectors.joining()));
        FieldBatch batch = new FieldBatch(columnCount);
        batch.splitLines(text.data, 0, text.length, rows.size());
        return batch;
    }

    /** Splits the {@code count} rows {@code text[starts[i], ends[i])}. */
    public void splitRows(byte[] text, int[] starts, int[] ends, int count) {
        data = text;
        reserveRows(count);
        for (int row = 0; row < count; row++) {
            splitRow(row, starts[row], ends[row]);
        }
        rowCount = count;
    }

    /**
     * Splits up to {@code maxRowCount} lines of {@code text[from, to)}, each of which ends with a line feed. Returns
     * the offset after the last of them.
     */
    public int splitLines(byte[] text, int from, int to, int maxRowCount) {
        data = text;
        int offset = from;
        int blockStart = from - Long.SIZE;
        long delimiterBits = 0;
        for (rowCount = 0; offset < to && rowCount < maxRowCount; rowCount++) {
            reserveRows(rowCount + 1);
            int[] target = offsets;
            int index = rowCount * (columnCount + 1);
            int endIndex = index + columnCount;
            target[index] = offset;
            do {
                while (delimiterBits == 0) {
                    blockStart += Long.SIZE;
                    delimiterBits = findDelimiters(text, blockStart);
                }
                offset = blockStart + Long.numberOfTrailingZeros(delimiterBits) + 1;
                delimiterBits &= delimiterBits - 1;
                index = Math.min(index + 1, endIndex);
                target[index] = offset;
            } while (text[offset - 1] != '\n');
            if (index < endIndex) {
                Arrays.fill(target, index, endIndex + 1, offset);
            }
        }
        return offset;
    }

    /** Returns one bit for each of the 64 bytes at {@code from}, which is set for a tab or a line feed. */
    private static long findDelimiters(byte[] text, int from) {
        long bits = 0;
        for (int offset = 0; offset < Long.SIZE; offset += Long.BYTES) {
            long word = Swar.getWord(text, from + offset);
            long matchMask = Swar.matchEqualBytes(word, TAB_PATTERN) | Swar.matchEqualBytes(word, LINE_FEED_PATTERN);
            bits |= (Swar.packHighBits(matchMask) & 0xFFL) << offset;
        }
        return bits;
    }

    private void reserveRows(int count) {
        int length = Math.multiplyExact(count, columnCount + 1);
        if (length > offsets.length) {
            offsets = Arrays.copyOf(offsets, Math.max(length, 2 * offsets.length));
        }
    }

    /** The last field extends to the end of the row, and the fields that the row lacks are empty. */
    private void splitRow(int row, int start, int end) {
        int index = row * (columnCount + 1);
        int endIndex = index + columnCount;
        int[] target = offsets;
        target[index] = start;
        int offset = start - Long.BYTES;
        for (long matchMask = 0; ++index < endIndex; matchMask &= matchMask - 1) {
            while (matchMask == 0 && offset + Long.BYTES < end) {
                offset += Long.BYTES;
                matchMask = Swar.matchEqualBytes(Swar.getWord(data, offset), TAB_PATTERN);
            }
            target[index] = Math.min(end, offset + Swar.findFirstMatch(matchMask)) + 1;
        }
        target[endIndex] = end + 1;
    }

    public int getColumnCount() {
        return columnCount;
    }

    public int getStart(int row, int columnIndex) {
        return offsets[row * (columnCount + 1) + columnIndex];
    }

    public int getEnd(int row, int columnIndex) {
        int index = row * (columnCount + 1) + columnIndex;
        return Math.max(offsets[index], offsets[index + 1] - 1);
    }

    /** Returns the field in the escaped form of part files; see {@link TextEscapes}. */
    public String getField(int row, int columnIndex) {
        int start = getStart(row, columnIndex);
        return new String(data, start, getEnd(row, columnIndex) - start, UTF_8);
    }
}
