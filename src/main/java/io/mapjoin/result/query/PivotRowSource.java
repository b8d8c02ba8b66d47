package io.mapjoin.result.query;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.TsvPage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The rows of a pivot, assembled from a table that has one row for each cell, in the order of {@code row_index}. */
final class PivotRowSource implements RowSource {
    private final DuckDbSession session;
    private final String tableName;
    private final List<Column> keyColumns;
    private final Map<String, Integer> elementIndexes = new HashMap<>();
    private final long rowCount;

    PivotRowSource(DuckDbSession session, String tableName, List<Column> keyColumns, List<String> elementNames) {
        this.session = session;
        this.tableName = tableName;
        this.keyColumns = keyColumns;
        elementNames.forEach(name -> elementIndexes.put(name, elementIndexes.size()));
        rowCount = session.queryList("SELECT coalesce(max(row_index) + 1, 0) FROM " + tableName, row -> row.getLong(1))
                .get(0);
    }

    @Override
    public long getRowCount() {
        return rowCount;
    }

    @Override
    public TsvPage readPage(long firstRow, int maxRowCount) {
        PageBuilder builder = new PageBuilder();
        session.forEachRow(
                "FROM %s WHERE row_index >= %s AND row_index < %s"
                        .formatted(tableName, firstRow, firstRow + maxRowCount),
                builder::addCell);
        builder.finishRow();
        return new TsvPage(builder.text, 0, keyColumns.size() + elementIndexes.size());
    }

    private final class PageBuilder {
        private final Utf8Buffer text = new Utf8Buffer(0);
        private final double[] values = new double[elementIndexes.size()];
        private long currentRowIndex = -1;

        /** Reads the keys, the row index, the element and the value. */
        void addCell(ResultSet cell) throws SQLException {
            long rowIndex = cell.getLong(keyColumns.size() + 1);
            if (rowIndex != currentRowIndex) {
                finishRow();
                currentRowIndex = rowIndex;
                Arrays.fill(values, Double.NaN);
                SqlValues.appendFields(cell, keyColumns, text);
            }
            Integer elementIndex = elementIndexes.get(cell.getString(keyColumns.size() + 2));
            if (elementIndex != null) {
                values[elementIndex] = SqlValues.readDouble(cell, keyColumns.size() + 3);
            }
        }

        void finishRow() {
            if (currentRowIndex < 0) {
                return;
            }
            for (double value : values) {
                text.append('\t');
                if (Double.isFinite(value)) {
                    ValueFormatter.appendDecimal(value, text);
                }
            }
            text.append('\n');
        }
    }

    @Override
    public void close() {
        session.dropTable(tableName);
    }
}
