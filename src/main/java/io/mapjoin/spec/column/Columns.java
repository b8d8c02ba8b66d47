package io.mapjoin.spec.column;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.ValueType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Derives the columns of a table or a result from the columns of files. */
public final class Columns {
    private Columns() {}

    /** Returns true if a layout defines {@code column}, so that its type is not inferred from its values. */
    public static boolean isDeclared(Column column) {
        return column.type() != ValueType.TEXT
                || column.role() == ColumnRole.QUALITY
                || !column.description().isEmpty();
    }

    /**
     * Clears the roles {@code ID} and {@code NAME}: in a result, the id is the first column and the name comes from the
     * station list.
     */
    public static Column toWeatherResultColumn(Column column) {
        return column.role() == ColumnRole.ID || column.role() == ColumnRole.NAME
                ? column.withRole(ColumnRole.OTHER)
                : column;
    }

    /**
     * Clears every role except the name and the coordinates: in a result, times and temperatures come from the weather
     * input.
     */
    public static Column toStationResultColumn(Column column) {
        return switch (column.role()) {
            case NAME, LATITUDE, LONGITUDE, ELEVATION -> column;
            default -> column.withRole(ColumnRole.OTHER);
        };
    }

    /**
     * Concatenates the columns that a result takes from each of {@code tables}, and makes their names unique. A quality
     * rule reads only columns of its own table; see {@link #renameColumns}.
     */
    public static List<Column> concatenateTables(List<List<Column>> tables) {
        List<String> names = withUniqueNames(
                        tables.stream().flatMap(List::stream).toList())
                .stream()
                .map(Column::name)
                .toList();
        List<Column> columns = new ArrayList<>();
        for (List<Column> table : tables) {
            columns.addAll(renameColumns(table, names.subList(columns.size(), columns.size() + table.size())));
        }
        return columns;
    }

    /**
     * Gives each of {@code columns} the name at its index in {@code names}. A quality rule follows the renamed columns,
     * and is dropped if it reads a column that is not among them.
     */
    public static List<Column> renameColumns(List<Column> columns, List<String> names) {
        Map<String, String> newNames = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (int index = 0; index < columns.size(); index++) {
            newNames.putIfAbsent(columns.get(index).name(), names.get(index));
        }
        boolean hasElementColumn = Column.indexOf(columns, ColumnRole.ELEMENT) >= 0;
        List<Column> renamedColumns = new ArrayList<>();
        for (Column column : columns) {
            Column renamedColumn = rebindRules(column.withName(names.get(renamedColumns.size())), newNames);
            renamedColumns.add(hasElementColumn ? renamedColumn : removeElements(renamedColumn));
        }
        return renamedColumns;
    }

    private static Column rebindRules(Column column, Map<String, String> newNames) {
        return column.nullRules().isEmpty()
                ? column
                : column.withNullRules(column.nullRules().stream()
                        .filter(rule -> rule.getReferencedNames().allMatch(newNames::containsKey))
                        .map(rule -> rule.withReferencedNames(name -> newNames.getOrDefault(name, name)))
                        .toList());
    }

    /** Without its element, a value is a bare number of an unknown quantity. */
    private static Column removeElements(Column column) {
        return column.elements().isEmpty()
                ? column
                : column.withElements(List.of())
                        .withUnit("")
                        .withScale(0)
                        .withVariable("")
                        .withRole(ColumnRole.OTHER);
    }

    /** Makes each integer column decimal, so that a fraction in it is a value instead of a cause for a second pass. */
    public static List<Column> widenIntegers(List<Column> columns) {
        return columns.stream()
                .map(column -> column.type() == ValueType.INTEGER ? column.withType(ValueType.DECIMAL) : column)
                .toList();
    }

    /** Appends a number to each duplicate name, ignoring case: {@code name}, {@code NAME_2}. */
    public static List<Column> withUniqueNames(List<Column> columns) {
        Set<String> usedNames = new HashSet<>();
        Map<String, Integer> duplicateCounts = new HashMap<>();
        List<Column> uniqueColumns = new ArrayList<>();
        for (Column column : columns) {
            String name = column.name();
            while (!usedNames.add(name.toLowerCase(Locale.ROOT))) {
                name = column.name() + "_" + (1 + duplicateCounts.merge(column.name(), 1, Integer::sum));
            }
            uniqueColumns.add(name.equals(column.name()) ? column : column.withName(name));
        }
        return uniqueColumns;
    }
}
