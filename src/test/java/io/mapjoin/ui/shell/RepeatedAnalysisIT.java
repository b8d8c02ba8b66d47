package io.mapjoin.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.CliFixture;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tests that a job keeps an analysis from the window, and repeats it on other files. */
class RepeatedAnalysisIT extends AbstractStudioTest {
    private static final String STATIONS = """
            Stations_id von_datum bis_datum Stationshoehe geoBreite geoLaenge Stationsname Bundesland
            ----------- --------- --------- ------------- --------- --------- ----------------------------------------- ----------
            00071 19500101 20201231            640     48.2000    8.9000 Erlenhof                                 Bayern
            00072 19500101 20201231             35     53.1000   10.4000 Birkenau                                 Hamburg
            """;

    private CliFixture fixture;
    private String firstWeatherFile;
    private String secondWeatherFile;

    @BeforeEach
    void writeInputs() {
        fixture = new CliFixture(tempDirectory);
        fixture.writeFile("data/stations.txt", STATIONS);
        firstWeatherFile =
                writeDailyFile(71, "19991231 9.0", "20000101 1.5", "20000102 2.5", "20000103 -999", "20000201 6.5");
        secondWeatherFile = writeDailyFile(72, "19990601 8.0", "20000601 10.5", "20000602 12.0", "20000701 0.5");
    }

    /** Writes a DWD daily file. Each of {@code days} is a date and its sunshine hours. */
    private String writeDailyFile(int stationId, String... days) {
        return fixture.writeFile(
                "data/daily_" + stationId + ".txt",
                Stream.of(days)
                        .map(day -> "%11d;%s;    5;   0.0;%8s;   4.5;eor\n"
                                .formatted(stationId, day.substring(0, 8), day.substring(9)))
                        .collect(Collectors.joining("", "STATIONS_ID;MESS_DATUM;QN_4; RSK; SDK; TMK;eor\n", "")));
    }

    private void addCondition(String buttonQuery, String variableName, String operator, String value) {
        clickWhenEnabled(buttonQuery);
        chooseVariable("#condition-variable", variableName);
        selectComboBoxItem("#condition-operator", operator);
        setFieldText("#condition-value", value);
        clickWhenEnabled("#condition-apply");
    }

    private void chooseVariable(String searchFieldQuery, String variableName) {
        setFieldText(searchFieldQuery, variableName);
        waitUntil(() ->
                !lookup(searchFieldQuery + "-list").queryListView().getItems().isEmpty());
        type(KeyCode.ENTER);
    }

    /** Returns the month and the sum of each row of the exported summary {@code fileName}. */
    private List<String> readMonthlySums(String fileName) throws IOException {
        List<String> lines = Files.readAllLines(tempDirectory.resolve(fileName));
        assertThat(lines.get(0)).contains("STATIONS_ID,name,month,SDK_sum,");
        return lines.stream()
                .skip(1)
                .map(line -> String.join(" ", List.of(line.split(",", -1)).subList(1, 4)))
                .toList();
    }

    @Test
    void savedJobRepeatsMonthlySunshineOnAnotherFile() throws IOException {
        openWindow(null);
        chooseFiles("#weather-choose", firstWeatherFile, fixture.resolvePath("data/stations.txt"));
        clickWhenEnabled("#runButton");
        waitForResult("5", "5", "0", "0");

        addCondition("#result-filter-add", "time", "is in", "2000");
        clickWhenEnabled("#result-variable");
        chooseVariable("#variable-search", "SDK");
        clickWhenEnabled("#tab-summary");
        waitForText("2000-02");
        clickWhenEnabled("#summary-export");
        setFieldText("#export-file", fixture.resolvePath("data/sunshine.csv"));
        clickWhenEnabled("#export-go");
        waitForText("Exported 2 rows");
        clickWhenEnabled("Close");
        Path jobFile = tempDirectory.resolve("data/sunshine.mapjoin");
        queuePaths(jobFile.toString());
        fireMenuItem("Save as…");
        waitUntil(() -> Files.exists(jobFile));

        CliFixture.CommandResult result = fixture.runCommand("run", jobFile.toString(), "--weather", secondWeatherFile);

        assertThat(result.exitCode()).as(result.stderr()).isZero();
        assertThat(readMonthlySums("data/sunshine.csv"))
                .containsExactly("Erlenhof 2000-01 4.0", "Erlenhof 2000-02 6.5");
        assertThat(readMonthlySums("data/sunshine-daily_72.csv"))
                .containsExactly("Birkenau 2000-06 22.5", "Birkenau 2000-07 0.5");
        clickWhenEnabled("Edit job");
        waitForText("Summary: sum:SDK by station, month");
        waitForText("4 of 5 sampled rows pass");
    }

    @Test
    void openedJobAsksBeforeReplacingItsExportAndRestoresItsSummary() throws IOException {
        Path existingFile = Path.of(fixture.writeFile("data/sunshine.csv", "original"));
        openWindow(fixture.writeFile("data/sunshine.mapjoin", """
                {"format": 2, "weather": ["daily_71.txt"], "stations": "stations.txt", "overwrite": true,
                 "where": ["height > 5"], "export": "sunshine.csv", "by": ["station", "month"], "stat": ["sum:SDK"]}"""));
        waitForText("refers to the unknown column \"height\"");
        assertThat(callOnFxThread(() -> lookup("#runButton").query().isDisabled()))
                .isTrue();
        clickWhenEnabled("#job-conditions .remove");
        addCondition("#filterButton", "SDK", "is greater than", "2");
        waitForText("3 of 5 sampled rows pass");
        clickWhenEnabled("#format-parquet");

        clickWhenEnabled("#runButton");
        clickWhenEnabled("Keep both");
        waitForResult("5", "5", "0", "0");
        clickWhenEnabled("#tab-summary");
        waitForText("1999-12");

        assertThat(existingFile).hasContent("original");
        assertThat(readMonthlySums("data/sunshine-2.csv"))
                .containsExactly("Erlenhof 1999-12 9.0", "Erlenhof 2000-01 2.5", "Erlenhof 2000-02 6.5");
        assertThat(tempDirectory.resolve("data/daily_71-joined/part-m-00000.parquet"))
                .exists();
    }
}
