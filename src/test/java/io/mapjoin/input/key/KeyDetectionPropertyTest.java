package io.mapjoin.input.key;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Checks on {@link DecoyTables} that the detected key is correct or the inputs are rejected. The environment variables
 * {@code KEY_FIRST_SEED} and {@code KEY_SEED_COUNT} select other seeds.
 */
class KeyDetectionPropertyTest {
    private static final int FIRST_SEED = Integer.parseInt(System.getenv().getOrDefault("KEY_FIRST_SEED", "0"));
    private static final int SEED_COUNT = Integer.parseInt(System.getenv().getOrDefault("KEY_SEED_COUNT", "300"));

    @ParameterizedTest
    @CsvSource({"true,16", "false,38"})
    void keyIsCorrectOrInputIsRejected(boolean hasHeader, int maxRejectedPercent, @TempDir Path directory) {
        List<String> failures = new ArrayList<>();
        int ambiguousCount = 0;
        int noKeyCount = 0;
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEED_COUNT; seed++) {
            DecoyTables tables = new DecoyTables(seed, hasHeader);
            try {
                String keys = KeyFixture.resolveKeys(directory, tables.weatherFiles, tables.stationList);
                if (!keys.startsWith("file-name") && !tables.matchingColumns.contains(keys.split("=")[0])) {
                    // A run in which no row matches fails with a diagnosis.
                    noKeyCount++;
                } else if (!keys.equals(tables.expectedKeys)) {
                    failures.add("seed=%d expected %s but was %s".formatted(seed, tables.expectedKeys, keys));
                }
            } catch (MapJoinException e) {
                if (e.getCode() == ErrorCode.AMBIGUOUS_KEY) {
                    ambiguousCount++;
                } else {
                    assertThat(e.getMessage()).as("seed=%d", seed).containsPattern("--(weather|station)-key");
                    noKeyCount++;
                }
            }
        }
        System.out.printf(
                "hasHeader=%b cases=%d wrong=%d ambiguous=%d noKey=%d%n",
                hasHeader, SEED_COUNT, failures.size(), ambiguousCount, noKeyCount);
        assertThat(failures).isEmpty();
        assertThat(100 * (ambiguousCount + noKeyCount)).isLessThanOrEqualTo(maxRejectedPercent * SEED_COUNT);
    }
}
