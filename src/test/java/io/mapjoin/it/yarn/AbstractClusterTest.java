package io.mapjoin.it.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.mapjoin.it.faults.CliProcess;
import io.mapjoin.result.DuckDbReader;
import io.mapjoin.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Base class for tests that run the packaged CLI against a cluster and compare its result with that of a local run. */
abstract class AbstractClusterTest {
    /** A weather file with 14,640 rows, including unmatched and rejected rows. */
    static final Path WEATHER_FILE = Path.of("sample-data/made-up/weather.tsv").toAbsolutePath();

    static final Path STATIONS_FILE = WEATHER_FILE.resolveSibling("stations.csv");
    static final String TWO_TASKS_OPTION = "-Dmapreduce.input.fileinputformat.split.maxsize=300000";
    private static final long TIMEOUT_SECONDS = 180;

    @TempDir
    Path tempDirectory;

    private final List<CliProcess> processes = new ArrayList<>();

    @AfterEach
    void closeProcesses() {
        processes.forEach(CliProcess::close);
    }

    /** Creates a CLI process whose working directory is {@link #tempDirectory}. */
    CliProcess createCliProcess(Object... arguments) {
        CliProcess process = new CliProcess(tempDirectory)
                .addArguments(Stream.of(arguments).map(Object::toString).toArray(String[]::new))
                .setEnvironmentVariable(
                        "MAPJOIN_HOME", tempDirectory.resolve("home").toString())
                .setEnvironmentVariable("HADOOP_USER_NAME", SingleNodeCluster.USER);
        processes.add(process);
        return process;
    }

    void assertMatchesLocalResult(Path resultDirectory, String... options) throws Exception {
        createCliProcess(WEATHER_FILE, STATIONS_FILE, "local")
                .addArguments(options)
                .run()
                .assertExitCode(0);
        assertResultsEqual(resultDirectory, tempDirectory.resolve("local"));
    }

    void assertMatchesLocalParquetResult(Path resultDirectory, String... options) throws Exception {
        createCliProcess("--output-format=parquet", WEATHER_FILE, STATIONS_FILE, "local")
                .addArguments(options)
                .run()
                .assertExitCode(0);
        Path localDirectory = tempDirectory.resolve("local");
        assertThat(DuckDbReader.queryRows("FROM read_parquet(?)", resultDirectory.resolve("part-*.parquet")))
                .hasSize(1 + 14_632)
                .isEqualTo(DuckDbReader.queryRows("FROM read_parquet(?)", localDirectory.resolve("part-*.parquet")));
        assertThat(DuckDbReader.queryRows(
                        "SELECT column_type FROM (DESCRIBE FROM read_parquet(?))",
                        resultDirectory.resolve("part-*.parquet")))
                .endsWith("VARCHAR", "VARCHAR", "TIMESTAMP", "DOUBLE");
        assertThat(readReport(resultDirectory).get("values"))
                .isNotEmpty()
                .isEqualTo(readReport(localDirectory).get("values"));
    }

    /** Asserts that both results have the same ordered rows, row counts, rejected rows and per-station counts. */
    static void assertResultsEqual(Path resultDirectory, Path localResultDirectory) throws IOException {
        assertThat(readRows(resultDirectory)).hasSize(14_632).isEqualTo(readRows(localResultDirectory));
        assertThat(readReport(resultDirectory).get("rows"))
                .isEqualTo(readReport(localResultDirectory).get("rows"));
        assertThat(readRejectedRows(resultDirectory)).isNotEmpty().isEqualTo(readRejectedRows(localResultDirectory));
        assertThat(resultDirectory.resolve("_stations.tsv"))
                .hasSameBinaryContentAs(localResultDirectory.resolve("_stations.tsv"));
        assertThat(resultDirectory.resolve("_SUCCESS")).exists();
        assertThat(readCounter(resultDirectory, "ROWS_READ")).isEqualTo(14_640);
    }

    static List<String> readRows(Path resultDirectory) throws IOException {
        List<String> rows = new ArrayList<>();
        try (Stream<Path> files = Files.list(resultDirectory)) {
            for (Path file : files.sorted().toList()) {
                if (file.getFileName().toString().startsWith("part-")) {
                    rows.addAll(Files.readAllLines(file));
                }
            }
        }
        return rows;
    }

    /** Returns the rejected rows without the file name field, which depends on the input location. */
    private static List<String> readRejectedRows(Path resultDirectory) throws IOException {
        return Files.readAllLines(resultDirectory.resolve("_rejected/rows.tsv")).stream()
                .map(line -> line.substring(line.indexOf('\t')))
                .toList();
    }

    static JsonNode readReport(Path resultDirectory) throws IOException {
        return Json.MAPPER.readTree(resultDirectory.resolve("_report.json").toFile());
    }

    /** Returns the value of {@code counterName}, or -1 if the report does not contain it. */
    static long readCounter(Path resultDirectory, String counterName) throws IOException {
        return readReport(resultDirectory)
                .get("counters")
                .valueStream()
                .filter(counter -> counter.get("name").asText().equals(counterName))
                .mapToLong(counter -> counter.get("value").asLong())
                .findFirst()
                .orElse(-1);
    }

    static String extractApplicationId(String output) {
        return extractFirstGroup("(application_\\d+_\\d+)", output);
    }

    static String extractFirstGroup(String pattern, String output) {
        Matcher matcher = Pattern.compile(pattern).matcher(output);
        assertThat(matcher.find()).as(output).isTrue();
        return matcher.group(1);
    }

    static void waitForOutput(CliProcess process, String expectedText) throws Exception {
        waitUntil(() -> process.readOutput().contains(expectedText));
        assertThat(process.readOutput()).contains(expectedText);
    }

    /**
     * Polls until {@code condition} is true. Returns without an error on timeout, so the caller must assert the
     * condition.
     */
    static void waitUntil(Callable<Boolean> condition) throws Exception {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(TIMEOUT_SECONDS);
        while (!condition.call() && System.nanoTime() < deadline) {
            Thread.sleep(100);
        }
    }
}
