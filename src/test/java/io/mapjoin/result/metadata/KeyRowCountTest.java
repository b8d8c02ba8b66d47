package io.mapjoin.result.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class KeyRowCountTest {
    @Test
    void topIndexesDescendByCountAndKeepFirstOfTies() {
        long[] rowCounts = {2, 0, 5, 2, 1, 9, 2};
        assertThat(KeyRowCount.findTopIndexes(rowCounts.length, i -> rowCounts[i], 4))
                .containsExactly(5, 2, 0, 3);
        assertThat(KeyRowCount.findTopIndexes(rowCounts.length, i -> rowCounts[i], 9))
                .containsExactly(5, 2, 0, 3, 6, 4);
    }
}
