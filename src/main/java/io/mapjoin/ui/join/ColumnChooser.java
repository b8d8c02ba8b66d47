package io.mapjoin.ui.join;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.ui.controls.CheckBoxListView;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Popovers;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;

/** Configures a button that summarizes the output columns of one input and opens a check box list to select them. */
final class ColumnChooser {
    private final InputModel model;
    private boolean bulkUpdating;

    ColumnChooser(Button button, InputModel model) {
        this.model = model;
        Observables.runAndObserve(() -> button.setText(formatSummary()), model.previewResult);
        button.setOnAction(event -> showPopover(button));
    }

    private List<Integer> getSelectableColumns() {
        // A composite key is written as a single id, so its columns remain selectable.
        List<Integer> keyColumns = model.getKeyColumns();
        return IntStream.range(0, model.getExtendedColumns().size())
                .boxed()
                .filter(column -> !keyColumns.equals(List.of(column)))
                .toList();
    }

    private String formatSummary() {
        List<Integer> valueColumns = model.getValueColumns();
        if (valueColumns.isEmpty()) {
            return UiText.of("join.columns.none");
        }
        if (valueColumns.size() > 1
                && valueColumns.size()
                        >= model.getExtendedColumns().size()
                                - model.getKeyColumns().size()) {
            return UiText.of("join.columns.allOf", valueColumns.size());
        }
        return valueColumns.size() > 2
                ? UiText.of(
                        "join.columns.some",
                        valueColumns.size(),
                        getSelectableColumns().size())
                : valueColumns.stream()
                        .map(column -> model.getExtendedColumns().get(column).name())
                        .collect(Collectors.joining(", "));
    }

    private void showPopover(Button button) {
        List<Column> columns = model.getExtendedColumns();
        Map<Integer, BooleanProperty> checkStates = new LinkedHashMap<>();
        getSelectableColumns()
                .forEach(column -> checkStates.put(
                        column,
                        new SimpleBooleanProperty(model.getValueColumns().contains(column))));
        Observables.addChangeListener(
                () -> applySelection(checkStates), checkStates.values().toArray(BooleanProperty[]::new));
        CheckBoxListView<Integer> listView = new CheckBoxListView<>(
                button.getAccessibleHelp(),
                checkStates,
                column -> columns.get(column).name());
        Button selectAllButton = ControlFactory.createButton(
                UiText.of("join.columns.all"),
                () -> {
                    setAllChecked(checkStates, column -> !model.getKeyColumns().contains(column));
                    model.selectAllValueColumns();
                },
                "small");
        Button selectNoneButton = ControlFactory.createButton(
                UiText.of("join.columns.none"),
                () -> {
                    setAllChecked(checkStates, column -> false);
                    applySelection(checkStates);
                },
                "small");
        Popovers.showAbove(button, listView, new HBox(8, selectAllButton, selectNoneButton));
    }

    /** Updates all check states without triggering a preview for each change. */
    private void setAllChecked(Map<Integer, BooleanProperty> checkStates, Predicate<Integer> shouldCheck) {
        bulkUpdating = true;
        checkStates.forEach((column, checkState) -> checkState.set(shouldCheck.test(column)));
        bulkUpdating = false;
    }

    private void applySelection(Map<Integer, BooleanProperty> checkStates) {
        if (!bulkUpdating) {
            model.selectValueColumns(checkStates.entrySet().stream()
                    .filter(checkState -> checkState.getValue().get())
                    .map(Map.Entry::getKey)
                    .toList());
        }
    }
}
