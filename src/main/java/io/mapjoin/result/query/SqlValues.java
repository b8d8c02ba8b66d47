package io.mapjoin.result.query;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads values in the representation of {@link ColumnSqlBuilder} from a result set. */
final class SqlValues {
    private SqlValues() {}

    /** Appends the first values of {@code row}, one for each of {@code columns}, as tab-separated canonical text. */
    static void appendFields(ResultSet row, List<Column> columns, Utf8Buffer out) throws SQLException {
        for (int index = 0; index < columns.size(); index++) {
            if (index > 0) {
                out.append('\t');
            }
            appendField(row, index + 1, columns.get(index), out);
        }
    }

    /** Appends the escaped canonical text of the value at the 1-based {@code position}. Null is an empty field. */
    static void appendField(ResultSet row, int position, Column column, Utf8Buffer out) throws SQLException {
        if (column.type() == ValueType.TEXT) {
            Utf8Buffer text = Utf8Buffer.of(Objects.requireNonNullElse(row.getString(position), ""));
            TextEscapes.appendEscaped(text.data, 0, text.length, out);
        } else if (column.type() == ValueType.DECIMAL) {
            double value = readDouble(row, position);
            if (Double.isFinite(value)) {
                ValueFormatter.appendDecimal(value, out);
            }
        } else {
            long value = row.getLong(position);
            if (!row.wasNull()) {
                ValueFormatter.appendValue(column, value, out);
            }
        }
    }

    static String readField(ResultSet row, int position, Column column) throws SQLException {
        Utf8Buffer out = new Utf8Buffer(0);
        appendField(row, position, column, out);
        return out.toString();
    }

    static void appendText(String text, Utf8Buffer out) {
        Utf8Buffer bytes = Utf8Buffer.of(text);
        out.append(bytes.data, 0, bytes.length);
    }

    /** Returns NaN for null. */
    static double readDouble(ResultSet row, int position) throws SQLException {
        double value = row.getDouble(position);
        return row.wasNull() ? Double.NaN : value;
    }

    static @Nullable LocalDateTime readTime(ResultSet row, int position) throws SQLException {
        long micros = row.getLong(position);
        return row.wasNull() ? null : EpochTime.toLocalDateTime(micros);
    }
}
