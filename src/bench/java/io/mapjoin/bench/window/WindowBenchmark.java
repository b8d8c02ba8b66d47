package io.mapjoin.bench.window;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.config.UserSettings;
import io.mapjoin.execution.SampleDataGenerator;
import io.mapjoin.util.TempDirectory;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures the startup time and response latency of the GUI, in a new process for each iteration. */
@Command(
        name = "src/bench/run window",
        description = "Measures GUI latency. Requires a display, such as that of xvfb-run.",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class WindowBenchmark implements Callable<Integer> {

    static final String WIDE_FILE_NAME = "wide.csv";

    private static final int WIDE_COLUMN_COUNT = 240;
    static final String WIDE_LAST_COLUMN_NAME = "value" + (WIDE_COLUMN_COUNT - 1);
    private static final Path LIBRARY_DIRECTORY = Path.of("target/mapjoin/lib").toAbsolutePath();
    private static final int STATION_COUNT = 30_000;
    private static final int BASE_ROW_COUNT = 3_000_000;

    @Option(names = "--gigabytes", description = "The size of the large weather file.")
    private int gigabytes = 10;

    @Option(names = "--rounds", description = "The number of GUI processes to run.")
    private int iterationCount = 5;

    @Option(names = "--data", description = "The directory that caches the generated input between runs.")
    private Path dataDirectory = Path.of("target/bench/data/window");

    @Option(names = "--java-option", description = "An additional JVM option for the GUI process.")
    private List<String> javaOptions = new ArrayList<>();

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new WindowBenchmark()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        dataDirectory = dataDirectory.toAbsolutePath();
        Path largeFile = generateData();
        Map<String, List<Long>> measurements = new LinkedHashMap<>();
        for (int iteration = 0; iteration < iterationCount; iteration++) {
            try (TempDirectory homeDirectory = new TempDirectory()) {
                runScenarioProcess(homeDirectory.getPath(), largeFile, measurements);
            }
        }
        System.out.printf(
                "%d cores, Java %s, input of %d GB; median (maximum) of %d iterations, in ms%n%n",
                Runtime.getRuntime().availableProcessors(), Runtime.version(), gigabytes, iterationCount);
        System.out.println(
                "| Step | Latency | Maximum FX thread wait | Maximum FX thread CPU time |\n|---|--:|--:|--:|");
        for (String stepName : measurements.keySet()) {
            if (measurements.containsKey(stepName + LatencyRecorder.WAIT_SUFFIX)) {
                System.out.printf(
                        "| %s | %s | %s | %s |%n",
                        stepName,
                        formatMedianAndMax(measurements.get(stepName)),
                        formatMedianAndMax(measurements.get(stepName + LatencyRecorder.WAIT_SUFFIX)),
                        formatMedianAndMax(measurements.get(stepName + LatencyRecorder.CPU_TIME_SUFFIX)));
            }
        }
        return 0;
    }

    private static String formatMedianAndMax(List<Long> values) {
        return values.stream().sorted().toList().get(values.size() / 2) + " (" + Collections.max(values) + ")";
    }

    private Path generateData() throws IOException {
        Path baseFile = dataDirectory.resolve(SampleDataGenerator.WEATHER_FILE_NAME);
        if (!Files.exists(baseFile)) {
            SampleDataGenerator.generateFiles(dataDirectory, BASE_ROW_COUNT, STATION_COUNT, 1);
        }
        Path largeFile = dataDirectory.resolve(gigabytes + "GB.tsv");
        try (OutputStream out =
                Files.newOutputStream(largeFile, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            while (Files.size(largeFile) < gigabytes * 1_000_000_000L) {
                Files.copy(baseFile, out);
            }
        }
        return largeFile;
    }

    /** Writes a file with as many columns as a GHCNh file. */
    private static Path writeWideFile(Path directory) throws IOException {
        return Files.write(
                directory.resolve(WIDE_FILE_NAME),
                IntStream.range(0, 1000)
                        .mapToObj(rowIndex -> IntStream.range(1, WIDE_COLUMN_COUNT)
                                .mapToObj(columnIndex -> rowIndex == 0
                                        ? "value" + columnIndex
                                        : String.valueOf(rowIndex * columnIndex % 997))
                                .collect(Collectors.joining(",", rowIndex == 0 ? "station," : "100000-99999,", "")))
                        .toList());
    }

    /**
     * Runs the scenario once and adds to {@code measurements}. The inputs are registered as recent files to avoid the
     * native file dialog.
     */
    private void runScenarioProcess(Path homeDirectory, Path largeFile, Map<String, List<Long>> measurements)
            throws IOException, InterruptedException {
        Path wideFile = writeWideFile(homeDirectory);
        System.setProperty(AppDirectories.HOME_PROPERTY, homeDirectory.toString());
        UserSettings.createStore(backupFile -> {})
                .update(settings -> settings.withLanguage("en")
                        .withRecentLocation(UserSettings.RecentListType.WEATHER, largeFile.toString())
                        .withRecentLocation(
                                UserSettings.RecentListType.WEATHER,
                                dataDirectory
                                        .resolve(SampleDataGenerator.WEATHER_FILE_NAME)
                                        .toString())
                        .withRecentLocation(UserSettings.RecentListType.WEATHER, wideFile.toString())
                        .withRecentLocation(
                                UserSettings.RecentListType.STATIONS,
                                dataDirectory
                                        .resolve(SampleDataGenerator.STATIONS_FILE_NAME)
                                        .toString()));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "@" + LIBRARY_DIRECTORY.resolve("jvm.options"),
                "@" + LIBRARY_DIRECTORY.resolve("studio.options"),
                "-XX:SharedArchiveFile=" + LIBRARY_DIRECTORY.resolve("mapjoin.jsa"),
                "-D" + AppDirectories.HOME_PROPERTY + "=" + homeDirectory));
        command.addAll(javaOptions);
        command.addAll(List.of(
                "-cp",
                LIBRARY_DIRECTORY.resolve("mapjoin.jar") + File.pathSeparator + "target/test-classes",
                UiScenario.class.getName(),
                String.valueOf(System.currentTimeMillis()),
                largeFile.getFileName().toString()));
        Process guiProcess = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        guiProcess
                .inputReader()
                .lines()
                .map(line -> line.split("\t"))
                .filter(fields -> fields[0].equals(LatencyRecorder.LINE_PREFIX))
                .forEach(fields -> measurements
                        .computeIfAbsent(fields[1], name -> new ArrayList<>())
                        .add(Long.valueOf(fields[2])));
        if (guiProcess.waitFor() != 0) {
            throw new IOException("The GUI process exited with a non-zero status");
        }
    }
}
