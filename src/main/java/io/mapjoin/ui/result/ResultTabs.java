package io.mapjoin.ui.result;

import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.query.QueryFilter.MatchFilter;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.stations.StationsTab;
import io.mapjoin.ui.result.summary.SummaryTab;
import io.mapjoin.ui.result.table.RejectedTab;
import io.mapjoin.ui.result.table.ResultTable;
import io.mapjoin.ui.result.table.TableModel;
import io.mapjoin.ui.result.table.TableTab;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.StackPane;

/** The result tabs and the row count. A tab's content is created when it is first selected for a result. */
final class ResultTabs {
    final StackPane root;

    private final ObservableValue<TableModel> model;
    private final TableTab tableContent = new TableTab();
    private final TabPane tabPane = new TabPane();

    /** Whether each content is displayed. A property is not reused, so that a closed result starts no query. */
    private final Map<Tab, BooleanProperty> displayedProperties = new HashMap<>();

    private final Tab tableTab;
    private final Tab unmatchedTab;
    private final Tab rejectedTab;
    private final Tab countersTab;

    ResultTabs(ObservableValue<TableModel> model) {
        this.model = model;
        tabPane.setTabClosingPolicy(TabPane.TabClosingPolicy.UNAVAILABLE);
        tableTab = addTab("table", "explore.tab.table", new Tab("", tableContent.root));
        addLazyTab("summary", "summary.tab", SummaryTab::of);
        addLazyTab(
                "stations",
                "explore.tab.stations",
                (session, displayed) -> StationsTab.of(session, displayed, model.getValue(), this::showStationRows));
        unmatchedTab = addLazyTab(
                "unmatched",
                "explore.unmatched",
                session -> UnmatchedTab.of(session.getReport(), this::showStationRows));
        rejectedTab = addLazyTab("rejected", "explore.rejected", RejectedTab::of);
        countersTab =
                addLazyTab("counters", "explore.tab.counters", session -> new CountersTab(session.getReport()).root);
        addLazyTab("log", "explore.tab.log", LogTab::of);
        Label rowCountLabel = ControlFactory.createLabel("", "muted", "tab-row-count");
        rowCountLabel.setId("result-row-count");
        rowCountLabel.setMouseTransparent(true);
        rowCountLabel.textProperty().bind(model.flatMap(tableModel -> tableModel.conditionRowCountText));
        StackPane.setAlignment(rowCountLabel, Pos.TOP_RIGHT);
        root = new StackPane(tabPane, rowCountLabel);
        root.getStyleClass().add("panel");
        root.setMinHeight(0);
        root.addEventFilter(
                MouseEvent.MOUSE_MOVED, event -> model.getValue().session.warmUpQueryEngine());
    }

    void showResult(ResultTable resultTable) {
        resetTabs();
        tableContent.showTable(resultTable);
    }

    ObservableValue<Boolean> isTableSelected() {
        return tableTab.selectedProperty();
    }

    /** Selects the Table tab and releases the content of the other tabs. */
    void resetTabs() {
        tabPane.getSelectionModel().select(tableTab);
        tabPane.getTabs().stream().filter(tab -> !tab.equals(tableTab)).forEach(tab -> tab.setContent(null));
        displayedProperties.clear();
    }

    private Tab addLazyTab(String id, String titleKey, Function<ResultSessionModel, Node> contentFactory) {
        return addLazyTab(id, titleKey, (session, displayed) -> contentFactory.apply(session));
    }

    private Tab addLazyTab(
            String id, String titleKey, BiFunction<ResultSessionModel, ObservableValue<Boolean>, Node> contentFactory) {
        Tab tab = addTab(id, titleKey, new Tab());
        tab.setOnSelectionChanged(event -> {
            ResultSessionModel session = model.getValue().session;
            session.contentMaximized.set(false);
            BooleanProperty displayed = displayedProperties.computeIfAbsent(tab, unused -> new SimpleBooleanProperty());
            displayed.set(tab.isSelected());
            if (tab.isSelected() && tab.getContent() == null) {
                tab.setContent(contentFactory.apply(session, displayed));
            }
        });
        return tab;
    }

    private Tab addTab(String id, String titleKey, Tab tab) {
        tab.setText(UiText.of(titleKey));
        tab.setId("tab-" + id);
        tabPane.getTabs().add(tab);
        return tab;
    }

    private void showStationRows(List<String> stationIds) {
        model.getValue().clearTableFilters();
        model.getValue().stationIds.set(stationIds);
        tabPane.getSelectionModel().select(tableTab);
    }

    /**
     * Selects the tab for {@code tile}. Rows that the join excluded are not in the table, so their tile selects the tab
     * that summarizes them.
     */
    void selectTabForTile(SummaryTileBar.Tile tile) {
        Report report = model.getValue().session.getReport();
        JoinType joinType = report.job().joinType();
        long unmatchedRowCount = report.rowCounts().unmatched();
        Tab tab =
                switch (tile) {
                    case READ -> applyMatchFilter(MatchFilter.ANY);
                    case MATCHED ->
                        joinType == JoinType.ANTI
                                ? countersTab
                                : applyMatchFilter(
                                        joinType == JoinType.LEFT && unmatchedRowCount > 0
                                                ? MatchFilter.MATCHED
                                                : MatchFilter.ANY);
                    case UNMATCHED -> unmatchedTab;
                    case REJECTED -> rejectedTab;
                    case FILTERED, WRITTEN, TIME, SPEED -> countersTab;
                };
        tabPane.getSelectionModel().select(tab);
    }

    private Tab applyMatchFilter(MatchFilter match) {
        model.getValue().clearTableFilters();
        model.getValue().matchFilter.set(match);
        return tableTab;
    }
}
