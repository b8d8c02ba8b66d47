package io.mapjoin.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * Base class for fault tests. Sets up a small join for the packaged command, with a dedicated temp directory and a
 * dedicated parent of the output directory.
 */
abstract class AbstractFaultTest {
    static final int ROW_COUNT = 40_000;
    private static final int STATION_COUNT = 10;

    @TempDir
    static Path classDirectory;

    @TempDir
    Path testDirectory;

    Path weatherFile;
    Path stationFile;
    Path tempDirectory;
    Path outputParentDirectory;
    Path outputDirectory;

    private final List<CliProcess> processes = new ArrayList<>();

    @BeforeAll
    static void requireLinux() {
        assumeTrue(OS.LINUX.isCurrentOs(), "Fault injection requires Linux signals and namespaces");
    }

    @BeforeEach
    void writeInput() throws IOException {
        weatherFile = Files.write(
                testDirectory.resolve("weather.tsv"),
                IntStream.range(0, ROW_COUNT)
                        .mapToObj(rowIndex ->
                                formatStationId(getStationIndex(rowIndex)) + "\t195005150700\t" + rowIndex % 400)
                        .toList());
        stationFile = writeStationList("NEW");
        tempDirectory = Files.createDirectory(testDirectory.resolve("temp"));
        outputParentDirectory = Files.createDirectory(testDirectory.resolve("results"));
        outputDirectory = outputParentDirectory.resolve("joined");
    }

    @AfterEach
    void killProcesses() {
        processes.forEach(CliProcess::close);
    }

    Path writeStationList(String namePrefix) throws IOException {
        return Files.write(
                testDirectory.resolve("stations.tsv"),
                IntStream.range(0, STATION_COUNT)
                        .mapToObj(stationIndex ->
                                formatStationId(stationIndex) + "\t" + namePrefix + " FIELD " + stationIndex)
                        .toList());
    }

    /** Writes a result to {@code outputDirectory} whose station names start with {@code OLD}. */
    void writePreviousResult() throws Exception {
        Path cachedResultDirectory = classDirectory.resolve("earlier");
        if (Files.exists(cachedResultDirectory)) {
            PathUtils.copyDirectory(cachedResultDirectory, outputDirectory);
            return;
        }
        writeStationList("OLD");
        createJoinProcess().run().assertExitCode(0);
        writeStationList("NEW");
        PathUtils.copyDirectory(outputDirectory, cachedResultDirectory);
    }

    /** Creates a join process with four sequential map tasks, so that it can be suspended halfway. */
    CliProcess createJoinProcess(String... options) {
        CliProcess process = new CliProcess(testDirectory)
                .setEnvironmentVariable("TMPDIR", tempDirectory.toString())
                .addArguments("-D", "mapreduce.input.fileinputformat.split.maxsize=300000")
                .addArguments("-D", "mapreduce.local.map.tasks.maximum=1")
                .addArguments(options)
                .addArguments(weatherFile.toString(), stationFile.toString(), outputDirectory.toString());
        processes.add(process);
        return process;
    }

    static boolean isRoot() {
        return new UnixSystem().getUid() == 0;
    }

    /** Returns true if user namespaces are available. A container or a hardened system may forbid them. */
    static boolean hasNamespaces() throws Exception {
        return CliProcess.tryRunCommand("unshare", "--map-root-user", "--mount", "--uts", "--net", "hostname", "probe");
    }

    /** Asserts that the result is complete and returns the first word of its station names. */
    String verifyResultAndGetNamePrefix() throws IOException {
        assertThat(listFileNames(outputDirectory)).contains("_SUCCESS", "_report.json", "_stations.tsv", "_index");
        List<String> rows = readOutputRows();
        String namePrefix = rows.get(0).split("[\t ]")[1];
        List<String> expectedRows = IntStream.range(0, ROW_COUNT)
                .mapToObj(rowIndex -> "%s\t%s FIELD %d\t195005150700\t%d"
                        .formatted(
                                formatStationId(getStationIndex(rowIndex)),
                                namePrefix,
                                getStationIndex(rowIndex),
                                rowIndex % 400))
                .toList();
        assertThat(rows.equals(expectedRows))
                .as("output rows equal expectedRows")
                .isTrue();
        return namePrefix;
    }

    List<String> readOutputRows() throws IOException {
        List<String> rows = new ArrayList<>();
        for (String name : listFileNames(outputDirectory)) {
            if (name.startsWith("part-")) {
                rows.addAll(Files.readAllLines(outputDirectory.resolve(name)));
            }
        }
        return rows;
    }

    /**
     * Asserts that {@code outputParentDirectory} contains exactly {@code expectedNames}, and that {@code tempDirectory}
     * contains only logs of failed runs.
     */
    void assertNoFilesRemainExcept(String... expectedNames) throws IOException {
        assertThat(listFileNames(outputParentDirectory)).containsExactly(expectedNames);
        assertThat(listFileNames(tempDirectory)).allMatch(name -> name.endsWith(".log"));
    }

    static List<String> listFileNames(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }

    /** Maps rows to stations in ascending order, so that sorted and unsorted joins produce the same output. */
    private static int getStationIndex(int rowIndex) {
        return rowIndex * STATION_COUNT / ROW_COUNT;
    }

    private static String formatStationId(int stationIndex) {
        return "01199" + stationIndex + "-99999";
    }
}
