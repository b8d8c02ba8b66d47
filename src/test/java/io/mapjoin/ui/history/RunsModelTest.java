package io.mapjoin.ui.history;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.backend.remote.DetachedRunRepository;
import io.mapjoin.config.RunHistory;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.model.AbstractModelTest;
import io.mapjoin.ui.model.FakeDialogService;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RunsModelTest extends AbstractModelTest {
    private static final JobSpec JOB = JobSpec.of(InputSpec.of(List.of("weather.tsv"), "stations.tsv"), "out");
    private static final DetachedRunRepository.DetachedRun DETACHED_RUN =
            new DetachedRunRepository.DetachedRun("run1", JOB, "application_1", "2031-01-01T00:00:00Z");

    private final List<DetachedRunRepository.DetachedRun> detachedRuns = new ArrayList<>(List.of(DETACHED_RUN));
    private RunsModel model;

    @BeforeEach
    void loadEntries() {
        createHistoryStore()
                .update(history ->
                        history.withRun(new RunHistory.Run(1, 2, JOB, RunHistory.Status.DONE, RowCounts.ZERO, null)));
        model = new RunsModel(
                executor,
                dialogs,
                createHistoryStore(),
                () -> detachedRuns,
                runId -> detachedRuns.removeIf(run -> run.runId().equals(runId)),
                notificationModel);
        model.reloadEntries();
        executor.runUntilIdle();
    }

    private List<RunHistory.Status> getStatuses() {
        return model.entries.get().stream().map(entry -> entry.run().status()).toList();
    }

    @Test
    void listsDetachedRunsFirstAndRemovesHistoryEntry() {
        assertThat(getStatuses()).containsExactly(RunHistory.Status.DETACHED, RunHistory.Status.DONE);
        model.removeFromHistory(model.entries.get().get(1).run());
        executor.runUntilIdle();
        assertThat(getStatuses()).containsExactly(RunHistory.Status.DETACHED);
    }

    @Test
    void cancelsDetachedRunOnlyAfterConfirmation() {
        dialogs.answerIndex = FakeDialogService.CANCEL;
        model.cancelDetachedRun(DETACHED_RUN);
        executor.runUntilIdle();
        assertThat(detachedRuns).hasSize(1);
        dialogs.answerIndex = 0;
        model.cancelDetachedRun(DETACHED_RUN);
        assertThat(model.cancelling.get()).isTrue();
        executor.runUntilIdle();
        assertThat(getStatuses()).containsExactly(RunHistory.Status.DONE);
        assertThat(model.cancelling.get()).isFalse();
    }
}
