package io.mapjoin.input.archive;

import static io.mapjoin.util.ExcelLimits.MAX_COLUMNS;
import static io.mapjoin.util.ExcelLimits.MAX_ROWS;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one sheet as text. A row or a cell without a reference follows the previous one. */
final class XlsxSheetReader {
    private final XlsxWorkbook workbook;
    private final XmlCursor xml;
    private final boolean hasRows;
    private int rowIndex = -1;
    private int columnIndex;
    private @Nullable String firstFormulaCell;
    private boolean hasNonZeroFormula;

    /** Thrown for a formula that the program which wrote the workbook did not evaluate. */
    static final class UnevaluatedFormulaException extends Exception {
        private static final long serialVersionUID = 1;

        final String cellReference;

        UnevaluatedFormulaException(String cellReference) {
            this.cellReference = cellReference;
        }
    }

    XlsxSheetReader(XlsxWorkbook workbook, XmlCursor xml) throws XMLStreamException {
        this.workbook = workbook;
        this.xml = xml;
        // The root element is not always "worksheet", and a chart sheet has no "sheetData" element.
        hasRows = xml.findAnyElement("") && xml.findElement("sheetData", xml.getName());
    }

    /**
     * Returns the cells of the next stored row, or null after the last one. Trailing empty cells, which a sheet stores
     * if they have a style, are omitted.
     */
    @Nullable
    List<String> readRow() throws XMLStreamException, UnevaluatedFormulaException {
        if (!hasRows || !xml.findElement("row", "sheetData")) {
            // Some libraries store 0 for every formula and request a recalculation.
            if (firstFormulaCell != null && !hasNonZeroFormula && workbook.recalculatesOnLoad()) {
                throw new UnevaluatedFormulaException(firstFormulaCell);
            }
            return null;
        }
        // A corrupt sheet may have a row number far above the limit, and the gap would be filled with empty lines.
        String rowNumber = xml.getAttribute("r", "");
        rowIndex = Objects.checkIndex(rowNumber.isEmpty() ? rowIndex + 1 : Integer.parseInt(rowNumber) - 1, MAX_ROWS);
        columnIndex = -1;
        List<String> cells = new ArrayList<>();
        while (xml.findElement("c", "row")) {
            String reference = xml.getAttribute("r", "");
            columnIndex = Objects.checkIndex(
                    reference.isEmpty() ? columnIndex + 1 : parseColumnIndex(reference), MAX_COLUMNS);
            String text = readCell();
            if (!text.isEmpty()) {
                while (cells.size() <= columnIndex) {
                    cells.add("");
                }
                cells.set(columnIndex, text);
            }
        }
        return cells;
    }

    /** Returns the 0-based index of the row that was read last. */
    int getRowIndex() {
        return rowIndex;
    }

    private static int parseColumnIndex(String reference) {
        int columnNumber = 0;
        for (int i = 0; i < reference.length() && reference.charAt(i) > '9' && columnNumber <= MAX_COLUMNS; i++) {
            columnNumber = 26 * columnNumber + Character.toUpperCase(reference.charAt(i)) - 'A' + 1;
        }
        return columnNumber - 1;
    }

    private String readCell() throws XMLStreamException, UnevaluatedFormulaException {
        String type = xml.getAttribute("t", "n");
        ExcelCellFormatter formatter = workbook.getFormatter(Integer.parseInt(xml.getAttribute("s", "0")));
        String value = null;
        String inlineText = null;
        boolean isFormula = false;
        while (xml.findAnyElement("c")) {
            switch (xml.getName()) {
                case "f" -> isFormula = true;
                case "v" -> value = xml.readText();
                case "is" -> inlineText = XlsxWorkbook.readRichText(xml);
                default -> {}
            }
        }
        if (inlineText != null) {
            return inlineText;
        }
        if (isFormula) {
            validateFormulaValue(type, value);
        }
        if (value == null || value.isEmpty()) {
            return "";
        }
        return switch (type) {
            case "n" -> formatter.formatNumber(value.strip());
            case "d" -> formatter.formatIsoDate(value.strip());
            case "s" -> workbook.getSharedString(Integer.parseInt(value.strip()));
            case "b" -> value.equals("1") || value.equals("true") ? "TRUE" : "FALSE";
            default -> ExcelCellFormatter.formatText(value);
        };
    }

    private void validateFormulaValue(String type, @Nullable String value) throws UnevaluatedFormulaException {
        // The empty string is a valid result of a text formula.
        if (value == null || (value.isEmpty() && type.equals("n"))) {
            throw new UnevaluatedFormulaException(formatCellReference());
        }
        firstFormulaCell = firstFormulaCell == null ? formatCellReference() : firstFormulaCell;
        hasNonZeroFormula |= !value.equals("0");
    }

    private String formatCellReference() {
        StringBuilder letters = new StringBuilder();
        for (int remainder = columnIndex; remainder >= 0; remainder = remainder / 26 - 1) {
            letters.insert(0, (char) ('A' + remainder % 26));
        }
        return letters.toString() + (rowIndex + 1);
    }
}
