package io.mapjoin.execution;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.commit.ResultCommitter;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.InterruptibleCallable;
import io.mapjoin.util.TempDirectory;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FSError;
import org.jspecify.annotations.Nullable;

/** One execution of a job, from reading the input to committing the result. */
public final class JobExecution {
    private final JobSpec spec;
    private final Consumer<Progress> listener;
    private final Supplier<String> logSupplier;
    private final BackendFactory backendFactory;
    private final CountDownLatch completionLatch = new CountDownLatch(1);
    /** The executing thread while it may be interrupted; null during commit and cleanup. */
    private @Nullable Thread interruptibleThread;

    private boolean cancelled;
    private volatile boolean detachRequested;
    private volatile boolean detached;

    /**
     * Creates an execution.
     *
     * @param resumed whether the job is already on a cluster as a detached run
     * @param listener is called on the executing thread
     * @param logSupplier supplies the content of the result's log file
     */
    public JobExecution(
            JobSpec spec,
            BackendFactory backendFactory,
            boolean resumed,
            Consumer<Progress> listener,
            Supplier<String> logSupplier) {
        this.spec = spec;
        this.backendFactory = backendFactory;
        this.listener = listener;
        this.logSupplier = logSupplier;
        detached = resumed;
    }

    /** Runs the job and returns its report. Throws {@link MapJoinException} unless a complete result was committed. */
    public Report run() {
        return run(columns -> {});
    }

    /**
     * Runs the job like {@link #run()}. {@code columnValidator} receives the result's columns before the job is
     * submitted, and may throw.
     */
    public Report run(Consumer<List<Column>> columnValidator) {
        try (TempDirectory tempDirectory = new TempDirectory();
                Backend backend =
                        callInterruptibly(() -> backendFactory.createBackend(tempDirectory, () -> detachRequested))) {
            try (ResultCommitter committer = backend.reserveOutputDirectory()) {
                Report report =
                        callInterruptibly(() -> new JobAttemptLoop(spec, backend, committer, listener, logSupplier)
                                .runAttempts(
                                        new ReadContext(backend.getStorage(), tempDirectory.getPath(), false),
                                        columnValidator));
                if (isCancelled()) {
                    throw new InterruptedException();
                }
                backend.commitResult(committer, report);
                return report;
            } finally {
                detached = backend.isDetached();
            }
        } catch (IOException | InterruptedException | RuntimeException | FSError | OutOfMemoryError e) {
            throw translateException(e);
        } finally {
            completionLatch.countDown();
        }
    }

    public JobSpec getSpec() {
        return spec;
    }

    /**
     * Requests that a cluster run detach as soon as its job can continue without this process. {@link #run} then throws
     * as if cancelled. A run that is nearly complete finishes instead. Can be called from any thread.
     */
    public void requestDetach() {
        detachRequested = true;
    }

    /** Returns whether the run ended with its job still on the cluster, on request or after a connection loss. */
    public boolean isDetached() {
        return detached;
    }

    private <T> T callInterruptibly(InterruptibleCallable<T> callable) throws IOException, InterruptedException {
        try {
            enableInterrupts();
            return callable.call();
        } finally {
            disableInterrupts();
        }
    }

    /** Requests cancellation and returns immediately. Can be called from any thread. */
    public synchronized void cancel() {
        cancelled = true;
        if (interruptibleThread != null) {
            interruptibleThread.interrupt();
        } else {
            // A commit is not interrupted. If it is waiting for a cluster, the run detaches instead.
            detachRequested = true;
        }
    }

    /** Waits for the run to end and clean up. Returns false if {@code timeout} elapses first. */
    public boolean awaitCompletion(Duration timeout) throws InterruptedException {
        return completionLatch.await(timeout.toMillis(), TimeUnit.MILLISECONDS);
    }

    private synchronized void enableInterrupts() throws InterruptedException {
        if (cancelled) {
            throw new InterruptedException();
        }
        interruptibleThread = Thread.currentThread();
    }

    private synchronized void disableInterrupts() {
        interruptibleThread = null;
        Thread.interrupted();
    }

    private synchronized boolean isCancelled() {
        return cancelled;
    }

    private MapJoinException translateException(Throwable failure) {
        if (failure instanceof MapJoinException mapJoinException
                && (!isCancelled() || mapJoinException.getCategory() == ErrorCode.Category.CANCELLED)) {
            return mapJoinException;
        }
        if (isCancelled()) {
            return detached
                    ? MapJoinException.cancelled(failure, "yarn.stillDetached").withCode(ErrorCode.DETACHED)
                    : MapJoinException.cancelled(failure, "job.cancelled");
        }
        if (ExceptionUtils.indexOfType(failure, OutOfMemoryError.class) >= 0) {
            return MapJoinException.failed(
                    failure, "job.outOfMemory", Runtime.getRuntime().maxMemory() >> 20);
        }
        return MapJoinException.failed(
                failure, "job.failed", spec.outputDirectory(), ExceptionMessages.describeCause(failure));
    }
}
