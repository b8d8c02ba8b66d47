package io.mapjoin.worker;

import io.mapjoin.backend.local.HeapEstimator;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.JoinPreview;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps one idle worker process for the next run. This class is thread-safe. */
public final class WorkerPool implements AutoCloseable {
    /** The granularity of heap sizes, so that a small change to a job can reuse the idle worker. */
    private static final long HEAP_STEP_BYTES = 128L << 20;

    private final long defaultHeapBytes;
    private @Nullable WorkerProcess idleWorker;
    private boolean closed;

    public WorkerPool(long defaultHeapBytes) {
        this.defaultHeapBytes = defaultHeapBytes;
    }

    public long getDefaultHeapBytes() {
        return defaultHeapBytes;
    }

    /**
     * Returns the heap size for a station list that is too large to preview. The JVM's default heap is a quarter of the
     * physical memory.
     */
    public long getMaxHeapBytes() {
        return 3 * defaultHeapBytes;
    }

    /**
     * Returns the default heap size, or a larger one if the station list of {@code preview} needs it to run on every
     * core.
     */
    public long computeHeapBytes(JoinPreview preview) {
        long requiredBytes = HeapEstimator.estimateHeapBytes(
                preview.tableHeapBytes(),
                preview.stationCount(),
                Runtime.getRuntime().availableProcessors());
        // Long-lived objects must fit in the old generation, which is two thirds of the heap.
        long heapBytes = requiredBytes * 3 / 2;
        return heapBytes <= defaultHeapBytes ? defaultHeapBytes : (heapBytes / HEAP_STEP_BYTES + 1) * HEAP_STEP_BYTES;
    }

    /** Starts an idle worker with a heap of {@code heapBytes}, unless one exists. */
    public void prestartWorker(long heapBytes) {
        synchronized (this) {
            if (!closed) {
                idleWorker = acquireWorker(heapBytes);
            }
        }
        WorkerProtocol.warmUp();
    }

    synchronized WorkerProcess acquireWorker(long heapBytes) {
        WorkerProcess worker = idleWorker;
        if (worker != null && worker.isAliveWithHeap(heapBytes)) {
            idleWorker = null;
            return worker;
        }
        shutDownIdleWorker();
        try {
            return new WorkerProcess(heapBytes);
        } catch (IOException e) {
            throw MapJoinException.failed(e, "worker.notStarted", ExceptionMessages.describeCause(e));
        }
    }

    synchronized void releaseWorker(WorkerProcess worker) {
        shutDownIdleWorker();
        idleWorker = worker;
        if (closed) {
            shutDownIdleWorker();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        shutDownIdleWorker();
    }

    private void shutDownIdleWorker() {
        if (idleWorker != null) {
            idleWorker.shutDown();
            idleWorker = null;
        }
    }
}
