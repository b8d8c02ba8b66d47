package io.mapjoin.backend.remote;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.ClusterClient;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes a run's application and files from a cluster. If that fails, the run record is kept so that a later run
 * retries.
 */
public final class RemoteRunCleaner {
    private static final Logger LOG = LoggerFactory.getLogger(RemoteRunCleaner.class);

    private RemoteRunCleaner() {}

    /** Returns the run's private directory, which contains its uploads and any result to be downloaded. */
    public static Path getRunDirectory(ClusterClient client, RunRecord runRecord) {
        return new Path(client.getStagingDirectory(), "mapjoin-" + runRecord.id());
    }

    /**
     * Kills the run's application and deletes its files. Returns true if this completed within a third of the RPC
     * timeout.
     */
    public static boolean cleanUpRun(ClusterClient client, LockedRunRecord lockedRun) {
        return cleanUpRun(client, lockedRun, OutageRetrier.NO_RETRIES);
    }

    /** Cleans up like {@link #cleanUpRun(ClusterClient, LockedRunRecord)}, with the retries of {@code retrier}. */
    public static boolean cleanUpRun(ClusterClient client, LockedRunRecord lockedRun, OutageRetrier retrier) {
        try {
            boolean wasKilled = retrier.callWithRetry(
                    () -> client.startCall(() -> removeRemoteResources(client, lockedRun.getRecord()))
                            .awaitResult(client.clusterConfig.getRpcTimeout().dividedBy(3)));
            // Killed tasks may recreate their directories before they exit, so the record is kept for a later cleanup.
            if (!wasKilled) {
                lockedRun.deleteRecord();
            }
            return true;
        } catch (IOException | MapJoinException | InterruptedException e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            LOG.warn(
                    "Cleanup of run {} failed; a later run will retry it",
                    lockedRun.getRecord().id(),
                    e);
            return false;
        }
    }

    /**
     * Cleans up runs whose process has died and that have the same cluster or output as {@code currentRun}. Active and
     * detached runs are skipped.
     */
    public static void cleanUpKilledRuns(RunRecord currentRun) {
        for (RunRecord otherRun : LockedRunRecord.listRecords()) {
            boolean isRelated = otherRun.profile()
                            .getAddress()
                            .equals(currentRun.profile().getAddress())
                    || otherRun.job().outputDirectory().equals(currentRun.job().outputDirectory());
            if (isRelated && !otherRun.detached()) {
                cleanUpIfKilled(otherRun.id());
            }
        }
    }

    private static void cleanUpIfKilled(String runId) {
        try (LockedRunRecord lockedRun = LockedRunRecord.tryAcquire(runId).orElse(null)) {
            // The run may have been detached since it was listed.
            if (lockedRun != null
                    && !lockedRun.getRecord().detached()
                    && cleanUpRun(
                            ClusterClient.getOrCreate(lockedRun.getRecord().profile()), lockedRun)) {
                lockedRun.deleteRecord();
            }
        } catch (IOException | MapJoinException e) {
            LOG.warn("Cannot clean up killed run {}", runId, e);
        }
    }

    /**
     * Kills {@code applicationId} unless it has finished. Returns true if it was killed, now or earlier, or is unknown
     * to YARN.
     */
    public static boolean killApplication(ClusterClient client, ApplicationId applicationId)
            throws IOException, YarnException {
        FinalApplicationStatus status = FinalApplicationStatus.KILLED;
        try {
            status = client.getYarnClient().getApplicationReport(applicationId).getFinalApplicationStatus();
            if (status == FinalApplicationStatus.UNDEFINED) {
                client.getYarnClient().killApplication(applicationId, "Stopped from MapJoin");
                status = FinalApplicationStatus.KILLED;
            }
        } catch (ApplicationNotFoundException e) {
            LOG.info(
                    "Application {} was never submitted or is no longer retained by the ResourceManager",
                    applicationId);
        }
        if (status != FinalApplicationStatus.SUCCEEDED) {
            // An ApplicationMaster that is killed or never starts does not delete the job's staging files.
            Path jobDirectory = new Path(
                    client.getStagingDirectory(),
                    TypeConverter.fromYarn(applicationId).toString());
            client.getFileSystem(jobDirectory).delete(jobDirectory, true);
        }
        return status == FinalApplicationStatus.KILLED;
    }

    private static boolean removeRemoteResources(ClusterClient client, RunRecord runRecord)
            throws IOException, YarnException {
        boolean wasKilled = runRecord.submission() != null
                && killApplication(client, runRecord.submission().parseApplicationId());
        if (runRecord.remoteOutput() != null) {
            new RemoteResultCommitter(runRecord.job(), client, runRecord).cleanUp();
        }
        if (runRecord.job().runsOnCluster()) {
            Path runDirectory = getRunDirectory(client, runRecord);
            client.getFileSystem(runDirectory).delete(runDirectory, true);
        }
        return wasKilled;
    }
}
