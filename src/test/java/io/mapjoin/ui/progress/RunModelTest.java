package io.mapjoin.ui.progress;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.mapjoin.config.RunHistory;
import io.mapjoin.execution.Progress;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.model.AbstractModelTest;
import io.mapjoin.worker.WorkerRun;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunModelTest extends AbstractModelTest {
    private static final JobSpec JOB = JobSpec.of(InputSpec.of(List.of("weather.tsv"), "stations.tsv"), "out")
            .withProperties(Map.of("fs.s3a.secret.key", "hunter2hunter2"));

    private final List<RunHistory.Status> completedStatuses = new ArrayList<>();
    private Instant now = Instant.EPOCH;
    private RunModel model;

    @BeforeEach
    void startRun() {
        model = new RunModel(
                executor,
                () -> now,
                workerService,
                createHistoryStore(),
                notificationModel,
                new RunExportModel(executor, dialogs, notificationModel),
                (job, outcome) -> completedStatuses.add(outcome.status()));
        model.startRun(JOB, null, 100);
    }

    @Test
    void progressAppearsAfterDelayWithCompleteLogLines() {
        workerService.runBody = (onProgress, onLog) -> {
            onProgress.accept(Progress.of(Progress.Phase.JOINING));
            onLog.accept("first\nsec");
            now = now.plusMillis(100);
            executor.runDelayedActions();
            assertThat(model.progressVisibleProperty().get()).isFalse();
            assertThat(model.logLines).containsExactly("first");
            onLog.accept("ond\n");
            now = now.plusMillis(400);
            executor.runDelayedActions();
            assertThat(model.progressVisibleProperty().get()).isTrue();
        };
        executor.runUntilIdle();
        assertThat(model.getError()).isNull();
        assertThat(model.logLines).containsExactly("first", "second");
        assertThat(model.progress.get().phase()).isEqualTo(Progress.Phase.JOINING);
        assertThat(createHistoryStore().read().runs())
                .extracting(RunHistory.Run::status, RunHistory.Run::durationMillis)
                .containsExactly(tuple(RunHistory.Status.DONE, 500L));
    }

    @Test
    void pollingStopsAfterCompletion() {
        executor.runUntilIdle();
        now = now.plusSeconds(5);
        executor.runDelayedActions();
        assertThat(model.elapsed.get()).isZero();
        assertThat(model.stateProperty().get()).isEqualTo(RunModel.State.IDLE);
    }

    @Test
    void failurePersistsUntilDismissedAndDiagnosticsAreRedacted() {
        workerService.runBody = (onProgress, onLog) -> onLog.accept("login with hunter2hunter2\n");
        workerService.outcome = WorkerRun.Outcome.failed(createError("denied hunter2hunter2"));
        executor.runUntilIdle();
        assertThat(model.stateProperty().get()).isEqualTo(RunModel.State.FAILED);
        assertThat(model.formatDiagnostics()).contains("denied", "login with").doesNotContain("hunter2");
        model.dismissFailure();
        assertThat(model.stateProperty().get()).isEqualTo(RunModel.State.IDLE);
    }

    @Test
    void detachedRunIgnoresCancelAndIsNotAddedToHistory() {
        workerService.outcome =
                new WorkerRun.Outcome(RunHistory.Status.DETACHED, RowCounts.ZERO, createError("detached"));
        model.detachRun();
        model.cancelRun();
        executor.runUntilIdle();
        assertThat(workerService.requests).containsExactly("detach");
        assertThat(completedStatuses).containsExactly(RunHistory.Status.DETACHED);
        assertThat(createHistoryStore().read().runs()).isEmpty();
    }
}
