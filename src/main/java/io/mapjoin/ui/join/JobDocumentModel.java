package io.mapjoin.ui.join;

import io.mapjoin.config.JobFile;
import io.mapjoin.config.PropertyApprovals;
import io.mapjoin.config.UserSettings;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.model.DialogService;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** Tracks the file that the job was opened from or saved to, and whether the job has unsaved changes. */
public final class JobDocumentModel {
    final ObjectProperty<@Nullable Path> file = new SimpleObjectProperty<>();

    private final TaskExecutor executor;
    private final DialogService dialogs;
    private final PropertyApprovalService approvalService;
    private final JoinModel model;
    private final ObjectProperty<JobSpec> savedJob = new SimpleObjectProperty<>(JoinModel.EMPTY_JOB);
    private final ReadOnlyBooleanWrapper modified = new ReadOnlyBooleanWrapper();
    private final ReadOnlyStringWrapper displayName = new ReadOnlyStringWrapper("");

    private record LoadedJob(JobSpec job, List<String> unapprovedSettings) {}

    public JobDocumentModel(
            TaskExecutor executor, DialogService dialogs, PropertyApprovalService approvalService, JoinModel model) {
        this.executor = executor;
        this.dialogs = dialogs;
        this.approvalService = approvalService;
        this.model = model;
        Observables.addChangeListener(this::updateState, model.getJobSpecDependencies());
        Observables.addChangeListener(this::updateState, file, savedJob);
    }

    private void updateState() {
        Path path = file.get();
        modified.set(path != null && !model.buildRequestedJobSpec().equals(savedJob.get()));
        displayName.set(path == null ? "" : path.getFileName() + (modified.get() ? " •" : ""));
    }

    /**
     * Returns the file name, followed by a bullet if the job is modified. The value is empty if the job has no file.
     */
    public ReadOnlyStringProperty displayNameProperty() {
        return displayName.getReadOnlyProperty();
    }

    /**
     * Returns whether the job differs from its file. A job without a file is never modified, because the run history
     * stores it after a run.
     */
    boolean isModified() {
        return modified.get();
    }

    /**
     * Replaces the current job with the one from {@code jobLoader}. Unapproved properties require consent before the
     * preview starts, because accessing cluster files can load classes that the properties name.
     *
     * @param onLoaded called after the job is loaded, with false if the user must first enter a redacted value again
     */
    void loadJob(Callable<JobSpec> jobLoader, @Nullable Path sourceFile, Consumer<Boolean> onLoaded) {
        runAfterSavePrompt(() -> executor.executeTask(
                () -> {
                    JobSpec job = jobLoader.call();
                    return new LoadedJob(job, approvalService.findUnapprovedSettings(job));
                },
                loadedJob -> applyLoadedJob(loadedJob, sourceFile, onLoaded),
                error -> dialogs.showError(UiText.of("join.notOpened"), error)));
    }

    private void applyLoadedJob(LoadedJob loadedJob, @Nullable Path sourceFile, Consumer<Boolean> onLoaded) {
        ConsentDecision decision = loadedJob.unapprovedSettings.isEmpty()
                ? ConsentDecision.ACCEPT
                : approvalService.requestConsent(loadedJob.unapprovedSettings);
        if (decision == ConsentDecision.CANCEL) {
            return;
        }
        boolean accepted = decision == ConsentDecision.ACCEPT;
        model.loadJob(accepted ? loadedJob.job : PropertyApprovals.withoutUnsafeProperties(loadedJob.job));
        // A job with omitted properties is not associated with its file, because saving would remove them from it.
        markSaved(accepted ? sourceFile : null, model.buildRequestedJobSpec());
        if (accepted) {
            saveApprovals();
        }
        onLoaded.accept(checkCredentials());
    }

    private boolean checkCredentials() {
        try {
            model.buildJobSpec().validateCredentials();
            return true;
        } catch (MapJoinException e) {
            model.notificationModel.showWarning(e);
            return false;
        }
    }

    /** Stores the approval of the current job's properties. */
    void saveApprovals() {
        JobSpec job = model.buildJobSpec();
        executor.executeWrite(
                Executors.callable(() -> approvalService.approveProperties(job)),
                unused -> {},
                model.notificationModel::showWarning);
    }

    /** Prompts to save changes to the job file, then runs {@code action}. Skips {@code action} if the user cancels. */
    public void runAfterSavePrompt(Runnable action) {
        Path path = file.get();
        if (path == null || !isModified() || !model.completeProperty().get()) {
            action.run();
            return;
        }
        int buttonIndex = dialogs.showChoice(
                UiText.of("join.unsaved", path.getFileName().toString()),
                UiText.of("join.unsaved.text"),
                UiText.of("join.save"),
                UiText.of("join.discard"));
        if (buttonIndex == 0) {
            saveJob(path, action);
        } else if (buttonIndex == 1) {
            action.run();
        }
    }

    /** Copies the job and its file state from {@code other} when the GUI is rebuilt. */
    public void copyStateFrom(JobDocumentModel other) {
        model.loadJob(other.model.buildRequestedJobSpec());
        file.set(other.file.get());
        savedJob.set(other.savedJob.get());
    }

    void saveJob(Path path, Runnable onSuccess) {
        JobSpec requestedJob = model.buildRequestedJobSpec();
        writeJob(path, model.buildJobSpec(), () -> {
            markSaved(path, requestedJob);
            onSuccess.run();
        });
    }

    /** Writes {@code job} to {@code path} in the background, without changing the current job or its file. */
    void writeJob(Path path, JobSpec job, Runnable onSuccess) {
        executor.executeWrite(
                () -> {
                    JobFile.write(path, job);
                    return path;
                },
                writtenPath -> {
                    boolean hasNoSecrets =
                            job.toPersistentSpec().findRedactedProperties().isEmpty();
                    model.notificationModel.showToast(
                            hasNoSecrets ? "join.saved" : "join.savedWithoutSecrets",
                            writtenPath.getFileName().toString());
                    onSuccess.run();
                },
                error -> dialogs.showError(UiText.of("join.notSaved"), error));
    }

    private void markSaved(@Nullable Path path, JobSpec requestedJob) {
        savedJob.set(requestedJob);
        file.set(path);
        if (path != null) {
            model.settingsModel.addRecentLocation(UserSettings.RecentListType.JOBS, path.toString());
        }
    }
}
