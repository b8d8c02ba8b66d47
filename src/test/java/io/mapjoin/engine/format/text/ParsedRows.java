package io.mapjoin.engine.format.text;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.InputStreamFactory;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The output of a reader: each row as {@code lineNumber:fields}, and the line number of each rejected row. */
record ParsedRows(List<String> rows, List<Long> rejectedLineNumbers) {
    ParsedRows() {
        this(new ArrayList<>(), new ArrayList<>());
    }

    void addRow(long lineNumber, List<String> fields) {
        rows.add(lineNumber + ":" + String.join("\t", fields));
    }

    static ParsedRows parseUnsplit(byte[] text, RowFormat format, int blockBytes) throws InputReadException {
        return parseInSplits(text, format, blockBytes, text.length + 1).orElseThrow();
    }

    /**
     * Parses {@code text} in splits of {@code splitBytes}. Returns empty if a split does not start where the previous
     * one ended; a job then reads the file unsplit.
     */
    static Optional<ParsedRows> parseInSplits(byte[] text, RowFormat format, int blockBytes, int splitBytes)
            throws InputReadException {
        InputSource source = new InputSource(new FileRegion("text", "text", 0, text.length), format, 0, 0);
        InputStreamFactory streamFactory =
                (location, offset) -> new ByteArrayInputStream(text, (int) offset, text.length);
        LineBuffer lineBuffer = new LineBuffer(blockBytes);
        RowBatch batch = new RowBatch();
        ParsedRows parsedRows = new ParsedRows();
        long offset = 0;
        long lineCount = 0;
        for (long start = 0; start < text.length; start += splitBytes) {
            try (RowReader reader = new RowReader(streamFactory, source, start, start + splitBytes, lineBuffer)) {
                if (Math.min(reader.getFirstRowOffset(), text.length) != Math.min(offset, text.length)) {
                    return Optional.empty();
                }
                while (reader.readBatch(batch)) {
                    parsedRows.addBatch(batch, lineCount);
                }
                offset = reader.getOffset();
                lineCount += reader.getLinesRead();
            }
        }
        return Optional.of(parsedRows);
    }

    private void addBatch(RowBatch batch, long precedingLineCount) {
        for (int row = 0; row < batch.size; row++) {
            List<String> fields = batch.getFields(row);
            if (!batch.getKey(row).equals(fields.get(0))) {
                throw new AssertionError(
                        "The key " + batch.getKey(row) + " does not equal the first element of fields " + fields);
            }
            addRow(precedingLineCount + batch.lineNumbers[row], fields);
        }
        batch.rejectedRows.forEach(row -> rejectedLineNumbers.add(precedingLineCount + row.lineNumber));
    }
}
