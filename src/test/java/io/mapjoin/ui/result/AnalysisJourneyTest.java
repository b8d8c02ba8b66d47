package io.mapjoin.ui.result;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mapjoin.engine.filter.Operator;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.result.ExportedFileReader;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.ui.result.chart.PlotPanel;
import io.mapjoin.ui.result.chart.SeriesChart;
import io.mapjoin.ui.result.chart.ZoomableCanvas;
import io.mapjoin.ui.result.map.StationMap;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** Completes analyses in the Summary and Stations tabs, from a joined result to an exported file. */
class AnalysisJourneyTest extends AbstractResultPageTest {
    private static final String SUMMARY_TABLE_QUERY = "#summary-rows";
    private static final String STATION_TABLE_QUERY = "#result-stations";

    private void joinAndOpenResult(String weatherText, String stationsText, String... stationColumns) {
        openResult(ResultFixtures.runJoin(
                tempDirectory,
                weatherText,
                stationsText,
                job -> job.with(JobOptions.COLUMNS.stations(), List.of(stationColumns))));
        waitForText("Rows 1–");
    }

    /** Concatenates the text that {@code formatter} gives for each day of {@code [firstDay, endDay)}. */
    private static String generateDays(String firstDay, String endDay, Function<LocalDate, String> formatter) {
        return LocalDate.parse(firstDay)
                .datesUntil(LocalDate.parse(endDay))
                .map(formatter)
                .collect(Collectors.joining());
    }

    private static String formatDay(LocalDate day) {
        return day.format(DateTimeFormatter.BASIC_ISO_DATE);
    }

    private void selectVariable(String name) {
        clickOn("#result-variable");
        setFieldText("#variable-search", name);
        type(KeyCode.ENTER);
    }

    private void selectMenuItem(String menuQuery, String itemText) {
        clickOn(menuQuery);
        clickOn(callOnFxThread(() -> lookup(".context-menu").lookup(itemText).<Node>query()));
    }

    private Path exportTable(String buttonQuery, String fileName) {
        Path file = tempDirectory.resolve(fileName);
        waitUntil(() -> !lookup(buttonQuery).query().isDisabled());
        clickOn(buttonQuery);
        setFieldText("#export-file", file.toString());
        clickOn("#export-go");
        waitForText("Exported ");
        clickOn("Close");
        return file;
    }

    /** Moves the pointer's position across the plot until a tooltip has {@code expectedText}. */
    private void waitForTooltip(String plotQuery, String expectedText) {
        waitUntil(() -> {
            ZoomableCanvas plot = lookup(plotQuery).query();
            return IntStream.range(0, 40 * 20)
                    .mapToObj(index -> plot.findHoverTarget(plot.getWidth() * (index % 40) / 40, 15.0 * (index / 40)))
                    .anyMatch(target -> target != null && target.text().equals(expectedText));
        });
    }

    private Point2D locateOnMap(double latitude, double longitude) {
        StationMap map = lookup("#result-map").query();
        return callOnFxThread(() -> map.localToScreen(
                map.getViewport().projectX(longitude), map.getViewport().projectY(latitude)));
    }

    private void waitForMap() {
        waitUntil(() -> lookup("#result-map")
                .tryQueryAs(StationMap.class)
                .filter(map -> map.getViewport().latitude() > 30)
                .isPresent());
        waitUntilIdle();
    }

    @Test
    void exportsMonthlyMeansToExcelAndFindsMaximumOfEachYear() {
        // The first day of a month has three readings of 31.0 °C. Each other day has one reading of 0.0 °C.
        joinAndOpenResult(
                generateDays(
                                "1901-12-01",
                                "1902-02-01",
                                day -> day.getDayOfMonth() == 1
                                        ? "011990-99999\t%1$s0600\t310\n011990-99999\t%1$s1200\t310\n011990-99999\t%1$s1800\t310\n"
                                                .formatted(formatDay(day))
                                        : "011990-99999\t%s1200\t0\n".formatted(formatDay(day)))
                        + "012650-99999\t190201051200\t345\n",
                """
                id,name,country,latitude,longitude
                011990-99999,Alder,FI,68.75,23.5
                012650-99999,Birch,NO,62.25,10.75
                """,
                "name",
                "country",
                "latitude",
                "longitude");

        clickOn("#tab-summary");
        waitForCell(SUMMARY_TABLE_QUERY, 0, "1.00 °C");
        assertThat(callOnFxThread(this::getVisibleTexts)).containsSubsequence("month", "Mean", "Coverage");
        waitForTooltip("#summary-chart", "Alder\n1902-01   1.00 °C\nCoverage: 100%");
        setFieldText("#summary-min-coverage", "80");
        waitForCell(SUMMARY_TABLE_QUERY, 2, "");
        assertThat(ExportedFileReader.readRows(exportTable("#summary-export", "monthly.xlsx")))
                .containsExactly(
                        "id|name|country|latitude|longitude|month|temperature_mean|temperature_count|temperature_days|temperature_coverage",
                        "011990-99999|Alder|FI|68.75|23.5|1901-12|1|33|31|100",
                        "011990-99999|Alder|FI|68.75|23.5|1902-01|1|33|31|100",
                        "012650-99999|Birch|NO|62.25|10.75|1902-01||1|1|3.225806");

        clickOn("Station");
        selectMenuItem("#summary-add-key", "Year");
        selectMenuItem("#summary-add-statistic", "Max: temperature");
        clickOn("Mean: temperature");
        waitForText("Rows: 2");
        waitUntil(() -> !lookup("#summary-copy").query().isDisabled());
        clickOn("#summary-copy");
        waitUntil(() -> """
            year\ttemperature_max (°C)\ttemperature_count\ttemperature_days
            1901\t31.0\t33\t31
            1902\t34.5\t34\t32""".equals(Clipboard.getSystemClipboard().getString()));
    }

    @Test
    void pivotsElementsInBoxAboveElevationChartsRainAndExportsCompleteStations() throws IOException {
        // Peak and Valley have every day, Ridge has only January, and Distant is outside the box.
        joinAndOpenResult(
                generateDays(
                        "1872-01-01",
                        "1872-03-01",
                        day -> IntStream.rangeClosed(1, 4)
                                .filter(station -> station != 2 || day.getMonthValue() == 1)
                                .mapToObj(station -> """
                            SZ00000000%1$d,%2$s,TMAX,%1$d5,,,E,
                            SZ00000000%1$d,%2$s,TMIN,-%1$d5,,,E,
                            SZ00000000%1$d,%2$s,PRCP,%1$d0,,,E,
                            """.formatted(station, formatDay(day)))
                                .collect(Collectors.joining())),
                """
                id,name,latitude,longitude,elevation (m)
                SZ000000001,Peak,47.0,8.0,2500
                SZ000000002,Ridge,46.5,9.0,900
                SZ000000003,Valley,47.5,7.0,300
                SZ000000004,Distant,52.0,18.0,800
                """,
                "all");

        clickOn("#tab-stations");
        waitForMap();
        clickOn("#map-box");
        drag(locateOnMap(48.5, 6)).dropTo(locateOnMap(46.2, 11));
        waitForText("Stations: 3");
        waitForText("longitude <= 1");
        addCondition("elevation", Operator.GREATER, "500");
        waitForText("Stations: 2");

        clickOn("#tab-summary").clickOn("#summary-pivot");
        waitForText("Rows: 91");
        assertThat(ExportedFileReader.readRows(exportTable("#summary-export", "pivot.csv")))
                .hasSize(92)
                .startsWith(
                        "id|name|latitude|longitude|elevation (m)|date|PRCP|TMAX|TMIN",
                        "SZ000000001|Peak|47.0|8.0|2500.0|1872-01-01|1.0|1.5|-1.5");

        clickOn("#summary-pivot");
        selectVariable("PRCP");
        waitForTooltip("#summary-chart", "Peak\n1872-02   29.00 mm\nCoverage: 100%");
        waitForTooltip("#summary-chart", "Ridge\n1872-01   62.00 mm\nCoverage: 100%");

        clickOn("#tab-stations");
        waitForCell(STATION_TABLE_QUERY, 1, "51.7%");
        clickOn("#show-coverage");
        waitForTooltip("#station-coverage", "Ridge\n1872-01   100%");
        waitForTooltip("#station-coverage", "Ridge\n1872-02   0.0%");
        setFieldText("#station-min-coverage", "90");
        waitForText("Stations: 1");
        JsonNode features = new ObjectMapper()
                .readTree(exportTable("#station-export", "complete.geojson").toFile())
                .get("features");
        assertThat(features).hasSize(1);
        assertThat(features.at("/0/geometry/coordinates").toString()).startsWith("[8.0,47.0");
        assertThat(features.at("/0/properties/name").asText()).isEqualTo("Peak");
        assertThat(features.at("/0/properties/PRCP_sum").asDouble()).isEqualTo(60);
    }

    @Test
    void sumsSunshineByMonthAndKeepsSummaryInJob() {
        joinAndOpenResult(
                "STATIONS_ID;MESS_DATUM;QN_3;  FX;  FM;QN_4; RSK;RSKF; SDK;SHK_TAG;  NM; VPM;  PM; TMK; UPM; TXK; TNK; TGK;eor\n"
                        + generateDays(
                                "1990-05-01",
                                "1990-07-01",
                                day ->
                                        "  77;%s;-999;-999;-999;10;0.0;0;%s;0;4.0;10.0;-999;13.9;65.00;20.1;6.0;-999;eor\n"
                                                .formatted(
                                                        formatDay(day),
                                                        day.getDayOfMonth() == 1
                                                                ? "-999"
                                                                : day.getMonthValue() + ".500")),
                "id,name\n77,Linden\n",
                "name");

        clickOn("#tab-summary");
        selectVariable("SDK");
        waitForCell(SUMMARY_TABLE_QUERY, 0, "165.00 h");
        clickOn("#summary-chart-maximize");
        waitUntil(() -> lookup("#summary-chart").queryAs(SeriesChart.class).getWidth() > 1100);
        waitForTooltip("#summary-chart", "Linden\n1990-06   188.50 h\nCoverage: 96.7%");
        type(KeyCode.ESCAPE);
        Path file = exportTable("#summary-export", "sunshine.csv");

        assertThat(ExportedFileReader.readRows(file)).contains("77|Linden|1990-05|165.0|30|30|96.774194");
        assertThat(callOnFxThread(() -> page.findEditedJob().orElseThrow().analysis()))
                .isEqualTo(new AnalysisSpec(
                        file.toString(),
                        UnitSystem.ORIGINAL,
                        false,
                        List.of("station", "month"),
                        List.of("sum:SDK"),
                        null));
    }

    @Test
    void mapClickSelectsStationUpdatesChartAndFiltersTable() throws IOException {
        joinAndOpenResult(ResultFixtures.WEATHER, ResultFixtures.STATIONS, "name");
        clickOn("#tab-stations");
        waitForCell(STATION_TABLE_QUERY, 1, "Tynset");
        assertThat(String.join("|", getRowValues(STATION_TABLE_QUERY, 1)))
                .isEqualTo(
                        "012650-99999|Tynset|9.45 °C|0.2%|7.80 °C|11.10 °C|1|2|3|1949-03-24 12:00|1949-03-25 06:00|62.267°|10.767°");

        waitForMap();
        clickOn(locateOnMap(62.267, 10.767));
        assertThat(callOnFxThread(() -> lookup(STATION_TABLE_QUERY)
                        .queryTableView()
                        .getSelectionModel()
                        .getSelectedIndex()))
                .isEqualTo(1);
        waitForTooltip("#result-chart", "Tynset\n1949-03-24 12:00   11.10 °C");

        Path imageFile = tempDirectory.resolve("chart.png");
        interact(() -> PlotPanel.savePng(executor, lookup("#result-chart").query(), imageFile));
        waitUntil(() -> Files.exists(imageFile));
        BufferedImage image = ImageIO.read(imageFile.toFile());
        // The first series is drawn in the light theme's accent color.
        assertThat(Arrays.stream(image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth()))
                        .filter(pixel -> pixel == 0xFF0969DA)
                        .count())
                .isGreaterThan(image.getWidth());

        clickOn("#station-unobserved");
        waitForCell(STATION_TABLE_QUERY, 3, "Idle");
        clickOn("#result-map-maximize");
        waitUntil(() -> lookup("#result-map").queryAs(StationMap.class).getWidth() > 1100);
        clickOn("#tab-table");
        waitForText("of 3 found among 7");
        waitForText("Rows read");
        assertThat(getRowValues("#result-rows", 1)).contains("12650-99999");
    }
}
