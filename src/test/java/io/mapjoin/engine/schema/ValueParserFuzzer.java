package io.mapjoin.engine.schema;

import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fuzzes the value parsers. Run it manually with {@code JAZZER_FUZZ=1 mvn test -Dtest=ValueParserFuzzer}. */
class ValueParserFuzzer {
    @MethodSource("io.mapjoin.engine.schema.ValueFuzzSeedTest#createSeeds")
    @FuzzTest(maxDuration = "2m")
    void fuzzValueParsers(byte[] input) {
        ValueFuzzSeedTest.checkParsers(input);
    }
}
