package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.lookup.OutputRowBuffer;
import io.mapjoin.engine.schema.Schema;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.NullOutputFormat;

/** Writes row blocks to a part file and records their offsets in a {@link PartIndex}. Keys are ignored. */
public final class PartOutputFormat extends OutputFormat<Object, RowBlock> {
    @Override
    public RecordWriter<Object, RowBlock> getRecordWriter(TaskAttemptContext context) throws IOException {
        Configuration configuration = context.getConfiguration();
        Schema parquetSchema = SharedJobState.of(configuration).readParquetSchema(configuration);
        if (parquetSchema == null) {
            return new TsvPartWriter(context);
        }
        // A mapper's ParquetSink writes the part file itself, because its rows are not blocks of text.
        return context.getTaskAttemptID().getTaskType() == TaskType.REDUCE
                ? new ParquetPartWriter(context, parquetSchema)
                : new NullOutputFormat<Object, RowBlock>().getRecordWriter(context);
    }

    @Override
    public void checkOutputSpecs(JobContext context) {
        // The client has already validated and reserved the output directory.
    }

    @Override
    public OutputCommitter getOutputCommitter(TaskAttemptContext context) throws IOException {
        return new FileOutputCommitter(TaskOutputPaths.getOutputDirectory(context.getConfiguration()), context);
    }

    private static final class TsvPartWriter extends RecordWriter<Object, RowBlock> {
        private final PartFile partFile;
        private final PartIndex index = new PartIndex(0);
        private final OutputRowBuffer pendingRows = new OutputRowBuffer(0);

        TsvPartWriter(TaskAttemptContext context) {
            partFile = new PartFile(context, PartFormat.TSV);
        }

        @Override
        public void write(Object key, RowBlock block) throws IOException {
            if (pendingRows.length == 0 && block.length >= RowBlock.FLUSH_THRESHOLD_BYTES) {
                writeRows(block);
                return;
            }
            pendingRows.append(block.data, 0, block.length);
            pendingRows.rowCount += block.rowCount;
            if (pendingRows.length >= RowBlock.FLUSH_THRESHOLD_BYTES) {
                writeRows(pendingRows);
                pendingRows.clear();
            }
        }

        private void writeRows(OutputRowBuffer rows) throws IOException {
            partFile.write(rows.data, 0, rows.length);
            if (rows.rowCount > 0) {
                index.addBlock(rows.rowCount, rows.length);
            }
        }

        @Override
        public void close(TaskAttemptContext ignored) throws IOException {
            try {
                writeRows(pendingRows);
            } finally {
                partFile.close();
            }
            partFile.writeIndex(index);
        }
    }
}
