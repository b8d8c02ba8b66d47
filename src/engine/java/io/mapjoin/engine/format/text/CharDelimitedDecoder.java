package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.RowBatch;

/**
 * Decodes rows that have a single-character separator. A row takes the fast path if it has the expected field count and
 * needs no unquoting, trimming or escaping. Consecutive fast-path rows are located with a {@link DelimiterBitmap} and
 * copied in bulk; other rows are decoded field by field.
 */
final class CharDelimitedDecoder extends DelimitedDecoder {
    private static final int NEEDS_SLOW_PATH = -1;

    private final byte separator;
    private final long separatorPattern;
    private final int separatorsPerRow;
    private final DelimiterBitmap bitmap;
    /** The file offset of the first line that {@code bitmap} covers. */
    private long bitmapOffset;

    private int indexedBytes;
    /**
     * True if the indexed lines are valid UTF-8. Otherwise they are decoded individually to identify the invalid line.
     */
    private boolean isIndexedBlockUtf8;
    /** The number of fast-path attempts skipped or failed since the last fast-path row. */
    private long slowPathRowCount;

    CharDelimitedDecoder(DelimitedFormat format, LineBuffer lineBuffer) {
        super(format, lineBuffer);
        separator = (byte) format.separator.symbol;
        separatorPattern = Swar.broadcastByte(separator);
        separatorsPerRow = format.columnCount - 1 + format.trailingEmptyFieldCount;
        bitmap = new DelimiterBitmap(separator);
        fieldEnds = new int[Math.max(fieldEnds.length, format.columnCount)];
    }

    @Override
    boolean decodeRows(int stopOffset, RowBatch batch) throws DecodeException {
        while (lineBuffer.position < stopOffset && batch.hasCapacity()) {
            if (!(shouldTryFastPath() && decodeFastPathRows(stopOffset, batch)) && !decodeRow(batch)) {
                return false;
            }
        }
        return true;
    }

    /**
     * Returns true if the fast path should be tried for the next row. Attempts back off as {@code slowPathRowCount}
     * grows.
     */
    private boolean shouldTryFastPath() {
        if (format.columnCount == DelimitedFormat.ANY_COLUMN_COUNT
                || lineBuffer.hasBackslash
                || lineBuffer.data[lineBuffer.position] == '"') {
            return false;
        }
        slowPathRowCount++;
        return slowPathRowCount < 16 || slowPathRowCount % 512 == 0 || Long.bitCount(slowPathRowCount) == 1;
    }

    /** Decodes consecutive fast-path rows. Returns false if it stopped at a row that needs the slow path. */
    private boolean decodeFastPathRows(int stopOffset, RowBatch batch) {
        if (lineBuffer.getOffset() >= bitmapOffset + indexedBytes) {
            indexLines();
        }
        if (!isIndexedBlockUtf8) {
            return false;
        }
        int from = lineBuffer.position;
        int origin = from - (int) (lineBuffer.getOffset() - bitmapOffset);
        int limit = Math.min(stopOffset, origin + indexedBytes);
        int firstRow = batch.size;
        boolean isIdentityProjection = format.projection.leadingFieldCount == format.columnCount;
        // With an identity projection the rows are copied as one block, including line terminators, so all offsets
        // shift equally.
        lineBuffer.position =
                findFastPathRows(origin, limit, isIdentityProjection ? origin + batch.text.length - from : 0, batch);
        for (int row = firstRow; row < batch.size; row++) {
            batch.lineNumbers[row] = lineBuffer.lineCount + 1 + row - firstRow;
        }
        lineBuffer.lineCount += batch.size - firstRow;
        slowPathRowCount = batch.size > firstRow ? 0 : slowPathRowCount;
        if (isIdentityProjection) {
            copyWithTabs(from, lineBuffer.position, batch.text);
        } else {
            projectFastPathRows(origin, firstRow, batch);
        }
        return lineBuffer.position > from && (lineBuffer.position >= limit || batch.size == batch.maxRows);
    }

    private void indexLines() {
        int from = lineBuffer.position;
        int to = Math.min(lineBuffer.completeLinesEnd, from + DelimiterBitmap.MAX_BYTES);
        while (to > from && !LineBuffer.isLineEnd(lineBuffer.data[to - 1])) {
            to--;
        }
        bitmapOffset = lineBuffer.getOffset();
        indexedBytes = to - from;
        isIndexedBlockUtf8 = !bitmap.indexBytes(lineBuffer.data, from, indexedBytes) || isUtf8(from, to);
    }

    /**
     * Adds fast-path rows to {@code batch}, at their bitmap indexes plus {@code shift}, and returns the buffer position
     * after them. {@code origin} is the buffer position of bitmap index 0.
     */
    private int findFastPathRows(int origin, int limit, int shift, RowBatch batch) {
        byte[] data = lineBuffer.data;
        int start = lineBuffer.position - origin;
        int row = batch.size;
        for (; start + origin < limit && row < batch.maxRows; row++) {
            long specialBits = bitmap.getSpecialBits(start);
            long separatorBits = bitmap.getSeparatorBits(start);
            int keyEnd = start + Long.numberOfTrailingZeros(separatorBits);
            int end = start + Long.numberOfTrailingZeros(specialBits);
            boolean isResolvedByOneWord = specialBits != 0
                    && Long.bitCount(separatorBits & (specialBits ^ (specialBits - 1))) == separatorsPerRow
                    && keyEnd < end
                    && LineBuffer.isLineEnd(data[origin + end]);
            if (!isResolvedByOneWord) {
                end = findFastPathRowEnd(origin, start);
                keyEnd = bitmap.findNextSeparator(start, end);
            }
            if (keyEnd <= start || !hasFastPathBoundaries(data, origin + start, origin + end)) {
                break;
            }
            batch.starts[row] = start + shift;
            batch.keyEnds[row] = keyEnd + shift;
            batch.ends[row] = end + shift - format.trailingEmptyFieldCount;
            start = LineBuffer.skipLineTerminator(data, origin + end) - origin;
        }
        batch.size = row;
        return origin + start;
    }

    /** Returns the end index of a row that is long or contains special bytes, or {@link #NEEDS_SLOW_PATH}. */
    private int findFastPathRowEnd(int origin, int start) {
        int separatorCount = 0;
        int offset = start;
        while (true) {
            long specialBits = bitmap.getSpecialBits(offset);
            separatorCount += Long.bitCount(bitmap.getSeparatorBits(offset) & (specialBits ^ (specialBits - 1)));
            if (specialBits == 0) {
                offset = DelimiterBitmap.getBitsEnd(offset);
                continue;
            }
            offset += Long.numberOfTrailingZeros(specialBits);
            if (LineBuffer.isLineEnd(lineBuffer.data[origin + offset])) {
                return separatorCount == separatorsPerRow ? offset : NEEDS_SLOW_PATH;
            }
            if (offset == start || !isLiteralByte(lineBuffer.data, origin + offset)) {
                return NEEDS_SLOW_PATH;
            }
            offset++;
        }
    }

    /**
     * Returns true if the special byte at {@code offset} can be copied unchanged. It must not be the first byte of a
     * row.
     */
    private boolean isLiteralByte(byte[] data, int offset) {
        if (data[offset] == ' ') {
            return data[offset - 1] != separator && data[offset + 1] != separator && (data[offset + 1] & 0xFF) > ' ';
        }
        return data[offset] == '!' || (data[offset] < 0 && Whitespace.getLengthAt(data, offset) == 0);
    }

    /** Returns false if the row may be a header or if a trailing field that must be empty has a value. */
    private boolean hasFastPathBoundaries(byte[] data, int start, int end) {
        for (int offset = end - format.trailingEmptyFieldCount; offset < end; offset++) {
            if (data[offset] != separator) {
                return false;
            }
        }
        return !headerDetector.mayBeHeader(data, start);
    }

    private void copyWithTabs(int from, int to, Utf8Buffer text) {
        if (separator == '\t') {
            text.append(lineBuffer.data, from, to - from);
            return;
        }
        byte[] data = lineBuffer.data;
        byte[] target = text.reserve(to - from);
        int shift = text.length - from;
        long separatorToTabMask = separator ^ '\t';
        for (int offset = from; offset < to; offset += 8) {
            long word = Swar.getWord(data, offset);
            Swar.setWord(
                    target,
                    offset + shift,
                    word ^ ((Swar.matchEqualBytes(word, separatorPattern) >>> 7) * separatorToTabMask));
        }
        text.length += to - from;
    }

    private void projectFastPathRows(int origin, int firstRow, RowBatch batch) {
        for (int row = firstRow; row < batch.size; row++) {
            int fieldEnd = batch.starts[row] - 1;
            for (int fieldIndex = 0; fieldIndex < format.columnCount; fieldIndex++) {
                fieldEnd = bitmap.findNextSeparator(fieldEnd + 1, batch.ends[row]);
                fieldEnds[fieldIndex] = origin + fieldEnd;
            }
            projectRow(lineBuffer.data, origin + batch.starts[row], batch, row);
        }
    }

    @Override
    int skipWhitespace(byte[] data, int from) {
        int offset = from;
        while (data[offset] <= ' ' && data[offset] != separator && Whitespace.getLengthAt(data, offset) > 0) {
            offset += Whitespace.getLengthAt(data, offset);
        }
        return offset;
    }

    @Override
    int findUnquotedFieldEnd(byte[] data, int from) {
        int offset = findControlOrPattern(separatorPattern, data, from);
        while (!isFieldTerminator(data[offset])) {
            needsEscapes = true;
            offset = findControlOrPattern(separatorPattern, data, offset + 1);
        }
        return offset;
    }

    @Override
    int findFieldEndAfterQuote(byte[] data, int from) {
        int offset = skipWhitespace(data, from);
        return isFieldTerminator(data[offset]) ? offset : -1;
    }

    @Override
    int advanceToSeparator(byte[] data, int fieldEnd) {
        return fieldEnd;
    }

    private boolean isFieldTerminator(byte value) {
        return value == separator || LineBuffer.isLineEnd(value);
    }
}
