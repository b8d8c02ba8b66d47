package io.mapjoin.backend.yarn;

import io.mapjoin.engine.format.text.InputSource;
import java.util.List;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.Resource;

/**
 * Estimates the number of map tasks for a job. Starting a container takes longer than joining one HDFS block, so fewer
 * tasks are faster.
 */
final class MapTaskCountEstimator {
    /** The default HDFS block size, which allows each task to be data-local. */
    private static final long BYTES_PER_TASK = 128 << 20;
    /** The cost of opening an HDFS file, expressed as the number of bytes that can be joined in the same time. */
    private static final long FILE_OVERHEAD_BYTES = 256 << 10;
    /** The largest cluster in which every node stores every block, given the default HDFS replication factor. */
    private static final int MAX_FULLY_REPLICATED_NODES = 3;

    private MapTaskCountEstimator() {}

    static int estimateFromBlocks(List<InputSource> sources) {
        long totalBytes = sources.stream()
                .mapToLong(source -> FILE_OVERHEAD_BYTES + source.region.length)
                .sum();
        return (int) (totalBytes / BYTES_PER_TASK + 1);
    }

    /**
     * Limits {@code taskCount} to the number of tasks that can run concurrently with the ApplicationMaster. The limit
     * applies only if every node stores every block, so that data locality is unaffected.
     */
    static int limitToClusterCapacity(int taskCount, List<NodeReport> nodes, JobConf jobConfig) {
        if (nodes.isEmpty() || nodes.size() > MAX_FULLY_REPLICATED_NODES) {
            return taskCount;
        }
        long availableMegabytes = -jobConfig.getInt(MRJobConfig.MR_AM_VMEM_MB, MRJobConfig.DEFAULT_MR_AM_VMEM_MB);
        long coreCount = 0;
        for (NodeReport node : nodes) {
            Resource capacity = node.getCapability();
            availableMegabytes += capacity.getMemorySize();
            coreCount += capacity.getVirtualCores();
        }
        return (int) Math.max(
                1,
                Math.min(
                        taskCount,
                        Math.min(coreCount, availableMegabytes / jobConfig.getMemoryRequired(TaskType.MAP))));
    }
}
