package io.mapjoin.result.query;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.result.ResultExceptions;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleConsumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBPreparedStatement;

/**
 * An in-memory DuckDB instance that spills to a private directory. Each call uses its own connection, so calls may be
 * concurrent.
 */
final class DuckDbSession implements AutoCloseable {
    /** The limit on native memory. With less than about 250 MB per thread, DuckDB's sort fails instead of spilling. */
    private static final long MEMORY_MEGABYTES = Long.getLong("mapjoin.queryMegabytes", 2048);

    private static final long MEGABYTES_PER_THREAD = 250;
    private static final long POLL_MILLIS = 40;

    private final DuckDBConnection rootConnection;
    private final AtomicInteger nameCounter = new AtomicInteger();

    /** Maps the current row of a result set to an object. */
    interface RowMapper<T> {
        T mapRow(ResultSet row) throws SQLException;
    }

    /** Processes the current row of a result set. */
    interface RowConsumer {
        void acceptRow(ResultSet row) throws SQLException;
    }

    DuckDbSession(Path spillDirectory) {
        long threadCount =
                Math.min(Runtime.getRuntime().availableProcessors(), MEMORY_MEGABYTES / MEGABYTES_PER_THREAD);
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        // This optimizer rewrites a long IN list as a join, which does not preserve the row order.
        settings.setProperty("disabled_optimizers", "in_clause");
        settings.setProperty("memory_limit", MEMORY_MEGABYTES + "MiB");
        settings.setProperty("threads", Long.toString(Math.max(1, threadCount)));
        settings.setProperty("temp_directory", spillDirectory.toString());
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        try {
            rootConnection = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (SQLException | LinkageError e) {
            throw ResultExceptions.createFailure(
                    e, "result.noEngine", System.getProperty("java.io.tmpdir"), ExceptionMessages.describeCause(e));
        }
    }

    /** Loads the native library by initializing the driver class that loads it. */
    static Class<?> loadLibrary() throws ClassNotFoundException {
        return Class.forName("org.duckdb.DuckDBNative");
    }

    /** Stores the rows of {@code query} in order in a new table, and returns the table name. */
    String materializeQuery(String query, List<String> parameters, DoubleConsumer progressListener) {
        String tableName = "query_result" + nameCounter.incrementAndGet();
        executeWithProgress("CREATE TABLE " + tableName + " AS " + query, parameters, progressListener);
        return tableName;
    }

    /**
     * Stores {@code pairs} in a new table with the columns {@code id} and {@code station}, and returns the table name.
     */
    String createIdMappingTable(List<String[]> pairs) {
        String tableName = materializeQuery("SELECT '' AS id, '' AS station LIMIT 0", List.of(), unused -> {});
        try (DuckDBConnection connection = rootConnection.duplicate();
                DuckDBAppender appender = connection.createAppender(tableName)) {
            for (String[] pair : pairs) {
                appender.beginRow().append(pair[0]).append(pair[1]).endRow();
            }
            appender.flush();
        } catch (SQLException e) {
            throw createQueryError(e);
        }
        return tableName;
    }

    /** Creates an enum type from the strings that {@code query} returns, and returns the type name. */
    String createEnumType(String query) {
        String typeName = "enum_type" + nameCounter.incrementAndGet();
        executeStatement("CREATE TYPE " + typeName + " AS ENUM (" + query + ")");
        return typeName;
    }

    void dropEnumType(String typeName) {
        executeStatement("DROP TYPE " + typeName);
    }

    void dropTable(String tableName) {
        executeStatement("DROP TABLE IF EXISTS " + tableName);
    }

    private void executeStatement(String sql) {
        try (DuckDBConnection connection = rootConnection.duplicate();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw createQueryError(e);
        }
    }

    /** Executes a long-running statement and reports its progress from 0 to 1. An interrupt cancels it. */
    private void executeWithProgress(String sql, List<String> parameters, DoubleConsumer progressListener) {
        ResultExceptions.throwIfCancelled();
        try (DuckDBConnection connection = rootConnection.duplicate();
                Statement settings = connection.createStatement();
                PreparedStatement statement = connection.prepareStatement(sql)) {
            settings.execute("SET enable_progress_bar_print = false; SET enable_progress_bar = true;"
                    + " SET progress_bar_time = 0; SET TimeZone = 'UTC'");
            for (int index = 0; index < parameters.size(); index++) {
                statement.setString(index + 1, parameters.get(index));
            }
            FutureTask<Boolean> task = new FutureTask<>(statement::execute);
            Thread thread = new Thread(task, "query");
            thread.setDaemon(true);
            thread.start();
            awaitCompletion(task, (DuckDBPreparedStatement) statement, progressListener);
        } catch (SQLException | ExecutionException e) {
            throw createQueryError(e);
        }
    }

    private static void awaitCompletion(
            FutureTask<Boolean> task, DuckDBPreparedStatement statement, DoubleConsumer progressListener)
            throws SQLException, ExecutionException {
        boolean isCancelled = false;
        try {
            while (true) {
                try {
                    task.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
                    return;
                } catch (InterruptedException e) {
                    isCancelled = true;
                } catch (TimeoutException e) {
                    progressListener.accept(
                            Math.max(0, statement.getQueryProgress().getPercentage()) / 100);
                }
                // The cancellation is repeated on each poll, because it has no effect before the statement has
                // started.
                if (isCancelled) {
                    statement.cancel();
                }
            }
        } finally {
            if (isCancelled) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /**
     * Executes {@code query} and maps its rows. It cannot be cancelled, so it is intended for short queries on
     * materialized tables.
     */
    <T> List<T> queryList(String query, RowMapper<T> rowMapper) {
        List<T> mappedRows = new ArrayList<>();
        forEachRow(query, row -> mappedRows.add(rowMapper.mapRow(row)));
        return mappedRows;
    }

    /** Streams the rows of {@code query}. Like {@link #queryList}, it cannot be cancelled. */
    void forEachRow(String query, RowConsumer rowConsumer) {
        try (DuckDBConnection connection = rootConnection.duplicate();
                Statement statement = connection.createStatement();
                ResultSet resultSet = statement.executeQuery(query)) {
            while (resultSet.next()) {
                rowConsumer.acceptRow(resultSet);
            }
        } catch (SQLException e) {
            throw createQueryError(e);
        }
    }

    long countRows(String tableName) {
        return queryList("SELECT count(*) FROM " + tableName, row -> row.getLong(1))
                .get(0);
    }

    private static RuntimeException createQueryError(Exception cause) {
        // If a statement fails to start, the first line of the driver's message is generic and the reason follows it.
        String reason = StringUtils.substringAfter(ExceptionUtils.getRootCauseMessage(cause), "\nError: ");
        return ResultExceptions.createFailure(
                cause,
                "result.queryFailed",
                reason.isEmpty() ? ExceptionMessages.describeCause(cause) : ExceptionMessages.describeCause(reason));
    }

    @Override
    public void close() {
        try {
            rootConnection.close();
        } catch (SQLException e) {
            throw createQueryError(e);
        }
    }
}
