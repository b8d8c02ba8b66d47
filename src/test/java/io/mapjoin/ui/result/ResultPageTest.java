package io.mapjoin.ui.result;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.engine.filter.Operator;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.result.ExportedFileReader;
import io.mapjoin.result.ResultFixtures;
import io.mapjoin.spec.JobOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.scene.Node;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.text.Text;
import org.junit.jupiter.api.Test;

class ResultPageTest extends AbstractResultPageTest {
    private static final String ROW_TABLE_QUERY = "#result-rows";

    private void joinAndOpenResult(String weatherContent) {
        openResult(ResultFixtures.runJoin(tempDirectory, weatherContent, ResultFixtures.STATIONS));
        waitForText("Rows 1–");
    }

    private List<String> getLastRowValues() {
        return getRowValues(
                ROW_TABLE_QUERY,
                callOnFxThread(() -> lookup(ROW_TABLE_QUERY)
                                .queryTableView()
                                .getItems()
                                .size())
                        - 1);
    }

    @Test
    void displaysFormattedFahrenheitAndRawValues() {
        joinAndOpenResult(ResultFixtures.WEATHER);

        assertThat(getRowValues(ROW_TABLE_QUERY, 3))
                .containsExactly("4", "011990-99999", "Sihccajavri", "1950-05-15 18:00", "-1.1 °C");
        assertThat(getRowValues(ROW_TABLE_QUERY, 5)).endsWith("1949-03-25 06:00", "");
        assertThat(callOnFxThread(this::getVisibleTexts))
                .contains("temperature (°C)")
                .doesNotContain("Filtered out")
                .containsSubsequence("Matched", "85.7%", "6");
        clickOn("#result-unit-system").clickOn("Imperial");
        assertThat(getRowValues(ROW_TABLE_QUERY, 3)).endsWith("30.0 °F");
        clickOn("#result-raw");
        assertThat(getRowValues(ROW_TABLE_QUERY, 3)).endsWith("195005151800", "-11");
        hideColumn("id");
        assertThat(getRowValues(ROW_TABLE_QUERY, 3)).containsExactly("4", "Sihccajavri", "195005151800", "-11");
        List.of("name", "time", "temperature").forEach(this::hideColumn);
        assertThat(getRowValues(ROW_TABLE_QUERY, 3)).containsExactly("4", "-11");
    }

    @Test
    void copiesFullRowOfWideResultAndScrollsToLastColumn() {
        String headerSuffix =
                IntStream.range(0, 300).mapToObj(day -> ",day" + day).collect(Collectors.joining());
        String rowSuffix = IntStream.range(0, 300).mapToObj(day -> ",v" + day).collect(Collectors.joining());
        joinAndOpenResult("station" + headerSuffix + "\n011990-99999" + rowSuffix + "\n");
        assertThat(getRowValues(ROW_TABLE_QUERY, 0)).hasSizeLessThan(100);

        hideColumn("day1");
        clickOn("Sihccajavri");
        push(KeyCode.SHORTCUT, KeyCode.C);
        String expectedRow =
                "011990-99999\tSihccajavri" + rowSuffix.replace(",v1,", ",").replace(',', '\t');
        waitUntil(() -> expectedRow.equals(Clipboard.getSystemClipboard().getString()));

        waitUntil(() -> {
            TableView<?> table = lookup(ROW_TABLE_QUERY).queryTableView();
            table.scrollToColumnIndex(table.getColumns().size() - 1);
            return getVisibleTexts().containsAll(List.of("day299", "v299"));
        });
    }

    private void hideColumn(String columnName) {
        clickOn("#result-columns");
        clickOn(callOnFxThread(() ->
                lookup(".check-list").lookup(columnName).lookup(".check-box").<Node>query()));
        type(KeyCode.ESCAPE);
        waitUntil(() -> lookup(".check-list").tryQuery().isEmpty());
    }

    @Test
    void scrollsToTheLastRowAndCopiesASelection() {
        joinAndOpenResult(ResultFixtures.generateWeatherRows(200_000));

        type(KeyCode.END);
        waitForText("1950-05-19 21:19");
        assertThat(getLastRowValues())
                .containsExactly("200,000", "012650-99999", "Tynset", "1950-05-19 21:19", "19.9 °C");
        assertThat(callOnFxThread(() ->
                        lookup(ROW_TABLE_QUERY).queryTableView().getItems().size()))
                .isLessThan(30);

        clickOn("#result-go-to").write("90,001").type(KeyCode.ENTER);
        waitForCell(ROW_TABLE_QUERY, 0, "90,001");
        push(KeyCode.SHIFT, KeyCode.DOWN).push(KeyCode.SHORTCUT, KeyCode.C);
        waitUntil(() -> """
            011990-99999\tSihccajavri\t1950-03-04 12:00\t0.0 °C
            012650-99999\tTynset\t1950-03-04 12:01\t0.1 °C""".equals(Clipboard.getSystemClipboard().getString()));

        type(KeyCode.HOME);
        waitForCell(ROW_TABLE_QUERY, 0, "1");
        push(KeyCode.SHORTCUT, KeyCode.A).push(KeyCode.SHORTCUT, KeyCode.C);
        waitForText("200,000 rows are selected");
    }

    @Test
    void sortsFiltersAndExportsTheView() {
        joinAndOpenResult(ResultFixtures.WEATHER);

        clickOn("temperature");
        waitForCell(ROW_TABLE_QUERY, 0, "-20.0 °C");
        clickOn("temperature");
        waitForCell(ROW_TABLE_QUERY, 0, "11.1 °C");
        addCondition("time", Operator.AT_LEAST, "1950-13");
        waitForText("Enter a time such as");
        setFieldText("#condition-value", "1950");
        clickOn("#condition-apply");
        addCondition("temperature", Operator.AT_LEAST, "-1.1");
        waitForText("of 3 found among 7");
        assertThat(getLastRowValues()).endsWith("-1.1 °C");

        Path file = tempDirectory.resolve("view.xlsx");
        hideColumn("id");
        clickOn("#result-export").clickOn("#export-converted");
        setFieldText("#export-file", file.toString());
        clickOn("#export-go");
        waitForText("Exported 3 rows");
        assertThat(ExportedFileReader.readRows(file))
                .containsExactly(
                        "name|time|temperature",
                        "Sihccajavri|1950-05-15T12:00:00|2.2",
                        "Sihccajavri|1950-05-15T07:00:00|0",
                        "Sihccajavri|1950-05-15T18:00:00|-1.1");
        clickOn("Close").clickOn("#result-clear");
        waitForText("Rows 1–7 of 7");
    }

    @Test
    void selectedUnitFormatsNumbersAsTemperatures() {
        joinAndOpenResult("id,date,temp\n011990-99999,2013-01-02,215\n");

        assertThat(getRowValues(ROW_TABLE_QUERY, 0)).endsWith("215");
        selectItem("#result-unit", "0.1 °C");
        waitForCell(ROW_TABLE_QUERY, 0, "21.5 °C");
    }

    @Test
    void chipsAreEditedConvertedRemovedAndKeptInJob() {
        joinAndOpenResult(ResultFixtures.WEATHER);

        clickOn("#result-filter-add").write("nam").type(KeyCode.ENTER);
        waitUntil(() ->
                lookup("#condition-suggestions").lookup("Tynset").tryQuery().isPresent());
        clickOn(callOnFxThread(
                        () -> lookup("#condition-suggestions").lookup("Tynset").<Node>query()))
                .type(KeyCode.ENTER);
        waitForText("Rows: 3 of 7");
        addCondition("temperature", Operator.GREATER, "5");
        waitForText("Rows: 2 of 7");
        clickOn("temperature > 5 °C");
        setFieldText("#condition-value", "7.8");
        type(KeyCode.ENTER);
        waitForText("Rows: 1 of 7");
        selectItem("#result-unit-system", UnitSystem.IMPERIAL);
        waitForText("temperature > 46.04 °F");
        waitForText("Rows: 1 of 7");
        assertThat(getLastRowValues()).endsWith("52.0 °F");

        clickOn("Edit job");
        assertThat(editedJobs.get(0).input().conditions()).containsExactly("name = Tynset", "temperature > 46.04");
        assertThat(editedJobs.get(0).analysis().unitSystem()).isEqualTo(UnitSystem.IMPERIAL);

        clickOn(".condition-chip .remove");
        waitForText("Rows: 1 of 7");
        clickOn(".condition-chip .remove");
        waitForText("Rows 1–7 of 7");
    }

    @Test
    void pagesAndFiltersParquetResultOfJobWithConditions() {
        openResult(ResultFixtures.runJoin(
                tempDirectory,
                ResultFixtures.generateWeatherRows(5000) + "012650-99999\t195006010000\t9999\n",
                ResultFixtures.STATIONS,
                job -> job.with(JobOptions.OUTPUT_FORMAT, PartFormat.PARQUET)
                        .with(JobOptions.CONDITIONS, List.of("name = Tynset"))));
        waitForText("of 2,501");
        assertThat(callOnFxThread(this::getVisibleTexts))
                .containsSubsequence("Filtered out", "2,500")
                .contains("Empty values: 1 missing, 0 failed, 0 unparseable");
        assertThat(getRowValues(ROW_TABLE_QUERY, 1))
                .containsExactly("2", "012650-99999", "Tynset", "1950-01-01 00:03", "0.3 °C");

        type(KeyCode.END);
        waitForText("1950-06-01 00:00");
        assertThat(getLastRowValues()).containsExactly("2,501", "012650-99999", "Tynset", "1950-06-01 00:00", "");
        addCondition("temperature", Operator.AT_LEAST, "89.9");
        waitForText("Rows: 5 of 2,501");
        clickOn("#result-value-counts");
        assertThat(getRowValues("#result-value-counts-table", 0)).containsExactly("temperature", "1", "0", "0");
    }

    @Test
    void selectorListsOccurringElementsAndFailedValueIsMarked() {
        openResult(ResultFixtures.runJoin(tempDirectory, """
    NO000000001,19500101,PRCP,254,,,E,
    NO000000001,19500101,TMAX,-15,,,E,
    NO000000001,19500102,TMAX,555,,X,E,
    """, "id,name\nNO000000001,Tynset\n"));
        waitForCell(ROW_TABLE_QUERY, 0, "25.4 mm");
        waitForText("55.5 °C");
        assertThat(callOnFxThread(() ->
                        lookup((Node node) -> node instanceof Text text && text.isStrikethrough())
                                .queryAllAs(Text.class)
                                .stream()
                                .map(Text::getText)
                                .toList()))
                .containsExactly("55.5 °C");

        clickOn("TMAX (°C)");
        assertThat(callOnFxThread(() -> lookup("#variable-search-list")
                        .<Variable>queryListView()
                        .getItems()))
                .extracting(Variable::getName)
                .containsExactlyInAnyOrder("PRCP", "TMAX");
        clickOn("PRCP (mm)");
        selectItem("#result-unit-system", UnitSystem.IMPERIAL);
        waitForText("PRCP (in)");
        waitForCell(ROW_TABLE_QUERY, 0, "1.00 in");
    }

    @Test
    void displaysWrittenRowsAndSitesWithoutStation() throws IOException {
        Path sitesFile = Files.writeString(
                tempDirectory.resolve("sites.csv"),
                "site,latitude,longitude\nFarm,62.3,10.8\nMill,62.2,10.7\nReef,0.5,-140.5\n");
        openResult(ResultFixtures.runJoin(
                tempDirectory,
                ResultFixtures.generateWeatherRows(6),
                ResultFixtures.STATIONS,
                job -> job.with(JobOptions.SITES_FILE, sitesFile.toString()).with(JobOptions.MAX_DISTANCE, 50.0)));

        waitForText("Reef");
        assertThat(callOnFxThread(this::getVisibleTexts))
                .containsSequence("Rows written", "6")
                .doesNotContain("Rows per second");
    }

    @Test
    void summaryTilesOpenCorrespondingRows() {
        joinAndOpenResult(ResultFixtures.WEATHER + "012650-99999\t1949\n");

        clickOn("#tile-rejected");
        waitForCell("#result-rejected", 0, "weather.txt");
        assertThat(getRowValues("#result-rejected", 0).get(2)).isEqualTo("8");
        clickOn("#tile-unmatched");
        assertThat(getRowValues("#result-unmatched", 0)).containsExactly("099999-00001", "1", "100%", "1.0");
        clickOn("Show rows");
        waitForCell(ROW_TABLE_QUERY, 0, "-20.0 °C");
        clickOn("#tile-matched");
        waitForText("of 6 found among 7");
        clickOn("#tile-time");
        assertThat(getRowValues("#result-counters", 1)).startsWith("Rows read", "8");
        setFieldText("#counter-search", "SPILLED_REC");
        assertThat(getRowValues("#result-counters", 1).get(2)).contains("needed no sort");
        clickOn("#tab-log");
        waitForText("A line of the log");
    }

    private void joinAndReplaceResult(String weatherContent) {
        Path resultDirectory = ResultFixtures.runJoin(tempDirectory, weatherContent, ResultFixtures.STATIONS);
        interact(() -> page.openResult(resultDirectory.toString(), null));
        waitForText(resultDirectory.toString());
        waitForText("Tynset");
    }

    @Test
    void resetsStateWhenAnotherResultIsOpened() {
        joinAndOpenResult(ResultFixtures.WEATHER);
        clickOn("temperature").clickOn("#result-raw");
        selectItem("#result-unit-system", UnitSystem.IMPERIAL);
        addCondition("time", Operator.AT_LEAST, "1950");
        setFieldText("#result-search", "Sihc");
        setFieldText("#result-go-to", "2");
        waitForText("of 3 found among 7");
        hideColumn("id");
        clickOn("#tile-unmatched");
        waitForText("099999-00001");

        joinAndReplaceResult(ResultFixtures.generateWeatherRows(5));

        assertThat(getRowValues(ROW_TABLE_QUERY, 1))
                .containsExactly("2", "012650-99999", "Tynset", "1950-01-01 00:01", "0.1 °C");
        assertThat(callOnFxThread(this::getVisibleTexts))
                .contains("Rows 1–5 of 5")
                .containsSubsequence("Matched", "100%", "5")
                .doesNotContain("14.3%", "0%", "Sihc", "time >= 1950", "Clear filters");
        assertThat(lookup("#result-go-to").queryAs(TextField.class).getText()).isEmpty();
        setFieldText("#result-search", "Tyn");
        waitForText("of 2 found among 5");
        clickOn("#tile-unmatched");
        assertThat(callOnFxThread(this::getVisibleTexts)).doesNotContain("099999-00001");
    }

    @Test
    void displaysErrorWhenResultCannotBeOpened() throws IOException {
        Files.writeString(tempDirectory.resolve("_report.json"), "{\"format\": 99}");
        openResult(tempDirectory);

        waitForText("was written by a newer MapJoin");
    }
}
