package io.mapjoin.ui.progress;

import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.Progress;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Hyperlink;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.apache.commons.lang3.StringUtils;
import org.kordamp.ikonli.feather.Feather;

/** The page that displays the progress or the failure of a run. */
public final class RunPage {
    private static final String UNKNOWN_VALUE_TEXT = "–";

    private final VBox root;
    private final RunModel model;
    private final TaskRunner exportRunner;

    @FXML
    private Label titleLabel;

    @FXML
    private Label jobSummaryLabel;

    @FXML
    private Button detachButton;

    @FXML
    private Button cancelButton;

    @FXML
    private VBox progressPane;

    @FXML
    private StackPane failurePane;

    @FXML
    private Label phaseLabel;

    @FXML
    private Label bytesLabel;

    @FXML
    private ProgressBar progressBar;

    @FXML
    private Label elapsedTimeLabel;

    @FXML
    private Label remainingTimeLabel;

    @FXML
    private Label throughputLabel;

    @FXML
    private HBox applicationPane;

    @FXML
    private Label applicationIdLabel;

    @FXML
    private Label applicationStateLabel;

    @FXML
    private Label diagnosticsLabel;

    @FXML
    private Hyperlink trackingLink;

    @FXML
    private HBox countersPane;

    @FXML
    private Label readCountLabel;

    @FXML
    private Label matchedCountLabel;

    @FXML
    private Label unmatchedCountLabel;

    @FXML
    private Label rejectedCountLabel;

    @FXML
    private Label writtenCountLabel;

    @FXML
    private ListView<String> logView;

    public RunPage(RunModel model, NotificationModel notificationModel, Runnable onRerun, Consumer<String> linkOpener) {
        this.model = model;
        exportRunner = model.exportModel.exportRunner;
        root = Fxml.loadView(this);
        cancelButton.setOnAction(event -> model.cancelRun());
        detachButton.setOnAction(event -> model.detachRun());
        cancelButton.disableProperty().bind(model.stateProperty().isNotEqualTo(RunModel.State.RUNNING));
        detachButton.disableProperty().bind(cancelButton.disableProperty());
        for (Node node : List.of(cancelButton, progressPane, countersPane)) {
            ControlFactory.bindVisibility(node, model.activeProperty());
        }
        ControlFactory.bindVisibility(failurePane, model.stateProperty().isEqualTo(RunModel.State.FAILED));
        ControlFactory.bindVisibility(applicationPane, model.progress.map(progress -> progress.application() != null));
        ControlFactory.bindVisibility(
                detachButton,
                applicationPane
                        .visibleProperty()
                        .and(model.activeProperty())
                        .and(exportRunner.busyProperty().not()));
        trackingLink.setOnAction(event -> linkOpener.accept(getTrackingUrl()));
        logView.setItems(model.logLines);
        model.logLines.subscribe(this::scrollLogToEnd);
        // The failure pane reduces the height of the log view.
        Observables.addChangeListener(this::scrollLogToEnd, logView.heightProperty());
        Observables.runAndObserve(() -> renderState(notificationModel, onRerun), model.stateProperty());
        Observables.runAndObserve(
                this::renderProgress,
                model.progress,
                model.elapsed,
                model.stateProperty(),
                exportRunner.busyProperty());
    }

    public Node getRoot() {
        return root;
    }

    private void scrollLogToEnd() {
        // Scrolling is deferred, because the list view has not yet processed the change.
        Platform.runLater(() -> {
            if (logView.getSelectionModel().isEmpty()) {
                logView.scrollTo(model.logLines.size() - 1);
            }
        });
    }

    private void renderState(NotificationModel notificationModel, Runnable onRerun) {
        if (model.stateProperty().get() == RunModel.State.IDLE) {
            return;
        }
        JobSpec job = model.getJob();
        MapJoinException error = model.getError();
        titleLabel.setText(UiText.of(error == null ? "run.title" : "run.title.failed"));
        jobSummaryLabel.setText(UiText.of(
                "run.subject",
                UiText.formatFileNames(job.input().weather()),
                OutputPathGenerator.getFileName(job.input().stations()),
                OutputPathGenerator.getFileName(job.outputDirectory())));
        if (error != null) {
            Button backButton = ControlFactory.createButton(
                    Feather.ARROW_LEFT, UiText.of("run.back"), model::dismissFailure, "accent");
            Runnable copyDiagnostics = () -> {
                ControlFactory.copyToClipboard(model.formatDiagnostics());
                notificationModel.showToast("run.copied");
            };
            failurePane
                    .getChildren()
                    .setAll(Placeholder.createErrorState(
                            UiText.of("run.failed"),
                            error,
                            backButton,
                            ControlFactory.createButton(Feather.ROTATE_CW, UiText.of("run.retry"), onRerun),
                            ControlFactory.createButton(Feather.COPY, UiText.of("run.copy"), copyDiagnostics)));
            backButton.requestFocus();
        }
    }

    private void renderProgress() {
        elapsedTimeLabel.setText(UiText.formatDuration(model.elapsed.get()));
        renderJoinProgress();
        if (exportRunner.hasRunningTask()) {
            phaseLabel.setText(UiText.of("result.export.running"));
            progressBar.setProgress(exportRunner.progress.get());
            bytesLabel.setText(
                    OutputPathGenerator.getFileName(model.getJob().analysis().exportFile()));
            remainingTimeLabel.setText(UNKNOWN_VALUE_TEXT);
            throughputLabel.setText(UNKNOWN_VALUE_TEXT);
        }
    }

    private void renderJoinProgress() {
        Progress progress = model.progress.get();
        boolean totalKnown = progress.totalBytes() > 0;
        double completedFraction =
                totalKnown ? Math.min(1, (double) progress.processedBytes() / progress.totalBytes()) : 0;
        phaseLabel.setText(
                switch (model.stateProperty().get()) {
                    case CANCELLING -> UiText.of("run.cancelling");
                    case DETACHING -> UiText.of("run.detaching");
                    default -> UiText.of(progress.phase().toMessage());
                });
        progressBar.setProgress(
                totalKnown || !model.activeProperty().get()
                        ? completedFraction
                        : ProgressIndicator.INDETERMINATE_PROGRESS);
        bytesLabel.setText(
                totalKnown
                        ? UiText.of(
                                "run.bytes",
                                UiText.formatBytes(progress.processedBytes()),
                                UiText.formatBytes(progress.totalBytes()),
                                UiText.formatPercent(completedFraction))
                        : "");

        remainingTimeLabel.setText(model.getThroughputEstimator()
                .estimateRemainingTime()
                .map(UiText::formatDuration)
                .orElse(UNKNOWN_VALUE_TEXT));
        OptionalLong rowsPerSecond = model.getThroughputEstimator().computeRowsPerSecond();
        throughputLabel.setText(
                rowsPerSecond.isPresent() ? UiText.formatCount(rowsPerSecond.getAsLong()) : UNKNOWN_VALUE_TEXT);
        RowCounts rowCounts = progress.rowCounts();
        readCountLabel.setText(UiText.formatCount(rowCounts.read()));
        matchedCountLabel.setText(UiText.formatCount(rowCounts.matched()));
        unmatchedCountLabel.setText(UiText.formatCount(rowCounts.unmatched()));
        rejectedCountLabel.setText(UiText.formatCount(rowCounts.rejected()));
        writtenCountLabel.setText(UiText.formatCount(rowCounts.written()));
        Progress.Application application = progress.application();
        if (application != null) {
            applicationIdLabel.setText(application.id());
            applicationStateLabel.setText(application.state());
            diagnosticsLabel.setText(StringUtils.normalizeSpace(application.diagnostics()));
            trackingLink.setVisible(!getTrackingUrl().isEmpty());
        }
    }

    /**
     * Returns the tracking URL if it uses HTTP or HTTPS, otherwise an empty string. The cluster supplies the URL, and
     * the operating system would open any scheme.
     */
    private String getTrackingUrl() {
        return Optional.ofNullable(model.progress.get().application())
                .map(Progress.Application::trackingUrl)
                .filter(url -> url.matches("https?://\\S+"))
                .orElse("");
    }
}
