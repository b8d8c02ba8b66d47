package io.mapjoin.engine.lookup;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.format.RowBatch;
import java.io.IOException;
import java.util.Arrays;

/**
 * Counts rows per key in bounded memory. At capacity it evicts the keys with the lowest counts; the counts are then
 * lower bounds.
 */
public final class BoundedKeyCounter {
    /** Exceeds the size of the largest known station list, GHCN-Daily, which has 130,000 stations. */
    private static final int MAX_KEYS = 1 << 17;

    private static final int MAX_TEXT_BYTES = 8 << 20;

    private final KeyDictionary keys = new KeyDictionary();
    private long[] counts = new long[64];
    private boolean exact = true;

    /** Increments the count for each row in {@code unresolvedRows} whose key is present. */
    void incrementExistingKeys(UnresolvedRows unresolvedRows, RowBatch batch) {
        unresolvedRows.lookUpKeys(keys, batch);
        for (int i = 0; i < unresolvedRows.size; i++) {
            if (unresolvedRows.ordinals[i] != KeyDictionary.ABSENT) {
                counts[unresolvedRows.ordinals[i]]++;
            }
        }
    }

    /** Increments the count of {@code key} if it is present, and returns whether it is. */
    boolean incrementIfPresent(byte[] key, int from, int length) {
        int ordinal = keys.find(key, from, length);
        if (ordinal == KeyDictionary.ABSENT) {
            return false;
        }
        counts[ordinal]++;
        return true;
    }

    void add(byte[] key, int from, int length, long rowCount) {
        int ordinal = keys.find(key, from, length);
        if (ordinal == KeyDictionary.ABSENT) {
            if (keys.size() == MAX_KEYS || keys.getText().length > MAX_TEXT_BYTES) {
                evictRareKeys();
            }
            ordinal = keys.add(key, from, length);
            counts = ordinal < counts.length ? counts : Arrays.copyOf(counts, 2 * ordinal);
            counts[ordinal] = 0;
        }
        counts[ordinal] += rowCount;
    }

    public void addAll(BoundedKeyCounter other) {
        exact &= other.exact;
        for (int ordinal = 0; ordinal < other.size(); ordinal++) {
            add(
                    other.keys.getText().data,
                    other.keys.getKeyStart(ordinal),
                    other.keys.getKeyLength(ordinal),
                    other.counts[ordinal]);
        }
    }

    public int size() {
        return keys.size();
    }

    public String getKey(int ordinal) {
        return keys.getKey(ordinal);
    }

    public long getRowCount(int ordinal) {
        return counts[ordinal];
    }

    /** Returns false if any key has been evicted. */
    public boolean isExact() {
        return exact;
    }

    /** Retains only keys whose count exceeds the 75th percentile, up to half of {@code MAX_TEXT_BYTES}. */
    private void evictRareKeys() {
        long[] sortedCounts = Arrays.copyOf(counts, keys.size());
        Arrays.sort(sortedCounts);
        long threshold = sortedCounts[sortedCounts.length * 3 / 4];
        KeyDictionary retainedKeys = new KeyDictionary();
        for (int ordinal = 0; ordinal < keys.size(); ordinal++) {
            if (counts[ordinal] > threshold && retainedKeys.getText().length < MAX_TEXT_BYTES / 2) {
                counts[retainedKeys.add(keys.getText().data, keys.getKeyStart(ordinal), keys.getKeyLength(ordinal))] =
                        counts[ordinal];
            }
        }
        keys.clear();
        for (int ordinal = 0; ordinal < retainedKeys.size(); ordinal++) {
            keys.add(
                    retainedKeys.getText().data, retainedKeys.getKeyStart(ordinal), retainedKeys.getKeyLength(ordinal));
        }
        exact = false;
    }

    public void writeTo(BinaryWriter out) throws IOException {
        keys.writeTo(out);
        out.writeLongArray(counts, keys.size());
        out.writeBoolean(exact);
    }

    public static BoundedKeyCounter readFrom(BinaryReader in) throws IOException {
        BoundedKeyCounter counter = new BoundedKeyCounter();
        counter.keys.readFields(in);
        counter.counts = in.readLongArray();
        counter.exact = in.readBoolean();
        return counter;
    }
}
