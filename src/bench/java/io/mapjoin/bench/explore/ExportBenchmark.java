package io.mapjoin.bench.explore;

import io.mapjoin.result.Relation;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.export.ExportRequest;
import io.mapjoin.result.export.Exporter;
import io.mapjoin.util.ExcelLimits;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/**
 * Compares the process wall-clock time of {@code mapjoin export} with that of DuckDB and Polars writing the same rows.
 */
record ExportBenchmark(ProcessRunner processRunner, Path exportDirectory) {
    private static final int WIDE_ROW_COUNT = 1000;
    private static final String ANALYSIS_SELECT_LIST =
            "id, name, strptime(time, '%Y%m%d%H%M') AS time, nullif(temperature::INTEGER, 9999) / 10 AS temperature";

    /** Measures every format. The DuckDB shell is skipped for XLSX, which would require downloading an extension. */
    void runBenchmark(ResultDirectory largeResult, ResultDirectory xlsxSizedResult)
            throws IOException, InterruptedException {
        ResultsTable.printHeader("DuckDB's shell", "Polars");
        for (String format : List.of("csv", "parquet", "xlsx")) {
            for (boolean convertValues : List.of(false, true)) {
                compareExports(format.equals("xlsx") ? xlsxSizedResult : largeResult, format, convertValues);
            }
        }
        measureColumnCounts();
    }

    /** Prints the export time of ever wider results. It is linear if the time for each column does not grow. */
    private void measureColumnCounts() throws IOException, InterruptedException {
        ResultsTable.printHeader();
        for (int columnCount : List.of(400, 1_600, 6_400, 19_000)) {
            Path directory = Files.createTempDirectory(exportDirectory, "wide");
            ResultDirectory result = createWideResult(directory, columnCount);
            for (String format : List.of("csv", "tsv", "parquet", "xlsx")) {
                if (format.equals("xlsx") && columnCount > ExcelLimits.MAX_COLUMNS) {
                    continue;
                }
                List<String> arguments = List.of(
                        result.getLocation(),
                        directory.resolve("export." + format).toString());
                double seconds = measureProcess(
                        arguments, ProcessRunner.MAPJOIN_EXECUTABLE, "export", "--overwrite", "--analysis");
                String title = String.format(
                        Locale.ROOT,
                        "Export .%s, %,d columns (%.2f ms each)",
                        format,
                        columnCount,
                        1000 * seconds / columnCount);
                ResultsTable.printRow(title, result, seconds);
            }
            FileUtils.deleteDirectory(directory.toFile());
        }
    }

    /** Joins a table of random decimals, so that the result has {@code columnCount} columns. */
    private ResultDirectory createWideResult(Path directory, int columnCount) throws IOException, InterruptedException {
        Random random = new Random(columnCount);
        Path weatherFile = directory.resolve("weather.csv");
        // The id and the station name are the other two columns.
        int valueCount = columnCount - 2;
        try (Writer writer = Files.newBufferedWriter(weatherFile)) {
            writer.write(IntStream.range(0, valueCount)
                    .mapToObj(index -> "value_" + index)
                    .collect(Collectors.joining(",", "id,", "\n")));
            for (int row = 0; row < WIDE_ROW_COUNT; row++) {
                writer.write(random.ints(valueCount, 0, 1000)
                        .mapToObj(tenths -> tenths / 10 + "." + tenths % 10)
                        .collect(Collectors.joining(",", "A1,", "\n")));
            }
        }
        Path stationsFile = Files.writeString(directory.resolve("stations.csv"), "id,name\nA1,North\n");
        String outputDirectory = directory.resolve("result").toString();
        new ProcessRunner(processRunner.peerDirectory(), 1)
                .runCommand(List.of(
                        ProcessRunner.MAPJOIN_EXECUTABLE,
                        weatherFile.toString(),
                        stationsFile.toString(),
                        outputDirectory));
        return ResultDirectory.open(outputDirectory, null);
    }

    private void compareExports(ResultDirectory resultDirectory, String format, boolean convertValues)
            throws IOException, InterruptedException {
        Path file = exportDirectory.resolve("export." + format);
        List<String> arguments = new ArrayList<>(List.of(resultDirectory.getLocation(), file.toString()));
        if (convertValues) {
            arguments.add("--analysis");
        }
        Set<String> checksums = new HashSet<>();
        double cliSeconds = measureProcess(arguments, ProcessRunner.MAPJOIN_EXECUTABLE, "export", "--overwrite");
        checksums.add(computeChecksumAndDelete(file));
        double inProcessSeconds = measureInProcess(resultDirectory, file, convertValues);
        checksums.add(computeChecksumAndDelete(file));
        double polarsSeconds = measureProcess(
                arguments, processRunner.peerDirectory().resolve("python").toString(), "src/bench/peers/export.py");
        checksums.add(computeChecksumAndDelete(file));
        double duckDbSeconds = Double.NaN;
        if (!format.equals("xlsx")) {
            duckDbSeconds = processRunner
                    .runDuckDbShell("COPY (SELECT %s FROM %s) TO %s"
                            .formatted(
                                    convertValues ? ANALYSIS_SELECT_LIST : "*",
                                    ProcessRunner.buildReadCsvSql(resultDirectory, "VARCHAR"),
                                    ProcessRunner.quoteSqlString(file.toString())))
                    .seconds();
            checksums.add(computeChecksumAndDelete(file));
        }
        if (checksums.size() > 1) {
            throw new IOException("The checksums of the exports differ: " + checksums);
        }
        String title = "Export ." + format + (convertValues ? " for analysis" : " with raw values");
        ResultsTable.printRow(title, resultDirectory, cliSeconds, duckDbSeconds, polarsSeconds);
        ResultsTable.printRow(
                title + ", in-process (GUI)", resultDirectory, inProcessSeconds, duckDbSeconds, polarsSeconds);
    }

    private static double measureInProcess(ResultDirectory resultDirectory, Path file, boolean convertValues) {
        long startNanos = System.nanoTime();
        Relation relation = new Relation(resultDirectory.getSchema(), resultDirectory.getRowSource());
        new Exporter(resultDirectory, ExportRequest.of(relation).withParsedValues(convertValues))
                .writeFile(file, progress -> {});
        return ResultsTable.computeElapsedSeconds(startNanos);
    }

    private double measureProcess(List<String> arguments, String... commandPrefix)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(commandPrefix));
        command.addAll(arguments);
        return processRunner.runCommand(command).seconds();
    }

    /**
     * Deletes {@code file} and returns its checksum: the row count, maximum time and sum of temperatures. Returns an
     * empty string for XLSX.
     */
    private String computeChecksumAndDelete(Path file) throws IOException, InterruptedException {
        String checksum = file.toString().endsWith(".xlsx")
                ? ""
                : new ProcessRunner(processRunner.peerDirectory(), 1)
                        .runDuckDbShell("SELECT count(*), max(time), sum(round(10 * temperature::DOUBLE)) FROM "
                                + ProcessRunner.quoteSqlString(file.toString()))
                        .output();
        Files.delete(file);
        return checksum;
    }
}
