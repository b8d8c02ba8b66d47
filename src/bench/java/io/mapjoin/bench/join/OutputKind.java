package io.mapjoin.bench.join;

import static io.mapjoin.bench.join.BenchmarkTarget.EXPORT_FILE;
import static io.mapjoin.bench.join.BenchmarkTarget.OUTPUT_DIRECTORY;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.commons.io.FileUtils;

/** The output of a workload. DuckDB converts typed output to tab-separated rows, whose checksums can be compared. */
enum OutputKind {
    JOINED_TSV(true, ""),
    FILTERED_TSV(false, ""),
    PARQUET(true, OutputKind.CLASSIC_COLUMNS + "read_parquet('%s/" + OUTPUT_DIRECTORY + "/*.parquet')"),
    ANALYSIS_CSV(true, OutputKind.CLASSIC_COLUMNS + "read_csv('%s/" + EXPORT_FILE + "')"),
    /** The irregular offset keeps exact decimal means away from the boundaries of the truncation. */
    MONTHLY_MEANS(
            false,
            "SELECT id, #2, month, floor(1e4 * temperature_mean::DOUBLE + 0.1234567)::BIGINT FROM read_csv('%s/"
                    + EXPORT_FILE + "', all_varchar = true)");

    /** Restores the input's text. It fails unless the time is a timestamp and the temperature is a number. */
    private static final String CLASSIC_COLUMNS =
            "SELECT id, name, strftime(time, '%%Y%%m%%d%%H%%M'), round(10 * temperature)::INTEGER FROM ";

    /** True if the rows have the dataset's checksum. Otherwise the targets are compared with each other. */
    final boolean hasAllJoinedRows;

    private final String conversionQuery;

    OutputKind(boolean hasAllJoinedRows, String conversionQuery) {
        this.hasAllJoinedRows = hasAllJoinedRows;
        this.conversionQuery = conversionQuery;
    }

    RowChecksum computeChecksum(Path datasetDirectory, boolean checkOrder) throws IOException {
        if (conversionQuery.isEmpty()) {
            return RowChecksum.fromDirectory(datasetDirectory.resolve(OUTPUT_DIRECTORY), checkOrder);
        }
        Path textDirectory = Files.createTempDirectory(datasetDirectory, "text");
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute("COPY (%s) TO '%s/rows' (FORMAT csv, DELIMITER '\t', QUOTE '', HEADER false)"
                    .formatted(conversionQuery.formatted(escapeQuotes(datasetDirectory)), escapeQuotes(textDirectory)));
            return RowChecksum.fromDirectory(textDirectory, checkOrder);
        } catch (SQLException e) {
            throw new IOException(e);
        } finally {
            FileUtils.deleteDirectory(textDirectory.toFile());
        }
    }

    private static String escapeQuotes(Path path) {
        return path.toString().replace("'", "''");
    }
}
