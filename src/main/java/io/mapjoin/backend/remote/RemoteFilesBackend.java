package io.mapjoin.backend.remote;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.engine.storage.HadoopStorage;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.Backend;
import io.mapjoin.execution.Progress;
import io.mapjoin.execution.commit.ResultCommitter;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.hadoop.OutageClassifier;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.InterruptibleCallable;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;
import org.jspecify.annotations.Nullable;

/** Runs the job locally when an input or the output directory is on a cluster. */
public final class RemoteFilesBackend implements Backend {
    private final JobSpec spec;
    private final Backend localBackend;
    private final ClusterClient client;
    private final OutageRetrier retrier;
    /**
     * The run record, or null unless the output directory is remote. Only a remote output creates files on the cluster.
     */
    private @Nullable LockedRunRecord lockedRun;

    private boolean committed;

    /** Creates a backend. It stops waiting for an unavailable cluster when {@code stopRequested} is true. */
    public RemoteFilesBackend(
            JobSpec spec, Backend localBackend, Consumer<Progress> listener, BooleanSupplier stopRequested)
            throws IOException {
        this.spec = spec;
        this.localBackend = localBackend;
        client = ClusterClient.getOrCreate(ClusterProfile.UNNAMED.withProperties(spec.properties()));
        retrier = OutageRetrier.forCluster(client, () -> listener.accept(Progress.of(Progress.Phase.RECONNECTING)))
                .restrictTo(() -> !stopRequested.getAsBoolean());
    }

    @Override
    public StorageClient getStorage() {
        return new HadoopStorage(client::getFileSystem);
    }

    @Override
    public ResultCommitter reserveOutputDirectory() throws IOException {
        if (!StorageClient.isRemote(spec.outputDirectory())) {
            return localBackend.reserveOutputDirectory();
        }
        lockedRun = LockedRunRecord.createRecord(spec, client.clusterConfig.profile());
        RemoteRunCleaner.cleanUpKilledRuns(lockedRun.getRecord());
        return RemoteResultCommitter.reserveOutput(spec, client, lockedRun);
    }

    @Override
    public int computeParallelism(LookupInput lookupInput) {
        return localBackend.computeParallelism(lookupInput);
    }

    @Override
    public Counters runJob(PlannedJob job, Path outputDirectory, Consumer<Progress> listener)
            throws IOException, InterruptedException {
        return localBackend.runJob(job, outputDirectory, listener);
    }

    @Override
    public <T> T callWithRetry(InterruptibleCallable<T> operation) throws IOException, InterruptedException {
        try {
            return retrier.callWithRetry(operation);
        } catch (IOException e) {
            if (OutageClassifier.isOutage(e)) {
                throw MapJoinException.failed(e, "yarn.outage", OutageClassifier.describeCause(e));
            }
            throw e;
        }
    }

    @Override
    public void commitResult(ResultCommitter committer, Report report) throws IOException, InterruptedException {
        if (committer instanceof RemoteResultCommitter remoteCommitter) {
            callWithRetry(() -> remoteCommitter.ensureCommitted(report));
        } else {
            committer.commitResult();
        }
        committed = true;
    }

    @Override
    public void close() {
        try (localBackend;
                LockedRunRecord runToClose = lockedRun) {
            if (runToClose != null) {
                RemoteRunCleaner.cleanUpRun(client, runToClose, retrier.restrictTo(() -> committed));
            }
        }
    }
}
