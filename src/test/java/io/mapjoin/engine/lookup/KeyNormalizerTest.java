package io.mapjoin.engine.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyNormalizerTest {
    @ParameterizedTest
    @CsvSource({
        "0310.0,310",
        "310.00,310",
        "0.0,0",
        "300,300",
        "ghcnd:zz01,ZZ01",
        "001234-56,123400056",
        "310.000,310.000",
        "310.5,310.5",
        "310.50,310.50",
        "310.,310.",
        "A1.0,A1.0",
        "1.2.0,1.2.0",
        ".0,.0",
        "GHCND:,GHCND:",
        "GHCNM:ZZ01,GHCNM:ZZ01"
    })
    void removesOnlyFormattingDifferences(String id, String expectedKey) {
        assertThat(KeyNormalizer.normalizeKey(id)).isEqualTo(expectedKey);
    }
}
