package io.mapjoin.input.detect;

import io.mapjoin.input.detect.DetectedFile.HeaderStatus;
import io.mapjoin.input.layout.ColumnNameClassifier;
import io.mapjoin.input.layout.ColumnNameClassifier.TextCategory;
import io.mapjoin.spec.InputRole;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Classifies the first row of a table whose column types do not show whether it is a header. The evidence is of two
 * kinds: words that are common column names, and a first field that does not have the form of the ids below it.
 */
final class TextHeaderClassifier {
    /** The number of ids of one length from which the ids are taken for fixed-length codes. */
    private static final int MIN_CODE_COUNT = 3;

    private static final int MAX_INSPECTED_FIELDS = 100;

    private TextHeaderClassifier() {}

    /** Classifies {@code row} by comparing it with those of {@code modalRows} that follow it. */
    static HeaderStatus classifyRow(SampleRow row, List<SampleRow> modalRows, InputRole role) {
        List<SampleRow> followingRows = modalRows.stream()
                .filter(other -> other.lineIndex() > row.lineIndex() && other.getFieldCount() >= row.getFieldCount())
                .toList();
        String firstField = row.getFirstField();
        Set<String> ids = followingRows.stream().map(SampleRow::getFirstField).collect(Collectors.toSet());
        Set<String> idShapes = ids.stream().map(FieldType::toShape).collect(Collectors.toSet());
        boolean hasIdShape = idShapes.contains(FieldType.toShape(firstField));
        boolean hasDigits = FieldType.countDigits(firstField) > 0;
        boolean idsHaveDigits = !ids.isEmpty()
                && 10 * ids.stream().filter(id -> FieldType.countDigits(id) > 0).count() >= 9L * ids.size();
        if ((hasDigits && (hasIdShape || idsHaveDigits || ids.isEmpty())) || row.countFields(FieldType.NUMBER) > 0) {
            return HeaderStatus.NONE;
        }
        boolean differsFromCodes = role == InputRole.STATIONS
                && ids.size() >= MIN_CODE_COUNT
                && idShapes.size() == 1
                && !hasIdShape
                && !hasDigits
                && ids.stream().allMatch(id -> id.chars().noneMatch(Character::isLowerCase));
        boolean differsFromIds = idsHaveDigits || differsFromCodes;
        int wordCount = 0;
        boolean hasStrongWord = false;
        for (int columnIndex = 0; columnIndex < Math.min(row.getFieldCount(), MAX_INSPECTED_FIELDS); columnIndex++) {
            if (isColumnName(row, columnIndex, followingRows)) {
                wordCount++;
                // A station may be called "Airport" or "Town", but it rarely has such an id.
                TextCategory category =
                        ColumnNameClassifier.classifyTextColumn(row.fields().get(columnIndex));
                hasStrongWord |=
                        columnIndex == 0 || (category != TextCategory.SITE && category != TextCategory.SETTLEMENT);
            }
        }
        // A letter code of another length, such as NO above FIN, may still be a station.
        if (hasStrongWord && (wordCount >= 2 || idsHaveDigits || (differsFromCodes && !row.startsWithLetterCode()))) {
            return HeaderStatus.PRESENT;
        }
        return hasStrongWord || differsFromIds ? HeaderStatus.AMBIGUOUS : HeaderStatus.NONE;
    }

    /** Returns true if the field at {@code columnIndex} is a common column name and not also a value of its column. */
    private static boolean isColumnName(SampleRow row, int columnIndex, List<SampleRow> followingRows) {
        String field = row.fields().get(columnIndex);
        TextCategory category = ColumnNameClassifier.classifyTextColumn(field);
        return (ColumnNameClassifier.isKnownName(field)
                        || (category != TextCategory.UNKNOWN && category != TextCategory.LABEL))
                && followingRows.stream()
                        .noneMatch(other -> other.fields().get(columnIndex).equals(field));
    }
}
