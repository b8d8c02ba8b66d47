package io.mapjoin.cli;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Until it is closed, cancels the running command on Ctrl+C and delays JVM shutdown while the command cleans up. */
final class ShutdownHookGuard implements AutoCloseable {
    private static final long CLEANUP_TIMEOUT_SECONDS = 20;

    private final CountDownLatch completionLatch = new CountDownLatch(1);
    private final Thread shutdownHook;

    ShutdownHookGuard(Runnable cancelAction) {
        shutdownHook = new Thread(
                () -> {
                    if (completionLatch.getCount() > 0) {
                        cancelAction.run();
                        awaitEnd();
                    }
                },
                "shutdown-hook");
        Runtime.getRuntime().addShutdownHook(shutdownHook);
    }

    boolean isSignalReceived() {
        return shutdownHook.isAlive();
    }

    private void awaitEnd() {
        try {
            completionLatch.await(CLEANUP_TIMEOUT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /**
     * Signals that the command has completed. Blocks forever after a signal, because the command's {@code System.exit}
     * would race with the JVM shutdown and could change the exit status.
     */
    @Override
    public void close() {
        boolean isShuttingDown = isSignalReceived();
        completionLatch.countDown();
        if (isShuttingDown) {
            new Semaphore(0).acquireUninterruptibly();
        }
    }
}
