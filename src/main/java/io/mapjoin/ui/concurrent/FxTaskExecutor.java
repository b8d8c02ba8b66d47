package io.mapjoin.ui.concurrent;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import javafx.application.Platform;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;

/** The executor of the running application, which uses daemon threads and the JavaFX event queue. */
public final class FxTaskExecutor implements TaskExecutor {
    private final ExecutorService backgroundPool = Executors.newCachedThreadPool(BasicThreadFactory.builder()
            .namingPattern("background-%d")
            .daemon(true)
            .build());
    private final ExecutorService writeQueue = Executors.newSingleThreadExecutor(
            BasicThreadFactory.builder().namingPattern("writer").daemon(true).build());

    @Override
    public void runLater(Runnable action) {
        Platform.runLater(action);
    }

    @Override
    public void runAfterDelay(Duration delay, Runnable action) {
        CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Platform::runLater)
                .execute(action);
    }

    @Override
    public void runInBackground(Runnable action) {
        backgroundPool.execute(action);
    }

    @Override
    public void runInWriteQueue(Runnable action) {
        writeQueue.execute(action);
    }

    /** Blocks until the actions that are in the write queue have completed. */
    public void awaitWrites() {
        CompletableFuture.runAsync(() -> {}, writeQueue).join();
    }
}
