package io.mapjoin.ui.concurrent;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;

/** An executor that runs its queued actions on the test thread, and only when the test requests it. */
public final class ManualTaskExecutor implements TaskExecutor {
    private final Queue<Runnable> fxActions = new ArrayDeque<>();
    private final Queue<Runnable> backgroundActions = new ArrayDeque<>();
    private final Queue<Runnable> delayedActions = new ArrayDeque<>();

    @Override
    public void runLater(Runnable action) {
        fxActions.add(action);
    }

    @Override
    public void runAfterDelay(Duration delay, Runnable action) {
        delayedActions.add(action);
    }

    @Override
    public void runInBackground(Runnable action) {
        backgroundActions.add(action);
    }

    @Override
    public void runInWriteQueue(Runnable action) {
        backgroundActions.add(action);
    }

    /** Runs the background actions, but not the callbacks that they queue for the FX thread. */
    public void runBackgroundActions() {
        drainQueue(backgroundActions);
    }

    public void runFxActions() {
        drainQueue(fxActions);
    }

    /** Runs the delayed actions that are queued now, but not those that they queue. */
    public void runDelayedActions() {
        fxActions.addAll(delayedActions);
        delayedActions.clear();
        runFxActions();
    }

    /** Runs background and FX actions until none remains. */
    public void runUntilIdle() {
        while (!fxActions.isEmpty() || !backgroundActions.isEmpty()) {
            runFxActions();
            runBackgroundActions();
        }
    }

    private static void drainQueue(Queue<Runnable> actions) {
        while (!actions.isEmpty()) {
            actions.remove().run();
        }
    }
}
