package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FurtherTableTest extends AbstractJoinTest {
    private static final String WEATHER = "id,temp\nS1,1\nS2,2\nS3,3\n";
    private static final String STATIONS =
            "id,name,CTRY,owner\nS1,North,FI,7\nS2,South,sw,8\nS3,East,XX,7\nS4,West,NO,8\n";
    private static final String COUNTRIES = "code;country\nFI;Finland\nSW;Sweden\nNO;Norway\n";

    @Test
    void detectsKeyAndAddsColumnsByDefault() {
        CliFixture.CommandResult result =
                cli.joinTexts(WEATHER, STATIONS, "--lookup", cli.writeFile("countries.csv", COUNTRIES));

        assertThat(readRows(result)).containsExactly("S1|North|Finland|1", "S2|South|Sweden|2", "S3|East||3");
        assertThat(result.stdout()).contains("Matched CTRY to code", "for 3 of 4 rows");
    }

    @Test
    void laterTableCanReferToEarlierOneAndConditionsSeeBoth() {
        assertThat(joinRows(
                        WEATHER,
                        STATIONS,
                        "--lookup",
                        cli.writeFile("countries.csv", COUNTRIES),
                        "--lookup",
                        cli.writeFile("areas.csv", "state,area\nFinland,338\nSweden,450\n"),
                        "--lookup-key",
                        "country=state",
                        "--station-columns",
                        "country",
                        "--where",
                        "area > 400"))
                .containsExactly("S2|Sweden|2");
    }

    @Test
    void duplicateKeyStopsRunOnlyIfObservationUsesIt() {
        String usedFile = cli.writeFile("used.csv", COUNTRIES + "FI;Suomi\n");

        assertThat(joinExpectingError(WEATHER, STATIONS, "--lookup", usedFile))
                .contains("used.csv", "line 2", "line 5");
        assertThat(joinRows(WEATHER, STATIONS, "--lookup", usedFile, "--duplicates", "last"))
                .contains("S1|North|Suomi|1");
        assertThat(joinRows(
                        WEATHER,
                        STATIONS,
                        "--overwrite",
                        "--lookup",
                        cli.writeFile("unused.csv", COUNTRIES + "NO;Norge\n")))
                .hasSize(3);
    }

    @Test
    void missingOrUnknownKeyIsRejected() {
        String file = cli.writeFile("colors.csv", "color,wavelength\nred,700\nblue,450\n");

        assertThat(joinExpectingError(WEATHER, STATIONS, "--lookup", file)).contains("colors.csv", "--lookup-key");
        assertThat(joinExpectingError(WEATHER, STATIONS, "--lookup", file, "--lookup-key", "land=color"))
                .contains("land", "CTRY");
    }
}
