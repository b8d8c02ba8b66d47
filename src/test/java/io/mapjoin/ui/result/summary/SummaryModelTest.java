package io.mapjoin.ui.result.summary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.result.query.ResultQueryService;
import io.mapjoin.result.query.SummaryRequest.Statistic;
import io.mapjoin.ui.model.AbstractModelTest;
import io.mapjoin.ui.result.chart.ChartPoint;
import io.mapjoin.ui.result.chart.ChartSeries;
import io.mapjoin.ui.result.chart.DeferredQueryModel;
import io.mapjoin.ui.result.session.ResultSessionModel;
import io.mapjoin.ui.result.table.RelationTable.RowRange;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.SimpleBooleanProperty;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummaryModelTest extends AbstractModelTest {
    private static final int STATION_COUNT = 8;
    private static Path resultDirectory;

    private ResultSessionModel session;
    private SummaryModel model;

    /** Station {@code n} has {@code 10 n + month} °C on the first day of January, February and April. */
    @BeforeAll
    static void createResult(@TempDir Path directory) {
        StringBuilder weather = new StringBuilder("station,date,temperature (°C),precipitation (mm)\n");
        StringBuilder stations = new StringBuilder("id,name\n");
        for (int station = 1; station <= STATION_COUNT; station++) {
            stations.append("S%d,Site %1$d\n".formatted(station));
            for (int month : List.of(1, 2, 4)) {
                weather.append("S%d,2020-0%d-01,%d.0,1.5\n".formatted(station, month, 10 * station + month));
            }
        }
        resultDirectory = ResultFixtures.runJoin(directory, weather.toString(), stations.toString());
    }

    @BeforeEach
    void openSummary() {
        ResultDirectory directory = ResultFixtures.openResult(resultDirectory);
        session = new ResultSessionModel(executor, dialogs, uri -> {}, directory, new ResultQueryService(directory));
        model = new SummaryModel(session, new SimpleBooleanProperty(true));
    }

    @AfterEach
    void closeSession() {
        session.close();
        executor.runUntilIdle();
    }

    private List<ChartSeries> getSeries() {
        executor.runUntilIdle();
        return model.chart.series.get();
    }

    @Test
    void chartsFirstSixStationsAndBreaksLineAtMissingMonth() {
        assertThat(getSeries())
                .extracting(ChartSeries::title)
                .containsExactly("Site 1", "Site 2", "Site 3", "Site 4", "Site 5", "Site 6");
        assertThat(model.chart.layout.get().note()).startsWith("The first 6 series");
        assertThat(getSeries().get(1).points())
                .extracting(ChartPoint::value, ChartPoint::followsGap)
                .containsExactly(tuple(21.0, true), tuple(22.0, false), tuple(24.0, true));
    }

    @Test
    void chartsWholeSeriesOfSelectedRowsInEitherKeyOrder() {
        executor.runUntilIdle();
        model.selectedRows.set(new RowRange(20, 2));
        assertThat(getSeries()).extracting(ChartSeries::title).containsExactly("Site 7", "Site 8");
        assertThat(getSeries().get(0).points()).extracting(ChartPoint::value).containsExactly(71.0, 72.0, 74.0);

        model.groupKeys.set(List.of("month", "station"));
        executor.runUntilIdle();
        model.selectedRows.set(new RowRange(15, 1));
        assertThat(getSeries()).extracting(ChartSeries::title).containsExactly("Site 8");
        assertThat(getSeries().get(0).points()).extracting(ChartPoint::value).containsExactly(81.0, 82.0, 84.0);
    }

    @Test
    void stationsAreCategoriesWithoutPeriodAndMeanHasBandOfExtremes() {
        model.removeKey("month");
        model.addStatistic(Statistic.MIN);
        model.addStatistic(Statistic.MAX);
        model.chartStatistic.set(Statistic.MEAN);

        assertThat(getSeries().get(0).points().get(7).tooltip().get())
                .isEqualTo("Site 8   82.33 °C   (81.00 °C … 84.00 °C)\nStation-days with a value: 3");
        assertThat(model.chart.layout.get().categories()).hasSize(STATION_COUNT);
    }

    @Test
    void anotherVariableReplacesOnlyTheDefaultStatistic() {
        String temperature = session.analysis.variableName.get();
        session.analysis.variableName.set("precipitation (mm)");
        assertThat(model.statistics.get()).containsExactly("sum:precipitation (mm)");
        executor.runUntilIdle();
        assertThat(model.chart.layout.get().hasBars()).isTrue();

        model.addStatistic(Statistic.MAX);
        session.analysis.variableName.set(temperature);
        assertThat(model.statistics.get())
                .containsExactly("sum:precipitation (mm)", "max:precipitation (mm)", "mean:temperature (°C)");
    }

    @Test
    void jobGetsSummaryOnlyAfterEditAndMinimumCoverageOnlyWithStationPeriods() {
        executor.runUntilIdle();
        assertThat(session.analysis.toJob().analysis().statistics()).isEmpty();

        model.minCoveragePercent.set(3.3);
        // One day is 3.2% of January, 3.4% of February and 3.33% of April.
        assertThat(getSeries().get(0).points()).extracting(ChartPoint::value).containsExactly(12.0, 14.0);
        assertThat(session.analysis.toJob().analysis().minCoveragePercent()).isEqualTo(3.3);

        model.removeKey("station");
        model.addKey("year");
        assertThat(getSeries().get(0).points()).hasSize(1);
        assertThat(session.analysis.toJob().analysis().groupKeys()).containsExactly("year");
        assertThat(session.analysis.toJob().analysis().minCoveragePercent()).isNull();
    }

    @Test
    void cancelledSummaryIsOutdatedUntilItIsStartedAgain() {
        model.query.startQuery();
        model.query.cancelQuery();
        assertThat(getSeries()).isEmpty();
        assertThat(model.query.state.get()).isEqualTo(DeferredQueryModel.State.CANCELLED);

        model.query.startQuery();
        assertThat(getSeries()).hasSize(6);
    }
}
