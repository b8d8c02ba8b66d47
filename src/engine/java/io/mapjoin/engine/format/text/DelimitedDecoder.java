package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.RowBatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a delimited row field by field, handling quotes, whitespace, escapes and non-ASCII text.
 *
 * <p>A quote opens a quoted field only if the field has a valid closing quote. A quoted field may span lines only if
 * the row then has a valid field count. Otherwise the quote is literal text, so an unbalanced quote never consumes the
 * following rows. In {@link QuoteMode#CHECKED}, {@link AmbiguousQuoteDetector} examines the rows that have two
 * readings.
 */
abstract class DelimitedDecoder extends RowDecoder {
    private static final long QUOTE_PATTERN = Swar.broadcastByte('"');
    private static final int NOT_QUOTED = -1;
    private static final int NEEDS_MORE_INPUT = -2;

    final DelimitedFormat format;
    final RepeatedHeaderDetector headerDetector;

    /**
     * The bitwise OR of the words scanned in the current row. If any high bit is set, the row may contain non-ASCII
     * text.
     */
    long orMask;
    /** True if the current field contains control characters or doubled quotes. */
    boolean needsEscapes;

    int fieldCount;
    /** The number of unquoted fields in the current row that consist of one quote. */
    int loneQuoteCount;
    /** A quote followed by the separator, as a little-endian 16-bit value; -1 for whitespace separators. */
    private final int quoteAndSeparator;

    private final QuoteScope defaultScope;
    private final @Nullable AmbiguousQuoteDetector quoteDetector;
    private int lineBreakCount;
    /** The field count of the previous row. It is maintained only for {@link DelimitedFormat#ANY_COLUMN_COUNT}. */
    private int previousFieldCount;

    /** The text that a quote may enclose. */
    enum QuoteScope {
        NONE,
        SINGLE_LINE,
        MULTILINE
    }

    DelimitedDecoder(DelimitedFormat format, LineBuffer lineBuffer) {
        super(format, lineBuffer);
        this.format = format;
        this.headerDetector = format.getHeaderDetector();
        quoteAndSeparator = format.separator.isWhitespace() ? -1 : '"' | format.separator.symbol << 8;
        defaultScope = format.quoteMode == QuoteMode.LITERAL ? QuoteScope.NONE : QuoteScope.MULTILINE;
        quoteDetector = format.quoteMode == QuoteMode.CHECKED ? new AmbiguousQuoteDetector() : null;
    }

    /** Skips the whitespace before a field or after its closing quote, without skipping a separator. */
    abstract int skipWhitespace(byte[] data, int from);

    /** Returns the end offset of the unquoted field that starts at {@code from}. */
    abstract int findUnquotedFieldEnd(byte[] data, int from);

    /**
     * Returns the end offset of the field whose closing quote is at {@code from - 1}, or -1 if text follows the quote.
     */
    abstract int findFieldEndAfterQuote(byte[] data, int from);

    /** Returns the offset of the separator or line terminator that follows {@code fieldEnd}. */
    abstract int advanceToSeparator(byte[] data, int fieldEnd);

    /** Decodes one row. Returns false if the row extends past the buffered lines. */
    final boolean decodeRow(RowBatch batch) throws DecodeException {
        Utf8Buffer text = batch.text;
        int start = text.length;
        // Escaping expands a byte to at most two bytes.
        text.reserve(2L * (lineBuffer.completeLinesEnd - lineBuffer.position));
        int lineEnd = scanFields(lineBuffer.position, defaultScope, text);
        if (lineEnd == NEEDS_MORE_INPUT) {
            return false;
        }
        if (lineBreakCount > 0 || loneQuoteCount > 0 || fieldCount != format.columnCount) {
            lineEnd = resolveQuotes(text, start, lineEnd);
        }
        if ((orMask & Swar.HIGH_BITS) != 0) {
            validateUtf8(lineBuffer.position, lineEnd);
        }
        if (!acceptRow(batch, start, lineEnd)) {
            text.length = start;
        }
        lineBuffer.lineCount += lineBreakCount;
        lineBuffer.consumeLine(lineEnd);
        return true;
    }

    /**
     * Chooses the reading of the row that was scanned into {@code text} at {@code start}, scans the row again if
     * necessary, and returns the offset of its line terminator. Format detection tries separators that may be wrong, so
     * an ambiguous quote is literal text there and fails only the read that follows.
     */
    private int resolveQuotes(Utf8Buffer text, int start, int scannedLineEnd) throws DecodeException {
        boolean isDetecting = format.columnCount == DelimitedFormat.ANY_COLUMN_COUNT;
        int lineEnd = scannedLineEnd;
        if (lineBreakCount > 0) {
            boolean isMultiline = hasValidFieldCount();
            if (isMultiline && quoteDetector != null && quoteDetector.enclosesRow(this, lineEnd, previousFieldCount)) {
                if (!isDetecting) {
                    throw new DecodeException(InputReadException.Kind.QUOTE_ENCLOSES_ROWS);
                }
                isMultiline = false;
            }
            text.length = start;
            lineEnd =
                    scanFields(lineBuffer.position, isMultiline ? QuoteScope.MULTILINE : QuoteScope.SINGLE_LINE, text);
        }
        if (quoteDetector == null) {
            return lineEnd;
        }
        boolean isRow = lineBreakCount > 0 || confirmRow(lineBuffer.position, lineEnd, previousFieldCount, text, start);
        if (isRow && loneQuoteCount > 0 && !isDetecting) {
            throw new DecodeException(InputReadException.Kind.LONE_QUOTE);
        }
        return lineEnd;
    }

    /**
     * Returns true if the line {@code [lineStart, lineEnd)}, which was scanned into {@code text} at {@code start}, has
     * the field count of a row. Two ditto marks enclose the separators between them, so a line that has that count only
     * with its lone quotes as fields is also a row, and {@code text} then contains those fields.
     *
     * @param detectedFieldCount the field count of a row if the format has {@link DelimitedFormat#ANY_COLUMN_COUNT}
     */
    final boolean confirmRow(int lineStart, int lineEnd, int detectedFieldCount, Utf8Buffer text, int start) {
        if (hasRowFieldCount(detectedFieldCount)) {
            return true;
        }
        if (!containsQuote(lineStart, lineEnd)) {
            return false;
        }
        text.length = start;
        scanFields(lineStart, QuoteScope.NONE, text);
        if (loneQuoteCount > 0 && hasRowFieldCount(detectedFieldCount)) {
            return true;
        }
        text.length = start;
        scanFields(lineStart, QuoteScope.SINGLE_LINE, text);
        return false;
    }

    private boolean containsQuote(int from, int to) {
        for (int offset = from; offset < to; offset++) {
            if (lineBuffer.data[offset] == '"') {
                return true;
            }
        }
        return false;
    }

    private boolean hasRowFieldCount(int detectedFieldCount) {
        return format.columnCount == DelimitedFormat.ANY_COLUMN_COUNT
                ? fieldCount > 1 && fieldCount == detectedFieldCount
                : hasValidFieldCount();
    }

    private boolean hasValidFieldCount() {
        int expectedFieldCount = format.columnCount + format.trailingEmptyFieldCount;
        if (fieldCount == expectedFieldCount || format.columnCount == DelimitedFormat.ANY_COLUMN_COUNT) {
            return true;
        }
        if (fieldCount > expectedFieldCount) {
            return fieldCount <= expectedFieldCount + format.maxExtraEmptyFields
                    && areFieldsEmptyFrom(expectedFieldCount);
        }
        // If lines end in a separator, a row with a missing field is indistinguishable from a row whose last value is
        // empty.
        return fieldCount >= format.columnCount
                && (format.columnCount == 1 || !areFieldsEmptyFrom(format.columnCount - 1));
    }

    private boolean areFieldsEmptyFrom(int fieldIndex) {
        return fieldEnds[fieldCount - 1] - fieldEnds[fieldIndex - 1] == fieldCount - fieldIndex;
    }

    private boolean acceptRow(RowBatch batch, int start, int lineEnd) throws DecodeException {
        Utf8Buffer text = batch.text;
        boolean isBlank = text.length - start == fieldCount - 1;
        if (isBlank || (headerDetector.mayBeHeader(text.data, start) && isHeader(text, start))) {
            return false;
        }
        if (format.columnCount == DelimitedFormat.ANY_COLUMN_COUNT) {
            previousFieldCount = fieldCount;
            batch.addRow(start, fieldEnds[0], text.length, lineBuffer.lineCount + 1);
            return true;
        }
        if (!hasValidFieldCount()) {
            rejectRow(
                    batch,
                    lineEnd,
                    RejectedRow.Reason.FIELD_COUNT,
                    fieldCount,
                    format.columnCount + format.trailingEmptyFieldCount);
            return false;
        }
        if (!areFieldsEmptyFrom(format.columnCount)) {
            throw new DecodeException(InputReadException.Kind.NON_EMPTY_TRAILING_FIELD);
        }
        commitRow(batch, start);
        return true;
    }

    private boolean isHeader(Utf8Buffer text, int start) throws DecodeException {
        RepeatedHeaderDetector.LineType lineType = headerDetector.classifyLine(text, start, fieldEnds[0]);
        if (lineType == RepeatedHeaderDetector.LineType.DIFFERENT_HEADER) {
            throw new DecodeException(InputReadException.Kind.HEADER_MISMATCH);
        }
        return lineType == RepeatedHeaderDetector.LineType.SAME_HEADER;
    }

    /**
     * Appends the fields of the row at {@code rowStart} to {@code text} and returns the offset of its line terminator.
     * Returns {@link #NEEDS_MORE_INPUT} and appends nothing if the row is incomplete.
     */
    final int scanFields(int rowStart, QuoteScope scope, Utf8Buffer text) {
        byte[] data = lineBuffer.data;
        int start = text.length;
        fieldCount = 0;
        lineBreakCount = 0;
        loneQuoteCount = 0;
        orMask = 0;
        boolean allowQuotes = scope != QuoteScope.NONE;
        boolean allowMultiline = scope == QuoteScope.MULTILINE;
        int offset = skipByteOrderMark(rowStart);
        while (true) {
            offset = data[offset] == '"' && allowQuotes && !lineBuffer.hasBackslash
                    ? scanSimpleQuotedFields(data, offset, text)
                    : offset;
            boolean allowLineBreak = allowMultiline
                    && (fieldCount <= format.columnCount || format.columnCount == DelimitedFormat.ANY_COLUMN_COUNT);
            offset = scanField(data, skipWhitespace(data, offset), allowQuotes, allowLineBreak, text);
            if (offset == NEEDS_MORE_INPUT) {
                text.length = start;
                return offset;
            }
            if (fieldCount == fieldEnds.length) {
                fieldEnds = Arrays.copyOf(fieldEnds, 2 * fieldCount);
            }
            fieldEnds[fieldCount++] = text.length;
            text.data[text.length] = '\t';
            offset = advanceToSeparator(data, offset);
            if (LineBuffer.isLineEnd(data[offset])) {
                return offset;
            }
            text.length++;
            offset++;
        }
    }

    /**
     * Copies consecutive quoted fields that need no trimming or escaping and are followed by a separator. The loop
     * makes only calls that are inlined. Returns the start offset of the next field.
     */
    private int scanSimpleQuotedFields(byte[] data, int from, Utf8Buffer text) {
        byte[] target = text.data;
        int[] ends = fieldEnds;
        int targetOffset = text.length;
        int fieldIndex = fieldCount;
        long localOrMask = orMask;
        int offset = from;
        while (fieldIndex < ends.length && startsSimpleQuotedField(Swar.getWord(data, offset))) {
            int length = 0;
            long matchBits;
            do {
                long word = Swar.getWord(data, offset + 1 + length);
                Swar.setWord(target, targetOffset + length, word);
                localOrMask |= word;
                matchBits = matchFirstQuoteOrControl(word);
                length += 8;
            } while (matchBits == 0);
            length += Swar.findFirstMatch(matchBits) - 8;
            int quoteOffset = offset + 1 + length;
            long closingWord = Swar.getWord(data, quoteOffset - 1);
            if ((byte) closingWord <= ' ' || (char) (closingWord >>> 8) != quoteAndSeparator) {
                break;
            }
            ends[fieldIndex++] = targetOffset + length;
            target[targetOffset + length] = '\t';
            targetOffset += length + 1;
            offset = quoteOffset + 2;
        }
        text.length = targetOffset;
        fieldCount = fieldIndex;
        orMask = localOrMask;
        return offset;
    }

    private static boolean startsSimpleQuotedField(long word) {
        return (byte) word == '"' && (byte) (word >>> 8) > ' ';
    }

    /**
     * Matches the first quote or control character; later match bits are unreliable. The XOR swaps the quote with the
     * space, whose code directly follows the control characters.
     */
    private static long matchFirstQuoteOrControl(long word) {
        return ((word ^ Swar.broadcastByte('"' ^ ' ')) - Swar.broadcastByte(' ' + 1)) & ~word & Swar.HIGH_BITS;
    }

    private int scanField(byte[] data, int from, boolean allowQuotes, boolean allowLineBreak, Utf8Buffer text) {
        boolean startsWithQuote = data[from] == '"';
        if (startsWithQuote && allowQuotes) {
            int end = scanQuotedField(data, from + 1, allowLineBreak, text);
            if (end != NOT_QUOTED) {
                return end;
            }
        }
        needsEscapes = false;
        int end = findUnquotedFieldEnd(data, from);
        if (startsWithQuote && Whitespace.skipTrailing(data, from, end) == from + 1) {
            loneQuoteCount++;
        }
        appendField(data, from, end, false, text);
        return end;
    }

    private int scanQuotedField(byte[] data, int from, boolean allowLineBreak, Utf8Buffer text) {
        needsEscapes = false;
        int quotedLineBreakCount = 0;
        int offset = findControlOrPattern(QUOTE_PATTERN, data, from);
        while (data[offset] != '"' || data[offset + 1] == '"') {
            needsEscapes = true;
            if (LineBuffer.isLineEnd(data[offset])) {
                quotedLineBreakCount++;
                offset = LineBuffer.skipLineTerminator(data, offset);
                if (!allowLineBreak || offset >= lineBuffer.completeLinesEnd) {
                    return allowLineBreak && lineBuffer.canRefill() ? NEEDS_MORE_INPUT : NOT_QUOTED;
                }
            } else {
                offset += data[offset] == '"' ? 2 : 1;
            }
            offset = findControlOrPattern(QUOTE_PATTERN, data, offset);
        }
        int end = findFieldEndAfterQuote(data, offset + 1);
        if (end < 0) {
            return NOT_QUOTED;
        }
        lineBreakCount += quotedLineBreakCount;
        appendField(data, Whitespace.skipLeading(data, from, offset), offset, true, text);
        return end;
    }

    private void appendField(byte[] data, int from, int paddedEnd, boolean quoted, Utf8Buffer text) {
        int to = Whitespace.skipTrailing(data, from, paddedEnd);
        int start = text.length;
        text.length = lineBuffer.copyField(from, to, needsEscapes, text.data, start);
        if (quoted && needsEscapes) {
            collapseDoubledQuotes(text, start);
        }
    }

    private static void collapseDoubledQuotes(Utf8Buffer text, int from) {
        int end = text.length;
        text.length = from;
        for (int offset = from; offset < end; offset += text.data[offset] == '"' ? 2 : 1) {
            text.data[text.length++] = text.data[offset];
        }
    }

    /**
     * Returns the offset of the next control character or of the next byte broadcast in {@code pattern}. The line
     * terminator bounds the search.
     */
    final int findControlOrPattern(long pattern, byte[] data, int from) {
        for (int offset = from; ; offset += 8) {
            long word = Swar.getWord(data, offset);
            orMask |= word;
            long matchBits = Swar.matchEqualBytes(word, pattern) | Swar.matchBytesBelow(word, ' ');
            if (matchBits != 0) {
                return offset + Swar.findFirstMatch(matchBits);
            }
        }
    }
}
