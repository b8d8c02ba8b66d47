package io.mapjoin.result;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads Parquet files with DuckDB, which shares no code with MapJoin's writer. */
public final class DuckDbReader {
    private DuckDbReader() {}

    /**
     * Runs {@code sql}, whose only parameter is {@code file}. Returns the header and each row, with fields separated by
     * {@code |} and null as an empty field.
     */
    public static List<String> queryRows(String sql, Path file) {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setString(1, file.toString());
            ResultSet resultSet = statement.executeQuery();
            int columnCount = resultSet.getMetaData().getColumnCount();
            StringJoiner header = new StringJoiner("|");
            for (int column = 1; column <= columnCount; column++) {
                header.add(resultSet.getMetaData().getColumnName(column));
            }
            List<String> lines = new ArrayList<>(List.of(header.toString()));
            while (resultSet.next()) {
                StringJoiner line = new StringJoiner("|");
                for (int column = 1; column <= columnCount; column++) {
                    line.add(formatField(resultSet, column));
                }
                lines.add(line.toString());
            }
            return lines;
        } catch (SQLException e) {
            throw new AssertionError("DuckDB cannot read " + file, e);
        }
    }

    private static String formatField(ResultSet resultSet, int column) throws SQLException {
        Object value = resultSet.getObject(column);
        if (value instanceof java.sql.Timestamp) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(resultSet.getObject(column, LocalDateTime.class));
        }
        if (value instanceof OffsetDateTime time) {
            return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.withOffsetSameInstant(ZoneOffset.UTC));
        }
        return value == null ? "" : value.toString();
    }
}
