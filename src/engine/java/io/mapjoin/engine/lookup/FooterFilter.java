package io.mapjoin.engine.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.InputLineCursor;
import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.SummaryWordMatcher;

/**
 * Moves footers such as {@code Total,,35} to the rejected rows of a batch. A footer is a row without a station that has
 * a summary word as its id or, if the id is blank, as its first non-blank field. The position of the row is irrelevant,
 * so subtotals and the footers of concatenated files are included. Each thread needs its own instance.
 */
final class FooterFilter {
    /** The length of the upper-case ids that are also summary words, such as the IATA-style codes SUM and MAX. */
    private static final int STATION_CODE_LENGTH = 3;

    private final LookupTable table;
    private final Utf8Buffer scratchBuffer = new Utf8Buffer(64);
    private final SummaryWordMatcher wordMatcher = new SummaryWordMatcher();

    FooterFilter(LookupTable table) {
        this.table = table;
    }

    /** Removes the footers from {@code batch} and from {@code stations}, which contains the exact match of each row. */
    void rejectFooters(RowBatch batch, int[] stations) {
        int footerCount = 0;
        for (int row = 0; row < batch.size; row++) {
            if (stations[row] == LookupTable.NO_STATION && isFooter(batch, row)) {
                // The reader ends a batch at a rejected row, so the footers precede the rows that it rejected.
                batch.rejectedRows.add(footerCount++, createRejectedRow(batch.inputLines, batch.lineNumbers[row]));
            } else if (footerCount > 0) {
                batch.moveRow(row, row - footerCount);
                stations[row - footerCount] = stations[row];
            }
        }
        batch.size -= footerCount;
    }

    private boolean isFooter(RowBatch batch, int row) {
        byte[] text = batch.text.data;
        int keyStart = batch.starts[row];
        int keyEnd = batch.keyEnds[row];
        // Most ids end in a digit, which a label does only if a year follows its word.
        if (keyEnd > keyStart
                && isDigit(text[keyEnd - 1])
                && SummaryWordMatcher.trimYear(text, keyStart, keyEnd) == keyEnd) {
            return false;
        }
        int wordEnd = SummaryWordMatcher.trimPunctuation(text, keyStart, keyEnd);
        int wordStart = keyStart;
        // A composite key pads its parts with zeros and joins them with hyphens.
        while (wordStart < wordEnd && (text[wordStart] == '0' || text[wordStart] == '-')) {
            wordStart++;
        }
        boolean hasSummaryWord = wordEnd == keyStart
                ? startsWithSummaryWord(batch.inputLines, batch.lineNumbers[row])
                : wordMatcher.isSummaryWord(text, wordStart, wordEnd)
                        && !(isStationCode(text, keyStart, keyEnd)
                                && resemblesObservation(batch.inputLines, batch.lineNumbers[row]));
        return hasSummaryWord
                && table.findByNormalizedKey(text, keyStart, keyEnd, scratchBuffer) == LookupTable.NO_STATION;
    }

    /** Reads the input line, because the projection may have dropped the first field. */
    private boolean startsWithSummaryWord(InputLineCursor lines, long lineNumber) {
        lines.advanceToLine(lineNumber);
        byte[] data = lines.getData();
        int lineEnd = lines.findLineEnd();
        int wordStart = lines.getLineStart();
        while (wordStart < lineEnd
                && (isSeparator(data[wordStart]) || data[wordStart] == ' ' || data[wordStart] == '"')) {
            wordStart++;
        }
        // The separator may be a space, so every space is a possible end of the field.
        for (int wordEnd = wordStart; wordEnd <= lineEnd; wordEnd++) {
            boolean isFieldEnd = wordEnd == lineEnd || isSeparator(data[wordEnd]);
            if ((isFieldEnd || data[wordEnd] == ' ') && wordMatcher.isSummaryWord(data, wordStart, wordEnd)) {
                return true;
            }
            if (isFieldEnd) {
                break;
            }
        }
        return false;
    }

    private static boolean isStationCode(byte[] text, int from, int to) {
        boolean isCode = to - from == STATION_CODE_LENGTH;
        for (int offset = from; isCode && offset < to; offset++) {
            isCode = text[offset] >= 'A' && text[offset] <= 'Z';
        }
        return isCode;
    }

    /**
     * Returns true if the line has two numbers before any empty field, as an observation with its time does. A footer
     * leaves the time empty.
     */
    private static boolean resemblesObservation(InputLineCursor lines, long lineNumber) {
        lines.advanceToLine(lineNumber);
        byte[] data = lines.getData();
        int lineEnd = lines.findLineEnd();
        int numberCount = 0;
        for (int offset = lines.getLineStart(); offset < lineEnd && numberCount < 2; offset++) {
            if (isSeparator(data[offset]) && data[offset + 1] == data[offset]) {
                return false;
            }
            numberCount += isDigit(data[offset]) && !isDigit(data[offset + 1]) && data[offset + 1] != '.' ? 1 : 0;
        }
        return numberCount == 2;
    }

    private static RejectedRow createRejectedRow(InputLineCursor lines, long lineNumber) {
        lines.advanceToLine(lineNumber);
        String text =
                new String(lines.getData(), lines.getLineStart(), lines.findLineEnd() - lines.getLineStart(), UTF_8);
        return new RejectedRow(lineNumber, RejectedRow.Reason.FOOTER, 0, 0, text);
    }

    private static boolean isSeparator(byte value) {
        return value == ',' || value == ';' || value == '\t' || value == '|';
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }
}
