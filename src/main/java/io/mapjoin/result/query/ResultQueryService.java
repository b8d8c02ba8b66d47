package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.util.TempDirectory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Executes queries on a result with DuckDB, which is loaded on first use and reads only typed Parquet. Queries may run
 * concurrently; each reports its progress from 0 to 1 and is cancelled by an interrupt. The caller must close each
 * returned relation and series, which is valid until the service is closed.
 */
public final class ResultQueryService implements AutoCloseable {
    private final ResultDirectory result;
    private final TypedTableCache tableCache;
    private final StationResolver stations;
    private @Nullable TempDirectory tempDirectory;
    private @Nullable DuckDbSession session;
    private boolean isClosed;

    public ResultQueryService(ResultDirectory result) {
        this.result = result;
        tableCache = new TypedTableCache(result, this::getTempDirectoryPath);
        stations = new StationResolver(result);
    }

    /** Returns the number of bytes that the next query must download from the cluster. */
    public long getBytesToDownload() {
        return result.isRemote() && !tableCache.hasConvertedTable()
                ? result.getPartFiles().stream().mapToLong(file -> file.length).sum()
                : 0;
    }

    /** Starts DuckDB in advance to reduce the latency of the first query. */
    public void warmUp() {
        getSession();
    }

    /** Starts extracting and loading DuckDB's native library on a background thread. Requires no open result. */
    public static void preloadNativeLibrary() {
        // The FutureTask suppresses a failure; the first query fails in the same way and reports it.
        Thread loaderThread = new Thread(new FutureTask<>(DuckDbSession::loadLibrary), "load-duckdb");
        loaderThread.setDaemon(true);
        loaderThread.start();
    }

    /** Returns the rows that pass {@code filter}, as they are in the result, with the filter's schema. */
    public Relation selectRows(QueryFilter filter, @Nullable SortOrder sortOrder, DoubleConsumer progressListener) {
        if (filter.keepsAllRows() && sortOrder == null) {
            return new Relation(filter.schema(), result.getRowSource());
        }
        try (RowScan scan = openScan(filter, RowSelection.listColumnIndexes(sortOrder), progressListener)) {
            return RowSelection.selectRows(scan, sortOrder);
        }
    }

    /** Returns the summary as canonical text: the keys, and then each variable's statistics, counts and coverage. */
    public Relation summarize(QueryFilter filter, SummaryRequest request, DoubleConsumer progressListener) {
        SummaryPlan plan = SummaryPlan.of(request, filter.schema(), stations.columns);
        try (RowScan scan = openScan(
                filter,
                StationDayAggregate.listColumnIndexes(plan.keys(), plan.listVariables(), stations.columns),
                progressListener)) {
            return new SummaryQuery(scan, plan).computeSummary();
        }
    }

    /**
     * Returns the id, the station columns, the date and the elements that occur, in alphabetical order, as canonical
     * text.
     */
    public Relation pivot(QueryFilter filter, DoubleConsumer progressListener) {
        Pivot.validate(filter.schema());

        try (RowScan scan = openScan(
                filter, Pivot.listColumnIndexes(filter.schema(), stations.columns.count()), progressListener)) {
            return Pivot.computePivot(scan);
        }
    }

    /** Returns each station with the statistics of the numeric {@code variable}, if there is one. */
    public StationInventory listStations(
            QueryFilter filter, @Nullable Variable variable, DoubleConsumer progressListener) {
        List<GroupKey> keys = stations.columns.listInventoryKeys();
        List<Variable> variables = variable == null ? List.of() : List.of(variable);
        try (RowScan scan = openScan(
                filter, StationDayAggregate.listColumnIndexes(keys, variables, stations.columns), progressListener)) {
            return new InventoryQuery(scan, result.getReport(), keys, variables).computeInventory();
        }
    }

    /** Loads the values of the numeric {@code variable} for {@link QueryFilter#stationIds}. */
    public TimeSeries loadTimeSeries(QueryFilter filter, Variable variable, DoubleConsumer progressListener) {
        try (RowScan scan =
                openScan(filter, List.of(Variable.OBSERVATION_TIME, variable.columnIndex), progressListener)) {
            return new TimeSeries(scan, variable);
        }
    }

    /**
     * Returns the numeric columns and elements that have a valid value, in the order of {@link Variable#listAll}. A
     * column that holds elements is omitted. It does not load DuckDB.
     */
    public List<Variable> listNumericVariables(Schema schema, DoubleConsumer progressListener) {
        try {
            return VariableScanner.listNumericVariables(result.getRowSource(), schema, progressListener);
        } catch (IOException e) {
            throw result.createReadError(e);
        }
    }

    /**
     * Returns up to {@code maxCount} values of a text variable, most frequent first. For a number or a time, it returns
     * the minimum and the maximum as canonical text.
     */
    public List<String> suggestValues(
            QueryFilter filter, Variable variable, int maxCount, DoubleConsumer progressListener) {
        try (RowScan scan = openScan(filter, List.of(variable.columnIndex), progressListener)) {
            String valuesSql = "FROM (SELECT %s AS value %s) WHERE value IS NOT NULL"
                    .formatted(scan.columns.buildVariableSql(variable), scan.buildRowsSql());
            List<String> values = new ArrayList<>();
            if (variable.definition.type() == ValueType.TEXT) {
                scan.forEachRow(
                        "SELECT value %s GROUP BY value ORDER BY count(*) DESC, value LIMIT %s"
                                .formatted(valuesSql, maxCount),
                        row -> values.add(row.getString(1)));
            } else {
                Column column = scan.columns.isRevisedToText(variable.columnIndex)
                        ? variable.definition
                        : scan.columns.getOutputColumn(variable.columnIndex);
                scan.forEachRow(
                        "SELECT unnest([min(value), max(value)]) %s HAVING count(*) > 0".formatted(valuesSql),
                        row -> values.add(SqlValues.readField(row, 1, column)));
            }
            return values;
        }
    }

    private RowScan openScan(QueryFilter filter, List<Integer> columnIndexes, DoubleConsumer progressListener) {
        try {
            result.validateUnchanged();
        } catch (IOException e) {
            throw result.createReadError(e);
        }
        return new RowScan(filter, columnIndexes, tableCache, stations, this::getSession, progressListener);
    }

    private synchronized Path getTempDirectoryPath() {
        if (isClosed) {
            throw ResultExceptions.createCancellation();
        }
        if (tempDirectory == null) {
            tempDirectory = new TempDirectory();
        }
        return tempDirectory.getPath();
    }

    private synchronized DuckDbSession getSession() {
        Path spillDirectory = getTempDirectoryPath().resolve("spill");
        if (session == null) {
            session = new DuckDbSession(spillDirectory);
        }
        return session;
    }

    /** Releases all materialized query results, and deletes spilled and converted files. */
    @Override
    public synchronized void close() {
        isClosed = true;
        try {
            if (session != null) {
                session.close();
            }
        } finally {
            if (tempDirectory != null) {
                tempDirectory.close();
            }
        }
    }
}
