package io.mapjoin.ui.result.stations;

import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.query.StationInventory;
import io.mapjoin.result.query.StationInventory.Entry;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartModel;
import io.mapjoin.ui.result.chart.CoverageField;
import io.mapjoin.ui.result.chart.PlotPage;
import io.mapjoin.ui.result.export.ExportDialog;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.session.StationIdFormatter;
import io.mapjoin.ui.result.stations.StationsModel.Listing;
import io.mapjoin.ui.result.table.RelationCopier;
import io.mapjoin.ui.result.table.TableModel;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.IntegerBinding;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The tab with the station inventory beside its plots. */
public final class StationsTab {
    private static final double TABLE_WIDTH_RATIO = 0.61;
    private static final double FULL_TABLE_WIDTH = 1000;

    private final ResultSessionModel session;
    private final StationsModel model;
    private final StationConditionsModel conditionsModel;
    private final StationTableView table;
    private final StationPlots plots;
    private final PlotPage page;
    private final TaskRunner copyRunner;
    private boolean selectionPending;

    @FXML
    private HBox toolbar;

    @FXML
    private TextField searchField;

    @FXML
    private CheckBox unobservedCheckBox;

    @FXML
    private Button showRowsButton;

    @FXML
    private StackPane tableContainer;

    @FXML
    private Label statusLabel;

    @FXML
    private HBox actionBar;

    private StationsTab(
            ResultSessionModel session,
            ObservableValue<Boolean> displayed,
            TableModel tableModel,
            Consumer<List<String>> onShowRows) {
        this.session = session;
        model = new StationsModel(session, displayed);
        conditionsModel = new StationConditionsModel(session);
        copyRunner = session.createTaskRunner();
        table = new StationTableView(model);
        page = new PlotPage(session, model.query, Feather.MAP_PIN, UiText.of("stations.running"));
        plots = new StationPlots(
                session,
                page,
                model.listing,
                station -> selectStation(station.id(), tableModel),
                box -> conditionsModel.applyBox(getListing().inventory(), box));
        SplitPane content = Fxml.loadView(this);
        content.getItems().add(plots);
        Observables.addChangeListener(
                () -> content.setDividerPositions(Math.min(TABLE_WIDTH_RATIO, FULL_TABLE_WIDTH / content.getWidth())),
                content.widthProperty());
        page.setContent(content);
        PlotPage.addStylesheet(page);
        tableContainer.getChildren().add(table);
        bindToolbar(onShowRows);
        addListActions();
        table.getSelectionModel().getSelectedIndices().subscribe(this::scheduleSelectionUpdate);
        model.listing.addListener((unused, oldListing, listing) -> showListing(listing));
        Observables.addChangeListener(
                () -> updateStatus(tableModel.stationIds.get()), model.listing, tableModel.stationIds);
        conditionsModel.runner.error.addListener((unused, oldError, error) -> {
            if (error != null) {
                Dialogs.showError(page, UiText.of("stations.filter.failed"), error);
            }
        });
    }

    /** Creates the tab's content, which runs queries only while {@code displayed} is true. */
    public static Node of(
            ResultSessionModel session,
            ObservableValue<Boolean> displayed,
            TableModel tableModel,
            Consumer<List<String>> onShowRows) {
        session.loadVariables();
        return new StationsTab(session, displayed, tableModel, onShowRows).page;
    }

    private Listing getListing() {
        return Objects.requireNonNull(model.listing.get());
    }

    private void bindToolbar(Consumer<List<String>> onShowRows) {
        searchField.textProperty().bindBidirectional(model.searchText);
        unobservedCheckBox.selectedProperty().bindBidirectional(model.includeUnobserved);
        Node coverageField =
                CoverageField.createField("station-min-coverage", session.executor, model.minCoveragePercent);
        coverageField
                .disableProperty()
                .bind(model.listing
                        .map(listing -> !listing.inventory().hasCoverage())
                        .orElse(true));
        toolbar.getChildren().add(1, coverageField);
        IntegerBinding selectedCount = Bindings.size(table.getSelectionModel().getSelectedIndices());
        showRowsButton
                .disableProperty()
                .bind(selectedCount
                        .isEqualTo(0)
                        .or(selectedCount.greaterThan(StationConditionsModel.MAX_STATION_COUNT)));
        showRowsButton.setOnAction(
                event -> onShowRows.accept(getSelectedIds(StationConditionsModel.MAX_STATION_COUNT)));
        ControlFactory.setDefaultRowAction(table, showRowsButton);
    }

    private void addListActions() {
        addListButton(
                        "station-filter",
                        Feather.FILTER,
                        "stations.filter",
                        listing -> conditionsModel.applyStations(listing.inventory(), listing.stations()))
                .setTooltip(ControlFactory.createTooltip(UiText.of("stations.filter.text")));
        addListButton("station-copy", Feather.COPY, "chart.copyTable", listing -> copyStations(listing.stations()));
        addListButton("station-export", Feather.DOWNLOAD, "chart.exportTable", this::showExportDialog);
        table.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && event.getCode() == KeyCode.C) {
                copyStations(List.copyOf(table.getSelectionModel().getSelectedItems()));
            }
        });
    }

    private Button addListButton(String id, Ikon icon, String textKey, Consumer<Listing> action) {
        Button button =
                ControlFactory.createButton(icon, UiText.of(textKey), () -> action.accept(getListing()), "small");
        button.setId(id);
        button.disableProperty().bind(model.query.observeOutdated());
        actionBar.getChildren().add(button);
        return button;
    }

    private void copyStations(List<Entry> stations) {
        RelationCopier.copyRelation(
                page, copyRunner, new InventoryRows(getListing().inventory().columns(), stations).toRelation());
    }

    private void showExportDialog(Listing listing) {
        ExportRequest request = ExportRequest.of(
                        new InventoryRows(listing.inventory().columns(), listing.stations()).toRelation())
                .withAppliedConditions(listing.inventory().filter().conditions().stream()
                        .map(Object::toString)
                        .toList());
        ExportDialog.showForTable(page, session, request, "-stations");
    }

    private void showListing(Listing listing) {
        table.showListing(listing, getSelectedIds(ChartModel.MAX_SERIES_COUNT));
        if (table.getSelectionModel().isEmpty()) {
            table.getSelectionModel().selectFirst();
        }
        scheduleSelectionUpdate();
    }

    private void updateStatus(List<String> tableStationIds) {
        Listing listing = model.listing.get();
        if (listing == null) {
            return;
        }
        StationInventory inventory = listing.inventory().content();
        List<String> parts = new ArrayList<>();
        parts.add(
                inventory.complete()
                        ? UiText.of("stations.count", listing.stations().size())
                        : UiText.of(
                                "stations.count.truncated",
                                listing.stations().size(),
                                StationInventory.MAX_STATION_COUNT));
        if (listing.inventory().hasCoverage() && inventory.periodDayCount() > 0) {
            parts.add(UiText.of("stations.period", inventory.periodDayCount()));
        }
        if (!tableStationIds.isEmpty()) {
            parts.add(UiText.of("stations.tableFiltered", StationIdFormatter.formatStations(tableStationIds)));
        }
        statusLabel.setText(String.join("  ·  ", parts));
    }

    private List<String> getSelectedIds(int limit) {
        return table.getSelectionModel().getSelectedItems().stream()
                .limit(limit)
                .map(Entry::id)
                .toList();
    }

    /** Coalesces the several events of one selection change, so that only the final selection is queried. */
    private void scheduleSelectionUpdate() {
        if (!selectionPending) {
            selectionPending = true;
            Platform.runLater(() -> {
                selectionPending = false;
                plots.showSelection(
                        getListing(),
                        table.getSelectionModel().getSelectedIndices().stream()
                                .limit(ChartModel.MAX_SERIES_COUNT + 1)
                                .toList());
            });
        }
    }

    private void selectStation(String id, TableModel tableModel) {
        int rowIndex = table.getItems().stream().map(Entry::id).toList().indexOf(id);
        table.getSelectionModel().clearAndSelect(rowIndex);
        table.scrollTo(Math.max(0, rowIndex - 3));
        tableModel.stationIds.set(List.of(id));
    }
}
