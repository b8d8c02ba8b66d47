package io.mapjoin.ui.result.summary;

import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.query.SummaryRequest;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.chart.ChartVariables;
import io.mapjoin.ui.result.chart.PlotPage;
import io.mapjoin.ui.result.chart.PlotPanel;
import io.mapjoin.ui.result.export.ExportDialog;
import io.mapjoin.ui.result.session.AnalysisModel.TableKind;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.table.RelationCopier;
import io.mapjoin.ui.result.table.RelationTable;
import java.util.Objects;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** The tab with a summary's settings, and its table beside its chart. */
public final class SummaryTab {
    private static final double TABLE_WIDTH_RATIO = 0.61;

    private final VBox root = new VBox();
    private final ResultSessionModel session;
    private final SummaryModel model;

    private SummaryTab(ResultSessionModel session, ObservableValue<Boolean> displayed) {
        this.session = session;
        model = new SummaryModel(session, displayed);
        PlotPage page = new PlotPage(session, model.query, Feather.BAR_CHART_2, UiText.of("summary.running"));
        SplitPane splitPane = new SplitPane(
                createTablePane(),
                PlotPanel.createChartPanel(session, page, "summary-chart", model.chart, createStatisticSelector()));
        splitPane.getItems().get(1).getStyleClass().add("summary-plot");
        splitPane.setDividerPositions(TABLE_WIDTH_RATIO);
        page.setContent(splitPane);
        VBox.setVgrow(page, Priority.ALWAYS);
        root.getChildren().addAll(createToolbar(), page);
        PlotPage.addStylesheet(root);
    }

    /** Creates the tab's content, which runs queries only while {@code displayed} is true. */
    public static Node of(ResultSessionModel session, ObservableValue<Boolean> displayed) {
        session.loadVariables();
        return new SummaryTab(session, displayed).root;
    }

    private Node createToolbar() {
        SummarySettingsBar settingsBar = new SummarySettingsBar(session, model);
        settingsBar.disableProperty().bind(model.pivot);
        HBox.setHgrow(settingsBar, Priority.ALWAYS);
        HBox toolbar = new HBox(settingsBar);
        if (model.supportsPivot()) {
            CheckBox pivotCheckBox = new CheckBox(UiText.of("summary.pivot"));
            pivotCheckBox.setId("summary-pivot");
            pivotCheckBox.setMinWidth(Region.USE_PREF_SIZE);
            pivotCheckBox.selectedProperty().bindBidirectional(model.pivot);
            toolbar.getChildren().add(pivotCheckBox);
        }
        toolbar.getStyleClass().addAll("tab-toolbar", "summary-toolbar");
        toolbar.setMinHeight(Region.USE_PREF_SIZE);
        return toolbar;
    }

    private Node createTablePane() {
        RelationTable table = new RelationTable("summary-rows", session);
        table.setAccessibleText(UiText.of("summary.tab"));
        table.setPlaceholder(Placeholder.createEmptyState(Feather.SEARCH, UiText.of("summary.noRows"), ""));
        table.getSelectedRows().addListener((unused, oldRows, rows) -> model.selectedRows.set(rows));
        table.getDisplayedRows().addListener((unused, oldRows, rows) -> model.closeReplacedTables(rows));
        VBox.setVgrow(table, Priority.ALWAYS);
        Label rowCountLabel = ControlFactory.createLabel("", "muted");
        rowCountLabel.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(rowCountLabel, Priority.ALWAYS);
        model.query.result.addListener((unused, oldTable, newTable) -> {
            table.showRelation(newTable.relation(), SummaryHeaders.listHeaders(newTable));
            rowCountLabel.setText(
                    UiText.of("summary.rowCount", newTable.relation().rows().getRowCount()));
        });
        TaskRunner copyRunner = session.createTaskRunner();
        HBox statusBar = new HBox(
                rowCountLabel,
                createTableButton(
                        "summary-copy",
                        Feather.COPY,
                        "chart.copyTable",
                        summary -> RelationCopier.copyRelation(root, copyRunner, summary.relation())),
                createTableButton("summary-export", Feather.DOWNLOAD, "chart.exportTable", this::showExportDialog));
        statusBar.getStyleClass().addAll("status", "table-actions");
        VBox pane = new VBox(table, statusBar);
        pane.setMinWidth(200);
        return pane;
    }

    private Button createTableButton(String id, Ikon icon, String textKey, Consumer<SummaryTable> action) {
        Button button = ControlFactory.createButton(
                icon,
                UiText.of(textKey),
                () -> action.accept(Objects.requireNonNull(model.query.result.get())),
                "small");
        button.setId(id);
        button.disableProperty().bind(model.query.observeOutdated());
        return button;
    }

    private void showExportDialog(SummaryTable table) {
        ExportRequest exportRequest = ExportRequest.of(table.relation())
                .withAppliedConditions(table.filter().conditionTexts());
        SummaryRequest request = table.request();
        if (request == null) {
            ExportDialog.showForTable(root, session, exportRequest, "-pivot", TableKind.PIVOT);
        } else {
            model.storeInJob(request);
            ExportDialog.showForTable(root, session, exportRequest, "-summary", TableKind.SUMMARY);
        }
    }

    private Node createStatisticSelector() {
        ComboBox<Statistic> comboBox = new ComboBox<>();
        comboBox.setId("summary-chart-statistic");
        comboBox.setAccessibleText(UiText.of("summary.chart.statistic"));
        comboBox.setConverter(ControlFactory.createDisplayConverter(ChartVariables::formatStatistic));
        comboBox.setOnAction(event -> {
            if (comboBox.getValue() != null) {
                model.chartStatistic.set(comboBox.getValue());
            }
        });
        Observables.runAndObserve(
                () -> {
                    Statistic statistic = model.chartStatistic.get();
                    if (!comboBox.getItems().equals(model.variableStatistics.get())) {
                        comboBox.setValue(null);
                        comboBox.getItems().setAll(model.variableStatistics.get());
                    }
                    comboBox.setValue(statistic);
                    comboBox.setVisible(comboBox.getItems().size() > 1 && !model.pivot.get());
                },
                model.variableStatistics,
                model.chartStatistic,
                model.pivot);
        return comboBox;
    }
}
