package io.mapjoin.result.export;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.metadata.ColumnCounts;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.InputSpec;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/**
 * The worksheet that lists an export's sources and each column's unit, description and null counts. Its labels are
 * English, like the descriptions, so that the file does not depend on the locale.
 */
final class XlsxMetadataSheet {
    private static final int MAX_LISTED_INPUTS = 20;
    private static final int[] COLUMN_WIDTHS = {28, 16, 10, 56, 12, 12, 14};

    private final Worksheet sheet;
    private int nextRowIndex;

    XlsxMetadataSheet(Workbook workbook) {
        sheet = workbook.newWorksheet("About");
        for (int index = 0; index < COLUMN_WIDTHS.length; index++) {
            sheet.width(index, COLUMN_WIDTHS[index]);
        }
    }

    void writeContent(ExportColumns columns, Report report, ExportSummary summary) {
        writeSources(columns, report, summary);
        nextRowIndex++;
        XlsxCells.writeHeaderRow(
                sheet, nextRowIndex++, "Column", "Type", "Unit", "Description", "Missing", "Failed", "Unparseable");
        for (int index = 0; index < columns.parsedColumns.length; index++) {
            Column column = columns.parsedColumns[index];
            ColumnCounts counts = summary.columnCounts().get(index);
            appendRow(
                    column.name(),
                    formatType(column.type()),
                    column.isUtc() ? "UTC" : column.unit(),
                    column.description(),
                    counts.missingCount(),
                    counts.failedCount(),
                    counts.unparseableCount());
        }
        for (Column column : columns.parsedColumns) {
            if (!column.elements().isEmpty()) {
                nextRowIndex++;
                XlsxCells.writeHeaderRow(sheet, nextRowIndex++, "Element", "Column", "Unit", "Description");
                column.elements()
                        .forEach(element ->
                                appendRow(element.name(), column.name(), element.unit(), element.description()));
            }
        }
    }

    private void writeSources(ExportColumns columns, Report report, ExportSummary summary) {
        InputSpec input = report.job().input();
        ExportRequest request = columns.request;
        // Directories are omitted, because a workbook is often shared and they can contain user and host names.
        input.weather().stream()
                .limit(MAX_LISTED_INPUTS)
                .forEach(location -> appendRow("Weather", getFileName(location)));
        appendRow("Weather files", report.weather().fileCount());
        appendRow("Weather layout", report.weather().layout());
        appendRow("Stations", getFileName(input.stations()));
        appendRow("Station layout", report.stations().input().layout());
        appendRow("Join finished", report.finishedAt());
        input.conditions().forEach(condition -> appendRow("Condition of the join", condition));
        request.appliedConditions().forEach(condition -> appendRow("Condition", condition));
        request.conditions().forEach(condition -> appendRow("Condition", condition.toString()));
        appendRow("Values", request.parsesValues() ? "parsed" : "raw");
        appendRow("Rows read", report.rowCounts().read());
        appendRow("Rows in the result", report.rowCounts().written());
        appendRow("Rows exported", summary.rowCount());
    }

    private static String getFileName(String location) {
        return FilenameUtils.getName(StringUtils.stripEnd(location, "/\\"));
    }

    private static String formatType(ValueType type) {
        return type.name().toLowerCase(Locale.ROOT);
    }

    private void appendRow(Object... cells) {
        XlsxCells.writeRow(sheet, nextRowIndex++, cells);
    }
}
