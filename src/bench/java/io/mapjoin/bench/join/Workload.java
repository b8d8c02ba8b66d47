package io.mapjoin.bench.join;

import static io.mapjoin.bench.join.BenchmarkTarget.COPY;
import static io.mapjoin.bench.join.BenchmarkTarget.DUCKDB;
import static io.mapjoin.bench.join.BenchmarkTarget.EXPORT_FILE;
import static io.mapjoin.bench.join.BenchmarkTarget.MAPJOIN;
import static io.mapjoin.bench.join.BenchmarkTarget.PLAIN_JOIN;
import static io.mapjoin.bench.join.BenchmarkTarget.POLARS;
import static io.mapjoin.bench.join.BenchmarkTarget.POLARS_AS_OF;
import static io.mapjoin.bench.join.BenchmarkTarget.TEXTBOOK;
import static io.mapjoin.bench.join.BenchmarkTarget.ZCAT;

import io.mapjoin.bench.join.ClassicData.Variant;
import java.util.List;

/**
 * A benchmark workload, which produces one row of the results table.
 *
 * @param scriptName the name of the Polars and DuckDB scripts for this workload in {@code src/bench/peers}
 */
record Workload(
        String name,
        Dataset dataset,
        List<String> options,
        String scriptName,
        List<BenchmarkTarget> targets,
        OutputKind outputKind) {
    private static final Dataset SHUFFLED_DATASET = new ClassicData(50_000_000, 30_000, Variant.NONE);
    private static final List<BenchmarkTarget> DEFAULT_TARGETS = List.of(MAPJOIN, POLARS, DUCKDB);

    static final List<Workload> ALL = List.of(
            new Workload("shuffled", SHUFFLED_DATASET, List.of(), "classic", List.of(MAPJOIN, POLARS, DUCKDB, COPY)),
            new Workload(
                    "grouped",
                    new ClassicData(50_000_000, 30_000, Variant.GROUPED),
                    List.of(),
                    "classic",
                    List.of(MAPJOIN, POLARS, DUCKDB, COPY)),
            new Workload("ghcn", NoaaData.GHCN_BY_YEAR, List.of(), "ghcn", DEFAULT_TARGETS),
            new Workload(
                    "isd",
                    NoaaData.RAW_ISD,
                    List.of("--weather-columns", "time,temperature,quality"),
                    "isd",
                    DEFAULT_TARGETS),
            new Workload("hourly", NoaaData.GLOBAL_HOURLY, List.of(), "hourly", DEFAULT_TARGETS),
            new Workload(
                    "sort", SHUFFLED_DATASET, List.of("--sort"), "sort", List.of(MAPJOIN, POLARS, DUCKDB, TEXTBOOK)),
            new Workload(
                    "parquet",
                    SHUFFLED_DATASET,
                    List.of("--output-format", "parquet"),
                    "parquet",
                    DEFAULT_TARGETS,
                    OutputKind.PARQUET),
            new Workload(
                    "analysis-csv",
                    SHUFFLED_DATASET,
                    List.of("--export", EXPORT_FILE),
                    "analysis",
                    DEFAULT_TARGETS,
                    OutputKind.ANALYSIS_CSV),
            new Workload(
                    "monthly-means",
                    NoaaData.RAW_ISD,
                    List.of(
                            "--weather-columns=time,temperature,quality",
                            "--output-format=parquet",
                            "--by=station,month",
                            "--stat=mean:temperature",
                            "--export=" + EXPORT_FILE),
                    "means",
                    DEFAULT_TARGETS,
                    OutputKind.MONTHLY_MEANS),
            // The condition keeps 7 of the 700 equally frequent temperatures.
            new Workload(
                    "filter",
                    SHUFFLED_DATASET,
                    List.of("--where", "temperature >= 39.3"),
                    "filter",
                    List.of(MAPJOIN, PLAIN_JOIN, POLARS, DUCKDB),
                    OutputKind.FILTERED_TSV),
            new Workload(
                    "periods",
                    new PeriodData(50_000_000, 30_000),
                    List.of(),
                    "periods",
                    List.of(MAPJOIN, POLARS, POLARS_AS_OF, DUCKDB)),
            new Workload(
                    "sites",
                    new SiteData(100_000, 130_000),
                    List.of("--sites", SiteData.SITES_FILE_NAME),
                    "",
                    List.of(MAPJOIN)),
            new Workload(
                    "five-rows",
                    new ClassicData(5, 2, Variant.NONE),
                    List.of(),
                    "classic",
                    List.of(MAPJOIN, POLARS, DUCKDB, TEXTBOOK)),
            createVariantWorkload("plain", 30_000, Variant.NONE),
            createVariantWorkload("short-ids", 30_000, Variant.SHORT_IDS),
            createVariantWorkload("long-ids", 30_000, Variant.LONG_IDS),
            createVariantWorkload("long-names", 30_000, Variant.LONG_NAMES),
            createVariantWorkload("130k-stations", 130_000, Variant.NONE),
            createVariantWorkload("5m-stations", 5_000_000, Variant.NONE),
            createVariantWorkload("unmatched", 30_000, Variant.UNMATCHED),
            createVariantWorkload("unique-unmatched", 30_000, Variant.UNIQUE_UNMATCHED, "--min-matched", "0"),
            createVariantWorkload("loose-ids", 30_000, Variant.NORMALIZED_IDS),
            createVariantWorkload("crlf", 30_000, Variant.CRLF),
            createVariantWorkload("non-ascii", 30_000, Variant.NON_ASCII),
            createVariantWorkload("quoted", 30_000, Variant.QUOTED),
            createVariantWorkload("padded", 30_000, Variant.PADDED),
            createVariantWorkload("key-last", 30_000, Variant.KEY_LAST),
            createVariantWorkload(
                    "extra-columns",
                    30_000,
                    Variant.EXTRA_COLUMNS,
                    "--station-columns",
                    "name,latitude,longitude,elevation"),
            createVariantWorkload("one-gzip", 30_000, Variant.ONE_GZIP),
            createVariantWorkload("small-gzips", 30_000, Variant.SMALL_GZIPS),
            createVariantWorkload("tar", 30_000, Variant.TAR));

    Workload(String name, Dataset dataset, List<String> options, String scriptName, List<BenchmarkTarget> targets) {
        this(name, dataset, options, scriptName, targets, OutputKind.JOINED_TSV);
    }

    private static Workload createVariantWorkload(String name, int stationCount, Variant variant, String... options) {
        boolean isGzipped = variant == Variant.ONE_GZIP || variant == Variant.SMALL_GZIPS;
        return new Workload(
                name,
                new ClassicData(20_000_000, stationCount, variant),
                List.of(options),
                "",
                isGzipped ? List.of(MAPJOIN, ZCAT) : List.of(MAPJOIN));
    }

    /** Returns true if the workload needs only the features of MapJoin 1.0, which the baseline may be. */
    boolean supportsBaseline() {
        return outputKind == OutputKind.JOINED_TSV && (dataset instanceof ClassicData || dataset instanceof NoaaData);
    }

    boolean isSorted() {
        return options.contains("--sort");
    }

    /** Returns the JVM option that limits the heap. A sort and a large lookup table have the default limit. */
    String getHeapOption() {
        if (isSorted() || (dataset instanceof ClassicData classicData && classicData.stationCount() > 1_000_000)) {
            return "";
        }
        boolean writesTsv = outputKind == OutputKind.JOINED_TSV || outputKind == OutputKind.FILTERED_TSV;
        return writesTsv && !(dataset instanceof SiteData) ? "-Xmx256m" : "-Xmx512m";
    }
}
