package io.mapjoin.engine.format.text;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.storage.FixedLengthInputStream;
import io.mapjoin.engine.storage.InputStreamFactory;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.Objects;
import org.apache.commons.io.IOUtils;

/**
 * Reads the rows that start in a byte range of a file. Previews, station lists and tasks all use this class.
 *
 * <p>A reader that starts in the middle of a file assumes that the next line starts a row, which is wrong inside a
 * quoted line break. The caller detects this by comparing {@link #getFirstRowOffset} with the final {@link #getOffset}
 * of the previous range.
 */
public final class RowReader implements Closeable {
    private final InputSource source;
    private final long start;
    private final long end;
    private final LineBuffer lineBuffer;
    private final RowDecoder decoder;
    private final FixedLengthInputStream rawStream;
    private final InputStream textStream;
    private long firstRowOffset;

    /** Creates a reader for the entire file. */
    public RowReader(InputStreamFactory streamFactory, InputSource source, LineBuffer lineBuffer)
            throws InputReadException {
        this(streamFactory, source, 0, Long.MAX_VALUE, lineBuffer);
    }

    /**
     * Creates a reader for the text offsets {@code [start, end)}. {@code start} may exceed {@code source.headerBytes}
     * only if the file is seekable.
     */
    public RowReader(InputStreamFactory streamFactory, InputSource source, long start, long end, LineBuffer lineBuffer)
            throws InputReadException {
        this.source = source;
        this.start = start;
        this.end = end >= source.region.length && source.region.isSeekable() ? Long.MAX_VALUE : end;
        this.lineBuffer = lineBuffer;
        decoder = source.format.createDecoder(lineBuffer);
        boolean startsMidFile = start > source.headerBytes;
        firstRowOffset = startsMidFile ? start - 1 : source.headerBytes;
        long rawStartOffset = source.region.isSeekable() ? firstRowOffset : 0;
        try {
            rawStream = source.region.openRawStream(streamFactory, rawStartOffset);
            textStream = source.region.decodeStream(rawStream);
        } catch (IOException e) {
            throw toInputReadException(e);
        }
        lineBuffer.open(textStream, firstRowOffset, source.region.isEscaped);
        try {
            lineBuffer.skipBytes(firstRowOffset - rawStartOffset);
            if (startsMidFile) {
                skipRestOfLine();
            }
        } catch (IOException e) {
            close();
            throw toInputReadException(e);
        }
    }

    /** Replaces the content of {@code batch} with the next rows. Returns false if no row was read or rejected. */
    public boolean readBatch(RowBatch batch) throws InputReadException {
        batch.clear();
        try {
            // The buffer is refilled only while the batch is empty, so that batch.inputLines covers all of its rows.
            while (batch.isEmpty() && lineBuffer.getOffset() < end && bufferCompleteLine()) {
                batch.inputLines.reset(lineBuffer.data, lineBuffer.position, lineBuffer.lineCount + 1);
                int stopOffset = lineBuffer.position
                        + (int) Math.min(
                                lineBuffer.completeLinesEnd - lineBuffer.position, end - lineBuffer.getOffset());
                if (!decoder.decodeRows(stopOffset, batch) && batch.isEmpty()) {
                    lineBuffer.refill();
                }
            }
        } catch (RowDecoder.DecodeException e) {
            throw createException(e.kind, lineBuffer.lineCount + 1, "");
        } catch (IOException e) {
            throw toInputReadException(e);
        }
        return !batch.isEmpty();
    }

    public long getFirstRowOffset() {
        return firstRowOffset;
    }

    /** Returns the offset at which the next row starts. */
    public long getOffset() {
        return lineBuffer.getOffset();
    }

    public long getLinesRead() {
        return lineBuffer.lineCount;
    }

    /** Returns the progress within the range, in bytes as stored on disk. */
    public long getRawBytesRead() {
        return source.region.isSeekable()
                ? Math.min(Math.min(lineBuffer.getOffset(), end), source.region.length) - start
                : rawStream.getPosition();
    }

    /** Creates an exception for {@code lineNumber}, which is a value from {@link RowBatch#lineNumbers}. */
    public InputReadException createException(InputReadException.Kind kind, long lineNumber, String detail) {
        return new InputReadException(kind, source, firstRowOffset, lineNumber, detail);
    }

    @Override
    public void close() {
        // A failure to close an input stream loses no data.
        IOUtils.closeQuietly(textStream, ignored -> {});
    }

    private void skipRestOfLine() throws IOException {
        if (bufferCompleteLine()) {
            lineBuffer.consumeLine(lineBuffer.findLineEnd(lineBuffer.position));
        }
        lineBuffer.lineCount = 0;
        firstRowOffset = lineBuffer.getOffset();
    }

    /** Refills the buffer until it contains a complete line. Returns false at the end of the input. */
    private boolean bufferCompleteLine() throws IOException {
        while (lineBuffer.position >= lineBuffer.completeLinesEnd && !lineBuffer.isExhausted()) {
            if (!lineBuffer.canRefill()) {
                throw createException(InputReadException.Kind.ROW_TOO_LONG, lineBuffer.lineCount + 1, "");
            }
            lineBuffer.refill();
        }
        return !lineBuffer.isExhausted();
    }

    private InputReadException toInputReadException(IOException cause) {
        if (cause instanceof InputReadException) {
            return (InputReadException) cause;
        }
        boolean isFileChanged = cause instanceof FixedLengthInputStream.TruncatedFileException
                || cause instanceof NoSuchFileException
                || cause instanceof FileNotFoundException;
        InputReadException exception = createException(
                isFileChanged ? InputReadException.Kind.FILE_CHANGED : InputReadException.Kind.UNREADABLE,
                0,
                Objects.toString(cause.getMessage(), ""));
        exception.initCause(cause);
        return exception;
    }
}
