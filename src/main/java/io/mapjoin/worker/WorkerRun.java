package io.mapjoin.worker;

import io.mapjoin.config.RunHistory;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.Progress;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of a job in a worker process. */
public final class WorkerRun {
    /** The time that a worker has to cancel a local run before it is killed. */
    private static final Duration LOCAL_CANCEL_TIMEOUT = Duration.ofMillis(600);
    /**
     * The cancel timeout for a run that uses a cluster. It is longer because only the worker can stop the remote job.
     */
    private static final Duration CLUSTER_CANCEL_TIMEOUT = Duration.ofSeconds(30);

    private final WorkerPool workerPool;
    private final JobSpec job;
    private final @Nullable String detachedRunId;
    private final long heapBytes;
    private final CompletableFuture<WorkerProtocol.Action> stopRequest = new CompletableFuture<>();
    private final AtomicReference<WorkerProcess> activeWorker = new AtomicReference<>();

    /** The outcome of a run. {@code error} is null if {@code status} is {@code DONE}. */
    public record Outcome(
            RunHistory.Status status,
            RowCounts rowCounts,
            @Nullable MapJoinException error) {
        public static Outcome failed(MapJoinException error) {
            boolean cancelled = error.getCategory() == ErrorCode.Category.CANCELLED;
            return new Outcome(
                    cancelled ? RunHistory.Status.CANCELLED : RunHistory.Status.FAILED, RowCounts.ZERO, error);
        }
    }

    /** Creates a run of {@code job}. If {@code detachedRunId} is not null, that detached run is resumed. */
    public WorkerRun(WorkerPool workerPool, JobSpec job, @Nullable String detachedRunId, long heapBytes) {
        this.workerPool = workerPool;
        this.job = job;
        this.detachedRunId = detachedRunId;
        this.heapBytes = heapBytes;
    }

    /** Runs the job and blocks until it ends. Calls {@code onProgress} and {@code onLog} on the calling thread. */
    @SuppressWarnings("FutureReturnValueIgnored")
    public Outcome run(Consumer<Progress> onProgress, Consumer<String> onLog) throws IOException, InterruptedException {
        Instant startTime = Instant.now();
        WorkerProcess worker = workerPool.acquireWorker(heapBytes);
        activeWorker.set(worker);
        worker.sendRequest(new WorkerProtocol.Request(
                WorkerProtocol.Action.RUN,
                job,
                detachedRunId,
                Locale.getDefault().toLanguageTag()));
        stopRequest.thenAcceptAsync(this::sendStopRequest);
        WorkerProtocol.Completion completion = null;
        try {
            completion = forwardEvents(worker, onProgress, onLog);
        } finally {
            activeWorker.set(null);
            if (completion != null && completion.reusable() && !stopRequest.isDone()) {
                workerPool.releaseWorker(worker);
            } else {
                worker.shutDown();
            }
        }
        return completion == null ? handleWorkerExit(worker.awaitExit(), startTime) : toOutcome(completion);
    }

    /** Requests cancellation and returns immediately. Can be called from any thread. */
    public void cancel() {
        stopRequest.complete(WorkerProtocol.Action.CANCEL);
    }

    /** Requests that the run detach from its cluster job and returns immediately. Can be called from any thread. */
    public void detach() {
        stopRequest.complete(WorkerProtocol.Action.DETACH);
    }

    private void sendStopRequest(WorkerProtocol.Action action) {
        Optional.ofNullable(activeWorker.get())
                .ifPresent(worker -> worker.sendRequest(WorkerProtocol.Request.of(action)));
        if (action == WorkerProtocol.Action.CANCEL) {
            Duration timeout = isLocalRun() ? LOCAL_CANCEL_TIMEOUT : CLUSTER_CANCEL_TIMEOUT;
            CompletableFuture.delayedExecutor(timeout.toMillis(), TimeUnit.MILLISECONDS)
                    .execute(() -> Optional.ofNullable(activeWorker.get()).ifPresent(WorkerProcess::kill));
        }
    }

    private boolean isLocalRun() {
        return !job.runsOnCluster() && !StorageClient.isRemote(job.outputDirectory());
    }

    private static WorkerProtocol.@Nullable Completion forwardEvents(
            WorkerProcess worker, Consumer<Progress> onProgress, Consumer<String> onLog) throws IOException {
        for (WorkerProtocol.Event event = worker.readEvent(); event != null; event = worker.readEvent()) {
            if (event.completion() != null) {
                return event.completion();
            }
            Optional.ofNullable(event.progress()).ifPresent(onProgress);
            Optional.ofNullable(event.logText()).ifPresent(onLog);
        }
        return null;
    }

    private static Outcome toOutcome(WorkerProtocol.Completion completion) {
        WorkerProtocol.SerializedError error = completion.error();
        if (error == null) {
            return new Outcome(RunHistory.Status.DONE, completion.rowCounts(), null);
        }
        return completion.detached()
                ? new Outcome(RunHistory.Status.DETACHED, RowCounts.ZERO, error.toException())
                : Outcome.failed(error.toException());
    }

    private Outcome handleWorkerExit(int exitStatus, Instant startTime) {
        Optional<Report> committedReport =
                isLocalRun() ? WorkerCrashRecovery.recoverRun(job, startTime) : Optional.empty();
        if (committedReport.isPresent()) {
            return new Outcome(RunHistory.Status.DONE, committedReport.get().rowCounts(), null);
        }
        return Outcome.failed(
                stopRequest.getNow(WorkerProtocol.Action.RUN) == WorkerProtocol.Action.CANCEL
                        ? MapJoinException.cancelled(null, "job.cancelled")
                        : MapJoinException.failed(null, "worker.crashed", exitStatus));
    }
}
