package io.mapjoin.ui.join;

import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.model.UiText;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.controlsfx.control.PropertySheet;
import org.controlsfx.property.editor.PropertyEditor;

/** A dialog that edits the advanced job options in a property sheet. */
final class AdvancedDialog {
    private final Dialog<ButtonType> dialog;
    private final ButtonType applyButtonType =
            new ButtonType(UiText.of("join.advanced.apply"), ButtonBar.ButtonData.OK_DONE);

    AdvancedDialog(Node owner, AdvancedModel model) {
        PropertySheet sheet = new PropertySheet();
        sheet.setModeSwitcherVisible(false);
        sheet.setSearchBoxVisible(false);
        sheet.setPropertyEditorFactory(item -> (SettingItem<?>) item);
        sheet.getItems()
                .addAll(
                        createIntegerSetting(model.threadCount, "join.advanced.threads.help"),
                        createIntegerSetting(model.splitMegabytes, "join.advanced.split.help"),
                        createIntegerSetting(model.heapMegabytes, "join.advanced.heap.help"),
                        createTextSetting(
                                "join.advanced.minMatched", "join.advanced.minMatched.help", model.minMatchedPercent),
                        new SettingItem<>(
                                "join.advanced.duplicates",
                                "join.advanced.duplicates.help",
                                model.duplicates,
                                createPolicyComboBox(model.duplicates)),
                        createExactKeysSetting(model.exactKeys));
        TextArea propertiesArea = new TextArea();
        propertiesArea.setId("advanced-properties");
        propertiesArea.getStyleClass().add("mono");
        propertiesArea.setPrefRowCount(5);
        propertiesArea.setPromptText("mapreduce.job.reduces=4");
        propertiesArea.textProperty().bindBidirectional(model.properties);
        Label propertiesLabel = ControlFactory.createLabel(UiText.of("join.advanced.properties"));
        propertiesLabel.setLabelFor(propertiesArea);
        Label errorLabel = ControlFactory.createLabel("", "danger");
        errorLabel.textProperty().bind(model.validationMessage);
        VBox content = new VBox(sheet, propertiesLabel, propertiesArea, errorLabel);
        content.getStyleClass().add("advanced");

        dialog = Dialogs.createTextDialog(owner, UiText.of("join.advanced.title"), "");
        dialog.getDialogPane().setContent(content);
        dialog.getDialogPane().getButtonTypes().addAll(applyButtonType, Dialogs.createCancelButtonType());
        dialog.getDialogPane()
                .lookupButton(applyButtonType)
                .disableProperty()
                .bind(model.validationMessage.isNotEmpty());
    }

    void show(Runnable onApplied) {
        dialog.setOnHidden(event -> {
            if (applyButtonType.equals(dialog.getResult())) {
                onApplied.run();
            }
        });
        dialog.show();
    }

    private static ComboBox<DuplicateKeyPolicy> createPolicyComboBox(Property<DuplicateKeyPolicy> policy) {
        ComboBox<DuplicateKeyPolicy> comboBox =
                new ComboBox<>(FXCollections.observableArrayList(DuplicateKeyPolicy.values()));
        comboBox.setConverter(
                ControlFactory.createDisplayConverter(value -> UiText.formatEnum("join.duplicates.", value)));
        comboBox.valueProperty().bindBidirectional(policy);
        return comboBox;
    }

    private static SettingItem<String> createIntegerSetting(
            AdvancedModel.BoundedIntegerField integerField, String helpKey) {
        return createTextSetting(integerField.key(), helpKey, integerField.text());
    }

    private static SettingItem<String> createTextSetting(String key, String helpKey, StringProperty value) {
        TextField field = new TextField();
        field.setPromptText(UiText.of(helpKey));
        field.textProperty().bindBidirectional(value);
        return new SettingItem<>(key, helpKey, value, field);
    }

    private static SettingItem<Boolean> createExactKeysSetting(BooleanProperty value) {
        String helpKey = "join.advanced.exact.help";
        CheckBox checkBox = new CheckBox(UiText.of(helpKey));
        checkBox.selectedProperty().bindBidirectional(value);
        return new SettingItem<>("join.advanced.exact", helpKey, value, checkBox);
    }

    /** A property sheet item and its editor. The {@code editor} is already bound to {@code value}. */
    private record SettingItem<T>(String key, String helpKey, Property<T> value, Control editor)
            implements PropertySheet.Item, PropertyEditor<Object> {
        SettingItem {
            editor.setId(key.substring(key.indexOf('.') + 1).replace('.', '-'));
            editor.setAccessibleText(UiText.of(key));
        }

        @Override
        public Class<?> getType() {
            return value.getValue().getClass();
        }

        @Override
        public String getCategory() {
            return "";
        }

        @Override
        public String getName() {
            return UiText.of(key);
        }

        @Override
        public String getDescription() {
            return UiText.of(helpKey);
        }

        @Override
        public T getValue() {
            return value.getValue();
        }

        @Override
        @SuppressWarnings("unchecked") // The sheet only passes values that getValue returned.
        public void setValue(Object newValue) {
            value.setValue((T) newValue);
        }

        @Override
        public Optional<ObservableValue<?>> getObservableValue() {
            return Optional.of(value);
        }

        @Override
        public Node getEditor() {
            StackPane container = new StackPane(editor);
            container.setAlignment(Pos.CENTER_LEFT);
            return container;
        }
    }
}
