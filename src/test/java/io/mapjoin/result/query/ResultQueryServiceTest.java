package io.mapjoin.result.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.result.query.QueryFilter.MatchFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class ResultQueryServiceTest extends AbstractQueryTest {
    private List<String> sortColumn(int columnIndex, boolean descending) {
        try (Relation relation =
                queryService.selectRows(createFilter(), new SortOrder(columnIndex, descending), NO_PROGRESS)) {
            return ResultFixtures.readColumn(relation.rows(), columnIndex);
        }
    }

    @Test
    void reportsCauseOfFailedQuery() throws IOException {
        Path outputDirectory = ResultFixtures.runJoin(tempDirectory, ResultFixtures.WEATHER, ResultFixtures.STATIONS);
        openResult(outputDirectory);
        Files.delete(outputDirectory.resolve("part-m-00000"));
        assertThatThrownBy(() -> listStations("temperature"))
                .isInstanceOf(MapJoinException.class)
                .hasMessageContainingAll("cannot be read", "part-m-00000");
    }

    @Test
    void sortsNumericallyWithMissingValuesLast() {
        joinAndOpenResult(ResultFixtures.WEATHER);
        assertThat(sortColumn(3, false)).containsExactly("-200", "-11", "0", "22", "78", "111", "9999");
        assertThat(sortColumn(3, true)).containsExactly("111", "78", "22", "0", "-11", "-200", "9999");
    }

    @Test
    void sortsNumbersBeforeTextInTextColumn() {
        joinAndOpenResult(
                "id;level\n011990-99999;10\n011990-99999;b\n011990-99999;\n011990-99999;9,5\n011990-99999;A\n");
        assertThat(sortColumn(2, false)).containsExactly("9,5", "10", "A", "b", "");
    }

    @Test
    void filtersMatchAllSpellingsOfId() {
        joinAndOpenResult(ResultFixtures.WEATHER);
        assertThat(selectColumn(createFilter().withStationIds(List.of("012650-99999")), 3))
                .containsExactly("111", "78", "9999");
        assertThat(selectColumn(createFilter().withStationIds(List.of("099999-00001")), 3))
                .containsExactly("-200");
        assertThat(selectColumn(createFilter("name ~ TYN"), 3)).containsExactly("111", "78", "9999");
        assertThat(selectColumn(createFilter().withMatchFilter(MatchFilter.UNMATCHED), 3))
                .containsExactly("-200");
        assertThat(selectColumn(createFilter().withMatchFilter(MatchFilter.MATCHED), 3))
                .hasSize(6);
    }

    @Test
    void filtersByTimeValueAndText() {
        joinAndOpenResult(ResultFixtures.WEATHER);
        assertThat(selectColumn(createFilter("time = 1949-03-24"), 3)).containsExactly("111", "78");
        assertThat(selectColumn(createFilter("temperature >= 2.2"), 3)).containsExactly("22", "111", "78");
        assertThat(selectColumn(createFilter().withSearchText("JAVRI"), 3)).containsExactly("0", "22", "-11");
        assertThat(selectColumn(createFilter().withSearchText("1950-05-15 18:00"), 3))
                .containsExactly("-11");
    }

    @Test
    void filtersPreserveRowOrderAcrossPartFiles() {
        int rowCount = 200_000;
        String weatherText = IntStream.range(0, rowCount)
                .mapToObj(row -> "S%d,%d,%d\n".formatted(row % 50, row, row % 70))
                .collect(Collectors.joining("", "id,row,temp\n", ""));
        String stationsText = IntStream.range(0, 40)
                .mapToObj(id -> "S%d,%s\n".formatted(id, id < 20 ? "North" : "South"))
                .collect(Collectors.joining("", "id,name\n", ""));
        openResult(ResultFixtures.runJoin(
                tempDirectory,
                weatherText,
                stationsText,
                JoinType.LEFT,
                Map.of("mapreduce.input.fileinputformat.split.maxsize", "300000")));
        Map<QueryFilter, IntPredicate> expectedRowsByFilter = Map.of(
                createFilter().withStationIds(List.of("S3", "S45")), row -> row % 50 == 3 || row % 50 == 45,
                createFilter("name ~ north"), row -> row % 50 < 20,
                createFilter().withMatchFilter(MatchFilter.MATCHED), row -> row % 50 < 40,
                createFilter().withMatchFilter(MatchFilter.UNMATCHED), row -> row % 50 >= 40,
                createFilter("temp <= 9"), row -> row % 70 <= 9);
        expectedRowsByFilter.forEach((filter, isExpectedRow) -> assertThat(selectColumn(filter, 2).stream()
                        .mapToInt(Integer::parseInt)
                        .toArray())
                .isEqualTo(IntStream.range(0, rowCount).filter(isExpectedRow).toArray()));
    }

    @Test
    void userInputColumnNamesAndPathsNeverBecomeSql() throws IOException {
        Path outputDirectory = ResultFixtures.runJoin(
                tempDirectory,
                "id\tit's \"odd\"); --\n011990-99999\tO'Hare 100%\n012650-99999\tplain\n",
                ResultFixtures.STATIONS);
        Path specialCharacterDirectory =
                Files.createDirectories(tempDirectory.resolve("year=1950")).resolve("it's [1] *?");
        FileUtils.moveDirectory(outputDirectory.toFile(), specialCharacterDirectory.toFile());
        FileUtils.copyDirectory(
                specialCharacterDirectory.toFile(),
                specialCharacterDirectory.resolveSibling("it's 1 xy").toFile());
        openResult(specialCharacterDirectory);
        assertThat(sortColumn(2, true)).containsExactly("plain", "O'Hare 100%");
        assertThat(queryService.suggestValues(createFilter(), getVariable("it's \"odd\"); --"), 5, NO_PROGRESS))
                .containsExactly("O'Hare 100%", "plain");
        for (String searchText : List.of("'", "%", "o'hare")) {
            assertThat(selectColumn(createFilter().withSearchText(searchText), 2))
                    .containsExactly("O'Hare 100%");
        }
        for (String searchText : List.of("' OR '1'='1", "_", "\\", "a\0b", "?", "$1")) {
            assertThat(selectColumn(createFilter().withSearchText(searchText), 2))
                    .isEmpty();
            assertThat(selectColumn(createFilter().withStationIds(List.of(searchText)), 2))
                    .isEmpty();
        }
    }

    @Test
    void inventoryIncludesUnmatchedIdsAndStationsWithoutRows() {
        joinAndOpenResult(ResultFixtures.WEATHER);
        List<StationInventory.Entry> stations = listStations("temperature");
        assertThat(stations)
                .extracting(
                        StationInventory.Entry::id,
                        StationInventory.Entry::name,
                        StationInventory.Entry::inStationList,
                        StationInventory.Entry::rowCount,
                        StationInventory.Entry::hasCoordinates)
                .containsExactly(
                        tuple("011990-99999", "Sihccajavri", true, 3L, true),
                        tuple("012650-99999", "Tynset", true, 3L, true),
                        tuple("099999-00001", "", false, 1L, false),
                        tuple("077770-99999", "Idle", true, 0L, true));
        // The rows span the 649 days from 1949-03-24 to 1951-01-01.
        assertThat(stations.get(1))
                .isEqualTo(new StationInventory.Entry(
                        "012650-99999",
                        "Tynset",
                        true,
                        62.267,
                        10.767,
                        Double.NaN,
                        List.of("Tynset"),
                        List.of(),
                        3,
                        LocalDateTime.of(1949, 3, 24, 12, 0),
                        LocalDateTime.of(1949, 3, 25, 6, 0),
                        2,
                        1,
                        100.0 / 649,
                        7.8,
                        9.45,
                        11.1,
                        18.9));
    }

    @Test
    void inventoryObeysConditionsAndUnitSystem() {
        joinAndOpenResult(
                "id,date,temp (°C)\n7,2020-01-01,10\n7,2020-01-02,20\n8,2020-01-02,5\n",
                "id,name,latitude,longitude,elevation (m)\n007,Hill,50.5,350,304.8\n008,Dale,51,9,3\n");
        schema = schema.withUnitSystem(UnitSystem.IMPERIAL);
        StationInventory inventory =
                queryService.listStations(createFilter("temp (°C) >= 50"), getVariable("temp (°C)"), NO_PROGRESS);
        assertThat(inventory.elevationUnit()).isEqualTo("ft");
        assertThat(inventory.stations().get(0))
                .extracting(
                        StationInventory.Entry::id,
                        StationInventory.Entry::longitude,
                        StationInventory.Entry::elevation,
                        StationInventory.Entry::mean,
                        StationInventory.Entry::coveragePercent)
                .containsExactly("7", -10.0, 1000.0, 59.0, 100.0);
        assertThat(inventory.stations().get(1))
                .extracting(StationInventory.Entry::name, StationInventory.Entry::rowCount)
                .containsExactly("Dale", 0L);
    }

    @Test
    void excludesMissingAndFailedValuesFromStatistics() {
        joinAndOpenResult("""
            USW00094728,18720101,TMAX,100,,,Z,
            USW00094728,18720101,TMIN,-40,,,Z,
            USW00094728,18720101,PRCP,500,,,Z,
            USW00094728,18720102,TMAX,555,,X,Z,
            USW00094728,18720102,TMIN,-9999,,,Z,
            USW00094728,18720102,SNOW,-9999,,,Z,
            """, "id,name\nUSW00094728,Park\n");
        assertThat(listStations("TMAX")).extracting(StationInventory.Entry::max).containsExactly(10.0);
        assertThat(listStations("TMIN")).extracting(StationInventory.Entry::min).containsExactly(-4.0);
        assertThat(queryService.listNumericVariables(schema, NO_PROGRESS))
                .extracting(Variable::getName)
                .containsExactlyInAnyOrder("TMAX", "TMIN", "PRCP");
        joinAndOpenResult("""
            STATION,DATE,REPORT_TYPE,TMP
            01199099999,2020-01-01T00:00:00,FM-12,"+0020,1"
            01199099999,2020-01-01T01:00:00,FM-12,"+9999,9"
            01199099999,2020-01-01T02:00:00,FM-12,"+0500,3"
            01199099999,2020-01-01T03:00:00,FM-12,"-0010,A"
            """);
        assertThat(listStations("TMP").get(0))
                .extracting(StationInventory.Entry::min, StationInventory.Entry::max)
                .containsExactly(-1.0, 2.0);
    }

    @Test
    void readsClimateDataOnlineQualityFlagFromAttributesColumn() {
        joinAndOpenResult("""
            STATION,DATE,TMAX,TMAX_ATTRIBUTES,TMIN,TMIN_ATTRIBUTES
            USW00094728,2020-01-01,50,",,W,2400",30,",,W,2400"
            USW00094728,2020-01-02,120,",X,W,2400",20,"H,,W"
            """, "id,name\nUSW00094728,Park\n");
        assertThat(listStations("TMAX").get(0).max()).isEqualTo(50.0);
        assertThat(listStations("TMIN").get(0).min()).isEqualTo(20.0);
    }

    @Test
    void excludesGhcnhValuesThatFailedQualityChecks() {
        joinAndOpenResult(
                "Station_ID|Year|temperature|temperature_Quality_Code\n"
                        + "K7|2031|1.5|1\nK7|2031|2.5|C\nK7|2031|71.0|W\nK7|2031|-60.0|SN\nK7|2031|50.0|7\n",
                "id,name\nK7,Harbour\n");
        assertThat(listStations("temperature").get(0))
                .extracting(StationInventory.Entry::min, StationInventory.Entry::max)
                .containsExactly(1.5, 2.5);
    }

    @Test
    void scalesValuesOnlyAfterUnitIsStated() {
        joinAndOpenResult("id,year,month,day,hour,temp\n011990-99999,2013,1,2,5,215\n011990-99999,2013,1,3,6,-9999\n");
        assertThat(listStations("temp").get(0))
                .extracting(StationInventory.Entry::firstTime, StationInventory.Entry::min, StationInventory.Entry::max)
                .containsExactly(LocalDateTime.of(2013, 1, 2, 5, 0), 215.0, 215.0);
        schema = schema.withColumns(schema.getColumns().stream()
                .map(column ->
                        column.name().equals("temp") ? column.withUnit("°C").withScale(1) : column)
                .toList());
        assertThat(listStations("temp").get(0).max()).isEqualTo(21.5);
    }

    @Test
    void combinesDateAndTimeOfDayColumns() {
        joinAndOpenResult("id,date,time,temp\n011990-99999,24.03.1949,18:30,1\n");
        assertThat(listStations("temp").get(0).firstTime()).isEqualTo("1949-03-24T18:30");
    }

    @Test
    void queriesEmptyResult() {
        openResult(ResultFixtures.runJoin(
                tempDirectory,
                ResultFixtures.generateWeatherRows(4),
                ResultFixtures.STATIONS,
                JoinType.ANTI,
                Map.of()));
        assertThat(sortColumn(0, false)).isEmpty();
        assertThat(listStations("temperature"))
                .extracting(StationInventory.Entry::id)
                .containsExactly("077770-99999");
        assertThat(queryService.suggestValues(createFilter(), getVariable("temperature"), 5, NO_PROGRESS))
                .isEmpty();
    }

    @Test
    void queriesFewOfThousandsOfColumns() {
        joinAndOpenResult(Stream.of("id", "011990-99999", "012650-99999")
                .map(id -> IntStream.range(0, 3000)
                        .mapToObj(index -> id.equals("id") ? "v" + index : Integer.toString(index * id.charAt(3)))
                        .collect(Collectors.joining(",", id + ",", "\n")))
                .collect(Collectors.joining()));
        // The fourth characters of the ids have the codes 57 and 54.
        assertThat(listStations("v2000"))
                .extracting(StationInventory.Entry::sum)
                .startsWith(114_000.0, 108_000.0);
        assertThat(selectColumn(createFilter("v1000 < 55000"), 3001)).containsExactly("161946");
    }

    @Test
    void suggestsFrequentTextsAndRanges() {
        joinAndOpenResult(ResultFixtures.WEATHER);
        assertThat(queryService.suggestValues(createFilter(), getVariable("id"), 2, NO_PROGRESS))
                .containsExactly("011990-99999", "012650-99999");
        assertThat(queryService.suggestValues(createFilter(), getVariable("temperature"), 2, NO_PROGRESS))
                .containsExactly("-20.0", "11.1");
        assertThat(queryService.suggestValues(createFilter("name = Tynset"), getVariable("time"), 2, NO_PROGRESS))
                .containsExactly("1949-03-24T12:00:00", "1949-03-25T06:00:00");
    }

    @Test
    void downsamplingPreservesExtremesAndGaps() {
        joinAndOpenResult(ResultFixtures.generateWeatherRows(40_000)
                .lines()
                .filter(line -> !line.contains("\t1950011"))
                .collect(Collectors.joining("\n", "", "\n011990-99999\t195001050001\t-555\n")));
        try (TimeSeries series = queryService.loadTimeSeries(
                createFilter().withStationIds(List.of("011990-99999")), getVariable("temperature"), NO_PROGRESS)) {
            List<TimeSeries.Bucket> buckets = series.downsample(series.getStartTime(), series.getEndTime(), 50)
                    .get(0)
                    .buckets();
            assertThat(buckets).hasSizeBetween(20, 52);
            assertThat(buckets.stream().mapToDouble(TimeSeries.Bucket::min).min())
                    .hasValue(-55.5);
            assertThat(buckets.stream().mapToDouble(TimeSeries.Bucket::max).max())
                    .hasValue(89.8);
            // The expected start time is 1950-01-20 00:00, the first observation after the ten removed days.
            assertThat(buckets)
                    .filteredOn(TimeSeries.Bucket::followsGap)
                    .extracting(TimeSeries.Bucket::startTime)
                    .containsExactly(-629_510_400L);
        }
    }

    @Test
    void interruptCancelsConversionAndQueryAndNextQuerySucceeds() {
        joinAndOpenResult(ResultFixtures.generateWeatherRows(1_000_000));
        assertSortIsCancelled();
        try (Relation sortedRows = queryService.selectRows(createFilter(), new SortOrder(2, true), NO_PROGRESS)) {
            assertThat(sortedRows.rows().readRows(999_998, 5))
                    .extracting(row -> row[2])
                    .containsExactly("195001010001", "195001010000");
        }
        // The result has been converted by now, so the progress is that of DuckDB.
        assertSortIsCancelled();
        assertThat(selectColumn(createFilter("time = 1950-01-01 00:07"), 3)).containsExactly("7");
    }

    private void assertSortIsCancelled() {
        assertThatThrownBy(() -> queryService.selectRows(
                        createFilter(),
                        new SortOrder(0, true),
                        progress -> Thread.currentThread().interrupt()))
                .isInstanceOfSatisfying(
                        MapJoinException.class,
                        e -> assertThat(e.getCategory()).isEqualTo(ErrorCode.Category.CANCELLED));
        assertThat(Thread.interrupted()).isTrue();
    }
}
