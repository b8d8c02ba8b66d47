package io.mapjoin.worker;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.JobExecution;
import io.mapjoin.execution.Progress;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.Json;
import io.mapjoin.util.LogCapture;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * The process that runs the GUI's jobs, which isolates the GUI from heap exhaustion and from Hadoop's leaks and
 * {@code System.exit} calls. It exits at the end of its standard input, which the operating system closes when the GUI
 * process terminates.
 */
public final class WorkerMain {
    /** The command-line argument that starts MapJoin as a worker. */
    public static final String WORKER_FLAG = "--studio-worker";

    private static final Duration CLEANUP_TIMEOUT = Duration.ofSeconds(15);
    /** The maximum number of runs per process. Hadoop's local mode leaks memory with each job. */
    private static final int MAX_RUNS = 25;
    /** The heap size at which a worker exits after its run, to return the memory to the operating system. */
    private static final long MAX_IDLE_HEAP_BYTES = 512L << 20;

    private final PrintStream eventStream = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    private final ExecutorService executor = Executors.newSingleThreadExecutor();
    private volatile @Nullable JobExecution currentExecution;
    private volatile boolean isClusterRun;
    private int runCount;

    private WorkerMain() {}

    public static void serveRequests() throws IOException {
        WorkerMain worker = new WorkerMain();
        Runtime.getRuntime().addShutdownHook(new Thread(worker::shutDown, "stop-run"));
        // What is logged before the first run is discarded.
        LogCapture.startCapture();
        ExecutionFactory.warmUp();
        WorkerProtocol.warmUp();
        BufferedReader requestReader = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line = requestReader.readLine(); line != null; line = requestReader.readLine()) {
            worker.handleRequest(Json.MAPPER.readValue(line, WorkerProtocol.Request.class));
        }
    }

    private void handleRequest(WorkerProtocol.Request request) {
        JobExecution execution = currentExecution;
        if (request.action() == WorkerProtocol.Action.RUN) {
            try {
                startRun(requireNonNull(request.job()), request);
            } catch (MapJoinException e) {
                WorkerProtocol.Completion completion = new WorkerProtocol.Completion(
                        RowCounts.ZERO, WorkerProtocol.SerializedError.of(e), true, false);
                WorkerProtocol.sendMessage(eventStream, new WorkerProtocol.Event(null, null, completion));
            }
        } else if (execution != null && request.action() == WorkerProtocol.Action.DETACH) {
            execution.requestDetach();
        } else if (execution != null) {
            execution.cancel();
        }
    }

    private void startRun(JobSpec job, WorkerProtocol.Request request) {
        Locale.setDefault(Locale.forLanguageTag(request.language()));
        AtomicReference<LogCapture> logCapture = new AtomicReference<>();
        Supplier<String> logSupplier = () -> requireNonNull(logCapture.get()).getText();
        Consumer<Progress> listener =
                progress -> WorkerProtocol.sendMessage(eventStream, new WorkerProtocol.Event(progress, null, null));
        String detachedRunId = request.detachedRunId();
        JobExecution execution = detachedRunId == null
                ? ExecutionFactory.createExecution(job, listener, logSupplier)
                : ExecutionFactory.resumeExecution(detachedRunId, Map.of(), listener, logSupplier);
        isClusterRun = job.runsOnCluster();
        currentExecution = execution;
        executor.execute(() -> {
            // The capture starts on the executor thread, so that it excludes log output from before this run.
            logCapture.set(LogCapture.startCapture(
                    text -> WorkerProtocol.sendMessage(eventStream, new WorkerProtocol.Event(null, text, null))));
            WorkerProtocol.sendMessage(
                    eventStream, new WorkerProtocol.Event(null, null, runToCompletion(execution, job)));
        });
    }

    private WorkerProtocol.Completion runToCompletion(JobExecution execution, JobSpec job) {
        try {
            RowCounts rowCounts = execution.run().rowCounts();
            // Hadoop caches the cluster login and some properties for the lifetime of the JVM.
            boolean reusable = ++runCount < MAX_RUNS
                    && job.cluster() == null
                    && job.properties().isEmpty()
                    && Runtime.getRuntime().totalMemory() < MAX_IDLE_HEAP_BYTES;
            return new WorkerProtocol.Completion(rowCounts, null, false, reusable);
        } catch (RuntimeException | Error e) {
            MapJoinException failure = e instanceof MapJoinException mapJoinException
                    ? mapJoinException
                    : MapJoinException.failed(
                            e, "job.failed", job.outputDirectory(), ExceptionMessages.describeCause(e));
            if (failure.getCategory() == ErrorCode.Category.FAILED) {
                LoggerFactory.getLogger(WorkerMain.class).error("The run failed", e);
            }
            return new WorkerProtocol.Completion(
                    RowCounts.ZERO, WorkerProtocol.SerializedError.of(failure), execution.isDetached(), false);
        }
    }

    /**
     * Cancels a local run, or detaches a cluster run so that the next GUI session can resume it, and waits up to
     * {@code CLEANUP_TIMEOUT}.
     */
    private void shutDown() {
        handleRequest(
                WorkerProtocol.Request.of(isClusterRun ? WorkerProtocol.Action.DETACH : WorkerProtocol.Action.CANCEL));
        executor.shutdown();
        try {
            executor.awaitTermination(CLEANUP_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
