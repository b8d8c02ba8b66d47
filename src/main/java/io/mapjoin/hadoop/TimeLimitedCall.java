package io.mapjoin.hadoop;

import io.mapjoin.error.MapJoinException;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Runs an operation on a dedicated daemon thread so that the caller can stop waiting. Hadoop's clients may block or
 * retry for hours and may ignore interrupts.
 */
public final class TimeLimitedCall<T> implements AutoCloseable {
    private final FutureTask<T> task;
    private final Thread thread;
    private final long startNanos = System.nanoTime();

    public TimeLimitedCall(Callable<T> operation) {
        task = new FutureTask<>(operation);
        thread = new Thread(task, "cluster-call");
        thread.setDaemon(true);
        thread.setContextClassLoader(TimeLimitedCall.class.getClassLoader());
        thread.start();
    }

    /** Waits up to {@code timeout} from now and returns whether the operation has completed. */
    public boolean awaitCompletion(Duration timeout) throws InterruptedException {
        thread.join(timeout.toMillis() + 1);
        return task.isDone();
    }

    /**
     * Returns the operation's result. Cancels it and throws {@link SocketTimeoutException} once {@code timeout} has
     * elapsed since the operation started.
     */
    public T awaitResult(Duration timeout) throws IOException, InterruptedException {
        try {
            return task.get(timeout.toNanos() - (System.nanoTime() - startNanos), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new SocketTimeoutException("no response within " + timeout.toSeconds() + " s");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof MapJoinException mapJoinException) {
                throw mapJoinException;
            }
            throw e.getCause() instanceof IOException ioException ? ioException : new IOException(e.getCause());
        } finally {
            close();
        }
    }

    /** Cancels the operation and waits up to {@code gracePeriod} for its thread to exit. */
    public void cancelAndJoin(Duration gracePeriod) throws InterruptedException {
        close();
        thread.join(gracePeriod.toMillis());
    }

    @Override
    public void close() {
        task.cancel(true);
    }
}
