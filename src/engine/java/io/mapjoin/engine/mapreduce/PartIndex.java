package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.schema.ValueCounts;
import java.io.IOException;
import java.util.Arrays;

/**
 * A sparse index of one part file, with a row index and its byte offset about every 256 KB of text or for each Parquet
 * row group. The last entry is the end of the file.
 */
public final class PartIndex {
    private long[] rowIndexes = new long[16];
    private long[] offsets = new long[16];
    private int entryCount = 1;

    /** The outcome of parsing the values of a Parquet part. A TSV part has no columns here. */
    ValueCounts valueCounts = new ValueCounts(0);

    PartIndex(long firstRowOffset) {
        offsets[0] = firstRowOffset;
    }

    public ValueCounts getValueCounts() {
        return valueCounts;
    }

    void addBlock(long rowCount, long byteCount) {
        if (entryCount == offsets.length) {
            rowIndexes = Arrays.copyOf(rowIndexes, 2 * entryCount);
            offsets = Arrays.copyOf(offsets, 2 * entryCount);
        }
        rowIndexes[entryCount] = rowIndexes[entryCount - 1] + rowCount;
        offsets[entryCount] = offsets[entryCount - 1] + byteCount;
        entryCount++;
    }

    public int getEntryCount() {
        return entryCount;
    }

    public long getRowIndex(int entryIndex) {
        return rowIndexes[entryIndex];
    }

    public long getOffset(int entryIndex) {
        return offsets[entryIndex];
    }

    void writeTo(BinaryWriter out) throws IOException {
        out.writeInt(entryCount);
        out.writeLongArray(rowIndexes, entryCount);
        out.writeLongArray(offsets, entryCount);
        valueCounts.writeTo(out);
    }

    static PartIndex readFrom(BinaryReader in) throws IOException {
        PartIndex index = new PartIndex(0);
        index.entryCount = in.readInt();
        index.rowIndexes = in.readLongArray();
        index.offsets = in.readLongArray();
        index.valueCounts = ValueCounts.readFrom(in);
        return index;
    }
}
