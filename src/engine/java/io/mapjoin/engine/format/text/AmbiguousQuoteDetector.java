package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Utf8Buffer;

/**
 * Decides whether a row with a quoted line break could equally be several rows with stray quotes. That is the case if
 * one of its continuation lines, read on its own, has the field count of a row and resembles the first line. The
 * resemblance test excludes prose that happens to contain as many commas as a row.
 *
 * <p>The decision depends only on the lines of the row, so it is the same for every split size.
 */
final class AmbiguousQuoteDetector {
    private static final int MIN_DATE_DIGITS = 6;

    private final Utf8Buffer lineText = new Utf8Buffer(0);
    private final LineShape firstLine = new LineShape();
    private LineShape previousLine = new LineShape();
    private LineShape currentLine = new LineShape();

    /** The kinds of the fields of one line. Bit {@code i} of a mask is set for field {@code i} modulo 64. */
    private static final class LineShape {
        int fieldCount;
        boolean hasRowFieldCount;
        /** True if a space follows the first separator, as it does in prose. */
        boolean hasSpacedSeparator;
        /** The fields that are numbers, dates or codes with a digit. */
        long valueMask;
        /** The other fields that have a lower-case or non-ASCII letter. Missing-value codes such as NA have none. */
        long proseMask;

        /**
         * The values with at least {@code MIN_DATE_DIGITS} digits, such as dates, which prose rarely has in that
         * column.
         */
        long dateMask;

        long loneQuoteMask;

        int countSimilarFields(LineShape reference) {
            return Long.bitCount((valueMask & reference.valueMask) | (loneQuoteMask & reference.loneQuoteMask));
        }

        boolean resembles(LineShape reference) {
            int differenceCount = Long.bitCount(proseMask & reference.valueMask)
                    + (hasSpacedSeparator && !reference.hasSpacedSeparator ? 1 : 0);
            return countSimilarFields(reference) >= differenceCount;
        }
    }

    /**
     * Returns true if the multiline row that {@code decoder} has just scanned contains another row. The decoder's field
     * state is overwritten.
     *
     * @param rowEnd the offset of the row's last line terminator
     * @param previousFieldCount the field count of the previous row during format detection
     */
    boolean enclosesRow(DelimitedDecoder decoder, int rowEnd, int previousFieldCount) {
        int rowFieldCount = decoder.fieldCount;
        // A stray quote in a title or header gives no usable field count, so its lines are compared with each other.
        boolean isFieldCountUnknown =
                decoder.format.columnCount == DelimitedFormat.ANY_COLUMN_COUNT && rowFieldCount != previousFieldCount;
        int lineEnd = scanLine(decoder, decoder.lineBuffer.position, rowFieldCount, firstLine);
        LineShape precedingLine = firstLine;
        while (lineEnd < rowEnd) {
            int lineStart = LineBuffer.skipLineTerminator(decoder.lineBuffer.data, lineEnd);
            lineEnd = scanLine(decoder, lineStart, rowFieldCount, currentLine);
            boolean isWholeRow =
                    currentLine.hasRowFieldCount && isInnerOrStrayLine(decoder.lineBuffer.data, lineStart, lineEnd);
            boolean continuesTable = isFieldCountUnknown
                    && currentLine.fieldCount > 1
                    && currentLine.fieldCount == precedingLine.fieldCount
                    && currentLine.countSimilarFields(precedingLine) > 0;
            if (continuesTable || (isWholeRow && currentLine.resembles(firstLine))) {
                return true;
            }
            precedingLine = currentLine;
            currentLine = previousLine;
            previousLine = precedingLine;
        }
        return false;
    }

    /**
     * Returns true if the current line lies entirely inside the quoted value, or if the quote that closes the value may
     * be a stray one: it is a ditto mark, it follows a digit like the symbol for inches, or its line has a date in the
     * same column as the first line. For a stray quote, the first line must be a complete row, because the fields after
     * the quote could otherwise be its remainder.
     */
    private boolean isInnerOrStrayLine(byte[] data, int lineStart, int lineEnd) {
        int offset = lineStart;
        while (offset < lineEnd && (data[offset] != '"' || data[offset + 1] == '"')) {
            offset += data[offset] == '"' ? 2 : 1;
        }
        boolean isDittoMark = (firstLine.loneQuoteMask | currentLine.loneQuoteMask) != 0;
        boolean isUnitSymbol = data[offset - 1] >= '0' && data[offset - 1] <= '9';
        boolean hasDate = (firstLine.dateMask & currentLine.dateMask) != 0;
        return offset == lineEnd || (firstLine.hasRowFieldCount && (isDittoMark || isUnitSymbol || hasDate));
    }

    /** Fills {@code shape} from the line at {@code lineStart} and returns the offset of its terminator. */
    private int scanLine(DelimitedDecoder decoder, int lineStart, int rowFieldCount, LineShape shape) {
        int lineEnd = decoder.lineBuffer.findLineEnd(lineStart);
        lineText.length = 0;
        // Escaping expands a byte to at most two bytes.
        lineText.reserve(2L * (lineEnd + 1 - lineStart));
        decoder.scanFields(lineStart, DelimitedDecoder.QuoteScope.SINGLE_LINE, lineText);
        shape.hasRowFieldCount = decoder.confirmRow(lineStart, lineEnd, rowFieldCount, lineText, 0)
                && lineText.length >= decoder.fieldCount;
        shape.fieldCount = decoder.fieldCount;
        shape.hasSpacedSeparator =
                hasSpacedSeparator(decoder.lineBuffer.data, lineStart, lineEnd, decoder.format.separator);
        shape.valueMask = 0;
        shape.proseMask = 0;
        shape.dateMask = 0;
        shape.loneQuoteMask = 0;
        int fieldStart = 0;
        for (int fieldIndex = 0; fieldIndex < decoder.fieldCount; fieldIndex++) {
            classifyField(fieldStart, decoder.fieldEnds[fieldIndex], 1L << fieldIndex, shape);
            fieldStart = decoder.fieldEnds[fieldIndex] + 1;
        }
        return lineEnd;
    }

    private void classifyField(int from, int to, long fieldBit, LineShape shape) {
        if (to > from && lineText.data[from] == '"') {
            // The field is free text, so its content does not describe its column.
            shape.loneQuoteMask |= to == from + 1 ? fieldBit : 0;
            return;
        }
        int digitCount = 0;
        boolean hasLetter = false;
        boolean hasSpace = false;
        for (int offset = from; offset < to; offset++) {
            byte value = lineText.data[offset];
            digitCount += value >= '0' && value <= '9' ? 1 : 0;
            hasLetter |= value < 0 || (value >= 'a' && value <= 'z');
            hasSpace |= value == ' ';
        }
        if (hasLetter && (hasSpace || digitCount == 0)) {
            shape.proseMask |= fieldBit;
        } else if (digitCount > 0) {
            shape.valueMask |= fieldBit;
            shape.dateMask |= digitCount >= MIN_DATE_DIGITS ? fieldBit : 0;
        }
    }

    private static boolean hasSpacedSeparator(byte[] data, int lineStart, int lineEnd, Separator separator) {
        for (int offset = lineStart; offset < lineEnd && !separator.isWhitespace(); offset++) {
            if (data[offset] == separator.symbol) {
                return data[offset + 1] == ' ';
            }
        }
        return false;
    }
}
