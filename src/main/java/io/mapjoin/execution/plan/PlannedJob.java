package io.mapjoin.execution.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.mapreduce.JoinInputFormat;
import io.mapjoin.engine.mapreduce.JoinMapper;
import io.mapjoin.engine.mapreduce.JoinPlan;
import io.mapjoin.engine.mapreduce.JoinSplit;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.mapreduce.PartOutputFormat;
import io.mapjoin.engine.mapreduce.RowBlock;
import io.mapjoin.engine.mapreduce.SharedJobState;
import io.mapjoin.engine.mapreduce.SortKey;
import io.mapjoin.engine.mapreduce.TaskOutputPaths;
import io.mapjoin.engine.pipeline.FilterPlan;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** A join that has been divided into tasks and can be submitted to Hadoop. */
public record PlannedJob(JoinPlan plan, List<JoinSplit> splits, int parallelism, int reducerCount) {
    private static final int MAX_REDUCERS = 10_000;
    private static final int SAMPLED_KEYS_PER_REDUCER = 200;
    /** The target cost of a map task, in bytes of uncompressed text. */
    private static final long MAP_TASK_COST = 1 << 30;
    /**
     * The target cost of a map task in a local sort. Local tasks start immediately, so the sort uses many small tasks:
     * each mapper spills once without merging, and each reducer keeps its rows in memory. This saves two of four disk
     * passes.
     */
    private static final long SORT_MAP_TASK_COST = 48 << 20;

    private static final long SORT_REDUCE_TASK_COST = 96 << 20;
    /** The task limit of a local sort. It bounds the shuffle, in which every reducer fetches from every mapper. */
    private static final int MAX_SORT_TASKS = 96;

    public static PlannedJob of(
            JobSpec spec,
            ResolvedInputs inputs,
            List<Column> resultColumns,
            FilterPlan filter,
            List<InputSource> sources,
            int parallelism,
            StorageClient storage)
            throws IOException {
        LookupTable lookupTable = inputs.stations().getLookupTable();
        int reducerCount = filter.countsOnly
                ? 0
                : (int) Math.min(
                        MAX_REDUCERS,
                        spec.getLongProperty(MRJobConfig.NUM_REDUCES, 0).orElse(0));
        boolean sorts = spec.sort() && !filter.countsOnly;
        boolean isLocalSort = (sorts || reducerCount > 0) && !spec.runsOnCluster();
        long totalCost = SplitPlanner.estimateCost(sources);
        int mapTaskCount = Math.max(
                computeTaskCount(totalCost, MAP_TASK_COST, parallelism),
                isLocalSort
                        ? Math.min(MAX_SORT_TASKS, computeTaskCount(totalCost, SORT_MAP_TASK_COST, parallelism))
                        : 0);
        List<JoinSplit> splits = SplitPlanner.planSplits(
                sources, mapTaskCount, spec.getLongProperty(FileInputFormat.SPLIT_MAXSIZE, 1), storage);
        if (reducerCount == 0 && sorts) {
            int targetReducerCount = isLocalSort
                    ? Math.min(MAX_SORT_TASKS, computeTaskCount(totalCost, SORT_REDUCE_TASK_COST, parallelism))
                    : parallelism;
            reducerCount =
                    totalCost < SORT_MAP_TASK_COST ? Math.min(targetReducerCount, splits.size()) : targetReducerCount;
        }
        return new PlannedJob(
                new JoinPlan(
                        lookupTable,
                        spec.joinType(),
                        sources,
                        computePartitionBounds(lookupTable, reducerCount),
                        filter,
                        spec.outputFormat() == PartFormat.PARQUET && !filter.countsOnly
                                ? new Schema(resultColumns)
                                        .withUnitSystem(spec.analysis().unitSystem())
                                : null),
                splits,
                parallelism,
                reducerCount);
    }

    /** Returns {@code totalCost / costPerTask}, rounded up to a multiple of {@code parallelism}. */
    private static int computeTaskCount(long totalCost, long costPerTask, int parallelism) {
        return (int) ((totalCost - 1) / (parallelism * costPerTask) + 1) * parallelism;
    }

    /** Returns partition bounds that assign about the same number of stations to each reducer. */
    private static List<byte[]> computePartitionBounds(LookupTable lookupTable, int reducerCount) {
        if (reducerCount < 2) {
            return List.of();
        }
        List<byte[]> sampledKeys = lookupTable.sampleKeys(SAMPLED_KEYS_PER_REDUCER * reducerCount).stream()
                .map(key -> key.getBytes(UTF_8))
                .sorted(Arrays::compareUnsigned)
                .toList();
        return IntStream.range(1, reducerCount)
                .mapToObj(reducerIndex ->
                        sampledKeys.get((int) ((long) reducerIndex * sampledKeys.size() / reducerCount)))
                .toList();
    }

    /** Returns the names of the part files in row order. */
    public List<String> listPartNames() {
        PartFormat format = plan.parquetSchema == null ? PartFormat.TSV : PartFormat.PARQUET;
        return IntStream.range(0, reducerCount > 0 ? reducerCount : splits.size())
                .mapToObj(ordinal -> TaskOutputPaths.getPartName(reducerCount > 0, ordinal, format))
                .toList();
    }

    public long getInputBytes() {
        return splits.stream().mapToLong(JoinSplit::getLength).sum();
    }

    /**
     * Applies the backend-independent configuration to {@code job}. The caller must add {@link #plan} to the
     * distributed cache.
     */
    public SharedJobState configureJob(Job job, Path outputDirectory) {
        job.setJobName("MapJoin");
        job.setInputFormatClass(JoinInputFormat.class);
        job.setMapperClass(JoinMapper.class);
        job.setOutputFormatClass(PartOutputFormat.class);
        job.setOutputKeyClass(BytesWritable.class);
        job.setOutputValueClass(RowBlock.class);
        job.setNumReduceTasks(reducerCount);
        if (reducerCount > 0) {
            job.setSortComparatorClass(SortKey.KeyComparator.class);
            job.setPartitionerClass(SortKey.RangePartitioner.class);
        }
        Configuration configuration = job.getConfiguration();
        configuration.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1);
        configuration.setBoolean(FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER, false);
        // A job that tolerates failed tasks would succeed with rows missing.
        configuration.setInt(MRJobConfig.MAP_FAILURES_MAX_PERCENT, 0);
        configuration.setInt(MRJobConfig.REDUCE_FAILURES_MAXPERCENT, 0);
        // Without this flag, Hadoop warns that generic options were not parsed.
        configuration.setBoolean(Job.USED_GENERIC_PARSER, true);
        TaskOutputPaths.setOutputDirectory(configuration, outputDirectory);
        return SharedJobState.registerRun(configuration, splits);
    }
}
