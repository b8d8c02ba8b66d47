package io.mapjoin.ui.join;

import static java.util.Objects.requireNonNullElse;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.config.JobFile;
import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.config.UserSettings;
import io.mapjoin.spec.CommandLineFormatter;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.clusterprofiles.RemoteFilePicker;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.controls.FilePicker;
import io.mapjoin.ui.model.UiText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.scene.Node;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The job actions of the menus and the Join page, including their confirmation dialogs. */
public final class JobActions {
    private final Node owner;
    private final JoinModel model;
    private final JobDocumentModel document;
    private final ResultJobModel resultJob;
    private final FilePicker filePicker;
    private final RemoteFilePicker remoteFilePicker;
    private final Runnable onLoaded;

    /** Creates the actions. {@code onLoaded} is called after another job has replaced the current one. */
    public JobActions(
            Node owner,
            JoinModel model,
            JobDocumentModel document,
            ResultJobModel resultJob,
            FilePicker filePicker,
            RemoteFilePicker remoteFilePicker,
            Runnable onLoaded) {
        this.owner = owner;
        this.model = model;
        this.document = document;
        this.resultJob = resultJob;
        this.filePicker = filePicker;
        this.remoteFilePicker = remoteFilePicker;
        this.onLoaded = onLoaded;
    }

    public void chooseFiles(InputRole role) {
        List<Path> files = role == InputRole.WEATHER
                ? filePicker.chooseFiles(UiText.of("join.pick.weather"), findInitialLocation(role))
                : filePicker.chooseFile(UiText.of("join.pick.stations"), findInitialLocation(role)).stream()
                        .toList();
        if (!files.isEmpty()) {
            model.assignFiles(role, files.stream().map(Path::toString).toList());
        }
    }

    public void chooseWeatherDirectory() {
        filePicker
                .chooseDirectory(UiText.of("join.pick.directory"), findInitialLocation(InputRole.WEATHER))
                .ifPresent(directory -> model.selectFiles(InputRole.WEATHER, List.of(directory.toString())));
    }

    void chooseFilesOnCluster(InputRole role) {
        List<String> files = remoteFilePicker.chooseFiles(model.cluster.get(), role == InputRole.WEATHER);
        if (!files.isEmpty()) {
            model.selectFiles(role, files);
        }
    }

    void chooseOutputOnCluster() {
        remoteFilePicker.chooseDirectory(model.cluster.get()).ifPresent(model.output::setParentDirectory);
    }

    void chooseOutput() {
        filePicker
                .chooseDirectory(UiText.of("join.pick.output"), model.output.resolveLocation())
                .ifPresent(directory -> model.output.setParentDirectory(directory.toString()));
    }

    public void chooseFurtherTable() {
        filePicker
                .chooseFile(UiText.of("joinlookup.table.pick"), findInitialLocation(InputRole.STATIONS))
                .ifPresent(file -> model.furtherTables.addTable(file.toString()));
    }

    public void editSites() {
        new SitesDialog(owner, model, filePicker).show();
    }

    void chooseExportDirectory() {
        filePicker
                .chooseDirectory(
                        UiText.of("jobanalysis.export.pick"),
                        StringUtils.defaultIfEmpty(model.exportFile.resolveFile(), model.output.resolveLocation()))
                .ifPresent(model.exportFile::setParentDirectory);
    }

    private String findInitialLocation(InputRole role) {
        return Stream.of(
                        model.getInputModel(role).getFiles(),
                        model.weather.getFiles(),
                        model.stations.getFiles(),
                        getRecentLocations(model.getInputModel(role).getRecentListType()))
                .flatMap(List::stream)
                .findFirst()
                .orElse("");
    }

    private List<String> getRecentLocations(UserSettings.RecentListType listType) {
        return model.settingsModel.getSettings().getRecentLocations(listType);
    }

    public void createNewJob() {
        editJob(JoinModel.EMPTY_JOB, () -> {});
    }

    public void openSampleJob() {
        loadJob(
                () -> JobFile.read(AppDirectories.getInstallationDirectory().resolve("sample-data/made-up.mapjoin")),
                null,
                () -> {});
    }

    public void openJob() {
        filePicker
                .chooseJobFile(
                        UiText.of("join.pick.job"),
                        getRecentLocations(UserSettings.RecentListType.JOBS).stream()
                                .findFirst()
                                .orElse(""))
                .ifPresent(this::openJob);
    }

    public void openJob(Path file) {
        loadJob(() -> JobFile.read(file), file.toAbsolutePath().normalize(), () -> {});
    }

    /**
     * Loads {@code job} from the run history or a report, with {@code overwrite} disabled to preserve its existing
     * result.
     */
    public void editJob(JobSpec job, Runnable onSuccess) {
        loadJob(() -> job.withOutput(job.outputDirectory(), false), null, onSuccess);
    }

    /** Shows the job of the displayed result on the Join page, with the analysis of the Result page. */
    public void editResultJob() {
        resultJob.resolveCurrentJob(
                () -> {
                    model.output.requestLocation(model.output.requestedLocation.get(), false);
                    onLoaded.run();
                },
                job -> editJob(job, () -> {}));
    }

    private void loadJob(Callable<JobSpec> jobLoader, @Nullable Path file, Runnable onSuccess) {
        document.loadJob(jobLoader, file, hasAllCredentials -> {
            onLoaded.run();
            if (hasAllCredentials) {
                onSuccess.run();
            }
        });
    }

    public void saveJob() {
        resultJob.resolveCurrentJob(
                () -> Optional.ofNullable(document.file.get())
                        .ifPresentOrElse(file -> document.saveJob(file, () -> {}), this::saveDocumentAs),
                this::saveOtherJobAs);
    }

    public void saveJobAs() {
        resultJob.resolveCurrentJob(this::saveDocumentAs, this::saveOtherJobAs);
    }

    private void saveDocumentAs() {
        chooseJobFile(
                requireNonNullElse(document.file.get(), OutputPathGenerator.proposeJobFile(model.weather.getFiles())),
                file -> document.saveJob(file, () -> {}));
    }

    private void saveOtherJobAs(JobSpec job) {
        chooseJobFile(
                OutputPathGenerator.proposeJobFile(job.input().weather()),
                file -> document.writeJob(file, job.with(JobOptions.OVERWRITE, false), () -> {}));
    }

    private void chooseJobFile(Path defaultPath, Consumer<Path> onChosen) {
        filePicker
                .chooseJobFileToSave(UiText.of("join.pick.newJob"), defaultPath)
                .ifPresent(selectedPath -> {
                    Path file = JobFile.hasJobFileExtension(selectedPath.toString())
                            ? selectedPath
                            : Path.of(selectedPath + JobFile.EXTENSION);
                    // The native dialog confirmed overwriting only for the name without the appended extension.
                    if (file.equals(selectedPath)
                            || !Files.exists(file)
                            || Dialogs.showConfirmation(
                                    owner,
                                    UiText.of(
                                            "join.replaceJob",
                                            file.getFileName().toString()),
                                    file.toString(),
                                    UiText.of("join.output.replace"))) {
                        onChosen.accept(file);
                    }
                });
    }

    public void copyCommand() {
        resultJob.resolveCurrentJob(() -> copyCommand(model.buildJobSpec()), this::copyCommand);
    }

    private void copyCommand(JobSpec job) {
        ControlFactory.copyToClipboard(
                CommandLineFormatter.formatCommand(job, CommandLineFormatter.Shell.getPlatformDefault()));
        model.notificationModel.showToast("join.copied");
    }

    public void editAdvancedOptions() {
        AdvancedModel advancedModel = new AdvancedModel(
                model.baseJob.get(), model.settingsModel.getSettings().heapMegabytes());
        new AdvancedDialog(owner, advancedModel).show(() -> {
            Integer heapMegabytes = advancedModel.parseHeapMegabytes();
            model.settingsModel.updateSettings(settings -> settings.withHeapMegabytes(heapMegabytes));
            model.baseJob.set(advancedModel.buildJobSpec());
            model.prepareWorker();
            document.saveApprovals();
        });
    }
}
