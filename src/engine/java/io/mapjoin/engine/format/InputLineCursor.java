package io.mapjoin.engine.format;

/**
 * A forward-only cursor over the input lines from which a batch was decoded. It refers to the reader's buffer, so it is
 * valid until the next read.
 */
public final class InputLineCursor {
    private byte[] data = new byte[0];
    private int lineStart;
    private long lineNumber;

    /** Positions the cursor at the line {@code newLineNumber}, which starts at {@code newData[newLineStart]}. */
    public void reset(byte[] newData, int newLineStart, long newLineNumber) {
        data = newData;
        lineStart = newLineStart;
        lineNumber = newLineNumber;
    }

    /** Moves to {@code targetLineNumber}, which is a value from {@link RowBatch#lineNumbers}. */
    public void advanceToLine(long targetLineNumber) {
        for (; lineNumber < targetLineNumber; lineNumber++) {
            int lineEnd = findLineEnd();
            lineStart = data[lineEnd] == '\r' && data[lineEnd + 1] == '\n' ? lineEnd + 2 : lineEnd + 1;
        }
    }

    public byte[] getData() {
        return data;
    }

    public int getLineStart() {
        return lineStart;
    }

    /** Returns the offset of the terminator of the current line. */
    public int findLineEnd() {
        int offset = lineStart;
        while (data[offset] != '\n' && data[offset] != '\r') {
            offset++;
        }
        return offset;
    }
}
