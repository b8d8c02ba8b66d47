package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.Relation;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The query for the filtered and sorted rows of a result, in the result's own text. */
final class RowSelection {
    private RowSelection() {}

    static List<Integer> listColumnIndexes(@Nullable SortOrder sortOrder) {
        return sortOrder == null
                ? List.of(TypedTable.LINE)
                : List.of(TypedTable.LINE, Variable.OBSERVATION_TIME, sortOrder.columnIndex());
    }

    static Relation selectRows(RowScan scan, @Nullable SortOrder sortOrder) {
        Schema schema = scan.filter.schema();
        String sql = "SELECT line " + scan.buildRowsSql()
                + (sortOrder == null ? "" : " ORDER BY " + buildSortKeys(scan, sortOrder));
        return new Relation(
                schema, TableRowSource.ofLines(scan.session, scan.materializeQuery(sql), schema.getColumnCount()));
    }

    private static String buildSortKeys(RowScan scan, SortOrder sortOrder) {
        int columnIndex = sortOrder.columnIndex();
        Column column = scan.filter.schema().getColumn(columnIndex);
        List<String> keys = new ArrayList<>();
        if (column.type() != ValueType.TEXT) {
            keys.add(scan.columns.buildValueSql(columnIndex) + formatDirection(sortOrder));
        }
        if (scan.columns.getOutputColumn(columnIndex).type() == ValueType.TEXT) {
            String textSql = scan.columns.buildOutputSql(columnIndex);
            if (column.role() != ColumnRole.NAME) {
                keys.add(ColumnSqlBuilder.buildDigitCountSql(textSql) + formatDirection(sortOrder));
            }
            keys.add("lower(" + textSql + ")" + formatDirection(sortOrder));
        }
        // Tie-breaking keys would double the duration of a sort by a measurement, in which ties matter least.
        if (!column.type().isNumeric()) {
            keys.add(ColumnSqlBuilder.ID_SQL);
            keys.add(scan.columns.buildValueSql(Variable.OBSERVATION_TIME));
        }
        return String.join(", ", keys);
    }

    private static String formatDirection(SortOrder sortOrder) {
        return sortOrder.descending() ? " DESC NULLS LAST" : " NULLS LAST";
    }
}
