package io.mapjoin.engine.format.parquet;

import java.util.Arrays;

/** Maps distinct 64-bit values to ordinals, which are assigned from 0 in insertion order. */
final class LongDictionary {
    /** Limits the load factor to 0.25, because each additional probe costs a branch misprediction. */
    private static final int SLOTS_PER_VALUE = 4;

    private long[] values = new long[16];

    /** Each slot contains the ordinal of a value plus one, or 0 if it is empty. */
    private int[] slots = new int[values.length * SLOTS_PER_VALUE];

    private int size;

    int size() {
        return size;
    }

    long getValue(int ordinal) {
        return values[ordinal];
    }

    long estimateHeapBytes() {
        return (long) Long.BYTES * values.length + (long) Integer.BYTES * slots.length;
    }

    /** Returns the ordinal of {@code value}, and adds the value if it is absent. */
    int intern(long value) {
        int[] table = slots;
        for (int slot = computeHash(value); ; slot++) {
            int ordinal = table[slot & (table.length - 1)] - 1;
            if (ordinal < 0) {
                return addValue(value);
            }
            if (values[ordinal] == value) {
                return ordinal;
            }
        }
    }

    private int addValue(long value) {
        if (size == values.length) {
            values = Arrays.copyOf(values, 2 * size);
            slots = new int[values.length * SLOTS_PER_VALUE];
            for (int ordinal = 0; ordinal < size; ordinal++) {
                insertOrdinal(ordinal);
            }
        }
        values[size] = value;
        insertOrdinal(size);
        return size++;
    }

    private void insertOrdinal(int ordinal) {
        int slot = computeHash(values[ordinal]);
        while (slots[slot & (slots.length - 1)] != 0) {
            slot++;
        }
        slots[slot & (slots.length - 1)] = ordinal + 1;
    }

    /** Folds the high half into the low half first, because doubles often differ only in their highest bits. */
    private static int computeHash(long value) {
        return (int) (((value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L) >>> 32);
    }
}
