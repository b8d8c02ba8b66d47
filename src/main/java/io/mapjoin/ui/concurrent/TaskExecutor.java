package io.mapjoin.ui.concurrent;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;

/** Schedules work on background threads and on the FX thread. All methods can be called from any thread. */
public interface TaskExecutor {
    /** Runs {@code action} on the FX thread, after the actions that are already queued. */
    void runLater(Runnable action);

    /** Runs {@code action} on the FX thread once {@code delay} has elapsed. */
    void runAfterDelay(Duration delay, Runnable action);

    void runInBackground(Runnable action);

    /** Runs {@code action} in the background, in submission order. It completes before the application exits. */
    void runInWriteQueue(Runnable action);

    /** Runs {@code callable} in the background, then {@code onSuccess} or {@code onFailure} on the FX thread. */
    default <T> void executeTask(
            Callable<T> callable, Consumer<? super T> onSuccess, Consumer<MapJoinException> onFailure) {
        runInBackground(wrapWithCallbacks(callable, onSuccess, onFailure));
    }

    /** Like {@link #executeTask}, but runs {@code callable} in the write queue. */
    default <T> void executeWrite(
            Callable<T> callable, Consumer<? super T> onSuccess, Consumer<MapJoinException> onFailure) {
        runInWriteQueue(wrapWithCallbacks(callable, onSuccess, onFailure));
    }

    /** Like {@link #executeTask}, but returns a future that can interrupt {@code callable}. */
    default <T> Future<?> submitTask(
            Callable<T> callable, Consumer<? super T> onSuccess, Consumer<MapJoinException> onFailure) {
        FutureTask<?> task = new FutureTask<>(Executors.callable(wrapWithCallbacks(callable, onSuccess, onFailure)));
        runInBackground(task);
        return task;
    }

    private <T> Runnable wrapWithCallbacks(
            Callable<T> callable, Consumer<? super T> onSuccess, Consumer<MapJoinException> onFailure) {
        return () -> {
            try {
                T value = callable.call();
                runLater(() -> onSuccess.accept(value));
            } catch (Exception | Error e) {
                runLater(() -> onFailure.accept(toMapJoinException(e)));
            }
        };
    }

    static MapJoinException toMapJoinException(Throwable cause) {
        return cause instanceof MapJoinException mapJoinException
                ? mapJoinException
                : MapJoinException.failed(cause, "common.unexpected", ExceptionMessages.describeCause(cause));
    }
}
