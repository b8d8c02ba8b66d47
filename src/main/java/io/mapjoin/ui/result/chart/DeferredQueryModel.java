package io.mapjoin.ui.result.chart;

import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/**
 * The query behind a view. A query can read all rows, so it runs only while the view is displayed, and once for several
 * changes of its parameters in one event.
 */
public final class DeferredQueryModel<T> {
    /** The latest result, or null before the first. It is outdated unless {@link #state} is {@link State#READY}. */
    public final ObjectProperty<@Nullable T> result = new SimpleObjectProperty<>();

    public final ObjectProperty<State> state = new SimpleObjectProperty<>(State.PENDING);
    public final TaskRunner runner;

    private final ResultSessionModel session;
    private final ObservableValue<Boolean> displayed;
    private final Supplier<TaskRunner.ProgressTask<T>> taskFactory;

    public enum State {
        PENDING,
        RUNNING,
        READY,
        CANCELLED,
        FAILED
    }

    /** Creates a pending query. {@code taskFactory} reads the parameters on the FX thread. */
    public DeferredQueryModel(
            ResultSessionModel session,
            ObservableValue<Boolean> displayed,
            Supplier<TaskRunner.ProgressTask<T>> taskFactory) {
        this.session = session;
        this.displayed = displayed;
        this.taskFactory = taskFactory;
        runner = session.createTaskRunner();
        runner.error.addListener((unused, oldError, error) -> {
            if (error != null) {
                state.set(State.FAILED);
            }
        });
        Observables.runAndObserve(this::scheduleQuery, displayed);
    }

    /** Marks the result as outdated, because a parameter has changed. */
    public void invalidateResult() {
        runner.cancel();
        state.set(State.PENDING);
        scheduleQuery();
    }

    private void scheduleQuery() {
        // The download confirmation dialog cannot be displayed during a tab change event.
        session.executor.runLater(() -> {
            if (state.get() == State.PENDING && displayed.getValue()) {
                startQuery();
            }
        });
    }

    public void startQuery() {
        // The state changes first, because the dialog runs a nested event loop that could start the query again.
        state.set(State.RUNNING);
        if (session.confirmQuery()) {
            runner.startTask(taskFactory.get(), value -> {
                result.set(value);
                state.set(State.READY);
            });
        } else {
            state.set(State.CANCELLED);
        }
    }

    public void cancelQuery() {
        runner.cancel();
        state.set(State.CANCELLED);
    }

    public ObservableValue<Boolean> observeOutdated() {
        return state.isNotEqualTo(State.READY);
    }
}
