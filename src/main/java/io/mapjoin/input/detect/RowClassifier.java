package io.mapjoin.input.detect;

import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.input.layout.ColumnNameClassifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Classifies a row as title, header or data by comparing it with the last rows of the sample, which are unlikely to be
 * titles.
 */
final class RowClassifier {
    private static final int MAX_REFERENCE_ROWS = 40;
    private static final int MAX_TIME_COLUMN_INDEX = 10;

    /** A number with at least this many digits is a date, not a year or a height used as a column name. */
    private static final int MIN_DATE_DIGITS = 6;

    private final TokenizedSample sample;
    private final List<SampleRow> referenceRows;
    private final List<FieldType> columnTypes;
    private final Set<String> idShapes = new HashSet<>();
    private final boolean idsHaveDigits;
    /** The index of the first column with a date or a year in every reference row, or -1. */
    private final int timeColumnIndex;

    RowClassifier(TokenizedSample sample) {
        this.sample = sample;
        List<SampleRow> modalRows = sample.modalRows();
        referenceRows = modalRows.subList(
                Math.max(modalRows.size() / 2, modalRows.size() - MAX_REFERENCE_ROWS), modalRows.size());
        columnTypes = FieldType.inferColumnTypes(referenceRows, sample.modalFieldCount());
        boolean allHaveDigits = true;
        for (SampleRow row : referenceRows) {
            idShapes.add(FieldType.toShape(row.getFirstField()));
            allHaveDigits &= FieldType.countDigits(row.getFirstField()) > 0;
        }
        idsHaveDigits = allHaveDigits;
        timeColumnIndex = IntStream.range(0, Math.min(columnTypes.size(), MAX_TIME_COLUMN_INDEX + 1))
                .filter(columnIndex -> referenceRows.stream()
                        .allMatch(row ->
                                TimeColumnDetector.isDateOrYear(row.fields().get(columnIndex))))
                .findFirst()
                .orElse(-1);
    }

    boolean startsWithId(SampleRow row) {
        return !row.isComment()
                && (idShapes.contains(FieldType.toShape(row.getFirstField()))
                        || (row.startsWithLetterCode()
                                && sample.modalRows().stream().allMatch(SampleRow::startsWithLetterCode)));
    }

    /**
     * Returns the index of the first of two consecutive rows that start like the table's rows, whatever their field
     * count, or the row count if there are none. No row from this index on is a preamble.
     */
    int findDataStartIndex() {
        List<SampleRow> rows = sample.rows();
        for (int index = 0; index + 1 < rows.size(); index++) {
            if (startsLikeData(index) && startsLikeData(index + 1)) {
                return index;
            }
        }
        return rows.size();
    }

    /**
     * Returns true if the row at {@code index} has an id, the type of the table's second column and, where the table
     * has one, a time. An id without digits must also occur in another row, which a metadata label does not.
     */
    boolean startsLikeData(int index) {
        SampleRow row = sample.rows().get(index);
        boolean spansTimeColumn = timeColumnIndex >= 0 && timeColumnIndex < row.getFieldCount();
        if (row.isComment()
                || row.getTrimmedFieldCount() < 2
                || columnTypes.size() < 2
                || FieldType.of(row.fields().get(1)) != columnTypes.get(1)
                || (spansTimeColumn
                        && !TimeColumnDetector.isDateOrYear(row.fields().get(timeColumnIndex)))
                || isHeader(row)) {
            return false;
        }
        if (FieldType.countDigits(row.getFirstField()) > 0) {
            return spansTimeColumn ? row.isLikelyData() : timeColumnIndex < 0 && startsWithId(row);
        }
        List<SampleRow> adjacentRows = sample.rows()
                .subList(
                        Math.max(0, index - 1),
                        Math.min(index + 2, sample.rows().size()));
        return !idsHaveDigits
                && row.countFields(FieldType.NUMBER) > 0
                && Stream.concat(adjacentRows.stream(), referenceRows.stream())
                        .anyMatch(other -> other.lineIndex() != row.lineIndex()
                                && other.getFirstField().equals(row.getFirstField()));
    }

    /**
     * Returns true if {@code row} is split by the separator and the ids have no digits, so that it may be a station.
     */
    boolean mayBeStationWithTextId(SampleRow row) {
        return !idsHaveDigits
                && row.getFieldCount() > 1
                && !sample.separator().isWhitespace()
                && !row.isComment()
                && !row.isHorizontalRule();
    }

    boolean mayBeMalformedRow(SampleRow row) {
        boolean startsWithLongId = FieldType.countDigits(row.getFirstField()) >= MIN_DATE_DIGITS
                && row.getFirstField().indexOf(' ') < 0
                && !row.isComment();
        return startsWithId(row) || startsWithLongId || (row.isLikelyData() && row.getTrimmedFieldCount() > 1);
    }

    /**
     * Returns true if {@code row} has the modal field count and is not a comment, a horizontal rule or a title that a
     * spreadsheet padded with separators.
     */
    boolean isCompleteRow(SampleRow row) {
        boolean isPaddedTitle = row.getTrimmedFieldCount() == 1
                && sample.modalFieldCount() > 1
                && !startsWithId(row)
                && (FieldType.countDigits(row.getFirstField()) == 0
                        || row.getFirstField().indexOf(' ') >= 0);
        boolean onlyComments = referenceRows.get(0).isComment();
        return row.getFieldCount() == sample.modalFieldCount()
                && (onlyComments || !row.isComment())
                && !row.isHorizontalRule()
                && !isPaddedTitle;
    }

    /**
     * Returns true if {@code row} is unambiguously data. Returns false for a metadata line such as
     * {@code Latitude,59.9,,}.
     */
    boolean isDefinitelyData(SampleRow row) {
        if (!isCompleteRow(row) || isHeader(row)) {
            return false;
        }
        boolean hasAllValues = row.getTrimmedFieldCount()
                >= referenceRows.get(referenceRows.size() - 1).getTrimmedFieldCount();
        return startsWithId(row) || (idsHaveDigits ? row.isLikelyData() : hasAllValues);
    }

    /**
     * Returns true if {@code row} is a header, such as one with text in numeric columns or with two known column names.
     */
    boolean isHeader(SampleRow row) {
        if (hasGeneratedColumnNames(row)) {
            return true;
        }
        if (startsWithId(row) && FieldType.countDigits(row.getFirstField()) > 0) {
            return false;
        }
        if (!startsWithId(row)
                && (ColumnNameClassifier.inferColumn(row.getFirstField()).role() == ColumnRole.ID
                        || hasYearColumnNames(row))) {
            return true;
        }
        int textCount = 0;
        int numberCount = 0;
        for (int columnIndex = 0; columnIndex < Math.min(row.getFieldCount(), columnTypes.size()); columnIndex++) {
            String field = row.fields().get(columnIndex);
            FieldType type = columnTypes.get(columnIndex) == FieldType.NUMBER ? FieldType.of(field) : FieldType.EMPTY;
            if (type == FieldType.NUMBER && FieldType.countDigits(field) >= MIN_DATE_DIGITS) {
                return false;
            }
            boolean isAlphanumericId = columnIndex == 0 && FieldType.countDigits(field) > 2;
            textCount += type == FieldType.TEXT && !isAlphanumericId ? 1 : 0;
            numberCount += type == FieldType.NUMBER ? 1 : 0;
        }
        return textCount > numberCount || row.countKnownNames() > Math.max(1, numberCount);
    }

    /**
     * Returns true if {@code row}, which follows the header, is a horizontal rule, a comment, a row of units or a
     * second row of names.
     */
    boolean continuesHeader(SampleRow row) {
        if (row.isHorizontalRule() || (row.isComment() && row.getFieldCount() != sample.modalFieldCount())) {
            return true;
        }
        boolean hasId = FieldType.countDigits(row.getFirstField()) > 0
                || (startsWithId(row) && !row.getFirstField().isEmpty());
        return !hasId
                && row.countFields(FieldType.NUMBER) == 0
                && sample.modalRows().get(sample.modalRows().size() - 1).countFields(FieldType.NUMBER) > 0
                && (row.isComment()
                        // A row of units has a hyphen for a dimensionless column.
                        || String.join("", row.fields()).matches("-+")
                        || (row.getFirstField().isEmpty() && hasTextInNumericColumn(row))
                        || row.countKnownNames() >= 2
                        || row.fields().stream().anyMatch(ColumnNameClassifier::isUnit));
    }

    private boolean hasTextInNumericColumn(SampleRow row) {
        return IntStream.range(0, Math.min(row.getFieldCount(), columnTypes.size()))
                .anyMatch(columnIndex -> columnTypes.get(columnIndex) == FieldType.NUMBER
                        && FieldType.of(row.fields().get(columnIndex)) == FieldType.TEXT);
    }

    /**
     * Returns true for the default column names of pandas, R and Spark: {@code 0,1,2}, {@code V1,V2,V3},
     * {@code _c0,_c1}.
     */
    private static boolean hasGeneratedColumnNames(SampleRow row) {
        String firstField = row.getFirstField();
        if (row.getFieldCount() < 2
                || FieldType.countDigits(firstField) != 1
                || !(firstField.endsWith("0") || (firstField.endsWith("1") && firstField.length() > 1))) {
            return false;
        }
        String prefix = firstField.substring(0, firstField.length() - 1);
        for (int columnIndex = 1; columnIndex < row.getFieldCount(); columnIndex++) {
            if (!row.fields()
                    .get(columnIndex)
                    .equals(prefix + (firstField.endsWith("0") ? columnIndex : columnIndex + 1))) {
                return false;
            }
        }
        return true;
    }

    /** Returns true if {@code row} is the header of a table with one column per year. */
    private static boolean hasYearColumnNames(SampleRow row) {
        int lastIndex = row.getTrimmedFieldCount() - 1;
        return lastIndex >= 2
                && FieldType.of(row.getFirstField()) == FieldType.TEXT
                && FieldType.isYear(row.fields().get(lastIndex))
                && FieldType.parseUnsignedInt(row.fields().get(lastIndex - 1)) + 1
                        == FieldType.parseUnsignedInt(row.fields().get(lastIndex))
                && FieldType.countDigits(row.getFirstField()) == 0
                && row.countFields(FieldType.NUMBER) == lastIndex
                && FieldType.isYear(row.fields().get(1));
    }
}
