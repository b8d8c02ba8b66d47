package io.mapjoin.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.CliFixture;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.CommandLineFormatter;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.LookupSpec;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.util.JsonStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PersistenceTest {
    private static final int RUNS_PER_PROCESS = 40;

    @TempDir
    Path directory;

    private CliFixture cli;
    private final List<Message> corruptFileWarnings = new ArrayList<>();

    @BeforeEach
    void setHomeProperty() throws IOException {
        directory = directory.toRealPath();
        cli = new CliFixture(directory);
        System.setProperty(AppDirectories.HOME_PROPERTY, directory.toString());
    }

    @AfterEach
    void clearHomeProperty() {
        System.clearProperty(AppDirectories.HOME_PROPERTY);
    }

    private Path copyFixture(String name) throws IOException {
        return copyFixture(1, name);
    }

    private Path copyFixture(int formatVersion, String name) throws IOException {
        try (InputStream in = getClass().getResourceAsStream("format-" + formatVersion + "/" + name)) {
            return Path.of(cli.writeFile(name, in.readAllBytes()));
        }
    }

    @Test
    void formatOneJobFileRoundTrips() throws IOException {
        JobSpec job = JobFile.read(copyFixture("job.mapjoin"));

        InputSpec input = new InputSpec(
                List.of(cli.resolvePath("data/1901.csv"), "hdfs://namenode:8020/weather"),
                cli.resolvePath("data/stations.txt"),
                new ReadOptions(
                        "table", Separator.SEMICOLON, true, 2, "GBK", List.of("USAF", "WBAN"), List.of("date"), null),
                new ReadOptions(null, null, null, null, null, List.of(), List.of("all"), null),
                DuplicateKeyPolicy.LAST,
                true,
                List.of(),
                Map.of(),
                LookupSpec.NONE);
        assertThat(job)
                .isEqualTo(new JobSpec(
                        input,
                        cli.resolvePath("joined"),
                        JoinType.INNER,
                        true,
                        95.0,
                        true,
                        "campus",
                        Map.of("mapreduce.job.queuename", "climate"),
                        PartFormat.TSV,
                        AnalysisSpec.NONE));
        JobFile.write(directory.resolve("jobs/copy.mapjoin"), job);
        assertThat(directory.resolve("jobs/copy.mapjoin")).content().contains("\"stations\": \"../data/stations.txt\"");
        assertThat(JobFile.read(directory.resolve("jobs/copy.mapjoin"))).isEqualTo(job);
    }

    /** Creates the job of the format-2 fixtures, with {@code pathMapper} applied to its relative paths. */
    private static JobSpec createFormatTwoJob(UnaryOperator<String> pathMapper) {
        return JobSpec.of(InputSpec.of(List.of("data/1901.csv"), "data/stations.txt"), "joined").toBuilder()
                .set(JobOptions.OUTPUT_FORMAT, PartFormat.PARQUET)
                .set(JobOptions.CONDITIONS, List.of("CTRY in FI,SW", "rain >= 25"))
                .set(JobOptions.COLUMN_UNITS, Map.of("rain", "in"))
                .setLookup(new LookupSpec(
                        List.of("from", "to"),
                        List.of("data/countries.csv"),
                        List.of("CTRY=code"),
                        "data/farms.csv",
                        List.of("Orchard,61.5,23.9"),
                        2,
                        50.0))
                .build()
                .withAnalysis(new AnalysisSpec(
                        "tables/monthly.xlsx",
                        UnitSystem.METRIC,
                        false,
                        List.of("station", "month"),
                        List.of("sum:rain"),
                        80.0))
                .withAllPaths(pathMapper);
    }

    @Test
    void formatTwoJobFileRoundTripsWithRelativeExportPath() throws IOException {
        JobSpec job = JobFile.read(copyFixture(2, "job.mapjoin"));
        Path copy = directory.resolve("jobs/copy.mapjoin");
        JobFile.write(copy, job);

        assertThat(job.analysis().exportFile()).isEqualTo(cli.resolvePath("tables/monthly.xlsx"));
        assertThat(job).isEqualTo(createFormatTwoJob(cli::resolvePath));
        assertThat(copy).content().contains("\"format\": 2", "\"export\": \"../tables/monthly.xlsx\"");
        assertThat(copy).content().contains("\"../data/countries.csv\"", "\"../data/farms.csv\"");
        assertThat(JobFile.read(copy)).isEqualTo(job);
    }

    @Test
    void readsFormatTwoHistory() throws IOException {
        copyFixture(2, "history.json");

        assertThat(RunHistory.createStore(corruptFileWarnings::add).read().runs())
                .extracting(RunHistory.Run::job, RunHistory.Run::rowCounts)
                .containsExactly(
                        tuple(createFormatTwoJob(path -> "/jobs/" + path), new RowCounts(10, 7, 1, 2, 1, 4, 5, 0)));
    }

    @Test
    void updateUpgradesFormatOneHistoryAndKeepsItsRuns() throws IOException {
        Path file = copyFixture("history.json");
        JsonStore<RunHistory> store = RunHistory.createStore(corruptFileWarnings::add);
        RunHistory originalHistory = store.read();

        store.update(history -> history);

        assertThat(file).content().contains("\"format\": 2");
        assertThat(store.read()).isEqualTo(originalHistory);
    }

    @Test
    void readsFormatOneHistoryAndSettings() throws IOException {
        copyFixture("history.json");
        copyFixture("settings.json");

        JobSpec job = JobSpec.of(InputSpec.of(List.of("/data/1901.gz"), "/data/isd-history.csv"), "/data/1901-joined");
        assertThat(RunHistory.createStore(corruptFileWarnings::add).read().runs())
                .containsExactly(new RunHistory.Run(
                        1_767_225_600_000L,
                        1200,
                        job,
                        RunHistory.Status.DONE,
                        new RowCounts(10, 7, 1, 2, 1, 9, 0, 0),
                        null));
        assertThat(UserSettings.createStore(corruptFileWarnings::add).read())
                .isEqualTo(new UserSettings(
                        true,
                        "zh-CN",
                        new UserSettings.WindowBounds(10, 20, 1280, 720, true),
                        2048,
                        Map.of(
                                UserSettings.RecentListType.WEATHER,
                                List.of("/data/1901.gz"),
                                UserSettings.RecentListType.JOBS,
                                List.of("/data/1901.mapjoin"))));
    }

    @Test
    void formatOneApprovalRemainsValid() throws IOException {
        copyFixture("accepted.json");
        JobSpec job = JobSpec.of(InputSpec.of(List.of("weather"), "stations"), "out");

        assertThat(PropertyApprovals.findUnapprovedSettings(
                        job.withProperties(Map.of("mapreduce.map.java.opts", "-Xmx2g"))))
                .isEmpty();
        assertThat(PropertyApprovals.findUnapprovedSettings(
                        job.withProperties(Map.of("mapreduce.map.java.opts", "-Xmx3g"))))
                .containsExactly("mapreduce.map.java.opts = -Xmx3g");
    }

    @Test
    void newerFormatFailsWithoutModifyingFiles() {
        String newerFormatJson = "{\"format\": 3, \"runs\": \"elsewhere\"}";
        List<Path> paths = Stream.of("job.mapjoin", "history.json", "settings.json")
                .map(name -> Path.of(cli.writeFile(name, newerFormatJson)))
                .toList();
        JobSpec job = JobSpec.of(InputSpec.of(List.of("weather"), "stations"), "out");

        for (Runnable operation : List.<Runnable>of(
                () -> JobFile.read(paths.get(0)),
                () -> JobFile.write(paths.get(0), job),
                () -> RunHistory.createStore(corruptFileWarnings::add).read(),
                () -> RunHistory.createStore(corruptFileWarnings::add).update(history -> history),
                () -> UserSettings.createStore(corruptFileWarnings::add).read(),
                () -> UserSettings.createStore(corruptFileWarnings::add).update(settings -> settings))) {
            assertThatThrownBy(operation::run)
                    .hasMessageContaining("newer MapJoin (format 3; this version reads format ");
        }
        assertThat(paths).allSatisfy(path -> assertThat(path).hasContent(newerFormatJson));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{\"format\": 1, \"runs\": [",
                "[]",
                "{\"format\": 1, \"runs\": [{}]}",
                "{\"format\": 1, \"runs\": [null]}"
            })
    void backsUpCorruptHistoryFile(String corruptJson) {
        cli.writeFile("history.json", corruptJson);

        assertThat(RunHistory.createStore(corruptFileWarnings::add)
                        .update(history -> history.withRun(createRun(1)))
                        .runs())
                .hasSize(1);

        assertThat(corruptFileWarnings).hasSize(1);
        assertThat(directory.resolve(
                        corruptFileWarnings.get(0).arguments().get(1).toString()))
                .hasContent(corruptJson);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"format": 1, "weather": ["w"], "stations": "s", "sorted": true}  | its entry "sorted" is unknown
            {"format": 1, "weather": ["w"], "stations": "s", "join": "outer"} | its entry "join"
            {"format": 1, "weather": ["w"], "stations": "s", "minMatched": 101} | its entry "minMatched"
            {"format": 1, "weather": ["w"], "stations": "s", "weatherOptions": {"skip": -1}} | its entry "skip"
            {"format": 1, "weather": ["w"], "stations": "s", "weatherOptions": {"skipp": 1}} | "weatherOptions.skipp"
            {"format": 1, "weather": ["w"], "stations": "s", "stationOptions": {"skip": "x"}} | "stationOptions.skip"
            {"format": 1, "weather": ["w"], "stations": "s", "stationOptions": "x"} | its entry "stationOptions"
            {"format": 1, "weather": ["w"], "stations": "s", "properties": {"a": null}} | its entry "properties"
            {"format": 2, "weather": ["w"], "stations": "s", "where": [null]} | its entry "where"
            {"format": 2, "weather": ["w"], "stations": "s", "columnUnits": {"a": null}} | its entry "columnUnits"
            {"format": 2, "weather": ["w"], "stations": "s", "export": "hdfs://h/a.csv"} | its entry "export"
            {"format": 1, "weather": ["w"]}                                   | does not specify both
            {"format": 1, "weather": ["C:\\weather"]}                         | line 1 is not valid JSON
            {"weather": ["w"], "stations": "s"}                               | format number
            """)
    void reportsInvalidJobFileEntry(String json, String expectedMessage) {
        assertThat(cli.runCommand("run", cli.writeFile("job.mapjoin", json)).getValidationError())
                .contains(expectedMessage);
    }

    @Test
    void runRequiresApprovalOfUntrustedProperties() {
        cli.writeFile("weather.tsv", "011990-99999\t195005150700\t0\n");
        cli.writeFile("stations.tsv", "011990-99999\tSihccajavri\n");
        String job = cli.writeFile("job.mapjoin", """
                {"format": 1, "weather": ["weather.tsv"], "stations": "stations.tsv", "output": "result",
                 "properties": {"mapreduce.job.name": "one\\u001b[2K", "mapreduce.job.reduces": "1"}}""");

        assertThat(cli.runCommand("run", job).getValidationError())
                .contains("mapreduce.job.name = one?[2K", "--accept-properties")
                .doesNotContain("reduces");
        cli.writeFile("job.mapjoin", """
                {"format": 1, "weather": ["weather.tsv"], "stations": "stations.tsv", "output": "result", "cluster": "."}""");
        assertThat(cli.runCommand("run", job).getValidationError())
                .contains("cluster settings from the directory " + directory);
        cli.writeFile("job.mapjoin", """
                {"format": 1, "weather": ["weather.tsv"], "stations": "stations.tsv", "output": "result",
                 "properties": {"mapreduce.job.name": "theirs"}}""");
        assertThat(cli.runCommand("run", "--accept-properties", job).readRows())
                .containsExactly("011990-99999\tSihccajavri\t195005150700\t0");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void formattedCommandRoundTripsThroughShell() throws Exception {
        String specialCharacterPath = "/data/Zoë's \"files\" $HOME `id` *; a\\b";
        JobSpec job = JobSpec.of(InputSpec.of(List.of(specialCharacterPath), "/data/s.csv"), "/data/out put");
        String script = "mapjoin() { printf '%s\\n' \"$@\"; }; "
                + CommandLineFormatter.formatCommand(job, CommandLineFormatter.Shell.POSIX);

        assertThat(new ProcessBuilder("sh", "-c", script)
                        .start()
                        .inputReader(UTF_8)
                        .lines())
                .containsExactly(specialCharacterPath, "/data/s.csv", "/data/out put");
        assertThat(CommandLineFormatter.formatCommand(
                        JobSpec.of(InputSpec.of(List.of("/Zoë's $x"), "/s"), "/o"),
                        CommandLineFormatter.Shell.POWERSHELL))
                .isEqualTo("mapjoin '/Zoë''s $x' /s /o");
    }

    @Test
    void concurrentProcessesLoseNoHistoryEntries() throws Exception {
        List<Process> processes = List.of(
                JvmLauncher.start(HistoryWriterMain.class, directory, directory, "0"),
                JvmLauncher.start(HistoryWriterMain.class, directory, directory, String.valueOf(RUNS_PER_PROCESS)));
        for (Process process : processes) {
            assertThat(process.inputReader().lines().anyMatch("ready"::equals)).isTrue();
        }
        for (Process process : processes) {
            process.getOutputStream().close();
        }
        for (Process process : processes) {
            assertThat(process.waitFor(3, TimeUnit.MINUTES)).isTrue();
        }

        assertThat(RunHistory.createStore(corruptFileWarnings::add).read().runs())
                .extracting(RunHistory.Run::startedAtMillis)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, 2 * RUNS_PER_PROCESS).boxed().toList());
    }

    private static RunHistory.Run createRun(long startMillis) {
        JobSpec job = JobSpec.of(InputSpec.of(List.of("weather"), "stations"), "out");
        return new RunHistory.Run(startMillis, 1, job, RunHistory.Status.DONE, RowCounts.ZERO, null);
    }

    /** Waits for EOF on standard input, then adds runs to the history as the GUI does. */
    static final class HistoryWriterMain {
        public static void main(String[] arguments) throws IOException {
            JsonStore<RunHistory> store = RunHistory.createStore(System.out::println);
            store.update(history -> history);
            System.out.println("ready");
            System.in.readAllBytes();
            long firstStartMillis = Long.parseLong(arguments[0]);
            LongStream.range(firstStartMillis, firstStartMillis + RUNS_PER_PROCESS)
                    .forEach(startMillis -> store.update(history -> history.withRun(createRun(startMillis))));
        }
    }
}
