package io.mapjoin.bench.explore;

import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.SortOrder;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.spec.ConditionParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Compares queries on a TSV result with the DuckDB shell, which reads times and temperatures as integers without
 * validation. The first query in each new service includes the conversion to Parquet.
 */
final class QueryBenchmark {
    private static final int NAME_COLUMN_INDEX = 1;
    private static final int TEMPERATURE_COLUMN_INDEX = 3;
    /** The number of rows that the result table reads per request. */
    private static final int ROWS_PER_PAGE = 630;

    private final ResultDirectory resultDirectory;
    private final ProcessRunner processRunner;
    private final QueryFilter allRows;
    private final String baselineRowsSql;
    private final List<Double> pageReadDurations = new ArrayList<>();

    QueryBenchmark(ResultDirectory resultDirectory, ProcessRunner processRunner) {
        this.resultDirectory = resultDirectory;
        this.processRunner = processRunner;
        allRows = QueryFilter.of(resultDirectory.getSchema(), List.of());
        baselineRowsSql = "FROM " + ProcessRunner.buildReadCsvSql(resultDirectory, "BIGINT");
    }

    void runBenchmark() throws IOException, InterruptedException {
        ResultsTable.printHeader("DuckDB's shell, baseline query");
        try (ResultQueryService queryService = new ResultQueryService(resultDirectory)) {
            long startNanos = System.nanoTime();
            queryService.warmUp();
            ResultsTable.printRow(
                    "DuckDB startup, before the first query",
                    resultDirectory,
                    ResultsTable.computeElapsedSeconds(startNanos));
        }
        compareSelect(
                "Sort by temperature",
                allRows,
                new SortOrder(TEMPERATURE_COLUMN_INDEX, true),
                "ORDER BY temperature DESC");
        compareSelect(
                "Sort by name", allRows, new SortOrder(NAME_COLUMN_INDEX, false), "ORDER BY lower(name), id, time");
        compareSelect(
                "Filter by temperature",
                QueryFilter.of(
                        allRows.schema(),
                        ConditionParser.parseConditions(List.of("temperature >= 25"), allRows.schema())),
                null,
                "WHERE temperature BETWEEN 250 AND 9998");
        compareSelect(
                "Search all columns",
                allRows.withSearchText("raven bay"),
                null,
                "WHERE contains(lower(concat_ws(chr(9), id, name, time, temperature)), 'raven bay')");
        SummaryRequest request = new SummaryRequest(List.of("station", "month"), List.of("mean:temperature"), null);
        compareQuery(
                "Monthly means of the stations",
                "SELECT id, name, day // 100, avg(mean), count(*) FROM (SELECT id, name, time // 10000 AS day,"
                        + " avg(nullif(temperature, 9999)) AS mean " + baselineRowsSql
                        + " GROUP BY ALL) GROUP BY ALL ORDER BY ALL",
                queryService -> queryService.summarize(allRows, request, progress -> {}));
        ResultsTable.printRow(
                "Page read in a query result", resultDirectory, ResultsTable.computeMedian(pageReadDurations));
    }

    private void compareSelect(String title, QueryFilter filter, @Nullable SortOrder sortOrder, String baselineClause)
            throws IOException, InterruptedException {
        compareQuery(
                title,
                baselineRowsSql + " " + baselineClause,
                queryService -> queryService.selectRows(filter, sortOrder, progress -> {}));
    }

    private void compareQuery(String title, String baselineSql, Function<ResultQueryService, Relation> query)
            throws IOException, InterruptedException {
        List<Double> firstDurations = new ArrayList<>();
        List<Double> repeatedDurations = new ArrayList<>();
        long rowCount = 0;
        for (int iteration = 0; iteration < processRunner.runCount(); iteration++) {
            try (ResultQueryService queryService = new ResultQueryService(resultDirectory)) {
                for (List<Double> durations : List.of(firstDurations, repeatedDurations)) {
                    long startNanos = System.nanoTime();
                    try (Relation relation = query.apply(queryService)) {
                        relation.rows().readRows(0, ROWS_PER_PAGE);
                        durations.add(ResultsTable.computeElapsedSeconds(startNanos));
                        rowCount = relation.rows().getRowCount();
                        measurePageReads(relation.rows());
                    }
                }
            }
        }
        double shellSeconds = measureInShell(baselineSql, rowCount);
        ResultsTable.printRow(
                title + ", first query", resultDirectory, ResultsTable.computeMedian(firstDurations), shellSeconds);
        ResultsTable.printRow(
                title + ", later query", resultDirectory, ResultsTable.computeMedian(repeatedDurations), shellSeconds);
    }

    private void measurePageReads(RowSource rows) {
        for (int decile = 0; decile < 10; decile++) {
            long startNanos = System.nanoTime();
            rows.readRows(rows.getRowCount() * decile / 10, ROWS_PER_PAGE);
            pageReadDurations.add(ResultsTable.computeElapsedSeconds(startNanos));
        }
    }

    private double measureInShell(String sql, long expectedRowCount) throws IOException, InterruptedException {
        ProcessRunner.TimedOutput shellResult =
                processRunner.runDuckDbShell("CREATE TABLE answer AS " + sql + "; SELECT count(*) FROM answer");
        if (!shellResult.output().equals(Long.toString(expectedRowCount))) {
            throw new IOException(
                    "MapJoin found " + expectedRowCount + " rows, and the shell printed " + shellResult.output());
        }
        return shellResult.seconds();
    }
}
