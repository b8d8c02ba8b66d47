package io.mapjoin.ui.result.summary;

import io.mapjoin.result.RowSource;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartModel;
import io.mapjoin.ui.result.chart.ChartSource;
import io.mapjoin.ui.result.table.RelationTable.RowRange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;

/** Reads the series of a chart from the rows of a summary. It is used for one chart, off the FX thread. */
final class SummaryChartLoader {
    /** Limits a chart to about 50 MB of heap. Six daily series of 135 years fit. */
    private static final int MAX_VALUE_COUNT = 300_000;

    private static final int PAGE_ROW_COUNT = 4096;

    private final RowSource rows;
    private final SummaryChartColumns columns;
    private final Map<List<String>, SummaryChartSource.Series> seriesById = new LinkedHashMap<>();
    private int valueCount;
    private boolean hasMoreSeries;

    SummaryChartLoader(RowSource rows, SummaryChartColumns columns) {
        this.rows = rows;
        this.columns = columns;
    }

    /** Loads the first series that have a value, among those in {@code selection} unless it is empty. */
    ChartSource loadChart(RowRange selection, DoubleConsumer progressListener) throws InterruptedException {
        boolean hasSelection = selection.rowCount() > 0 && !columns.seriesKeys().isEmpty();
        long firstRow = 0;
        if (hasSelection) {
            scanRows(
                    selection.firstIndex(),
                    selection.firstIndex() + selection.rowCount(),
                    unused -> {},
                    this::addSeries);
            firstRow = columns.hasConsecutiveSeries() ? findSeriesStart(selection.firstIndex()) : 0;
        }
        scanRows(firstRow, rows.getRowCount(), progressListener, row -> addRow(row, !hasSelection));
        String note = "";
        if (valueCount >= MAX_VALUE_COUNT) {
            note = UiText.of("summary.chart.truncated", MAX_VALUE_COUNT);
        } else if (hasSelection) {
            note = UiText.of("summary.chart.selected", ChartModel.MAX_SERIES_COUNT);
        } else if (hasMoreSeries) {
            note = UiText.of("summary.chart.first", ChartModel.MAX_SERIES_COUNT);
        }
        return new SummaryChartSource(columns, List.copyOf(seriesById.values()), note);
    }

    /** Passes the rows {@code [fromRow, toRow)} to {@code consumer} until it returns false. */
    private void scanRows(long fromRow, long toRow, DoubleConsumer progressListener, Predicate<String[]> consumer)
            throws InterruptedException {
        for (long firstRow = fromRow; firstRow < toRow; firstRow += PAGE_ROW_COUNT) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            progressListener.accept((double) (firstRow - fromRow) / (toRow - fromRow));
            for (String[] row : rows.readRows(firstRow, (int) Math.min(PAGE_ROW_COUNT, toRow - firstRow))) {
                if (!consumer.test(row)) {
                    return;
                }
            }
        }
    }

    /** Returns the index of the first row of the series that contains {@code rowIndex}, by binary search. */
    private long findSeriesStart(long rowIndex) {
        List<String> seriesId = columns.getSeriesId(rows.readRows(rowIndex, 1).get(0));
        long low = 0;
        for (long high = rowIndex; low < high; ) {
            long middle = (low + high) >>> 1;
            if (columns.getSeriesId(rows.readRows(middle, 1).get(0)).equals(seriesId)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /** Adds the series of {@code row} if it is new. Returns false if there are too many. */
    private boolean addSeries(String[] row) {
        List<String> seriesId = columns.getSeriesId(row);
        if (!seriesById.containsKey(seriesId) && seriesById.size() == ChartModel.MAX_SERIES_COUNT) {
            hasMoreSeries = true;
            return false;
        }
        seriesById.computeIfAbsent(
                seriesId, unused -> new SummaryChartSource.Series(columns.formatSeriesTitle(row), new ArrayList<>()));
        return true;
    }

    /** Adds the value of {@code row} to its series. Returns false if no later row is needed. */
    private boolean addRow(String[] row, boolean addsSeries) {
        boolean isPlottable = columns.isPlottable(row);
        if (addsSeries && !isPlottable) {
            return true;
        }
        if (addsSeries) {
            addSeries(row);
        }
        SummaryChartSource.Series series = seriesById.get(columns.getSeriesId(row));
        if (series == null) {
            return !columns.hasConsecutiveSeries();
        }
        if (isPlottable) {
            series.rows().add(SummaryChartSource.Row.of(columns, row));
            valueCount++;
        }
        return valueCount < MAX_VALUE_COUNT;
    }
}
