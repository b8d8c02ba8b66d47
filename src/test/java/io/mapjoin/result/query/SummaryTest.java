package io.mapjoin.result.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.Relation;
import io.mapjoin.spec.JobOptions;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SummaryTest extends AbstractQueryTest {
    private static final String STATIONS = "id,name\nA1,Alpha\nB2,Beta\n";
    private static final String ELEMENT_STATIONS = "id,name\nUSW00094728,Park\nUSW00014732,Airport\n";
    private static final String ELEMENT_WEATHER = """
        USW00094728,18720102,TMAX,555,,X,Z,
        USW00094728,18720101,TMAX,100,,,Z,
        USW00094728,18720101,PRCP,254,,,Z,
        USW00014732,18720101,TMAX,-50,,,Z,
        USW00094728,18720103,PRCP,127,,,Z,
        USW00094728,18720101,PRCP,254,,,Z,
        """;

    private static SummaryRequest createRequest(String keys, String statistics, @Nullable Double minCoveragePercent) {
        return new SummaryRequest(
                List.of(StringUtils.split(keys, ',')), List.of(StringUtils.split(statistics, ',')), minCoveragePercent);
    }

    private List<String> summarize(String keys, String statistics, String... conditionTexts) {
        return readTable(queryService.summarize(
                createFilter(conditionTexts), createRequest(keys, statistics, null), NO_PROGRESS));
    }

    @Test
    void meanWeighsEachStationDayEquallyAndSumAddsAllValues() {
        joinAndOpenResult("""
            id,time,rain
            A1,2020-02-01 06:00,1
            A1,2020-02-01 12:00,2
            A1,2020-02-01 18:00,3
            A1,2020-02-02 12:00,10
            B2,2020-02-01 12:00,NA
            C3,2020-02-01 12:00,0
            """, STATIONS);
        assertThat(summarize("station,month", "mean:rain,SUM:Rain,mean:rain"))
                .containsExactly(
                        "id|name|month|rain_mean|rain_sum|rain_count|rain_days|rain_coverage",
                        "A1|Alpha|2020-02|6.0|16.0|4|2|6.896552",
                        "B2|Beta|2020-02|||0|0|0.0",
                        "C3||2020-02|0.0|0.0|1|1|3.448276");
        assertThat(summarize("", "mean:rain")).containsExactly("rain_mean|rain_count|rain_days", "4.0|5|3");
        assertThat(summarize("", "max:rain", "rain > 99")).containsExactly("rain_max|rain_count|rain_days", "|0|0");
        assertThat(summarize("time", "min:rain", "rain >= 3"))
                .containsExactly(
                        "time|rain_min|rain_count|rain_days",
                        "2020-02-01T18:00:00|3.0|1|1",
                        "2020-02-02T12:00:00|10.0|1|1");
    }

    @Test
    void roundsAwayErrorOfBinaryAdditionAndKeepsSmallValues() {
        joinAndOpenResult("id,level\nA1,0.1\nA1,0.2\nA1,-0.3\nB2,0.00000000012\nB2,0.00000000011\n", STATIONS);
        assertThat(summarize("id", "sum:level"))
                .containsExactly("id|level_sum|level_count|level_days", "A1|0.0|3|", "B2|0.00000000023|2|");
    }

    @Test
    void meanOfResultWithoutTimeWeighsEachRowEqually() {
        joinAndOpenResult("id,level\nA1,1\nA1,2\nB2,6\n", STATIONS);
        assertThat(summarize("", "mean:level")).containsExactly("level_mean|level_count|level_days", "3.0|3|");
        assertThatThrownBy(() -> summarize("year", "mean:level"))
                .hasMessageContainingAll("no date or time", "station, id, name, level");
    }

    @Test
    void rowsWithoutTimeComeLastAndCountAsNoDay() {
        joinAndOpenResult("id,date,level\nA1,,4\nA1,1901-01-01,1\nA1,,6\n", STATIONS);
        assertThat(summarize("station,year", "mean:level"))
                .containsExactly(
                        "id|name|year|level_mean|level_count|level_days|level_coverage",
                        "A1|Alpha|1901|1.0|1|1|0.273973",
                        "A1|Alpha||5.0|2|0|");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"id,date,level\nA1,2020-01,1\nA1,2020-02,4\n", "id,year,month,level\nA1,2020,1,1\nA1,2020,2,4\n"
            })
    void monthlyValueCoversItsDays(String weatherText) {
        joinAndOpenResult(weatherText, STATIONS);
        assertThat(summarize("station,year", "mean:level")).endsWith("A1|Alpha|2020|2.5|2|60|16.393443");
        assertThat(summarize("station,month", "sum:level")).endsWith("A1|Alpha|2020-02|4.0|1|29|100.0");
        assertThat(listStations("level").get(0).coveragePercent()).isEqualTo(100);
        assertThatThrownBy(() -> summarize("day", "mean:level")).hasMessageContaining("longer period");
    }

    @Test
    void statisticIsNullBelowMinimumCoverage() {
        joinAndOpenResult(
                IntStream.rangeClosed(1, 27)
                        .mapToObj(day -> "A1,2021-04-%02d,1\nA1,2021-05-%02d,1\n".formatted(day, day))
                        .collect(Collectors.joining("", "id,date,rain\n", "")),
                STATIONS);
        assertThat(readTable(queryService.summarize(
                        createFilter(), createRequest("station,year,month_of_year", "sum:rain", 90.0), NO_PROGRESS)))
                .endsWith("A1|Alpha|2021|4|27.0|27|27|90.0", "A1|Alpha|2021|5||27|27|87.096774");
    }

    @Test
    void stationIsOneGroupHoweverItsIdIsSpelled() {
        joinAndOpenResult(
                "id,date,level\n44,2020-01-01,1\n0044,2020-01-01,3\n1048,2020-01-01,5\n433,2020-01-01,6\n",
                "id,name\n0044,Ems\n1048,Elbe\n0433,Spree\n");
        assertThat(summarize("station", "mean:level"))
                .endsWith("433|Spree|6.0|1|1", "0044|Ems|2.0|2|1", "1048|Elbe|5.0|1|1");
    }

    @Test
    void fixedNamesTakePrecedenceOverNamesOfResultColumns() throws IOException {
        openResult(runJoin(
                "id,date,level\nA1,2020-01-01,1\n",
                "id,year,level_count\nA1,1890,\"x\ty\"\n",
                job -> job.with(JobOptions.COLUMNS.stations(), List.of("all"))));
        assertThat(summarize("level_count,station,year,year", "max:level"))
                .containsExactly(
                        "level_count_2|id|year_2|year|level_max|level_count|level_days|level_coverage",
                        "x\\ty|A1|1890|2020|1.0|1|1|0.273224");
    }

    @Test
    void revisesTypesThatSampleGotWrong() {
        joinAndOpenResult("id,level,code\nA1,1,7\nA1,2.5,x\nA1,2,7\n", STATIONS);
        schema = schema.withColumns(schema.getColumns().stream()
                .map(column -> schema.indexOf(column.name()) < 2 ? column : column.withType(ValueType.INTEGER))
                .toList());
        assertThat(summarize("code", "sum:level")).endsWith("7|3.0|2|", "x|2.5|1|");
        assertThat(summarize("", "sum:level", "code = 7")).endsWith("3.0|2|");
        assertThatThrownBy(() -> summarize("", "sum:code")).hasMessageContainingAll("\"code\"", "not numbers");
    }

    @Test
    void elementIsVariableInItsOwnUnit() {
        joinAndOpenResult(ELEMENT_WEATHER, ELEMENT_STATIONS);
        schema = schema.withUnitSystem(UnitSystem.IMPERIAL);
        Relation summary = queryService.summarize(
                createFilter(), createRequest("year", "max:TMAX,sum:PRCP,min:TMAX", null), NO_PROGRESS);
        assertThat(summary.schema().getColumns())
                .extracting(Column::unit)
                .containsExactly("", "°F", "°F", "", "", "in", "", "");
        assertThat(readTable(summary))
                .containsExactly(
                        "year|TMAX_max|TMAX_min|TMAX_count|TMAX_days|PRCP_sum|PRCP_count|PRCP_days",
                        "1872|50.0|23.0|2|2|2.5|3|2");
        assertThat(summarize("element", "max:value")).endsWith("PRCP|1.0|3|2", "TMAX|50.0|2|2");
        assertThat(summarize("", "max:value", "element = TMAX")).endsWith("50.0|2|2");
        assertThatThrownBy(() -> summarize("year", "max:value"))
                .hasMessageContainingAll("different units", "PRCP, TMAX");
    }

    @Test
    void pivotHasOneRowForEachStationAndDate() {
        joinAndOpenResult(ELEMENT_WEATHER, ELEMENT_STATIONS);
        Relation pivot = queryService.pivot(createFilter(), NO_PROGRESS);
        assertThat(pivot.schema().getColumns()).extracting(Column::unit).endsWith("mm", "°C");
        assertThat(pivot.rows().readRows(1, 1))
                .containsExactly(new String[] {"USW00094728", "Park", "1872-01-01", "25.4", "10.0"});
        assertThat(readTable(pivot))
                .containsExactly(
                        "id|name|date|PRCP|TMAX",
                        "USW00014732|Airport|1872-01-01||-5.0",
                        "USW00094728|Park|1872-01-01|25.4|10.0",
                        "USW00094728|Park|1872-01-02||",
                        "USW00094728|Park|1872-01-03|12.7|");
        assertThat(readTable(queryService.pivot(createFilter("time = 1900"), NO_PROGRESS)))
                .containsExactly("id|name|date");
    }

    @Test
    void pivotRejectsConflictingValuesAndResultWithoutElements() {
        joinAndOpenResult(ELEMENT_WEATHER + "USW00014732,18720101,TMAX,70,,,Z,\n", ELEMENT_STATIONS);
        assertThatThrownBy(() -> queryService.pivot(createFilter(), NO_PROGRESS))
                .hasMessageContainingAll("USW00014732", "1872-01-01", "TMAX", "-5.0 and 7.0");
        assertThatThrownBy(() -> Pivot.validate(new Schema(List.of(Column.of("id")))))
                .hasMessageContaining("an element");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        yeer         | mean:level   |     | 'keys are: station, year, month, day, month_of_year, time, id, date, level'
        year         | median:level |     | 'mean, min, max or sum'
        year         | level        |     | STAT:VARIABLE
        year         | ''           |     | at least one statistic
        year         | mean:levl    |     | 'unknown variable "levl". The numeric variables are: level'
        year         | mean:id      |     | not numeric
        year         | mean:level   | 80  | by station and by year
        station,year | mean:level   | 101 | from 0 to 100
        """)
    void validationNamesValidChoices(
            String keys, String statistics, @Nullable Double minCoveragePercent, String expectedText) {
        Schema resultSchema = new Schema(List.of(
                Column.of("id", ColumnRole.ID),
                Column.of("date", ColumnRole.TIME).withType(ValueType.DATE),
                Column.of("level").withType(ValueType.DECIMAL)));
        assertThatThrownBy(() ->
                        createRequest(keys, statistics, minCoveragePercent).validate(resultSchema))
                .isInstanceOf(MapJoinException.class)
                .hasMessageContaining(expectedText);
    }
}
