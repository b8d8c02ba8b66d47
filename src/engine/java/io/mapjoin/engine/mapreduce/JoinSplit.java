package io.mapjoin.engine.mapreduce;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputSplit;

/** A contiguous input range, from an offset in one source of the plan to an offset in the same or a later source. */
public final class JoinSplit extends InputSplit implements Writable {
    /** The index of this split in input order. It names the part file, because Hadoop reorders splits by size. */
    int ordinal;

    int firstSourceIndex;
    long startOffset;
    int lastSourceIndex;
    long endOffset;

    private long length;
    private String[] hosts = new String[0];

    /** Creates an empty split, which Hadoop populates with {@link #readFields}. */
    public JoinSplit() {}

    public JoinSplit(
            int ordinal,
            int firstSourceIndex,
            long startOffset,
            int lastSourceIndex,
            long endOffset,
            long length,
            String[] hosts) {
        this.ordinal = ordinal;
        this.firstSourceIndex = firstSourceIndex;
        this.startOffset = startOffset;
        this.lastSourceIndex = lastSourceIndex;
        this.endOffset = endOffset;
        this.length = length;
        this.hosts = hosts;
    }

    @Override
    public long getLength() {
        return length;
    }

    @Override
    public String[] getLocations() {
        return hosts;
    }

    @Override
    public void write(DataOutput out) throws IOException {
        out.writeInt(ordinal);
        out.writeInt(firstSourceIndex);
        out.writeLong(startOffset);
        out.writeInt(lastSourceIndex);
        out.writeLong(endOffset);
        out.writeLong(length);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
        ordinal = in.readInt();
        firstSourceIndex = in.readInt();
        startOffset = in.readLong();
        lastSourceIndex = in.readInt();
        endOffset = in.readLong();
        length = in.readLong();
    }

    @Override
    public String toString() {
        return "split " + ordinal + ", " + firstSourceIndex + ":" + startOffset + "-" + lastSourceIndex + ":"
                + endOffset + ", " + length + " bytes";
    }
}
