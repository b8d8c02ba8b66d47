package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.lookup.OutputRowBuffer;
import java.io.IOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Writes rows to the part file in input order. */
final class DirectSink extends RowSink {
    private final TaskInputOutputContext<?, ?, BytesWritable, RowBlock> context;
    private final BytesWritable emptyKey = new BytesWritable();
    private final RowBlock block = new RowBlock();

    DirectSink(TaskInputOutputContext<?, ?, BytesWritable, RowBlock> context, JoinPlan plan) {
        super(plan);
        this.context = context;
    }

    @Override
    OutputRowBuffer getBuffer() {
        return block;
    }

    @Override
    void finishBatch(RowBatch batch, int[] stations, int[] outputEnds) throws IOException, InterruptedException {
        if (block.length >= RowBlock.FLUSH_THRESHOLD_BYTES) {
            flush();
        }
    }

    @Override
    void flush() throws IOException, InterruptedException {
        context.write(emptyKey, block);
        block.clear();
    }
}
