package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.QuoteMode;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.spec.ReadOptions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The first rows of a file, split with one separator.
 *
 * @param headerIndex the index in {@code rows} of a header with known column names, or
 *     {@code HeaderRowDetector.NOT_FOUND}
 * @param bodyRows the rows from that header on, without comments and horizontal rules
 * @param modalRows the body rows that have the most frequent field count, {@code modalFieldCount}
 */
record TokenizedSample(
        Separator separator,
        List<SampleRow> rows,
        int headerIndex,
        List<SampleRow> bodyRows,
        List<SampleRow> modalRows,
        int modalFieldCount) {
    static TokenizedSample of(PrefixLines prefixLines, Separator separator, ReadOptions options)
            throws InputReadException {
        List<SampleRow> rows = prefixLines.parseRows(
                separator, QuoteMode.of(options.quotes()), Objects.requireNonNullElse(options.skip(), 0));
        return of(separator, addRowNameHeaderField(rows, prefixLines.getLines()));
    }

    private static TokenizedSample of(Separator separator, List<SampleRow> rows) {
        int headerIndex = HeaderRowDetector.findHeaderIndex(rows, separator);
        List<SampleRow> bodyRows = removeComments(rows.subList(Math.max(0, headerIndex), rows.size()));
        List<SampleRow> countedRows = bodyRows;
        if (headerIndex != HeaderRowDetector.NOT_FOUND) {
            SampleRow headerRow = rows.get(headerIndex).toHeader(separator);
            countedRows = new ArrayList<>();
            for (SampleRow row : bodyRows) {
                if (row.lineIndex() > headerRow.lineIndex() && HeaderRowDetector.matchesFieldCount(headerRow, row)) {
                    countedRows.add(row);
                }
            }
        }
        int modalFieldCount = computeModalFieldCount(countedRows);
        return new TokenizedSample(
                separator, rows, headerIndex, bodyRows, filterByFieldCount(bodyRows, modalFieldCount), modalFieldCount);
    }

    /**
     * Prepends an empty header field for files written by R, which have a column of quoted row numbers without a header
     * field.
     */
    private static List<SampleRow> addRowNameHeaderField(List<SampleRow> rows, List<String> lines) {
        if (rows.size() > 1
                && rows.get(1).getFieldCount() == rows.get(0).getFieldCount() + 1
                && lines.get(rows.get(0).lineIndex()).startsWith("\"")
                && lines.get(rows.get(1).lineIndex()).startsWith("\"1\"")) {
            List<String> columnNames = new ArrayList<>(rows.get(0).fields());
            columnNames.add(0, "");
            rows.set(0, new SampleRow(rows.get(0).lineIndex(), columnNames));
        }
        return rows;
    }

    private static int computeModalFieldCount(List<SampleRow> rows) {
        Map<Integer, Integer> rowCountsByFieldCount = new HashMap<>();
        for (SampleRow row : rows) {
            rowCountsByFieldCount.put(
                    row.getFieldCount(), rowCountsByFieldCount.getOrDefault(row.getFieldCount(), 0) + 1);
        }
        // Title lines have one field, and may outnumber the rows of a short table.
        if (rowCountsByFieldCount.size() > 1
                && (rows.get(rows.size() - 1).getFieldCount() > 1 || rows.get(0).getFieldCount() > 1)) {
            rowCountsByFieldCount.remove(1);
        }
        int modalFieldCount = 0;
        int maxRowCount = 0;
        for (Map.Entry<Integer, Integer> entry : rowCountsByFieldCount.entrySet()) {
            if (entry.getValue() > maxRowCount
                    || (entry.getValue() == maxRowCount && entry.getKey() > modalFieldCount)) {
                modalFieldCount = entry.getKey();
                maxRowCount = entry.getValue();
            }
        }
        return modalFieldCount;
    }

    private static List<SampleRow> removeComments(List<SampleRow> rows) {
        List<SampleRow> filteredRows = new ArrayList<>();
        for (SampleRow row : rows) {
            if (!row.isComment() && !row.isHorizontalRule()) {
                filteredRows.add(row);
            }
        }
        return filteredRows.isEmpty() ? rows : filteredRows;
    }

    private static List<SampleRow> filterByFieldCount(List<SampleRow> rows, int fieldCount) {
        List<SampleRow> filteredRows = new ArrayList<>();
        for (SampleRow row : rows) {
            if (row.getFieldCount() == fieldCount) {
                filteredRows.add(row);
            }
        }
        return filteredRows;
    }

    boolean hasNamedHeader() {
        return headerIndex != HeaderRowDetector.NOT_FOUND;
    }

    /** Returns the fraction of body rows that have the modal field count, counted from the first such row. */
    double computeModalRowRatio() {
        int leadingRowCount = 0;
        while (leadingRowCount < bodyRows.size()
                && bodyRows.get(leadingRowCount).getFieldCount() != modalFieldCount) {
            leadingRowCount++;
        }
        return (double) modalRows.size() / Math.max(1, bodyRows.size() - leadingRowCount);
    }

    /** Returns the index of the first column after the id from which all columns contain text, or -1. */
    int findTrailingTextStart() {
        int startIndex = modalFieldCount;
        while (startIndex > 1 && FieldType.inferColumnType(bodyRows, startIndex - 1) == FieldType.TEXT) {
            startIndex--;
        }
        return startIndex < modalFieldCount ? startIndex : -1;
    }

    /**
     * Returns these space-separated rows with at most {@code columnCount} fields, the last of which contains the rest
     * of the line.
     */
    TokenizedSample withTrailingFieldsMerged(int columnCount) {
        List<SampleRow> mergedRows = new ArrayList<>();
        for (SampleRow row : rows) {
            List<String> fields =
                    new ArrayList<>(row.fields().subList(0, Math.min(row.getFieldCount(), columnCount - 1)));
            if (row.getFieldCount() >= columnCount) {
                fields.add(String.join(" ", row.fields().subList(columnCount - 1, row.getFieldCount())));
            }
            mergedRows.add(new SampleRow(row.lineIndex(), fields));
        }
        return of(Separator.SPACES_THEN_TEXT, mergedRows);
    }
}
