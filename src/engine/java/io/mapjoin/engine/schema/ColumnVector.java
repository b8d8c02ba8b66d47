package io.mapjoin.engine.schema;

/** The parsed values of one column of a batch. It is reused, and its fields are public for use in hot loops. */
public final class ColumnVector {
    /**
     * The value of each row: an integer, the bits of a double, or microseconds since 1970 for a date or a timestamp.
     * Text remains in the {@link FieldBatch}.
     */
    public long[] values = new long[0];

    /** The {@link ValueStatus} of each row. */
    public byte[] statuses = new byte[0];

    public final ValueType type;
    public int size;
    public int nullCount;

    public ColumnVector(ValueType type) {
        this.type = type;
    }

    /** Sets the size to {@code rowCount}, and leaves the content undefined. */
    public void resize(int rowCount) {
        if (rowCount > statuses.length) {
            int capacity = Math.max(rowCount, 2 * statuses.length);
            values = new long[type == ValueType.TEXT ? 0 : capacity];
            statuses = new byte[capacity];
        }
        size = rowCount;
    }

    public boolean isNull(int row) {
        return statuses[row] >= ValueStatus.EMPTY;
    }

    /** Returns the value at {@code row} of a numeric vector. */
    public double getNumber(int row) {
        return type == ValueType.DECIMAL ? Double.longBitsToDouble(values[row]) : (double) values[row];
    }

    /** Computes {@link #nullCount} from {@link #statuses}. */
    public void updateNullCount() {
        int count = 0;
        for (int row = 0; row < size; row++) {
            count += (ValueStatus.TRACE - statuses[row]) >>> 31;
        }
        nullCount = count;
    }
}
