package io.mapjoin.ui.result.export;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.export.ExportFormat;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.export.ExportSummary;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.controls.FxDialogService;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.AnalysisModel.TableKind;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.io.File;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.event.ActionEvent;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Dialog;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.RadioButton;
import javafx.scene.control.TextField;
import javafx.stage.FileChooser;
import org.jspecify.annotations.Nullable;

/** The dialog that collects the export options and stays open while the export runs. */
public final class ExportDialog {
    private final Dialog<ButtonType> dialog;
    private final ExportModel model;
    private final Button cancelButton;

    @FXML
    private Node form;

    @FXML
    private RadioButton fullResultRadio;

    @FXML
    private RadioButton currentViewRadio;

    @FXML
    private Node valueChoices;

    @FXML
    private RadioButton parsedValuesRadio;

    @FXML
    private CheckBox formulaGuardCheckBox;

    @FXML
    private ComboBox<ExportFormat> formatComboBox;

    @FXML
    private TextField fileField;

    @FXML
    private ProgressBar progressBar;

    @FXML
    private Banner banner;

    private ExportDialog(
            Node owner,
            ResultSessionModel session,
            ExportRequest shownRequest,
            String fileSuffix,
            @Nullable TableKind tableKind) {
        dialog = Dialogs.initDialog(owner, new Dialog<>());
        model = new ExportModel(
                new FxDialogService(dialog.getDialogPane()), session, shownRequest, fileSuffix, tableKind);
        dialog.setTitle(UiText.of("common.product"));
        dialog.setHeaderText(UiText.of("export.dialog.title"));
        dialog.getDialogPane().setContent(Fxml.loadView(this));
        ButtonType exportButtonType = new ButtonType(UiText.of("export.dialog.start"), ButtonBar.ButtonData.OK_DONE);
        ButtonType cancelButtonType = Dialogs.createCancelButtonType();
        dialog.getDialogPane().getButtonTypes().addAll(exportButtonType, cancelButtonType);
        cancelButton = (Button) dialog.getDialogPane().lookupButton(cancelButtonType);
        dialog.setOnHidden(event -> model.exportRunner.cancel());
        Node exportButton = dialog.getDialogPane().lookupButton(exportButtonType);
        exportButton.setId("export-go");
        exportButton
                .disableProperty()
                .bind(model.exportRunner.busyProperty().or(model.contentError.isNotEqualTo(Optional.empty())));
        exportButton.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            model.startExport(this::showSuccess);
        });
        bindContentControls();
        bindFileControls();
    }

    /** Shows the dialog for a view of the result's rows. It also offers the whole result, and raw or parsed values. */
    public static void showForRows(Node owner, ResultSessionModel session, ExportRequest shownRequest) {
        new ExportDialog(owner, session, shownRequest, "", TableKind.ROWS).show();
    }

    /** Shows the dialog for a derived table. {@code fileSuffix}, such as {@code -summary}, extends the file name. */
    public static void showForTable(
            Node owner, ResultSessionModel session, ExportRequest shownRequest, String fileSuffix) {
        new ExportDialog(owner, session, shownRequest, fileSuffix, null).show();
    }

    /** Shows the dialog for a summary or a pivot, and makes a completed export the export of the result's job. */
    public static void showForTable(
            Node owner,
            ResultSessionModel session,
            ExportRequest shownRequest,
            String fileSuffix,
            TableKind tableKind) {
        new ExportDialog(owner, session, shownRequest, fileSuffix, tableKind).show();
    }

    private void bindContentControls() {
        currentViewRadio.setText(describeSize("export.dialog.view", model.shownRequest));
        currentViewRadio.setSelected(true);
        if (model.fullRequest != null) {
            fullResultRadio.setText(describeSize("export.dialog.all", model.fullRequest));
        }
        setDisplayed(fullResultRadio, model.fullRequest != null);
        model.exportsFullResult.bind(fullResultRadio.selectedProperty());
        setDisplayed(valueChoices, model.offersRawValues());
        parsedValuesRadio.selectedProperty().bindBidirectional(model.parsesValues);
    }

    private static String describeSize(String messageKey, ExportRequest request) {
        return UiText.of(
                messageKey,
                request.relation().rows().getRowCount(),
                request.columnIndexes().size());
    }

    private static void setDisplayed(Node node, boolean isDisplayed) {
        node.setVisible(isDisplayed);
        node.setManaged(isDisplayed);
    }

    private void bindFileControls() {
        formulaGuardCheckBox.selectedProperty().bindBidirectional(model.guardsFormulas);
        // Only CSV and TSV lack a text type.
        formulaGuardCheckBox
                .disableProperty()
                .bind(model.format.isNotEqualTo(ExportFormat.CSV).and(model.format.isNotEqualTo(ExportFormat.TSV)));
        formatComboBox.getItems().setAll(ExportFormat.values());
        formatComboBox.setConverter(ControlFactory.createDisplayConverter(ExportDialog::getFormatName));
        formatComboBox.valueProperty().bindBidirectional(model.format);
        fileField.textProperty().bindBidirectional(model.filePath);
        form.disableProperty().bind(model.exportRunner.busyProperty());
        progressBar.visibleProperty().bind(model.exportRunner.busyProperty());
        progressBar.progressProperty().bind(model.exportRunner.progress);
        Observables.addChangeListener(this::updateErrorBanner, model.exportRunner.error, model.contentError);
    }

    private static String getFormatName(ExportFormat format) {
        return switch (format) {
            case CSV, TSV -> format.name();
            case XLSX -> "Excel";
            case PARQUET -> "Parquet";
            case GEOJSON -> "GeoJSON";
        };
    }

    /** Resizes the dialog to its content. Otherwise a banner would push the buttons out of the visible area. */
    private void resizeToContent() {
        dialog.getDialogPane().getScene().getWindow().sizeToScene();
    }

    private void updateErrorBanner() {
        Optional<MapJoinException> contentError = model.contentError.get();
        MapJoinException error = model.exportRunner.error.get();
        if (contentError.isPresent()) {
            banner.showMessage(
                    Banner.Severity.WARNING, UiText.of(contentError.get().getUserMessage()));
        } else if (error != null) {
            banner.showMessage(Banner.Severity.DANGER, UiText.of(error.getUserMessage()));
        } else {
            banner.hide();
        }
        resizeToContent();
    }

    private void showSuccess(Path targetFile, ExportSummary summary) {
        Message doneMessage = Message.of("result.export.done", summary.rowCount(), targetFile.toString());
        banner.showMessage(
                Banner.Severity.SUCCESS,
                Stream.concat(Stream.of(doneMessage), summary.listNotes().stream())
                        .map(UiText::of)
                        .collect(Collectors.joining("\n")),
                ControlFactory.createButton(
                        UiText.of("export.dialog.openDirectory"), () -> model.openDirectory(targetFile)));
        cancelButton.setText(UiText.of("common.close"));
        resizeToContent();
    }

    @FXML
    void browseForFile() {
        FileChooser chooser = new FileChooser();
        File enteredFile = new File(model.filePath.get()).getAbsoluteFile();
        chooser.setInitialFileName(enteredFile.getName());
        if (enteredFile.getParentFile() != null && enteredFile.getParentFile().isDirectory()) {
            chooser.setInitialDirectory(enteredFile.getParentFile());
        }
        File selectedFile = chooser.showSaveDialog(form.getScene().getWindow());
        if (selectedFile != null) {
            model.filePath.set(selectedFile.toString());
        }
    }

    public void show() {
        dialog.show();
    }
}
