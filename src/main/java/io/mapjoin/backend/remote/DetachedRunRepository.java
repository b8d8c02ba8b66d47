package io.mapjoin.backend.remote;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.mapreduce.TaskFileFormat;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Lists and cancels the detached runs on clusters. Resuming a run is implemented in {@code JobExecution}. */
public final class DetachedRunRepository {
    /** A detached run. {@code startTime} is an ISO 8601 instant. */
    public record DetachedRun(String runId, JobSpec job, String applicationId, String startTime) {}

    private DetachedRunRepository() {}

    /** Returns the detached runs, oldest first, including those being resumed. No cluster is contacted. */
    public static List<DetachedRun> listDetachedRuns() {
        return LockedRunRecord.listRecords().stream()
                .filter(RunRecord::detached)
                .map(runRecord -> new DetachedRun(
                        runRecord.id(),
                        runRecord.job(),
                        requireNonNull(runRecord.submission()).applicationId(),
                        runRecord.startTime()))
                .toList();
    }

    public static JobSpec readJobSpec(String runId) {
        try (LockedRunRecord lockedRun = acquireDetachedRun(runId)) {
            return lockedRun.getRecord().job();
        }
    }

    /**
     * Kills the application of {@code runId} and deletes its files. If the cluster does not confirm this, the next run
     * on that cluster retries.
     */
    public static void cancelRun(String runId) {
        try (LockedRunRecord lockedRun = lockDetachedRun(runId)) {
            lockedRun.updateRecord(record -> record.withDetached(false));
            if (!tryCleanUp(lockedRun)) {
                throw MapJoinException.failed(
                        null,
                        "yarn.cancelUnconfirmed",
                        requireNonNull(lockedRun.getRecord().submission()).applicationId());
            }
        }
    }

    private static boolean tryCleanUp(LockedRunRecord lockedRun) {
        try {
            return RemoteRunCleaner.cleanUpRun(
                    ClusterClient.getOrCreate(lockedRun.getRecord().profile()), lockedRun);
        } catch (IOException | MapJoinException e) {
            LoggerFactory.getLogger(DetachedRunRepository.class)
                    .warn("Cannot connect to the cluster to cancel the run", e);
            return false;
        }
    }

    /** Locks {@code runId} for resuming. A run of another engine version is rejected and left unchanged. */
    public static LockedRunRecord acquireDetachedRun(String runId) {
        LockedRunRecord lockedRun = lockDetachedRun(runId);
        if (lockedRun.getRecord().engineVersion() != TaskFileFormat.ENGINE_VERSION) {
            lockedRun.close();
            throw MapJoinException.invalidJob("yarn.versionMismatch", runId);
        }
        return lockedRun;
    }

    private static LockedRunRecord lockDetachedRun(String runId) {
        LockedRunRecord lockedRun;
        try {
            lockedRun = LockedRunRecord.tryAcquire(runId)
                    .orElseThrow(() -> MapJoinException.invalidJob("yarn.runLocked", runId));
        } catch (IOException e) {
            throw MapJoinException.invalidJob("saved.unreadable", runId, ExceptionMessages.describeCause(e));
        }
        if (!lockedRun.getRecord().detached()) {
            lockedRun.close();
            throw MapJoinException.invalidJob("yarn.unknownRun", runId);
        }
        return lockedRun;
    }
}
