package io.mapjoin.result.metadata;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.engine.lookup.BoundedKeyCounter;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntToLongFunction;

/** An id and its number of rows. */
public record KeyRowCount(
        @JsonProperty("id") String id, @JsonProperty("rows") long rowCount) {
    /** Returns the {@code limit} ids with the highest row counts. Ties are in order of first occurrence. */
    public static List<KeyRowCount> findMostFrequent(BoundedKeyCounter keyCounter, int limit) {
        return Arrays.stream(findTopIndexes(keyCounter.size(), keyCounter::getRowCount, limit))
                .mapToObj(i -> new KeyRowCount(keyCounter.getKey(i), keyCounter.getRowCount(i)))
                .toList();
    }

    /**
     * Returns up to {@code limit} indexes in {@code [0, size)} by descending row count, excluding those with a count of
     * 0.
     */
    public static int[] findTopIndexes(int size, IntToLongFunction rowCountByIndex, int limit) {
        Comparator<Integer> ascendingRank = Comparator.<Integer>comparingLong(rowCountByIndex::applyAsLong)
                .thenComparing(Comparator.reverseOrder());
        PriorityQueue<Integer> topIndexes = new PriorityQueue<>(ascendingRank);
        long countToExceed = 0;
        for (int index = 0; index < size; index++) {
            if (rowCountByIndex.applyAsLong(index) > countToExceed) {
                topIndexes.add(index);
                if (topIndexes.size() > limit) {
                    countToExceed = rowCountByIndex.applyAsLong(topIndexes.remove());
                }
            }
        }
        return topIndexes.stream()
                .sorted(ascendingRank.reversed())
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
