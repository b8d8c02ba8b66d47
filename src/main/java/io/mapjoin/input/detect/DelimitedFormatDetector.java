package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.DelimitedFormat;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.QuoteMode;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.input.layout.DelimitedLayout;
import io.mapjoin.input.layout.LayoutCatalog;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.spec.column.Columns;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Detects the separator, header, layout and columns of a delimited file. */
final class DelimitedFormatDetector {
    private static final int MAX_SAMPLE_ROWS = 40;

    private final InputRole role;
    private final ReadOptions options;
    private final @Nullable DelimitedLayout configuredLayout;
    private final boolean keepEmptyColumns;

    DelimitedFormatDetector(
            InputRole role, ReadOptions options, @Nullable DelimitedLayout configuredLayout, boolean keepEmptyColumns) {
        this.role = role;
        this.options = options;
        this.configuredLayout = configuredLayout;
        this.keepEmptyColumns = keepEmptyColumns;
    }

    /** Returns the detected format, or empty if the file has no rows. */
    Optional<DetectedFile> detectFormat(PrefixLines prefixLines) throws InputReadException {
        int skipLineCount = Objects.requireNonNullElse(options.skip(), 0);
        Separator separator = options.separator();
        SeparatorDetector separatorDetector = new SeparatorDetector(prefixLines, options, role);
        TokenizedSample sample =
                separator == null ? separatorDetector.detectSeparator() : separatorDetector.tokenizeWith(separator);
        if (sample.modalRows().isEmpty()) {
            return Optional.empty();
        }
        if (sample.modalFieldCount() > RowFormat.MAX_COLUMNS) {
            throw role.createValidationError(
                    "table.tooManyColumns",
                    prefixLines.getPrefix().getRegion().name,
                    sample.modalFieldCount(),
                    RowFormat.MAX_COLUMNS);
        }
        boolean mayBeAligned =
                separator == null && sample.separator().isWhitespace() && !Boolean.FALSE.equals(options.header());
        Optional<DetectedFile> alignedTable =
                mayBeAligned ? AlignedTableDetector.detectTable(prefixLines, skipLineCount, sample) : Optional.empty();
        if (alignedTable.isPresent()) {
            return alignedTable;
        }
        HeaderPosition headerPosition = HeaderPosition.detectPosition(sample, options, role);
        boolean mayBeAlignedList = role == InputRole.STATIONS
                && separator == null
                && configuredLayout == null
                && sample.separator().isWhitespace()
                && headerPosition.headerStatus() == DetectedFile.HeaderStatus.NONE;
        Optional<DetectedFile> alignedList = mayBeAlignedList
                ? AlignedTableDetector.detectListWithoutHeader(prefixLines, headerPosition.firstDataLine(), sample)
                : Optional.empty();
        return alignedList.or(() -> Optional.of(createDetectedFile(prefixLines, sample, headerPosition)));
    }

    private DetectedFile createDetectedFile(
            PrefixLines prefixLines, TokenizedSample sample, HeaderPosition headerPosition) {
        List<String> columnNames = headerPosition.columnNames();
        List<SampleRow> dataRows = dropRowsBefore(sample.modalRows(), headerPosition.firstDataLine());
        List<SampleRow> sampleRows = dataRows.subList(0, Math.min(dataRows.size(), MAX_SAMPLE_ROWS));
        DelimitedLayout layout = LayoutCatalog.detectDelimitedLayout(
                configuredLayout,
                columnNames,
                sampleRows.stream().map(SampleRow::fields).toList());
        int fieldCount = hasExcessFields(columnNames, dataRows)
                ? columnNames.size()
                : Math.max(sample.modalFieldCount(), columnNames.size());
        int columnCount = keepEmptyColumns ? fieldCount : countUsedColumns(layout, columnNames, dataRows, fieldCount);
        int modalFieldCount = Math.max(columnCount, Math.min(fieldCount, sample.modalFieldCount()));
        int optionalFieldCount = computeMaxPaddedFieldCount(
                        dropRowsBefore(sample.bodyRows(), headerPosition.firstDataLine()), fieldCount)
                - modalFieldCount;
        List<Column> columns = layout.resolveColumns(
                columnNames,
                columnCount,
                prefixLines.getLines().stream()
                        .limit(headerPosition.firstDataLine())
                        .toList());
        for (int columnIndex = 0; columnIndex < columnCount; columnIndex++) {
            columns.set(columnIndex, headerPosition.applyStatedUnit(columns.get(columnIndex), columnIndex));
        }
        List<FieldType> types = FieldType.inferColumnTypes(sampleRows, columnCount);
        if (layout.inputRole() == null
                && (role == InputRole.WEATHER || (columnNames.isEmpty() && types.lastIndexOf(FieldType.NUMBER) > 0))) {
            TimeColumnDetector.assignTimeRoles(columns, sampleRows);
        }
        // An ambiguous header is also read as a station: an extra station is harmless, but a missing one loses its
        // matches.
        boolean readHeaderAsData =
                role == InputRole.STATIONS && headerPosition.headerStatus() == DetectedFile.HeaderStatus.AMBIGUOUS;
        int firstDataLine = Math.min(
                readHeaderAsData ? headerPosition.headerLine() : headerPosition.firstDataLine(),
                prefixLines.getLines().size());
        RowFormat format = new DelimitedFormat(
                        sample.separator(),
                        columnCount,
                        modalFieldCount - columnCount,
                        optionalFieldCount,
                        readHeaderAsData ? List.of() : headerPosition.rawHeaderFields())
                .withQuoteMode(QuoteMode.of(options.quotes()));
        InputSource source = new InputSource(
                prefixLines.getPrefix().getRegion(), format, prefixLines.getLineOffset(firstDataLine), firstDataLine);
        return new DetectedFile(source, layout, Columns.withUniqueNames(columns), types, headerPosition.headerStatus());
    }

    private static List<SampleRow> dropRowsBefore(List<SampleRow> rows, int startLine) {
        int firstIndex = 0;
        while (firstIndex < rows.size() && rows.get(firstIndex).lineIndex() < startLine) {
            firstIndex++;
        }
        return rows.subList(firstIndex, rows.size());
    }

    /**
     * Returns true if most rows have values after the last header field. The cause is separators inside values, such as
     * decimal commas. Those rows must be rejected instead of read into the wrong columns.
     */
    private static boolean hasExcessFields(List<String> columnNames, List<SampleRow> dataRows) {
        int longerRowCount = 0;
        for (SampleRow row : dataRows) {
            longerRowCount += row.getTrimmedFieldCount() > columnNames.size() ? 1 : 0;
        }
        return !columnNames.isEmpty() && 2 * longerRowCount > dataRows.size();
    }

    /**
     * Returns the column count without trailing columns that have no name and no value, unless {@code layout} defines
     * them.
     */
    private static int countUsedColumns(
            DelimitedLayout layout, List<String> columnNames, List<SampleRow> dataRows, int fieldCount) {
        int columnCount = Math.max(
                new SampleRow(0, columnNames).getTrimmedFieldCount(),
                layout.isPositional() ? layout.knownColumns().size() : 1);
        for (SampleRow row : dataRows) {
            columnCount = Math.max(columnCount, row.getTrimmedFieldCount());
        }
        return Math.min(columnCount, fieldCount);
    }

    /**
     * Returns the highest field count of the rows that have only empty fields after {@code fieldCount}. In a manually
     * edited file, only some lines may end with a separator.
     */
    private static int computeMaxPaddedFieldCount(List<SampleRow> rows, int fieldCount) {
        int maxFieldCount = fieldCount;
        for (SampleRow row : rows) {
            maxFieldCount = row.getTrimmedFieldCount() <= fieldCount
                    ? Math.max(maxFieldCount, row.getFieldCount())
                    : maxFieldCount;
        }
        return maxFieldCount;
    }
}
