package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.RowBatch;
import java.util.stream.IntStream;

/**
 * Decodes fixed-width records. All fields are validated, so the column selection does not affect which records are
 * rejected.
 */
class FixedWidthDecoder extends RowDecoder {
    final FixedWidthFormat format;

    private final SkippedFieldValidator skippedFieldValidator;
    private final int[] allFieldIndexes;
    private int lineStart;
    private int lineEnd;
    private int characterCount;
    /**
     * True if the current line contains only printable ASCII. Otherwise {@link #characterStarts} contains the character
     * offsets.
     */
    private boolean isPrintableAscii;

    private int[] characterStarts = new int[0];

    FixedWidthDecoder(FixedWidthFormat format, LineBuffer lineBuffer) {
        super(format, lineBuffer);
        this.format = format;
        skippedFieldValidator = format.getSkippedFieldValidator();
        allFieldIndexes = IntStream.range(0, format.fields.length).toArray();
    }

    @Override
    final boolean decodeRows(int stopOffset, RowBatch batch) throws DecodeException {
        while (lineBuffer.position < stopOffset && batch.hasCapacity()) {
            scanLine();
            boolean isData = Whitespace.skipLeading(lineBuffer.data, lineStart, lineEnd) < lineEnd && !isHeaderLine();
            if (isData && characterCount >= format.minLength) {
                decodeRecord(batch);
            } else if (isData) {
                rejectRow(batch, lineEnd, RejectedRow.Reason.SHORT_RECORD, characterCount, format.minLength);
            }
            lineBuffer.consumeLine(lineEnd);
        }
        return true;
    }

    void decodeRecord(RowBatch batch) {
        int start = batch.text.length;
        for (int fieldIndex :
                isPrintableAscii && skippedFieldValidator.areFieldsValid(lineBuffer.data, lineStart, lineEnd)
                        ? skippedFieldValidator.fieldsToDecode
                        : allFieldIndexes) {
            if (!appendField(batch.text, fieldIndex, 0)) {
                batch.text.length = start;
                rejectField(batch, fieldIndex, 0);
                return;
            }
        }
        commitRow(batch, start);
    }

    final void rejectField(RowBatch batch, int fieldIndex, int shift) {
        FixedWidthField field = format.fields[fieldIndex];
        rejectRow(batch, lineEnd, RejectedRow.Reason.UNDECODABLE, field.from + shift, field.to + shift);
    }

    /**
     * Appends field {@code fieldIndex}, read {@code shift} characters to the right of its declared position. Returns
     * false if it cannot be decoded.
     */
    final boolean appendField(Utf8Buffer text, int fieldIndex, int shift) {
        FixedWidthField field = format.fields[fieldIndex];
        int from = getByteOffset(field.from - 1 + shift);
        int to = field.to == FixedWidthField.LINE_END ? lineEnd : getByteOffset(field.to + shift);
        byte[] out = text.reserve(2L * (to - from) + field.code.length + 1);
        if (fieldIndex > 0) {
            // The previous field may have been skipped, and its end offset determines where this field starts.
            fieldEnds[fieldIndex - 1] = text.length;
            out[text.length++] = '\t';
        }
        int end = writeValue(field, from, to, out, text.length);
        text.length = Math.max(end, text.length);
        fieldEnds[fieldIndex] = end;
        return end != FixedWidthFieldParser.INVALID;
    }

    private int writeValue(FixedWidthField field, int from, int to, byte[] out, int start) {
        switch (field.type) {
            case USAF_WBAN:
                return FixedWidthFieldParser.parseUsafWban(lineBuffer.data, from, to, out, start);
            case DIGITS:
                int end = to - from > field.to - field.from
                        ? FixedWidthFieldParser.parseDigitGroups(lineBuffer.data, from, to, out, start)
                        : FixedWidthFieldParser.INVALID;
                return end == FixedWidthFieldParser.INVALID
                        ? end
                        : Swar.copyBytes(field.code.data, 0, out, end, field.code.length);
            case CONSTANT:
                return Swar.copyBytes(field.code.data, 0, out, start, field.code.length);
            default:
                if (field.type == FixedWidthField.Type.TOKEN_ALIGNED_TEXT && splitsToken(to)) {
                    return FixedWidthFieldParser.INVALID;
                }
                int trimmedFrom = Whitespace.skipLeading(lineBuffer.data, from, to);
                return writeTrimmedValue(
                        field, trimmedFrom, Whitespace.skipTrailing(lineBuffer.data, trimmedFrom, to), out, start);
        }
    }

    private boolean splitsToken(int offset) {
        return offset < lineEnd && lineBuffer.data[offset] != ' ' && lineBuffer.data[offset - 1] != ' ';
    }

    private int writeTrimmedValue(FixedWidthField field, int from, int to, byte[] out, int start) {
        byte[] data = lineBuffer.data;
        if (from == to || FixedWidthFieldParser.equalsCode(data, from, to, field.code)) {
            return start;
        }
        if (field.type == FixedWidthField.Type.TEXT || field.type == FixedWidthField.Type.TOKEN_ALIGNED_TEXT) {
            return lineBuffer.copyField(from, to, !isPrintableAscii, out, start);
        }
        return field.type == FixedWidthField.Type.INTEGER
                ? FixedWidthFieldParser.parseInteger(data, from, to, out, start)
                : FixedWidthFieldParser.parseDecimal(data, from, to, out, start);
    }

    private boolean isHeaderLine() {
        int length = format.headerPrefix.length;
        return length > 0
                && characterCount >= length
                && FixedWidthFieldParser.equalsCode(
                        lineBuffer.data, lineStart, lineStart + length, format.headerPrefix);
    }

    private int getByteOffset(int characterIndex) {
        if (characterIndex >= characterCount) {
            return lineEnd;
        }
        return isPrintableAscii ? lineStart + characterIndex : characterStarts[characterIndex];
    }

    private void scanLine() throws DecodeException {
        byte[] data = lineBuffer.data;
        lineStart = skipByteOrderMark(lineBuffer.position);
        lineEnd = Swar.findNonPrintableByte(data, lineStart);
        isPrintableAscii = LineBuffer.isLineEnd(data[lineEnd]);
        characterCount = lineEnd - lineStart;
        if (!isPrintableAscii) {
            lineEnd = lineBuffer.findLineEnd(lineEnd);
            validateUtf8(lineStart, lineEnd);
            indexCharacterStarts(data);
        }
    }

    private void indexCharacterStarts(byte[] data) {
        if (characterStarts.length < lineEnd - lineStart) {
            characterStarts = new int[2 * (lineEnd - lineStart)];
        }
        characterCount = 0;
        for (int offset = lineStart; offset < lineEnd; offset++) {
            boolean isContinuationByte = (data[offset] & 0xC0) == 0x80;
            if (!isContinuationByte) {
                characterStarts[characterCount++] = offset;
            }
        }
    }
}
