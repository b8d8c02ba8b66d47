package io.mapjoin.ui.clusterprofiles;

import atlantafx.base.theme.Styles;
import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.model.UiText;
import java.io.File;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.fxml.FXML;
import javafx.geometry.VPos;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The dialog for adding or editing a cluster profile. */
final class ClusterDialog {
    private final ClusterFormModel form;
    private final Dialog<ButtonType> dialog;

    @FXML
    private GridPane fieldGrid;

    private ClusterDialog(Node owner, ClusterFormModel form) {
        this.form = form;
        dialog = Dialogs.initDialog(owner, new Dialog<>());
        dialog.setTitle(UiText.of("common.product"));
        dialog.setHeaderText(UiText.of(form.isNew() ? "clusters.add.title" : "clusters.edit.title"));
        dialog.getDialogPane().setContent(Fxml.loadView(this));
        addFullWidthRow(createEditor(ClusterFormField.NAME));
        addFullWidthRow(createEditor(ClusterFormField.SITE_DIRECTORY, createSiteDirectoryButtons()));
        addTwoColumnRow(createEditor(ClusterFormField.NAME_NODE), createEditor(ClusterFormField.RESOURCE_MANAGER));
        addTwoColumnRow(
                createEditor(ClusterFormField.USER),
                createEditor(
                        ClusterFormField.KEYTAB,
                        createBrowseButton(ClusterFormField.KEYTAB, new FileChooser()::showOpenDialog)));
        addTwoColumnRow(createEditor(ClusterFormField.QUEUE), createEditor(ClusterFormField.MEMORY));
        addTwoColumnRow(createEditor(ClusterFormField.STAGING), createEditor(ClusterFormField.CLASS_PATH));
        VBox propertiesEditor = createEditor(ClusterFormField.PROPERTIES);
        propertiesEditor.getChildren().add(createErrorLabel(null));
        addFullWidthRow(propertiesEditor);
    }

    /** Displays the dialog for {@code form}. {@code onSaved} receives the name of the saved profile. */
    static void showDialog(Node owner, ClusterFormModel form, Consumer<String> onSaved) {
        new ClusterDialog(owner, form).openDialog(onSaved);
    }

    private void openDialog(Consumer<String> onSaved) {
        ButtonType saveButtonType = new ButtonType(UiText.of("clusters.save"), ButtonBar.ButtonData.OK_DONE);
        dialog.getDialogPane().getButtonTypes().addAll(saveButtonType, Dialogs.createCancelButtonType());
        Node saveButton = dialog.getDialogPane().lookupButton(saveButtonType);
        saveButton.setId("cluster-save");
        saveButton.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            if (!form.busyProperty().get()) {
                form.saveProfile(name -> {
                    dialog.close();
                    onSaved.accept(name);
                });
            }
        });
        dialog.setOnShown(
                event -> Platform.runLater(fieldGrid.lookup("#" + getNodeId(ClusterFormField.NAME))::requestFocus));
        dialog.show();
    }

    private void addFullWidthRow(Node editor) {
        fieldGrid.add(editor, 0, fieldGrid.getRowCount(), 2, 1);
    }

    private void addTwoColumnRow(Node leftEditor, Node rightEditor) {
        fieldGrid.addRow(fieldGrid.getRowCount(), leftEditor, rightEditor);
    }

    private VBox createEditor(ClusterFormField field, Node... buttons) {
        TextInputControl input = field == ClusterFormField.PROPERTIES ? new TextArea() : new TextField();
        input.setId(getNodeId(field));
        input.setPromptText(field.getHint());
        input.textProperty().bindBidirectional(form.textProperty(field));
        Label titleLabel = ControlFactory.createLabel(field.getTitle(), "stat-caption");
        titleLabel.setLabelFor(input);
        HBox.setHgrow(input, Priority.ALWAYS);
        HBox row = new HBox(input);
        row.getStyleClass().add("row");
        row.getChildren().addAll(buttons);
        Label errorLabel = createErrorLabel(field);
        errorLabel.visibleProperty().addListener((property, oldValue, hasError) -> {
            input.pseudoClassStateChanged(Styles.STATE_DANGER, hasError);
            if (hasError) {
                input.requestFocus();
            }
        });
        VBox editor = new VBox(3, titleLabel, row, errorLabel);
        GridPane.setValignment(editor, VPos.TOP);
        return editor;
    }

    private Label createErrorLabel(@Nullable ClusterFormField field) {
        Label label = ControlFactory.createLabel("", "field-error");
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        label.textProperty().bind(form.createErrorBinding(field));
        ControlFactory.bindVisibility(label, label.textProperty().isNotEmpty());
        label.visibleProperty()
                .addListener((property, oldValue, newValue) -> Platform.runLater(getWindow()::sizeToScene));
        return label;
    }

    private Node[] createSiteDirectoryButtons() {
        Node browseButton = createBrowseButton(ClusterFormField.SITE_DIRECTORY, new DirectoryChooser()::showDialog);
        return ClusterProfileRepository.findEnvironmentSiteDirectory()
                .map(directory -> new Node[] {
                    browseButton,
                    ControlFactory.createButton(
                            UiText.of("clusters.useEnvironment"),
                            () -> form.textProperty(ClusterFormField.SITE_DIRECTORY)
                                    .set(directory))
                })
                .orElse(new Node[] {browseButton});
    }

    private Node createBrowseButton(ClusterFormField field, Function<Window, @Nullable File> chooser) {
        return ControlFactory.createIconButton(Feather.FOLDER, UiText.of("clusters.browse"), () -> {
            File selectedFile = chooser.apply(getWindow());
            if (selectedFile != null) {
                form.textProperty(field).set(selectedFile.getPath());
            }
        });
    }

    private Window getWindow() {
        return dialog.getDialogPane().getScene().getWindow();
    }

    private static String getNodeId(ClusterFormField field) {
        return "cluster-" + field.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
