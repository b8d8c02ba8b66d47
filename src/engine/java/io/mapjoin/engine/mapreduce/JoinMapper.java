package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.lookup.RowJoiner;
import io.mapjoin.engine.pipeline.BatchPipeline;
import io.mapjoin.engine.pipeline.RowException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Mapper;

/**
 * The map-side join. Looks up the key of each row in the lookup table from the distributed cache and writes the joined
 * row.
 */
public final class JoinMapper extends Mapper<FileReadStats, RowBatch, BytesWritable, RowBlock> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
        SharedJobState state = SharedJobState.of(context.getConfiguration());
        try {
            state.throwIfStopped();
            joinSplit(context, state);
        } catch (IOException | RuntimeException | Error e) {
            state.stopTasks(e);
            if (e instanceof InputReadException) {
                publishError(context, (InputReadException) e);
            }
            throw e;
        }
    }

    private static void joinSplit(Context context, SharedJobState state) throws IOException, InterruptedException {
        Configuration configuration = context.getConfiguration();
        int splitOrdinal = ((JoinSplit) context.getInputSplit()).ordinal;
        configuration.setInt(PartFile.ORDINAL_PROPERTY, splitOrdinal);
        JoinPlan plan = state.getPlan(configuration);
        BatchPipeline pipeline = new BatchPipeline(plan.lookupTable, plan.joinType, plan.filter);
        int[] stations = pipeline.probe.stations;
        try (RowSink sink = createSink(context, plan, pipeline, splitOrdinal);
                TaskStatsCollector statsCollector = new TaskStatsCollector(context, splitOrdinal, pipeline)) {
            while (context.nextKeyValue()) {
                state.throwIfStopped();
                FileReadStats fileStats = context.getCurrentKey();
                RowBatch batch = context.getCurrentValue();
                try {
                    pipeline.processBatch(batch);
                    statsCollector.recordBatch(fileStats, batch, sink.writeBatch(batch, stations));
                } catch (RowException e) {
                    throw fileStats.getReader().createException(e.kind, batch.lineNumbers[e.rowIndex], e.detail);
                } catch (RowJoiner.DuplicateKeyException e) {
                    String id = plan.lookupTable.getIds().getKey(plan.lookupTable.getStation(stations[e.rowIndex]));
                    throw fileStats
                            .getReader()
                            .createException(InputReadException.Kind.DUPLICATE_KEY, batch.lineNumbers[e.rowIndex], id);
                }
            }
            sink.flush();
            statsCollector.writeTaskStats();
        }
    }

    private static RowSink createSink(Context context, JoinPlan plan, BatchPipeline pipeline, int splitOrdinal)
            throws IOException {
        if (context.getNumReduceTasks() > 0) {
            return new SortingSink(context, plan, splitOrdinal);
        }
        return plan.parquetSchema == null
                ? new DirectSink(context, plan)
                : new ParquetSink(context, plan, plan.parquetSchema, pipeline.probe);
    }

    /**
     * Writes {@code exception} to the job's error directory. On a cluster, the directory of a failed attempt is deleted
     * and its log may be inaccessible.
     */
    private static void publishError(Context context, InputReadException exception) throws IOException {
        Path errorDirectory = new Path(
                TaskOutputPaths.getOutputDirectory(context.getConfiguration()), TaskOutputPaths.ERROR_DIRECTORY);
        FileSystem fileSystem = errorDirectory.getFileSystem(context.getConfiguration());
        Path tempFile = new Path(errorDirectory, "." + context.getTaskAttemptID());
        TaskFileFormat.TASK_ERROR.writeFile(fileSystem, tempFile, exception);
        fileSystem.rename(
                tempFile, new Path(errorDirectory, context.getTaskAttemptID().toString()));
    }
}
