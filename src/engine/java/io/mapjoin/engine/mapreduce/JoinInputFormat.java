package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.format.RowBatch;
import java.util.List;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** Provides the splits that the client planned, and reads them in batches of rows. */
public final class JoinInputFormat extends InputFormat<FileReadStats, RowBatch> {
    @Override
    public List<InputSplit> getSplits(JobContext context) {
        return SharedJobState.of(context.getConfiguration()).getSplits();
    }

    @Override
    public RecordReader<FileReadStats, RowBatch> createRecordReader(InputSplit split, TaskAttemptContext context) {
        return new SplitReader((JoinSplit) split, context.getConfiguration());
    }
}
