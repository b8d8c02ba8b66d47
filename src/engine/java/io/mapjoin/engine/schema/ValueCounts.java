package io.mapjoin.engine.schema;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import java.io.IOException;
import java.util.Arrays;

/** The number of fields with each {@link ValueStatus} in each column of a schema. */
public final class ValueCounts {
    private final long[] counts;

    public ValueCounts(int columnCount) {
        this(new long[columnCount * ValueStatus.STATUS_COUNT]);
    }

    private ValueCounts(long[] counts) {
        this.counts = counts;
    }

    public void addCount(int columnIndex, byte status, long count) {
        counts[columnIndex * ValueStatus.STATUS_COUNT + status] += count;
    }

    public void addVector(int columnIndex, ColumnVector vector) {
        if (vector.nullCount == 0) {
            addCount(columnIndex, ValueStatus.VALID, vector.size);
            return;
        }
        for (int row = 0; row < vector.size; row++) {
            addCount(columnIndex, vector.isNull(row) ? vector.statuses[row] : ValueStatus.VALID, 1);
        }
    }

    public void addAll(ValueCounts other) {
        for (int index = 0; index < counts.length; index++) {
            counts[index] += other.counts[index];
        }
    }

    long getCount(int columnIndex, byte status) {
        return counts[columnIndex * ValueStatus.STATUS_COUNT + status];
    }

    /** Returns the number of values that are not null, including traces. */
    public long getValidCount(int columnIndex) {
        return getCount(columnIndex, ValueStatus.VALID);
    }

    /** Returns the number of empty fields, missing-value codes and null tokens. */
    public long getMissingCount(int columnIndex) {
        return getCount(columnIndex, ValueStatus.EMPTY) + getCount(columnIndex, ValueStatus.MISSING);
    }

    public long getFailedCount(int columnIndex) {
        return getCount(columnIndex, ValueStatus.FAILED);
    }

    public long getUnparseableCount(int columnIndex) {
        return getCount(columnIndex, ValueStatus.UNPARSEABLE);
    }

    long getNonEmptyCount(int columnIndex) {
        int start = columnIndex * ValueStatus.STATUS_COUNT;
        return Arrays.stream(counts, start, start + ValueStatus.STATUS_COUNT).sum()
                - getCount(columnIndex, ValueStatus.EMPTY);
    }

    public void writeTo(BinaryWriter out) throws IOException {
        out.writeLongArray(counts, counts.length);
    }

    public static ValueCounts readFrom(BinaryReader in) throws IOException {
        return new ValueCounts(in.readLongArray());
    }
}
