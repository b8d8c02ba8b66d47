package io.mapjoin.ui.result.chart;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AxisTicksTest {
    @ParameterizedTest
    @CsvSource({
        "-3.2, 11.1, 4, -5 0 5 10 15",
        "0.05, 0.55, 3, 0 0.2 0.4 0.6",
        "0, 0.03, 4, 0 0.01 0.02 0.03",
        "7, 7, 1, 7 8",
        "0, 2500, 3, 0 1000 2000 3000"
    })
    void valueTicksEncloseRangeAtRoundValues(double min, double max, double tickCount, String expectedLabels) {
        assertThat(AxisTicks.computeValueTicks(min, max, tickCount))
                .extracting(AxisTicks.Tick::label)
                .containsExactly(expectedLabels.split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "1949-03-24T13:00:00Z, 1949-03-25T07:00:00Z, 18:00 1949-03-25 06:00",
        "2020-02-10T00:00:00Z, 2020-11-20T00:00:00Z, 2020-04 2020-07 2020-10",
        "1901-06-01T00:00:00Z, 2020-01-01T00:00:00Z, 1950 2000"
    })
    void timeTicksAlignWithCalendar(Instant from, Instant to, String expectedLabels) {
        assertThat(AxisTicks.computeTimeTicks((double) from.getEpochSecond(), (double) to.getEpochSecond(), 4))
                .extracting(AxisTicks.Tick::label)
                .containsExactly(expectedLabels.split(" "));
    }

    @Test
    void categoryTicksAreAtCentersOfVisibleCategories() {
        assertThat(AxisTicks.computeCategoryTicks(List.of("a", "b", "c", "d", "e", "f"), new AxisRange(0.7, 6), 2))
                .containsExactly(new AxisTicks.Tick(2.5, "c"), new AxisTicks.Tick(4.5, "e"));
    }
}
