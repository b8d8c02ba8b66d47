package io.mapjoin.backend.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.util.InterruptibleCallable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.ConnectException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class OutageRetrierTest {
    private static final Duration LONG_TIMEOUT = Duration.ofHours(1);

    private final AtomicInteger retryCount = new AtomicInteger();

    @Test
    void repeatsOperationUntilItSucceeds() throws Exception {
        OutageRetrier retrier = createRetrier(LONG_TIMEOUT, retryCount::incrementAndGet);

        assertThat(retrier.callWithRetry(createOperation(new ConnectException(), new ConnectException())))
                .isEqualTo("result");
        assertThat(retryCount).hasValue(2);
    }

    @Test
    void throwsPermanentFailureWithoutAnotherRetry() {
        OutageRetrier retrier = createRetrier(LONG_TIMEOUT, retryCount::incrementAndGet);
        IOException permanentFailure = new FileNotFoundException();

        assertThatThrownBy(() -> retrier.callWithRetry(createOperation(permanentFailure)))
                .isSameAs(permanentFailure);
        assertThat(retryCount).hasValue(0);
        assertThatThrownBy(() -> retrier.callWithRetry(createOperation(new ConnectException(), permanentFailure)))
                .isSameAs(permanentFailure);
        assertThat(retryCount).hasValue(1);
    }

    @Test
    void throwsLastFailureAfterTimeout() {
        IOException failure = new ConnectException();

        assertThatThrownBy(() -> createRetrier(Duration.ofSeconds(1), () -> {}).callWithRetry(() -> {
                    throw failure;
                }))
                .isSameAs(failure);
    }

    @Test
    void hookEndsRetriesByThrowing() {
        OutageRetrier retrier = createRetrier(LONG_TIMEOUT, () -> {
            throw new CancellationException();
        });

        assertThatThrownBy(() -> retrier.callWithRetry(createOperation(new ConnectException())))
                .isInstanceOf(CancellationException.class);
    }

    @Test
    void interruptDuringDelayThrowsAndClearsInterruptStatus() {
        OutageRetrier retrier = createRetrier(LONG_TIMEOUT, Thread.currentThread()::interrupt);

        assertThatThrownBy(() -> retrier.callWithRetry(createOperation(new ConnectException(), new ConnectException())))
                .isInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
    }

    private static OutageRetrier createRetrier(Duration timeout, Runnable beforeRetry) {
        return new OutageRetrier(timeout, ConnectException.class::isInstance, beforeRetry);
    }

    /** Returns an operation that throws each of {@code failures} once and then succeeds. */
    private static InterruptibleCallable<String> createOperation(IOException... failures) {
        Queue<IOException> remainingFailures = new ArrayDeque<>(List.of(failures));
        return () -> {
            if (!remainingFailures.isEmpty()) {
                throw remainingFailures.remove();
            }
            return "result";
        };
    }
}
