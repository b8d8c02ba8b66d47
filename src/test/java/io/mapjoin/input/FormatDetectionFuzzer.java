package io.mapjoin.input;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.provider.MethodSource;

/** Fuzzes format detection. Run it manually with {@code JAZZER_FUZZ=1 mvn test -Dtest=FormatDetectionFuzzer}. */
class FormatDetectionFuzzer {
    @TempDir
    Path directory;

    @MethodSource("io.mapjoin.input.InputFuzzSeedTest#createSeeds")
    @FuzzTest(maxDuration = "2m")
    void fuzzFormatDetection(byte[] input) throws IOException {
        InputFuzzSeedTest.createPreview(input, directory);
    }
}
