package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValidityPeriodTest extends AbstractJoinTest {
    private static final String WEATHER =
            "id,date,temp\nA1,1949-06-01,1\nA1,1989-12-31 23:00,2\nA1,1990-01-01,3\nB2,1900-01-01,4\n";
    private static final List<String> EXPECTED_ROWS =
            List.of("A1|Alder||1", "A1|Alder|180|2", "A1|Alder|20|3", "B2|Birch|7|4");
    private static final String[] OPTIONS = {"--station-columns", "2,3", "--weather-columns", "temp"};

    private record Period(int firstDay, int lastDay, int elevation) {}

    private static String formatStations(String header, String start, String end, String nextStart, String openEnd) {
        return "id;name;elevation;%s\nA1;Alder;180;%s;%s\nA1;Alder;20;%s;%s\nB2;Birch;7;%2$s;%3$s\n"
                .formatted(header, start, end, nextStart, openEnd);
    }

    @ParameterizedTest
    @CsvSource({
        "from;to, 1950-01-01, 1989-12-31, 1990-01-01, ''",
        "von_datum;bis_datum, 19500101, 19891231, 19900101, 99991231",
        "alku;loppu, 01.01.1950, 31.12.1989, 01.01.1990, 31.12.9999",
        "a;b, 1/1/1950, 12/31/1989, 1/1/1990, present",
        "first_year;last_year, 1950, 1989, 1990, NA",
        "x;y, 1950-01, 1989-12, 1990-01, 2030-01",
        "start;end, 1950-01-01 00:00:00, 1989-12-31 00:00:00, 1990-01-01 00:00:00, NULL"
    })
    void periodsAreDetectedInAnyNotation(String header, String start, String end, String nextStart, String openEnd) {
        CliFixture.CommandResult result =
                cli.joinTexts(WEATHER, formatStations(header, start, end, nextStart, openEnd), OPTIONS);

        assertThat(readRows(result)).isEqualTo(EXPECTED_ROWS);
        assertThat(result.readRowCount("outsidePeriod")).isEqualTo(1);
    }

    @Test
    void stationFilesHaveEachPeriodAndLastUsedPosition() throws IOException {
        String stations = formatStations("from;to", "1950-01-01", "1989-12-31", "1990-01-01", "");
        Path directory = cli.joinTexts(WEATHER, stations, "--where", "temp < 3").outputDirectory();

        assertThat(Files.readAllLines(directory.resolve("_periods.tsv")))
                .containsExactly(
                        "id\tfrom\tto\tname\tlatitude\tlongitude\televation\trows",
                        "A1\t1950-01-01\t1989-12-31\tAlder\t\t\t180\t1",
                        "A1\t1990-01-01\t\tAlder\t\t\t20\t0");
        assertThat(Files.readAllLines(directory.resolve("_stations.tsv"))).contains("A1\tAlder\t\t\t180\t3");
    }

    @Test
    void stationConditionAppliesToValidPeriod() {
        String stations = formatStations("from;to", "1950-01-01", "1989-12-31", "1990-01-01", "");

        assertThat(joinRows(WEATHER, stations, "--weather-columns", "temp", "--where", "elevation > 100"))
                .containsExactly("A1|Alder|2");
    }

    @Test
    void explicitOptionsReplaceDetection() {
        String stations = formatStations("from;to", "1950-01-01", "1989-12-31", "1990-01-01", "");

        assertThat(joinExpectingError(WEATHER, stations, "--station-columns", "3", "--station-period", "none"))
                .contains("--duplicates");
        assertThat(joinRows(
                        WEATHER,
                        stations,
                        "--station-columns",
                        "3",
                        "--weather-columns",
                        "none",
                        "--duplicates",
                        "last"))
                .containsExactly("A1|20", "A1|20", "A1|20", "B2|7");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1950-01-01|1989-13-45|1990-01-01|line 2|1989-13-45",
                "1995-01-01|1989-12-31|1990-01-01|line 2|after its end",
                "01/02/1950|01/12/1989|02/12/1989|line 2|day or the month"
            })
    void invalidPeriodIsReportedWithItsLine(
            String start, String end, String nextStart, String expectedLine, String expectedCause) {
        assertThat(joinExpectingError(WEATHER, formatStations("from;to", start, end, nextStart, ""), OPTIONS))
                .contains(expectedLine, expectedCause);
    }

    @Test
    void weatherWithoutReadableDatesIsReportedAsCause() {
        String stations = formatStations("from;to", "1950-01-01", "1989-12-31", "1990-01-01", "");

        assertThat(joinExpectingError("id,date,temp\nA1,44939,1\n", stations, OPTIONS))
                .contains("no column with readable dates", "--duplicates");
    }

    @Test
    void equalPeriodsAreDuplicates() {
        String stations =
                formatStations("from;to", "1950-01-01", "1989-12-31", "1990-01-01", "") + "A1;Alder;21;1990-01-01;\n";

        assertThat(joinExpectingError(WEATHER, stations, OPTIONS)).contains("line 3", "line 5", "--duplicates");
    }

    @Test
    void unreadableObservationTimeIsReportedWithItsLine() {
        String weather = "id,date,temp\n" + "A1,1990-01-01,3\n".repeat(3000) + "A1,1990-02-31,3\n";

        assertThat(joinExpectingError(
                        weather, formatStations("from;to", "1950-01-01", "1989-12-31", "1990-01-01", ""), OPTIONS))
                .contains("line 3,002", "1990-02-31");
    }

    @ParameterizedTest
    @CsvSource({"1, tsv, false", "2, tsv, true", "3, parquet, false", "4, parquet, true"})
    void agreesWithBruteForceOnGapsOverlapsAndOpenEnds(long seed, String outputFormat, boolean sorts)
            throws IOException {
        Random random = new Random(seed);
        StringBuilder stations = new StringBuilder("id,elevation,begin,end\n");
        StringBuilder weather = new StringBuilder("id,date\n");
        List<String> expectedRows = new ArrayList<>(List.of("id,elevation,date"));
        for (int station = 100; station < 160; station++) {
            List<Period> periods = new ArrayList<>();
            for (int firstDay :
                    random.ints(0, 40).distinct().limit(1 + random.nextInt(5)).toArray()) {
                boolean isOpen = random.nextInt(5) == 0;
                Period period = new Period(
                        firstDay, isOpen ? Integer.MAX_VALUE : firstDay + random.nextInt(15), 1 + random.nextInt(4));
                periods.add(period);
                stations.append("K%s,%s,%s,%s\n"
                        .formatted(
                                station,
                                period.elevation,
                                LocalDate.ofEpochDay(firstDay),
                                isOpen ? "" : LocalDate.ofEpochDay(period.lastDay)));
            }
            for (int day = -2; day < 60; day++) {
                weather.append("K%s,%s\n".formatted(station, LocalDate.ofEpochDay(day)));
                expectedRows.add(
                        "K%s,%s,%s".formatted(station, findElevation(periods, day), LocalDate.ofEpochDay(day)));
            }
        }
        List<String> options = new ArrayList<>(List.of(
                "--station-columns",
                "elevation",
                "--output-format",
                outputFormat,
                "--export",
                cli.resolvePath("all.csv")));
        if (sorts) {
            options.add("--sort");
        }

        cli.joinTexts(weather.toString(), stations.toString(), options.toArray(String[]::new));

        assertThat(Files.readAllLines(Path.of(cli.resolvePath("all.csv"))).stream()
                        .map(line -> line.replace(".0,", ",")))
                .containsExactlyElementsOf(expectedRows);
    }

    private static String findElevation(List<Period> periods, int day) {
        boolean allAgree = periods.stream().map(Period::elevation).distinct().count() == 1;
        return periods.stream()
                .filter(period -> allAgree || (period.firstDay <= day && day <= period.lastDay))
                .max(Comparator.comparingInt(Period::firstDay))
                .map(period -> Integer.toString(period.elevation))
                .orElse("");
    }
}
