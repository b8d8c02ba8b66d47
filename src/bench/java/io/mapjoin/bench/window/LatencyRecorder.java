package io.mapjoin.bench.window;

import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;

/**
 * Measures the latency of GUI actions. Each measurement is printed as {@link #LINE_PREFIX}, its name and its
 * milliseconds, separated by tabs.
 */
final class LatencyRecorder {
    static final String LINE_PREFIX = "measurement";
    static final String WAIT_SUFFIX = " (wait)";
    static final String CPU_TIME_SUFFIX = " (cpu)";

    private static final long STEP_DELAY_MILLIS = 400;
    private static final long TIMEOUT_SECONDS = 60;

    private final AtomicLong maxWaitNanos = new AtomicLong();
    private final AtomicLong maxCpuNanos = new AtomicLong();

    /** Starts a daemon thread that records how long events wait for the FX thread. */
    void startMonitoring() {
        Thread monitorThread = new Thread(this::monitorFxThread);
        monitorThread.setDaemon(true);
        monitorThread.start();
    }

    void measureAfterDelay(String stepName, Runnable action, BooleanSupplier completionCondition)
            throws InterruptedException, ExecutionException, TimeoutException {
        Thread.sleep(STEP_DELAY_MILLIS);
        measureStep(stepName, action, completionCondition);
    }

    void measureStep(String stepName, Runnable action, BooleanSupplier completionCondition)
            throws InterruptedException, ExecutionException, TimeoutException {
        maxWaitNanos.set(0);
        maxCpuNanos.set(0);
        long startNanos = System.nanoTime();
        CompletableFuture.runAsync(action, Platform::runLater).get();
        waitUntilRendered(completionCondition);
        printMeasurement(stepName, (System.nanoTime() - startNanos) / 1_000_000);
        Thread.sleep(200);
        printFxThreadMaxima(stepName);
    }

    /**
     * Waits until the frame after the first in which {@code condition} is true; by then that frame has been rendered.
     */
    static void waitUntilRendered(BooleanSupplier condition)
            throws InterruptedException, ExecutionException, TimeoutException {
        CompletableFuture<Void> renderFuture = new CompletableFuture<>();
        Platform.runLater(() -> new AnimationTimer() {
            private boolean wasConditionMet;

            @Override
            public void handle(long frameNanos) {
                if (wasConditionMet) {
                    stop();
                    renderFuture.complete(null);
                }
                wasConditionMet = condition.getAsBoolean();
            }
        }.start());
        renderFuture.get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
    }

    /**
     * Repeatedly submits a task to the FX thread, and records its maximum wait and the thread's maximum CPU time
     * between two tasks.
     */
    private void monitorFxThread() {
        Supplier<Long> cpuTimeSupplier = ManagementFactory.getThreadMXBean()::getCurrentThreadCpuTime;
        long previousCpuNanos = CompletableFuture.supplyAsync(cpuTimeSupplier, Platform::runLater)
                .join();
        while (true) {
            long submitNanos = System.nanoTime();
            long currentCpuNanos = CompletableFuture.supplyAsync(cpuTimeSupplier, Platform::runLater)
                    .join();
            maxWaitNanos.accumulateAndGet(System.nanoTime() - submitNanos, Math::max);
            maxCpuNanos.accumulateAndGet(currentCpuNanos - previousCpuNanos, Math::max);
            previousCpuNanos = currentCpuNanos;
            LockSupport.parkNanos(4_000_000);
        }
    }

    void printFxThreadMaxima(String stepName) {
        printMeasurement(stepName + WAIT_SUFFIX, maxWaitNanos.get() / 1_000_000);
        printMeasurement(stepName + CPU_TIME_SUFFIX, maxCpuNanos.get() / 1_000_000);
    }

    static void printMeasurement(String measurementName, long millis) {
        System.out.println(String.join("\t", LINE_PREFIX, measurementName, String.valueOf(millis)));
    }
}
