package io.mapjoin.backend.yarn;

import static java.util.Objects.requireNonNull;

import io.mapjoin.backend.remote.OutageRetrier;
import io.mapjoin.backend.remote.RemoteRunCleaner;
import io.mapjoin.backend.remote.RunRecord;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.mapreduce.TaskFileFormat;
import io.mapjoin.engine.mapreduce.TaskOutputPaths;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.Progress;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.hadoop.OutageClassifier;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Polls a submitted application until it finishes. The final status comes from the ResourceManager, because Hadoop's
 * {@link Job} can report it incorrectly.
 */
final class ApplicationMonitor {
    private static final long INITIAL_POLL_MILLIS = 100;
    private static final long MAX_POLL_MILLIS = 1000;

    private final ClusterClient client;
    private final OutageRetrier retrier;
    private final ProgressReporter reporter;
    private final PlannedJob job;
    private final String runId;
    private final ApplicationId applicationId;
    private final Path outputDirectory;
    private long finishTimeMillis;
    private boolean failedInOutage;

    /** Creates a monitor. {@code outputDirectory} is the current location of the files that the tasks write. */
    ApplicationMonitor(
            ClusterClient client,
            OutageRetrier retrier,
            ProgressReporter reporter,
            PlannedJob job,
            RunRecord runRecord,
            Path outputDirectory) {
        this.client = client;
        this.retrier = retrier;
        this.reporter = reporter;
        this.job = job;
        this.runId = runRecord.id();
        applicationId = requireNonNull(runRecord.submission()).parseApplicationId();
        this.outputDirectory = outputDirectory;
    }

    /**
     * Waits until the job has committed its output and returns the latest available counters.
     *
     * @throws InputReadException if a task reported an input error; the job has then been stopped
     */
    Counters awaitCompletion() throws IOException, InterruptedException {
        try (JobDiagnosticsPoller diagnosticsPoller = new JobDiagnosticsPoller(client)) {
            for (int pollCount = 0; ; pollCount++) {
                Optional<ApplicationReport> optionalReport = callWithRetry(this::fetchReport);
                if (optionalReport.isEmpty()) {
                    verifyOutputCommitted();
                    return diagnosticsPoller.getCounters();
                }
                ApplicationReport report = optionalReport.get();
                reporter.reportProgress(toProgress(report, diagnosticsPoller.getCounters()));
                if (report.getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED) {
                    return handleCompletion(report, diagnosticsPoller);
                }
                diagnosticsPoller.startPoll(report);
                if (report.getYarnApplicationState() == YarnApplicationState.RUNNING) {
                    failOnPermanentInputError();
                }
                Thread.sleep(Math.min(MAX_POLL_MILLIS, INITIAL_POLL_MILLIS + 5L * pollCount));
            }
        }
    }

    /** Returns the job's finish time in epoch milliseconds according to the cluster's clock, or 0 if unknown. */
    long getFinishTimeMillis() {
        return finishTimeMillis;
    }

    /** Returns whether the application has failed because HDFS was unavailable, so that a new one may succeed. */
    boolean hasFailedInOutage() {
        return failedInOutage;
    }

    private Counters handleCompletion(ApplicationReport report, JobDiagnosticsPoller diagnosticsPoller)
            throws IOException, InterruptedException {
        finishTimeMillis = report.getFinishTime();
        diagnosticsPoller.fetchFinalState(report);
        if (report.getFinalApplicationStatus() == FinalApplicationStatus.SUCCEEDED) {
            return diagnosticsPoller.getCounters();
        }
        Optional<InputReadException> inputError =
                callWithRetry(this::readInputErrors).stream().findFirst();
        if (inputError.isPresent() && report.getFinalApplicationStatus() == FinalApplicationStatus.FAILED) {
            throw inputError.get();
        }
        String failureDiagnostics = diagnosticsPoller.getFailureDiagnostics(report);
        failedInOutage = report.getFinalApplicationStatus() == FinalApplicationStatus.FAILED
                && OutageClassifier.describesOutage(failureDiagnostics + report.getDiagnostics());
        throw YarnFailureTranslator.translate(report, failureDiagnostics);
    }

    /**
     * Kills the application on a permanent input error, for which Hadoop would attempt the task four times.
     * {@code UNREADABLE} errors are left to those retries, because a DataNode failure may be the cause.
     */
    private void failOnPermanentInputError() throws IOException, InterruptedException {
        for (InputReadException inputError : callWithRetry(this::readInputErrors)) {
            if (inputError.kind != InputReadException.Kind.UNREADABLE) {
                callWithRetry(() -> RemoteRunCleaner.killApplication(client, applicationId));
                throw inputError;
            }
        }
    }

    /**
     * Throws unless the job output is committed. This determines the outcome when the ResourceManager no longer has the
     * application, because it has restarted or evicted it.
     */
    private void verifyOutputCommitted() throws IOException, InterruptedException {
        FileSystem fileSystem = client.getFileSystem(outputDirectory);
        if (!callWithRetry(() -> fileSystem.exists(new Path(outputDirectory, TaskOutputPaths.TASK_DATA_DIRECTORY))
                && !fileSystem.exists(new Path(outputDirectory, FileOutputCommitter.PENDING_DIR_NAME)))) {
            throw MapJoinException.failed(null, "yarn.unknownApplication", applicationId.toString());
        }
    }

    private Progress toProgress(ApplicationReport report, Counters counters) {
        boolean isPending = report.getYarnApplicationState().compareTo(YarnApplicationState.RUNNING) < 0;
        return (isPending ? Progress.of(Progress.Phase.WAITING) : Progress.fromCounters(job, counters))
                .withApplication(new Progress.Application(
                        runId,
                        applicationId.toString(),
                        report.getYarnApplicationState().name(),
                        StringUtils.normalizeSpace(report.getDiagnostics()).replaceFirst("^\\[[^]]*] ", ""),
                        report.getTrackingUrl().startsWith("http") ? report.getTrackingUrl() : ""));
    }

    private Optional<ApplicationReport> fetchReport() throws IOException, YarnException {
        try {
            return Optional.of(client.getYarnClient().getApplicationReport(applicationId));
        } catch (ApplicationNotFoundException e) {
            return Optional.empty();
        }
    }

    private List<InputReadException> readInputErrors() throws IOException {
        FileSystem fileSystem = client.getFileSystem(outputDirectory);
        Path errorDirectory = new Path(outputDirectory, TaskOutputPaths.ERROR_DIRECTORY);
        List<InputReadException> inputErrors = new ArrayList<>();
        if (fileSystem.exists(errorDirectory)) {
            for (FileStatus file : fileSystem.listStatus(
                    errorDirectory, path -> !path.getName().startsWith("."))) {
                inputErrors.add(TaskFileFormat.TASK_ERROR.readFile(fileSystem, file.getPath()));
            }
        }
        return inputErrors;
    }

    private <T> T callWithRetry(Callable<T> operation) throws IOException, InterruptedException {
        return retrier.callWithRetry(() -> client.callWithTimeout(operation));
    }
}
