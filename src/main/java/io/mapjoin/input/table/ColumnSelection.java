package io.mapjoin.input.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.spec.InputRole;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** An input's key, and the 0-based indexes of the columns that it adds to the result. */
public record ColumnSelection(KeySpec key, List<Integer> valueColumns) {
    public static ColumnSelection ofWeather(InputTable table, KeySpec key) {
        return of(table, table.getColumns(), key, table.getColumnIndexesExcept(key.columns()));
    }

    public static ColumnSelection ofStations(InputTable table, KeySpec key) {
        return ofStations(table, table.getColumns(), key);
    }

    /**
     * Selects among {@code columns}, which are the list's own followed by those of further tables. The default is the
     * name column, or all non-key columns if there is none, and the further columns.
     */
    public static ColumnSelection ofStations(InputTable table, List<Column> columns, KeySpec key) {
        int nameColumnIndex = findNameColumn(table, key);
        List<Integer> defaultColumns = new ArrayList<>(
                nameColumnIndex < 0 ? table.getColumnIndexesExcept(key.columns()) : List.of(nameColumnIndex));
        IntStream.range(table.getColumns().size(), columns.size()).forEach(defaultColumns::add);
        return of(table, columns, key, defaultColumns);
    }

    private static ColumnSelection of(
            InputTable table, List<Column> columns, KeySpec key, List<Integer> defaultColumns) {
        List<String> requestedColumns = table.getOptions().columns();
        if (requestedColumns.isEmpty()) {
            return new ColumnSelection(key, defaultColumns);
        }
        if (requestedColumns.size() == 1 && Column.indexOf(columns, requestedColumns.get(0)) < 0) {
            if (requestedColumns.get(0).equalsIgnoreCase("all")) {
                return new ColumnSelection(
                        key,
                        IntStream.range(0, columns.size())
                                .boxed()
                                .filter(index -> !key.columns().contains(index))
                                .toList());
            }
            if (requestedColumns.get(0).equalsIgnoreCase("none")) {
                return new ColumnSelection(key, List.of());
            }
        }
        // The weather key is already the first column of the result.
        boolean excludeKey =
                table.getInputRole() == InputRole.WEATHER && key.columns().size() == 1;
        return new ColumnSelection(
                key,
                table
                        .resolveColumns(
                                requestedColumns, columns, table.getInputRole().getOptionName("columns"))
                        .stream()
                        .distinct()
                        .filter(columnIndex -> !(excludeKey && key.columns().contains(columnIndex)))
                        .toList());
    }

    /** Returns the index of the station list's name column, or -1 if it has none. */
    public static int findNameColumn(InputTable table, KeySpec key) {
        return NameColumnSelector.selectColumn(table, table.getColumnIndexesExcept(key.columns()));
    }
}
