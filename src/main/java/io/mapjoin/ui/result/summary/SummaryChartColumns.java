package io.mapjoin.ui.result.summary;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.TextEscapes;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartVariables;
import io.mapjoin.ui.result.session.StationIdFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a summary or pivot that its chart reads. An index is -1 if there is no such column.
 *
 * @param axisKey the key on the horizontal axis
 * @param seriesKeys the other keys; each combination of their values is one series
 * @param minIndex the lower edge of the band around a mean
 * @param coverageIndex the coverage, or else the number of days with a value
 */
record SummaryChartColumns(
        Schema schema,
        String title,
        boolean hasBars,
        ChartAxis axis,
        Key axisKey,
        List<Key> seriesKeys,
        int valueIndex,
        int minIndex,
        int maxIndex,
        int coverageIndex) {
    /** A key's column, and the column that labels its values, such as a station's name. */
    record Key(int columnIndex, int labelIndex) {
        String getValue(String[] row) {
            return columnIndex < 0 ? "" : row[columnIndex];
        }

        String formatLabel(String[] row) {
            String label = labelIndex < 0 || row[labelIndex].isEmpty() ? getValue(row) : row[labelIndex];
            return columnIndex < 0 ? "" : StationIdFormatter.formatId(TextEscapes.unescapeText(label));
        }
    }

    /** Returns the columns for {@code variable}, unless the table has none. A pivot ignores {@code statistic}. */
    static Optional<SummaryChartColumns> findColumns(
            SummaryTable table, Variable variable, @Nullable Statistic statistic) {
        SummaryRequest request = table.request();
        if (request == null) {
            return findPivotColumns(table.relation().schema(), variable);
        }
        return statistic == null ? Optional.empty() : findSummaryColumns(table, request, variable, statistic);
    }

    /** Returns the index of a pivot's date, which follows the station's columns and precedes the elements. */
    static int findPivotDateIndex(Schema schema) {
        return IntStream.range(0, schema.getColumnCount())
                .filter(index -> schema.getColumn(index).type().isTemporal())
                .max()
                .orElseThrow();
    }

    private static Optional<SummaryChartColumns> findPivotColumns(Schema schema, Variable variable) {
        int valueIndex = schema.indexOf(variable.getName());
        return valueIndex < 0
                ? Optional.empty()
                : Optional.of(new SummaryChartColumns(
                        schema,
                        ChartVariables.formatTitle(variable),
                        ChartVariables.getDefaultStatistic(variable) == Statistic.SUM,
                        ChartAxis.DAY,
                        new Key(findPivotDateIndex(schema), -1),
                        List.of(findKey(schema, SummaryRequest.STATION_KEY)),
                        valueIndex,
                        -1,
                        -1,
                        -1));
    }

    private static Optional<SummaryChartColumns> findSummaryColumns(
            SummaryTable table, SummaryRequest request, Variable variable, Statistic statistic) {
        Schema schema = table.relation().schema();
        String prefix = variable.getName() + "_";
        List<String> periodKeys = SummaryRequest.listPeriodKeys(table.filter().schema());
        List<String> keys = new ArrayList<>(request.groupKeys());
        ChartAxis axis = ChartAxis.CATEGORY;
        int axisKeyIndex = keys.size() - 1;
        for (int index = 0; index < keys.size(); index++) {
            String key = keys.get(index).toLowerCase(Locale.ROOT);
            ChartAxis candidate = periodKeys.contains(key) ? ChartAxis.valueOf(key.toUpperCase(Locale.ROOT)) : axis;
            if (candidate.compareTo(axis) < 0) {
                axis = candidate;
                axisKeyIndex = index;
            }
        }
        Key axisKey = keys.isEmpty() ? new Key(-1, -1) : findKey(schema, keys.remove(axisKeyIndex));
        int valueIndex = schema.indexOf(prefix + statistic.getName());
        int minIndex = schema.indexOf(prefix + Statistic.MIN.getName());
        int maxIndex = schema.indexOf(prefix + Statistic.MAX.getName());
        boolean hasBand = statistic == Statistic.MEAN && minIndex >= 0 && maxIndex >= 0;
        return valueIndex < 0
                ? Optional.empty()
                : Optional.of(new SummaryChartColumns(
                        schema,
                        UiText.of(
                                "summary.statistic",
                                ChartVariables.formatStatistic(statistic),
                                ChartVariables.formatTitle(variable)),
                        statistic == Statistic.SUM,
                        axis,
                        axisKey,
                        keys.stream().map(key -> findKey(schema, key)).toList(),
                        valueIndex,
                        hasBand ? minIndex : -1,
                        hasBand ? maxIndex : -1,
                        Math.max(schema.indexOf(prefix + "coverage"), schema.indexOf(prefix + "days"))));
    }

    private static Key findKey(Schema schema, String key) {
        return key.equalsIgnoreCase(SummaryRequest.STATION_KEY)
                ? new Key(
                        Column.indexOf(schema.getColumns(), ColumnRole.ID),
                        Column.indexOf(schema.getColumns(), ColumnRole.NAME))
                : new Key(schema.indexOf(key), -1);
    }

    List<String> getSeriesId(String[] row) {
        return seriesKeys.stream().map(key -> key.getValue(row)).toList();
    }

    String formatSeriesTitle(String[] row) {
        return seriesKeys.stream().map(key -> key.formatLabel(row)).collect(Collectors.joining(", "));
    }

    /** Returns whether the rows of each series are consecutive. Rows are ordered by their keys from left to right. */
    boolean hasConsecutiveSeries() {
        return seriesKeys.stream().allMatch(key -> key.columnIndex < axisKey.columnIndex);
    }

    /** Returns whether {@code row} has a value and a position on the axis. */
    boolean isPlottable(String[] row) {
        return !row[valueIndex].isEmpty()
                && (axis == ChartAxis.CATEGORY || !axisKey.getValue(row).isEmpty());
    }

    /** Returns the text that describes a field of the coverage column in a tooltip. */
    String formatCoverage(String coverageText) {
        if (coverageText.isEmpty()) {
            return "";
        }
        return schema.getColumn(coverageIndex).name().endsWith("_days")
                ? UiText.of("summary.chart.days", Long.parseLong(coverageText))
                : UiText.of("summary.chart.coverage", UiText.formatPercent(Double.parseDouble(coverageText) / 100));
    }
}
