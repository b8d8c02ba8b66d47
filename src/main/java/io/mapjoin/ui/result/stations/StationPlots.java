package io.mapjoin.ui.result.stations;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartModel;
import io.mapjoin.ui.result.chart.DeferredQueryModel;
import io.mapjoin.ui.result.chart.PlotPage;
import io.mapjoin.ui.result.chart.PlotPanel;
import io.mapjoin.ui.result.map.GeoBounds;
import io.mapjoin.ui.result.map.MapStation;
import io.mapjoin.ui.result.map.StationMap;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.stations.StationsModel.Listing;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Orientation;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.SplitPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The map above the chart or the coverage grid. The map appears once a station has coordinates. */
final class StationPlots extends SplitPane {
    private final StationPlotsModel model;
    private final ObservableValue<@Nullable Listing> listing;
    private final TaskRunner mapRunner;
    private final StationMap map;
    private final ComboBox<MapColoring> coloringComboBox = new ComboBox<>();
    private final PlotPanel mapPanel;
    private List<Entry> selectedStations = List.of();

    StationPlots(
            ResultSessionModel session,
            PlotPage page,
            ObservableValue<@Nullable Listing> listing,
            Consumer<MapStation> onStationClicked,
            Consumer<GeoBounds> onBoxSelected) {
        this.listing = listing;
        model = new StationPlotsModel(session);
        mapRunner = session.createTaskRunner();
        map = new StationMap(session.createTaskRunner(), onStationClicked, onBoxSelected);
        coloringComboBox.setId("map-coloring");
        coloringComboBox.getItems().setAll(MapColoring.values());
        coloringComboBox.setValue(
                session.analysis.findVariable().isPresent() ? MapColoring.STATISTIC : MapColoring.ROW_COUNT);
        coloringComboBox.setAccessibleText(UiText.of("stations.map.coloring"));
        coloringComboBox
                .converterProperty()
                .bind(session.analysis.variableName.map(name -> ControlFactory.createDisplayConverter(coloring ->
                        coloring.formatTitle(session.analysis.findVariable().orElse(null)))));
        ToggleButton boxButton = new ToggleButton(UiText.of("stations.map.box"), new FontIcon(Feather.CROP));
        boxButton.setId("map-box");
        boxButton.setMinWidth(USE_PREF_SIZE);
        boxButton.getStyleClass().add("small");
        boxButton.setTooltip(ControlFactory.createTooltip(UiText.of("stations.map.box.text")));
        boxButton.selectedProperty().bindBidirectional(map.selectsBox);
        mapPanel = new PlotPanel(session, page, map, "-map", coloringComboBox, boxButton);
        Observables.addChangeListener(this::updateMap, listing, coloringComboBox.valueProperty());
        getStyleClass().add("plots");
        setOrientation(Orientation.VERTICAL);
        setMinWidth(200);
        getItems().add(createLowerPane(session, page));
    }

    private Node createLowerPane(ResultSessionModel session, PlotPage page) {
        PlotPanel chartPanel = PlotPanel.createChartPanel(
                session, page, "result-chart", model.chart, createViewSwitch(session, false));
        PlotPanel gridPanel =
                new PlotPanel(session, page, new CoverageGrid(model), "-coverage", createViewSwitch(session, true));
        DeferredQueryModel<MonthlyCoverage> query = model.coverageQuery;
        gridPanel.addStatus(Bindings.createStringBinding(() -> formatGridStatus(query), query.state), query.runner);
        gridPanel.visibleProperty().bind(model.showsCoverage);
        chartPanel.visibleProperty().bind(model.showsCoverage.not());
        return new StackPane(chartPanel, gridPanel);
    }

    private static String formatGridStatus(DeferredQueryModel<MonthlyCoverage> query) {
        MapJoinException error = query.runner.error.get();
        MonthlyCoverage coverage = query.result.get();
        if (query.state.get() == DeferredQueryModel.State.READY && coverage != null) {
            return coverage.isEmpty() ? UiText.of("chart.noValues") : "";
        }
        return error == null ? UiText.of("chart.loading") : UiText.of(error.getUserMessage());
    }

    /** Creates the pair of buttons for the chart's panel or, if {@code isGridPanel}, for the grid's panel. */
    private Node createViewSwitch(ResultSessionModel session, boolean isGridPanel) {
        HBox buttons = new HBox();
        for (boolean selectsGrid : new boolean[] {false, true}) {
            ToggleButton button = new ToggleButton(UiText.of(selectsGrid ? "stations.grid" : "stations.chart")) {
                @Override
                public void fire() {
                    model.showsCoverage.set(selectsGrid);
                }
            };
            button.setSelected(selectsGrid == isGridPanel);
            if (!button.isSelected()) {
                button.setId(selectsGrid ? "show-coverage" : "show-chart");
            }
            button.getStyleClass().addAll("small", selectsGrid ? "right-pill" : "left-pill");
            buttons.getChildren().add(button);
        }
        buttons.setAlignment(Pos.CENTER_LEFT);
        buttons.visibleProperty().bind(session.contentMaximized.not());
        return buttons;
    }

    private void updateMap() {
        Listing current = listing.getValue();
        if (current == null) {
            return;
        }
        MapColoring coloring = coloringComboBox.getValue();
        mapRunner.startTask(
                progress -> current.stations().stream()
                        .filter(Entry::hasCoordinates)
                        .map(station -> coloring.toMapStation(current.inventory(), station))
                        .toList(),
                stations -> {
                    map.setStations(stations, value -> coloring.formatValue(current.inventory(), value));
                    highlightSelection(current);
                    if (!stations.isEmpty() && !getItems().contains(mapPanel)) {
                        getItems().add(0, mapPanel);
                    }
                });
    }

    /** Displays the stations of {@code current} at {@code selectedIndexes}. */
    void showSelection(Listing current, List<Integer> selectedIndexes) {
        selectedStations = selectedIndexes.stream()
                .limit(ChartModel.MAX_SERIES_COUNT)
                .map(current.stations()::get)
                .toList();
        highlightSelection(current);
        model.showSelection(current, selectedIndexes);
    }

    private void highlightSelection(Listing current) {
        map.highlightStations(selectedStations.stream()
                .map(station -> coloringComboBox.getValue().toMapStation(current.inventory(), station))
                .toList());
    }
}
