package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Tests validation of the read options, and {@code mapjoin preview}. */
class CommandLineTest extends AbstractJoinTest {
    private String runPreview(String weather, String stationList) {
        CliFixture.CommandResult result = cli.runCommand("preview", weather, cli.writeFile("list.csv", stationList));
        assertThat(result.exitCode()).as(result.stderr()).isZero();
        return result.stdout();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '@',
            value = {
                "--weather-key @ nowhere @ no column \"nowhere\". --weather-key accepts a column number from 1 or one of: id, temp",
                "--station-columns @ 3 @ no column \"3\". --station-columns",
                "--weather-columns @ 0 @ no column \"0\"",
                "--weather-encoding @ klingon @ Unknown encoding \"klingon\"",
                "--station-format @ grib @ isd-history",
                "--weather-separator @ dash @ is not one of tab",
                "--station-header @ maybe @ neither yes nor no",
                "--weather-skip @ many @ not an integer from 0",
                "--weather-skip @ 50 @ no rows",
                "--duplicates @ some @ --duplicates",
                "--join @ outer @ --join",
                "--min-matched @ 101 @ from 0 to 100",
                "--wether-key @ id @ --weather-key"
            })
    void invalidOptionFailsValidation(String option, String value, String expectedMessage) {
        assertThat(joinExpectingError("id,temp\nK7,1\n", STATION_LIST, option, value))
                .contains(expectedMessage);
    }

    @Test
    void missingPathsPrintUsage() {
        assertThat(cli.runCommand("w.csv", "out").getValidationError()).contains("Usage");
        assertThat(cli.runCommand("preview", "w.csv").getValidationError()).contains("mapjoin preview");
    }

    @Test
    void previewPrintsDetectedFormatAndFirstRows() {
        assertThat(runPreview(
                        cli.writeFile("w.csv", "Title\nstation;temp\nK7;1\nk9;2\nK8;3\nK7\n"),
                        STATION_LIST + "K5,Old\nK5,New\n"))
                .contains("Separator: semicolon; a header; rows from line 3", "Key: station", "3 stations")
                .contains("Duplicate ids: 1", "K5: \"Old\" (line 4), \"New\" (line 5)")
                .contains(
                        "50.0% of all 4 rows",
                        "1 rows matched only", "1 of these rows cannot be read", "K8 (1)", "not in")
                .containsPattern("K7 +Harbour +1");
    }

    @Test
    void estimateSamplesEntireFile() {
        assertThat(runPreview(cli.writeFile("w.csv", "K7,1\n".repeat(150_000) + "K8,2\n".repeat(50_000)), STATION_LIST))
                .containsPattern("Match: 7[45]\\.\\d% of [\\d,]+ sampled rows")
                .doesNotContain("from their start");
    }

    @Test
    void estimateSamplesEntireArchive() {
        ArchiveFixtures.Entry[] entries = IntStream.range(1000, 2000)
                .mapToObj(i -> new ArchiveFixtures.Entry(i + ".csv", i < 1750 ? "K7,1\n" : "K8,2\n"))
                .toArray(ArchiveFixtures.Entry[]::new);
        assertThat(runPreview(cli.writeFile("w.tar", ArchiveFixtures.createTar(entries)), STATION_LIST))
                .contains("files: 1,000", "75.0% of 128 sampled");
    }

    @Test
    void estimateReportsPrefixOnlySampling() {
        String text = "K7,1\n".repeat(2_000_000);
        assertThat(runPreview(cli.writeFile("w.gz", ArchiveFixtures.compressGzip(text)), STATION_LIST))
                .contains("from their start only");
        assertThat(runPreview(
                        cli.writeFile("w.zip", ArchiveFixtures.createZip(new ArchiveFixtures.Entry("w", text))),
                        STATION_LIST))
                .contains("100.0%", "from their start only");
    }

    @Test
    void previewReportsIdSystemMismatchWithoutFailing() {
        assertThat(runPreview(cli.writeFile("w.csv", "id,t\nZZM00099001,1\n"), "099990-00012,Cape\n"))
                .contains("0.0%", "GHCN ids", "USAF-WBAN ids");
    }

    @Test
    void previewValidatesInputLikeARun() {
        assertThat(cli.runCommand("preview", cli.writeFile("w.csv", "<html>"), cli.writeFile("s.csv", STATION_LIST))
                        .getValidationError())
                .contains("web page");
    }
}
