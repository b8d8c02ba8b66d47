package io.mapjoin.backend.yarn.health;

import static java.util.Objects.requireNonNull;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.mapreduce.TaskOutputPaths;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.JobExecution;
import io.mapjoin.execution.Progress;
import io.mapjoin.hadoop.TimeLimitedCall;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.TempDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** The last step of a health check. It joins two rows in a container, downloads the result and verifies it. */
final class SmokeTestJob {
    private static final Duration JOB_TIMEOUT = Duration.ofMinutes(3);
    private static final Duration CLEANUP_TIMEOUT = Duration.ofSeconds(10);
    private static final String WEATHER_TSV = "010010-99999\t195005150700\t0\n010020-99999\t195005151200\t22\n";
    private static final String STATIONS_TSV = "010010-99999\tNORTH CAPE\n010020-99999\tSOUTH BAY\n";
    private static final String EXPECTED_OUTPUT =
            "010010-99999\tNORTH CAPE\t195005150700\t0\n010020-99999\tSOUTH BAY\t195005151200\t22\n";

    private SmokeTestJob() {}

    static Message runJob(String clusterName) throws IOException, InterruptedException {
        try (TempDirectory tempDirectory = new TempDirectory()) {
            Path directory = tempDirectory.getPath();
            InputSpec input = InputSpec.of(
                    List.of(Files.writeString(directory.resolve("weather.tsv"), WEATHER_TSV)
                            .toString()),
                    Files.writeString(directory.resolve("stations.tsv"), STATIONS_TSV)
                            .toString());
            Path outputDirectory = directory.resolve("joined");
            // An uber task runs in the ApplicationMaster's container and would not test the task memory and class
            // path.
            Map<String, String> properties = Map.of(MRJobConfig.JOB_UBERTASK_ENABLE, "false");
            JobSpec spec = JobSpec.of(input, outputDirectory.toString())
                    .with(JobOptions.CLUSTER, clusterName)
                    .withProperties(properties);
            AtomicReference<Progress> latestProgress = new AtomicReference<>(Progress.of(Progress.Phase.STARTING));
            JobExecution execution = ExecutionFactory.createExecution(spec, latestProgress::set, () -> "");
            TimeLimitedCall<Report> call = new TimeLimitedCall<>(execution::run);
            try {
                if (!call.awaitCompletion(JOB_TIMEOUT)) {
                    Progress progressAtTimeout = requireNonNull(latestProgress.get());
                    Progress.Application application = progressAtTimeout.application();
                    throw MapJoinException.failed(
                            null,
                            "yarn.smokeTestTimeout",
                            JOB_TIMEOUT.toMinutes(),
                            progressAtTimeout.phase().toMessage(),
                            application == null ? "" : application.diagnostics());
                }
            } finally {
                execution.cancel();
                execution.awaitCompletion(CLEANUP_TIMEOUT);
            }
            Report report = call.awaitResult(JOB_TIMEOUT);
            if (!Files.readString(outputDirectory.resolve(TaskOutputPaths.getPartName(false, 0, PartFormat.TSV)))
                    .equals(EXPECTED_OUTPUT)) {
                throw MapJoinException.failed(null, "yarn.smokeTestWrongOutput");
            }
            return Message.of("yarn.detail.join", report.timings().totalMillis() / 1000.0);
        }
    }
}
