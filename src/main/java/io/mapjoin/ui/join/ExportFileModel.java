package io.mapjoin.ui.join;

import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.result.export.AnalysisExporter;
import io.mapjoin.result.export.JobExport;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.Observables;
import java.io.File;
import java.nio.file.Path;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The view model of the file that a job exports. An existing file is valid, because a run asks before it replaces one.
 */
final class ExportFileModel {
    final StringProperty fileText = new SimpleStringProperty("");
    final ObjectProperty<@Nullable MapJoinException> validationError = new SimpleObjectProperty<>();
    final TaskRunner validationRunner;

    private final OutputModel output;
    private final ObservableValue<PreviewResult> previewResult;
    private final Supplier<JobSpec> jobSupplier;

    ExportFileModel(
            TaskExecutor executor,
            OutputModel output,
            ObservableValue<PreviewResult> previewResult,
            Supplier<JobSpec> jobSupplier) {
        validationRunner = new TaskRunner(executor);
        this.output = output;
        this.previewResult = previewResult;
        this.jobSupplier = jobSupplier;
        Observables.addChangeListener(this::startValidation, fileText, output.locationText, previewResult);
    }

    /** Returns the absolute path of the export, or an empty string if there is none or the text is a URL. */
    String resolveFile() {
        String location = output.resolveUserInput(fileText.get());
        return StorageClient.isRemote(location) ? "" : location;
    }

    /** Moves the export into {@code directory}. Without a file name, it is a CSV file named after the output. */
    void setParentDirectory(Path directory) {
        String name = OutputPathGenerator.getFileName(resolveFile());
        fileText.set(new File(
                        directory.toFile(),
                        name.isEmpty() ? OutputPathGenerator.getFileName(output.resolveLocation()) + ".csv" : name)
                .getPath());
    }

    private void startValidation() {
        String userInput = fileText.get().strip();
        if (userInput.isEmpty()) {
            validationRunner.cancel();
            validationError.set(null);
            return;
        }
        JobSpec job = jobSupplier.get().with(JobOptions.OVERWRITE, true);
        JoinPreview preview = previewResult.getValue().joinPreview();
        validationRunner.startTask(
                () -> {
                    if (StorageClient.isRemote(userInput)) {
                        throw MapJoinException.invalidJob("jobanalysis.notLocal", JobOptions.EXPORT.name());
                    }
                    AnalysisExporter.validateJob(job);
                    if (preview != null) {
                        JobExport.validateAnalysis(job.analysis(), preview.columns());
                    }
                    return job;
                },
                validJob -> validationError.set(null),
                validationError::set);
    }
}
