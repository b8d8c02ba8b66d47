package io.mapjoin.engine.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.format.RejectedRow;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.lookup.LookupProbe;
import io.mapjoin.engine.pipeline.BatchPipeline;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Collects the statistics of a map task. Updates the counters and writes rejected rows after each batch, and writes the
 * {@link MapTaskStats} at the end.
 */
final class TaskStatsCollector implements Closeable {
    private final TaskAttemptContext context;
    private final int splitOrdinal;
    private final BatchPipeline pipeline;
    private final List<FileReadStats> allFileStats = new ArrayList<>();
    private final Counter[] counters = new Counter[JoinCounter.values().length];
    private @Nullable Writer rejectedRowWriter;
    private long rejectedCount;
    private long writtenCount;

    TaskStatsCollector(TaskAttemptContext context, int splitOrdinal, BatchPipeline pipeline) {
        this.context = context;
        this.splitOrdinal = splitOrdinal;
        this.pipeline = pipeline;
        Arrays.setAll(counters, i -> context.getCounter(JoinCounter.values()[i]));
    }

    void recordBatch(FileReadStats fileStats, RowBatch batch, int outputRowCount) throws IOException {
        if (allFileStats.isEmpty() || allFileStats.get(allFileStats.size() - 1).sourceIndex != fileStats.sourceIndex) {
            allFileStats.add(fileStats);
        }
        for (RejectedRow row : batch.rejectedRows) {
            writeRejectedRow(row);
            fileStats.rejectedCount++;
            fileStats.footerCount += row.reason == RejectedRow.Reason.FOOTER ? 1 : 0;
        }
        writtenCount += outputRowCount;
        LookupProbe lookupProbe = pipeline.probe;
        setCounter(JoinCounter.BYTES_READ, fileStats.getSplitBytesRead());
        setCounter(
                JoinCounter.ROWS_READ, lookupProbe.getMatchedCount() + lookupProbe.getUnmatchedCount() + rejectedCount);
        setCounter(JoinCounter.ROWS_MATCHED, lookupProbe.getMatchedCount());
        setCounter(JoinCounter.ROWS_MATCHED_LOOSELY, lookupProbe.getNormalizedMatchCount());
        setCounter(JoinCounter.ROWS_UNMATCHED, lookupProbe.getUnmatchedCount());
        setCounter(JoinCounter.ROWS_REJECTED, rejectedCount);
        setCounter(JoinCounter.ROWS_FILTERED, pipeline.getFilteredCount());
        setCounter(JoinCounter.ROWS_WRITTEN, writtenCount);
    }

    @SuppressWarnings("EnumOrdinal") // The array is filled from the same enum's values.
    private void setCounter(JoinCounter counter, long value) {
        counters[counter.ordinal()].setValue(value);
    }

    private void writeRejectedRow(RejectedRow row) throws IOException {
        if (rejectedRowWriter == null) {
            Path file = TaskOutputPaths.resolveAttemptPath(context, TaskOutputPaths.getRejectedRowsPath(splitOrdinal));
            rejectedRowWriter = new BufferedWriter(new OutputStreamWriter(
                    file.getFileSystem(context.getConfiguration()).create(file), UTF_8));
        }
        rejectedRowWriter.write(
                row.lineNumber + "\t" + row.reason + "\t" + row.actual + "\t" + row.expected + "\t" + row.text + "\n");
        rejectedCount++;
    }

    void writeTaskStats() throws IOException {
        Path file = TaskOutputPaths.resolveAttemptPath(context, TaskOutputPaths.getStatsPath(splitOrdinal));
        TaskFileFormat.TASK_STATS.writeFile(
                file.getFileSystem(context.getConfiguration()), file, new MapTaskStats(allFileStats, pipeline));
    }

    @Override
    public void close() throws IOException {
        if (rejectedRowWriter != null) {
            rejectedRowWriter.close();
        }
    }
}
