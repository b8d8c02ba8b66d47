package io.mapjoin.engine.format.text;

import com.code_intelligence.jazzer.junit.FuzzTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Fuzz targets that are run manually, one at a time: {@code JAZZER_FUZZ=1 mvn test
 * -Dtest=ReaderFuzzers#fuzzCharDelimited}. The class name excludes them from regular test runs, whose classes Jazzer
 * would also instrument.
 */
class ReaderFuzzers {
    @MethodSource("io.mapjoin.engine.format.text.ReaderFuzzSeedTest#createDelimitedSeeds")
    @FuzzTest(maxDuration = "2m")
    void fuzzCharDelimited(byte[] input) {
        ReaderFuzzSeedTest.checkCharDelimitedDecoder(input);
    }

    @MethodSource("io.mapjoin.engine.format.text.ReaderFuzzSeedTest#createDelimitedSeeds")
    @FuzzTest(maxDuration = "2m")
    void fuzzWhitespaceDelimited(byte[] input) {
        ReaderFuzzSeedTest.checkWhitespaceDelimitedDecoder(input);
    }

    @MethodSource("io.mapjoin.engine.format.text.ReaderFuzzSeedTest#createFixedWidthSeeds")
    @FuzzTest(maxDuration = "2m")
    void fuzzFixedWidth(byte[] input) {
        ReaderFuzzSeedTest.checkFixedWidthDecoder(input);
    }
}
