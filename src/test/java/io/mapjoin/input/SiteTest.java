package io.mapjoin.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteTest extends AbstractJoinTest {
    private static final String WEATHER =
            "id,date,temp\nS1,2020-01-01,1\nS2,2020-01-01,2\nS4,2020-01-01,3\nX9,2020-01-01,4\n";
    private static final String STATIONS =
            "id,name,lat,lon\nS1,West,0,-179.9\nS2,East,0,179\nS3,Silent,0,179.9\nS4,Unknown,0,0\n";

    @Test
    void selectsNearestObservedStationAcrossDateLineAndNamesSitesOutOfRange() {
        String sites =
                cli.writeFile("sites.csv", "site;Latitude;Longitude\nReef;0;179,9E\nGulf;0,1;0,1\nReef;0;179,9E\n");
        CliFixture.CommandResult result = cli.joinTexts(WEATHER, STATIONS, "--sites", sites, "--max-distance", "500");

        assertThat(readRows(result)).containsExactly("S1|West|Reef|0|179,9E|22.2|2020-01-01|1");
        assertThat(result.readColumnNames())
                .containsExactly("id", "name", "site", "Latitude", "Longitude", "distance_km", "date", "temp");
        assertThat(result.stdout()).contains("No station in range: Gulf");
        assertThat(result.readRowCount("filtered")).isEqualTo(3);
    }

    @Test
    void writesRowOnceForEachSiteAmongStationsThatPassConditions() {
        assertThat(joinRows(
                        WEATHER,
                        STATIONS,
                        "--site",
                        "Reef, north,0,180",
                        "--site",
                        "Bay,0,178",
                        "--where",
                        "temp > 1",
                        "--weather-columns",
                        "temp",
                        "--sort"))
                .containsExactly("S2|East|Reef, north|0|180|111.2|2", "S2|East|Bay|0|178|111.2|2");
    }

    @Test
    void distanceFollowsStationThatMoves() {
        assertThat(joinRows(
                        "id,date\nS1,2001-01-01\nS1,2011-01-01\n",
                        "id,name,lat,lon,from,to\nS1,Alder,10,0,2000-01-01,2009-12-31\nS1,Alder,11,0,2010-01-01,\n",
                        "--site",
                        "Farm,12,0",
                        "--weather-columns",
                        "none"))
                .containsExactly("S1|Alder|Farm|12|0|222.4", "S1|Alder|Farm|12|0|111.2");
    }

    @Test
    void invalidSitesAreRejected() {
        assertThat(joinExpectingError(
                        WEATHER, STATIONS, "--sites", cli.writeFile("a.csv", "site,lat,lon\nReef,0,1\nBay,,2\n")))
                .contains("a.csv, line 3", "Bay");
        assertThat(joinExpectingError(WEATHER, STATIONS, "--site", "Reef,95,1")).contains("Reef,95,1");
        assertThat(joinExpectingError(WEATHER, "id,name\nS1,West\n", "--site", "Reef,5,1"))
                .contains("latitude");
        assertThat(joinExpectingError(WEATHER, STATIONS, "--site", "Reef,5,1", "--join", "anti"))
                .contains("anti join");
        assertThat(joinExpectingError(WEATHER, STATIONS, "--nearest", "2")).contains("with sites");
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 30000, tsv", "2, 3, 2000, tsv", "3, 2, 900, parquet"})
    void agreesWithBruteForceNearPolesAndDateLine(long seed, int nearestCount, int maxKilometres, String outputFormat)
            throws IOException {
        Random random = new Random(seed);
        List<double[]> stations =
                Stream.generate(() -> createPosition(random)).limit(300).toList();
        List<double[]> sites =
                Stream.generate(() -> createPosition(random)).limit(100).toList();
        Set<String> expectedRows = new HashSet<>();
        for (int siteIndex = 0; siteIndex < sites.size(); siteIndex++) {
            double[] site = sites.get(siteIndex);
            String siteName = "P" + siteIndex;
            // Only the stations with even numbers have observations.
            IntStream.range(0, stations.size())
                    .boxed()
                    .filter(index -> index % 2 == 0 && computeKilometres(site, stations.get(index)) <= maxKilometres)
                    .sorted(Comparator.comparingDouble(index -> computeKilometres(site, stations.get(index))))
                    .limit(nearestCount)
                    .forEach(index -> expectedRows.add("K" + index + " " + siteName + " "
                            + Math.round(10 * computeKilometres(site, stations.get(index))) / 10.0));
        }

        cli.joinTexts(
                IntStream.range(0, 150)
                        .mapToObj(index -> "K" + 2 * index + ",2020-01-01\n")
                        .collect(Collectors.joining("", "id,date\n", "")),
                formatPositions("id", "K", stations),
                "--sites",
                cli.writeFile("sites.csv", formatPositions("site", "P", sites)),
                "--nearest",
                "" + nearestCount,
                "--max-distance",
                "" + maxKilometres,
                "--station-columns",
                "none",
                "--output-format",
                outputFormat,
                "--export",
                cli.resolvePath("all.csv"));

        assertThat(Files.readAllLines(Path.of(cli.resolvePath("all.csv"))).stream()
                        .skip(1)
                        .map(line -> line.split(",", -1))
                        .map(fields -> fields[0] + " " + fields[1] + " " + fields[4]))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(expectedRows);
    }

    /** The distribution favors high latitudes and longitudes near 180°. */
    private static double[] createPosition(Random random) {
        return new double[] {
            Math.rint(9e4 * Math.sin(Math.PI * (random.nextDouble() - 0.5))) / 1e3,
            Math.rint(18e4 * Math.sin(Math.PI * (random.nextDouble() - 0.5))) / 1e3
        };
    }

    private static String formatPositions(String idName, String prefix, List<double[]> positions) {
        return IntStream.range(0, positions.size())
                .mapToObj(index -> prefix + index + "," + positions.get(index)[0] + ","
                        + positions.get(index)[1] + "\n")
                .collect(Collectors.joining("", idName + ",lat,lon\n", ""));
    }

    /** The haversine formula. */
    private static double computeKilometres(double[] first, double[] second) {
        double haversine = Math.pow(Math.sin(Math.toRadians(first[0] - second[0]) / 2), 2)
                + Math.cos(Math.toRadians(first[0]))
                        * Math.cos(Math.toRadians(second[0]))
                        * Math.pow(Math.sin(Math.toRadians(first[1] - second[1]) / 2), 2);
        return 2 * 6371.0088 * Math.asin(Math.sqrt(haversine));
    }
}
