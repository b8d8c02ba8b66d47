package io.mapjoin.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.Projection;
import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.SummaryWordMatcher;
import io.mapjoin.engine.storage.FileRegion;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/** Decodes lines into rows. A subclass appends the tab-separated fields of a line to the text of the batch. */
abstract class RowDecoder {
    private static final long BYTE_ORDER_MARK = 0xBFBBEF;

    final LineBuffer lineBuffer;
    /** The end offset of each field of the current line in the text of the batch. */
    int[] fieldEnds = new int[64];

    private final Projection projection;
    private final SummaryWordMatcher wordMatcher = new SummaryWordMatcher();
    private final CharsetDecoder utf8Decoder = UTF_8.newDecoder();
    private ByteBuffer inputBytes = ByteBuffer.allocate(0);
    private CharBuffer decodedChars = CharBuffer.allocate(0);

    /** Thrown if the current line has an error that fails the job. */
    static final class DecodeException extends Exception {
        private static final long serialVersionUID = 1;

        final InputReadException.Kind kind;

        DecodeException(InputReadException.Kind kind) {
            this.kind = kind;
        }
    }

    RowDecoder(RowFormat format, LineBuffer lineBuffer) {
        this.projection = format.projection;
        this.lineBuffer = lineBuffer;
    }

    /**
     * Decodes the rows that start before {@code stopOffset} while {@code batch} has capacity. Returns false if it
     * stopped at a row that extends past the buffered lines.
     */
    abstract boolean decodeRows(int stopOffset, RowBatch batch) throws DecodeException;

    /**
     * Returns the offset after a byte order mark at {@code lineStart}, if any. Concatenated files can have one on any
     * line.
     */
    final int skipByteOrderMark(int lineStart) {
        return (Swar.getWord(lineBuffer.data, lineStart) & 0xFFFFFF) == BYTE_ORDER_MARK ? lineStart + 3 : lineStart;
    }

    final void validateUtf8(int from, int to) throws DecodeException {
        if (!isUtf8(from, to)) {
            throw new DecodeException(InputReadException.Kind.WRONG_ENCODING);
        }
    }

    final boolean isUtf8(int from, int to) {
        if (inputBytes.array() != lineBuffer.data) {
            inputBytes = ByteBuffer.wrap(lineBuffer.data);
            decodedChars = CharBuffer.allocate(lineBuffer.data.length);
        }
        inputBytes.clear();
        inputBytes.limit(to);
        inputBytes.position(from);
        decodedChars.clear();
        boolean isValid =
                !utf8Decoder.reset().decode(inputBytes, decodedChars, true).isError();
        char[] characters = decodedChars.array();
        for (int i = decodedChars.position() - 1; i >= 0; i--) {
            isValid &= characters[i] != FileRegion.UNDECODABLE;
        }
        return isValid;
    }

    final void rejectRow(RowBatch batch, int lineEnd, RejectedRow.Reason reason, int actual, int expected) {
        String text = new String(lineBuffer.data, lineBuffer.position, lineEnd - lineBuffer.position, UTF_8);
        batch.rejectedRows.add(new RejectedRow(lineBuffer.lineCount + 1, reason, actual, expected, text));
    }

    /** Applies the projection to the fields written from {@code start} and adds the row to {@code batch}. */
    final void commitRow(RowBatch batch, int start) {
        if (projection.leadingFieldCount > 0) {
            batch.addRow(start, fieldEnds[0], fieldEnds[projection.leadingFieldCount - 1], lineBuffer.lineCount + 1);
            return;
        }
        // The 32-byte gap prevents word-sized copies of the last field from reading bytes that they have just written.
        batch.text.reserve(Swar.PADDING_BYTES);
        batch.text.length += 32;
        batch.lineNumbers[batch.size] = lineBuffer.lineCount + 1;
        projectRow(batch.text.data, start, batch, batch.size++);
    }

    /**
     * Writes row {@code row} of {@code batch} from the fields in {@code fieldData}, which begin at {@code start} and
     * are separated by one byte.
     */
    final void projectRow(byte[] fieldData, int start, RowBatch batch, int row) {
        Utf8Buffer text = batch.text;
        batch.starts[row] = text.length;
        if (!(projection.checksFirstField && isFooterLabel(fieldData, start))) {
            appendKey(fieldData, start, text);
        }
        batch.keyEnds[row] = text.length;
        for (int fieldIndex : projection.valueFields) {
            int from = fieldIndex == Projection.MISSING_FIELD ? start : getFieldStart(start, fieldIndex);
            int length = fieldIndex == Projection.MISSING_FIELD ? 0 : fieldEnds[fieldIndex] - from;
            byte[] target = text.reserve(length + 1);
            target[text.length] = '\t';
            text.length = Swar.copyBytes(fieldData, from, target, text.length + 1, length);
        }
        batch.ends[row] = text.length;
    }

    private boolean isFooterLabel(byte[] fieldData, int start) {
        return (fieldData[start] & 0xFF) > '9' && wordMatcher.isSummaryWord(fieldData, start, fieldEnds[0]);
    }

    private void appendKey(byte[] fieldData, int start, Utf8Buffer text) {
        if (projection.keyFields.length == 0) {
            text.append(projection.constantKey.data, 0, projection.constantKey.length);
            return;
        }
        int keyStart = text.length;
        for (int partIndex = 0; partIndex < projection.keyFields.length; partIndex++) {
            if (partIndex > 0) {
                text.append('-');
            }
            int fieldIndex = projection.keyFields[partIndex];
            if (fieldIndex == Projection.MISSING_FIELD) {
                continue;
            }
            int from = getFieldStart(start, fieldIndex);
            int length = fieldEnds[fieldIndex] - from;
            for (int width = length; length > 0 && width < projection.keyWidths[partIndex]; width++) {
                text.append('0');
            }
            text.append(fieldData, from, length);
        }
        boolean hasOnlyHyphens = text.length - keyStart == projection.keyFields.length - 1;
        text.length = hasOnlyHyphens ? keyStart : text.length;
    }

    private int getFieldStart(int start, int fieldIndex) {
        return fieldIndex == 0 ? start : fieldEnds[fieldIndex - 1] + 1;
    }
}
