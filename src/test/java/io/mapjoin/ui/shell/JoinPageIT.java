package io.mapjoin.ui.shell;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.JobFile;
import io.mapjoin.config.PropertyApprovals;
import io.mapjoin.input.CliFixture;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.Node;
import javafx.scene.input.Clipboard;
import javafx.scene.input.KeyCode;
import javafx.scene.paint.Color;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JoinPageIT extends AbstractStudioTest {
    private static final String JOINED_TABLE_QUERY = "#joined-table";

    private CliFixture fixture;

    @BeforeEach
    void createFixture() {
        fixture = new CliFixture(tempDirectory);
    }

    private void openWindowWithInputs(String weatherFile, String stationsFile) {
        openWindow(null);
        chooseFiles("#weather-choose", weatherFile);
        chooseFiles("#stations-choose", stationsFile);
    }

    private void closePopover() {
        type(KeyCode.ESCAPE);
        waitUntil(() -> lookup(".popover-box").tryQuery().isEmpty());
    }

    private void clickHeader(String tableQuery, String columnName) {
        clickOn(callOnFxThread(() ->
                lookup(tableQuery).lookup(".column-header").lookup(columnName).<Node>query()));
    }

    @Test
    void runsSampleInTwoClicksAndSwitchesLanguage() {
        openWindow(null);
        clickWhenEnabled("#try-sample");
        waitForRow(JOINED_TABLE_QUERY, 0, "100000-99999", "ALDER BAY", "202001011200", "68");
        assertThat(callOnFxThread(this::getVisibleTexts)).contains("98.8%");
        clickWhenEnabled("#unmatchedDetailsLink");
        waitForText("999000-99999");
        closePopover();

        clickWhenEnabled("#runButton");
        waitForResult("14,640", "14,459", "173", "8");
        waitForRow("#result-rows", 0, "1", "100000-99999", "ALDER BAY", "2020-01-01 12:00", "6.8 °C");
        assertThat(tempDirectory.resolve("home/results/weather-joined/_SUCCESS"))
                .exists();

        fireMenuItem("简体中文");
        waitForText("已读取行数");
        waitForResult("14,640", "14,459", "173", "8");
        clickWhenEnabled("#page-join");
        waitForText("其余的为什么不匹配？");
        waitUntil(() -> getNodeText("#outputField").endsWith("weather-joined-2"));
    }

    /** The base class fails the test if a CSS value cannot be resolved. */
    @Test
    void appliesThemeChangeToDetachedNodes() {
        openWindow(null);
        clickWhenEnabled("#try-sample");
        waitForText("ALDER BAY");
        Color lightThemeTextColor = (Color)
                callOnFxThread(() -> lookup("#matchRatioLabel").queryLabeled().getTextFill());
        clickWhenEnabled("#runButton");
        waitForResult("14,640", "14,459", "173", "8");
        fireMenuItem("New job");
        clickWhenEnabled("#themeButton");
        clickWhenEnabled("#page-result");
        waitForText("6.8 °C");
        fireMenuItem("Try the sample");
        waitForText("98.8%");

        Color darkThemeTextColor = (Color)
                callOnFxThread(() -> lookup("#matchRatioLabel").queryLabeled().getTextFill());
        assertThat(lightThemeTextColor.getBrightness()).isLessThan(0.3);
        assertThat(darkThemeTextColor.getBrightness()).isGreaterThan(0.7);
    }

    @Test
    void modalDialogBlocksMaximizedWindow() {
        openWindow(null);
        interact(() -> stage.setMaximized(true));
        fireMenuItem("About MapJoin Studio");
        waitForText("Built on Apache Hadoop");

        clickWhenEnabled("#page-runs");
        assertThat(callOnFxThread(this::getVisibleTexts))
                .contains("Drop the weather here")
                .doesNotContain("No runs yet");

        interact(callOnFxThread(() -> lookup(".button-bar").lookup("Close").queryButton())::fire);
        clickWhenEnabled("#page-runs");
        waitForText("No runs yet");
    }

    @Test
    void headerClickChangesKey() {
        openWindowWithInputs(
                fixture.writeFile(
                        "weather.csv", "station,nearby,date,temperature\nA1,B2,2020-01-01,5\nB2,C3,2020-01-02,7\n"),
                fixture.writeFile("stations.csv", "station,name,height\nA1,Alder,10\nB2,Birch,20\n"));
        waitForRow(JOINED_TABLE_QUERY, 0, "A1", "Alder", "B2", "2020-01-01", "5");

        clickHeader("#weather-table", "nearby");
        waitForRow(JOINED_TABLE_QUERY, 0, "B2", "Birch", "A1", "2020-01-01", "5");
        clickWhenEnabled("#stationColumnsButton");
        waitForText("None");
        clickOn(callOnFxThread(() ->
                lookup(".check-list").lookup("height").lookup(".check-box").<Node>query()));
        waitForRow(JOINED_TABLE_QUERY, 0, "B2", "Birch", "20", "A1", "2020-01-01", "5");
        closePopover();
        clickWhenEnabled("#keep-matched");
        clickWhenEnabled("#runButton");

        waitForResult("2", "1", "1", "0");
        assertThat(tempDirectory.resolve("weather-joined/part-m-00000")).hasContent("B2\tBirch\t20\tA1\t2020-01-01\t5");
    }

    @Test
    void encodingErrorFocusesEncodingOption() {
        openWindowWithInputs(
                fixture.writeFile("weather.tsv", JobFixtures.WEATHER),
                fixture.writeFile(
                        "stations.tsv", "011990-99999\t北京\n012650-99999\t上海\n".getBytes(Charset.forName("GBK"))));
        waitForText("is not UTF-8 text at line 1. Choose its encoding");
        assertThat(callOnFxThread(() -> stage.getScene().getFocusOwner().getId()))
                .isEqualTo("stations-encoding");
        assertThat(callOnFxThread(() -> lookup("#runButton").query().isDisabled()))
                .isTrue();

        selectComboBoxItem("#stations-encoding", "GBK");
        waitForRow(JOINED_TABLE_QUERY, 0, "012650-99999", "上海", "194903241200", "111");
        clickWhenEnabled("#runButton");

        waitForRow("#result-rows", 1, "2", "011990-99999", "北京", "1950-05-15 07:00", "0.0 °C");
    }

    @Test
    void ambiguousQuoteFocusesQuotesOption() {
        openWindow(null);
        chooseFiles("#stations-choose", fixture.writeFile("stations.csv", "station,name\nA1,Alder\nB2,Birch\n"));
        chooseFiles(
                "#weather-choose",
                fixture.writeFile(
                        "weather.csv",
                        "station,date,note\nA1,2020-01-01,\"wet\nB2,2020-01-02,dry\nA1,2020-01-03,snow 2\"\n"));
        waitForText("has an ambiguous quote at line 2");
        waitUntil(() -> "weather-quotes".equals(stage.getScene().getFocusOwner().getId()));
        selectComboBoxItem("#weather-quotes", "No: plain characters");
        waitForRow(JOINED_TABLE_QUERY, 1, "B2", "Birch", "2020-01-02", "dry");
        clickWhenEnabled("#runButton");
        waitForResult("3", "3", "0", "0");
    }

    @Test
    void ambiguousKeyOffersEachAlternativeWithJoinedRows() {
        openWindowWithInputs(
                fixture.writeFile("weather.csv", "plot_id,unit_id,temp\n3,1,1.5\n3,2,2.5\n2,1,3.5\n"),
                fixture.writeFile("stations.csv", "id,name\n1,Alder\n2,Birch\n3,Cedar\n"));
        waitForRow("#key-alternative-0", 0, "3", "Cedar", "1", "1.5");
        waitForRow("#key-alternative-1", 0, "1", "Alder", "3", "1.5");
        assertThat(callOnFxThread(() -> lookup("#runButton").query().isDisabled()))
                .isTrue();
        clickWhenEnabled("Use unit_id = id");
        waitForRow(JOINED_TABLE_QUERY, 1, "2", "Birch", "3", "2.5");
        clickWhenEnabled("#runButton");
        waitForResult("3", "3", "0", "0");
    }

    @Test
    void swapsReversedInputsAndResolvesDuplicateKey() {
        openWindowWithInputs(
                fixture.writeFile("stations.tsv", JobFixtures.STATIONS + "012650-99999\tHansmoen\n"),
                fixture.writeFile("weather.tsv", JobFixtures.WEATHER));
        clickWhenEnabled("Swap the inputs");
        clickWhenEnabled("Use the last");

        waitForRow(JOINED_TABLE_QUERY, 0, "012650-99999", "Hansmoen", "194903241200", "111");
        assertThat(callOnFxThread(() -> getNodeText("#outputField"))).isEqualTo(fixture.resolvePath("weather-joined"));
    }

    @Test
    void assignsSelectedFilesToInputs() {
        openWindow(null);
        chooseFiles(
                "#weather-choose",
                fixture.writeFile("a.txt", JobFixtures.STATIONS),
                fixture.writeFile("b.txt", JobFixtures.WEATHER));

        waitForRow(JOINED_TABLE_QUERY, 1, "011990-99999", "Sihccajavri", "195005150700", "0");
        clickWhenEnabled("#stations-raw");
        waitForText("011990-99999 → Sihccajavri");
    }

    @Test
    void reopensAndRerunsSavedJob() throws IOException {
        openWindowWithInputs(
                fixture.writeFile("first/weather.tsv", JobFixtures.WEATHER),
                fixture.writeFile("first/stations.tsv", JobFixtures.STATIONS));
        clickWhenEnabled("#keep-matched");
        clickWhenEnabled("#sortCheckBox");
        chooseFiles("#save-job", fixture.resolvePath("first/nordic"));
        waitUntil(() -> stage.getTitle().equals("nordic.mapjoin – MapJoin Studio"));
        clickWhenEnabled("#runButton");
        waitForResult("3", "2", "1", "0");
        clickWhenEnabled("#page-join");
        clickWhenEnabled("#sortCheckBox");
        fireMenuItem("Quit");
        waitForText("Save the changes to nordic.mapjoin?");
        clickWhenEnabled("Don't save");
        waitUntil(() -> !stage.isShowing());
        closeWindow();
        Files.move(tempDirectory.resolve("first"), tempDirectory.resolve("moved"));

        openWindow(fixture.resolvePath("moved/nordic.mapjoin"));
        clickWhenEnabled("#runButton");
        waitForRow("#result-rows", 0, "1", "011990-99999", "Sihccajavri", "1950-05-15 07:00", "0.0 °C");
        clickWhenEnabled("#page-runs");
        waitForText("Saved in " + fixture.resolvePath("moved/weather-joined-2"));
        waitUntil(() -> lookup("#runs-table").query().equals(stage.getScene().getFocusOwner()));
        clickWhenEnabled("#runs-rerun");
        waitUntil(() -> getNodeText(".location").equals(fixture.resolvePath("moved/weather-joined-3")));
        waitForResult("3", "2", "1", "0");

        assertThat(tempDirectory.resolve("moved/weather-joined-3/part-r-00000")).exists();
        clickWhenEnabled("#page-join");
        setFieldText("#outputField", "weather-joined");
        clickWhenEnabled("Replace it");
        fireMenuItem("Copy as command");
        assertThat(callOnFxThread(() -> Clipboard.getSystemClipboard().getString()))
                .startsWith("mapjoin --join inner --sort --overwrite ")
                .contains(fixture.resolvePath("moved/weather-joined"));
    }

    @Test
    void untrustedPropertiesRequireConsentOnce() {
        String jobFile = JobFixtures.createSmallJob(fixture, ", \"properties\": {\"mapreduce.job.name\": \"theirs\"}");
        openWindow(jobFile);
        waitForText("mapreduce.job.name = theirs");
        clickWhenEnabled("Open without them");
        waitForRow(JOINED_TABLE_QUERY, 0, "012650-99999", "Tynset", "194903241200", "111");
        assertThat(callOnFxThread(() -> getNodeText("#advancedButton"))).isEqualTo("Advanced…");

        chooseFiles("#open-job", jobFile);
        clickWhenEnabled("Accept and open");
        clickWhenEnabled("Advanced (changed)…");
        waitUntil(() -> getNodeText("#advanced-properties").equals("mapreduce.job.name=theirs"));
        setFieldText("#advanced-threads", "many");
        waitForText("Threads must be an integer from 1 to 1,024.");
        clickWhenEnabled("Cancel");

        executor.awaitWrites();
        assertThat(PropertyApprovals.findUnapprovedSettings(JobFile.read(Path.of(jobFile))))
                .isEmpty();
    }

    @Test
    void backsUpCorruptSettingsAndPreservesNewerHistory() {
        fixture.writeFile("home/settings.json", "{\"format\": 1, \"dark\": tr");
        String newerFormatJson = "{\"format\": 3, \"runs\": []}";
        Path historyFile = Path.of(fixture.writeFile("home/history.json", newerFormatJson));
        openWindow(JobFixtures.createSmallJob(fixture, ""));
        waitForText("settings.json was corrupt. It was renamed to settings.json.damaged-");

        clickWhenEnabled("#runButton");
        waitForResult("3", "2", "1", "0");
        clickWhenEnabled("#page-runs");

        waitForText("was written by a newer MapJoin");
        assertThat(historyFile).hasContent(newerFormatJson);
    }
}
