package io.mapjoin.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Tests content-based detection of the NOAA and DWD layouts. */
class LayoutsTest extends AbstractJoinTest {
    private static final String USAF_WBAN_STATION_LIST = "099990-00012\tRED HILL\n";
    private static final String GHCN_STATION_LIST = "ZZM00099001\tRED HILL\n";
    private static final String CLASSIC_ROW = "099990-00012\t203103040600\t-25\n";

    private static String readUnitAndScale(CliFixture.CommandResult result, String column) {
        JsonNode columnNode =
                result.readReport().get("columns").get(result.readColumnNames().indexOf(column));
        return columnNode.path("unit").asText("UNKNOWN") + " "
                + columnNode.path("scale").asInt();
    }

    @Test
    void detectsClassicLayout() {
        CliFixture.CommandResult result = cli.joinTexts(CLASSIC_ROW.repeat(100), USAF_WBAN_STATION_LIST);
        assertThat(readRows(result)).hasSize(100).containsOnly("099990-00012|RED HILL|203103040600|-25");
        assertThat(result.readColumnNames()).containsExactly("id", "name", "time", "temperature");
        assertThat(readUnitAndScale(result, "temperature")).isEqualTo("°C 1");
    }

    @Test
    void classicRowsUnderAHeaderHaveNoAssumedUnit() {
        assertThat(readUnitAndScale(cli.joinTexts("id\ttime\ttemp\n" + CLASSIC_ROW, USAF_WBAN_STATION_LIST), "temp"))
                .isEqualTo("UNKNOWN 0");
    }

    @Test
    void detectsIsdLayout() {
        assertThat(joinRows(FixedWidthFixtures.ISD, USAF_WBAN_STATION_LIST))
                .containsExactly(
                        "099990-00012|RED HILL|203103040600|-25|1||9|10132|1|270|1|N|46|1|10000|1N9|22000|1CN|61500|8250|812|4|FM-12||V020|ADDAA106000091");
    }

    @Test
    void rejectsShortOrMalformedIsdRecords() {
        String validRecord = FixedWidthFixtures.ISD + "\n";
        CliFixture.CommandResult result = cli.joinTexts(
                FixedWidthFixtures.ISD.substring(0, 50) + "\n" + validRecord.repeat(3)
                        + validRecord.replace("-0025", "-00x5"),
                USAF_WBAN_STATION_LIST);
        assertThat(result.readRows()).hasSize(3);
        assertThat(result.readRejectedRows().stream().map(row -> row.get(2)))
                .containsExactly("50 characters instead of at least 105", "positions 88-92 cannot be decoded");
    }

    @Test
    void readsIsdLiteIdFromFileName() {
        String stationList = cli.writeFile("list", USAF_WBAN_STATION_LIST + "099991-99999\tLOW MOOR\n");
        cli.writeFile("in/099990-00012-2031.gz", ArchiveFixtures.compressGzip(FixedWidthFixtures.ISD_LITE));
        cli.writeFile("in/099991-99999-2031", FixedWidthFixtures.ISD_LITE + "\n");
        assertThat(readRows(cli.runJoin(cli.resolvePath("in"), stationList)))
                .containsExactly(
                        "099990-00012|RED HILL|203103040600|-25||10132|270|46|8||-1",
                        "099991-99999|LOW MOOR|203103040600|-25||10132|270|46|8||-1");
        assertThat(joinExpectingError(FixedWidthFixtures.ISD_LITE, USAF_WBAN_STATION_LIST))
                .contains("only in the file name");
    }

    @Test
    void skipsRepeatedGsodHeader() {
        String content = FixedWidthFixtures.GSOD_HEADER + "\n" + FixedWidthFixtures.GSOD + "\n";
        assertThat(joinRows(
                        content + content,
                        USAF_WBAN_STATION_LIST,
                        "--weather-columns",
                        "date,temperature,max_temperature,min_temperature,rain,dew_point,max_temperature_flag"))
                .hasSize(2)
                .containsOnly("099990-00012|RED HILL|20310304|27.5|33.8|21.2|0.04||*");
    }

    @Test
    void expandsGhcnDailyRecordToOneRowPerValue() {
        assertThat(joinRows(FixedWidthFixtures.DLY.stripTrailing(), GHCN_STATION_LIST))
                .containsExactly(
                        "ZZM00099001|RED HILL|20310201|TMAX|-25|||E", "ZZM00099001|RED HILL|20310203|TMAX|104||I|E");
    }

    @Test
    void ghcnByYearKeepsItsEmptyLastColumn() {
        CliFixture.CommandResult result = cli.joinTexts("ZZM00099001,20310304,TMIN,-25,,,E,\n", GHCN_STATION_LIST);
        assertThat(readRows(result)).containsExactly("ZZM00099001|RED HILL|20310304|TMIN|-25|||E|");
        assertThat(result.readReport().at("/columns/4/elements/2/name").asText())
                .isEqualTo("TMIN");
        assertThat(result.readReport().at("/columns/4/elements/2/unit").asText())
                .isEqualTo("°C");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '@',
            value = {
                "STATION,DATE,REPORT_TYPE,TMP @ 09999000012,2031-03-04T06:00:00,FM-12,\"-0025,1\" @ TMP @ °C 1 @ -0025,1",
                "STATION,DATE,FRSHTT,TEMP @ 09999000012,2031-03-04,001000,\"  27.5\" @ TEMP @ °F 0 @ 27.5",
                "STATION,NAME,DATE,TMAX @ ZZM00099001,\"HILL, ZZ\",2031-03-04,34 @ TMAX @ UNKNOWN 0 @ 34",
                "Station_ID|Year|temperature_Quality_Code|temperature @ ZZM00099001|2031|1|-2.5 @ temperature @ °C 0 @ -2.5",
                "STATIONS_ID;MESS_DATUM;QN_4; TMK @ 991;20310304;   3;  -2.5 @ TMK @ °C 0 @ -2.5"
            })
    void delimitedLayoutDeterminesKeyAndUnit(
            String header, String row, String column, String expectedUnit, String expectedValue) {
        CliFixture.CommandResult result = cli.joinTexts(
                header + "\n" + row + "\n", USAF_WBAN_STATION_LIST + GHCN_STATION_LIST + "00991\tRED HILL\n");
        assertThat(readRows(result))
                .singleElement()
                .asString()
                .contains("|RED HILL|")
                .endsWith("|" + expectedValue);
        assertThat(readUnitAndScale(result, column)).isEqualTo(expectedUnit);
    }

    @Test
    void mergesGhcnhReleasesWithDifferentIdColumnNames() {
        cli.writeFile("in/a.psv", "Station_ID|Year|temperature|temperature_Quality_Code\nZZM00099001|2030|1.5|1\n");
        cli.writeFile("in/b.psv", "STATION|Year|temperature|temperature_Quality_Code\nZZM00099001|2031|2.5|1\n");
        assertThat(readRows(cli.runJoin(cli.resolvePath("in"), cli.writeFile("list", GHCN_STATION_LIST))))
                .containsExactly("ZZM00099001|RED HILL|2030|1.5|1", "ZZM00099001|RED HILL|2031|2.5|1");
    }

    @Test
    void mixedLayoutsFailValidation() {
        assertThat(cli.runJoin(
                                cli.writeFile("a", FixedWidthFixtures.ISD),
                                cli.writeFile("b", FixedWidthFixtures.GSOD),
                                cli.writeFile("list", USAF_WBAN_STATION_LIST))
                        .getValidationError())
                .contains("NOAA ISD", "NOAA GSOD", "units differ");
    }

    @Test
    void formatOptionDisablesDetection() {
        assertThat(cli.joinTexts(CLASSIC_ROW, USAF_WBAN_STATION_LIST, "--weather-format", "table")
                        .readColumnNames())
                .doesNotContain("temperature");
    }

    static Stream<Arguments> detectsStationHistoryLayouts() {
        String csvHeaderPrefix = "\"USAF\",\"WBAN\",\"STATION NAME\",\"LAT\",\"LON\",";
        return Stream.of(
                Arguments.of(
                        "Station history\n\nUSAF = a number\n\nUSAF   WBAN  STATION NAME   ELEV(M)\n\n"
                                + FixedWidthFixtures.ISD_HISTORY,
                        "+61.500|+008.250|+0812.0"),
                Arguments.of(FixedWidthFixtures.ISH_HISTORY, "61500|8250|8120"),
                Arguments.of(csvHeaderPrefix + "\"ELEV(M)\"\n99990,12,RØD FJELL,61.5,8.25,812\n", "61.5|8.25|812"),
                Arguments.of(
                        csvHeaderPrefix
                                + "\"ELEV(.1M)\"\n\"099990\",\"00012\",\"RØD FJELL\",\"+61500\",\"+008250\",\"+08120\"\n",
                        "+61500|+008250|+08120"));
    }

    @ParameterizedTest
    @MethodSource
    void detectsStationHistoryLayouts(String stationList, String expectedCoordinates) throws IOException {
        CliFixture.CommandResult result = cli.joinTexts(CLASSIC_ROW, stationList);
        assertThat(readRows(result)).containsExactly("099990-00012|RØD FJELL|203103040600|-25");
        assertThat(Files.readString(result.outputDirectory().resolve("_stations.tsv"))
                        .replace('\t', '|'))
                .contains("099990-00012|RØD FJELL|" + expectedCoordinates);
    }

    @Test
    void detectsGhcnStationList() {
        assertThat(joinRows(
                        "ZZM00099001,1\n",
                        FixedWidthFixtures.GHCN_STATION,
                        "--station-columns",
                        "name,latitude,elevation,gsn"))
                .containsExactly("ZZM00099001|RED HILL 2 NW|61.5000||GSN|1");
    }

    @Test
    void detectsDwdStationListInLatin1AndUtf8() {
        String weather = cli.writeFile("w", "STATIONS_ID;MESS_DATUM;eor\n        991;20310304;eor\n");
        String text = "Stations_id von_datum bis_datum Stationshoehe\r\n----------- --------- ---------\r\n"
                + FixedWidthFixtures.DWD_STATION + "\r\n";
        for (Charset charset : List.of(ISO_8859_1, UTF_8)) {
            assertThat(readRows(cli.runJoin(
                            "--station-columns",
                            "name,state,elevation",
                            weather,
                            cli.writeFile("list", text.getBytes(charset)))))
                    .containsExactly("991|Groß Rotberg (Süd)|Hessen|812|20310304|eor");
        }
    }

    @Test
    void knownLayoutInWrongInputRoleFailsValidation() {
        assertThat(joinExpectingError(FixedWidthFixtures.ISD_HISTORY, FixedWidthFixtures.ISD))
                .contains("inputs are swapped");
        assertThat(joinExpectingError(CLASSIC_ROW, FixedWidthFixtures.ISD)).contains("is not a station list");
        assertThat(joinExpectingError(FixedWidthFixtures.ISD_HISTORY, USAF_WBAN_STATION_LIST))
                .contains("not weather");
    }
}
