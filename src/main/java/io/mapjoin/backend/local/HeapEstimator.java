package io.mapjoin.backend.local;

import io.mapjoin.engine.lookup.LookupTable;

/** The memory model of a join. It sizes local runs, worker processes and YARN containers. */
public final class HeapEstimator {
    /** The heap that the JVM and Hadoop need without any task. */
    private static final long BASE_HEAP_BYTES = 48 << 20;
    /** The heap that one task needs for its buffers and its unmatched key counts. */
    private static final long TASK_HEAP_BYTES = 24 << 20;

    /** The further heap that a task needs for one row group of a Parquet part and for its current pages. */
    static final long PARQUET_TASK_HEAP_BYTES = 56 << 20;

    private HeapEstimator() {}

    public static long estimateHeapBytes(LookupTable lookupTable, int threadCount) {
        return estimateHeapBytes(lookupTable.estimateHeapBytes(), lookupTable.size(), threadCount);
    }

    /**
     * Returns the heap size in bytes that {@code threadCount} map tasks need for a lookup table of {@code tableBytes}
     * bytes and {@code stationCount} stations.
     */
    public static long estimateHeapBytes(long tableBytes, int stationCount, int threadCount) {
        // The client retains its own lookup table and the station details in addition to the tasks' copy.
        return BASE_HEAP_BYTES + 3 * tableBytes + threadCount * (TASK_HEAP_BYTES + 24L * stationCount);
    }
}
