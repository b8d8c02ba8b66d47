package io.mapjoin.ui.join;

import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.LookupSpec;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Popovers;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.RadioButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;

/** Configures the link that reports the validity periods in use, and opens a popover to select their columns. */
final class PeriodLink {
    private static final List<String> NO_PERIODS = List.of(LookupSpec.NO_PERIODS);

    private final Hyperlink link;
    private final JoinModel model;

    PeriodLink(Hyperlink link, JoinModel model) {
        this.link = link;
        this.model = model;
        link.managedProperty().bind(link.visibleProperty());
    }

    private List<String> getConfiguredNames() {
        return model.baseJob.get().input().lookup().periodColumns();
    }

    void renderPreview(JoinPreview preview) {
        List<String> names = preview.lookup().summary().periodColumnNames();
        // Periods have an effect only where an id has several rows.
        link.setVisible(!names.isEmpty() || !getConfiguredNames().isEmpty() || preview.duplicateKeyCount() > 0);
        link.setText(
                names.isEmpty()
                        ? UiText.of("joinlookup.periods.unused")
                        : UiText.of(
                                "joinlookup.periods.used",
                                names.get(0),
                                names.get(1),
                                preview.lookup().outsidePeriodCount()));
        link.setOnAction(event -> showPopover(getConfiguredNames().size() == 2 ? getConfiguredNames() : names));
    }

    private void showPopover(List<String> currentNames) {
        ComboBox<String> startBox = createComboBox("period-start", "joinlookup.periods.start");
        ComboBox<String> endBox = createComboBox("period-end", "joinlookup.periods.end");
        if (!currentNames.isEmpty()) {
            startBox.setValue(currentNames.get(0));
            endBox.setValue(currentNames.get(1));
        }
        Runnable applyColumns = () -> {
            if (startBox.getValue() != null && endBox.getValue() != null) {
                model.setOption(JobOptions.STATION_PERIOD, List.of(startBox.getValue(), endBox.getValue()));
            }
        };
        ToggleGroup group = new ToggleGroup();
        RadioButton detectButton = createRadioButton(
                "joinlookup.periods.detect", group, () -> model.setOption(JobOptions.STATION_PERIOD, List.of()));
        RadioButton offButton = createRadioButton(
                "joinlookup.periods.off", group, () -> model.setOption(JobOptions.STATION_PERIOD, NO_PERIODS));
        RadioButton columnsButton = createRadioButton("joinlookup.periods.columns", group, applyColumns);
        group.selectToggle(List.of(detectButton, offButton, columnsButton)
                .get(getConfiguredNames().size()));
        Observables.addChangeListener(
                () -> {
                    columnsButton.setSelected(true);
                    applyColumns.run();
                },
                startBox.valueProperty(),
                endBox.valueProperty());
        Label helpLabel = ControlFactory.createLabel(UiText.of("joinlookup.periods.help"), "paragraph");
        helpLabel.setMinHeight(Region.USE_PREF_SIZE);
        Popovers.showAbove(link, helpLabel, detectButton, offButton, columnsButton, new HBox(8, startBox, endBox));
    }

    private ComboBox<String> createComboBox(String id, String promptKey) {
        ComboBox<String> comboBox = new ComboBox<>();
        comboBox.setId(id);
        comboBox.setPromptText(UiText.of(promptKey));
        comboBox.setAccessibleText(UiText.of(promptKey));
        comboBox.setPrefWidth(176);
        comboBox.getItems()
                .setAll(IntStream.range(0, model.stations.getColumns().size())
                        .mapToObj(model.stations::getColumnReference)
                        .toList());
        return comboBox;
    }

    private static RadioButton createRadioButton(String textKey, ToggleGroup group, Runnable action) {
        RadioButton button = new RadioButton(UiText.of(textKey));
        button.setToggleGroup(group);
        button.setOnAction(event -> action.run());
        return button;
    }
}
