package io.mapjoin.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.preview.JoinPreview;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.spec.InputSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Verifies that any two input files produce a preview or a validation error. A fuzz input is the station list, a form
 * feed and the weather data. {@code FormatDetectionFuzzer} uses the same seeds.
 */
class InputFuzzSeedTest {
    static Stream<byte[]> createSeeds() {
        Stream<String> delimitedSeeds = Stream.concat(
                DelimitedDialectTest.joinsWeatherDialects()
                        .map(testCase -> AbstractJoinTest.STATION_LIST + "\f" + testCase.get()[1]),
                DelimitedDialectTest.joinsStationListDialects()
                        .map(testCase -> testCase.get()[1] + "\fK7,2031-03-04,1\n"));
        Stream<String> fixedWidthSeeds = Stream.of(
                FixedWidthFixtures.ISD_HISTORY + "\f" + FixedWidthFixtures.ISD,
                FixedWidthFixtures.ISH_HISTORY + "\f" + FixedWidthFixtures.GSOD,
                FixedWidthFixtures.GHCN_STATION + "\f" + FixedWidthFixtures.DLY,
                FixedWidthFixtures.DWD_STATION + "\fSTATIONS_ID;MESS_DATUM\n991;20310304\n",
                "id   name       lat\n---  ---------  ---\nK7   Old Quay\nK9              5.5\n\fid   date  t\nK7         1\nK9   2031\n");
        return Stream.concat(delimitedSeeds, fixedWidthSeeds)
                .filter(text -> text.length() < 1000)
                .map(text -> text.getBytes(UTF_8));
    }

    @Test
    void everySeedHasMatchingRows(@TempDir Path directory) throws IOException {
        for (byte[] seed : createSeeds().toList()) {
            assertThat(createPreview(seed, directory))
                    .as(new String(seed, UTF_8))
                    .hasValueSatisfying(preview ->
                            assertThat(preview.estimate().matchedCount()).isPositive());
        }
    }

    /** Returns the preview of {@code input}, or empty if validation fails. */
    static Optional<JoinPreview> createPreview(byte[] input, Path directory) throws IOException {
        FileUtils.cleanDirectory(directory.toFile());
        int separatorIndex = Math.max(0, ArrayUtils.indexOf(input, (byte) '\f'));
        Path stationFile = Files.write(directory.resolve("list"), ArrayUtils.subarray(input, 0, separatorIndex));
        Path weatherFile = Files.write(
                directory.resolve("099990-00012-2031"), ArrayUtils.subarray(input, separatorIndex + 1, input.length));
        try {
            JoinPreview preview = JoinPreview.of(
                    InputSpec.of(List.of(weatherFile.toString()), stationFile.toString()),
                    JoinType.LEFT,
                    UnitSystem.ORIGINAL,
                    new ReadContext(new LocalStorage(), directory, true));
            assertThat(preview.rows())
                    .allMatch(row -> row.size() == preview.columns().size());
            MismatchDiagnosis diagnosis = preview.estimate().mismatchReason();
            assertThat(diagnosis != null).isEqualTo(preview.estimate().unmatchedCount() > 0);
            if (diagnosis != null) {
                assertThat(diagnosis.message().toString()).isNotBlank();
            }
            return Optional.of(preview);
        } catch (MapJoinException error) {
            assertThat(error.getMessage()).contains(directory.toString());
            return Optional.empty();
        }
    }
}
