package io.mapjoin.ui.result.summary;

import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.AxisRange;
import io.mapjoin.ui.result.chart.ChartLayout;
import io.mapjoin.ui.result.chart.ChartPoint;
import io.mapjoin.ui.result.chart.ChartSeries;
import io.mapjoin.ui.result.chart.ChartSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The series of a summary's chart, which are held in memory. */
final class SummaryChartSource implements ChartSource {
    private final SummaryChartColumns columns;
    private final ChartLayout layout;
    private final List<ChartSeries> fullSeries;

    /** The fields of one summary row. {@code axisValue} identifies its position, and {@code label} names it. */
    record Row(String axisValue, String label, double min, double value, double max, String coverageText) {
        static Row of(SummaryChartColumns columns, String[] fields) {
            double value = Double.parseDouble(fields[columns.valueIndex()]);
            return new Row(
                    columns.axisKey().getValue(fields),
                    columns.axis() == ChartAxis.MONTH_OF_YEAR
                            ? formatMonth(Integer.parseInt(columns.axisKey().getValue(fields)))
                            : columns.axisKey().formatLabel(fields),
                    columns.minIndex() < 0 ? value : Double.parseDouble(fields[columns.minIndex()]),
                    value,
                    columns.maxIndex() < 0 ? value : Double.parseDouble(fields[columns.maxIndex()]),
                    columns.coverageIndex() < 0 ? "" : fields[columns.coverageIndex()]);
        }
    }

    record Series(String title, List<Row> rows) {}

    SummaryChartSource(SummaryChartColumns columns, List<Series> series, String note) {
        this.columns = columns;
        Map<String, String> categoryLabels = collectCategories(series);
        Map<String, AxisRange> categoryRanges = new HashMap<>();
        categoryLabels
                .keySet()
                .forEach(value ->
                        categoryRanges.put(value, new AxisRange(categoryRanges.size(), categoryRanges.size() + 1)));
        ChronoUnit periodUnit = columns.axis().periodUnit;
        Function<String, AxisRange> locator = periodUnit == null ? categoryRanges::get : columns.axis()::parsePeriod;
        fullSeries = series.stream()
                .map(oneSeries -> new ChartSeries(
                        oneSeries.title,
                        oneSeries.rows.stream()
                                // A station has the same row for each of its sites.
                                .distinct()
                                .map(row -> createPoint(row, locator.apply(row.axisValue)))
                                .sorted(Comparator.comparingDouble(ChartPoint::start))
                                .toList()))
                .toList();
        DoubleSummaryStatistics positions = fullSeries.stream()
                .flatMap(oneSeries -> oneSeries.points().stream())
                .flatMapToDouble(point -> DoubleStream.of(point.start(), point.end()))
                .summaryStatistics();
        layout = new ChartLayout(
                columns.title(),
                columns.hasBars(),
                List.copyOf(categoryLabels.values()),
                periodUnit == null || positions.getCount() == 0
                        ? new AxisRange(0, Math.max(1, categoryLabels.size()))
                        : new AxisRange(positions.getMin(), positions.getMax()),
                // February is 8% shorter than the average month.
                periodUnit == null ? 1 : 0.9 * periodUnit.getDuration().toSeconds(),
                note);
    }

    /** Returns the label of each value on a category axis, in axis order. */
    private Map<String, String> collectCategories(List<Series> series) {
        int axisIndex = columns.axisKey().columnIndex();
        boolean isNumeric =
                axisIndex >= 0 && columns.schema().getColumn(axisIndex).type().isNumeric();
        Map<String, String> labels = new TreeMap<>(Comparator.<String>comparingDouble(
                        value -> isNumeric && !value.isEmpty() ? Double.parseDouble(value) : Double.NaN)
                .thenComparing(Comparator.naturalOrder()));
        if (columns.axis() == ChartAxis.MONTH_OF_YEAR) {
            IntStream.rangeClosed(1, 12).forEach(month -> labels.put(String.valueOf(month), formatMonth(month)));
        } else if (columns.axis() == ChartAxis.CATEGORY) {
            series.forEach(oneSeries -> oneSeries.rows.forEach(row -> labels.put(row.axisValue, row.label)));
        }
        return labels;
    }

    private static String formatMonth(int monthOfYear) {
        return UiText.of("summary.months").split(",", -1)[monthOfYear - 1];
    }

    private ChartPoint createPoint(Row row, AxisRange range) {
        return new ChartPoint(range.from(), range.to(), row.min, row.value, row.max, false, () -> {
            String band =
                    columns.minIndex() < 0 ? "" : "   (" + formatValue(row.min) + " … " + formatValue(row.max) + ")";
            return (row.label + "   " + formatValue(row.value) + band + "\n" + columns.formatCoverage(row.coverageText))
                    .strip();
        });
    }

    private String formatValue(double value) {
        return VariableText.formatQuantity(
                value, columns.schema().getColumn(columns.valueIndex()).unit());
    }

    @Override
    public ChartLayout getLayout() {
        return layout;
    }

    @Override
    public List<ChartSeries> downsample(AxisRange range, int bucketCount) {
        if (fullSeries.stream().allMatch(series -> series.points().isEmpty())) {
            return List.of();
        }
        return fullSeries.stream()
                .map(series -> new ChartSeries(series.title(), mergePoints(series.points(), range, bucketCount)))
                .toList();
    }

    /** Merges the points that start in the same bucket. The range has a margin, so that lines extend to its edges. */
    private List<ChartPoint> mergePoints(List<ChartPoint> points, AxisRange range, int bucketCount) {
        double bucketLength = range.getLength() / bucketCount;
        double margin = 2 * layout.minStep();
        Map<Long, List<ChartPoint>> buckets = points.stream()
                .filter(point -> point.end() >= range.from() - margin && point.start() <= range.to() + margin)
                .collect(Collectors.groupingBy(
                        point -> (long) Math.floor(point.start() / bucketLength),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<ChartPoint> mergedPoints = new ArrayList<>();
        double previousEnd = Double.NEGATIVE_INFINITY;
        for (List<ChartPoint> bucket : buckets.values()) {
            // Categories have no order that a line could express.
            boolean followsGap =
                    columns.axis() == ChartAxis.CATEGORY || bucket.get(0).start() - previousEnd >= bucketLength;
            mergedPoints.add(mergeBucket(bucket, followsGap));
            previousEnd = bucket.get(bucket.size() - 1).end();
        }
        return mergedPoints;
    }

    private static ChartPoint mergeBucket(List<ChartPoint> bucket, boolean followsGap) {
        ChartPoint lowest = Collections.min(bucket, Comparator.comparingDouble(ChartPoint::min));
        ChartPoint highest = Collections.max(bucket, Comparator.comparingDouble(ChartPoint::max));
        int pointCount = bucket.size();
        return new ChartPoint(
                bucket.get(0).start(),
                bucket.get(pointCount - 1).end(),
                lowest.min(),
                bucket.stream().mapToDouble(ChartPoint::value).sum() / pointCount,
                highest.max(),
                followsGap,
                pointCount == 1
                        ? lowest.tooltip()
                        : () -> UiText.of(
                                "summary.chart.merged",
                                pointCount,
                                highest.tooltip().get(),
                                lowest.tooltip().get()));
    }
}
