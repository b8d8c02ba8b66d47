package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.result.Relation;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.ui.result.chart.AxisRange;
import java.time.YearMonth;
import java.time.temporal.ChronoField;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** The percentage of each month's days on which each station has a valid value. Months count from January of year 0. */
final class MonthlyCoverage {
    static final MonthlyCoverage EMPTY = new MonthlyCoverage("", List.of());

    private static final int PAGE_ROW_COUNT = 4096;

    final String title;
    final List<Entry> stations;

    private final Map<String, StationMonths> monthsById = new HashMap<>();
    private final IntSummaryStatistics monthRange = new IntSummaryStatistics();

    /** The percentages of one station, from its first month on. */
    private static final class StationMonths {
        final int firstMonth;
        float[] percents = new float[0];

        StationMonths(int firstMonth) {
            this.firstMonth = firstMonth;
        }
    }

    private MonthlyCoverage(String title, List<Entry> stations) {
        this.title = title;
        this.stations = stations;
    }

    static MonthlyCoverage loadCoverage(
            ResultQueryService queryService,
            QueryFilter filter,
            Variable variable,
            List<Entry> stations,
            String title,
            DoubleConsumer progressListener) {
        MonthlyCoverage coverage = new MonthlyCoverage(title, stations);
        try (Relation summary = queryService.summarize(
                filter.withStationIds(stations.stream().map(Entry::id).toList()),
                new SummaryRequest(
                        List.of("month", SummaryRequest.STATION_KEY), List.of("max:" + variable.getName()), null),
                progressListener)) {
            // The month is the first key, so that the months ascend even if a station has a row for each site.
            int coverageIndex = summary.schema().getColumnCount() - 1;

            for (long firstRow = 0; firstRow < summary.rows().getRowCount(); firstRow += PAGE_ROW_COUNT) {
                summary.rows().readRows(firstRow, PAGE_ROW_COUNT).stream()
                        .filter(row -> !row[0].isEmpty() && !row[coverageIndex].isEmpty())
                        .forEach(row -> coverage.addMonth(
                                TextEscapes.unescapeText(row[1]),
                                (int) YearMonth.parse(row[0]).getLong(ChronoField.PROLEPTIC_MONTH),
                                Float.parseFloat(row[coverageIndex])));
            }
        }
        return coverage;
    }

    /** Stores one percentage. The months of a station must be added in ascending order. */
    private void addMonth(String stationId, int month, float percent) {
        StationMonths months = monthsById.computeIfAbsent(stationId, unused -> new StationMonths(month));
        int index = month - months.firstMonth;
        if (index >= months.percents.length) {
            months.percents = Arrays.copyOf(months.percents, 2 * index + 12);
        }
        months.percents[index] = percent;
        monthRange.accept(month);
    }

    boolean isEmpty() {
        return monthsById.isEmpty();
    }

    AxisRange getMonthRange() {
        return isEmpty() ? new AxisRange(0, 1) : new AxisRange(monthRange.getMin(), monthRange.getMax() + 1);
    }

    /** Returns the mean percentage of the months {@code [fromMonth, toMonth)} at the station {@code stationIndex}. */
    double getMeanPercent(int stationIndex, int fromMonth, int toMonth) {
        StationMonths months = monthsById.get(stations.get(stationIndex).id());
        if (months == null) {
            return 0;
        }
        double sum = 0;
        int endIndex = Math.min(months.percents.length, toMonth - months.firstMonth);
        for (int index = Math.max(0, fromMonth - months.firstMonth); index < endIndex; index++) {
            sum += months.percents[index];
        }
        return sum / (toMonth - fromMonth);
    }
}
