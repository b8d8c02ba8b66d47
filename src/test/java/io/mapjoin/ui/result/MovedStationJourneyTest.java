package io.mapjoin.ui.result;

import io.mapjoin.result.ResultFixtures;
import io.mapjoin.ui.result.chart.ZoomableCanvas;
import java.time.LocalDate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MovedStationJourneyTest extends AbstractResultPageTest {
    @Test
    void stationChartMarksMove() {
        String weatherText = LocalDate.of(2001, 1, 1)
                .datesUntil(LocalDate.of(2002, 1, 1))
                .map(day -> "A1," + day + "," + (day.getMonthValue() < 7 ? 2 : 7) + "\n")
                .collect(Collectors.joining("", "id,date,temperature (°C)\n", ""));
        openResult(ResultFixtures.runJoin(tempDirectory, weatherText, """
            id,name,latitude,longitude,elevation (m),valid_from,valid_to
            A1,Field,50.25,10.5,900,2000-01-01,2001-06-30
            A1,Field,51.75,10.5,200,2001-07-01,
            """));
        waitForText("Rows 1–");

        clickOn("#tab-stations");
        waitForText("Field");
        waitUntil(() -> lookup("#result-chart")
                .tryQueryAs(ZoomableCanvas.class)
                .filter(MovedStationJourneyTest::hasMoveMarker)
                .isPresent());
    }

    private static boolean hasMoveMarker(ZoomableCanvas chart) {
        return IntStream.range(0, (int) chart.getWidth())
                .mapToObj(x -> chart.findHoverTarget(x, 44))
                .anyMatch(target -> target != null
                        && target.text().equals("Field\nMoved on 2001-07-01 to 51.75°, 10.5°, 200.00 m"));
    }
}
