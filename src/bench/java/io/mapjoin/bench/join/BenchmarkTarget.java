package io.mapjoin.bench.join;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A program to measure. It runs in the dataset's directory and writes to {@link #OUTPUT_DIRECTORY} or
 * {@link #EXPORT_FILE}.
 */
enum BenchmarkTarget {
    MAPJOIN("MapJoin"),
    /** Another build of MapJoin, such as the last release. */
    BASELINE("Baseline"),
    /** MapJoin without the options of the workload. */
    PLAIN_JOIN("Plain join"),
    POLARS("Polars"),
    POLARS_AS_OF("Polars with an as-of join"),
    DUCKDB("DuckDB"),
    TEXTBOOK("Textbook job"),
    COPY("Copy"),
    ZCAT("zcat");

    static final String OUTPUT_DIRECTORY = "out";
    static final String EXPORT_FILE = "out.csv";
    private static final Path APP_DIRECTORY = Path.of("target/mapjoin").toAbsolutePath();
    private static final Path SCRIPT_DIRECTORY = Path.of("src/bench/peers").toAbsolutePath();
    private static final String CLASS_PATH =
            Path.of("target/test-classes").toAbsolutePath() + File.pathSeparator + APP_DIRECTORY.resolve("lib/*");

    final String displayName;

    BenchmarkTarget(String displayName) {
        this.displayName = displayName;
    }

    /** Returns false for the I/O baselines, which only copy or decompress the input. */
    boolean performsJoin() {
        return this != COPY && this != ZCAT;
    }

    /** Returns true if the caller must create the output directory. A Hadoop job creates it itself. */
    boolean needsOutputDirectory() {
        return this != MAPJOIN && this != BASELINE && this != PLAIN_JOIN && this != TEXTBOOK;
    }

    ProcessBuilder createProcessBuilder(Workload workload, Path peerDirectory, Path baselineDirectory) {
        List<String> pathArguments = List.of(Dataset.WEATHER_FILE_NAME, Dataset.STATIONS_FILE_NAME, OUTPUT_DIRECTORY);
        List<String> command =
                switch (this) {
                    case MAPJOIN, BASELINE, PLAIN_JOIN ->
                        Stream.of(
                                        List.of((this == BASELINE ? baselineDirectory : APP_DIRECTORY)
                                                .resolve("bin/mapjoin")
                                                .toString()),
                                        this == PLAIN_JOIN ? List.<String>of() : workload.options(),
                                        pathArguments)
                                .flatMap(List::stream)
                                .toList();
                    case POLARS, POLARS_AS_OF ->
                        List.of(
                                peerDirectory.resolve("python").toString(),
                                SCRIPT_DIRECTORY.resolve("join.py").toString(),
                                workload.scriptName() + (this == POLARS_AS_OF ? "-as-of" : ""));
                    case DUCKDB ->
                        List.of(
                                peerDirectory.resolve("duckdb").toString(),
                                "-bail",
                                "-f",
                                SCRIPT_DIRECTORY
                                        .resolve(workload.scriptName() + ".sql")
                                        .toString());
                    case TEXTBOOK ->
                        Stream.concat(
                                        Stream.of(
                                                Path.of(System.getProperty("java.home"), "bin", "java")
                                                        .toString(),
                                                "-cp",
                                                CLASS_PATH,
                                                "io.mapjoin.bench.textbook.TextbookJoin"),
                                        pathArguments.stream())
                                .toList();
                    case COPY -> List.of("sh", "-c", "dd if=weather of=out/copy bs=256k");
                    case ZCAT -> List.of("sh", "-c", "find weather -type f -exec zcat {} + > out/copy");
                };
        ProcessBuilder processBuilder = new ProcessBuilder(command);
        processBuilder.environment().put("JAVA_OPTS", workload.getHeapOption());
        return processBuilder;
    }
}
