package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.backend.yarn.health.ClusterHealthCheck.StepResult;
import io.mapjoin.i18n.Message;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import java.util.ArrayList;
import java.util.List;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import org.jspecify.annotations.Nullable;

/** The view model of one cluster's health check. */
final class HealthCheckModel {
    private static final State INITIAL_STATE = new State(List.of(), false, null);

    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(INITIAL_STATE);
    private final TaskRunner checkRunner;
    private final ClusterService clusterService;

    /**
     * A snapshot of the health check.
     *
     * @param stepResults the results of the completed steps, in order
     * @param result the overall result, or null until the check has completed
     */
    record State(
            List<StepResult> stepResults,
            boolean running,
            @Nullable CheckResult result) {}

    record CheckResult(boolean ready, Message message) {}

    HealthCheckModel(TaskExecutor executor, ClusterService clusterService) {
        checkRunner = new TaskRunner(executor);
        this.clusterService = clusterService;
    }

    ReadOnlyObjectProperty<State> stateProperty() {
        return state.getReadOnlyProperty();
    }

    void startCheck(String clusterName) {

        state.set(new State(List.of(), true, null));
        checkRunner.<StepResult, Boolean>startTask(
                listener -> clusterService.checkCluster(clusterName, listener),
                this::addStepResult,
                ready ->
                        finishCheck(new CheckResult(ready, Message.of(ready ? "clusters.ready" : "clusters.notReady"))),
                error -> finishCheck(new CheckResult(false, error.getUserMessage())));
    }

    /** Cancels the check and keeps the results of the completed steps. */
    void stopCheck() {

        checkRunner.cancel();
        finishCheck(null);
    }

    void resetState() {
        stopCheck();
        state.set(INITIAL_STATE);
    }

    private void addStepResult(StepResult stepResult) {
        List<StepResult> stepResults = new ArrayList<>(state.get().stepResults());
        stepResults.add(stepResult);
        state.set(new State(stepResults, true, null));
    }

    private void finishCheck(@Nullable CheckResult result) {
        state.set(new State(state.get().stepResults(), false, result));
    }
}
