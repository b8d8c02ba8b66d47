package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.format.RowBatch;

/** Decodes rows whose fields are separated by runs of whitespace. */
final class WhitespaceDelimitedDecoder extends DelimitedDecoder {
    WhitespaceDelimitedDecoder(DelimitedFormat format, LineBuffer lineBuffer) {
        super(format, lineBuffer);
    }

    @Override
    boolean decodeRows(int stopOffset, RowBatch batch) throws DecodeException {
        while (lineBuffer.position < stopOffset && batch.hasCapacity()) {
            if (!decodeRow(batch)) {
                return false;
            }
        }
        return true;
    }

    @Override
    int skipWhitespace(byte[] data, int from) {
        return Whitespace.skipLeading(data, from, lineBuffer.completeLinesEnd);
    }

    @Override
    int findUnquotedFieldEnd(byte[] data, int from) {
        boolean extendsToLineEnd =
                format.separator == Separator.SPACES_THEN_TEXT && fieldCount == format.columnCount - 1;
        int offset = findSpaceOrNonPrintableByte(data, from);
        while (!LineBuffer.isLineEnd(data[offset]) && (extendsToLineEnd || !isSeparatorAt(data, offset))) {
            needsEscapes |= data[offset] == '\t';
            offset = findSpaceOrNonPrintableByte(data, offset + 1);
        }
        return offset;
    }

    @Override
    int findFieldEndAfterQuote(byte[] data, int from) {
        return LineBuffer.isLineEnd(data[from]) || Whitespace.getLengthAt(data, from) > 0 ? from : -1;
    }

    @Override
    int advanceToSeparator(byte[] data, int fieldEnd) {
        int nextOffset = skipWhitespace(data, fieldEnd);
        return LineBuffer.isLineEnd(data[nextOffset]) ? nextOffset : nextOffset - 1;
    }

    private int findSpaceOrNonPrintableByte(byte[] data, int from) {
        for (int offset = from; ; offset += 8) {
            long word = Swar.getWord(data, offset);
            orMask |= word;
            long matchBits = Swar.matchBytesBelow(word, ' ' + 1) | (word & Swar.HIGH_BITS);
            if (matchBits != 0) {
                return offset + Swar.findFirstMatch(matchBits);
            }
        }
    }

    private boolean isSeparatorAt(byte[] data, int offset) {
        int length = Whitespace.getLengthAt(data, offset);
        return length > 0
                && (format.separator != Separator.WIDE_SPACES
                        || data[offset] == '\t'
                        || Whitespace.getLengthAt(data, offset + length) > 0);
    }
}
