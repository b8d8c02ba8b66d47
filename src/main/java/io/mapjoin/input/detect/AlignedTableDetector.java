package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.FixedWidthField;
import io.mapjoin.engine.format.text.FixedWidthFormat;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Detects a table whose columns are aligned with spaces. Values may be blank or contain spaces, so only character
 * positions identify the columns.
 */
final class AlignedTableDetector {
    private static final Pattern HORIZONTAL_RULE_PATTERN = Pattern.compile(" *[-=]+( +[-=]+)+ *");
    private static final Pattern MULTIPLE_SPACES_PATTERN = Pattern.compile(" {2,}");

    /** Matches a leading number before another word, or a trailing decimal number after another word. */
    private static final Pattern NUMBER_WORD_PATTERN = Pattern.compile("^[-+]?[\\d.,]+ | [-+]?\\d+[.,]\\d+$");

    private final String header;
    private final List<String> records;
    private final List<Span> spans = new ArrayList<>();
    private final int firstDataLine;

    /** The 0-based character range {@code [start, end)}. */
    private record Span(int start, int end) {
        String extractText(String line) {
            return line.substring(Math.min(start, line.length()), Math.min(end, line.length()))
                    .strip();
        }
    }

    /** {@code header} is empty for a table without one, and {@code ruleLine} is the horizontal rule below it. */
    private AlignedTableDetector(String header, @Nullable String ruleLine, List<String> records, int firstDataLine) {
        this.header = header;
        this.records = records;
        this.firstDataLine = firstDataLine;
        BitSet occupiedPositions = new BitSet();
        (ruleLine != null ? Stream.of(ruleLine) : Stream.concat(Stream.of(header), records.stream()))
                .forEach(line -> IntStream.range(0, line.length())
                        .filter(position -> line.charAt(position) != ' ')
                        .forEach(occupiedPositions::set));
        for (int start = occupiedPositions.nextSetBit(0);
                start >= 0;
                start = occupiedPositions.nextSetBit(occupiedPositions.nextClearBit(start))) {
            Span span = new Span(start, occupiedPositions.nextClearBit(start));
            int lastIndex = spans.size() - 1;
            if (ruleLine == null && lastIndex >= 0 && continuesColumn(spans.get(lastIndex), span)) {
                spans.set(lastIndex, new Span(spans.get(lastIndex).start, span.end));
            } else {
                spans.add(span);
            }
        }
    }

    /**
     * Returns empty unless the lines form an aligned table and splitting them at spaces, as in {@code sample}, gives
     * inconsistent field counts.
     */
    static Optional<DetectedFile> detectTable(PrefixLines prefixLines, int skipLineCount, TokenizedSample sample) {
        List<String> lines = prefixLines.getLines();
        int headerLine = IntStream.range(skipLineCount, Math.max(skipLineCount, lines.size() - 1))
                .filter(lineIndex -> isHeader(lines, lineIndex))
                .findFirst()
                .orElse(-1);
        if (headerLine < 0 || hasUniformFieldCount(sample, headerLine) || hasDataAbove(sample, headerLine)) {
            return Optional.empty();
        }
        int firstDataLine = headerLine + 1;
        String ruleLine = isHorizontalRule(lines, firstDataLine) ? lines.get(firstDataLine) : null;
        while (firstDataLine < lines.size() && lines.get(firstDataLine).matches("[-= ]*")) {
            firstDataLine++;
        }
        // A blank line separates the table from any notes after it.
        List<String> records = lines.stream()
                .skip(firstDataLine)
                .takeWhile(line -> !line.isBlank())
                .toList();
        AlignedTableDetector detector = new AlignedTableDetector(
                lines.get(headerLine).replaceFirst("^#", " "), ruleLine, records, firstDataLine);
        return detector.isValidTable() ? Optional.of(detector.createDetectedFile(prefixLines)) : Optional.empty();
    }

    /**
     * Returns empty unless the lines from {@code firstDataLine} on are aligned, and splitting them at spaces, as in
     * {@code sample}, merges columns or gives inconsistent field counts.
     */
    static Optional<DetectedFile> detectListWithoutHeader(
            PrefixLines prefixLines, int firstDataLine, TokenizedSample sample) {
        List<String> records = prefixLines.getLines().stream()
                .skip(firstDataLine)
                .filter(line -> !line.isBlank())
                .toList();
        AlignedTableDetector detector = new AlignedTableDetector("", null, records, firstDataLine);
        boolean improvesOnSample = detector.spans.size() > sample.modalFieldCount()
                || (sample.separator() == Separator.SPACES && sample.modalRows().size() < records.size());
        return improvesOnSample && detector.isValidTable() && detector.hasSeparateValues()
                ? Optional.of(detector.createDetectedFile(prefixLines))
                : Optional.empty();
    }

    private static boolean isHorizontalRule(List<String> lines, int lineIndex) {
        return lineIndex < lines.size()
                && HORIZONTAL_RULE_PATTERN.matcher(lines.get(lineIndex)).matches();
    }

    private static boolean isHeader(List<String> lines, int lineIndex) {
        SampleRow headerRow = new SampleRow(
                lineIndex,
                List.of(MULTIPLE_SPACES_PATTERN.split(lines.get(lineIndex).strip(), -1)));
        return headerRow.getFieldCount() > 1
                && headerRow.countFields(FieldType.NUMBER) == 0
                && !headerRow.isHorizontalRule()
                && (isHorizontalRule(lines, lineIndex + 1) || headerRow.countKnownNames() >= 2);
    }

    private static boolean hasUniformFieldCount(TokenizedSample sample, int headerLine) {
        return sample.separator() != Separator.SPACES_THEN_TEXT
                && sample.rows().stream()
                        .filter(row -> row.lineIndex() == headerLine
                                || (row.lineIndex() > headerLine && !row.isComment() && !row.isHorizontalRule()))
                        .allMatch(row -> row.toHeader(sample.separator()).getFieldCount() == sample.modalFieldCount());
    }

    private static boolean hasDataAbove(TokenizedSample sample, int headerLine) {
        return sample.modalRows().stream().anyMatch(row -> row.lineIndex() < headerLine && row.isLikelyData());
    }

    /**
     * Returns true if {@code span} contains further words of the values or of the column name in {@code previousSpan}.
     * Without a header, a word after a single space continues a text value, but not a number or the id.
     */
    private boolean continuesColumn(Span previousSpan, Span span) {
        if (header.isEmpty()) {
            return spans.size() > 1
                    && records.stream().anyMatch(line -> FieldType.of(previousSpan.extractText(line)) == FieldType.TEXT)
                    && records.stream()
                            .allMatch(line -> span.extractText(line).isEmpty() || startsAfterSingleSpace(line, span));
        }
        return span.extractText(header).isEmpty()
                || (span.start == previousSpan.end + 1
                        && (isEmptyInAllRecords(span) || isEmptyInAllRecords(previousSpan)));
    }

    private static boolean startsAfterSingleSpace(String line, Span span) {
        return line.charAt(span.start) != ' ' && line.charAt(span.start - 2) != ' ';
    }

    /**
     * Returns true if every record has an unquoted one-word id, and no span usually has a number beside other words.
     * Otherwise the records are not aligned, and a span covers several columns.
     */
    private boolean hasSeparateValues() {
        return spans.size() > 1
                && records.stream()
                        .allMatch(line -> line.indexOf('"') < 0
                                && spans.get(0).extractText(line).matches("\\S+"))
                && spans.stream()
                        .noneMatch(span -> 2
                                        * records.stream()
                                                .filter(line -> NUMBER_WORD_PATTERN
                                                        .matcher(span.extractText(line))
                                                        .find())
                                                .count()
                                > records.size());
    }

    private boolean isEmptyInAllRecords(Span span) {
        return records.stream().allMatch(line -> span.extractText(line).isEmpty());
    }

    private boolean isValidTable() {
        long recordsWithGapCount = records.stream()
                .filter(line ->
                        spans.stream().anyMatch(span -> span.extractText(line).contains("  ")))
                .count();
        return !records.isEmpty()
                && spans.size() >= MULTIPLE_SPACES_PATTERN.split(header.strip(), -1).length
                && spans.size() <= RowFormat.MAX_COLUMNS
                && 5 * recordsWithGapCount <= records.size()
                && records.stream().noneMatch(line -> line.indexOf('\t') >= 0);
    }

    private DetectedFile createDetectedFile(PrefixLines prefixLines) {
        List<FixedWidthField> fields = new ArrayList<>();
        List<Span> fieldSpans = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (int columnIndex = 0; columnIndex < spans.size(); columnIndex++) {
            int start = columnIndex == 0 ? 0 : fieldSpans.get(columnIndex - 1).end;
            Span fieldSpan = new Span(
                    start, columnIndex + 1 < spans.size() ? computeColumnEnd(columnIndex) : FixedWidthField.LINE_END);
            fieldSpans.add(fieldSpan);
            fields.add(new FixedWidthField(
                    FixedWidthField.Type.TOKEN_ALIGNED_TEXT, fieldSpan.start + 1, fieldSpan.end, ""));
            columns.add(Layout.TABLE.resolveColumn(columnIndex, fieldSpan.extractText(header)));
        }
        List<SampleRow> rows = records.stream()
                .map(line -> new SampleRow(
                        0,
                        fieldSpans.stream()
                                .map(fieldSpan -> fieldSpan.extractText(line))
                                .toList()))
                .toList();
        InputSource source = new InputSource(
                prefixLines.getPrefix().getRegion(),
                new FixedWidthFormat(fields, 1, "", false),
                prefixLines.getLineOffset(firstDataLine),
                firstDataLine);
        return new DetectedFile(
                source,
                Layout.TABLE,
                Columns.withUniqueNames(columns),
                FieldType.inferColumnTypes(rows, columns.size()),
                header.isEmpty() ? DetectedFile.HeaderStatus.NONE : DetectedFile.HeaderStatus.PRESENT);
    }

    /**
     * Returns the end position of a column. The gap is assigned to the column that can extend into it, because later
     * rows may have longer values.
     */
    private int computeColumnEnd(int columnIndex) {
        Span leftSpan = spans.get(columnIndex);
        Span rightSpan = spans.get(columnIndex + 1);
        boolean isRightColumnLeftAligned = records.stream()
                        .allMatch(line -> rightSpan.extractText(line).isEmpty() || line.charAt(rightSpan.start) != ' ')
                && (header.isEmpty() || (rightSpan.start < header.length() && header.charAt(rightSpan.start) != ' '))
                && records.stream().anyMatch(line -> FieldType.of(rightSpan.extractText(line)) == FieldType.TEXT);
        return isRightColumnLeftAligned ? rightSpan.start : (leftSpan.end + rightSpan.start + 1) / 2;
    }
}
