package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The time series of one variable for selected stations, materialized so that any time range can be downsampled
 * quickly. Times are epoch seconds.
 */
public final class TimeSeries implements AutoCloseable {
    /** An interval longer than this multiple of the station's median interval is a gap. */
    private static final int GAP_INTERVAL_FACTOR = 3;

    private static final String POINTS_SQL = """
        SELECT station, second, min(value) AS min_value, max(value) AS max_value, avg(value) AS mean
        FROM (SELECT coalesce(station, '') AS station, %s // 1000000 AS second, %s AS value FROM %s)
        WHERE second IS NOT NULL AND value IS NOT NULL GROUP BY ALL""";
    private static final String INTERVALS_SQL = """
        SELECT station, min(second), max(second), coalesce(median(step), 0)::BIGINT
        FROM (SELECT *, second - lag(second) OVER (PARTITION BY station ORDER BY second) AS step FROM %s) GROUP BY 1""";
    private static final String BUCKETS_SQL = """
        SELECT station, min(second), max(second), min(min_value), arg_min(second, min_value), avg(mean), max(max_value),
          arg_max(second, max_value), count(*)
        FROM %s WHERE second BETWEEN %s AND %s GROUP BY station, (second - %2$s) // %s ORDER BY 2""";

    private final DuckDbSession session;
    private final String pointsTable;
    private final List<String> stationIds;
    private final Map<String, Long> medianIntervalsByStation = new HashMap<>();
    private long startTime = Long.MAX_VALUE;
    private long endTime = Long.MIN_VALUE;

    /**
     * An aggregate of consecutive observations of one station, with their exact minimum and maximum.
     *
     * @param followsGap whether observations are missing between the previous bucket and this one
     */
    public record Bucket(
            long startTime,
            long endTime,
            double min,
            long minTime,
            double mean,
            double max,
            long maxTime,
            long observationCount,
            boolean followsGap) {}

    /** The buckets of one station in chronological order. */
    public record StationSeries(String stationId, List<Bucket> buckets) {}

    TimeSeries(RowScan scan, Variable variable) {
        session = scan.session;
        stationIds = scan.filter.stationIds();
        pointsTable = scan.materializeQuery(POINTS_SQL.formatted(
                scan.columns.buildValueSql(Variable.OBSERVATION_TIME),
                scan.columns.buildVariableSql(variable),
                scan.buildStationRowsSql()));
        session.forEachRow(INTERVALS_SQL.formatted(pointsTable), row -> {
            startTime = Math.min(startTime, row.getLong(2));
            endTime = Math.max(endTime, row.getLong(3));
            medianIntervalsByStation.put(row.getString(1), row.getLong(4));
        });
    }

    public boolean isEmpty() {
        return medianIntervalsByStation.isEmpty();
    }

    public long getStartTime() {
        return startTime;
    }

    public long getEndTime() {
        return endTime;
    }

    /**
     * Returns about {@code bucketCount} buckets per station, plus a margin before {@code fromTime} and after
     * {@code toTime} so that lines extend to the edges of the chart.
     */
    public List<StationSeries> downsample(long fromTime, long toTime, int bucketCount) {
        long bucketSeconds = Math.max(1, (toTime - fromTime) / bucketCount);
        long marginSeconds = GAP_INTERVAL_FACTOR
                * medianIntervalsByStation.values().stream().max(Long::compare).orElse(0L);
        Map<String, List<Bucket>> bucketsByStation = new HashMap<>();
        session.forEachRow(
                BUCKETS_SQL.formatted(pointsTable, fromTime - marginSeconds, toTime + marginSeconds, bucketSeconds),
                row -> {
                    List<Bucket> stationBuckets =
                            bucketsByStation.computeIfAbsent(row.getString(1), unused -> new ArrayList<>());
                    long gapThresholdSeconds = Math.max(
                            bucketSeconds,
                            GAP_INTERVAL_FACTOR * medianIntervalsByStation.getOrDefault(row.getString(1), 0L));
                    stationBuckets.add(new Bucket(
                            row.getLong(2),
                            row.getLong(3),
                            row.getDouble(4),
                            row.getLong(5),
                            row.getDouble(6),
                            row.getDouble(7),
                            row.getLong(8),
                            row.getLong(9),
                            !stationBuckets.isEmpty()
                                    && row.getLong(2) - stationBuckets.get(stationBuckets.size() - 1).endTime
                                            > gapThresholdSeconds));
                });
        return stationIds.stream()
                .map(stationId -> new StationSeries(stationId, bucketsByStation.getOrDefault(stationId, List.of())))
                .toList();
    }

    @Override
    public void close() {
        session.dropTable(pointsTable);
    }
}
