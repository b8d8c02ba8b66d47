package io.mapjoin.bench.explore;

import io.mapjoin.execution.SampleDataGenerator;
import io.mapjoin.result.ResultDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.io.FileUtils;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Measures paging, queries and exports of a large result, and prints Markdown tables. */
@Command(name = "src/bench/run explore", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class ExploreBenchmark implements Callable<Integer> {

    @Option(names = "--data", description = "The directory that caches the results (5 GB) between runs.")
    private Path dataDirectory = Path.of("target/bench/data");

    @Option(names = "--peers", description = "The directory of the duckdb and python executables.")
    private Path peerDirectory = Path.of("target/bench/peers/bin");

    @Option(names = "--runs", description = "The number of runs; the median is reported.")
    private int runCount = 3;

    @Option(names = "--scale", description = "The multiplier for the row count.")
    private double scaleFactor = 1;

    @Parameters(paramLabel = "SUITE", description = "The suites to run: ${COMPLETION-CANDIDATES}.")
    private List<Suite> suites = List.of(Suite.values());

    private enum Suite {
        PAGING,
        QUERIES,
        SUMMARY,
        EXPORTS
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new ExploreBenchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        ProcessRunner processRunner = new ProcessRunner(peerDirectory, runCount);
        for (Suite suite : suites) {
            switch (suite) {
                case PAGING -> new PagingBenchmark(prepareResult(100_000_000), prepareResult(10_000)).runBenchmark();
                case QUERIES -> new QueryBenchmark(prepareResult(10_000_000), processRunner).runBenchmark();
                case SUMMARY -> new SummaryBenchmark(prepareResult(100_000_000)).runBenchmark();
                case EXPORTS ->
                    new ExportBenchmark(processRunner, dataDirectory)
                            .runBenchmark(prepareResult(10_000_000), prepareResult(200_000));
            }
        }
        return 0;
    }

    private ResultDirectory prepareResult(long baseRowCount) throws IOException, InterruptedException {
        long rowCount = Math.max(1000, Math.round(scaleFactor * (double) baseRowCount));
        Path outputDirectory = dataDirectory.toAbsolutePath().resolve("result-" + rowCount);
        if (!Files.exists(outputDirectory)) {
            Path inputDirectory = outputDirectory.resolveSibling("input-" + rowCount);
            ProcessRunner setupRunner = new ProcessRunner(peerDirectory, 1);
            setupRunner.runCommand(List.of(
                    ProcessRunner.MAPJOIN_EXECUTABLE,
                    "sample",
                    inputDirectory.toString(),
                    "--rows",
                    Long.toString(rowCount)));
            setupRunner.runCommand(List.of(
                    ProcessRunner.MAPJOIN_EXECUTABLE,
                    inputDirectory
                            .resolve(SampleDataGenerator.WEATHER_FILE_NAME)
                            .toString(),
                    inputDirectory
                            .resolve(SampleDataGenerator.STATIONS_FILE_NAME)
                            .toString(),
                    outputDirectory.toString()));
            FileUtils.deleteDirectory(inputDirectory.toFile());
        }
        return ResultDirectory.open(outputDirectory.toString(), null);
    }
}
