package io.mapjoin.ui.model;

import io.mapjoin.execution.Progress;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.worker.WorkerRun;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The worker processes that run jobs. All sizes are in bytes. */
public interface WorkerService {
    /** One run of a job, with the contract of {@link WorkerRun}. */
    interface RunHandle {
        WorkerRun.Outcome awaitOutcome(Consumer<Progress> onProgress, Consumer<String> onLog)
                throws IOException, InterruptedException;

        void cancelRun();

        void detachRun();
    }

    /** Returns a heap size that fits the station list of {@code preview}, or the default size if it is null. */
    long computeHeapBytes(@Nullable JoinPreview preview);

    long getMaxHeapBytes();

    /** Starts an idle worker, so that the next run does not wait for a JVM to start. This method blocks. */
    void prestartWorker(long heapBytes);

    /** Creates a run of {@code job}. If {@code detachedRunId} is not null, the run resumes that detached run. */
    RunHandle createRun(JobSpec job, @Nullable String detachedRunId, long heapBytes);
}
