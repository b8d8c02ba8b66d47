package io.mapjoin.backend;

import io.mapjoin.backend.local.LocalBackend;
import io.mapjoin.backend.remote.DetachedRunRepository;
import io.mapjoin.backend.remote.RemoteFilesBackend;
import io.mapjoin.backend.yarn.YarnBackend;
import io.mapjoin.execution.Backend;
import io.mapjoin.execution.JobExecution;
import io.mapjoin.execution.Progress;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.Json;
import io.mapjoin.util.TempDirectory;
import java.io.IOException;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Creates a {@link JobExecution} with the backend that its job requires. */
public final class ExecutionFactory {
    private ExecutionFactory() {}

    public static JobExecution createExecution(
            JobSpec spec, Consumer<Progress> listener, Supplier<String> logSupplier) {
        spec.validateCredentials();
        return new JobExecution(
                spec,
                (tempDirectory, detachRequested) -> createBackend(spec, tempDirectory, listener, detachRequested),
                false,
                listener,
                logSupplier);
    }

    /**
     * Creates an execution that resumes the detached run {@code runId}. A run that is unknown or locked by another
     * process causes a {@code MapJoinException}. {@code properties} supplies the credentials that the run record omits.
     */
    public static JobExecution resumeExecution(
            String runId, Map<String, String> properties, Consumer<Progress> listener, Supplier<String> logSupplier) {
        return new JobExecution(
                DetachedRunRepository.readJobSpec(runId).withProperties(properties),
                (tempDirectory, detachRequested) ->
                        YarnBackend.resumeRun(runId, properties, tempDirectory, listener, detachRequested),
                true,
                listener,
                logSupplier);
    }

    /** Loads the classes that every run needs on a background thread. Calling it early reduces startup latency. */
    public static void warmUp() {
        Thread thread = new Thread(
                () -> {
                    LocalBackend.warmUp();
                    Json.MAPPER.writerFor(Report.class);
                },
                "warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    private static Backend createBackend(
            JobSpec spec, TempDirectory tempDirectory, Consumer<Progress> listener, BooleanSupplier detachRequested)
            throws IOException, InterruptedException {
        if (spec.runsOnCluster()) {
            return YarnBackend.create(spec, tempDirectory, listener, detachRequested);
        }
        Backend localBackend = new LocalBackend(spec, tempDirectory.getPath());
        return spec.usesRemoteFiles()
                ? new RemoteFilesBackend(spec, localBackend, listener, detachRequested)
                : localBackend;
    }
}
