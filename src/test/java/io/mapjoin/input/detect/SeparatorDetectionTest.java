package io.mapjoin.input.detect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.input.table.InputTable;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SeparatorDetectionTest extends DetectionFixture {
    static Stream<Arguments> detectsWeatherSeparator() {
        return Stream.of(
                arguments("K7,1.5,3\nK9,2,4\n", Separator.COMMA, "K7|1.5|3"),
                arguments("K7;1,5;3,0\nK9;2,0;4,0\n", Separator.SEMICOLON, "K7|1,5|3,0"),
                arguments("K7\t1,5\ta;b\nK9\t2,0\tc;d\n", Separator.TAB, "K7|1,5|a;b"),
                arguments("K7|1.5|wet, cold\nK9|2|dry, mild\n", Separator.PIPE, "K7|1.5|wet, cold"),
                arguments("K7,1.5,\"a;b\"\nK9,2,\"c;d\"\n", Separator.COMMA, "K7|1.5|a;b"),
                arguments("K7 1,5 3,0\nK9 2,0 4,0\n", Separator.SPACES, "K7|1,5|3,0"),
                arguments("2031-03-04 06:00,7\n2031-03-04 07:00,8\n", Separator.COMMA, "2031-03-04 06:00|7"),
                arguments("K7\t\t1.5\t3\nK9\t2\t4\nK9\t5\t\t\t6\n", Separator.WIDE_SPACES, "K7|1.5|3"));
    }

    @ParameterizedTest
    @MethodSource
    void detectsWeatherSeparator(String text, Separator expectedSeparator, String expectedFirstRow) {
        InputTable table = detectWeather(text);
        assertThat(getSeparator(table)).isEqualTo(expectedSeparator);
        assertThat(readRows(table)).startsWith(expectedFirstRow);
    }

    static Stream<Arguments> keepsWordsOfStationNameTogether() {
        return Stream.of(
                arguments("K7 3 Old Harbour Light\nK9 812 Ridge\n", "K7|3|Old Harbour Light"),
                arguments("K7 Old Harbour\nK9 High Ridge\n", "K7|Old Harbour"),
                arguments("K7  Old Harbour  3\nK9  Ridge  812\nK10  Moor  9\n", "K7|Old Harbour|3"),
                arguments("Old Quay  Harbour\nHigh Fell  Ridge\n", "Old Quay|Harbour"),
                arguments("K7  Harbour, NO\nK9  Ridge, SE\n", "K7|Harbour, NO"));
    }

    @ParameterizedTest
    @MethodSource
    void keepsWordsOfStationNameTogether(String text, String expectedFirstRow) {
        assertThat(readRows(detectStations(text))).startsWith(expectedFirstRow);
    }

    static Stream<Arguments> keepsTextColumnsOfStationListApart() {
        return Stream.of(
                arguments(
                        "K7  59.9    3 Harbour   West coast\nK9  61.5  812 Highmoor  East hills\n",
                        List.of("K7|59.9|3|Harbour|West coast", "K9|61.5|812|Highmoor|East hills")),
                arguments(
                        "K7 3 Harbour  West coast\nK10 812 Ridge  Inland\n",
                        List.of("K7|3|Harbour|West coast", "K10|812|Ridge|Inland")),
                arguments(
                        "id height town region\nK7   3 Harbour  West coast\nK9 812 Ridge    East hills\n",
                        List.of("K7|3|Harbour|West coast", "K9|812|Ridge|East hills")),
                arguments(
                        "K7  Old Harbour  West coast  NO\nK10  High Ridge  East hills  SE\n",
                        List.of("K7|Old Harbour|West coast|NO", "K10|High Ridge|East hills|SE")),
                arguments(
                        "K7   3 Old Harbour West coast\nK9 812 Ridge       Inland\nK8  40 Moor        Far north\n",
                        List.of("K7|3|Old Harbour|West coast", "K9|812|Ridge|Inland", "K8|40|Moor|Far north")),
                arguments(
                        "K7 Old Harbour  59.9 10.7\nK9 Ridge        61.5  8.2\nK8 Moor         60.1 11.0\n",
                        List.of("K7|Old Harbour|59.9|10.7", "K9|Ridge|61.5|8.2", "K8|Moor|60.1|11.0")),
                arguments(
                        "K7 NO Old Harbour\nK9    Ridge\nK8 SE Moor\n",
                        List.of("K7|NO|Old Harbour", "K9||Ridge", "K8|SE|Moor")));
    }

    @ParameterizedTest
    @MethodSource
    void keepsTextColumnsOfStationListApart(String text, List<String> expectedRows) {
        assertThat(readRows(detectStations(text))).isEqualTo(expectedRows);
    }
}
