package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobFilterTest extends AbstractJoinTest {
    private static final String WEATHER = """
        id,date,temp,note
        A1,2022-12-31 23:00,-3,dry
        A1,2023-01-01 00:00,5,Light Rain
        B2,2023-01-31 12:00,NA,ÉCLAIR
        B2,2023-02-01 12:00,7.5,
        X9,2023-02-02 12:00,9,rain
        """;
    private static final String STATIONS = "id,name,country,elevation\nA1,Alder,FI,600\nB2,Birch,SW,20\n";
    private static final String GHCN_ROWS = """
        USC00010001,20230101,TMAX,105,,,7,
        USC00010001,20230102,TMAX,580,,X,7,
        USC00010001,20230102,PRCP,254,,,7,
        USC00010001,20230103,PRCP,249,,,7,
        """;
    private static final String GHCN_STATIONS = "id,name\nUSC00010001,Alder\n";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "temp > 5|7.5 9",
                "temp != 5|-3 7.5 9",
                "TEMP<=5|-3 5",
                "temp in 5.0, -3|-3 5",
                "time = 2023-01|5 NA",
                "time > 2023-01|7.5 9",
                "time <= 2022|-3",
                "date != 2023-01-31|-3 5 7.5 9",
                "note ~ RAIN|5 9",
                "note ~ écl|NA",
                "note != dry|5 NA 9",
                "id in X9,A1|-3 5 9",
                "name = Birch|NA 7.5",
                "country != SW|-3 5",
                "elevation >= 500|-3 5"
            })
    void conditionKeepsMatchingRowsAndNullSatisfiesNothing(String condition, String expectedTemperatures) {
        assertThat(joinRows(WEATHER, STATIONS, "--weather-columns", "temp", "--where", condition))
                .extracting(row -> row.substring(row.lastIndexOf('|') + 1))
                .containsExactly(expectedTemperatures.split(" "));
    }

    @Test
    void spreadsheetErrorIsMissingValue() {
        assertThat(joinRows("id,temp\nA1,#DIV/0!\nA1,10\nA1,8\n", STATIONS, "--where", "temp > 9"))
                .containsExactly("A1|Alder|10");
    }

    @Test
    void filteredCountExcludesRowsThatJoinTypeDrops() {
        CliFixture.CommandResult result =
                cli.joinTexts(WEATHER, STATIONS, "--join", "inner", "--where", "country = FI", "--where", "temp > 0");

        assertThat(Stream.of("read", "matched", "unmatched", "filtered", "written")
                        .map(result::readRowCount))
                .containsExactly(5L, 4L, 1L, 3L, 1L);
    }

    @ParameterizedTest
    @CsvSource({"first, A1|Old|1", "last,", "all, A1|Old|1"})
    void stationConditionAppliesToRowThatDuplicatePolicySelects(String policy, String expectedRow) {
        assertThat(joinRows(
                        "id,temp\nA1,1\n",
                        "id,name,elevation\nA1,Old,600\nA1,New,20\n",
                        "--duplicates",
                        policy,
                        "--where",
                        "elevation > 500"))
                .isEqualTo(Stream.ofNullable(expectedRow).toList());
    }

    @Test
    void elementConditionIsInParsedUnitOfUnitSystem() {
        assertThat(joinRows(GHCN_ROWS, GHCN_STATIONS, "--weather-columns", "date", "--where", "PRCP >= 25"))
                .containsExactly("USC00010001|Alder|20230102");
        assertThat(joinRows(
                        GHCN_ROWS,
                        GHCN_STATIONS,
                        "--overwrite",
                        "--weather-columns",
                        "date",
                        "--unit-system",
                        "imperial",
                        "--where",
                        "PRCP < 1"))
                .containsExactly("USC00010001|Alder|20230103");
    }

    @Test
    void failedValueIsEmptiedAndCountedIfQualityColumnIsNotWritten() {
        CliFixture.CommandResult result = cli.joinTexts(
                GHCN_ROWS, GHCN_STATIONS, "--station-columns", "none", "--weather-columns", "value,element");

        assertThat(readRows(result))
                .containsExactly(
                        "USC00010001|105|TMAX", "USC00010001||TMAX", "USC00010001|254|PRCP", "USC00010001|249|PRCP");
        assertThat(result.readReport().get("values"))
                .hasToString("[{\"column\":\"value\",\"missing\":0,\"failed\":1,\"unparseable\":0}]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "altitude > 5|unknown column \"altitude\"|country, elevation",
                "temp > warm|numeric column temp|\"warm\"",
                "time = May|time column time|1950-05",
                "temp ~ 5|applies ~|not text",
                "temp >|no value|temp >",
                "temp|no operator|contains"
            })
    void invalidConditionIsRejectedWithValidChoices(String condition, String expectedCause, String expectedDetail) {
        assertThat(joinExpectingError(WEATHER, STATIONS, "--where", condition)).contains(expectedCause, expectedDetail);
    }

    @Test
    void backslashIsDoubledOnlyWhereItWouldReadAsEscape() {
        assertThat(joinRows(
                        "id,date,note\nA1,2023-01-01,C:\\temp\\data\nA1,2023-01-02,\"a\tb \"\"c\"\"\"\nA1,2023-01-03,\"\\new\"\n",
                        STATIONS,
                        "--weather-columns",
                        "note"))
                .containsExactly("A1|Alder|C:\\\\temp\\data", "A1|Alder|a\\tb \"c\"", "A1|Alder|\\\\new");
    }
}
