package io.mapjoin.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.CliFixture;
import io.mapjoin.input.CliFixture.CommandResult;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tests the conditions and the export of a job, on the command line and in {@code mapjoin run}. */
class JobExportTest {
    private static final String HEADER = "id,name,date,rain";
    private static final String WEATHER = "id,date,rain\nA1,2020-01-01,5.5\nB2,2020-01-02,7.5\nB2,2020-02-01,2.5\n";
    private static final String STATIONS = "id,name,country\nA1,Alder,FI\nB2,Birch,NO\n";

    @TempDir
    Path directory;

    private CliFixture cli;
    private String weatherFile;
    private String stationFile;

    @BeforeEach
    void writeInputs() {
        cli = new CliFixture(directory);
        weatherFile = cli.writeFile("2020.csv", WEATHER);
        stationFile = cli.writeFile("stations.csv", STATIONS);
    }

    private List<String> readLines(String fileName) throws IOException {
        return Files.readString(directory.resolve(fileName))
                .replace("\uFEFF", "")
                .lines()
                .toList();
    }

    private String writeJobFile(String extraEntries) {
        return cli.writeFile("rain.mapjoin", """
                {"format": 2, "weather": ["2020.csv"], "stations": "stations.csv", "output": "2020-joined",
                 "where": ["country = NO"], %s}""".formatted(extraEntries));
    }

    private CommandResult runSuccessfully(String... arguments) {
        CommandResult result = cli.runCommand(arguments);
        assertThat(result.exitCode()).as(result.stderr()).isZero();
        return result;
    }

    @Test
    void exportsFilteredRowsAfterJoin() throws IOException {
        CommandResult result = cli.runJoin(
                "--where", "country in NO,SE", "--export", cli.resolvePath("rain.csv"), weatherFile, stationFile);

        assertThat(result.stdout()).contains("1 rows did not satisfy the conditions", "Exported 2 rows to ");
        assertThat(readLines("rain.csv")).containsExactly(HEADER, "B2,Birch,2020-01-02,7.5", "B2,Birch,2020-02-01,2.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rain.doc         | --sort                  | .xlsx
            missing/rain.csv | --sort                  | missing
            2020.csv         | --overwrite             | 2020.csv
            rain.csv         | --by month              | no statistic
            rain.csv         | --stat sum:snow         | snow
            rain.csv         | --by week --stat sum:rain | week
            rain.csv         | --pivot                 | element
            rain.geojson     | --sort                  | latitude
            rain.csv         | --pivot --stat sum:rain | either a pivot or a summary
            """)
    void invalidExportIsRejectedBeforeJoin(String fileName, String options, String expectedMessage) {
        String[] arguments =
                ArrayUtils.addAll(options.split(" "), "--export", cli.resolvePath(fileName), weatherFile, stationFile);

        assertThat(cli.runJoin(arguments).getValidationError()).contains(expectedMessage);
        assertThat(directory.resolve("2020.csv")).hasContent(WEATHER);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--lookup", "--sites"})
    void exportNeverReplacesFurtherInput(String option) {
        String file = cli.writeFile("further.csv", "country,latitude,longitude\nFI,60,25\n");

        CommandResult result = cli.runJoin("--overwrite", option, file, "--export", file, weatherFile, stationFile);

        assertThat(result.getValidationError()).contains("further.csv", "input");
        assertThat(Path.of(file)).content().startsWith("country,latitude");
    }

    @Test
    void failedExportLeavesResult() {
        // The remark is longer than a cell of a workbook.
        cli.writeFile("2020.csv", "id,date,remark\nA1,2020-01-01,dry\nB2,2020-01-02," + "x".repeat(40_000) + "\n");

        CommandResult result = cli.runJoin("--export", cli.resolvePath("rain.xlsx"), weatherFile, stationFile);

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("is complete, but", "rain.xlsx was not written");
        assertThat(result.outputDirectory().resolve("_SUCCESS")).exists();
        assertThat(directory.resolve("rain.xlsx")).doesNotExist();
    }

    @Test
    void jobFileCannotConsentToReplacingItsExport() throws IOException {
        cli.writeFile("thesis.csv", "original");
        String jobFile = writeJobFile("\"export\": \"thesis.csv\", \"overwrite\": true");

        assertThat(cli.runCommand("run", jobFile).getValidationError()).contains("thesis.csv", "--overwrite");
        assertThat(directory.resolve("2020-joined")).doesNotExist();
        assertThat(directory.resolve("thesis.csv")).hasContent("original");

        runSuccessfully("run", jobFile, "--overwrite");
        assertThat(readLines("thesis.csv")).hasSize(3);
    }

    @Test
    void newWeatherKeepsEarlierOutputAndExportUnlessOverwriting() throws IOException {
        String jobFile = writeJobFile("\"export\": \"rain.csv\"");
        String firstFile = cli.writeFile("new/2021.csv", "id,date,rain\nA1,2021-01-01,1.5\nB2,2021-01-02,3.5\n");
        String secondFile = cli.writeFile("new/2022.csv", "id,date,rain\nB2,2022-01-02,4.5\n");
        runSuccessfully("run", jobFile);

        runSuccessfully("run", jobFile, "--weather", firstFile, "--weather", secondFile);
        runSuccessfully("run", jobFile, "--weather", firstFile);

        assertThat(readLines("rain.csv")).containsExactly(HEADER, "B2,Birch,2020-01-02,7.5", "B2,Birch,2020-02-01,2.5");
        assertThat(readLines("rain-2021.csv"))
                .containsExactly(HEADER, "B2,Birch,2021-01-02,3.5", "B2,Birch,2022-01-02,4.5");
        assertThat(readLines("rain-2021-2.csv")).containsExactly(HEADER, "B2,Birch,2021-01-02,3.5");
        assertThat(List.of("2020-joined", "2021-joined", "2021-joined-2"))
                .allSatisfy(name ->
                        assertThat(directory.resolve(name).resolve("_SUCCESS")).exists());

        runSuccessfully("run", jobFile, "--weather", secondFile, "--overwrite");
        assertThat(readLines("rain.csv")).containsExactly(HEADER, "B2,Birch,2022-01-02,4.5");
    }

    @Test
    void jobFileWithSummaryButNoExportRunsJoin() {
        CommandResult result = runSuccessfully("run", writeJobFile("\"by\": [\"month\"], \"stat\": [\"sum:rain\"]"));

        assertThat(result.stdout()).contains("Wrote 2 rows", "run the job with --export FILE");
    }

    @Test
    void previewObeysConditions() {
        CommandResult result = runSuccessfully("preview", "--where", "country = FI", weatherFile, stationFile);

        assertThat(result.stdout())
                .contains("Conditions: 1 of 3 sampled rows pass", "Alder")
                .containsPattern("country +text")
                .doesNotContain("Birch");
    }
}
