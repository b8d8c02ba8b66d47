package io.mapjoin.backend.yarn;

import static java.util.Objects.requireNonNull;

import io.mapjoin.backend.local.HeapEstimator;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.mapreduce.SharedJobState;
import io.mapjoin.engine.mapreduce.TaskFileFormat;
import io.mapjoin.engine.storage.SyncOnCloseFileSystem;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.hadoop.OutageClassifier;
import io.mapjoin.hadoop.TimeLimitedCall;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobProperties;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.jspecify.annotations.Nullable;

/**
 * Submits a planned job to YARN.
 *
 * @param syncOutput whether the tasks sync their part files to disk
 */
record JobSubmitter(ClusterClient client, Path runDirectory, boolean syncOutput) {
    private static final String JOB_JAR = "/io/mapjoin/backend/yarn/mapjoin-job.jar";
    private static final Duration POLL_INTERVAL = Duration.ofMillis(10);
    private static final Duration STOP_TIMEOUT = Duration.ofMillis(500);
    private static final long MAX_UBER_TASK_TABLE_BYTES = 32 << 20;
    /** The combined size of Hadoop's sort buffer and the mapper's buffer. */
    private static final int SORT_MEGABYTES = 200;

    /** Throws if the lookup table of {@code lookupInput} does not fit in the heap of a map task. */
    void validateHeapSize(LookupInput lookupInput, boolean sorted) {
        LookupTable lookupTable = lookupInput.getLookupTable();
        long requiredMegabytes =
                (HeapEstimator.estimateHeapBytes(lookupTable, 1) >> 20) + (sorted ? SORT_MEGABYTES : 0);
        int heapMegabytes = JobConf.parseMaximumHeapSizeMB(
                new JobConf(client.clusterConfig.createBaseConfiguration()).getTaskJavaOpts(TaskType.MAP));
        if (requiredMegabytes > heapMegabytes) {
            throw InputRole.STATIONS.createValidationError(
                    "yarn.listTooBig", lookupInput.getInputTable().getDisplayName(), heapMegabytes, (long)
                            Math.ceil(requiredMegabytes / MRJobConfig.DEFAULT_HEAP_MEMORY_MB_RATIO));
        }
    }

    /**
     * Submits {@code plannedJob}. Calls {@code onApplicationIdAssigned} as soon as the ID is known, so that the
     * application can be found after a later failure.
     */
    void submitJob(PlannedJob plannedJob, Path outputDirectory, Consumer<ApplicationId> onApplicationIdAssigned)
            throws IOException, InterruptedException {
        AtomicReference<@Nullable Job> preparedJob = new AtomicReference<>();
        TimeLimitedCall<Job> call = client.startCall(() -> {
            try (Job job = prepareJob(plannedJob, outputDirectory)) {
                SharedJobState sharedState = plannedJob.configureJob(job, outputDirectory);
                try {
                    preparedJob.set(job);
                    job.submit();
                } finally {
                    sharedState.unregisterRun();
                }
                return job;
            }
        });
        Duration timeout = client.clusterConfig.getRpcTimeout().multipliedBy(12);
        Instant deadline = Instant.now().plus(timeout);
        JobID jobId = null;
        try {
            boolean isDone;
            do {
                isDone = call.awaitCompletion(POLL_INTERVAL);
                Job job = preparedJob.get();
                if (jobId == null && job != null && job.getJobID() != null) {
                    jobId = job.getJobID();
                    onApplicationIdAssigned.accept(TypeConverter.toYarn(jobId).getAppId());
                }
            } while (!isDone && Instant.now().isBefore(deadline));
            call.awaitResult(timeout);
        } catch (IOException e) {
            throw MapJoinException.failed(e, "yarn.notSubmitted", OutageClassifier.describeCause(e));
        } finally {
            call.cancelAndJoin(STOP_TIMEOUT);
        }
    }

    private Job prepareJob(PlannedJob plannedJob, Path outputDirectory) throws IOException {
        FileSystem fileSystem = client.getFileSystem(runDirectory);
        // Each attempt uses separate files, because YARN rejects a cached file that has been modified.
        Path attemptDirectory = new Path(runDirectory, "for-" + outputDirectory.getName());
        Path jarFile = new Path(attemptDirectory, "mapjoin-job.jar");
        try (InputStream in = requireNonNull(JobSubmitter.class.getResourceAsStream(JOB_JAR));
                OutputStream out = fileSystem.create(jarFile)) {
            in.transferTo(out);
        }
        Path planFile = new Path(attemptDirectory, SharedJobState.PLAN_FILE);
        TaskFileFormat.PLAN.writeFile(fileSystem, planFile, plannedJob.plan());

        Job job = Job.getInstance(client.clusterConfig.createJobConfiguration());
        Configuration configuration = job.getConfiguration();
        if (!isWritable(new Path(configuration.get(JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR)))) {
            // The ApplicationMaster does not start without a writable job history directory.
            configuration.set(
                    JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR, new Path(runDirectory, "history").toString());
        }
        if (plannedJob.splits().size() == 1
                && plannedJob.plan().lookupTable.estimateHeapBytes() < MAX_UBER_TASK_TABLE_BYTES) {
            // A single task runs in the ApplicationMaster's container, which avoids starting a second container.
            configuration.setIfUnset(MRJobConfig.JOB_UBERTASK_ENABLE, "true");
        }
        configuration.setBoolean(SyncOnCloseFileSystem.ENABLED_PROPERTY, syncOutput);
        // The job history retains the job's configuration, except for the values of these properties.
        Set<String> redactedNames =
                new TreeSet<>(configuration.getTrimmedStringCollection(MRJobConfig.MR_JOB_REDACTED_PROPERTIES));
        if (redactedNames.addAll(JobProperties.findCredentialNames(client.clusterConfig.properties()))) {
            configuration.set(MRJobConfig.MR_JOB_REDACTED_PROPERTIES, String.join(",", redactedNames));
        }
        job.setJar(jarFile.toString());
        if (plannedJob.plan().parquetSchema != null) {
            ParquetLibraries.addToClassPath(job, fileSystem, attemptDirectory);
        }
        job.addCacheFile(planFile.toUri());
        // With Kerberos, the tasks need a delegation token for each of these file systems.
        configuration.setStrings(
                MRJobConfig.JOB_NAMENODES,
                Stream.concat(
                                Stream.of(outputDirectory),
                                plannedJob.plan().sources.stream().map(source -> new Path(source.region.location)))
                        .map(path -> new Path(path, "/").toString())
                        .distinct()
                        .toArray(String[]::new));
        return job;
    }

    private boolean isWritable(Path directory) throws IOException {
        try {
            (directory.toUri().getScheme() == null ? client.getFileSystem() : client.getFileSystem(directory))
                    .access(directory, FsAction.WRITE_EXECUTE);
            return true;
        } catch (FileNotFoundException | AccessControlException e) {
            return false;
        }
    }
}
