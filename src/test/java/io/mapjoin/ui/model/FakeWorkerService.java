package io.mapjoin.ui.model;

import io.mapjoin.config.RunHistory;
import io.mapjoin.execution.Progress;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.worker.WorkerRun;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Records requests instead of starting processes. A run calls {@code runBody} and returns {@code outcome}. */
public final class FakeWorkerService implements WorkerService, WorkerService.RunHandle {
    public final List<String> requests = new ArrayList<>();
    public WorkerRun.Outcome outcome = new WorkerRun.Outcome(RunHistory.Status.DONE, RowCounts.ZERO, null);
    public BiConsumer<Consumer<Progress>, Consumer<String>> runBody = (onProgress, onLog) -> {};

    @Override
    public long computeHeapBytes(JoinPreview preview) {
        return preview == null ? 100 : 100L + preview.stationCount();
    }

    @Override
    public long getMaxHeapBytes() {
        return 1000;
    }

    @Override
    public void prestartWorker(long heapBytes) {
        requests.add("prestart " + heapBytes);
    }

    @Override
    public RunHandle createRun(JobSpec job, String detachedRunId, long heapBytes) {
        return this;
    }

    @Override
    public WorkerRun.Outcome awaitOutcome(Consumer<Progress> onProgress, Consumer<String> onLog) {
        runBody.accept(onProgress, onLog);
        return outcome;
    }

    @Override
    public void cancelRun() {
        requests.add("cancel");
    }

    @Override
    public void detachRun() {
        requests.add("detach");
    }
}
