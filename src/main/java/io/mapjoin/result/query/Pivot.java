package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.Relation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The query that gives one row for each station and date, and one column for each element. */
public final class Pivot {
    /**
     * Stays in long form, because one aggregate for each element would need memory for every element in every row,
     * although most elements are rare.
     */
    private static final String CELLS_SQL = """
        SELECT %1$s, dense_rank() OVER (ORDER BY %2$s) - 1 AS row_index, element, min(value) AS min_value, max(value) AS max_value
        FROM (SELECT %3$s, epoch_us(make_timestamp(%4$s)::DATE) AS day, %5$s AS element, %6$s AS value FROM %7$s)
        GROUP BY %1$s, element ORDER BY row_index""";

    private Pivot() {}

    /** Returns true if the rows of {@code schema} have an element, its value and a time. */
    public static boolean isSupported(Schema schema) {
        return schema.getElementColumnIndex() >= 0
                && findValueIndex(schema) >= 0
                && RowScan.findTimeIndex(schema).isPresent();
    }

    /** Throws {@link MapJoinException} unless {@link #isSupported}. It does not load DuckDB. */
    public static void validate(Schema schema) {
        if (!isSupported(schema)) {
            throw MapJoinException.invalidJob(
                    "query.pivotUnsupported",
                    SummaryPlan.formatChoices(schema.getColumns().stream().map(Column::name)));
        }
    }

    private static int findValueIndex(Schema schema) {
        return IntStream.range(0, schema.getColumnCount())
                .filter(index -> !schema.getColumn(index).elements().isEmpty())
                .findFirst()
                .orElse(-1);
    }

    static List<Integer> listColumnIndexes(Schema schema, int stationColumnCount) {
        return IntStream.concat(
                        IntStream.rangeClosed(0, stationColumnCount),
                        IntStream.of(Variable.OBSERVATION_TIME, findValueIndex(schema)))
                .boxed()
                .toList();
    }

    /** Returns the definition of the values of the element {@code name}, which the layout may not declare. */
    static Column getElementColumn(Column valueColumn, String name) {
        return valueColumn.elements().stream()
                .filter(element -> element.name().equals(name))
                .findFirst()
                .orElseGet(() -> Column.of(name).withUnit(valueColumn.unit()))
                .withType(ValueType.DECIMAL);
    }

    static Relation computePivot(RowScan scan) {
        int stationColumnCount = scan.stations.columns.count();
        Schema schema = scan.filter.schema();
        int valueIndex = findValueIndex(schema);
        if (scan.columns.isRevisedToText(valueIndex)) {
            throw MapJoinException.invalidJob(
                    "query.revisedToText", schema.getColumn(valueIndex).name());
        }
        List<Column> keyColumns = new ArrayList<>();
        List<String> keyNames = new ArrayList<>();
        List<String> keyExpressions = new ArrayList<>();
        for (int index = 0; index <= stationColumnCount; index++) {
            keyColumns.add(scan.columns.getOutputColumn(index));
            keyNames.add("key" + index);
            keyExpressions.add(
                    (index == 0 ? "coalesce(station, '')" : scan.columns.buildOutputSql(index)) + " AS key" + index);
        }
        int dateIndex = Column.indexOf(schema.getColumns(), ColumnRole.TIME);
        keyColumns.add(
                Column.of(dateIndex < 0 ? "date" : schema.getColumn(dateIndex).name(), ColumnRole.TIME)
                        .withType(ValueType.DATE));
        String tableName = scan.materializeQuery(CELLS_SQL.formatted(
                String.join(", ", keyNames) + ", day",
                buildSortKeysSql(scan.stations.columns),
                String.join(", ", keyExpressions),
                scan.columns.buildValueSql(Variable.OBSERVATION_TIME),
                scan.columns.buildElementSql(),
                scan.columns.buildValueSql(valueIndex),
                scan.buildStationRowsSql()));
        validateSingleValues(scan.session, tableName, keyColumns.get(keyColumns.size() - 1));
        List<String> elementNames = scan.session.queryList(
                "SELECT DISTINCT element FROM " + tableName + " WHERE element IS NOT NULL ORDER BY 1",
                row -> row.getString(1));
        List<Column> columns = new ArrayList<>(keyColumns);
        Column valueColumn = scan.columns.getOutputColumn(valueIndex);
        elementNames.forEach(name -> columns.add(getElementColumn(valueColumn, name)));
        return new Relation(
                new Schema(SummaryQuery.renameDuplicates(columns, index -> index <= stationColumnCount)),
                new PivotRowSource(scan.session, tableName, keyColumns, elementNames));
    }

    /** The date precedes the attributes, so that the rows of a station that has moved are in chronological order. */
    private static String buildSortKeysSql(StationColumns stationColumns) {
        List<String> sortKeys = new ArrayList<>(List.of(ColumnSqlBuilder.buildDigitCountSql("key0")));
        List<String> attributes = new ArrayList<>(List.of("day"));
        stationColumns
                .listSummaryKeys()
                .forEach(key -> (key.isAttribute() ? attributes : sortKeys).add("key" + key.columnIndex()));
        sortKeys.addAll(attributes);
        return String.join(", ", sortKeys);
    }

    private static void validateSingleValues(DuckDbSession session, String tableName, Column dateColumn) {
        List<MapJoinException> errors = session.queryList(
                "SELECT key0, day, element, min_value, max_value FROM " + tableName
                        + " WHERE min_value < max_value AND element IS NOT NULL LIMIT 1",
                row -> MapJoinException.invalidJob(
                        "query.pivotConflict",
                        row.getString(1),
                        SqlValues.readField(row, 2, dateColumn),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5)));
        if (!errors.isEmpty()) {
            session.dropTable(tableName);
            throw errors.get(0);
        }
    }
}
