package io.mapjoin.ui.concurrent;

import io.mapjoin.error.MapJoinException;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/**
 * Runs one background task at a time. Starting a task interrupts the previous one and discards its callbacks. The
 * methods must be called on the FX thread, on which all callbacks run.
 */
public final class TaskRunner {
    private static final double INDETERMINATE_PROGRESS = -1;

    /** The progress of the latest {@link ProgressTask} from 0 to 1, or -1 until it reports any. */
    public final DoubleProperty progress = new SimpleDoubleProperty(INDETERMINATE_PROGRESS);

    /** The error of the latest {@link ProgressTask}, or null. */
    public final ObjectProperty<@Nullable MapJoinException> error = new SimpleObjectProperty<>();

    private final TaskExecutor executor;
    private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();
    private @Nullable Future<?> runningTask;
    private long currentRequestId;

    /** A task that reports its progress as a fraction from 0 to 1. */
    public interface ProgressTask<T> {
        T run(DoubleConsumer progressListener) throws InterruptedException;
    }

    /** A task that reports intermediate values of type {@code U}. */
    public interface UpdatingTask<U, T> {
        T run(Consumer<U> updateListener) throws Exception;
    }

    public TaskRunner(TaskExecutor executor) {
        this.executor = executor;
    }

    public <T> void startTask(
            Callable<T> callable, Consumer<? super T> onSuccess, Consumer<MapJoinException> onFailure) {
        startTask(updateListener -> callable.call(), update -> {}, onSuccess, onFailure);
    }

    /** Starts {@code task} and publishes its progress and failure in {@link #progress} and {@link #error}. */
    public <T> void startTask(ProgressTask<T> task, Consumer<? super T> onSuccess) {
        progress.set(INDETERMINATE_PROGRESS);
        error.set(null);
        this.<Double, T>startTask(
                updateListener -> task.run(updateListener::accept),
                fraction -> progress.set(fraction > 0 ? fraction : progress.get()),
                onSuccess,
                error::set);
    }

    public <U, T> void startTask(
            UpdatingTask<U, T> task,
            Consumer<U> onUpdate,
            Consumer<? super T> onSuccess,
            Consumer<MapJoinException> onFailure) {
        cancelRunningTask();
        long requestId = currentRequestId;
        busy.set(true);
        runningTask = executor.submitTask(
                () -> task.run(
                        update -> executor.runLater(() -> runIfCurrent(requestId, () -> onUpdate.accept(update)))),
                value -> runIfCurrent(requestId, () -> completeTask(() -> onSuccess.accept(value))),
                failure -> runIfCurrent(requestId, () -> completeTask(() -> onFailure.accept(failure))));
    }

    public void cancel() {
        cancelRunningTask();
        busy.set(false);
    }

    /** Returns a property that is true from the start of a task until its final callback has returned. */
    public ReadOnlyBooleanProperty busyProperty() {
        return busy.getReadOnlyProperty();
    }

    /** Returns whether a task is running. Unlike {@link #busyProperty}, this is false during its final callback. */
    public boolean hasRunningTask() {
        return runningTask != null;
    }

    private void cancelRunningTask() {
        currentRequestId++;
        if (runningTask != null) {
            runningTask.cancel(true);
            runningTask = null;
        }
    }

    private void runIfCurrent(long requestId, Runnable callback) {
        if (requestId == currentRequestId) {
            callback.run();
        }
    }

    private void completeTask(Runnable callback) {
        runningTask = null;
        callback.run();
        // The callback may have started the next task.
        busy.set(hasRunningTask());
    }
}
