package io.mapjoin.backend.local;

import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.mapreduce.SharedJobState;
import io.mapjoin.engine.mapreduce.TaskFileFormat;
import io.mapjoin.engine.storage.HadoopStorage;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.engine.storage.SyncOnCloseFileSystem;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.execution.Backend;
import io.mapjoin.execution.Progress;
import io.mapjoin.execution.commit.ResultCommitter;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.hadoop.HostEnvironment;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.LogCapture;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs a job in Hadoop's local mode, in which each task is a thread of this JVM. */
public final class LocalBackend implements Backend {
    private static final long MIN_POLL_INTERVAL_MILLIS = 2;
    private static final long MAX_POLL_INTERVAL_MILLIS = 25;
    private static final long PROGRESS_INTERVAL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long STOP_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final long LOG_TIMEOUT_SECONDS = 5;

    private final JobSpec spec;
    private final java.nio.file.Path tempDirectory;
    private @Nullable Configuration configuration;

    public LocalBackend(JobSpec spec, java.nio.file.Path tempDirectory) {
        this.spec = spec;
        this.tempDirectory = tempDirectory;
    }

    /** Performs the slow, job-independent part of Hadoop's initialization. */
    public static void warmUp() {
        try (LocalConfigClassLoader.Scope scope = LocalConfigClassLoader.enterScope()) {
            Configuration configuration = Job.getInstance(initializeHadoop()).getConfiguration();
            FileSystem.getLocal(configuration);
            new LocalJobRunner(configuration);
            configuration.writeXml(OutputStream.nullOutputStream());
        } catch (IOException e) {
            LoggerFactory.getLogger(LocalBackend.class).warn("Hadoop warm-up failed", e);
        }
    }

    private static Configuration initializeHadoop() {
        HostEnvironment.skipHostNameLookup();
        NoOpMetricsSystem.install();
        HostEnvironment.ensureLoginUser();
        return new Configuration();
    }

    @Override
    public StorageClient getStorage() {
        return new LocalStorage();
    }

    @Override
    public ResultCommitter reserveOutputDirectory() {
        return LocalResultCommitter.reserveOutputDirectory(spec, () -> FileSystem.getLocal(getConfiguration()));
    }

    @Override
    public int computeParallelism(LookupInput lookupInput) {
        long maxHeapBytes = Runtime.getRuntime().maxMemory();
        LookupTable lookupTable = lookupInput.getLookupTable();
        if (HeapEstimator.estimateHeapBytes(lookupTable, 1) > maxHeapBytes) {
            throw InputRole.STATIONS
                    .createValidationError(
                            "input.listTooBigForHeap",
                            lookupInput.getInputTable().getDisplayName(),
                            maxHeapBytes >> 20)
                    .withCode(ErrorCode.STATION_LIST_EXCEEDS_HEAP);
        }
        int threadCount = Runtime.getRuntime().availableProcessors();
        long writerBytes = spec.outputFormat() == PartFormat.PARQUET ? HeapEstimator.PARQUET_TASK_HEAP_BYTES : 0;
        while (threadCount > 1
                && HeapEstimator.estimateHeapBytes(lookupTable, threadCount) + threadCount * writerBytes
                        > maxHeapBytes) {
            threadCount--;
        }
        return (int) Math.min(
                1024, spec.getLongProperty(LocalJobRunner.LOCAL_MAX_MAPS, 1).orElse(threadCount));
    }

    @Override
    public Counters runJob(PlannedJob plannedJob, Path outputDirectory, Consumer<Progress> listener)
            throws IOException, InterruptedException {
        try (LocalConfigClassLoader.Scope scope = LocalConfigClassLoader.enterScope();
                HadoopTempDirectory hadoopTempDirectory = new HadoopTempDirectory(tempDirectory)) {
            try {
                return submitAndWait(plannedJob, hadoopTempDirectory.getPath(), outputDirectory, listener);
            } catch (IOException e) {
                hadoopTempDirectory.throwIfTempDirectoryError(e);
                throw e;
            }
        }
    }

    private Counters submitAndWait(
            PlannedJob plannedJob, java.nio.file.Path hadoopTempPath, Path outputDirectory, Consumer<Progress> listener)
            throws IOException, InterruptedException {
        Job job = Job.getInstance(getConfiguration());
        Configuration jobConfiguration = job.getConfiguration();
        jobConfiguration.set("hadoop.tmp.dir", hadoopTempPath.toString());
        jobConfiguration.setInt(LocalJobRunner.LOCAL_MAX_MAPS, plannedJob.parallelism());
        jobConfiguration.setBoolean(SyncOnCloseFileSystem.ENABLED_PROPERTY, spec.overwrite());
        if (plannedJob.reducerCount() > 0) {
            SortBufferConfigurer.configureBuffers(jobConfiguration, plannedJob);
        }
        // A local shuffle reads files and signs nothing. The dummy key avoids loading Java's cryptography classes.
        TokenCache.setShuffleSecretKey(new byte[1], job.getCredentials());
        registerLocalDirectoryValidator(jobConfiguration);
        Path planFile = HadoopStorage.toHadoopPath(
                hadoopTempPath.resolve(SharedJobState.PLAN_FILE).toString());
        TaskFileFormat.PLAN.writeFile(FileSystem.getLocal(jobConfiguration), planFile, plannedJob.plan());
        // The distributed cache creates a symbolic link in the working directory unless the link name exists. The name
        // "." always exists.
        job.addCacheFile(URI.create(planFile.toUri() + "#."));
        SharedJobState sharedState = plannedJob.configureJob(job, outputDirectory);
        Future<Throwable> loggedException = LogCapture.captureNextException();
        try {
            job.submit();
            awaitCompletion(job, plannedJob, sharedState, listener);
            if (job.isSuccessful()) {
                return job.getCounters();
            }
            throw createFailureException(sharedState, loggedException);
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        } finally {
            sharedState.unregisterRun();
            job.close();
        }
    }

    private static void awaitCompletion(
            Job job, PlannedJob plannedJob, SharedJobState sharedState, Consumer<Progress> listener)
            throws IOException, InterruptedException {
        try {
            long startNanos = System.nanoTime();
            long lastReportNanos = startNanos;
            while (!job.isComplete()) {
                // Polling takes CPU time from the tasks, so the interval grows with the elapsed time.
                long elapsedMillis = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
                Thread.sleep(Math.min(MIN_POLL_INTERVAL_MILLIS + elapsedMillis / 40, MAX_POLL_INTERVAL_MILLIS));
                if (System.nanoTime() - lastReportNanos > PROGRESS_INTERVAL_NANOS) {
                    listener.accept(Progress.fromCounters(plannedJob, job.getCounters()));
                    lastReportNanos = System.nanoTime();
                }
            }
        } catch (InterruptedException | RuntimeException e) {
            stopJob(job, sharedState, e);
            throw e;
        }
    }

    private static IOException createFailureException(SharedJobState sharedState, Future<Throwable> loggedException)
            throws InterruptedException {
        Throwable cause = sharedState.getFailure();
        try {
            // Hadoop marks the job as failed just before it logs the cause.
            cause = cause != null ? cause : loggedException.get(LOG_TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException | TimeoutException e) {
            return new IOException("a Hadoop task failed");
        }
        return cause instanceof InputReadException readError ? readError : new IOException(cause);
    }

    /**
     * Stops the tasks and waits up to {@code STOP_TIMEOUT_NANOS} for them, so that they do not write to directories
     * that are about to be deleted.
     */
    private static void stopJob(Job job, SharedJobState sharedState, Throwable cause)
            throws IOException, InterruptedException {
        sharedState.stopTasks(cause);
        long startNanos = System.nanoTime();
        while (!job.isComplete() && System.nanoTime() - startNanos < STOP_TIMEOUT_NANOS) {
            Thread.sleep(MIN_POLL_INTERVAL_MILLIS);
        }
    }

    /**
     * Registers a disk validator for {@code MRConfig.LOCAL_DIR}. Hadoop caches the first validator for each property,
     * and its default validator requires winutils on Windows.
     */
    private static void registerLocalDirectoryValidator(Configuration jobConfiguration) throws IOException {
        new LocalDirAllocator(MRConfig.LOCAL_DIR, File::mkdirs).getLocalPathForWrite("claimed", jobConfiguration);
    }

    private synchronized Configuration getConfiguration() {
        if (configuration == null) {
            try (LocalConfigClassLoader.Scope scope = LocalConfigClassLoader.enterScope()) {
                Configuration localConfiguration = initializeHadoop();
                spec.properties().forEach(localConfiguration::set);
                localConfiguration.set(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
                localConfiguration.set(FileSystem.FS_DEFAULT_NAME_KEY, "file:///");
                localConfiguration.set("hadoop.tmp.dir", tempDirectory.toString());
                configuration = localConfiguration;
            }
        }
        return configuration;
    }

    @Override
    public void close() {
        // The job's files are in the run's temporary directory, which the caller deletes.
    }
}
