package io.mapjoin.ui.clusterprofiles;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.ui.model.AbstractModelTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class HealthCheckModelTest extends AbstractModelTest {
    private final FakeClusterService service = new FakeClusterService();
    private final HealthCheckModel model = new HealthCheckModel(executor, service);

    @Test
    void discardsStepsOfEarlierCheck() {
        model.startCheck("old");
        executor.runBackgroundActions();
        model.startCheck("new");
        executor.runUntilIdle();
        HealthCheckModel.State state = model.stateProperty().get();
        assertThat(state.stepResults())
                .extracting(step -> step.message().arguments().get(0))
                .containsExactly("new");
        assertThat(state.result().ready()).isTrue();
    }

    @Test
    void stoppedCheckStaysStopped() {
        model.startCheck("lab");
        executor.runBackgroundActions();
        model.stopCheck();
        executor.runUntilIdle();
        assertThat(model.stateProperty().get()).isEqualTo(new HealthCheckModel.State(List.of(), false, null));
    }

    @Test
    void failureKeepsCompletedSteps() {
        service.error = createError("timeout");
        model.startCheck("lab");
        executor.runUntilIdle();
        assertThat(model.stateProperty().get().stepResults()).hasSize(1);
        assertThat(model.stateProperty().get().result())
                .isEqualTo(new HealthCheckModel.CheckResult(false, service.error.getUserMessage()));
    }
}
