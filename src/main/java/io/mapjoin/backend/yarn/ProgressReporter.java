package io.mapjoin.backend.yarn;

import io.mapjoin.execution.Progress;
import java.util.function.Consumer;

/** Forwards the progress of a cluster run, and retains the latest state for display during an outage. */
final class ProgressReporter {
    private final Consumer<Progress> listener;
    private Progress latestProgress = Progress.of(Progress.Phase.STARTING);

    ProgressReporter(Consumer<Progress> listener) {
        this.listener = listener;
    }

    /** Forwards {@code progress}. If it has no application, the previously reported one is used. */
    void reportProgress(Progress progress) {
        latestProgress =
                progress.application() == null ? progress.withApplication(latestProgress.application()) : progress;
        listener.accept(latestProgress);
    }

    void reportReconnecting() {
        reportProgress(new Progress(
                Progress.Phase.RECONNECTING,
                latestProgress.processedBytes(),
                latestProgress.totalBytes(),
                latestProgress.rowCounts()));
    }
}
