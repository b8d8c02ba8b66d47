package io.mapjoin.ui.shell;

import io.mapjoin.execution.Progress;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.model.WorkerService;
import io.mapjoin.worker.WorkerPool;
import io.mapjoin.worker.WorkerRun;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs jobs in the processes of {@code pool}. */
record PooledWorkerService(WorkerPool pool) implements WorkerService {
    @Override
    public long computeHeapBytes(@Nullable JoinPreview preview) {
        return preview == null ? pool.getDefaultHeapBytes() : pool.computeHeapBytes(preview);
    }

    @Override
    public long getMaxHeapBytes() {
        return pool.getMaxHeapBytes();
    }

    @Override
    public void prestartWorker(long heapBytes) {
        pool.prestartWorker(heapBytes);
    }

    @Override
    public RunHandle createRun(JobSpec job, @Nullable String detachedRunId, long heapBytes) {
        return new WorkerRunHandle(new WorkerRun(pool, job, detachedRunId, heapBytes));
    }

    private record WorkerRunHandle(WorkerRun workerRun) implements RunHandle {
        @Override
        public WorkerRun.Outcome awaitOutcome(Consumer<Progress> onProgress, Consumer<String> onLog)
                throws IOException, InterruptedException {
            return workerRun.run(onProgress, onLog);
        }

        @Override
        public void cancelRun() {
            workerRun.cancel();
        }

        @Override
        public void detachRun() {
            workerRun.detach();
        }
    }
}
