package io.mapjoin.ui.result;

import atlantafx.base.controls.Popover;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.ui.conditions.ConditionBar;
import io.mapjoin.ui.conditions.VariableList;
import io.mapjoin.ui.conditions.VariableText;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Popovers;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.AnalysisModel;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The controls that govern every tab: the variable, its unit in the file, the unit system and the conditions. */
final class AnalysisBar {
    private static final int MAX_VISIBLE_VARIABLE_COUNT = 10;

    final ConditionBar root;
    private final ResultSessionModel session;
    private final AnalysisModel analysis;
    private final Button variableButton = new Button();
    private final Label variableLabel = new Label();
    private final Label descriptionLabel = ControlFactory.createLabel("", "muted");
    private final ComboBox<String> fileUnitComboBox = new ComboBox<>();

    private final HBox fileUnitField;
    private @Nullable Popover popover;
    private boolean isShowingVariable;

    AnalysisBar(ResultSessionModel session) {
        this.session = session;
        analysis = session.analysis;
        root = new ConditionBar(
                "result-filter", session.executor, analysis.schema, analysis.conditionTexts, session::suggestValues);
        root.setOccurringVariables(analysis.variables);

        fileUnitField = createField("analysis.fileUnit", configureFileUnitComboBox());
        root.setLeadingNodes(List.of(
                createField("analysis.variable", configureVariableButton()),
                fileUnitField,
                createField("analysis.units", createUnitSystemComboBox())));
        Observables.runAndObserve(this::showVariable, analysis.variableName, analysis.variables, analysis.filter);
    }

    private static HBox createField(String captionKey, Control control) {
        Label caption = ControlFactory.createLabel(UiText.of(captionKey), "muted");
        caption.setLabelFor(control);
        HBox field = new HBox(caption, control);
        field.getStyleClass().addAll("row", "analysis-field");
        field.managedProperty().bind(field.visibleProperty());
        return field;
    }

    private Button configureVariableButton() {
        variableLabel.setMinWidth(Region.USE_PREF_SIZE);
        descriptionLabel.getStyleClass().add("variable-description");
        HBox content = new HBox(variableLabel, descriptionLabel, new FontIcon(Feather.CHEVRON_DOWN));
        content.getStyleClass().add("row");
        variableButton.setId("result-variable");
        variableButton.setGraphic(content);
        variableButton.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        variableButton.setOnAction(event -> openVariableList());
        return variableButton;
    }

    private void openVariableList() {
        session.loadVariables();
        VariableList list = new VariableList(
                "variable-search",
                Math.min(MAX_VISIBLE_VARIABLE_COUNT, analysis.variables.get().size() + 1),
                this::selectVariable);
        Subscription subscription =
                analysis.variables.subscribe(variables -> list.setVariables(variables, analysis.variableName.get()));
        popover = Popovers.showCenteredBelow(variableButton, list);
        popover.setOnHidden(event -> subscription.unsubscribe());
        list.requestFocus();
    }

    private void selectVariable(Variable variable) {
        if (popover != null) {
            popover.hide();
        }
        analysis.variableName.set(variable.getName());
    }

    private ComboBox<String> configureFileUnitComboBox() {
        fileUnitComboBox.setId("result-unit");
        fileUnitComboBox.getItems().add("");
        fileUnitComboBox.getItems().addAll(AnalysisModel.listStatableUnits());
        fileUnitComboBox.setConverter(ControlFactory.createDisplayConverter(
                unit -> unit.isEmpty() ? UiText.of("analysis.fileUnit.unknown") : unit));
        fileUnitComboBox.valueProperty().subscribe((oldUnit, unit) -> {
            if (!isShowingVariable) {
                analysis.stateUnit(analysis.variableName.get(), unit);
            }
        });
        return fileUnitComboBox;
    }

    private ComboBox<UnitSystem> createUnitSystemComboBox() {
        ComboBox<UnitSystem> comboBox = new ComboBox<>();
        comboBox.setId("result-unit-system");
        comboBox.getItems().setAll(analysis.listUnitSystems());
        comboBox.setConverter(
                ControlFactory.createDisplayConverter(system -> UiText.formatEnum("analysis.units.", system)));
        comboBox.valueProperty().bindBidirectional(analysis.unitSystem);
        return comboBox;
    }

    private void showVariable() {
        Optional<Variable> variable = analysis.findVariable();
        variableLabel.setText(variable.map(VariableText::formatTitle).orElse(UiText.of("analysis.noVariable")));
        descriptionLabel.setText(
                variable.map(selected -> selected.definition.description()).orElse(""));
        variableButton.setAccessibleText(UiText.of("analysis.variable") + " " + variableLabel.getText());
        fileUnitField.setVisible(analysis.canStateUnit(analysis.variableName.get()));
        isShowingVariable = true;
        fileUnitComboBox.setValue(analysis.getStatedUnit(analysis.variableName.get()));
        isShowingVariable = false;
    }
}
