package io.mapjoin.backend.remote;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.hadoop.OutageClassifier;
import io.mapjoin.util.InterruptibleCallable;
import java.io.IOException;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.slf4j.LoggerFactory;

/**
 * Repeats idempotent operations while a cluster is unavailable.
 *
 * @param outageTimeout how long an operation is repeated after its first failure
 * @param isRetryable selects the failures after which an operation is repeated
 * @param beforeRetry runs before each repetition, and can end the retries by throwing
 */
public record OutageRetrier(Duration outageTimeout, Predicate<Throwable> isRetryable, Runnable beforeRetry) {
    static final OutageRetrier NO_RETRIES = new OutageRetrier(Duration.ZERO, failure -> false, () -> {});

    private static final Duration RETRY_DELAY = Duration.ofMillis(500);

    /** Returns a retrier for the outages of {@code client}'s cluster. */
    public static OutageRetrier forCluster(ClusterClient client, Runnable beforeRetry) {
        return new OutageRetrier(client.clusterConfig.getOutageTimeout(), OutageClassifier::isOutage, beforeRetry);
    }

    /** Returns a copy that retries only while {@code condition} is true. */
    public OutageRetrier restrictTo(BooleanSupplier condition) {
        return new OutageRetrier(outageTimeout, isRetryable.and(failure -> condition.getAsBoolean()), beforeRetry);
    }

    /** Returns the result of {@code operation}. Throws its last failure if {@code outageTimeout} elapses. */
    public <T> T callWithRetry(InterruptibleCallable<T> operation) throws IOException, InterruptedException {
        // Failsafe measures its maximum duration from the first attempt, which may be a long transfer. That attempt
        // therefore runs outside the policy.
        try {
            return operation.call();
        } catch (IOException | RuntimeException e) {
            if (!isRetryable.test(e)) {
                throw e;
            }
            LoggerFactory.getLogger(OutageRetrier.class)
                    .warn("The cluster is unavailable; retrying for up to {} s", outageTimeout.toSeconds(), e);
            return retryOperation(operation);
        }
    }

    private <T> T retryOperation(InterruptibleCallable<T> operation) throws IOException, InterruptedException {
        RetryPolicy<T> policy = RetryPolicy.<T>builder()
                .handleIf((T result, Throwable failure) -> failure != null && isRetryable.test(failure))
                .withDelay(RETRY_DELAY)
                .withMaxRetries(-1)
                .withMaxDuration(outageTimeout)
                .build();
        try {
            return Failsafe.with(policy).get(() -> {
                // Failsafe ignores the exceptions of event listeners, so the hook is part of the attempt.
                beforeRetry.run();
                return operation.call();
            });
        } catch (FailsafeException e) {
            if (e.getCause() instanceof InterruptedException interruption) {
                // Failsafe restores the interrupt status, which would abort the cleanup that follows.
                Thread.interrupted();
                throw interruption;
            }
            throw e.getCause() instanceof IOException ioException ? ioException : new IOException(e.getCause());
        }
    }
}
