package io.mapjoin.ui.progress;

import io.mapjoin.execution.Progress;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/** Estimates the throughput and the remaining time of a run's current phase. */
final class ThroughputEstimator {
    /** Estimates over a shorter duration are too unstable to display. */
    private static final Duration MIN_SAMPLE_DURATION = Duration.ofMillis(500);

    private Progress baselineProgress = Progress.of(Progress.Phase.READING_INPUT);
    private Progress latestProgress = baselineProgress;
    private Duration baselineTime = Duration.ZERO;
    private Duration sampleDuration = Duration.ZERO;

    void recordProgress(Progress progress, Duration elapsed) {
        // The byte count restarts when a file is processed again.
        if (progress.phase() != baselineProgress.phase()
                || progress.processedBytes() < latestProgress.processedBytes()) {
            baselineProgress = progress;
            baselineTime = elapsed;
        }
        latestProgress = progress;
        sampleDuration = elapsed.minus(baselineTime);
    }

    OptionalLong computeRowsPerSecond() {
        long rowCount =
                latestProgress.rowCounts().read() - baselineProgress.rowCounts().read();
        return hasSufficientSample() && rowCount > 0
                ? OptionalLong.of(rowCount * 1000 / sampleDuration.toMillis())
                : OptionalLong.empty();
    }

    Optional<Duration> estimateRemainingTime() {
        long processedBytes = latestProgress.processedBytes() - baselineProgress.processedBytes();
        long remainingBytes = latestProgress.totalBytes() - latestProgress.processedBytes();
        return hasSufficientSample() && processedBytes > 0 && remainingBytes >= 0
                ? Optional.of(Duration.ofSeconds(
                        (long) Math.ceil(sampleDuration.toMillis() / 1000.0 * remainingBytes / processedBytes)))
                : Optional.empty();
    }

    private boolean hasSufficientSample() {
        return sampleDuration.compareTo(MIN_SAMPLE_DURATION) >= 0;
    }
}
