package io.mapjoin.backend.yarn;

import static java.util.Objects.requireNonNull;

import io.mapjoin.backend.local.LocalBackend;
import io.mapjoin.backend.remote.DetachedRunRepository;
import io.mapjoin.backend.remote.LockedRunRecord;
import io.mapjoin.backend.remote.OutageRetrier;
import io.mapjoin.backend.remote.RemoteResultCommitter;
import io.mapjoin.backend.remote.RemoteRunCleaner;
import io.mapjoin.backend.remote.RunRecord;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.mapreduce.JoinCounter;
import io.mapjoin.engine.storage.HadoopStorage;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorDetails;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.Backend;
import io.mapjoin.execution.Progress;
import io.mapjoin.execution.ReadOverrides;
import io.mapjoin.execution.commit.ResultCommitter;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.hadoop.ClusterConfiguration;
import io.mapjoin.hadoop.OutageClassifier;
import io.mapjoin.hadoop.ServiceProbes;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.InterruptibleCallable;
import io.mapjoin.util.TempDirectory;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.jspecify.annotations.Nullable;

/** Runs a job on a YARN cluster, or resumes a detached run. */
public final class YarnBackend implements Backend {
    private final JobSpec spec;
    private final Backend localBackend;
    private final ClusterClient client;
    private final LockedRunRecord lockedRun;
    private final BooleanSupplier detachRequested;
    private final Path runDirectory;
    private final JobSubmitter submitter;
    private final ProgressReporter reporter;
    private final OutageRetrier retrier;

    private @Nullable ResultCommitter committer;
    /** The read overrides from which the next attempt is planned. They are set when its sources are staged. */
    private ReadOverrides readOverrides = ReadOverrides.NONE;

    private String inputFingerprint = "";
    private int taskCount = 1;
    private long detachedMillis;
    /** True if the recorded application must be monitored instead of submitting a new one. */
    private boolean resuming;
    /** True if {@link #close} must not remove the run's application and files from the cluster. */
    private boolean skipCleanup;
    /** True while the recorded application or its output can still produce the result, so that the run can detach. */
    private boolean resumable;

    private boolean resubmittedAfterOutage;
    private boolean committed;

    private YarnBackend(
            JobSpec spec,
            TempDirectory tempDirectory,
            ClusterClient client,
            LockedRunRecord lockedRun,
            Consumer<Progress> listener,
            BooleanSupplier detachRequested) {
        this.spec = spec;
        this.client = client;
        this.lockedRun = lockedRun;
        this.detachRequested = detachRequested;
        localBackend = new LocalBackend(spec, tempDirectory.getPath());
        runDirectory = RemoteRunCleaner.getRunDirectory(client, lockedRun.getRecord());
        submitter = new JobSubmitter(
                client, runDirectory, spec.overwrite() && StorageClient.isRemote(spec.outputDirectory()));
        reporter = new ProgressReporter(listener.andThen(progress -> detachIfRequested()));
        retrier = OutageRetrier.forCluster(client, reporter::reportReconnecting);
        resuming = lockedRun.getRecord().detached();
        resumable = resuming;
        skipCleanup = resuming;
    }

    /** Creates a backend for a new run. Fails within seconds if the cluster does not respond. */
    public static Backend create(
            JobSpec spec, TempDirectory tempDirectory, Consumer<Progress> listener, BooleanSupplier detachRequested)
            throws IOException, InterruptedException {
        ClusterProfile profile =
                ClusterProfileRepository.findProfile(spec.cluster()).withProperties(spec.properties());
        return new YarnBackend(
                spec,
                tempDirectory,
                connectToCluster(profile, listener),
                LockedRunRecord.createRecord(spec, profile),
                listener,
                detachRequested);
    }

    /**
     * Creates a backend that resumes the detached run {@code runId}. A failure before monitoring restarts leaves the
     * run detached.
     */
    public static Backend resumeRun(
            String runId,
            Map<String, String> properties,
            TempDirectory tempDirectory,
            Consumer<Progress> listener,
            BooleanSupplier detachRequested)
            throws IOException, InterruptedException {
        LockedRunRecord lockedRun = DetachedRunRepository.acquireDetachedRun(runId);
        try {
            return new YarnBackend(
                    lockedRun.getRecord().job().withProperties(properties).withoutRedactedProperties(),
                    tempDirectory,
                    connectToCluster(lockedRun.getRecord().profile().withProperties(properties), listener),
                    lockedRun,
                    listener,
                    detachRequested);
        } catch (IOException | InterruptedException | RuntimeException e) {
            lockedRun.close();
            throw e;
        }
    }

    /** Connects to the cluster. Waits for a NameNode that is starting, but not for a service that does not respond. */
    private static ClusterClient connectToCluster(ClusterProfile profile, Consumer<Progress> listener)
            throws IOException, InterruptedException {
        ClusterConfiguration.of(profile).validateServiceAddresses();
        ClusterClient client = ClusterClient.getOrCreate(profile);
        OutageRetrier startupRetrier = new OutageRetrier(
                client.clusterConfig.getOutageTimeout(),
                OutageClassifier::isNameNodeStarting,
                () -> listener.accept(Progress.of(Progress.Phase.RECONNECTING)));
        return startupRetrier.callWithRetry(() -> {
            new ServiceProbes(client).checkRequiredServices();
            return client;
        });
    }

    @Override
    public StorageClient getStorage() {
        return new HadoopStorage(client::getFileSystem);
    }

    @Override
    public ResultCommitter reserveOutputDirectory() throws IOException {
        RemoteRunCleaner.cleanUpKilledRuns(lockedRun.getRecord());
        committer = StorageClient.isRemote(spec.outputDirectory())
                ? RemoteResultCommitter.reserveOutput(spec, client, lockedRun)
                : localBackend.reserveOutputDirectory();
        return committer;
    }

    @Override
    public ReadOverrides getPersistedReadOverrides() {
        return resuming ? getSubmission().readOverrides() : ReadOverrides.NONE;
    }

    @Override
    public List<InputSource> stageSources(
            ResolvedInputs inputs,
            ReadOverrides attemptOverrides,
            List<InputSource> sources,
            Consumer<Progress> listener)
            throws IOException, InterruptedException {
        resumable = resuming;
        submitter.validateHeapSize(inputs.stations(), spec.sort());
        readOverrides = attemptOverrides;
        inputFingerprint = DigestUtils.sha256Hex(inputs.listTables().stream()
                .flatMap(inputTable -> inputTable.getEntries().stream())
                .map(file -> file.location + " " + file.length + " " + file.modifiedMillis)
                .collect(Collectors.joining("\n")));
        if (resuming && !inputFingerprint.equals(getSubmission().inputFingerprint())) {
            throw MapJoinException.invalidJob(
                    "yarn.inputChanged", lockedRun.getRecord().id());
        }

        // A resumed run reuses its task count: the splits must be identical even if the cluster size has changed.
        taskCount = resuming ? getSubmission().taskCount() : computeTaskCount(sources);
        return detachOnOutage(() ->
                new FileTransfer(client, retrier, reporter).uploadSources(sources, inputFingerprint, runDirectory));
    }

    private int computeTaskCount(List<InputSource> sources) throws IOException, InterruptedException {
        int blockCount = MapTaskCountEstimator.estimateFromBlocks(sources);
        if (blockCount == 1) {
            return 1;
        }
        List<NodeReport> nodes = retrier.callWithRetry(
                () -> client.callWithTimeout(() -> client.getYarnClient().getNodeReports(NodeState.RUNNING)));
        return MapTaskCountEstimator.limitToClusterCapacity(
                blockCount, nodes, new JobConf(client.clusterConfig.createBaseConfiguration()));
    }

    @Override
    public int computeParallelism(LookupInput lookupInput) {
        return taskCount;
    }

    @Override
    public Counters runJob(PlannedJob job, Path outputDirectory, Consumer<Progress> listener)
            throws IOException, InterruptedException {
        try {
            if (!resuming) {
                retrier.callWithRetry(() -> submitJob(job, outputDirectory));
            }
            skipCleanup = false;
            resumable = true;
            return detachOnOutage(() -> awaitAndCollectOutput(job, outputDirectory));
        } catch (InterruptedException e) {
            skipCleanup = true;
            lockedRun.updateRecord(record -> record.withDetached(false));
            if (!RemoteRunCleaner.cleanUpRun(client, lockedRun)
                    && lockedRun.getRecord().submission() != null) {
                throw MapJoinException.cancelled(
                                null, "yarn.cancelUnconfirmed", getSubmission().applicationId())
                        .withCode(ErrorCode.DETACHED)
                        .withDetails(createApplicationDetails());
            }
            throw e;
        } finally {
            resuming = false;
        }
    }

    /** Submits {@code job} as a new application, and returns its record. It can be repeated after a failure. */
    private RunRecord.SubmittedApplication submitJob(PlannedJob job, Path outputDirectory)
            throws IOException, InterruptedException {
        RunRecord.SubmittedApplication previousSubmission =
                lockedRun.getRecord().submission();
        if (previousSubmission != null) {
            // A submission whose response was lost may be running.
            client.callWithTimeout(
                    () -> RemoteRunCleaner.killApplication(client, previousSubmission.parseApplicationId()));
        }
        // The tasks of a killed attempt may briefly continue writing, so each attempt uses a separate directory.
        Path attemptDirectory = new Path(
                committer instanceof RemoteResultCommitter ? outputDirectory.getParent() : runDirectory,
                "job-" + System.currentTimeMillis());
        submitter.submitJob(
                job,
                attemptDirectory,
                applicationId ->
                        lockedRun.updateRecord(record -> record.withSubmission(new RunRecord.SubmittedApplication(
                                applicationId.toString(),
                                attemptDirectory.toString(),
                                readOverrides,
                                inputFingerprint,
                                taskCount))));
        return getSubmission();
    }

    private Counters awaitAndCollectOutput(PlannedJob job, Path outputDirectory)
            throws IOException, InterruptedException {
        Path attemptDirectory = new Path(getSubmission().outputDirectory());
        // A run that detached after its job had finished may have moved the output to the staging directory.
        boolean isStaged = resuming
                && committer instanceof RemoteResultCommitter
                && retrier.callWithRetry(() -> client.callWithTimeout(
                        () -> client.getFileSystem(outputDirectory).exists(outputDirectory)));
        long monitorStartMillis = System.currentTimeMillis();
        ApplicationMonitor monitor = new ApplicationMonitor(
                client, retrier, reporter, job, lockedRun.getRecord(), isStaged ? outputDirectory : attemptDirectory);
        Counters counters;
        try {
            counters = monitor.awaitCompletion();
        } catch (MapJoinException e) {
            if (!monitor.hasFailedInOutage() || resubmittedAfterOutage) {
                throw e;
            }
            // A NodeManager does not wait for HDFS when it starts a container, so an outage can fail the application.
            resubmittedAfterOutage = true;
            resuming = false;
            resumable = false;
            retrier.callWithRetry(() -> submitJob(job, outputDirectory));
            resumable = true;
            return awaitAndCollectOutput(job, outputDirectory);
        }
        counters.findCounter(JoinCounter.BYTES_READ).setValue(job.getInputBytes());
        if (resuming) {
            long runStartMillis =
                    Instant.parse(lockedRun.getRecord().startTime()).toEpochMilli();
            detachedMillis = Math.max(0, Math.min(monitorStartMillis, monitor.getFinishTimeMillis()) - runStartMillis);
        }
        if (committer instanceof RemoteResultCommitter remoteCommitter) {
            retrier.callWithRetry(() -> client.callWithTimeout(() -> remoteCommitter.moveToStaging(attemptDirectory)));
        } else {
            new FileTransfer(client, retrier, reporter)
                    .downloadDirectory(
                            attemptDirectory,
                            requireNonNull(committer).getFileSystem(),
                            outputDirectory,
                            Progress.fromCounters(job, counters).rowCounts());
        }
        return counters;
    }

    @Override
    public <T> T callWithRetry(InterruptibleCallable<T> operation) throws IOException, InterruptedException {
        return detachOnOutage(() -> retrier.callWithRetry(operation));
    }

    @Override
    public Optional<Report> findUncommittedReport() {
        return Optional.ofNullable(lockedRun.getRecord().stagedReport());
    }

    @Override
    public void commitResult(ResultCommitter resultCommitter, Report report) throws IOException, InterruptedException {
        if (resultCommitter instanceof RemoteResultCommitter remoteCommitter) {
            // The commit deletes the task files, so a resumed run could not compute the report again.
            lockedRun.updateRecord(record -> record.withStagedReport(report));
            callWithRetry(() -> remoteCommitter.ensureCommitted(report));
        } else {
            resultCommitter.commitResult();
        }
        committed = true;
        skipCleanup = false;
    }

    @Override
    public long getElapsedMillisBeforeResume() {
        return detachedMillis;
    }

    @Override
    public boolean isDetached() {
        return skipCleanup && lockedRun.getRecord().detached();
    }

    /** Calls {@code operation}. If the cluster stays unavailable, detaches the run so that its job is not lost. */
    private <T> T detachOnOutage(InterruptibleCallable<T> operation) throws IOException, InterruptedException {
        try {
            return operation.call();
        } catch (InputReadException e) {
            resumable = false;
            throw e;
        } catch (IOException | MapJoinException e) {
            // The job uses its own delegation tokens, so it continues after the user's ticket expires.
            if (!OutageClassifier.isOutage(e) && !(e instanceof IOException && client.isExpired())) {
                throw e;
            }
            if (!resumable) {
                throw MapJoinException.failed(e, "yarn.outage", OutageClassifier.describeCause(e));
            }
            detachRun();
            throw MapJoinException.failed(
                            e,
                            "yarn.connectionLost",
                            getSubmission().applicationId(),
                            OutageClassifier.describeCause(e),
                            lockedRun.getRecord().id())
                    .withDetails(createApplicationDetails());
        }
    }

    private void detachIfRequested() {
        if (resumable && detachRequested.getAsBoolean()) {
            detachRun();
            throw MapJoinException.cancelled(
                            null,
                            "yarn.detached",
                            getSubmission().applicationId(),
                            lockedRun.getRecord().id())
                    .withCode(ErrorCode.DETACHED)
                    .withDetails(createApplicationDetails());
        }
    }

    private void detachRun() {
        lockedRun.updateRecord(record -> record.withDetached(true));
        skipCleanup = true;
    }

    private ErrorDetails createApplicationDetails() {
        return new ErrorDetails.YarnApplication(getSubmission().applicationId());
    }

    private RunRecord.SubmittedApplication getSubmission() {
        return requireNonNull(lockedRun.getRecord().submission());
    }

    @Override
    public void close() {
        try (lockedRun;
                localBackend) {
            if (!skipCleanup) {
                resumable = false;
                lockedRun.updateRecord(record -> record.withDetached(false));
                // A cancelled or failed run ends without waiting for the cluster; the next run completes its cleanup.
                RemoteRunCleaner.cleanUpRun(
                        client, lockedRun, retrier.restrictTo(() -> committed && !detachRequested.getAsBoolean()));
            }
        }
    }
}
