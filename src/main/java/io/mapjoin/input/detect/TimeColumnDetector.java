package io.mapjoin.input.detect;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.TimeParser;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Detects time columns by their values if no column name identifies one. A time column is then not a key candidate. */
final class TimeColumnDetector {
    /** The length of the shortest dates, such as 20200105 and 1/5/2020. */
    private static final int MIN_DATE_LENGTH = 8;

    private TimeColumnDetector() {}

    /**
     * Assigns time roles to the first column, or the first year, month and day columns, with a date in all of
     * {@code rows}.
     */
    static void assignTimeRoles(List<Column> columns, List<SampleRow> rows) {
        if (rows.isEmpty()
                || Column.indexOf(columns, ColumnRole.TIME) >= 0
                || Column.indexOf(columns, ColumnRole.YEAR) >= 0) {
            return;
        }
        for (int columnIndex = 0; columnIndex < columns.size(); columnIndex++) {
            if (columns.get(columnIndex).role() != ColumnRole.OTHER) {
                continue;
            }
            // Eight digits in the first column may also be a French station number.
            if (allValuesMatch(rows, columnIndex, TimeColumnDetector::isDelimitedDate)
                    || ((columnIndex > 0 || hasUniqueFirstFields(rows))
                            && allValuesMatch(rows, columnIndex, TimeColumnDetector::isCompactDate))) {
                assignRoles(columns, columnIndex, List.of(ColumnRole.TIME));
                return;
            }
            if (columnIndex + 3 < columns.size()
                    && allValuesMatch(rows, columnIndex, FieldType::isYear)
                    && allValuesMatch(rows, columnIndex + 1, field -> isPositiveAtMost(field, 12))
                    && allValuesMatch(rows, columnIndex + 2, field -> isPositiveAtMost(field, 31))) {
                assignRoles(columns, columnIndex, List.of(ColumnRole.YEAR, ColumnRole.MONTH, ColumnRole.DAY));
                return;
            }
        }
    }

    static boolean isDateOrYear(String field) {
        return FieldType.isYear(field) || isDelimitedDate(field) || isCompactDate(field);
    }

    /** Any text may follow the date after a space, such as a time with the name of its zone. */
    private static boolean isDelimitedDate(String field) {
        return FieldType.countDigits(field) < field.length()
                && (isDate(field) || isDate(StringUtils.substringBefore(field, ' ')));
    }

    private static boolean isCompactDate(String field) {
        return FieldType.countDigits(field) == field.length()
                && isDate(field)
                && FieldType.isYear(field.substring(0, 4));
    }

    private static boolean isDate(String field) {
        return field.length() >= MIN_DATE_LENGTH
                && (new TimeParser(DateOrder.DAY_FIRST).parseText(field) != EpochTime.INVALID
                        || new TimeParser(DateOrder.MONTH_FIRST).parseText(field) != EpochTime.INVALID);
    }

    private static void assignRoles(List<Column> columns, int startIndex, List<ColumnRole> roles) {
        for (int i = 0; i < roles.size(); i++) {
            columns.set(startIndex + i, columns.get(startIndex + i).withRole(roles.get(i)));
        }
    }

    private static boolean allValuesMatch(List<SampleRow> rows, int columnIndex, Predicate<String> predicate) {
        return rows.stream()
                .allMatch(row -> columnIndex < row.getFieldCount()
                        && predicate.test(row.fields().get(columnIndex)));
    }

    private static boolean hasUniqueFirstFields(List<SampleRow> rows) {
        return rows.size() > 2
                && rows.stream().map(SampleRow::getFirstField).distinct().count() == rows.size();
    }

    private static boolean isPositiveAtMost(String field, int maxValue) {
        return FieldType.parseUnsignedInt(field) >= 1 && FieldType.parseUnsignedInt(field) <= maxValue;
    }
}
