package io.mapjoin.result.query;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.TsvPage;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The rows of a query, materialized in order in a DuckDB table. */
final class TableRowSource implements RowSource {
    private final DuckDbSession session;
    private final String tableName;
    private final int columnCount;
    private final RowWriter rowWriter;
    private final long rowCount;

    /** Appends the current row of a result set as tab-separated fields, without the line feed. */
    private interface RowWriter {
        void appendRow(ResultSet row, Utf8Buffer out) throws SQLException;
    }

    private TableRowSource(DuckDbSession session, String tableName, int columnCount, RowWriter rowWriter) {
        this.session = session;
        this.tableName = tableName;
        this.columnCount = columnCount;
        this.rowWriter = rowWriter;
        rowCount = session.countRows(tableName);
    }

    /** Reads a table whose only column is {@link TypedTable#LINE}. */
    static RowSource ofLines(DuckDbSession session, String tableName, int columnCount) {
        return new TableRowSource(
                session, tableName, columnCount, (row, out) -> SqlValues.appendText(row.getString(1), out));
    }

    /** Reads a table of values in the representation of {@link ColumnSqlBuilder} as canonical text. */
    static RowSource ofValues(DuckDbSession session, String tableName, List<Column> columns) {
        return new TableRowSource(
                session, tableName, columns.size(), (row, out) -> SqlValues.appendFields(row, columns, out));
    }

    @Override
    public long getRowCount() {
        return rowCount;
    }

    @Override
    public TsvPage readPage(long firstRow, int maxRowCount) {
        Utf8Buffer text = new Utf8Buffer(0);
        session.forEachRow(
                "FROM %s WHERE rowid >= %s AND rowid < %s".formatted(tableName, firstRow, firstRow + maxRowCount),
                row -> {
                    rowWriter.appendRow(row, text);
                    text.append('\n');
                });
        return new TsvPage(text, 0, columnCount);
    }

    @Override
    public void close() {
        session.dropTable(tableName);
    }
}
