package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.schema.TextEscapes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.io.IOUtils;

/**
 * Buffers a block of a file's text and tracks its last complete line. Decoders advance {@link #position}. An instance
 * is reused across files.
 */
public final class LineBuffer {
    private static final int BLOCK_BYTES = 128 * 1024;

    byte[] data;
    int position;
    /** The index after the terminator of the last complete line in {@code data}. */
    int completeLinesEnd;
    /** True if the buffered lines have a backslash, so that their fields cannot be copied without escaping. */
    boolean hasBackslash;

    /** The number of lines before {@link #position}. */
    long lineCount;

    private InputStream in = new ByteArrayInputStream(new byte[0]);
    private int dataLength;
    private long dataOffset;
    private boolean isEndOfStream;
    private boolean isEscaped;

    public LineBuffer() {
        this(BLOCK_BYTES);
    }

    /**
     * Creates a buffer of {@code blockBytes} bytes, which grows for longer rows up to {@link RowFormat#MAX_ROW_BYTES}.
     */
    public LineBuffer(int blockBytes) {
        data = new byte[blockBytes + Swar.PADDING_BYTES];
    }

    void open(InputStream textStream, long offset, boolean escaped) {
        isEscaped = escaped;
        in = textStream;
        dataOffset = offset;
        position = 0;
        completeLinesEnd = 0;
        dataLength = 0;
        lineCount = 0;
        isEndOfStream = false;
    }

    /**
     * Discards the {@code byteCount} bytes that precede the offset passed to {@link #open}. The skip methods of Commons
     * IO are unsuitable: they read into a buffer that all threads share, from which gzip computes a wrong checksum.
     */
    void skipBytes(long byteCount) throws IOException {
        for (long remainingBytes = byteCount; remainingBytes > 0; remainingBytes -= data.length) {
            IOUtils.readFully(in, data, 0, (int) Math.min(remainingBytes, data.length));
        }
    }

    /**
     * Copies {@code data[from, to)} to {@code target} in the escaped form, and returns the end offset.
     * {@code mayHaveControls} is false if it has no tab or line break.
     */
    int copyField(int from, int to, boolean mayHaveControls, byte[] target, int targetStart) {
        return hasBackslash || (mayHaveControls && !isEscaped)
                ? TextEscapes.copyEscaped(data, from, to, target, targetStart)
                : Swar.copyBytes(data, from, target, targetStart, to - from);
    }

    long getOffset() {
        return dataOffset + position;
    }

    boolean isExhausted() {
        return isEndOfStream && position >= completeLinesEnd;
    }

    /** Returns true if {@link #refill} can read more of the row at {@link #position}. */
    boolean canRefill() {
        return !isEndOfStream && dataLength - position < RowFormat.MAX_ROW_BYTES;
    }

    /** Discards the bytes before {@link #position} and reads more input. */
    void refill() throws IOException {
        int retainedBytes = dataLength - position;
        int capacity = data.length - Swar.PADDING_BYTES;
        byte[] target = retainedBytes < capacity
                ? data
                : new byte[Math.min(2 * capacity, RowFormat.MAX_ROW_BYTES) + Swar.PADDING_BYTES];
        System.arraycopy(data, position, target, 0, retainedBytes);
        data = target;
        dataOffset += position;
        position = 0;
        dataLength = retainedBytes;
        while (!isEndOfStream && dataLength < data.length - Swar.PADDING_BYTES) {
            int bytesRead =
                    in.read(data, dataLength, Math.min(BLOCK_BYTES, data.length - Swar.PADDING_BYTES - dataLength));
            isEndOfStream = bytesRead < 0;
            dataLength += Math.max(bytesRead, 0);
        }
        updateCompleteLinesEnd();
        hasBackslash = !isEscaped && TextEscapes.containsBackslash(data, 0, completeLinesEnd);
    }

    private void updateCompleteLinesEnd() {
        if (isEndOfStream) {
            // The first padding byte terminates an unterminated last line, or separates a final CR from stale bytes.
            data[dataLength] = dataLength > 0 && !isLineEnd(data[dataLength - 1]) ? (byte) '\n' : 0;
            completeLinesEnd = data[dataLength] == '\n' ? dataLength + 1 : dataLength;
            return;
        }
        // A CR in the last byte may be the first half of a CRLF.
        completeLinesEnd = data[dataLength - 1] == '\r' ? dataLength - 1 : dataLength;
        while (completeLinesEnd > 0 && !isLineEnd(data[completeLinesEnd - 1])) {
            completeLinesEnd--;
        }
    }

    /**
     * Returns the index of the first CR or LF at or after {@code from}, which must be less than
     * {@link #completeLinesEnd}.
     */
    int findLineEnd(int from) {
        int index = from;
        while (true) {
            long controlBits = Swar.matchBytesBelow(Swar.getWord(data, index), '\r' + 1);
            if (controlBits == 0) {
                index += 8;
                continue;
            }
            index += Swar.findFirstMatch(controlBits);
            if (isLineEnd(data[index])) {
                return index;
            }
            index++;
        }
    }

    /** Advances {@link #position} past the line terminator at {@code lineEnd}. */
    void consumeLine(int lineEnd) {
        position = skipLineTerminator(data, lineEnd);
        lineCount++;
    }

    static int skipLineTerminator(byte[] data, int lineEnd) {
        return data[lineEnd] == '\r' && data[lineEnd + 1] == '\n' ? lineEnd + 2 : lineEnd + 1;
    }

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }
}
