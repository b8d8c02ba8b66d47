package io.mapjoin.input.detect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.DelimitedFormat;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.QuoteMode;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.InputStreamFactory;
import io.mapjoin.input.read.FilePrefix;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;

/** The complete lines of a file prefix, as text or as rows split with a given separator. */
final class PrefixLines implements InputStreamFactory {
    private static final int MAX_BLANK_OR_COMMENT_LINES = 10_000;

    private final FilePrefix prefix;
    private final int maxLines;
    private final List<String> lines = new ArrayList<>();
    /** The start offset of each line, followed by the end offset of the last line. */
    private final List<Integer> lineOffsets = new ArrayList<>(List.of(0));

    private int contentLineCount;

    /**
     * Reads up to {@code maxLines} lines. Blank lines and comments have a separate limit, because comments can be very
     * long.
     */
    PrefixLines(FilePrefix prefix, int maxLines) {
        this.prefix = prefix;
        this.maxLines = maxLines;
        byte[] bytes = prefix.getBytes();
        int start = 0;
        for (int position = 0; position < bytes.length && !isLineLimitReached(); position++) {
            if (bytes[position] == '\n'
                    || (bytes[position] == '\r'
                            && (position + 1 < bytes.length ? bytes[position + 1] != '\n' : prefix.isComplete()))) {
                addLine(start, position + 1);
                start = position + 1;
            }
        }
        if (prefix.isComplete() && start < bytes.length && !isLineLimitReached()) {
            addLine(start, bytes.length);
        }
    }

    private void addLine(int start, int end) {
        byte[] bytes = prefix.getBytes();
        int textEnd = end;
        while (textEnd > start && (bytes[textEnd - 1] == '\n' || bytes[textEnd - 1] == '\r')) {
            textEnd--;
        }
        String text = new String(bytes, start, textEnd - start, UTF_8);
        String line = text.startsWith("\uFEFF") ? text.substring(1) : text;
        lines.add(line);
        lineOffsets.add(end);
        contentLineCount += !line.isBlank() && !line.startsWith("#") ? 1 : 0;
    }

    /** Returns true if a longer prefix would add no lines. */
    boolean isLineLimitReached() {
        return contentLineCount >= maxLines || lines.size() >= maxLines + MAX_BLANK_OR_COMMENT_LINES;
    }

    boolean isWholeFile() {
        return prefix.isComplete() && getLineOffset(lines.size()) == prefix.getBytes().length;
    }

    /** Returns the number of lines that are neither blank nor comments. */
    int getContentLineCount() {
        return contentLineCount;
    }

    boolean containsCharacter(char symbol) {
        for (String line : lines) {
            if (line.indexOf(symbol) >= 0) {
                return true;
            }
        }
        return false;
    }

    FilePrefix getPrefix() {
        return prefix;
    }

    List<String> getLines() {
        return lines;
    }

    /**
     * Returns the start offset of the line at {@code lineIndex}, or the end offset of the last line if the index is
     * past it.
     */
    int getLineOffset(int lineIndex) {
        return lineOffsets.get(Math.min(lineIndex, lines.size()));
    }

    boolean isUtf8() {
        try {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(prefix.getBytes(), 0, getLineOffset(lines.size())));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    @Override
    public InputStream openStream(String location, long offset) {
        return new ByteArrayInputStream(prefix.getBytes(), (int) offset, prefix.getBytes().length);
    }

    /** Parses the rows from {@code firstLine} on, with the same reader that a job uses. */
    List<SampleRow> parseRows(Separator separator, QuoteMode quoteMode, int firstLine) throws InputReadException {
        FileRegion region = new FileRegion(prefix.getRegion().name, "", 0, getLineOffset(lines.size()))
                .withEscaped(prefix.getRegion().isEscaped);
        RowFormat format =
                new DelimitedFormat(separator, DelimitedFormat.ANY_COLUMN_COUNT, 0, List.of()).withQuoteMode(quoteMode);
        List<SampleRow> rows = new ArrayList<>();
        try (RowReader reader = new RowReader(
                this,
                new InputSource(region, format, getLineOffset(firstLine), firstLine),
                new LineBuffer(16 * 1024))) {
            RowBatch batch = new RowBatch();
            while (reader.readBatch(batch)) {
                for (int rowIndex = 0; rowIndex < batch.size; rowIndex++) {
                    rows.add(new SampleRow(
                            firstLine + (int) batch.lineNumbers[rowIndex] - 1, batch.getFields(rowIndex)));
                }
            }
        }
        return rows;
    }
}
