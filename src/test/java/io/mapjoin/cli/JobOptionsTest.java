package io.mapjoin.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.config.JobFile;
import io.mapjoin.engine.format.text.Separator;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.AnalysisSpec;
import io.mapjoin.spec.CommandLineFormatter;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobOption;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.LookupSpec;
import io.mapjoin.spec.ReadOptions;
import io.mapjoin.util.Json;
import io.mapjoin.util.LogCapture;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.lang.reflect.RecordComponent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

/** Tests that the option table covers every component of a job, on the command line and in a job file. */
class JobOptionsTest {
    @TempDir
    Path directory;

    @BeforeEach
    void setHomeProperty() throws IOException {
        directory = directory.toRealPath();
        System.setProperty(AppDirectories.HOME_PROPERTY, directory.toString());
    }

    @AfterEach
    void clearHomeProperty() {
        System.clearProperty(AppDirectories.HOME_PROPERTY);
    }

    /** Creates a job in which no component has its default. The canonical constructors bypass the option table. */
    private JobSpec createFullJob() {
        return new JobSpec(
                new InputSpec(
                        List.of(resolvePath("1901.csv"), "hdfs://localhost:8020/weather"),
                        resolvePath("stations.txt"),
                        new ReadOptions(
                                "table",
                                Separator.WIDE_SPACES,
                                true,
                                2,
                                "GBK",
                                List.of("USAF", "WBAN"),
                                List.of("date"),
                                false),
                        new ReadOptions(
                                "isd-history", Separator.PIPE, false, 0, "UTF-16", List.of("1"), List.of("all"), true),
                        DuplicateKeyPolicy.LAST,
                        true,
                        List.of("temp > 5", "CTRY in FI,SW"),
                        Map.of("temp", "°F", "rain", "in"),
                        new LookupSpec(
                                List.of("begin", "end"),
                                List.of(resolvePath("countries.csv"), resolvePath("a,b.csv")),
                                List.of("CTRY=code"),
                                resolvePath("sites.csv"),
                                List.of("Orchard,61.5,23.9"),
                                2,
                                12.5)),
                resolvePath("joined"),
                JoinType.ANTI,
                true,
                99.5,
                true,
                directory.toString(),
                Map.of("mapreduce.job.queuename", "climate", "mapreduce.map.java.opts", "-Dmode=fast"),
                PartFormat.PARQUET,
                new AnalysisSpec(
                        resolvePath("monthly.xlsx"),
                        UnitSystem.METRIC,
                        true,
                        List.of("station", "month"),
                        List.of("mean:temp", "sum:rain"),
                        80.0));
    }

    private String resolvePath(String fileName) {
        return directory.resolve(fileName).toString();
    }

    /** Returns the full job and, for each option, a job in which only that option and the locations are set. */
    private List<JobSpec> createJobs() {
        JobSpec fullJob = createFullJob();
        JobSpec minimalJob = JobSpec.of(
                InputSpec.of(fullJob.input().weather(), fullJob.input().stations()), fullJob.outputDirectory());
        List<JobSpec> jobs = new ArrayList<>(List.of(fullJob));
        JobOptions.listOptions().forEach(option -> jobs.add(copyOption(option, fullJob, minimalJob)));
        return jobs;
    }

    private static <T> JobSpec copyOption(JobOption<T> option, JobSpec source, JobSpec target) {
        return target.with(option, option.getValue(source));
    }

    private static JobSpec parseArguments(String... arguments) {
        PrintWriter writer = new PrintWriter(Writer.nullWriter());
        JoinCommand command = new JoinCommand(new Terminal(writer, writer, false, new LogCapture()));
        new CommandLine(command).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments);
        return command.buildJobSpec();
    }

    /** Asserts that all nested components of {@code actual} differ from {@code defaults}, and returns their count. */
    private static int countCustomComponents(Record actual, Record defaults) throws ReflectiveOperationException {
        int componentCount = 0;
        for (RecordComponent component : actual.getClass().getRecordComponents()) {
            Object value = component.getAccessor().invoke(actual);
            Object defaultValue = component.getAccessor().invoke(defaults);
            assertThat(value).as(component.getName()).isNotEqualTo(defaultValue);
            componentCount += defaultValue instanceof Record nestedDefaults
                    ? countCustomComponents((Record) requireNonNull(value), nestedDefaults)
                    : 1;
        }
        return componentCount;
    }

    @Test
    void tableHasOneOptionForEachComponent() throws ReflectiveOperationException {
        JobSpec job = createFullJob();

        assertThat(JobOptions.listOptions()).hasSize(countCustomComponents(job, new JobBuilder().build()));
        assertThat(job.toBuilder().build()).isEqualTo(job);
    }

    @Test
    void everyOptionRoundTripsThroughCommandLine() {
        assertThat(createJobs()).allSatisfy(job -> {
            JobSpec exportingJob =
                    job.analysis().hasAggregation() ? job.with(JobOptions.EXPORT, resolvePath("a.csv")) : job;
            assertThat(parseCopiedCommand(exportingJob)).isEqualTo(exportingJob);
        });
    }

    private static JobSpec parseCopiedCommand(JobSpec job) {
        return parseArguments(Pattern.compile("'[^']*'|\\S+")
                .matcher(CommandLineFormatter.formatCommand(job, CommandLineFormatter.Shell.POSIX))
                .results()
                .skip(1)
                .map(match -> match.group().replace("'", ""))
                .toArray(String[]::new));
    }

    @Test
    void copiedCommandOmitsSummaryWithoutExport() {
        JobSpec job = createFullJob().with(JobOptions.EXPORT, null);

        assertThat(parseCopiedCommand(job).analysis())
                .isEqualTo(new AnalysisSpec("", UnitSystem.METRIC, false, List.of(), List.of(), null));
    }

    @Test
    void onlyExportStaysLocalOnRemoteDefaultFileSystem() {
        JobSpec job = parseArguments(
                "-fs", "hdfs://localhost:8020", "--export", "a.csv", "--lookup=/t", "--sites=/p", "/w", "/s", "/o");

        assertThat(job.outputDirectory()).isEqualTo("hdfs://localhost:8020/o");
        assertThat(job.input().listLocations())
                .hasSize(4)
                .allMatch(location -> location.startsWith("hdfs://localhost:8020/"));
        assertThat(job.analysis().exportFile()).isEqualTo("a.csv");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --pivot                   | Add --export FILE
            --by month --stat sum:sun | Add --export FILE
            --column-unit rain=       | --column-unit takes COLUMN=UNIT
            --column-unit rain        | COLUMN=UNIT
            --export hdfs://h/a.csv   | --export takes a path on this computer
            --min-coverage 101        | --min-coverage takes a percentage
            """)
    void rejectsInvalidAnalysisOptions(String options, String expectedMessage) {
        assertThatThrownBy(() -> parseArguments((options + " w s o").split(" ")))
                .isInstanceOf(CommandLine.ParameterException.class)
                .hasMessageContaining(expectedMessage);
    }

    @Test
    void everyOptionRoundTripsThroughJobFile() {
        Path file = directory.resolve("job.mapjoin");
        assertThat(createJobs()).allSatisfy(job -> {
            JobFile.write(file, job);
            assertThat(JobFile.read(file)).isEqualTo(job);
        });
    }

    @Test
    void jobFileOmitsAutomaticReadOptionsAndEmptyValues() throws IOException {
        Path file = directory.resolve("job.mapjoin");
        JobFile.write(
                file, parseArguments("--station-quotes", "no", resolvePath("w"), resolvePath("s"), resolvePath("o")));

        assertThat(Json.MAPPER.readTree(file.toFile())).isEqualTo(Json.MAPPER.readTree("""
                {"format": 2, "weather": ["w"], "stations": "s", "output": "o", "join": "left", "sort": false,
                 "outputFormat": "tsv", "unitSystem": "original", "pivot": false,
                 "stationOptions": {"key": [], "columns": [], "quotes": false},
                 "duplicates": "stop", "exactKeys": false, "overwrite": false}"""));
    }

    @Test
    void acceptsAlternativeParameterSyntax() {
        JobSpec job = parseArguments(
                "--weather-key=a,b --weather-key c --sort=true --overwrite=false --join INNER --weather-header none --station-separator ; w s o"
                        .split(" "));

        assertThat(job.input().weatherOptions().key()).containsExactly("a", "b", "c");
        assertThat(job.sort()).isTrue();
        assertThat(job.overwrite()).isFalse();
        assertThat(job.joinType()).isEqualTo(JoinType.INNER);
        assertThat(job.input().weatherOptions().header()).isFalse();
        assertThat(job.input().stationOptions().separator()).isEqualTo(Separator.SEMICOLON);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.1, 100.1, Double.NaN})
    void builderRejectsInvalidPercentage(double percent) {
        assertThatThrownBy(() -> new JobBuilder().set(JobOptions.MIN_MATCHED, percent))
                .isInstanceOf(MapJoinException.class)
                .hasMessage("--min-matched takes a percentage from 0 to 100.");
    }
}
