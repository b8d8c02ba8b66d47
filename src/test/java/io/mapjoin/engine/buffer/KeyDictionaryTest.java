package io.mapjoin.engine.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyDictionaryTest {
    private final KeyDictionary dictionary = new KeyDictionary();

    @Test
    void assignsOrdinalsInInsertionOrder() {
        assertThat(List.of("K7", "", "北京", "K7")).map(this::internKey).containsExactly(0, 1, 2, 0);
        assertThat(dictionary.size()).isEqualTo(3);
        assertThat(dictionary.getKey(2)).isEqualTo("北京");
        assertThat(dictionary.find("k7")).isEqualTo(KeyDictionary.ABSENT);
    }

    @Test
    void distinguishesKeysThatDifferInOneByteOrInLength() {
        for (int length = 1; length <= 40; length++) {
            int expectedOrdinal = dictionary.size();
            assertThat(internKey("\0".repeat(length))).isEqualTo(expectedOrdinal);
            for (int index = 0; index < length; index++) {
                assertThat(internKey("\0".repeat(index) + "x" + "\0".repeat(length - index - 1)))
                        .isEqualTo(++expectedOrdinal);
            }
        }
    }

    @Test
    void reserveKeepsKeysAndClearRemovesThem() {
        internKey("K7");
        dictionary.reserve(10_000);
        assertThat(dictionary.find("K7")).isZero();

        dictionary.clear();

        assertThat(dictionary.find("K7")).isEqualTo(KeyDictionary.ABSENT);
        assertThat(internKey("K9")).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 200})
    void findAllEqualsHashMapLookup(int runLength) {
        Random random = new Random(runLength);
        Map<String, Integer> expectedOrdinals = new HashMap<>();
        for (int index = 0; index < 5000; index++) {
            String key = generateKey(random);
            expectedOrdinals.putIfAbsent(key, expectedOrdinals.size());
            internKey(key);
        }
        int keyCount = 1000;
        int[] starts = new int[keyCount];
        int[] ends = new int[keyCount];
        int[] expected = new int[keyCount];
        StringBuilder text = new StringBuilder();
        String key = "";
        for (int index = 0; index < keyCount; index++) {
            key = index % runLength == 0 ? generateKey(random) : key;
            starts[index] = text.length();
            ends[index] = text.append(key).length();
            expected[index] = expectedOrdinals.getOrDefault(key, KeyDictionary.ABSENT);
            text.append(random.nextInt(10));
        }
        int[] actual = new int[keyCount];

        dictionary.findAll(
                Utf8Buffer.of(text.toString()).data,
                starts,
                ends,
                keyCount,
                new KeyDictionary.ProbeBuffers(keyCount),
                actual);

        assertThat(actual).isEqualTo(expected);
    }

    private static String generateKey(Random random) {
        return "S".repeat(6 * random.nextInt(4)) + random.nextInt(2000);
    }

    private int internKey(String key) {
        Utf8Buffer bytes = Utf8Buffer.of(key);
        return dictionary.intern(bytes.data, 0, bytes.length);
    }
}
