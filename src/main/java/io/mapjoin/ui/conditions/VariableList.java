package io.mapjoin.ui.conditions;

import atlantafx.base.controls.CustomTextField;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A list of variables with their units and descriptions, below a field that searches names and descriptions. */
public final class VariableList extends VBox {
    private static final double ROW_HEIGHT = 26;

    private final CustomTextField searchField = new CustomTextField();
    private final ListView<Variable> listView = new ListView<>();
    private List<Variable> variables = List.of();

    /** Creates an empty list. {@code onChosen} receives the variable on which the user clicks or presses Enter. */
    public VariableList(String id, int visibleRowCount, Consumer<Variable> onChosen) {
        searchField.setId(id);
        searchField.setLeft(new FontIcon(Feather.SEARCH));
        searchField.setPromptText(UiText.of("filter.findVariable"));
        searchField.setAccessibleText(searchField.getPromptText());
        searchField.textProperty().subscribe(this::filterVariables);
        listView.setId(id + "-list");
        listView.setAccessibleText(UiText.of("filter.variables"));
        listView.setFixedCellSize(ROW_HEIGHT);
        listView.setPrefHeight(visibleRowCount * ROW_HEIGHT + 2);
        listView.setPlaceholder(ControlFactory.createLabel(UiText.of("filter.noVariable"), "muted"));
        listView.setCellFactory(unused -> new VariableCell(onChosen));
        addEventFilter(KeyEvent.KEY_PRESSED, event -> handleKeyPress(event, onChosen));
        getStyleClass().add("variable-list");
        getChildren().addAll(searchField, listView);
    }

    /** Replaces the listed variables, and selects the one called {@code selectedName}. */
    public void setVariables(List<Variable> newVariables, String selectedName) {
        variables = newVariables;
        filterVariables();
        listView.getItems().stream()
                .filter(variable -> variable.getName().equals(selectedName))
                .findFirst()
                .ifPresent(listView.getSelectionModel()::select);
        scrollToSelection();
    }

    @Override
    public void requestFocus() {
        searchField.requestFocus();
    }

    /** Lists an exact name first, then the names that contain the search text, and then such descriptions. */
    private void filterVariables() {
        String searchText = searchField.getText().strip().toLowerCase(Locale.ROOT);
        listView.getItems()
                .setAll(Stream.of(
                                variables.stream().filter(item -> item.getName().equalsIgnoreCase(searchText)),
                                variables.stream().filter(item -> containsText(item.getName(), searchText)),
                                variables.stream()
                                        .filter(item -> containsText(item.definition.description(), searchText)))
                        .flatMap(matches -> matches)
                        .distinct()
                        .toList());
        listView.getSelectionModel().selectFirst();
        scrollToSelection();
    }

    private static boolean containsText(String text, String lowerCaseSearchText) {
        return text.toLowerCase(Locale.ROOT).contains(lowerCaseSearchText);
    }

    private void scrollToSelection() {
        listView.scrollTo(Math.max(0, listView.getSelectionModel().getSelectedIndex() - 1));
    }

    private void handleKeyPress(KeyEvent event, Consumer<Variable> onChosen) {
        MultipleSelectionModel<Variable> selection = listView.getSelectionModel();
        switch (event.getCode()) {
            case UP -> selection.selectPrevious();
            case DOWN -> selection.selectNext();
            case ENTER -> Optional.ofNullable(selection.getSelectedItem()).ifPresent(onChosen);
            default -> {
                return;
            }
        }
        scrollToSelection();
        event.consume();
    }

    private static final class VariableCell extends ListCell<Variable> {
        private final Label titleLabel = new Label();

        VariableCell(Consumer<Variable> onChosen) {
            // Without a preferred width, a long description would add a horizontal scroll bar instead of an ellipsis.
            setPrefWidth(0);
            setGraphic(titleLabel);
            setOnMouseClicked(event -> Optional.ofNullable(getItem()).ifPresent(onChosen));
        }

        @Override
        protected void updateItem(Variable variable, boolean empty) {
            super.updateItem(variable, empty);
            titleLabel.setText(empty ? "" : VariableText.formatTitle(variable));
            setText(empty ? "" : variable.definition.description());
        }
    }
}
