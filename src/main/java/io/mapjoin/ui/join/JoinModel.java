package io.mapjoin.ui.join;

import static java.util.Objects.requireNonNullElse;

import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.error.KeySuggestion;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobOption;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.SettingsModel;
import io.mapjoin.ui.model.WorkerService;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableBooleanValue;
import javafx.beans.value.ObservableValue;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The view model of the job being edited and its preview. It must be used on the FX thread. */
public final class JoinModel {
    /** A job with no inputs and no output. */
    static final JobSpec EMPTY_JOB = new JobBuilder().build();

    final InputModel weather = new InputModel(InputRole.WEATHER);
    final InputModel stations = new InputModel(InputRole.STATIONS);
    final OutputModel output;
    final ExportFileModel exportFile;
    final FurtherTablesModel furtherTables;
    final ObjectProperty<PartFormat> outputFormat = new SimpleObjectProperty<>(PartFormat.TSV);
    final ObjectProperty<JoinType> joinType = new SimpleObjectProperty<>(JoinType.LEFT);
    final BooleanProperty sortEnabled = new SimpleBooleanProperty();

    /** The source of all options that have no property in this class, such as those of the Advanced dialog. */
    final ObjectProperty<JobSpec> baseJob = new SimpleObjectProperty<>(EMPTY_JOB);

    final JobAnalysisModel analysis = new JobAnalysisModel(baseJob);

    /** The name of the cluster profile, or an empty string for a local run. */
    final StringProperty cluster = new SimpleStringProperty("");

    final ObjectProperty<List<String>> clusterNames = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<PreviewResult> previewResult = new SimpleObjectProperty<>(PreviewResult.EMPTY);
    final TaskRunner previewRunner;
    final SettingsModel settingsModel;
    final NotificationModel notificationModel;

    final TaskExecutor executor;
    final PreviewService previewService;
    private final WorkerService workerService;
    private final Supplier<List<String>> clusterNameLoader;
    private final TaskRunner classificationRunner;
    private final BooleanBinding complete = Bindings.createBooleanBinding(
            () -> !weather.getFiles().isEmpty() && !stations.getFiles().isEmpty(),
            weather.inputSelection,
            stations.inputSelection);
    private final BooleanBinding runnable;
    private final BooleanBinding busy;
    private @Nullable Runnable pendingAction;
    private boolean loading;

    public JoinModel(
            TaskExecutor executor,
            PreviewService previewService,
            WorkerService workerService,
            Supplier<List<String>> clusterNameLoader,
            SettingsModel settingsModel,
            NotificationModel notificationModel) {
        this.executor = executor;
        this.previewService = previewService;
        this.workerService = workerService;
        this.clusterNameLoader = clusterNameLoader;
        this.settingsModel = settingsModel;
        this.notificationModel = notificationModel;
        previewRunner = new TaskRunner(executor);
        classificationRunner = new TaskRunner(executor);
        output = new OutputModel(executor, previewService::createStorageClient, this::buildJobSpec);
        exportFile = new ExportFileModel(executor, output, previewResult, this::buildJobSpec);
        runnable = Bindings.createBooleanBinding(
                        () -> complete.get() && !previewResult.get().hasBlockingError(), complete, previewResult)
                .and(output.validationError.isNull())
                .and(exportFile.validationError.isNull());
        busy = previewRunner
                .busyProperty()
                .or(output.validationRunner.busyProperty())
                .or(exportFile.validationRunner.busyProperty());

        Observables.addChangeListener(
                this::refreshPreview, weather.inputSelection, stations.inputSelection, joinType, baseJob, cluster);
        Observables.addChangeListener(this::runPendingAction, busy);
        furtherTables = new FurtherTablesModel(this);
    }

    InputModel getInputModel(InputRole role) {
        return role == InputRole.WEATHER ? weather : stations;
    }

    /** Returns an observable that is true if files are selected for both inputs. */
    public ObservableBooleanValue completeProperty() {
        return complete;
    }

    public BooleanExpression runnableProperty() {
        return runnable;
    }

    public BooleanExpression onClusterProperty() {
        return cluster.isNotEmpty();
    }

    /** Returns the name of the cluster profile, or null for a local run. */
    public @Nullable String getClusterName() {
        return StringUtils.defaultIfEmpty(cluster.get(), null);
    }

    /** Builds the job from the current state. Inputs and an output that are not yet selected are empty. */
    public JobSpec buildJobSpec() {
        return applyProperties(baseJob.get());
    }

    private JobSpec applyProperties(JobSpec job) {
        return job.toBuilder()
                .set(JobOptions.WEATHER, weather.getFiles())
                .set(
                        JobOptions.STATIONS,
                        stations.getFiles().stream().findFirst().orElse(""))
                .setReadOptions(InputRole.WEATHER, weather.getOptions())
                .setReadOptions(InputRole.STATIONS, stations.getOptions())
                .set(JobOptions.OUTPUT, output.resolveLocation())
                .set(JobOptions.OVERWRITE, output.overwrite.get())
                .set(JobOptions.JOIN_TYPE, joinType.get())
                .set(JobOptions.SORT, sortEnabled.get())
                .set(JobOptions.OUTPUT_FORMAT, outputFormat.get())
                .set(JobOptions.EXPORT, exportFile.resolveFile())
                .set(JobOptions.CLUSTER, getClusterName())
                .build();
    }

    /** Sets an option of {@link #baseJob}. */
    <T> void setOption(JobOption<T> option, T value) {
        baseJob.set(baseJob.get().with(option, value));
    }

    /** Returns whether the heap size or an option of the Advanced dialog differs from its default. */
    boolean hasAdvancedOptions() {
        return !buildJobSpec()
                        .equals(applyProperties(JobAnalysisModel.copyAnalysis(baseJob.get(), EMPTY_JOB).toBuilder()
                                .setLookup(baseJob.get().input().lookup())
                                .build()))
                || settingsModel.getSettings().heapMegabytes() != null;
    }

    /** Builds the job with the requested output location, which lacks the automatically appended numeric suffix. */
    JobSpec buildRequestedJobSpec() {
        return buildJobSpec().withOutput(output.requestedLocation.get(), output.overwrite.get());
    }

    ObservableValue<?>[] getJobSpecDependencies() {
        return new ObservableValue<?>[] {
            weather.inputSelection,
            stations.inputSelection,
            joinType,
            sortEnabled,
            outputFormat,
            exportFile.fileText,
            baseJob,
            cluster,
            output.requestedLocation,
            output.overwrite
        };
    }

    /** Loads {@code job}. The caller must have obtained the user's consent to its properties. */
    void loadJob(JobSpec job) {
        InputSpec input = job.input();
        pendingAction = null;
        loading = true;
        weather.replacedInput = null;
        stations.replacedInput = null;
        previewResult.set(PreviewResult.EMPTY);
        weather.setSelection(new InputModel.InputSelection(input.weather(), input.weatherOptions()));
        stations.setSelection(new InputModel.InputSelection(
                input.stations().isEmpty() ? List.of() : List.of(input.stations()), input.stationOptions()));
        joinType.set(job.joinType());
        sortEnabled.set(job.sort());
        outputFormat.set(job.outputFormat());
        baseJob.set(job);
        exportFile.fileText.set(job.analysis().exportFile());
        cluster.set(requireNonNullElse(job.cluster(), ""));
        loading = false;
        refreshPreview();
        output.requestLocation(job.outputDirectory(), job.overwrite());
    }

    /** Takes the conditions, the stated units, the summary or pivot and the export from {@code job}. */
    void loadAnalysis(JobSpec job) {
        baseJob.set(JobAnalysisModel.copyAnalysis(job, baseJob.get()));
        exportFile.fileText.set(job.analysis().exportFile());
    }

    /**
     * Selects {@code files} for the input {@code role}. An empty list clears the input. Files of the previous layout
     * keep the selected columns; weather files of another layout also remove the other settings that name columns.
     */
    public void selectFiles(InputRole role, List<String> files) {
        InputModel model = getInputModel(role);
        boolean sameFiles = files.equals(model.getFiles());
        boolean hasSettings = !model.getOptions().equals(ReadOptions.AUTOMATIC) || hasColumnSettings();
        if (model.replacedInput == null && hasSettings) {
            model.replacedInput = new ReplacedInput(model.getPreview(), model.getOptions());
        }
        previewResult.set(PreviewResult.EMPTY);
        model.setSelection(InputModel.InputSelection.of(files));
        if (sameFiles) {
            refreshPreview();
        }
        if (files.size() == 1) {
            settingsModel.addRecentLocation(model.getRecentListType(), files.get(0));
        }
        if (role == InputRole.WEATHER) {
            output.proposeLocation();
        }
    }

    private boolean hasColumnSettings() {
        return !baseJob.get().equals(JobAnalysisModel.withoutColumnSettings(baseJob.get()));
    }

    /**
     * Selects files like {@link #selectFiles}, but fills both inputs if {@code files} contains weather files and a
     * station list.
     */
    public void assignFiles(InputRole role, List<String> files) {
        if (files.size() == 1) {
            selectFiles(role, files);
            return;
        }
        classificationRunner.startTask(
                () -> previewService.findStationList(files),
                stationListFile -> {
                    if (stationListFile.isEmpty() && role == InputRole.STATIONS) {
                        notificationModel.showToast("join.singleStationInput");
                        return;
                    }
                    stationListFile.ifPresent(file -> selectFiles(InputRole.STATIONS, List.of(file)));
                    selectFiles(
                            InputRole.WEATHER,
                            files.stream()
                                    .filter(file -> !stationListFile.equals(Optional.of(file)))
                                    .toList());
                },
                notificationModel::showWarning);
    }

    /**
     * Returns false if there are several weather files, because the station list must be a single file or directory.
     */
    boolean canSwap() {
        return weather.getFiles().size() <= 1;
    }

    void swapInputs() {
        InputModel.InputSelection previousSelection = weather.inputSelection.get();
        weather.replacedInput = null;
        stations.replacedInput = null;
        previewResult.set(PreviewResult.EMPTY);
        weather.setSelection(
                new InputModel.InputSelection(stations.getFiles(), copyParsingOptions(stations.getOptions())));
        stations.setSelection(new InputModel.InputSelection(
                previousSelection.files(), copyParsingOptions(previousSelection.options())));
        output.proposeLocation();
    }

    private static ReadOptions copyParsingOptions(ReadOptions options) {
        return InputModel.withoutColumnSelection(options).with(JobOptions.FORMAT, null);
    }

    void applyKeySuggestion(KeySuggestion suggestion) {
        weather.setKeyNames(suggestion.weatherKey());
        stations.setKeyNames(suggestion.stationKey());
    }

    /** Opens the read options of the input that {@code error} concerns, if one of them resolves it. */
    public void revealOptionForError(MapJoinException error) {
        weather.revealOptionForError(error);
        stations.revealOptionForError(error);
    }

    /** Reads the input files again in the background and updates the preview. */
    public void refreshPreview() {
        if (loading) {
            return;
        }
        Map<InputRole, ReplacedInput> replacedInputs = new EnumMap<>(InputRole.class);
        for (InputModel input : List.of(weather, stations)) {
            Optional.ofNullable(input.replacedInput).ifPresent(replaced -> replacedInputs.put(input.role, replaced));
        }
        if (replacedInputs.isEmpty()) {
            startPreview();
        } else {
            JobSpec job = buildJobSpec().withOutput("", false);
            previewRunner.startTask(
                    () -> previewService.compareLayouts(job, replacedInputs),
                    comparisons -> {
                        loading = true;
                        comparisons.forEach(this::applyComparison);
                        loading = false;
                        startPreview();
                    },
                    error -> startPreview());
        }
    }

    private void applyComparison(InputRole role, ReplacedInput.Comparison comparison) {
        InputModel input = getInputModel(role);
        input.replacedInput = null;
        input.setOptions(comparison.options());
        if (role == InputRole.WEATHER && !comparison.sameLayout() && hasColumnSettings()) {
            baseJob.set(JobAnalysisModel.withoutColumnSettings(baseJob.get()));
            notificationModel.showToast("jobanalysis.layoutChanged");
        }
    }

    private void startPreview() {
        JobSpec job = buildJobSpec().withOutput("", false);
        previewRunner.startTask(
                () -> previewService.loadPreview(job),
                this::applyPreviewResult,
                error -> applyPreviewResult(PreviewResult.ofError(error)));
    }

    private void applyPreviewResult(PreviewResult result) {
        weather.previewResult.set(result.weather());
        stations.previewResult.set(result.stations());
        previewResult.set(result);
        Stream.of(result.weather().error(), result.stations().error(), result.error())
                .filter(Objects::nonNull)
                .forEach(this::revealOptionForError);
        prepareWorker();
    }

    public void loadClusterNames() {
        executor.executeTask(clusterNameLoader::get, clusterNames::set, notificationModel::showWarning);
    }

    /** Proposes an unused output directory, for example after a run has written to the current one. */
    public void proposeOutput() {
        output.proposeLocation();
    }

    public void prepareWorker() {
        long heapBytes = computeHeapBytes();
        executor.executeTask(
                () -> {
                    workerService.prestartWorker(heapBytes);
                    return heapBytes;
                },
                preparedHeapBytes -> {},
                notificationModel::showWarning);
    }

    /** Returns the configured worker heap size, or otherwise a size that fits the station list. */
    public long computeHeapBytes() {
        Integer configuredMegabytes = settingsModel.getSettings().heapMegabytes();
        if (configuredMegabytes != null) {
            return (long) configuredMegabytes << 20;
        }
        return previewResult.get().isStationListTooBig()
                ? workerService.getMaxHeapBytes()
                : workerService.computeHeapBytes(previewResult.get().joinPreview());
    }

    /**
     * Runs {@code action} once the preview and the output validation have finished. Discards it if the job is not
     * runnable then.
     */
    public void runWhenRunnable(Runnable action) {
        pendingAction = action;
        runPendingAction();
    }

    private void runPendingAction() {
        Runnable action = pendingAction;
        if (action != null && !busy.get()) {
            pendingAction = null;
            if (runnable.get()) {
                action.run();
            }
        }
    }
}
