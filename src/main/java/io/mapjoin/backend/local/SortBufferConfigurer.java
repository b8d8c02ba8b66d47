package io.mapjoin.backend.local;

import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.mapreduce.SortingSink;
import io.mapjoin.execution.plan.PlannedJob;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Divides the heap among the local tasks of a sorted job. By default, each task would size its buffers for the entire
 * heap.
 */
final class SortBufferConfigurer {
    private static final long MIN_BUFFER_BYTES = 4 << 20;
    /** The capacity for the rows of a typical map task, including the appended station columns. */
    private static final long MAX_SINK_BUFFER_BYTES = 96 << 20;

    private SortBufferConfigurer() {}

    static void configureBuffers(Configuration configuration, PlannedJob job) {
        LookupTable lookupTable = job.plan().lookupTable;
        long availableBytes =
                Runtime.getRuntime().maxMemory() - HeapEstimator.estimateHeapBytes(lookupTable, job.parallelism());
        long bytesPerTask = Math.max(0, availableBytes) / job.parallelism();
        long estimatedOutputBytes = 16 * job.getInputBytes();
        long sinkBufferBytes = Math.max(
                MIN_BUFFER_BYTES, Math.min(Math.min(bytesPerTask / 8, estimatedOutputBytes), MAX_SINK_BUFFER_BYTES));
        setDefault(configuration, SortingSink.BUFFER_BYTES_PROPERTY, sinkBufferBytes);
        setDefault(configuration, MRJobConfig.IO_SORT_MB, (sinkBufferBytes + sinkBufferBytes / 8) >> 20);
        configuration.setIfUnset(MRJobConfig.MAP_SORT_SPILL_PERCENT, "0.99");
        setDefault(
                configuration,
                MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES,
                Math.max(MIN_BUFFER_BYTES, Math.min(bytesPerTask / 3, 8 * sinkBufferBytes)));
        // The final merge reads from memory instead of spilling to disk first.
        configuration.setIfUnset(MRJobConfig.REDUCE_INPUT_BUFFER_PERCENT, "1");
        setDefault(configuration, LocalJobRunner.LOCAL_MAX_REDUCES, job.parallelism());
    }

    private static void setDefault(Configuration configuration, String propertyName, long value) {
        configuration.setIfUnset(propertyName, Long.toString(value));
    }
}
