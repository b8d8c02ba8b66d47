package io.mapjoin.ui.result.stations;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartModel;
import io.mapjoin.ui.result.chart.DeferredQueryModel;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.stations.StationsModel.Inventory;
import io.mapjoin.ui.result.stations.StationsModel.Listing;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** View model of the chart and the coverage grid, which follow the selected stations. */
final class StationPlotsModel {
    /** The coverage grid loads this many listed stations at a time, which bounds its query and its memory. */
    private static final int GRID_STATION_COUNT = 200;

    final ChartModel chart;
    final DeferredQueryModel<MonthlyCoverage> coverageQuery;

    /** Whether the coverage grid is displayed instead of the chart. */
    final BooleanProperty showsCoverage = new SimpleBooleanProperty();

    /** The first selected station, or null. */
    final ObjectProperty<@Nullable Entry> focusedStation = new SimpleObjectProperty<>();

    private final ResultSessionModel session;
    private @Nullable Inventory inventory;
    private List<Entry> chartStations = List.of();
    private List<Entry> gridStations = List.of();
    private String gridNote = "";

    StationPlotsModel(ResultSessionModel session) {
        this.session = session;
        chart = new ChartModel(session);
        coverageQuery = new DeferredQueryModel<>(session, showsCoverage, this::createCoverageTask);
    }

    /** Displays the stations of {@code listing} at {@code selectedIndexes}, of which one more than fit are given. */
    void showSelection(Listing listing, List<Integer> selectedIndexes) {
        boolean isNewInventory = !listing.inventory().equals(inventory);
        inventory = listing.inventory();
        List<Entry> stations = listing.stations();
        List<Entry> selectedStations =
                selectedIndexes.stream().map(stations::get).toList();
        if (isNewInventory || !selectedStations.equals(chartStations)) {
            chartStations = selectedStations;
            loadChart(listing.inventory(), selectedStations);
        }
        int firstIndex =
                selectedIndexes.isEmpty() ? 0 : selectedIndexes.get(0) / GRID_STATION_COUNT * GRID_STATION_COUNT;
        List<Entry> block = stations.subList(firstIndex, Math.min(stations.size(), firstIndex + GRID_STATION_COUNT));
        String note = block.size() == stations.size()
                ? ""
                : UiText.of("stations.grid.block", firstIndex + 1, firstIndex + block.size(), stations.size());
        if (isNewInventory || !block.equals(gridStations) || !note.equals(gridNote)) {
            gridStations = block;
            gridNote = note;
            coverageQuery.invalidateResult();
        }
        focusedStation.set(selectedStations.isEmpty() ? null : selectedStations.get(0));
    }

    private void loadChart(Inventory source, List<Entry> selectedStations) {
        Variable variable = source.variable();
        if (variable == null || !source.hasCoverage()) {
            chart.clearChart(UiText.of("stations.chart.unavailable"));
        } else if (selectedStations.isEmpty()) {
            chart.clearChart(UiText.of("stations.chart.select", ChartModel.MAX_SERIES_COUNT));
        } else {
            List<Entry> stations =
                    selectedStations.stream().limit(ChartModel.MAX_SERIES_COUNT).toList();
            String note =
                    stations.size() < selectedStations.size() ? UiText.of("stations.chart.first", stations.size()) : "";
            boolean hasTimeOfDay = new ObservationTime(source.filter().schema()).getType() == ValueType.TIMESTAMP;
            QueryFilter filter = source.filter()
                    .withStationIds(stations.stream().map(Entry::id).toList());
            chart.loadChart(progress -> new StationChartSource(
                    session.queryService.loadTimeSeries(filter, variable, progress),
                    variable,
                    stations,
                    source.content().elevationUnit(),
                    hasTimeOfDay,
                    note));
        }
    }

    private TaskRunner.ProgressTask<MonthlyCoverage> createCoverageTask() {
        Inventory source = inventory;
        Variable variable = source == null ? null : source.variable();
        if (source == null
                || variable == null
                || gridStations.isEmpty()
                || !SummaryRequest.listPeriodKeys(source.filter().schema()).contains("month")) {
            return progress -> MonthlyCoverage.EMPTY;
        }
        List<Entry> stations = gridStations;
        String title = UiText.of("stations.grid.title", variable.getName()) + gridNote;
        return progress -> MonthlyCoverage.loadCoverage(
                session.queryService, source.filter(), variable, stations, title, progress);
    }
}
