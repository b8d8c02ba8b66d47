package io.mapjoin.result.export;

import io.mapjoin.i18n.Message;
import io.mapjoin.result.metadata.ColumnCounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/**
 * The outcome of an export.
 *
 * @param columnCounts the null counts of each exported column, in output order
 * @param textFallbackColumns the columns that were written as text, because over 1% of their values are unparseable
 * @param guardedValueCount the number of values and column names that the formula guard changed
 */
public record ExportSummary(
        long rowCount, List<ColumnCounts> columnCounts, List<String> textFallbackColumns, long guardedValueCount) {
    private static final int MAX_LISTED_COLUMNS = 6;
    private static final int MAX_NAMES_LENGTH = 300;

    /** Returns a few lines about the values that the export wrote as null, kept as text or changed. */
    public List<Message> listNotes() {
        // Values that the user cannot recognize as missing in the input are listed first.
        List<ColumnCounts> columnsWithNulls = columnCounts.stream()
                .filter(counts -> counts.missingCount() + counts.failedCount() + counts.unparseableCount() > 0)
                .sorted(Comparator.comparing((ColumnCounts counts) -> counts.unparseableCount() == 0)
                        .thenComparing(counts -> counts.failedCount() == 0))
                .toList();
        List<Message> notes = new ArrayList<>();
        columnsWithNulls.stream()
                .limit(MAX_LISTED_COLUMNS)
                .forEach(counts -> notes.add(createCountsNote(counts.columnName(), List.of(counts))));
        if (columnsWithNulls.size() > MAX_LISTED_COLUMNS) {
            List<ColumnCounts> otherColumns = columnsWithNulls.subList(MAX_LISTED_COLUMNS, columnsWithNulls.size());
            notes.add(createCountsNote(Message.of("export.note.otherColumns", otherColumns.size()), otherColumns));
        }
        if (!textFallbackColumns.isEmpty()) {
            notes.add(Message.of(
                    "export.note.text",
                    StringUtils.abbreviate(String.join(", ", textFallbackColumns), MAX_NAMES_LENGTH)));
        }
        if (guardedValueCount > 0) {
            notes.add(Message.of("export.note.guarded", guardedValueCount));
        }
        return notes;
    }

    private static Message createCountsNote(Object label, List<ColumnCounts> columns) {
        return Message.of(
                "export.note.nulls",
                label,
                columns.stream().mapToLong(ColumnCounts::missingCount).sum(),
                columns.stream().mapToLong(ColumnCounts::failedCount).sum(),
                columns.stream().mapToLong(ColumnCounts::unparseableCount).sum());
    }
}
