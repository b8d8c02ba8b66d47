package io.mapjoin.engine.lookup;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.format.RowBatch;

/**
 * The rows of a batch whose keys no lookup has resolved yet. Each further dictionary is probed for all of them in one
 * call.
 */
final class UnresolvedRows {
    final int[] rowIndexes = new int[RowBatch.CAPACITY];
    /** The result of {@link #lookUpKeys}: the key ordinal of each row, or {@link KeyDictionary#ABSENT}. */
    final int[] ordinals = new int[RowBatch.CAPACITY];

    int size;

    private final int[] starts = new int[RowBatch.CAPACITY];
    private final int[] ends = new int[RowBatch.CAPACITY];
    private final KeyDictionary.ProbeBuffers probeBuffers = new KeyDictionary.ProbeBuffers(RowBatch.CAPACITY);

    void collectUnmatchedRows(int[] stations, int rowCount) {
        int unresolvedCount = 0;
        for (int row = 0; row < rowCount; row++) {
            rowIndexes[unresolvedCount] = row;
            unresolvedCount += stations[row] >>> 31;
        }
        size = unresolvedCount;
    }

    void lookUpKeys(KeyDictionary dictionary, RowBatch batch) {
        for (int i = 0; i < size; i++) {
            starts[i] = batch.starts[rowIndexes[i]];
            ends[i] = batch.keyEnds[rowIndexes[i]];
        }
        dictionary.findAll(batch.text.data, starts, ends, size, probeBuffers, ordinals);
    }

    /** Removes the rows that the last {@link #lookUpKeys} call resolved, and returns their count. */
    int removeResolvedRows() {
        int previousSize = size;
        int remainingCount = 0;
        for (int i = 0; i < previousSize; i++) {
            rowIndexes[remainingCount] = rowIndexes[i];
            remainingCount += ordinals[i] >>> 31;
        }
        size = remainingCount;
        return previousSize - remainingCount;
    }
}
