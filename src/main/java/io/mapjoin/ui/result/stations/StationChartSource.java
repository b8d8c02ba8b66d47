package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.result.query.StationInventory;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.result.query.TimeSeries;
import io.mapjoin.result.query.TimeSeries.Bucket;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.AxisRange;
import io.mapjoin.ui.result.chart.ChartLayout;
import io.mapjoin.ui.result.chart.ChartPoint;
import io.mapjoin.ui.result.chart.ChartSeries;
import io.mapjoin.ui.result.chart.ChartSource;
import io.mapjoin.ui.result.chart.ChartVariables;
import io.mapjoin.ui.result.session.StationIdFormatter;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The observations of one variable at the selected stations, as the data of a chart. */
record StationChartSource(
        TimeSeries series,
        Variable variable,
        List<Entry> stations,
        String elevationUnit,
        boolean hasTimeOfDay,
        String note)
        implements ChartSource {
    private static final double SECONDS_PER_MINUTE = 60;
    private static final double SECONDS_PER_DAY = 86_400;

    static String formatStation(Entry station) {
        return station.name().isEmpty() ? StationIdFormatter.formatId(station.id()) : station.name();
    }

    @Override
    public ChartLayout getLayout() {
        double start = series.isEmpty() ? 0 : (double) series.getStartTime();
        double end = series.isEmpty() ? 0 : (double) series.getEndTime();
        // The padding gives a single observation a non-empty range, and keeps the first and last points off the edges.
        double padding = Math.max((end - start) / 200, end > start && hasTimeOfDay ? 0 : SECONDS_PER_DAY / 2);
        return new ChartLayout(
                ChartVariables.formatTitle(variable),
                ChartVariables.getDefaultStatistic(variable) == Statistic.SUM,
                List.of(),
                new AxisRange(start - padding, end + padding),
                hasTimeOfDay ? SECONDS_PER_MINUTE : 0.9 * SECONDS_PER_DAY,
                note);
    }

    @Override
    public List<ChartSeries> downsample(AxisRange range, int bucketCount) {
        if (series.isEmpty()) {
            return List.of();
        }
        Map<String, String> titles =
                stations.stream().collect(Collectors.toMap(Entry::id, StationChartSource::formatStation));
        return series.downsample((long) range.from(), (long) range.to(), bucketCount).stream()
                .map(stationSeries -> new ChartSeries(
                        titles.getOrDefault(stationSeries.stationId(), stationSeries.stationId()),
                        stationSeries.buckets().stream().map(this::createPoint).toList(),
                        listMoveMarkers(stationSeries.stationId())))
                .toList();
    }

    private List<ChartSeries.Marker> listMoveMarkers(String stationId) {
        return stations.stream()
                .filter(station -> station.id().equals(stationId))
                .flatMap(station -> station.listMoves().stream())
                .map(period -> new ChartSeries.Marker(
                        SECONDS_PER_DAY * (double) period.firstDay().toEpochDay(),
                        UiText.of("stations.chart.move", period.firstDay().toString(), formatPosition(period))))
                .toList();
    }

    private String formatPosition(StationInventory.Period period) {
        Stream<String> coordinates = DoubleStream.of(period.latitude(), period.longitude())
                .filter(Double::isFinite)
                .mapToObj(degrees -> degrees + "°");
        Stream<String> elevation = DoubleStream.of(period.elevation())
                .filter(Double::isFinite)
                .mapToObj(value -> VariableText.formatQuantity(value, elevationUnit));
        return Stream.concat(coordinates, elevation).collect(Collectors.joining(", "));
    }

    private ChartPoint createPoint(Bucket bucket) {
        return new ChartPoint(
                (double) bucket.startTime(),
                (double) bucket.endTime(),
                bucket.min(),
                bucket.mean(),
                bucket.max(),
                bucket.followsGap(),
                () -> formatTooltip(bucket));
    }

    private String formatTooltip(Bucket bucket) {
        if (bucket.observationCount() == 1 && bucket.min() == bucket.max()) {
            return formatTime(bucket.startTime()) + "   " + formatValue(bucket.mean());
        }
        return UiText.of(
                "stations.chart.tooltip",
                formatValue(bucket.max()),
                formatTime(bucket.maxTime()),
                formatValue(bucket.mean()),
                formatValue(bucket.min()),
                formatTime(bucket.minTime()));
    }

    private String formatValue(double value) {
        return VariableText.formatQuantity(value, variable.definition.unit());
    }

    private String formatTime(long epochSecond) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC);
        return time.toLocalDate() + (hasTimeOfDay ? " " + time.toLocalTime() : "");
    }

    @Override
    public void close() {
        series.close();
    }
}
