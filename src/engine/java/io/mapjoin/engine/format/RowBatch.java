package io.mapjoin.engine.format;

import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A batch of about 1,000 decoded rows. Each row is UTF-8 text in {@link #text}: the key, followed by the values, each
 * preceded by a tab. Values are unquoted and trimmed and contain no tab or line break. The batch is reused, so reading
 * does not allocate.
 */
public final class RowBatch {
    private static final int DEFAULT_MAX_ROWS = 1024;
    /** The text size at which the batch is full, chosen so that it fits in the CPU cache. */
    static final int MAX_TEXT_BYTES = 64 * 1024;
    /** The array capacity, which allows for a last line that produces one row per day of a month. */
    public static final int CAPACITY = DEFAULT_MAX_ROWS + 31;

    public final Utf8Buffer text = new Utf8Buffer(MAX_TEXT_BYTES);
    public final int[] starts = new int[CAPACITY];
    public final int[] keyEnds = new int[CAPACITY];
    public final int[] ends = new int[CAPACITY];
    /** The 1-based line number of each row, relative to the first line of the reader. */
    public final long[] lineNumbers = new long[CAPACITY];

    public final InputLineCursor inputLines = new InputLineCursor();
    /** The rejected rows, in line order. */
    public final List<RejectedRow> rejectedRows = new ArrayList<>();

    public int size;

    public int maxRows = DEFAULT_MAX_ROWS;

    /** Limits the batch to {@code maxRowCount} rows, for callers that need only a few rows. */
    public void setMaxRows(int maxRowCount) {
        maxRows = Math.max(1, Math.min(maxRowCount, DEFAULT_MAX_ROWS));
    }

    public List<String> getFields(int row) {
        return Arrays.asList(text.decodeString(starts[row], ends[row]).split("\t", -1));
    }

    public String getKey(int row) {
        return text.decodeString(starts[row], keyEnds[row]);
    }

    public void clear() {
        size = 0;
        text.length = 0;
        rejectedRows.clear();
    }

    /** Returns true if the batch has neither rows nor rejected rows. */
    public boolean isEmpty() {
        return size == 0 && rejectedRows.isEmpty();
    }

    public boolean hasCapacity() {
        return size < maxRows && text.length < MAX_TEXT_BYTES && rejectedRows.isEmpty();
    }

    public void addRow(int start, int keyEnd, int end, long lineNumber) {
        starts[size] = start;
        keyEnds[size] = keyEnd;
        ends[size] = end;
        lineNumbers[size++] = lineNumber;
    }

    /** Appends a row whose {@code columns} are each preceded by a tab. It allocates, so it is not for a task's rows. */
    public void appendRow(String key, String columns, long lineNumber) {
        int start = text.length;
        Utf8Buffer bytes = Utf8Buffer.of(key + columns);
        text.append(bytes.data, 0, bytes.length);
        addRow(start, start + Utf8Buffer.of(key).length, text.length, lineNumber);
    }

    /** Overwrites row {@code targetRow} with row {@code sourceRow}. The text is not moved. */
    public void moveRow(int sourceRow, int targetRow) {
        starts[targetRow] = starts[sourceRow];
        keyEnds[targetRow] = keyEnds[sourceRow];
        ends[targetRow] = ends[sourceRow];
        lineNumbers[targetRow] = lineNumbers[sourceRow];
    }
}
