package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.Separator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Detects a header row by its known column names. This locates the table even after a preamble that is longer than the
 * table or is itself a small table.
 */
final class HeaderRowDetector {
    static final int NOT_FOUND = -1;

    /** The number of data-like rows after which the search for a header stops. */
    private static final int MAX_PRECEDING_DATA_ROWS = 8;

    /** The maximum number of rows, such as units and horizontal rules, between a header and the first data row. */
    private static final int MAX_INTERVENING_ROWS = 3;

    private HeaderRowDetector() {}

    /** Returns the index of the header in {@code rows}, or {@link #NOT_FOUND}. */
    static int findHeaderIndex(List<SampleRow> rows, Separator separator) {
        int bestIndex = NOT_FOUND;
        long bestFieldCount = 0;
        List<Integer> earlierHeaderIndexes = new ArrayList<>();
        int dataRowCount = 0;
        for (int index = 0; index < rows.size() && dataRowCount < MAX_PRECEDING_DATA_ROWS; index++) {
            if (rows.get(index).isLikelyData()) {
                dataRowCount++;
                continue;
            }
            SampleRow header = rows.get(index).toHeader(separator);
            if (!isHeader(header, rows, index)) {
                continue;
            }
            for (int earlierIndex : earlierHeaderIndexes) {
                // The file is a concatenation: the rows after the first header are data, and the reader handles the
                // repeated header.
                if (countSharedNames(header, rows.get(earlierIndex).toHeader(separator)) >= 2) {
                    return earlierIndex;
                }
            }
            earlierHeaderIndexes.add(index);
            long fieldCount = hasPrecedingDataRows(header, rows, index) ? 0 : countFollowingFields(header, rows, index);
            if (fieldCount > bestFieldCount) {
                bestIndex = index;
                bestFieldCount = fieldCount;
            }
        }
        return bestIndex;
    }

    /** Returns true if the first data row after the header at {@code index} has the header's field count. */
    private static boolean matchesFirstDataRow(SampleRow header, List<SampleRow> rows, int index) {
        int interveningRowCount = 0;
        for (SampleRow row : rows.subList(index + 1, rows.size())) {
            if (row.isComment()) {
                continue;
            }
            if (row.countFields(FieldType.NUMBER) > 0 || row.isLikelyData()) {
                return matchesFieldCount(header, row);
            }
            if (++interveningRowCount > MAX_INTERVENING_ROWS
                    || (!row.isHorizontalRule() && row.countKnownNames() > header.countKnownNames())) {
                break;
            }
        }
        return false;
    }

    private static boolean isHeader(SampleRow header, List<SampleRow> rows, int index) {
        return header.getTrimmedFieldCount() > 1
                && header.countFields(FieldType.NUMBER) == 0
                && header.countKnownNames() >= 2
                && matchesFirstDataRow(header, rows, index);
    }

    /** Returns true if {@code header} and {@code row} have the same field count, ignoring trailing empty fields. */
    static boolean matchesFieldCount(SampleRow header, SampleRow row) {
        return header.getTrimmedFieldCount() <= row.getFieldCount()
                && row.getTrimmedFieldCount() <= header.getFieldCount();
    }

    private static int countSharedNames(SampleRow header, SampleRow otherHeader) {
        Set<String> names = new HashSet<>();
        header.fields().forEach(name -> names.add(name.toLowerCase(Locale.ROOT)));
        names.remove("");
        int sharedCount = 0;
        for (String name : otherHeader.fields()) {
            sharedCount += names.remove(name.toLowerCase(Locale.ROOT)) ? 1 : 0;
        }
        return sharedCount;
    }

    /**
     * Returns true if data rows precede the header at {@code index}, as they do in a file that was sorted with its
     * header.
     */
    private static boolean hasPrecedingDataRows(SampleRow header, List<SampleRow> rows, int index) {
        if (index == 0) {
            return false;
        }
        List<FieldType> followingTypes =
                FieldType.inferColumnTypes(rows.subList(index + 1, rows.size()), header.getTrimmedFieldCount());
        int similarRowCount = 0;
        for (SampleRow row : rows.subList(0, index)) {
            if (row.getTrimmedFieldCount() == header.getTrimmedFieldCount() && !row.isComment()) {
                similarRowCount += FieldType.inferColumnTypes(List.of(row), header.getTrimmedFieldCount())
                                .equals(followingTypes)
                        ? 1
                        : 0;
                if (similarRowCount >= 3
                        || (row.isLikelyData()
                                && (similarRowCount > 0 || FieldType.countDigits(row.getFirstField()) > 0))) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Counts the fields of the following rows that match the header's field count. Returns 0 if fewer than half of the
     * rows match.
     */
    private static long countFollowingFields(SampleRow header, List<SampleRow> rows, int index) {
        int matchingRowCount = 0;
        int totalRowCount = 0;
        for (SampleRow row : rows.subList(index + 1, rows.size())) {
            if (!row.isComment() && !row.isHorizontalRule()) {
                matchingRowCount += matchesFieldCount(header, row) ? 1 : 0;
                totalRowCount++;
            }
        }
        return 2 * matchingRowCount >= totalRowCount ? (long) matchingRowCount * header.getTrimmedFieldCount() : 0;
    }
}
