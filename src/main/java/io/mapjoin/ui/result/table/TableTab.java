package io.mapjoin.ui.result.table;

import atlantafx.base.theme.Styles;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.metadata.ColumnCounts;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.query.QueryFilter.MatchFilter;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.CheckBoxListView;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.controls.Popovers;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.StationIdFormatter;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The Table tab: the toolbar and status bar around a result's rows. It is reused across results. */
public final class TableTab {
    public final VBox root;

    private final ObjectProperty<ResultTable> table = new SimpleObjectProperty<>();
    private final ObservableValue<TableModel> model = table.map(resultTable -> resultTable.model);
    private final ObservableValue<Report> report = model.map(tableModel -> tableModel.session.getReport());

    @FXML
    private TextField searchField;

    @FXML
    private ComboBox<MatchFilter> matchComboBox;

    @FXML
    private Button stationFilterButton;

    @FXML
    private Button clearFiltersButton;

    @FXML
    private ToggleButton rawValuesToggle;

    @FXML
    private Button columnButton;

    @FXML
    private Hyperlink valueCountsLink;

    @FXML
    private Banner banner;

    @FXML
    private StackPane tableContainer;

    @FXML
    private Label positionLabel;

    @FXML
    private HBox queryProgressPane;

    @FXML
    private ProgressBar progressBar;

    @FXML
    private TextField goToRowField;

    public TableTab() {
        root = Fxml.loadView(this);
        bindFilters();
        bindStatus();
        root.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.isShortcutDown() && (event.getCode() == KeyCode.F || event.getCode() == KeyCode.G)) {
                (event.getCode() == KeyCode.F ? searchField : goToRowField).requestFocus();
                event.consume();
            }
        });
    }

    public void showTable(ResultTable resultTable) {
        TableModel previousModel = model.getValue();
        if (previousModel != null) {
            searchField.textProperty().unbindBidirectional(previousModel.searchText);
            rawValuesToggle.selectedProperty().unbindBidirectional(previousModel.showRawValues);
            matchComboBox.valueProperty().unbindBidirectional(previousModel.matchFilter);
        }

        goToRowField.clear();
        table.set(resultTable);
        searchField.textProperty().bindBidirectional(resultTable.model.searchText);
        rawValuesToggle.selectedProperty().bindBidirectional(resultTable.model.showRawValues);
        matchComboBox.valueProperty().bindBidirectional(resultTable.model.matchFilter);
        tableContainer.getChildren().setAll(resultTable.pagedTable);
    }

    private void bindFilters() {
        ControlFactory.bindVisibility(
                rawValuesToggle,
                model.map(tableModel -> ExportRequest.hasRawValues(tableModel.session.directory))
                        .orElse(true));
        searchField.focusedProperty().subscribe(() -> model.getValue().session.warmUpQueryEngine());
        matchComboBox.getItems().setAll(MatchFilter.values());
        matchComboBox.setConverter(
                ControlFactory.createDisplayConverter(match -> UiText.formatEnum("explore.match.", match)));
        ControlFactory.bindVisibility(
                matchComboBox, report.map(TableTab::hasMatchedAndUnmatchedRows).orElse(false));
        ObservableValue<List<String>> stationIds = model.flatMap(tableModel -> tableModel.stationIds);
        ControlFactory.bindVisibility(
                stationFilterButton, stationIds.map(ids -> !ids.isEmpty()).orElse(false));
        stationFilterButton.textProperty().bind(stationIds.map(StationIdFormatter::formatStations));
        stationFilterButton.setOnAction(event -> model.getValue().stationIds.set(List.of()));
        ControlFactory.bindVisibility(
                clearFiltersButton,
                model.flatMap(tableModel -> tableModel.displayedQuery)
                        .map(TableQuery::hasFilter)
                        .orElse(false));
    }

    private static boolean hasMatchedAndUnmatchedRows(Report report) {
        return report.job().joinType() == JoinType.LEFT && report.rowCounts().unmatched() > 0;
    }

    private void bindStatus() {
        ObservableValue<List<ColumnCounts>> valueCounts = report.map(Report::valueCounts);
        valueCountsLink.textProperty().bind(valueCounts.map(ValueCountsView::formatTotals));
        ControlFactory.bindVisibility(
                valueCountsLink, valueCounts.map(counts -> !counts.isEmpty()).orElse(false));
        positionLabel
                .textProperty()
                .bind(model.flatMap(tableModel -> Bindings.createStringBinding(
                        () -> formatPosition(tableModel),
                        tableModel.viewport.topIndex,
                        tableModel.viewport.rowCount,
                        tableModel.viewport.visibleRows,
                        tableModel.displayedQuery)));
        ControlFactory.bindVisibility(
                queryProgressPane,
                model.flatMap(tableModel -> tableModel.queryRunner.busyProperty())
                        .orElse(false));
        progressBar
                .progressProperty()
                .bind(model.flatMap(tableModel -> tableModel.queryRunner.progress)
                        .orElse(0));
        model.flatMap(tableModel -> tableModel.queryRunner.error).subscribe(error -> {
            if (error == null) {
                banner.hide();
            } else {
                banner.showMessage(
                        Banner.Severity.DANGER,
                        UiText.of(error.getUserMessage()),
                        ControlFactory.createButton(UiText.of("explore.retry"), model.getValue()::retryQuery, "small"));
            }
        });
        goToRowField
                .textProperty()
                .subscribe(userInput -> goToRowField.pseudoClassStateChanged(
                        Styles.STATE_DANGER, !userInput.isBlank() && parseRowNumber(userInput) == 0));
    }

    private static String formatPosition(TableModel model) {
        RowViewportModel viewport = model.viewport;
        if (viewport.rowCount.get() == 0) {
            return model.displayedQuery.get().hasFilter()
                    ? UiText.of(
                            "explore.noFilteredRows",
                            model.session.directory.getRowSource().getRowCount())
                    : "";
        }
        long firstRowNumber = viewport.topIndex.get() + 1;
        long lastRowNumber = viewport.topIndex.get() + viewport.visibleRows.size();
        return model.displayedQuery.get().hasFilter()
                ? UiText.of(
                        "explore.filteredRows",
                        firstRowNumber,
                        lastRowNumber,
                        viewport.rowCount.get(),
                        model.session.directory.getRowSource().getRowCount())
                : UiText.of("explore.rows", firstRowNumber, lastRowNumber, viewport.rowCount.get());
    }

    /** Parses a one-based row number, ignoring thousands separators. Returns 0 if {@code userInput} is not a number. */
    private static long parseRowNumber(String userInput) {
        String digits = userInput.replaceAll("[\\s,._']", "");
        return digits.matches("\\d{1,18}") ? Long.parseLong(digits) : 0;
    }

    @FXML
    void goToRow() {
        long rowIndex = parseRowNumber(goToRowField.getText()) - 1;
        if (rowIndex >= 0) {
            RowViewportModel viewport = model.getValue().viewport;
            viewport.scrollToRow(rowIndex);
            viewport.selectRow(rowIndex, false);
            table.get().pagedTable.table.requestFocus();
        }
    }

    @FXML
    void showColumnSelector() {
        Popovers.showBelow(
                columnButton,
                new CheckBoxListView<>(
                        columnButton.getText(), table.get().getColumnVisibility(), TableColumn::getText));
    }

    @FXML
    void showValueCounts() {
        Popovers.showAbove(
                valueCountsLink,
                ControlFactory.createLabel(UiText.of("analysis.nulls.text"), "muted"),
                ValueCountsView.createTable(report.getValue().valueCounts()));
    }

    @FXML
    void clearFilters() {
        model.getValue().clearFilters();
    }

    @FXML
    void cancelQuery() {
        model.getValue().cancelQuery();
    }
}
