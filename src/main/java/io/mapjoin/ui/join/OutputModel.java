package io.mapjoin.ui.join;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.commit.OutputDirectoryValidator;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.Observables;
import java.io.File;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The view model of the output directory. A proposed directory is unused; one that the user enters is validated with
 * the same rules as a run.
 */
final class OutputModel {
    final StringProperty locationText = new SimpleStringProperty("");
    /** The directory that the user or the job requested. If it is empty, the name is derived from the weather files. */
    final StringProperty requestedLocation = new SimpleStringProperty("");

    final BooleanProperty overwrite = new SimpleBooleanProperty();
    final ObjectProperty<@Nullable MapJoinException> validationError = new SimpleObjectProperty<>();
    final TaskRunner validationRunner;
    private final Function<JobSpec, StorageClient> storageFactory;

    private final Supplier<JobSpec> jobSupplier;
    /** The directory against which relative input is resolved. The GUI's working directory is unknown to the user. */
    private Path baseDirectory = AppDirectories.getResultsDirectory();

    private boolean applyingProposal;

    OutputModel(TaskExecutor executor, Function<JobSpec, StorageClient> storageFactory, Supplier<JobSpec> jobSupplier) {
        validationRunner = new TaskRunner(executor);
        this.storageFactory = storageFactory;
        this.jobSupplier = jobSupplier;
        Observables.addChangeListener(this::handleUserInput, locationText);
    }

    private void handleUserInput() {
        if (!applyingProposal) {
            overwrite.set(false);
            requestedLocation.set(resolveLocation());
            startValidation();
        }
    }

    String resolveLocation() {
        return resolveUserInput(locationText.get());
    }

    /** Expands a leading tilde in {@code text}, and resolves a relative path against the output's parent directory. */
    String resolveUserInput(String text) {
        String userInput = text.strip();
        if (userInput.isEmpty() || StorageClient.isRemote(userInput)) {
            return userInput;
        }
        File file = new File(
                userInput.replaceFirst("^~(?=/|$)", Matcher.quoteReplacement(System.getProperty("user.home"))));
        return (file.isAbsolute() ? file : new File(baseDirectory.toFile(), userInput)).getPath();
    }

    void requestLocation(String location, boolean overwriteExisting) {
        requestedLocation.set(location);
        overwrite.set(overwriteExisting);
        proposeLocation();
    }

    /** Moves the output location into {@code directory} and keeps its last path component. */
    void setParentDirectory(String directory) {
        String name = StringUtils.defaultIfEmpty(OutputPathGenerator.getFileName(resolveLocation()), "joined");
        requestLocation(
                StorageClient.isRemote(directory)
                        ? StringUtils.stripEnd(directory, "/") + "/" + name
                        : new File(directory, name).getPath(),
                false);
    }

    void enableOverwrite() {
        overwrite.set(true);
        startValidation();
    }

    void proposeLocation() {
        String location = requestedLocation.get();
        JobSpec currentJob = jobSupplier.get().withOutput(location, overwrite.get());
        validationRunner.startTask(
                () -> findAvailableLocation(currentJob), this::applyProposedLocation, validationError::set);
    }

    private String findAvailableLocation(JobSpec job) {
        List<String> weatherFiles = job.input().weather();
        if (job.outputDirectory().isEmpty()) {
            return weatherFiles.isEmpty()
                    ? ""
                    : OutputPathGenerator.proposeOutputDirectory(weatherFiles).toString();
        }
        return job.overwrite()
                ? job.outputDirectory()
                : OutputPathGenerator.findUnusedLocation(job.outputDirectory(), storageFactory.apply(job));
    }

    private void applyProposedLocation(String location) {
        if (!location.isEmpty() && !StorageClient.isRemote(location)) {
            baseDirectory = Path.of(location).resolveSibling("");
        }
        applyingProposal = true;
        locationText.set(location);
        applyingProposal = false;
        startValidation();
    }

    private void startValidation() {
        JobSpec currentJob = jobSupplier.get();
        validationRunner.startTask(
                () -> {
                    validateOutput(currentJob);
                    return currentJob;
                },
                validJob -> validationError.set(null),
                // The input views report errors in the inputs.
                error -> validationError.set(
                        error.getScope() == ErrorScope.WEATHER || error.getScope() == ErrorScope.STATIONS
                                ? null
                                : error));
    }

    private void validateOutput(JobSpec job) {
        if (job.input().weather().isEmpty()) {
            return;
        }
        if (job.outputDirectory().isEmpty()) {
            throw OutputDirectoryValidator.createValidationError("join.output.missing");
        }
        try {
            OutputDirectoryValidator.validateOutput(job, storageFactory.apply(job));
        } catch (IOException | InvalidPathException e) {
            throw OutputDirectoryValidator.createValidationError(
                    "job.outputUnwritable", job.outputDirectory(), ExceptionMessages.describeCause(e));
        }
    }
}
