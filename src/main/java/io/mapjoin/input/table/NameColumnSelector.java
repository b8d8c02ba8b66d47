package io.mapjoin.input.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.layout.ColumnNameClassifier;
import io.mapjoin.input.layout.ColumnNameClassifier.TextCategory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Selects the column of a station list that contains the station names. */
final class NameColumnSelector {
    private static final int SAMPLE_ROW_COUNT = 200;
    private static final int MAX_CODE_LENGTH = 4;
    private static final int MAX_NAME_WORD_COUNT = 3;

    /** A text column with the distinct non-empty {@code values} of the sample. */
    private record Candidate(int columnIndex, Column column, TextCategory category, List<String> values) {
        /** Returns true if the values are short upper-case codes of one length, or ids with digits. */
        boolean containsCodes() {
            return (matchesMostValues(value -> value.length() == values.get(0).length()
                                    && value.length() <= MAX_CODE_LENGTH
                                    && StringUtils.isAllUpperCase(value))
                            || matchesMostValues(value -> FieldType.countDigits(value) > 0 && !value.contains(" ")))
                    && (category == TextCategory.UNKNOWN || column.role() == ColumnRole.ID);
        }

        boolean containsPhrases() {
            return matchesMostValues(value -> StringUtils.split(value).length > MAX_NAME_WORD_COUNT);
        }

        private boolean matchesMostValues(Predicate<String> predicate) {
            return 4 * values.stream().filter(predicate).count() > 3L * values.size();
        }
    }

    private NameColumnSelector() {}

    /**
     * Returns the index of the column with the role {@code NAME}; otherwise of the best text column, or of the only
     * non-key column of a file without a header; otherwise -1.
     */
    static int selectColumn(InputTable table, List<Integer> nonKeyColumns) {
        List<Integer> textColumns = new ArrayList<>();
        for (int columnIndex : nonKeyColumns) {
            ColumnRole role = table.getColumns().get(columnIndex).role();
            if (role == ColumnRole.NAME) {
                return columnIndex;
            }
            if (table.getColumnType(columnIndex) == FieldType.TEXT
                    && (role == ColumnRole.ID || role == ColumnRole.OTHER)) {
                textColumns.add(columnIndex);
            }
        }
        if (textColumns.isEmpty()) {
            return nonKeyColumns.size() == 1 && !table.hasHeader() ? nonKeyColumns.get(0) : -1;
        }
        return textColumns.size() == 1 ? textColumns.get(0) : selectTextColumn(table, textColumns);
    }

    private static int selectTextColumn(InputTable table, List<Integer> textColumns) {
        List<List<String>> rows = RowSample.ofFirstRows(table, SAMPLE_ROW_COUNT).rows();
        List<Candidate> candidates = new ArrayList<>();
        for (int columnIndex : textColumns) {
            Column column = table.getColumns().get(columnIndex);
            List<String> values = rows.stream()
                    .map(row -> row.get(columnIndex))
                    .filter(value -> FieldType.of(value) != FieldType.EMPTY)
                    .distinct()
                    .toList();
            candidates.add(
                    new Candidate(columnIndex, column, ColumnNameClassifier.classifyTextColumn(column.name()), values));
        }
        retainIfAny(candidates, candidate -> !candidate.containsCodes());
        retainIfAny(candidates, candidate -> candidate.category != TextCategory.ATTRIBUTE);
        // Names repeat less often than countries. A column whose header suggests names may have more repetitions.
        int maxDistinctCount = candidates.stream()
                .mapToInt(candidate -> candidate.values.size())
                .max()
                .orElseThrow();
        retainIfAny(
                candidates,
                candidate -> candidate.values.size()
                        >= maxDistinctCount * (candidate.category.compareTo(TextCategory.UNKNOWN) < 0 ? 0.25 : 0.8));
        // A list usually gives the name before the other properties, so a tie selects the leftmost column.
        return Collections.min(
                        candidates,
                        Comparator.comparing(Candidate::category)
                                .thenComparing(Candidate::containsPhrases)
                                .thenComparingInt(Candidate::columnIndex))
                .columnIndex;
    }

    /** Removes the candidates that do not match {@code predicate}, unless none matches. */
    private static void retainIfAny(List<Candidate> candidates, Predicate<Candidate> predicate) {
        if (candidates.stream().anyMatch(predicate)) {
            candidates.removeIf(predicate.negate());
        }
    }
}
