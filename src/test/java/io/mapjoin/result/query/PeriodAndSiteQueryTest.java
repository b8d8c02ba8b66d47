package io.mapjoin.result.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tests queries on results whose stations have validity periods, or whose rows are written more than once. */
class PeriodAndSiteQueryTest extends AbstractQueryTest {
    /** Station A1 moves in 2001 and is renamed in 2002. */
    private static final String STATIONS = """
        id,name,latitude,longitude,elevation,valid_from,valid_to
        A1,Old Field,50,10,900,2000-01-01,2001-06-30
        A1,Old Field,51,10,200,2001-07-01,2001-12-31
        A1,New Field,51,10,200,2002-01-01,
        B2,Harbour,60,20,5,2000-01-01,
        """;

    private static final String WEATHER = """
        id,date,rain
        A1,1999-01-01,1
        A1,2000-01-01,2
        A1,2001-01-01,4
        A1,2001-12-01,8
        A1,2002-01-01,16
        B2,2001-01-01,32
        """;

    private void openJoin(UnaryOperator<JobSpec> jobModifier) throws IOException {
        openResult(runJoin(
                WEATHER,
                STATIONS,
                job -> jobModifier.apply(job.with(JobOptions.COLUMNS.stations(), List.of("name", "elevation")))));
    }

    private List<String> sumRain(List<String> keys, String... conditionTexts) {
        return readTable(queryService.summarize(
                createFilter(conditionTexts), new SummaryRequest(keys, List.of("sum:rain"), null), NO_PROGRESS));
    }

    private StationInventory.Entry getFirstStation(String... conditionTexts) {
        return queryService
                .listStations(createFilter(conditionTexts), getVariable("rain"), NO_PROGRESS)
                .stations()
                .get(0);
    }

    @Test
    void movedStationIsOneGroupWithValuesOnWhichItsRowsAgree() throws IOException {
        openJoin(job -> job);
        assertThat(sumRain(List.of("station"))).endsWith("A1|||31.0|5|5", "B2|Harbour|5.0|32.0|1|1");
        assertThat(sumRain(List.of("station", "year"), "id = A1"))
                .endsWith(
                        "A1|||1999|1.0|1|1|0.273973",
                        "A1|Old Field|900.0|2000|2.0|1|1|0.273224",
                        "A1|Old Field||2001|12.0|2|2|0.547945",
                        "A1|New Field|200.0|2002|16.0|1|1|0.273973");
        assertThat(sumRain(List.of("station", "elevation"), "id = A1"))
                .endsWith("A1||200.0|24.0|2|2", "A1|Old Field|900.0|6.0|2|2", "A1|||1.0|1|1");
    }

    @Test
    void inventoryHasPositionOfFilteredRowsAndMoves() throws IOException {
        openJoin(job -> job);
        assertThat(List.of(getFirstStation(), getFirstStation("time <= 2000")))
                .extracting(
                        StationInventory.Entry::name,
                        StationInventory.Entry::latitude,
                        StationInventory.Entry::elevation,
                        StationInventory.Entry::sum)
                .containsExactly(tuple("New Field", 51.0, 200.0, 31.0), tuple("Old Field", 50.0, 900.0, 3.0));
        assertThat(getFirstStation().listMoves())
                .extracting(StationInventory.Period::firstDay)
                .containsExactly(LocalDate.of(2001, 7, 1));
        assertThat(getFirstStation("time <= 2000").listMoves()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(PartFormat.class)
    void observationOfSeveralSitesCountsOnceInEachGroup(PartFormat partFormat) throws IOException {
        Path sitesFile = Files.writeString(
                tempDirectory.resolve("sites.csv"),
                "site,latitude,longitude,crop\nEast,51,11,rye\nWest,51,9,rye\nNorth,60,20,oats\n");
        openJoin(job ->
                job.with(JobOptions.SITES_FILE, sitesFile.toString()).with(JobOptions.OUTPUT_FORMAT, partFormat));
        assertThat(result.getRowSource().getRowCount()).isEqualTo(11);
        assertThat(sumRain(List.of())).endsWith("63.0|6|6");
        assertThat(sumRain(List.of("year"), "time = 2001")).endsWith("2001|44.0|3|3");
        assertThat(sumRain(List.of(), "site = West")).endsWith("31.0|5|5");
        assertThat(sumRain(List.of("crop"))).endsWith("oats|32.0|1|1", "rye|31.0|5|5");
        assertThat(sumRain(List.of("station")))
                .endsWith(
                        "A1|||East|51.0|11.0|rye||31.0|5|5",
                        "A1|||West|51.0|9.0|rye||31.0|5|5",
                        "B2|Harbour|5.0|North|60.0|20.0|oats|0.0|32.0|1|1");
        assertThat(listStations("rain"))
                .extracting(StationInventory.Entry::id, StationInventory.Entry::rowCount, StationInventory.Entry::sum)
                .containsExactly(tuple("A1", 5L, 31.0), tuple("B2", 1L, 32.0));
    }

    @Test
    void observationOfDuplicateStationRowsCountsOnceInEachGroup() throws IOException {
        openJoin(job -> job.with(JobOptions.DUPLICATES, DuplicateKeyPolicy.ALL));
        assertThat(sumRain(List.of())).endsWith("63.0|6|6");
        assertThat(sumRain(List.of("station"), "id = A1"))
                .endsWith("A1|New Field|200.0|31.0|5|5", "A1|Old Field|200.0|31.0|5|5", "A1|Old Field|900.0|31.0|5|5");
        assertThat(listStations("rain")).extracting(StationInventory.Entry::sum).containsExactly(31.0, 32.0);
    }
}
