package io.mapjoin.ui.conditions;

import atlantafx.base.theme.Styles;
import io.mapjoin.engine.filter.Operator;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/**
 * The controls that edit one condition. They are part of the page, because a JavaFX 21 popup receives no text from an
 * input method, which Chinese needs.
 */
final class ConditionEditor extends HBox {
    private static final int VISIBLE_VARIABLE_COUNT = 4;
    private static final double MAX_SUGGESTION_WIDTH = 170;

    private final ConditionEditorModel model;
    private final VariableList variableList;
    private final ComboBox<Operator> operatorComboBox = new ComboBox<>();
    private final TextField valueField = new TextField();
    private final Label nameLabel = ControlFactory.createLabel("", "variable-name");
    private final Label descriptionLabel = ControlFactory.createLabel("", "muted");
    private final Label unitLabel = new Label();

    ConditionEditor(ConditionEditorModel model, Consumer<String> onApply, Runnable onCancel) {
        this.model = model;
        variableList = new VariableList("condition-variable", VISIBLE_VARIABLE_COUNT, variable -> {
            model.variable.set(variable);
            valueField.requestFocus();
        });
        variableList.setVariables(model.variables, model.variable.get().getName());
        Button applyButton = ControlFactory.createButton(
                UiText.of("filter.apply"), () -> model.buildCondition().ifPresent(onApply), "accent");
        applyButton.setId("condition-apply");
        bindOperands(applyButton);
        nameLabel.setMinWidth(USE_PREF_SIZE);
        unitLabel.setMinWidth(USE_PREF_SIZE);
        VBox details = new VBox(
                createRow(nameLabel, descriptionLabel),
                createRow(
                        operatorComboBox,
                        valueField,
                        unitLabel,
                        applyButton,
                        ControlFactory.createButton(UiText.of("common.cancel"), onCancel)),
                createErrorLabel(),
                createSuggestionPane());
        details.getStyleClass().add("details");
        setHgrow(details, Priority.ALWAYS);
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE && !operatorComboBox.isShowing()) {
                onCancel.run();
                event.consume();
            }
        });
        getStyleClass().addAll("panel", "condition-editor");
        getChildren().addAll(variableList, details);
    }

    /** Focuses the value of an existing condition, and the variable search of a new one. */
    @Override
    public void requestFocus() {
        (valueField.getText().isEmpty() ? variableList : valueField).requestFocus();
    }

    private static HBox createRow(Node... nodes) {
        HBox row = new HBox(nodes);
        row.getStyleClass().add("row");
        return row;
    }

    private void bindOperands(Button applyButton) {
        operatorComboBox.setId("condition-operator");
        operatorComboBox.setAccessibleText(UiText.of("filter.operator"));
        operatorComboBox.setMinWidth(USE_PREF_SIZE);
        operatorComboBox.valueProperty().subscribe((oldOperator, operator) -> {
            // Replacing the items clears the value for a moment.
            if (operator != null) {
                model.operator.set(operator);
            }
        });
        model.operator.subscribe(operatorComboBox::setValue);
        valueField.setId("condition-value");
        valueField.setAccessibleText(UiText.of("filter.value"));
        valueField.textProperty().bindBidirectional(model.valueText);
        valueField.setOnAction(event -> {
            event.consume();
            applyButton.fire();
        });
        model.variable.subscribe(this::showVariable);
    }

    private void showVariable(Variable variable) {
        Column definition = variable.definition;
        boolean isTemporal = definition.type().isTemporal();
        nameLabel.setText(definition.name());
        descriptionLabel.setText(definition.description());
        unitLabel.setText(definition.unit());
        valueField.setPromptText(UiText.of(isTemporal ? "filter.timePrompt" : "filter.value"));
        Operator operator = model.operator.get();
        operatorComboBox.setConverter(ControlFactory.createDisplayConverter(
                item -> UiText.formatEnum(isTemporal ? "filter.timeOperator." : "filter.operator.", item)));
        operatorComboBox.getItems().setAll(model.listOperators());
        operatorComboBox.setValue(operator);
    }

    private Label createErrorLabel() {
        Label errorLabel = ControlFactory.createLabel("", "danger");
        errorLabel.setId("condition-error");
        errorLabel.setWrapText(true);
        errorLabel.textProperty().bind(model.errorText);
        ControlFactory.bindVisibility(errorLabel, model.errorText.isNotEmpty());
        model.errorText.subscribe(text -> valueField.pseudoClassStateChanged(Styles.STATE_DANGER, !text.isEmpty()));
        return errorLabel;
    }

    private FlowPane createSuggestionPane() {
        FlowPane pane = new FlowPane();
        pane.setId("condition-suggestions");
        pane.getStyleClass().add("suggestions");
        ControlFactory.bindVisibility(pane, model.errorText.isEmpty());
        model.suggestions.subscribe(values -> pane.getChildren()
                .setAll(values.stream().map(this::createSuggestionButton).toList()));
        return pane;
    }

    private Button createSuggestionButton(String value) {
        Button button = ControlFactory.createButton(
                value,
                () -> {
                    valueField.requestFocus();
                    model.acceptSuggestion(value);
                    valueField.end();
                },
                "small");
        button.setMinWidth(0);
        button.setMaxWidth(MAX_SUGGESTION_WIDTH);
        return button;
    }
}
