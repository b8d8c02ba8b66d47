package io.mapjoin.backend.remote;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.execution.ReadOverrides;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobSpec;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.jspecify.annotations.Nullable;

/**
 * The locally stored state of a run that has resources on a cluster. It is sufficient to resume the run or to clean up
 * after it.
 *
 * @param profile the cluster profile used by this run, including the job's properties
 * @param startTime an ISO 8601 instant
 * @param remoteOutput the fully qualified output directory, or null if it is local
 * @param submission the most recently submitted application, or null
 * @param detached whether the run was detached; a run that is neither detached nor locked by a process was killed
 * @param engineVersion the engine version that started the run; 0 if the key is absent, as in records of MapJoin 1.0.0
 * @param stagedReport the report of a complete result that is staged on the cluster or already committed, or null
 */
public record RunRecord(
        @JsonProperty("id") String id,
        @JsonProperty("job") JobSpec job,
        @JsonProperty("cluster") ClusterProfile profile,
        @JsonProperty("started") String startTime,
        @JsonProperty("remoteOutput") @Nullable String remoteOutput,
        @JsonProperty("submitted") @Nullable SubmittedApplication submission,
        @JsonProperty("detached") boolean detached,
        @JsonProperty("engineVersion") int engineVersion,
        @JsonProperty("report") @Nullable Report stagedReport) {

    /**
     * An application that was submitted to YARN.
     *
     * @param outputDirectory the directory to which the tasks write
     * @param inputFingerprint a hash of the input files' locations, lengths and modification times
     * @param taskCount the task count for which the splits were planned
     */
    public record SubmittedApplication(
            @JsonProperty("application") String applicationId,
            @JsonProperty("output") String outputDirectory,
            @JsonProperty("lessons") ReadOverrides readOverrides,
            @JsonProperty("inputStamp") String inputFingerprint,
            @JsonProperty("tasks") int taskCount) {
        public ApplicationId parseApplicationId() {
            return ApplicationId.fromString(applicationId);
        }
    }

    RunRecord withRemoteOutput(String newRemoteOutput) {
        return new RunRecord(
                id, job, profile, startTime, newRemoteOutput, submission, detached, engineVersion, stagedReport);
    }

    public RunRecord withSubmission(SubmittedApplication newSubmission) {
        return new RunRecord(
                id, job, profile, startTime, remoteOutput, newSubmission, detached, engineVersion, stagedReport);
    }

    public RunRecord withStagedReport(Report report) {
        return new RunRecord(id, job, profile, startTime, remoteOutput, submission, detached, engineVersion, report);
    }

    public RunRecord withDetached(boolean isDetached) {
        return new RunRecord(
                id, job, profile, startTime, remoteOutput, submission, isDetached, engineVersion, stagedReport);
    }
}
