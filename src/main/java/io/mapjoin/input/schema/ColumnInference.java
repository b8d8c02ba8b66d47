package io.mapjoin.input.schema;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.NullTokens;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.spec.column.Columns;
import io.mapjoin.spec.column.TemperatureLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** Infers the type and the rules of each column that no layout declares, from its name and a sample of rows. */
public final class ColumnInference {
    private static final int VALUES_PER_TOLERATED_ERROR = 100;

    private final List<Column> columns;
    private final List<List<String>> valuesByColumn = new ArrayList<>();
    private final Map<Integer, TimeSample> dateSamples = new TreeMap<>();
    private final NumberInference numberInference;

    ColumnInference(List<Column> sourceColumns, List<List<String>> rows, boolean isKnownLayout) {
        columns = CoordinateColumns.clearPartialRoles(sourceColumns);
        for (int columnIndex = 0; columnIndex < columns.size(); columnIndex++) {
            Column column = columns.get(columnIndex);
            List<String> values =
                    isInferred(column) || column.type().isTemporal() ? collectValues(rows, columnIndex) : List.of();
            valuesByColumn.add(values);
            TimeSample dateSample = TimeInference.sampleDates(column, values);
            if (dateSample != null) {
                dateSamples.put(columnIndex, dateSample);
            }
        }
        numberInference = new NumberInference(valuesByColumn, isKnownLayout);
    }

    /**
     * Returns {@code columns} with types and rules, using only {@code rows}. {@code isComplete} is whether those are
     * all rows of the table.
     */
    public static List<Column> inferColumns(
            List<Column> columns, List<List<String>> rows, boolean isKnownLayout, boolean isComplete) {
        ColumnInference inference = new ColumnInference(columns, rows, isKnownLayout);
        return inference.typeColumns(inference.getSampledDateOrders(), columnIndex -> !isKnownLayout && !isComplete);
    }

    /** Returns true if the type of {@code column} depends on its values. */
    static boolean isInferred(Column column) {
        return switch (column.role()) {
            case ID, NAME, ELEMENT, CLOCK -> false;
            default -> !Columns.isDeclared(column);
        };
    }

    /** Returns true if at most 1% of {@code totalCount} values are not among the {@code matchCount} matching ones. */
    static boolean isNearlyAll(long matchCount, long totalCount) {
        return VALUES_PER_TOLERATED_ERROR * (totalCount - matchCount) <= totalCount;
    }

    private static List<String> collectValues(List<List<String>> rows, int columnIndex) {
        List<String> values = new ArrayList<>();
        for (List<String> row : rows) {
            String value = columnIndex < row.size() ? row.get(columnIndex) : "";
            if (!value.isEmpty() && !NullTokens.isNullToken(value)) {
                values.add(value);
            }
        }
        return values;
    }

    /** Returns the order that the sample indicates for each column whose dates depend on it, by column index. */
    Map<Integer, DateOrder> getSampledDateOrders() {
        Map<Integer, DateOrder> orders = new TreeMap<>();
        dateSamples.forEach((columnIndex, sample) -> {
            if (sample.dependsOnDateOrder()) {
                orders.put(columnIndex, sample.getDateOrder());
            }
        });
        return orders;
    }

    /** {@code mayHaveNumbers} is whether the column at an index may have numbers although its sample is empty. */
    List<Column> typeColumns(Map<Integer, DateOrder> dateOrders, IntPredicate mayHaveNumbers) {
        // A column whose values are also valid times of day, such as 180105, does not count as the date.
        boolean hasDateColumn = Column.indexOf(columns, ColumnRole.DAY) >= 0
                || dateSamples.keySet().stream()
                        .anyMatch(index -> columns.get(index).role() != ColumnRole.OTHER
                                && TimeSample.countClocks(valuesByColumn.get(index)) == 0);
        List<Column> typedColumns = new ArrayList<>();
        for (int columnIndex = 0; columnIndex < columns.size(); columnIndex++) {
            Column column = columns.get(columnIndex);
            List<String> values = valuesByColumn.get(columnIndex);
            TimeSample dateSample = dateSamples.get(columnIndex);
            if (TimeInference.isClock(column, values, hasDateColumn)) {
                typedColumns.add(column.toTextColumn().withRole(ColumnRole.CLOCK));
            } else if (dateSample != null) {
                DateOrder order = dateOrders.getOrDefault(columnIndex, column.dateOrder());
                typedColumns.add(TimeInference.typeDates(column, dateSample, values.size(), order));
            } else if (isInferred(column)) {
                typedColumns.add(inferNumbers(column, values, mayHaveNumbers.test(columnIndex)));
            } else {
                typedColumns.add(
                        Columns.isDeclared(column) ? TemperatureLimits.applyTo(column) : column.toTextColumn());
            }
        }
        // A spreadsheet writes a date as a time at midnight, which must not hide a separate time of day.
        if (Column.indexOf(typedColumns, ColumnRole.CLOCK) >= 0 || Column.indexOf(typedColumns, ColumnRole.HOUR) >= 0) {
            dateSamples.forEach((index, sample) -> {
                if (sample.hasClock
                        && sample.hasOnlyMidnights
                        && typedColumns.get(index).type() == ValueType.TIMESTAMP) {
                    typedColumns.set(
                            index,
                            typedColumns.get(index).withType(ValueType.DATE).withUtc(false));
                }
            });
        }
        return typedColumns;
    }

    private Column inferNumbers(Column column, List<String> values, boolean mayHaveNumbers) {
        ColumnRole role = column.role();
        if (role == ColumnRole.TIME && !values.isEmpty() && values.stream().allMatch(FieldType::isYear)) {
            role = ColumnRole.YEAR;
        } else if (role == ColumnRole.YEAR && values.stream().anyMatch(value -> value.length() <= 2)) {
            // The century of such a year is unknown, so it cannot be part of a time.
            role = ColumnRole.OTHER;
        }
        return numberInference.inferColumn(column.withRole(role), values, mayHaveNumbers && role != ColumnRole.TIME);
    }
}
