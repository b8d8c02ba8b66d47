package io.mapjoin.ui.join;

import io.mapjoin.config.UserSettings;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.InputRole;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The page for editing a job. */
public final class JoinPage {
    private static final int MAX_DISPLAYED_RECENT_JOBS = 4;

    private final VBox root;
    private final JoinModel model;
    private final JobActions actions;
    private @Nullable MatchView matchView;
    private @Nullable AnalysisPane analysisPane;
    private final BooleanProperty conditionsVisible = new SimpleBooleanProperty();
    private final BooleanProperty exportVisible = new SimpleBooleanProperty();
    private boolean updatingTargets;

    @FXML
    private Label jobNameLabel;

    @FXML
    private ProgressIndicator busyIndicator;

    @FXML
    private Button openButton;

    @FXML
    private Button saveButton;

    @FXML
    private ComboBox<String> targetComboBox;

    @FXML
    private Button runButton;

    @FXML
    private GridPane panelGrid;

    @FXML
    private StackPane previewPane;

    @FXML
    private Banner outputBanner;

    @FXML
    private HBox outputRow;

    @FXML
    private Label outputLabel;

    @FXML
    private Label targetLabel;

    @FXML
    private TextField outputField;

    @FXML
    private Button browseButton;

    @FXML
    private Button browseClusterButton;

    @FXML
    private Button filterButton;

    @FXML
    private Button exportOptionsButton;

    @FXML
    private Button advancedButton;

    public JoinPage(JoinModel model, JobDocumentModel document, JobActions actions, Runnable onRun) {
        this.model = model;
        this.actions = actions;
        root = Fxml.loadView(this);
        VBox weatherView = new InputView(model, InputRole.WEATHER, actions).root;
        VBox stationsView = new InputView(model, InputRole.STATIONS, actions).root;
        // The input views precede the preview pane, because focus traversal follows the child order.
        GridPane.setColumnIndex(stationsView, 1);
        panelGrid.getChildren().addAll(0, List.of(weatherView, stationsView));
        jobNameLabel.textProperty().bind(document.displayNameProperty());
        ControlFactory.bindVisibility(busyIndicator, model.previewRunner.busyProperty());
        openButton.setOnAction(event -> actions.openJob());
        saveButton.setOnAction(event -> actions.saveJob());
        saveButton.disableProperty().bind(Bindings.not(model.completeProperty()));
        runButton.setOnAction(event -> onRun.run());
        targetLabel.setLabelFor(targetComboBox);
        targetComboBox.setConverter(ControlFactory.createDisplayConverter(
                cluster -> cluster.isEmpty() ? UiText.of("join.thisComputer") : cluster));
        Observables.runAndObserve(this::updateTargets, model.clusterNames, model.cluster);
        Observables.addChangeListener(this::applySelectedTarget, targetComboBox.valueProperty());
        outputLabel.setLabelFor(outputField);
        outputField.textProperty().bindBidirectional(model.output.locationText);
        ControlFactory.bindVisibility(outputRow, model.completeProperty());
        browseButton.setOnAction(event -> actions.chooseOutput());
        browseClusterButton.setOnAction(event -> actions.chooseOutputOnCluster());
        ControlFactory.bindVisibility(browseClusterButton, model.cluster.map(name -> !name.isEmpty()));
        root.getChildren().add(root.getChildren().indexOf(outputBanner), new LookupPane(model, actions));
        bindAnalysisPane();
        advancedButton.setOnAction(event -> actions.editAdvancedOptions());
        Observables.runAndObserve(this::updateAdvancedButton, model.baseJob, model.settingsModel.settingsProperty());
        Observables.runAndObserve(
                this::updateOutputBanner,
                model.output.validationError,
                model.output.overwrite,
                model.completeProperty());
        Observables.runAndObserve(
                this::updatePreviewPane,
                model.previewResult,
                model.weather.inputSelection,
                model.stations.inputSelection);
    }

    private void bindAnalysisPane() {
        ControlFactory.bindVisibility(filterButton, conditionsVisible.not());
        filterButton.disableProperty().bind(model.previewResult.map(result -> result.joinPreview() == null));
        filterButton.setOnAction(event -> {
            conditionsVisible.set(true);
            getOrCreateAnalysisPane().addCondition();
        });
        ControlFactory.bindVisibility(exportOptionsButton, exportVisible.not());
        exportOptionsButton.setOnAction(event -> {
            exportVisible.set(true);
            getOrCreateAnalysisPane().focusExportField();
        });
        Observables.runAndObserve(
                this::updateAnalysisVisibility,
                model.baseJob,
                model.outputFormat,
                model.exportFile.fileText,
                model.completeProperty());
        // The pane's banner also reports the errors of further tables, sites and validity periods.
        Observables.runAndObserve(
                () -> Optional.ofNullable(model.previewResult.get().analysisError())
                        .ifPresent(error -> getOrCreateAnalysisPane()),
                model.previewResult);
    }

    /** Shows the rows that the job uses. The export row remains while the user clears its fields. */
    private void updateAnalysisVisibility() {
        conditionsVisible.set(!model.baseJob.get().input().conditions().isEmpty());
        exportVisible.set((exportVisible.get() && model.completeProperty().get())
                || model.outputFormat.get() != PartFormat.TSV
                || !model.exportFile.fileText.get().isEmpty());
        if (conditionsVisible.get()
                || exportVisible.get()
                || !model.analysis.listSettings().isEmpty()) {
            getOrCreateAnalysisPane();
        }
    }

    private AnalysisPane getOrCreateAnalysisPane() {
        if (analysisPane == null) {
            analysisPane = new AnalysisPane(model, actions, conditionsVisible, exportVisible);
            ControlFactory.bindVisibility(analysisPane.root, model.completeProperty());
            root.getChildren().add(root.getChildren().indexOf(outputBanner), analysisPane.root);
        }
        return analysisPane;
    }

    public Node getRoot() {
        return root;
    }

    /**
     * Blocks mouse input while {@code running} is true. Disabling the page instead would restyle every node for a short
     * time.
     */
    public void bindRunningState(BooleanExpression running) {
        runButton.disableProperty().bind(model.runnableProperty().not().or(running));
        root.mouseTransparentProperty().bind(running);
    }

    private void updateTargets() {
        List<String> targets = Stream.of(List.of(""), model.clusterNames.get(), List.of(model.cluster.get()))
                .flatMap(List::stream)
                .distinct()
                .toList();
        updatingTargets = true;
        if (!targets.equals(targetComboBox.getItems())) {
            targetComboBox.getItems().setAll(targets);
        }
        targetComboBox.setValue(model.cluster.get());
        updatingTargets = false;
    }

    private void applySelectedTarget() {
        if (!updatingTargets) {
            model.cluster.set(targetComboBox.getValue());
        }
    }

    private void updateAdvancedButton() {

        advancedButton.setText(UiText.of(model.hasAdvancedOptions() ? "join.advanced.changed" : "join.advanced"));
    }

    private void updateOutputBanner() {
        OutputModel outputModel = model.output;
        MapJoinException error = model.completeProperty().get() ? outputModel.validationError.get() : null;
        outputField.pseudoClassStateChanged(PseudoClass.getPseudoClass("danger"), error != null);
        Button unusedNameButton = ControlFactory.createButton(
                UiText.of("join.output.newDirectory"),
                () -> outputModel.requestLocation(outputModel.requestedLocation.get(), false),
                "small");
        if (error != null && error.getCode() == ErrorCode.OUTPUT_EXISTS) {
            Button replaceButton = ControlFactory.createButton(
                    UiText.of("join.output.replace"), outputModel::enableOverwrite, "small");
            outputBanner.showMessage(
                    Banner.Severity.WARNING, UiText.of(error.getUserMessage()), replaceButton, unusedNameButton);
        } else if (error != null) {
            outputBanner.showMessage(Banner.Severity.DANGER, UiText.of(error.getUserMessage()), unusedNameButton);
        } else if (outputModel.overwrite.get()) {
            outputBanner.showMessage(Banner.Severity.INFO, UiText.of("join.output.replacing"), unusedNameButton);
        } else {
            outputBanner.hide();
        }
    }

    private void updatePreviewPane() {
        PreviewResult previewResult = model.previewResult.get();
        if (previewResult.joinPreview() != null) {
            Node view = getOrCreateMatchView().root;
            if (!previewPane.getChildren().contains(view)) {
                previewPane.getChildren().setAll(view);
            }
        } else if (!previewResult.keyAlternatives().isEmpty()) {
            previewPane
                    .getChildren()
                    .setAll(KeySuggestionViews.createAlternativesPane(previewResult.keyAlternatives(), model));
        } else {
            previewPane.getChildren().setAll(createPlaceholder(previewResult));
        }
    }

    private MatchView getOrCreateMatchView() {
        if (matchView == null) {
            matchView = new MatchView(model, actions);
        }
        return matchView;
    }

    private Node createPlaceholder(PreviewResult previewResult) {
        MapJoinException error = previewResult.error();
        if (model.weather.getFiles().isEmpty() && model.stations.getFiles().isEmpty()) {
            return createWelcomePane();
        } else if (!model.completeProperty().get()) {
            InputRole missingRole = model.weather.getFiles().isEmpty() ? InputRole.WEATHER : InputRole.STATIONS;
            return Placeholder.createEmptyState(
                    Feather.GIT_MERGE, UiText.formatEnum("join.next.", missingRole), UiText.of("join.next.text"));
        } else if (previewResult.isStationListTooBig()) {
            return Placeholder.createEmptyState(Feather.CPU, UiText.of("join.tooBig"), UiText.of("join.tooBig.text"));
        } else if (error != null && error.getScope() == ErrorScope.JOB) {
            return Placeholder.createErrorState(
                    UiText.of("join.noPreview"),
                    error,
                    ControlFactory.createButton(UiText.of("join.reload"), model::refreshPreview));
        }
        return previewResult.hasBlockingError()
                ? Placeholder.createEmptyState(
                        Feather.GIT_MERGE, UiText.of("join.noPreview"), UiText.of("join.noPreview.text"))
                : Placeholder.createEmptyState(Feather.GIT_MERGE, UiText.of("join.matching"), "");
    }

    private Node createWelcomePane() {
        Button sampleButton = ControlFactory.createButton(
                Feather.PLAY_CIRCLE, UiText.of("join.sample"), actions::openSampleJob, "accent");
        sampleButton.setId("try-sample");
        VBox welcomePane = Placeholder.createEmptyState(
                Feather.GIT_MERGE,
                UiText.of("join.welcome"),
                UiText.of("join.welcome.text"),
                sampleButton,
                ControlFactory.createButton(UiText.of("join.openJob"), actions::openJob));
        List<String> recentJobs =
                model.settingsModel.getSettings().getRecentLocations(UserSettings.RecentListType.JOBS);
        if (!recentJobs.isEmpty()) {
            welcomePane
                    .getChildren()
                    .add(RecentLinks.of(recentJobs, MAX_DISPLAYED_RECENT_JOBS, file -> actions.openJob(Path.of(file))));
        }
        return welcomePane;
    }
}
