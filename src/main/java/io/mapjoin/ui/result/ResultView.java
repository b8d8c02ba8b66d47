package io.mapjoin.ui.result;

import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.export.ExportDialog;
import io.mapjoin.ui.result.table.ResultTable;
import io.mapjoin.ui.result.table.TableModel;
import java.util.List;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The header, summary tiles, analysis bar and tabs. All but the analysis bar are reused across results. */
final class ResultView {
    final VBox root = new VBox();

    private final ObjectProperty<TableModel> model = new SimpleObjectProperty<>();
    private final ResultTabs tabs = new ResultTabs(model);
    private final Banner lookupBanner = new Banner();
    private final StackPane analysisBarContainer = new StackPane();
    private @Nullable AnalysisBar analysisBar;

    ResultView(Button openButton, Consumer<JobSpec> onEditJob) {
        ObservableValue<Report> report = model.map(tableModel -> tableModel.session.getReport());
        Label locationLabel = ControlFactory.createLabel("", "muted", "location");
        locationLabel.textProperty().bind(model.map(tableModel -> tableModel.session.directory.getLocation()));
        locationLabel.setTextOverrun(OverrunStyle.LEADING_ELLIPSIS);
        locationLabel.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(locationLabel, Priority.ALWAYS);
        Button exportButton = ControlFactory.createButton(
                Feather.DOWNLOAD,
                "",
                () -> ExportDialog.showForRows(
                        root, model.get().session, model.get().createExportRequest()),
                "accent");
        exportButton.setId("result-export");
        // The Summary and Stations tabs have their own export, from which this one must be distinguishable.
        exportButton
                .textProperty()
                .bind(tabs.isTableSelected()
                        .map(isSelected -> UiText.of(isSelected ? "explore.export" : "analysis.exportRows")));
        // Export is disabled while a query runs, because the exported rows must not be replaced during the export.
        exportButton
                .disableProperty()
                .bind(model.flatMap(tableModel -> tableModel.queryRunner.busyProperty())
                        .orElse(true));
        Button editButton = ControlFactory.createButton(
                Feather.EDIT_2,
                UiText.of("explore.editJob"),
                () -> onEditJob.accept(model.get().session.analysis.toJob()));
        VBox.setVgrow(tabs.root, Priority.ALWAYS);
        root.getStyleClass().add("page");
        HBox header = createHeader(locationLabel, openButton, editButton, exportButton);
        SummaryTileBar tileBar = new SummaryTileBar(report, tabs::selectTabForTile);
        ObservableValue<Boolean> showsFrame = model.flatMap(tableModel -> tableModel.session.contentMaximized)
                .map(isMaximized -> !isMaximized)
                .orElse(true);
        ControlFactory.bindVisibility(header, showsFrame);
        ControlFactory.bindVisibility(tileBar, showsFrame);
        analysisBarContainer.setMinHeight(Region.USE_PREF_SIZE);
        root.getChildren().addAll(header, tileBar, lookupBanner, analysisBarContainer, tabs.root);
    }

    static HBox createHeader(Node... trailingNodes) {
        Label titleLabel = ControlFactory.createLabel(UiText.of("explore.title"), "page-title");
        titleLabel.setMinWidth(Region.USE_PREF_SIZE);
        HBox header = new HBox(titleLabel);
        header.getChildren().addAll(List.of(trailingNodes));
        header.getStyleClass().add("page-header");
        return header;
    }

    void showResult(ResultTable table) {
        model.set(table.model);
        showLookupSummary(table.model.session.getReport());
        analysisBar = new AnalysisBar(table.model.session);
        analysisBarContainer.getChildren().setAll(analysisBar.root);
        tabs.showResult(table);
    }

    private void showLookupSummary(Report report) {
        long outsidePeriodCount = report.rowCounts().outsidePeriod();
        List<String> lines = report.lookup().describe(outsidePeriodCount).stream()
                .map(line -> UiText.of(line).strip())
                .toList();
        if (lines.isEmpty()) {
            lookupBanner.hide();
        } else {
            lookupBanner.showMessage(
                    outsidePeriodCount > 0 || report.lookup().siteWithoutStationCount() > 0
                            ? Banner.Severity.WARNING
                            : Banner.Severity.INFO,
                    String.join("\n", lines),
                    ControlFactory.createIconButton(Feather.X, UiText.of("common.close"), lookupBanner::hide));
        }
    }

    void releaseResult() {
        if (analysisBar != null) {
            analysisBar.root.closeEditor();
        }
        tabs.resetTabs();
    }
}
