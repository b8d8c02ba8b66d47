package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.lookup.OutputRowBuffer;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;

/** A block of output rows as one Hadoop record. One record per row would cost more than the join itself. */
public final class RowBlock extends OutputRowBuffer implements Writable {
    /** The block size that amortizes the cost of a write and still fits in the CPU cache. */
    static final int FLUSH_THRESHOLD_BYTES = 256 * 1024;

    public RowBlock() {
        super(FLUSH_THRESHOLD_BYTES);
    }

    @Override
    public void write(DataOutput out) throws IOException {
        WritableUtils.writeVInt(out, rowCount);
        WritableUtils.writeVInt(out, length);
        out.write(data, 0, length);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        clear();
        rowCount = WritableUtils.readVInt(in);
        int byteCount = WritableUtils.readVInt(in);
        in.readFully(reserve(byteCount), 0, byteCount);
        length = byteCount;
    }
}
