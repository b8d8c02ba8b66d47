package io.mapjoin.worker;

import io.mapjoin.backend.local.LocalBackend;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.Backend;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.Json;
import io.mapjoin.util.TempDirectory;
import java.io.File;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/** Recovers from the termination of a worker process during a local run. */
final class WorkerCrashRecovery {
    private WorkerCrashRecovery() {}

    /**
     * Deletes the temporary files of {@code job}. Returns the report if the worker committed a result at or after
     * {@code startTime}.
     */
    static Optional<Report> recoverRun(JobSpec job, Instant startTime) {
        // Creating a temporary directory and reserving the output directory both delete the files of killed runs.
        JobSpec overwritingJob = job.withOutput(job.outputDirectory(), true);
        try (TempDirectory tempDirectory = new TempDirectory();
                Backend backend = new LocalBackend(overwritingJob, tempDirectory.getPath())) {
            backend.reserveOutputDirectory().close();
            Report report =
                    Json.MAPPER.readValue(new File(job.outputDirectory(), ResultFileNames.REPORT), Report.class);
            return Optional.of(report)
                    .filter(existingReport ->
                            !Instant.parse(existingReport.finishedAt()).isBefore(startTime));
        } catch (IOException | MapJoinException e) {
            return Optional.empty();
        }
    }
}
