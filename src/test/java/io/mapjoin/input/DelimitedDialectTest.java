package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests one small weather table and its station list in many delimited dialects. */
class DelimitedDialectTest extends AbstractJoinTest {
    private static final String WEATHER_CSV = "station,date,temp\nK7,2031-03-04,-2.5\nK9,2031-03-05,11\n";
    private static final List<String> EXPECTED_ROWS = List.of("K7|Harbour|2031-03-04|-2.5", "K9|Ridge|2031-03-05|11");
    private static final String DATA_ROWS = "K7,2031-03-04,-2.5\nK9,2031-03-05,11\n";

    static Stream<Arguments> joinsWeatherDialects() {
        return Stream.of(
                arguments("no header", DATA_ROWS),
                arguments("semicolons", WEATHER_CSV.replace(',', ';')),
                arguments("pipes", WEATHER_CSV.replace(',', '|')),
                arguments("single spaces", WEATHER_CSV.replace(',', ' ')),
                arguments("no-break spaces", WEATHER_CSV.replace(",", "\u00A0\u00A0")),
                arguments("CRLF and a byte order mark", "\uFEFF" + WEATHER_CSV.replace("\n", "\r\n")),
                arguments("CR", WEATHER_CSV.replace('\n', '\r')),
                arguments("CR CR LF", WEATHER_CSV.replace("\n", "\r\r\n")),
                arguments("DOS EOF marker", WEATHER_CSV + "\u001A"),
                arguments("all quoted", WEATHER_CSV.replaceAll("[^,\n]+", "\"$0\"")),
                arguments("padded", WEATHER_CSV.replace(",", " ,  ")),
                arguments("trailing separator on every line", WEATHER_CSV.replace("\n", ",\n")),
                arguments("trailing separator on data rows", "station,date,temp\n" + DATA_ROWS.replace("\n", ",\n")),
                arguments("trailing separators on the header", "station,date,temp,,\n" + DATA_ROWS),
                arguments("trailing separator on one row", WEATHER_CSV.replace("-2.5", "-2.5,")),
                arguments("trailing tab on every line", WEATHER_CSV.replace("\n", "\t\n")),
                arguments("Excel's separator line", "sep=;\n" + WEATHER_CSV.replace(',', ';')),
                arguments("title with commas", "Readings, March, all masts\n\n" + WEATHER_CSV),
                arguments("padded title and blank rows", "Readings 2031,,\n,,\n" + WEATHER_CSV + ",,\n \n"),
                arguments("padded metadata", "Owner,Port office,\nExported,2031-04-01,\n,,\n" + WEATHER_CSV),
                arguments(
                        "padded metadata above unknown column names",
                        "Exported,2031-04-01,\nmast,when,warmth\n" + DATA_ROWS),
                arguments("long preamble", "note,general,see the manual,\n".repeat(250) + WEATHER_CSV),
                arguments("900 comment lines", "# one, two\n".repeat(900) + WEATHER_CSV),
                arguments("header as a comment", "# from the logger\n# " + WEATHER_CSV),
                arguments("header as a comment, repeated", "# " + WEATHER_CSV.replace("K9", "# station,date,temp\nK9")),
                arguments("multiline header field", WEATHER_CSV.replace("station", "\"station\nid\"")),
                arguments("units", "station,date,temp\n,UTC,degree_C\n" + DATA_ROWS),
                arguments("units as a comment", "#station,date,temp\n#code,day,tenths\n" + DATA_ROWS),
                arguments("names in two languages", "station,date,temp\n站号,日期,气温\n" + DATA_ROWS),
                arguments(
                        "horizontal rule below the header",
                        "station | date | temp\n--------+------+-----\n" + DATA_ROWS.replace(",", " | ")),
                arguments("pandas' numeric column names", "0,1,2\n" + DATA_ROWS),
                arguments("R's default column names", "V1,V2,V3\n" + DATA_ROWS),
                arguments("header repeated", WEATHER_CSV.replace("K9", "\uFEFFstation,date,temp\nK9")),
                arguments(
                        "tabs as padding", "station\tdate\t\ttemp\nK7\t\t2031-03-04\t-2.5\nK9\t\t2031-03-05\t\t11\n"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void joinsWeatherDialects(String dialect, String text) {
        assertThat(joinRows(text, STATION_LIST)).as(dialect).isEqualTo(EXPECTED_ROWS);
    }

    static Stream<Arguments> joinsStationListDialects() {
        return Stream.of(
                arguments("no header", "K7,Harbour\nK9,Ridge"),
                arguments("name first", "Harbour,K7\nRidge,K9\n"),
                arguments("unknown names", "mast,called\nK7,Harbour\nK9,Ridge\n"),
                arguments("metadata above the header", "Owner,Port office\n" + STATION_LIST),
                arguments("code before the name", "K7,NO,Harbour,3\nK9,SE,Ridge,812\n"),
                arguments("null tokens in numeric columns", "K7,Harbour,unknown,unknown\nK9,Ridge,61.5,8.25\n"),
                arguments("pandas' index", ",id,name\n0,K7,Harbour\n1,K9,Ridge\n"),
                arguments("R's row names", "\"id\" \"name\"\n\"1\" \"K7\" \"Harbour\"\n\"2\" \"K9\" \"Ridge\"\n"),
                arguments("Markdown", "| id | name |\n|---|---|\n| K7 | Harbour |\n| K9 | Ridge |\n"),
                arguments("semicolons in quotes", "K7,Harbour,\"a;b\"\nK9,Ridge,\"c;d\"\n"),
                arguments("tabs and spaces", "K7\tHarbour\nK9    Ridge\nK10\t\tMoor\n"),
                arguments("footer with a row count", STATION_LIST + "\n2 stations\n"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource
    void joinsStationListDialects(String dialect, String text) {
        assertThat(joinRows(WEATHER_CSV, text)).as(dialect).isEqualTo(EXPECTED_ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void byteOrderMarkDeterminesEncoding(String charset) {
        cli.writeFile("w.txt", ("\uFEFF" + WEATHER_CSV.replace("11", "十一")).getBytes(Charset.forName(charset)));
        assertThat(readRows(joinWithStationList("w.txt")))
                .containsExactly(EXPECTED_ROWS.get(0), "K9|Ridge|2031-03-05|十一");
    }

    @Test
    void nonUtf8InputFailsWithLineNumberUnlessEncodingIsSpecified() {
        String weather = cli.writeFile("w.csv", WEATHER_CSV);
        String stationList = cli.writeFile(
                "s.csv", STATION_LIST.replace("Ridge", "Crête").getBytes(Charset.forName("windows-1252")));
        assertThat(cli.runJoin(weather, stationList).getValidationError())
                .contains("s.csv", "line 3", "--station-encoding");
        assertThat(readRows(cli.runJoin("--station-encoding", "windows-1252", weather, stationList)))
                .contains("K9|Crête|2031-03-05|11");
    }

    @Test
    void invalidByteAtLargeOffsetFailsWithLineNumber() {
        cli.writeFile(
                "w.csv",
                (WEATHER_CSV + DATA_ROWS.repeat(4000) + "K7,2031-03-06,5°\n").getBytes(Charset.forName("ISO-8859-1")));
        assertThat(joinWithStationList("w.csv").getValidationError()).contains("line 8004", "--weather-encoding");
    }

    @Test
    void preservesRawValues() {
        assertThat(joinRows(
                        "id;a;b;c;d\nK7;0,50;NA;=A1;\"say \"\"hi\"\"; \\n\"\nK9;+07;;1E3;\"two\r\nlines\"\n",
                        STATION_LIST))
                .containsExactly("K7|Harbour|0,50|NA|=A1|say \"hi\"; \\\\n", "K9|Ridge|+07||1E3|two\\nlines");
    }

    @Test
    void preservesQuotedLineBreakWithSmallSplits() {
        assertThat(joinRows(
                        "id,note\nK7,\"gusty\nK9,calm\"\nK9,dry\n",
                        STATION_LIST,
                        "-D",
                        "mapreduce.input.fileinputformat.split.maxsize=6"))
                .containsExactly("K7|Harbour|gusty\\nK9,calm", "K9|Ridge|dry");
    }

    @Test
    void firstRowWithNullTokensIsData() {
        assertThat(joinRows("K7,20310304,mq,mq\nK9,20310305,1,2\nK9,20310306,3,4\n", STATION_LIST))
                .hasSize(3)
                .startsWith("K7|Harbour|20310304|mq|mq");
    }

    @Test
    void nonNumericFirstRowIsDataIfItsIdMatches() {
        assertThat(joinRows("Quay,day,dry\nFell,night,wet\nFell,night,dry\n", "id,name\nQuay,Harbour\nFell,Ridge\n"))
                .hasSize(3)
                .startsWith("Quay|Harbour|day|dry");
    }

    @Test
    void rejectsRowWithMissingFieldDespiteTrailingSeparator() {
        CliFixture.CommandResult result =
                cli.joinTexts(DATA_ROWS.replace("\n", ",\n").repeat(2) + "K7,2031-0,\nK9,2031-03-06,7\n", STATION_LIST);
        assertThat(readRows(result)).hasSize(5).endsWith("K9|Ridge|2031-03-06|7");
        assertThat(result.readRejectedRows())
                .singleElement()
                .satisfies(row -> assertThat(row).endsWith("K7,2031-0,"));
    }

    @Test
    void firstRowWithUnmatchedIdIsData() {
        assertThat(joinRows("new-mast,2031-03-03,0\n" + DATA_ROWS, STATION_LIST))
                .hasSize(3)
                .startsWith("new-mast||2031-03-03|0");
    }

    @Test
    void headerBetweenDataRowsDropsNoRow() {
        assertThat(joinRows("K7,2031-03-04,-2.5\nstation,date,temp\nK9,2031-03-05,11\n", STATION_LIST))
                .containsAll(EXPECTED_ROWS);
    }

    @Test
    void acceptsYearsAsColumnNames() {
        CliFixture.CommandResult result = cli.joinTexts("mast,2029,2030,2031\nK7,1,2,3\nK9,4,5,6\n", STATION_LIST);
        assertThat(result.readColumnNames()).containsExactly("mast", "name", "2029", "2030", "2031");
    }

    @Test
    void decimalCommasWithCommaSeparatorFailValidation() {
        assertThat(joinExpectingError("station,date,temp\nK7,2031-03-04,-2,5\nK9,2031-03-05,11,0\n", STATION_LIST))
                .contains("line 2", "4 fields instead of 3");
    }

    @Test
    void rowsShorterThanHeaderFailValidation() {
        assertThat(joinExpectingError("station,name,depth\nK7,1\nK9,2\n", STATION_LIST))
                .contains("line 2", "2 fields instead of 3");
    }

    @Test
    void preservesDecimalCommasWithSpaceSeparator() {
        assertThat(joinRows("K7 20310304 -2,5 7,1\nK9 20310305 11,0 3,0\n", STATION_LIST))
                .startsWith("K7|Harbour|20310304|-2,5|7,1");
    }

    @Test
    void keepsTrailingColumnThatIsEmptyInSample() {
        List<String> rows = joinRows("K7,1,\n".repeat(3000) + "K9,2,estimated\n", STATION_LIST);
        assertThat(rows).hasSize(3001).startsWith("K7|Harbour|1|").endsWith("K9|Ridge|2|estimated");
    }

    @Test
    void secondHeaderWithDifferentColumnsFailsValidation() {
        assertThat(joinExpectingError(
                        WEATHER_CSV + "date,temp,station,rain\n" + "2031-03-06,4,K7,0\n".repeat(9), STATION_LIST))
                .contains("second header", "line 4");
    }

    @Test
    void recordsMalformedRowsWithLineNumbers() {
        CliFixture.CommandResult result =
                cli.joinTexts("K7,2031\n" + DATA_ROWS + DATA_ROWS + "K9,2031-03-06,1,2\n", STATION_LIST);
        assertThat(result.readRowCount("read")).isEqualTo(6);
        assertThat(result.readRejectedRows().stream().map(row -> String.join("|", row.subList(1, 4))))
                .containsExactly("1|2 fields instead of 3|K7,2031", "6|4 fields instead of 3|K9,2031-03-06,1,2");
    }

    @Test
    void nameSpansRestOfWhitespaceDelimitedLine() {
        assertThat(joinRows(WEATHER_CSV, "K7 3 Old Harbour Light\nK9 812 Ridge\n"))
                .startsWith("K7|Old Harbour Light|2031-03-04|-2.5");
        assertThat(joinRows(WEATHER_CSV, "K7 Old Harbour\nK9 High Ridge\n"))
                .startsWith("K7|Old Harbour|2031-03-04|-2.5");
    }

    @Test
    void alignedColumnsPreserveBlankFields() {
        String weather = """
                station   date         temp   rain
                K7        2031-03-04           0.4
                K9        2031-03-05   11.0
                K9        2031-03-06   12.5    1.0
                """;
        assertThat(joinRows(weather, STATION_LIST))
                .containsExactly(
                        "K7|Harbour|2031-03-04||0.4", "K9|Ridge|2031-03-05|11.0|", "K9|Ridge|2031-03-06|12.5|1.0");
    }

    @Test
    void overflowingAlignedRowIsRejectedNotTruncated() {
        String weather =
                "station  temp  rain\n-------  ----  ----\nK7              0.4\nK9       11.0\nK9       -1234567.5\n";
        CliFixture.CommandResult result = cli.joinTexts(weather, STATION_LIST);
        assertThat(readRows(result)).containsExactly("K7|Harbour||0.4", "K9|Ridge|11.0|");
        assertThat(result.readRejectedRows()).hasSize(1);
    }

    @Test
    void optionsOverrideDetectedFormat() {
        assertThat(joinRows(
                        "K7;0\nK9,1;2\nK7;a,b;c\nK9;d,e;f\n",
                        STATION_LIST,
                        "--weather-separator",
                        ";",
                        "--weather-skip",
                        "2",
                        "--weather-header",
                        "no"))
                .containsExactly("K7|Harbour|a,b|c", "K9|Ridge|d,e|f");
        assertThat(joinRows("K9,1\nK7,2\n", STATION_LIST, "--weather-header", "yes"))
                .containsExactly("K7|Harbour|2");
    }

    @ParameterizedTest
    @CsvSource({"Q34, Place Q34, Q7, Q120, Q121", "NO, Norway, FIN, SWE, DEU"})
    void listWithoutHeaderKeepsFirstStation(String id, String name, String secondId, String thirdId, String fourthId) {
        String list = "%s,%s\n%s,Place Alder\n%s,Place Birch\n%s,Place Cedar\n"
                .formatted(id, name, secondId, thirdId, fourthId);

        assertThat(joinRows("station,date,temp\n" + id + ",2031-03-04,5\n", list))
                .containsExactly(id + "|" + name + "|2031-03-04|5");
    }

    @Test
    void skipsRowOfUnitsThatHasOnlyHyphens() {
        assertThat(joinRows("id,date,temp,note\n,,-,\nK7,2031-03-04,5.5,ok\n", STATION_LIST))
                .containsExactly("K7|Harbour|2031-03-04|5.5|ok");
    }
}
