package io.mapjoin.result;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A page of rows in the format of the part files: UTF-8, with tab-separated fields and a line feed after each row.
 *
 * @param buffer contains the rows, from {@code startOffset} to its length
 */
public record TsvPage(Utf8Buffer buffer, int startOffset, int columnCount) {
    private static final long TAB_PATTERN = Swar.broadcastByte('\t');
    private static final long LINE_FEED_PATTERN = Swar.broadcastByte('\n');

    private int findDelimiter(int fromOffset, long delimiterPattern) {
        for (int offset = fromOffset; ; offset += Long.BYTES) {
            long word = Swar.getWord(buffer.data, offset);
            long matchMask =
                    Swar.matchEqualBytes(word, delimiterPattern) | Swar.matchEqualBytes(word, LINE_FEED_PATTERN);
            if (matchMask != 0) {
                return offset + Swar.findFirstMatch(matchMask);
            }
        }
    }

    /**
     * Fills {@code fieldOffsets} with the start offset of each field of the row at {@code fromOffset}, followed by the
     * offset of the next row. A field ends one byte before the next offset. The last field extends to the end of the
     * line, and a missing field has a negative length.
     */
    public void findFieldOffsets(int fromOffset, int[] fieldOffsets) {
        int offset = fromOffset;
        boolean isLineEndReached = false;
        for (int columnIndex = 0; columnIndex < columnCount; columnIndex++) {
            fieldOffsets[columnIndex] = offset;
            if (!isLineEndReached) {
                int endOffset = findDelimiter(offset, columnIndex == columnCount - 1 ? LINE_FEED_PATTERN : TAB_PATTERN);
                isLineEndReached = buffer.data[endOffset] == '\n';
                offset = endOffset + 1;
            }
        }
        fieldOffsets[columnCount] = offset;
    }

    /**
     * Decodes the field at {@code columnIndex}.
     *
     * @param fieldOffsets the offsets filled by {@link #findFieldOffsets}
     */
    public String getField(int[] fieldOffsets, int columnIndex) {
        int endOffset = fieldOffsets[columnIndex + 1] - 1;
        return endOffset > fieldOffsets[columnIndex] ? buffer.decodeString(fieldOffsets[columnIndex], endOffset) : "";
    }

    public List<String[]> parseRows() {
        List<String[]> rows = new ArrayList<>();
        int[] fieldOffsets = new int[columnCount + 1];
        for (int offset = startOffset; offset < buffer.length; offset = fieldOffsets[columnCount]) {
            findFieldOffsets(offset, fieldOffsets);
            String[] row = new String[columnCount];
            for (int columnIndex = 0; columnIndex < columnCount; columnIndex++) {
                row[columnIndex] = getField(fieldOffsets, columnIndex);
            }
            rows.add(row);
        }
        return rows;
    }

    /**
     * Returns the offset {@code lineCount} lines after {@code fromOffset}, or -1 if {@code buffer} has fewer lines. The
     * bytes beyond the buffer's length must be zero.
     */
    static int skipLines(Utf8Buffer buffer, int fromOffset, long lineCount) {
        if (fromOffset < 0 || lineCount == 0) {
            return fromOffset;
        }
        long remainingLineCount = lineCount;
        for (int offset = fromOffset; offset < buffer.length; offset += Long.BYTES) {
            long matchMask = Swar.matchEqualBytes(Swar.getWord(buffer.data, offset), LINE_FEED_PATTERN);
            int lineFeedCount = Long.bitCount(matchMask);
            if (lineFeedCount >= remainingLineCount) {
                for (; remainingLineCount > 1; remainingLineCount--) {
                    matchMask &= matchMask - 1;
                }
                return offset + Swar.findFirstMatch(matchMask) + 1;
            }
            remainingLineCount -= lineFeedCount;
        }
        return -1;
    }
}
