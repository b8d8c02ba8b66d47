package io.mapjoin.engine.mapreduce;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.format.text.RowReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The statistics of the range of one file that one task read. */
public final class FileReadStats {
    /** The index of the file in {@code JoinPlan.sources}. */
    public final int sourceIndex;

    public final long firstRowOffset;
    /** The offset at which the first row of the next range must start. */
    public long endOffset;

    public long lineCount;
    public long rowCount;
    public long rejectedCount;
    /** The number of footers, which are included in {@link #rejectedCount}. */
    public long footerCount;

    /** The reader, or null after {@code close}, so that thousands of instances do not retain their buffers. */
    private @Nullable RowReader reader;
    /** The number of stored bytes that the split contains before this range. */
    final long precedingBytes;

    FileReadStats(int sourceIndex, RowReader reader, long precedingBytes) {
        this.sourceIndex = sourceIndex;
        this.reader = reader;
        this.precedingBytes = precedingBytes;
        firstRowOffset = reader.getFirstRowOffset();
    }

    /** Reads the statistics that {@link #writeTo} wrote. The instance has no reader. */
    FileReadStats(BinaryReader in) throws IOException {
        sourceIndex = in.readInt();
        firstRowOffset = in.readLong();
        endOffset = in.readLong();
        lineCount = in.readLong();
        rowCount = in.readLong();
        rejectedCount = in.readLong();
        footerCount = in.readLong();
        precedingBytes = 0;
    }

    void writeTo(BinaryWriter out) throws IOException {
        out.writeInt(sourceIndex);
        out.writeLong(firstRowOffset);
        out.writeLong(endOffset);
        out.writeLong(lineCount);
        out.writeLong(rowCount);
        out.writeLong(rejectedCount);
        out.writeLong(footerCount);
    }

    RowReader getReader() {
        return requireNonNull(reader);
    }

    void close() {
        if (reader != null) {
            reader.close();
            reader = null;
        }
    }

    long getSplitBytesRead() {
        return precedingBytes + getReader().getRawBytesRead();
    }
}
