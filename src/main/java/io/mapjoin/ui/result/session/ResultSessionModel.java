package io.mapjoin.ui.result.session;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.query.QueryFilter;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.conditions.ValueSuggester;
import io.mapjoin.ui.model.DialogService;
import io.mapjoin.ui.model.UiText;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** State shared by the tabs of one open result: its directory, query service and analysis settings. */
public final class ResultSessionModel {
    /** The minimum download size that needs confirmation. A smaller download takes less time than the prompt. */
    private static final long DOWNLOAD_CONFIRMATION_BYTES = 100_000_000;

    private static final int MAX_SUGGESTED_TEXT_COUNT = 10_000;

    public final TaskExecutor executor;
    public final ResultDirectory directory;
    public final ResultQueryService queryService;
    public final AnalysisModel analysis;

    /** Opens a URI with the desktop's default application. */
    public final Consumer<String> linkOpener;

    /** Whether the selected tab fills the page, without the header and the tiles. */
    public final BooleanProperty contentMaximized = new SimpleBooleanProperty();

    private final ResultSample sample;
    private final DialogService dialogs;
    private final List<TaskRunner> taskRunners = new ArrayList<>();
    private final TaskRunner variableRunner;
    private volatile Schema currentSchema;
    private volatile boolean downloadAccepted;
    private boolean areVariablesLoaded;
    private boolean warmUpStarted;

    /** Creates a session for the result in {@code directory}. The session closes {@code queryService}. */
    public ResultSessionModel(
            TaskExecutor executor,
            DialogService dialogs,
            Consumer<String> linkOpener,
            ResultDirectory directory,
            ResultQueryService queryService) {
        this.executor = executor;
        this.dialogs = dialogs;
        this.linkOpener = linkOpener;
        this.directory = directory;
        this.queryService = queryService;
        Schema resultSchema = directory.getSchema();
        sample = ResultSample.read(directory.getRowSource(), resultSchema.getColumnCount());
        analysis = new AnalysisModel(getReport().job(), resultSchema);
        analysis.addOccurringVariables(sample.findOccurringNames(resultSchema));
        areVariablesLoaded = sample.isComplete();
        variableRunner = createTaskRunner();
        currentSchema = analysis.schema.getValue();
        analysis.filter.subscribe((oldFilter, filter) -> currentSchema = filter.schema());
    }

    public Report getReport() {
        return directory.getReport();
    }

    /** Creates a task runner that is cancelled when this session is closed. */
    public TaskRunner createTaskRunner() {
        TaskRunner taskRunner = new TaskRunner(executor);
        taskRunners.add(taskRunner);
        return taskRunner;
    }

    /**
     * Returns whether queries may run. They need a local copy of the full result, so this asks for confirmation of the
     * download until the user has accepted once.
     */
    public boolean confirmQuery() {
        downloadAccepted = canReadAllRows()
                || dialogs.showConfirmation(
                        UiText.of("explore.download", UiText.formatBytes(queryService.getBytesToDownload())),
                        UiText.of("explore.download.text"),
                        UiText.of("explore.download.yes"));
        return downloadAccepted;
    }

    private boolean canReadAllRows() {
        return downloadAccepted || queryService.getBytesToDownload() < DOWNLOAD_CONFIRMATION_BYTES;
    }

    /** Adds the variables that the sample lacks to {@code analysis}, in the background. This can read every row. */
    public void loadVariables() {
        if (!areVariablesLoaded && canReadAllRows()) {
            areVariablesLoaded = true;
            Schema querySchema = currentSchema;
            variableRunner.startTask(
                    () -> queryService.listNumericVariables(querySchema, progress -> {}),
                    variables -> analysis.addOccurringVariables(
                            variables.stream().map(Variable::getName).toList()),
                    error -> areVariablesLoaded = false);
        }
    }

    /** Returns the values to suggest for a condition on {@code variable}. It must be called in the background. */
    public List<String> suggestValues(Variable variable) {
        // The sample's few runs of rows give a fair range of numbers, but only a few of the stations.
        return variable.definition.type() == ValueType.TEXT && !sample.isComplete() && canReadAllRows()
                ? queryService.suggestValues(
                        QueryFilter.of(currentSchema, List.of()), variable, MAX_SUGGESTED_TEXT_COUNT, progress -> {})
                : ValueSuggester.suggestValues(currentSchema, sample.batches(), variable);
    }

    /** Loads DuckDB in the background before the first query. A failure is ignored here and reported by that query. */
    public void warmUpQueryEngine() {
        if (!warmUpStarted) {
            warmUpStarted = true;
            runIgnoringErrors(queryService::warmUp);
        }
    }

    /** Runs {@code task} in the background and ignores its failure. Intended for cleanup and preloading. */
    public void runIgnoringErrors(Runnable task) {
        executor.executeTask(Executors.callable(task), unused -> {}, unused -> {});
    }

    public void close() {
        taskRunners.forEach(TaskRunner::cancel);
        // Deleting spill files and downloaded files can take seconds.
        executor.executeWrite(Executors.callable(queryService::close), unused -> {}, unused -> {});
    }
}
