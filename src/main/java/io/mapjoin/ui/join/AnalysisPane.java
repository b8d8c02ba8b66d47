package io.mapjoin.ui.join;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.ConditionSample;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.conditions.ConditionBar;
import io.mapjoin.ui.conditions.ValueSuggester;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The rows for a job's conditions and for its output format and export. Each is hidden until it is used. */
final class AnalysisPane {
    /** The limit on an error message, which may list hundreds of valid column names. */
    private static final int MAX_MESSAGE_LENGTH = 400;

    final VBox root;
    private final JoinModel model;
    private final ConditionBar conditionBar;
    /** The sample for value suggestions, which is read on first use after each preview. */
    private volatile Supplier<ConditionSample> sampleSupplier;

    @FXML
    private Banner banner;

    @FXML
    private HBox conditionRow;

    @FXML
    private Label passedRowsLabel;

    @FXML
    private HBox settingRow;

    @FXML
    private FlowPane settingChips;

    @FXML
    private HBox exportRow;

    @FXML
    private ToggleGroup formatGroup;

    @FXML
    private Label exportLabel;

    @FXML
    private TextField exportField;

    @FXML
    private Button browseExportButton;

    AnalysisPane(
            JoinModel model,
            JobActions actions,
            ObservableValue<Boolean> conditionsVisible,
            ObservableValue<Boolean> exportVisible) {
        this.model = model;
        root = Fxml.loadView(this);
        sampleSupplier = createSampleSupplier();
        conditionBar = new ConditionBar(
                "job-conditions",
                model.executor,
                model.previewResult
                        .map(PreviewResult::joinPreview)
                        .map(preview -> preview.conditions().schema()),
                model.analysis.conditions,
                this::suggestValues);
        HBox.setHgrow(conditionBar, Priority.ALWAYS);
        conditionRow.getChildren().add(1, conditionBar);
        ControlFactory.bindVisibility(conditionRow, conditionsVisible);
        ControlFactory.bindVisibility(settingRow, Bindings.isNotEmpty(settingChips.getChildren()));
        ControlFactory.bindVisibility(exportRow, exportVisible);

        ControlFactory.bindToggleGroup(formatGroup, List.of(PartFormat.TSV, PartFormat.PARQUET), model.outputFormat);
        exportLabel.setLabelFor(exportField);
        exportField.textProperty().bindBidirectional(model.exportFile.fileText);
        browseExportButton.setOnAction(event -> actions.chooseExportDirectory());

        Observables.runAndObserve(this::updateSettingChips, model.baseJob);
        Observables.runAndObserve(this::renderPreview, model.previewResult);
        Observables.runAndObserve(this::updateBanner, model.previewResult, model.exportFile.validationError);
    }

    /** Opens the editor for a new condition. */
    void addCondition() {
        ((ButtonBase) conditionBar.lookup("#job-conditions-add")).fire();
    }

    void focusExportField() {
        exportField.requestFocus();
    }

    private Supplier<ConditionSample> createSampleSupplier() {
        JobSpec job = model.buildJobSpec();
        AtomicReference<@Nullable ConditionSample> cachedSample = new AtomicReference<>();
        return () -> requireNonNull(cachedSample.updateAndGet(
                sample -> sample == null ? model.previewService.loadConditionSample(job) : sample));
    }

    private List<String> suggestValues(Variable variable) {
        ConditionSample sample = sampleSupplier.get();
        return ValueSuggester.suggestValues(
                sample.schema(),
                List.of(FieldBatch.of(sample.rows(), sample.schema().getColumnCount())),
                variable);
    }

    private void updateSettingChips() {
        settingChips
                .getChildren()
                .setAll(model.analysis.listSettings().stream()
                        .map(AnalysisPane::createChip)
                        .toList());
    }

    private static Node createChip(JobAnalysisModel.Setting setting) {
        HBox chip = new HBox(ControlFactory.createLabel(setting.text()));
        chip.getStyleClass().add("setting-chip");
        Optional.ofNullable(setting.removeAction())
                .ifPresent(action -> chip.getChildren()
                        .add(ControlFactory.createIconButton(
                                Feather.X, UiText.of("jobanalysis.remove", setting.text()), action)));
        return chip;
    }

    private void renderPreview() {
        sampleSupplier = createSampleSupplier();
        passedRowsLabel.setText(Optional.ofNullable(model.previewResult.get().joinPreview())
                .map(JoinPreview::conditions)
                .filter(conditions -> conditions.sampledRowCount() > 0)
                .map(conditions ->
                        UiText.of("jobanalysis.passed", conditions.passedRowCount(), conditions.sampledRowCount()))
                .orElse(""));
    }

    private void updateBanner() {
        MapJoinException exportError = model.exportFile.validationError.get();
        exportField.pseudoClassStateChanged(PseudoClass.getPseudoClass("danger"), exportError != null);
        Optional.ofNullable(model.previewResult.get().analysisError())
                .or(() -> Optional.ofNullable(exportError))
                .ifPresentOrElse(
                        error -> banner.showMessage(
                                Banner.Severity.DANGER,
                                StringUtils.abbreviate(UiText.of(error.getUserMessage()), MAX_MESSAGE_LENGTH)),
                        banner::hide);
    }
}
