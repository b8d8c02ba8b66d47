package io.mapjoin.bench.join;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Measures the wall-clock time of each target process in round-robin order, verifies its output and prints a Markdown
 * table.
 */
@Command(name = "src/bench/run join", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class JoinBenchmark implements Callable<Integer> {
    /** A target that takes at least this long runs only once, because noise cannot change its rank. */
    private static final double SINGLE_RUN_THRESHOLD_SECONDS = 40;

    private static final long MAX_WARM_UP_MEGABYTES = 3500;

    @Option(names = "--data", description = "The directory that caches the inputs (20 GB in total) between runs.")
    private Path dataDirectory = Path.of("target/bench/data");

    @Option(names = "--peers", description = "The directory of the duckdb and python (with Polars) executables.")
    private Path peerDirectory = Path.of("target/bench/peers/bin");

    @Option(
            names = "--baseline",
            description = "The target/mapjoin directory of another build, for the plain TSV workloads.")
    private Path baselineDirectory;

    @Option(names = "--runs", description = "The number of runs; the median is reported.")
    private int runCount = 3;

    @Option(names = "--scale", description = "The multiplier for the row count.")
    private double scaleFactor = 1;

    @Option(names = "--without", split = ",", description = "Targets to exclude: ${COMPLETION-CANDIDATES}.")
    private List<BenchmarkTarget> excludedTargets = new ArrayList<>();

    @Parameters(paramLabel = "WORKLOAD", description = "Default: all.")
    private List<String> workloadNames = new ArrayList<>();

    /** The checksum of the first target of the current workload, if the dataset's checksum does not apply to it. */
    private String firstChecksum;

    /** The size of each target's Parquet files in the current workload. */
    private final Map<BenchmarkTarget, Long> parquetBytesByTarget = new EnumMap<>(BenchmarkTarget.class);

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new JoinBenchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<String> validNames = Workload.ALL.stream().map(Workload::name).toList();
        if (!validNames.containsAll(workloadNames)) {
            System.err.println("Unknown workload. Valid names: " + String.join(", ", validNames));
            return 2;
        }
        System.out.println("| Workload | Input | MapJoin | Other targets (ratio to MapJoin) |\n|---|---|---|---|");
        for (Workload workload : Workload.ALL) {
            if (workloadNames.isEmpty() || workloadNames.contains(workload.name())) {
                measureWorkload(workload);
            }
        }
        return 0;
    }

    private void measureWorkload(Workload workload) throws IOException, InterruptedException {
        Path datasetDirectory = workload.dataset().prepareDirectory(dataDirectory, scaleFactor);
        Map<BenchmarkTarget, List<Double>> durationsByTarget = new EnumMap<>(BenchmarkTarget.class);
        List<BenchmarkTarget> targets = new ArrayList<>(workload.targets());
        firstChecksum = null;
        parquetBytesByTarget.clear();
        if (baselineDirectory != null && workload.supportsBaseline()) {
            targets.add(1, BenchmarkTarget.BASELINE);
        }
        targets.removeAll(excludedTargets);
        for (int iteration = 0; iteration < runCount; iteration++) {
            // The order rotates, so that no target always runs after the same one.
            Collections.rotate(targets, 1);
            for (BenchmarkTarget target : targets) {
                List<Double> durations = durationsByTarget.getOrDefault(target, new ArrayList<>());
                if (durations.isEmpty() || durations.get(0) < SINGLE_RUN_THRESHOLD_SECONDS) {
                    durations.add(measureRun(target, workload, datasetDirectory, iteration == 0));
                    durationsByTarget.put(target, durations);
                }
            }
        }
        if (durationsByTarget.containsKey(BenchmarkTarget.MAPJOIN)) {
            printRow(
                    workload,
                    FileUtils.sizeOf(
                            datasetDirectory.resolve(Dataset.WEATHER_FILE_NAME).toFile()),
                    durationsByTarget);
        }
        if (workload.dataset() instanceof SiteData) {
            System.out.printf(
                    Locale.ROOT,
                    "| %s, assignment alone | | %.2f s | |%n",
                    workload.name(),
                    SiteData.measureAssignment(datasetDirectory));
        }
    }

    private double measureRun(BenchmarkTarget target, Workload workload, Path datasetDirectory, boolean isVerified)
            throws IOException, InterruptedException {
        Path outputDirectory = datasetDirectory.resolve(BenchmarkTarget.OUTPUT_DIRECTORY);
        deleteOutput(datasetDirectory);
        if (target.needsOutputDirectory()) {
            Files.createDirectory(outputDirectory);
        }
        warmUpPageCache(datasetDirectory);
        ProcessBuilder processBuilder = target.createProcessBuilder(
                        workload,
                        peerDirectory.toAbsolutePath(),
                        baselineDirectory == null ? null : baselineDirectory.toAbsolutePath())
                .directory(datasetDirectory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(datasetDirectory.resolve("log").toFile());
        long startNanos = System.nanoTime();
        int exitStatus = processBuilder.start().waitFor();
        double seconds = (System.nanoTime() - startNanos) / 1e9;
        if (exitStatus != 0) {
            throw new IOException(target.displayName + " failed: " + Files.readString(datasetDirectory.resolve("log")));
        }
        if (isVerified && target.performsJoin()) {
            verifyOutput(target, workload, datasetDirectory);
        }
        deleteOutput(datasetDirectory);
        return seconds;
    }

    private void verifyOutput(BenchmarkTarget target, Workload workload, Path datasetDirectory) throws IOException {
        OutputKind outputKind = target == BenchmarkTarget.PLAIN_JOIN ? OutputKind.JOINED_TSV : workload.outputKind();
        String actualChecksum = outputKind
                .computeChecksum(datasetDirectory, workload.isSorted())
                .toString();
        if (!outputKind.hasAllJoinedRows && firstChecksum == null) {
            firstChecksum = actualChecksum;
        }
        String expectedChecksum =
                outputKind.hasAllJoinedRows ? Files.readString(datasetDirectory.resolve("expected")) : firstChecksum;
        if (!actualChecksum.equals(expectedChecksum)) {
            throw new IOException(target.displayName + " wrote " + actualChecksum + " in " + datasetDirectory
                    + ", expected " + expectedChecksum);
        }
        if (outputKind == OutputKind.PARQUET) {
            File outputDirectory =
                    datasetDirectory.resolve(BenchmarkTarget.OUTPUT_DIRECTORY).toFile();
            parquetBytesByTarget.put(
                    target,
                    FileUtils.listFiles(outputDirectory, new String[] {"parquet"}, false).stream()
                            .mapToLong(File::length)
                            .sum());
        }
    }

    private static void deleteOutput(Path datasetDirectory) throws IOException {
        FileUtils.deleteDirectory(
                datasetDirectory.resolve(BenchmarkTarget.OUTPUT_DIRECTORY).toFile());
        Files.deleteIfExists(datasetDirectory.resolve(BenchmarkTarget.EXPORT_FILE));
    }

    /**
     * Creates the same initial state for each target: the input is in the page cache and there are no dirty pages. Also
     * touches the memory for the output, because a hypervisor reclaims idle memory and is slow to restore it.
     */
    private static void warmUpPageCache(Path datasetDirectory) throws IOException, InterruptedException {
        long megabytes = Math.min(
                MAX_WARM_UP_MEGABYTES,
                FileUtils.sizeOf(datasetDirectory
                                .resolve(Dataset.WEATHER_FILE_NAME)
                                .toFile())
                        / 400_000);
        String shellScript = "sync; find weather -type f -exec cat {} + > /dev/null; "
                + "dd if=/dev/zero of=spare bs=1024k count=$0 2> /dev/null; rm spare";
        new ProcessBuilder("sh", "-c", shellScript, Long.toString(megabytes))
                .directory(datasetDirectory.toFile())
                .start()
                .waitFor();
    }

    private void printRow(Workload workload, long inputBytes, Map<BenchmarkTarget, List<Double>> durationsByTarget) {
        double mapJoinSeconds = computeMedian(durationsByTarget.get(BenchmarkTarget.MAPJOIN));
        String comparisonText = durationsByTarget.keySet().stream()
                .filter(target -> target != BenchmarkTarget.MAPJOIN)
                .map(otherTarget -> String.format(
                        Locale.ROOT,
                        "%s %.2f s (%.2f×)%s",
                        otherTarget.displayName,
                        computeMedian(durationsByTarget.get(otherTarget)),
                        computeMedian(durationsByTarget.get(otherTarget)) / mapJoinSeconds,
                        formatParquetSize(otherTarget)))
                .collect(Collectors.joining(", "));
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d MB | %.2f s%s | %s |%n",
                workload.name(),
                inputBytes / 1_000_000,
                mapJoinSeconds,
                formatParquetSize(BenchmarkTarget.MAPJOIN),
                comparisonText);
    }

    private String formatParquetSize(BenchmarkTarget target) {
        Long byteCount = parquetBytesByTarget.get(target);
        return byteCount == null ? "" : String.format(Locale.ROOT, " for %,.1f MB", byteCount / 1e6);
    }

    private static double computeMedian(List<Double> values) {
        return values.stream().sorted().toList().get(values.size() / 2);
    }
}
