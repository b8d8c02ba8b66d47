package io.mapjoin.engine.mapreduce;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.storage.HadoopStorage;
import io.mapjoin.engine.storage.StorageClient;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Reads the files of a split sequentially. Each file yields at least one batch, and its last batch is empty. */
final class SplitReader extends RecordReader<FileReadStats, RowBatch> {
    private final JoinSplit split;
    private final Configuration configuration;
    private final StorageClient storage;
    private final LineBuffer lineBuffer = new LineBuffer();
    private final RowBatch batch = new RowBatch();
    private @Nullable FileReadStats fileStats;
    private boolean isFileFinished;
    private long bytesRead;

    SplitReader(JoinSplit split, Configuration configuration) {
        this.split = split;
        this.configuration = configuration;
        storage = new HadoopStorage(configuration);
    }

    @Override
    public void initialize(InputSplit ignored, TaskAttemptContext context) {
        // Files are opened in nextKeyValue, so that the mapper can catch and report a failure.
    }

    @Override
    public boolean nextKeyValue() throws IOException {
        if (fileStats == null || isFileFinished) {
            int sourceIndex = fileStats == null ? split.firstSourceIndex : fileStats.sourceIndex + 1;
            if (sourceIndex > split.lastSourceIndex) {
                return false;
            }
            close();
            fileStats = openSource(sourceIndex);
        }
        isFileFinished = !fileStats.getReader().readBatch(batch);
        fileStats.rowCount += batch.size + batch.rejectedRows.size();
        fileStats.lineCount = fileStats.getReader().getLinesRead();
        fileStats.endOffset = fileStats.getReader().getOffset();
        bytesRead = fileStats.getSplitBytesRead();
        return true;
    }

    private FileReadStats openSource(int sourceIndex) throws IOException {
        InputSource source =
                SharedJobState.of(configuration).getPlan(configuration).sources.get(sourceIndex);
        long start = sourceIndex == split.firstSourceIndex ? split.startOffset : 0;
        long end = sourceIndex == split.lastSourceIndex && source.splittable ? split.endOffset : Long.MAX_VALUE;
        return new FileReadStats(sourceIndex, new RowReader(storage, source, start, end, lineBuffer), bytesRead);
    }

    @Override
    public FileReadStats getCurrentKey() {
        return requireNonNull(fileStats);
    }

    @Override
    public RowBatch getCurrentValue() {
        return batch;
    }

    @Override
    public float getProgress() {
        return Math.min(1, (float) bytesRead / Math.max(1, split.getLength()));
    }

    @Override
    public void close() {
        if (fileStats != null) {
            fileStats.close();
        }
    }
}
