package io.mapjoin.ui.result;

import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.FxDialogService;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.table.ResultTable;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.Button;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The page that displays a completed result. Its methods must be called on the FX thread. */
public final class ResultPage {

    private final StackPane root = new StackPane();
    /** Displays the empty, loading or error state while no result is open. */
    private final VBox placeholderPane = new VBox();

    private final TaskRunner openRunner;
    private final TaskExecutor executor;
    private final Consumer<String> linkOpener;
    /** Delay before the spinner is displayed. Most results open sooner and never display it. */
    private final PauseTransition spinnerDelay = new PauseTransition(Duration.millis(500));

    private final Runnable onChooseResult;

    private final ObjectProperty<@Nullable ResultSessionModel> currentSession = new SimpleObjectProperty<>();
    private final ResultView view;

    public ResultPage(
            TaskExecutor executor, Consumer<String> linkOpener, Runnable onChooseResult, Consumer<JobSpec> onEditJob) {
        this.executor = executor;
        this.linkOpener = linkOpener;
        openRunner = new TaskRunner(executor);
        this.onChooseResult = onChooseResult;

        placeholderPane.getStyleClass().add("page");
        placeholderPane.visibleProperty().bind(currentSession.isNull());
        view = new ResultView(createOpenButton(), onEditJob);
        view.root.visibleProperty().bind(currentSession.isNotNull());
        root.getChildren().addAll(placeholderPane, view.root);
        root.getStyleClass().add("result-page");
        root.getStylesheets()
                .add(Objects.requireNonNull(ResultPage.class.getResource("result.css"))
                        .toExternalForm());
        spinnerDelay.setOnFinished(event -> {
            if (openRunner.busyProperty().get()) {
                showPlaceholder(Placeholder.createLoadingState(
                        UiText.of("explore.opening"),
                        ControlFactory.createButton(UiText.of("common.cancel"), this::closeResult)));
            }
        });
        closeResult();
    }

    public Region getRoot() {
        return root;
    }

    public Optional<Report> findReport() {
        return Optional.ofNullable(currentSession.get()).map(ResultSessionModel::getReport);
    }

    /** Returns the open result's job with the conditions, units and summary that the user has set since. */
    public Optional<JobSpec> findEditedJob() {
        return Optional.ofNullable(currentSession.get()).map(session -> session.analysis.toJob());
    }

    /**
     * Opens the result at {@code location} in the background.
     *
     * @param cluster the cluster profile name or site configuration directory used to access a remote {@code location}
     */
    public void openResult(String location, @Nullable String cluster) {
        releaseSession();
        placeholderPane.getChildren().clear();
        spinnerDelay.playFromStart();
        openRunner.startTask(
                () -> loadTable(ResultDirectory.open(location, cluster)),
                this::showResult,
                error -> showPlaceholder(Placeholder.createErrorState(
                        UiText.of("explore.unreadable"),
                        error,
                        ControlFactory.createButton(UiText.of("explore.retry"), () -> openResult(location, cluster)),
                        createOpenButton())));
    }

    /** Cancels the result's background tasks, deletes its temporary files and displays the empty state. */
    public void closeResult() {
        releaseSession();
        showPlaceholder(Placeholder.createEmptyState(
                Feather.GRID, UiText.of("explore.empty"), UiText.of("explore.empty.text"), createOpenButton()));
    }

    private void releaseSession() {
        openRunner.cancel();
        ResultSessionModel session = currentSession.get();
        if (session != null) {
            currentSession.set(null);
            view.releaseResult();
            session.close();
        }
    }

    private Button createOpenButton() {
        return ControlFactory.createButton(Feather.FOLDER, UiText.of("explore.open"), onChooseResult);
    }

    private void showPlaceholder(VBox placeholder) {
        placeholder.getStyleClass().add("panel");
        VBox.setVgrow(placeholder, Priority.ALWAYS);
        placeholderPane.getChildren().setAll(ResultView.createHeader(), placeholder);
    }

    /**
     * Builds the table for {@code directory}. This runs off the FX thread, so it must not modify the page's scene
     * graph.
     */
    private ResultTable loadTable(ResultDirectory directory) {
        return new ResultTable(new ResultSessionModel(
                executor, new FxDialogService(root), linkOpener, directory, new ResultQueryService(directory)));
    }

    private void showResult(ResultTable table) {
        view.showResult(table);
        currentSession.set(table.model.session);
        // The table is not in the scene graph, and cannot take the focus, until the tab pane has a skin.
        root.applyCss();
        table.pagedTable.table.requestFocus();
    }
}
