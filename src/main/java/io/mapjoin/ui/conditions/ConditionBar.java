package io.mapjoin.ui.conditions;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.ConditionParser;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One editable and removable chip for each condition, a button that adds one, and the editor while it is open. */
public final class ConditionBar extends VBox {
    private static final double MAX_CHIP_TEXT_WIDTH = 280;

    private final FlowPane chipPane = new FlowPane();
    private final Button addButton;
    private final ObservableValue<@Nullable Schema> schema;
    private final ObservableList<String> conditionTexts;
    private final Function<Variable, List<String>> suggester;
    private final TaskRunner suggestionRunner;
    private List<Node> leadingNodes = List.of();
    private ObservableValue<List<Variable>> occurringVariables = new SimpleObjectProperty<>(List.of());

    /**
     * Creates a bar that displays and edits {@code conditionTexts}.
     *
     * @param schema the columns that a condition can refer to, or null while they are unknown
     * @param suggester returns the suggested values of a variable; it runs in the background
     */
    public ConditionBar(
            String id,
            TaskExecutor executor,
            ObservableValue<@Nullable Schema> schema,
            ObservableList<String> conditionTexts,
            Function<Variable, List<String>> suggester) {
        this.schema = schema;
        this.conditionTexts = conditionTexts;
        this.suggester = suggester;
        suggestionRunner = new TaskRunner(executor);
        addButton = ControlFactory.createButton(Feather.PLUS, UiText.of("filter.add"), () -> openEditor(""));
        addButton.setId(id + "-add");
        setId(id);
        chipPane.getStyleClass().add("chips");
        getStyleClass().add("condition-bar");
        getStylesheets()
                .add(Objects.requireNonNull(ConditionBar.class.getResource("conditions.css"))
                        .toExternalForm());
        getChildren().add(chipPane);
        conditionTexts.subscribe(this::updateChips);
        // A value in the open editor would be read in the wrong unit after a change of the schema.
        Observables.addChangeListener(this::closeEditor, schema);
        Observables.runAndObserve(this::updateChips, schema);
    }

    /** Displays {@code nodes} before the chips, so that they wrap together. */
    public void setLeadingNodes(List<Node> nodes) {
        leadingNodes = nodes;
        chipPane.getChildren().clear();
        updateChips();
    }

    /** Lists the elements among {@code variables} before the other elements that the schema defines. */
    public void setOccurringVariables(ObservableValue<List<Variable>> variables) {
        occurringVariables = variables;
    }

    private void updateChips() {
        addButton.setDisable(schema.getValue() == null);
        // Removing a leading node or the button would take the focus from it.
        if (chipPane.getChildren().isEmpty()) {
            chipPane.getChildren().addAll(leadingNodes);
            chipPane.getChildren().add(addButton);
        }
        chipPane.getChildren()
                .remove(leadingNodes.size(), chipPane.getChildren().size() - 1);
        chipPane.getChildren()
                .addAll(
                        leadingNodes.size(),
                        conditionTexts.stream().map(this::createChip).toList());
    }

    private Node createChip(String text) {
        Button editButton = ControlFactory.createButton(text, () -> openEditor(text), "flat", "edit");
        editButton.setMinWidth(0);
        editButton.setMaxWidth(MAX_CHIP_TEXT_WIDTH);
        Button removeButton = ControlFactory.createIconButton(Feather.X, UiText.of("filter.remove", text), () -> {
            addButton.requestFocus();
            closeEditor();
            conditionTexts.remove(text);
        });
        removeButton.getStyleClass().add("remove");
        HBox chip = new HBox(editButton, removeButton);
        chip.getStyleClass().add("condition-chip");
        Schema currentSchema = schema.getValue();
        String tooltipText = UiText.of("filter.edit", text);
        try {
            if (currentSchema != null) {
                Condition condition = ConditionParser.parseCondition(text, currentSchema);
                editButton.setText(VariableText.appendUnit(condition.toString(), condition.variable.definition.unit()));
            }
        } catch (MapJoinException e) {
            chip.getStyleClass().add("invalid");
            tooltipText = UiText.of(e.getUserMessage());
        }
        editButton.setTooltip(ControlFactory.createTooltip(tooltipText));
        return chip;
    }

    /** Opens the editor for the condition {@code text}, or for a new one if it is empty. */
    private void openEditor(String text) {
        Schema currentSchema = schema.getValue();
        if (currentSchema == null) {
            return;
        }
        closeEditor();
        Runnable finishEditing = () -> {
            addButton.requestFocus();
            closeEditor();
        };
        ConditionEditor editor = new ConditionEditor(
                new ConditionEditorModel(
                        currentSchema, occurringVariables.getValue(), text, suggestionRunner, suggester),
                newText -> {
                    finishEditing.run();
                    replaceCondition(text, newText);
                },
                finishEditing);
        getChildren().add(editor);
        editor.requestFocus();
    }

    private void replaceCondition(String oldText, String newText) {
        List<String> texts = new ArrayList<>(conditionTexts);
        if (texts.contains(oldText)) {
            texts.set(texts.indexOf(oldText), newText);
        } else {
            texts.add(newText);
        }
        conditionTexts.setAll(texts.stream().distinct().toList());
    }

    /** Discards the open editor, if there is one, and cancels its background task. */
    public void closeEditor() {
        suggestionRunner.cancel();
        getChildren().remove(1, getChildren().size());
    }
}
