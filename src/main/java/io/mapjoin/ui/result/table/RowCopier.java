package io.mapjoin.ui.result.table;

import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.export.FormulaEscaper;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.result.table.CellFormatter.CellValue;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** Formats rows as tab-separated text for the clipboard. */
final class RowCopier {
    private RowCopier() {}

    /** Formats {@code columns} of {@code batch}. Canonical values have no units, so they get a header that has them. */
    static String formatRows(FieldBatch batch, List<DataColumn> columns, CellFormat format) {
        Schema schema = format.schema();
        CellFormatter formatter = new CellFormatter(format);
        StringJoiner lines = new StringJoiner("\n");
        if (format.style() == CellFormat.Style.CANONICAL) {
            lines.add(columns.stream()
                    .map(column -> schema.getColumn(column.columnIndex).toParsedColumn(schema.getUnitSystem()))
                    .map(definition -> FormulaEscaper.escapeForClipboard(VariableText.formatTitle(definition)))
                    .collect(Collectors.joining("\t")));
        }
        for (int row = 0; row < batch.rowCount; row++) {
            StringJoiner cells = new StringJoiner("\t");
            for (DataColumn column : columns) {
                CellValue value = formatter.formatCell(batch, row, column.columnIndex);
                String text = column.textMapper.apply(value.text());
                cells.add(value.isVerbatim() ? FormulaEscaper.escapeForClipboard(text) : text);
            }
            lines.add(cells.toString());
        }
        return lines.toString();
    }
}
