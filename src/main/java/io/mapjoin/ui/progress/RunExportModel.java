package io.mapjoin.ui.progress;

import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.export.ExportSummary;
import io.mapjoin.result.export.JobExport;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.DialogService;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.UiText;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The view model of a job's export: the consent before the run, and the export after it. */
public final class RunExportModel {
    final TaskRunner exportRunner;

    private final TaskExecutor executor;
    private final DialogService dialogs;
    private final NotificationModel notificationModel;
    private boolean overwriteConfirmed;
    private Runnable cancelAction = () -> {};

    public RunExportModel(TaskExecutor executor, DialogService dialogs, NotificationModel notificationModel) {
        this.executor = executor;
        this.dialogs = dialogs;
        this.notificationModel = notificationModel;
        exportRunner = new TaskRunner(executor);
    }

    /**
     * Passes the job to run to {@code onConfirmed}. If the export file of {@code job} exists, the user chooses whether
     * to replace it, to write a file with an unused name, or not to run.
     */
    public void confirmExportFile(JobSpec job, Consumer<JobSpec> onConfirmed) {
        String file = job.analysis().exportFile();
        if (file.isEmpty()) {
            onConfirmed.accept(job);
            return;
        }
        executor.executeTask(
                () -> {
                    JobExport.preloadLibraries(job.analysis());
                    return OutputPathGenerator.findUnusedFile(file);
                },
                unusedFile -> {
                    int buttonIndex = unusedFile.equals(file) ? 0 : requestConsent(file, unusedFile);
                    if (buttonIndex >= 0) {
                        overwriteConfirmed = buttonIndex == 1;
                        onConfirmed.accept(overwriteConfirmed ? job : job.with(JobOptions.EXPORT, unusedFile));
                    }
                },
                notificationModel::showWarning);
    }

    private int requestConsent(String file, String unusedFile) {
        return dialogs.showChoice(
                UiText.of("jobanalysis.export.exists"),
                UiText.of("jobanalysis.export.exists.text", file, OutputPathGenerator.getFileName(unusedFile)),
                UiText.of("jobanalysis.export.keepBoth"),
                UiText.of("jobanalysis.export.replace"));
    }

    /** Writes the export of {@code job}, whose join has succeeded. Calls {@code onFinished} whatever the outcome. */
    void startExport(JobSpec job, Runnable onFinished) {
        boolean overwrite = overwriteConfirmed;
        overwriteConfirmed = false;
        cancelAction = () -> {
            onFinished.run();
            notificationModel.showToast(
                    "jobanalysis.export.cancelled", OutputPathGenerator.getFileName(job.outputDirectory()));
        };
        exportRunner.progress.set(-1);
        exportRunner.<Double, ExportSummary>startTask(
                listener -> JobExport.writeExport(job, overwrite, listener::accept),
                exportRunner.progress::set,
                summary -> {
                    onFinished.run();
                    showSummary(
                            summary,
                            OutputPathGenerator.getFileName(job.analysis().exportFile()));
                },
                error -> {
                    onFinished.run();
                    dialogs.showError(UiText.of("jobanalysis.export.notWritten"), error);
                });
    }

    private void showSummary(ExportSummary summary, String fileName) {
        notificationModel.showToast("result.export.done", summary.rowCount(), fileName);
        // Missing and failed values are ordinary in weather files, so they alone cause no warning.
        if (summary.guardedValueCount() > 0
                || !summary.textFallbackColumns().isEmpty()
                || summary.columnCounts().stream().anyMatch(counts -> counts.unparseableCount() > 0)) {
            notificationModel.showWarning(Message.of(
                    "jobanalysis.export.notes",
                    fileName,
                    summary.listNotes().stream().map(UiText::of).collect(Collectors.joining("\n"))));
        }
    }

    void cancelExport() {
        exportRunner.cancel();
        cancelAction.run();
    }
}
