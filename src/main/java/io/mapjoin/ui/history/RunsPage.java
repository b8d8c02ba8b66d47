package io.mapjoin.ui.history;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.mapjoin.backend.remote.DetachedRunRepository;
import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.config.RunHistory;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** The page that lists runs and lets the user open, edit, rerun or resume them. */
public final class RunsPage {
    private static final DateTimeFormatter START_TIME_FORMAT =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT);

    private final VBox root;
    private final RunsModel model;
    private final TableView<RunsModel.Entry> table = new TableView<>();

    @FXML
    private StackPane contentPane;

    @FXML
    private HBox toolBar;

    @FXML
    private Button removeButton;

    @FXML
    private Button editButton;

    @FXML
    private Button rerunButton;

    @FXML
    private Button openButton;

    @FXML
    private Button killButton;

    @FXML
    private Button resumeButton;

    @FXML
    private Banner detailBanner;

    /** The actions on a run that other pages perform. */
    public interface RunActions {
        void openResult(String location, @Nullable String cluster);

        void editJob(JobSpec job);

        void rerunJob(JobSpec job);

        void resumeRun(DetachedRunRepository.DetachedRun run);
    }

    public RunsPage(RunsModel model, RunActions actions) {
        this.model = model;
        root = Fxml.loadView(this);
        table.setId("runs-table");
        table.setAccessibleText(UiText.of("studio.page.runs"));
        table.getStyleClass().addAll("data", "runs");
        table.setColumnResizePolicy(TableView.CONSTRAINED_RESIZE_POLICY_FLEX_LAST_COLUMN);
        addColumns();
        setButtonAction(
                openButton,
                entry -> actions.openResult(
                        entry.run().job().outputDirectory(), entry.run().job().cluster()));
        setButtonAction(editButton, entry -> actions.editJob(entry.run().job()));
        setButtonAction(rerunButton, entry -> actions.rerunJob(entry.run().job()));
        setButtonAction(removeButton, entry -> model.removeFromHistory(entry.run()));
        setButtonAction(resumeButton, entry -> actions.resumeRun(requireNonNull(entry.detachedRun())));
        setButtonAction(killButton, entry -> model.cancelDetachedRun(requireNonNull(entry.detachedRun())));
        ObservableValue<RunHistory.Status> status = table.getSelectionModel()
                .selectedItemProperty()
                .map(entry -> entry.run().status());
        ObservableValue<Boolean> detachedSelected =
                status.map(RunHistory.Status.DETACHED::equals).orElse(false);
        List.of(resumeButton, killButton).forEach(button -> ControlFactory.bindVisibility(button, detachedSelected));
        List.of(openButton, rerunButton, removeButton)
                .forEach(button -> ControlFactory.bindVisibility(button, detachedSelected.map(detached -> !detached)));
        openButton
                .disableProperty()
                .bind(status.map(runStatus -> runStatus != RunHistory.Status.DONE)
                        .orElse(true));
        toolBar.disableProperty()
                .bind(table.getSelectionModel().selectedItemProperty().isNull().or(model.cancelling));
        ControlFactory.setDefaultRowAction(table, openButton);
        Observables.runAndObserve(this::renderEntries, model.entries, model.loadError);
        // The table takes the focus, which would otherwise go to the button that removes a run.
        Observables.addChangeListener(
                () -> Platform.runLater(table::requestFocus), model.entries, root.visibleProperty());
        Observables.addChangeListener(
                this::updateDetailBanner, table.getSelectionModel().selectedItemProperty());
    }

    public Node getRoot() {
        return root;
    }

    private void setButtonAction(Button button, Consumer<RunsModel.Entry> action) {
        button.setOnAction(event -> action.accept(table.getSelectionModel().getSelectedItem()));
    }

    private void addColumns() {
        addColumn(
                "runs.started",
                140,
                run -> START_TIME_FORMAT.format(
                        Instant.ofEpochMilli(run.startedAtMillis()).atZone(ZoneId.systemDefault())));
        addColumn("runs.status", 130, run -> UiText.formatEnum("runs.status.", run.status()))
                .setCellFactory(column -> new StatusCell());
        addColumn(
                "join.side.weather",
                170,
                run -> UiText.formatFileNames(run.job().input().weather()));
        addColumn(
                "join.side.stations",
                150,
                run -> OutputPathGenerator.getFileName(run.job().input().stations()));
        addColumn("runs.target", 120, run -> requireNonNullElse(run.job().cluster(), UiText.of("join.thisComputer")));
        addNumericColumn(
                "runs.rows", 110, run -> UiText.formatCount(run.rowCounts().written()));
        addNumericColumn(
                "runs.matched",
                85,
                run -> UiText.formatPercent((double) run.rowCounts().matched()
                        / Math.max(1, run.rowCounts().read())));
        addNumericColumn("runs.time", 85, run -> UiText.formatDuration(Duration.ofMillis(run.durationMillis())));
        addColumn(
                "runs.output",
                170,
                run -> run.status() == RunHistory.Status.DONE
                        ? OutputPathGenerator.getFileName(run.job().outputDirectory())
                        : "");
    }

    private void addNumericColumn(String titleKey, double width, Function<RunHistory.Run, String> formatter) {
        addColumn(titleKey, width, run -> run.status() == RunHistory.Status.DONE ? formatter.apply(run) : "")
                .getStyleClass()
                .add("number");
    }

    private TableColumn<RunsModel.Entry, String> addColumn(
            String titleKey, double width, Function<RunHistory.Run, String> formatter) {
        TableColumn<RunsModel.Entry, String> column =
                ControlFactory.createColumn(titleKey, width, entry -> formatter.apply(entry.run()));
        column.setSortable(false);
        table.getColumns().add(column);
        return column;
    }

    private void renderEntries() {
        List<RunsModel.Entry> entries = model.entries.get();
        MapJoinException error = model.loadError.get();
        table.getItems().setAll(entries == null || error != null ? List.of() : entries);
        table.getSelectionModel().selectFirst();
        toolBar.setVisible(!table.getItems().isEmpty());
        if (error != null) {
            contentPane.getChildren().setAll(Placeholder.createErrorState(UiText.of("runs.unreadable"), error));
        } else if (entries == null) {
            contentPane.getChildren().setAll(Placeholder.createLoadingState(UiText.of("join.reading")));
        } else if (entries.isEmpty()) {
            contentPane
                    .getChildren()
                    .setAll(Placeholder.createEmptyState(
                            Feather.CLOCK, UiText.of("runs.empty"), UiText.of("runs.empty.text")));
        } else if (!contentPane.getChildren().contains(table)) {
            contentPane.getChildren().setAll(table);
        }
    }

    private void updateDetailBanner() {
        RunsModel.Entry entry = table.getSelectionModel().getSelectedItem();
        if (entry == null) {
            detailBanner.hide();
        } else if (entry.detachedRun() != null) {
            detailBanner.showMessage(
                    Banner.Severity.INFO,
                    UiText.of("runs.waiting", entry.detachedRun().applicationId()));
        } else if (entry.run().errorMessage() != null) {
            detailBanner.showMessage(Banner.Severity.DANGER, entry.run().errorMessage());
        } else if (entry.run().status() == RunHistory.Status.DONE) {
            detailBanner.showMessage(
                    Banner.Severity.SUCCESS,
                    UiText.of("runs.savedIn", entry.run().job().outputDirectory()));
        } else {
            detailBanner.hide();
        }
    }

    private static final class StatusCell extends TableCell<RunsModel.Entry, String> {
        @Override
        protected void updateItem(String statusText, boolean empty) {
            super.updateItem(statusText, empty);
            setGraphic(
                    empty
                            ? null
                            : ControlFactory.createLabel(
                                    statusText,
                                    "chip",
                                    getStatusStyleClass(getTableView()
                                            .getItems()
                                            .get(getIndex())
                                            .run()
                                            .status())));
        }

        private static String getStatusStyleClass(RunHistory.Status status) {
            return switch (status) {
                case DONE -> "success";
                case FAILED -> "danger";
                case CANCELLED -> "neutral";
                case DETACHED -> "accent";
            };
        }
    }
}
