package io.mapjoin.ui.progress;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.execution.Progress;
import io.mapjoin.result.metadata.RowCounts;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ThroughputEstimatorTest {
    private final ThroughputEstimator estimator = new ThroughputEstimator();

    private void recordProgress(Progress.Phase phase, long processedBytes, long rowCount, int elapsedSeconds) {
        estimator.recordProgress(
                new Progress(phase, processedBytes, 1000, new RowCounts(rowCount, rowCount, 0, 0, 0, rowCount, 0, 0)),
                Duration.ofSeconds(elapsedSeconds));
    }

    @Test
    void excludesPreviousPhaseFromEstimate() {
        recordProgress(Progress.Phase.WAITING, 0, 0, 1);
        recordProgress(Progress.Phase.JOINING, 0, 0, 60);
        assertThat(estimator.estimateRemainingTime()).isEmpty();

        recordProgress(Progress.Phase.JOINING, 250, 5000, 62);
        assertThat(estimator.computeRowsPerSecond()).hasValue(2500);
        assertThat(estimator.estimateRemainingTime()).hasValue(Duration.ofSeconds(6));
    }

    @Test
    void resetsBaselineWhenJobRestarts() {
        recordProgress(Progress.Phase.JOINING, 0, 0, 0);
        recordProgress(Progress.Phase.JOINING, 900, 9000, 1);
        recordProgress(Progress.Phase.JOINING, 0, 0, 2);
        recordProgress(Progress.Phase.JOINING, 100, 1000, 3);

        assertThat(estimator.estimateRemainingTime()).hasValue(Duration.ofSeconds(9));
    }
}
