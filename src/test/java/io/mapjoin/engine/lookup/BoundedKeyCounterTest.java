package io.mapjoin.engine.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BoundedKeyCounterTest {
    private final BoundedKeyCounter counter = new BoundedKeyCounter();

    @Test
    void mergesCountsExactlyBelowCapacity() {
        BoundedKeyCounter other = new BoundedKeyCounter();
        addRows(counter, "A", 2);
        addRows(other, "B", 5);
        addRows(other, "A", 3_000_000_000L);

        counter.addAll(other);

        assertThat(counter.incrementIfPresent(Utf8Buffer.of("B").data, 0, 1)).isTrue();
        assertThat(counter.incrementIfPresent(Utf8Buffer.of("C").data, 0, 1)).isFalse();
        assertThat(readCounts()).isEqualTo(Map.of("A", 3_000_000_002L, "B", 6L));
        assertThat(counter.isExact()).isTrue();
    }

    @Test
    void evictsRareKeysAtKeyLimit() {
        for (int index = 0; index < 131_072; index++) {
            addRows(counter, "K" + index, index == 70_000 ? 9 : 1);
        }
        assertThat(counter.isExact()).isTrue();

        addRows(counter, "new", 1);

        assertThat(readCounts()).isEqualTo(Map.of("K70000", 9L, "new", 1L));
        assertThat(counter.isExact()).isFalse();
    }

    @Test
    void evictsAtTextLimitAndMergeStaysInexact() {
        BoundedKeyCounter other = new BoundedKeyCounter();
        addRows(other, "frequent", 7);
        for (int index = 0; index < 100; index++) {
            addRows(other, index + "x".repeat(100_000), 1);
        }

        counter.addAll(other);

        assertThat(counter.size()).isLessThan(85);
        assertThat(readCounts().get("frequent")).isEqualTo(7);
        assertThat(counter.isExact()).isFalse();
    }

    private static void addRows(BoundedKeyCounter target, String key, long rowCount) {
        Utf8Buffer bytes = Utf8Buffer.of(key);
        target.add(bytes.data, 0, bytes.length, rowCount);
    }

    private Map<String, Long> readCounts() {
        Map<String, Long> counts = new HashMap<>();
        for (int ordinal = 0; ordinal < counter.size(); ordinal++) {
            counts.put(counter.getKey(ordinal), counter.getRowCount(ordinal));
        }
        return counts;
    }
}
