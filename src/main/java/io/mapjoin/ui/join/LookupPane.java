package io.mapjoin.ui.join;

import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.result.metadata.LookupSummary;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;

/** One row for each further table of the job, and one for its sites. It takes no space without them. */
final class LookupPane extends VBox {
    private final JoinModel model;
    private final JobActions actions;

    LookupPane(JoinModel model, JobActions actions) {
        this.model = model;
        this.actions = actions;
        getStyleClass().add("analysis-pane");
        setMinHeight(USE_PREF_SIZE);
        ControlFactory.bindVisibility(this, Bindings.isNotEmpty(getChildren()).and(model.completeProperty()));
        Observables.runAndObserve(
                this::updateRows, model.baseJob, model.previewResult, model.furtherTables.columnNames);
    }

    private void updateRows() {
        getChildren().clear();
        List<FurtherTablesModel.Entry> entries = model.furtherTables.listEntries();
        for (int index = 0; index < entries.size(); index++) {
            getChildren().add(createTableRow(index, entries.get(index)));
        }
        if (model.baseJob.get().input().lookup().hasSites()) {
            getChildren().add(createSitesRow());
        }
    }

    private Node createTableRow(int index, FurtherTablesModel.Entry entry) {
        ComboBox<String> stationColumnBox = createKeyComboBox(
                "table-" + index + "-station-key",
                "joinlookup.table.stationKey",
                model.stations.getExtendedColumns().stream().map(Column::name).toList(),
                StringUtils.substringBefore(entry.key(), '='));
        ComboBox<String> tableColumnBox = createKeyComboBox(
                "table-" + index + "-key",
                "joinlookup.table.key",
                entry.columnNames(),
                StringUtils.substringAfter(entry.key(), '='));
        Observables.addChangeListener(
                () -> {
                    if (stationColumnBox.getValue() != null && tableColumnBox.getValue() != null) {
                        model.furtherTables.setKey(index, stationColumnBox.getValue(), tableColumnBox.getValue());
                    }
                },
                stationColumnBox.valueProperty(),
                tableColumnBox.valueProperty());
        LookupSummary.TableMatch match = entry.match();
        return createRow(
                "joinlookup.table",
                "table-" + index,
                () -> model.furtherTables.removeTable(index),
                new Label(OutputPathGenerator.getFileName(entry.location())),
                stationColumnBox,
                new Label("="),
                tableColumnBox,
                ControlFactory.createLabel(
                        match == null
                                ? ""
                                : UiText.of("joinlookup.table.match", match.matchedRowCount(), match.stationRowCount()),
                        "muted"));
    }

    private static ComboBox<String> createKeyComboBox(String id, String promptKey, List<String> names, String value) {
        ComboBox<String> comboBox = new ComboBox<>(FXCollections.observableArrayList(names));
        comboBox.setId(id);
        comboBox.setPromptText(UiText.of(promptKey));
        comboBox.setAccessibleText(UiText.of(promptKey));
        comboBox.setPrefWidth(190);
        comboBox.setValue(StringUtils.defaultIfEmpty(value, null));
        return comboBox;
    }

    private Node createSitesRow() {
        String text = Optional.ofNullable(model.previewResult.get().joinPreview())
                .map(preview -> preview.lookup().summary())
                .filter(summary -> summary.siteCount() > 0)
                .map(summary -> UiText.of(
                        "joinlookup.sites.summary",
                        summary.siteCount() - summary.siteWithoutStationCount(),
                        summary.siteCount()))
                .orElse("");
        return createRow(
                "joinlookup.sites.label",
                "sites",
                () -> model.baseJob.set(SitesModel.withoutSites(model.baseJob.get())),
                ControlFactory.createButton(Feather.MAP_PIN, UiText.of("joinlookup.sites.open"), actions::editSites),
                ControlFactory.createLabel(text, "muted"));
    }

    private static Node createRow(String labelKey, String id, Runnable removeAction, Node... content) {
        Label label = ControlFactory.createLabel(UiText.of(labelKey), "muted", "row-label");
        label.setMinWidth(USE_PREF_SIZE);
        Button removeButton = ControlFactory.createIconButton(Feather.X, UiText.of("joinlookup.remove"), removeAction);
        removeButton.setId(id + "-remove");
        HBox row = new HBox(content);
        row.getChildren().add(0, label);
        row.getChildren().add(removeButton);
        row.getStyleClass().add("row");
        return row;
    }
}
