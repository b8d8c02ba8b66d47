package io.mapjoin.result.metadata;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.spec.JobSpec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The content of a result's {@code _report.json}.
 *
 * @param finishedAt the completion time as an ISO 8601 instant
 * @param columns the rules for the text of TSV parts, or the parsed columns of Parquet parts
 * @param valueCounts the columns in which the job wrote a value as null or as an empty field
 * @param stations a summary of the station list and the stations with the most rows; {@code _stations.tsv} contains all
 *     stations
 * @param unmatchedKeys the most frequent unmatched keys
 */
public record Report(
        @JsonProperty("format") int formatVersion,
        @JsonProperty("job") JobSpec job,
        @JsonProperty("finished") String finishedAt,
        @JsonProperty("sorted") boolean sorted,
        @JsonProperty("columns") List<Column> columns,
        @JsonProperty("rows") RowCounts rowCounts,
        @JsonProperty("values") List<ColumnCounts> valueCounts,

        @JsonProperty("weather") InputSummary weather,
        @JsonProperty("stations") StationListSummary stations,
        @JsonProperty("lookup") LookupSummary lookup,
        @JsonProperty("unmatched") UnmatchedKeys unmatchedKeys,
        @JsonProperty("counters") List<CounterValue> counters,
        @JsonProperty("timings") Timings timings) {
    public static final int FORMAT_VERSION = 2;

    public Report {
        lookup = Objects.requireNonNullElse(lookup, LookupSummary.NONE);
        valueCounts = List.copyOf(Objects.requireNonNullElse(valueCounts, List.of()));
    }

    /** The detected layout, size and key of one input. */
    public record InputSummary(
            @JsonProperty("layout") String layout,
            @JsonProperty("files") int fileCount,
            @JsonProperty("bytes") long byteCount,
            @JsonProperty("key") String key,
            @JsonProperty("skipped") List<SkippedFile> skippedFiles) {}

    /**
     * A summary of the station list. {@code detailColumns} describes the columns of {@code _stations.tsv} between the
     * id and the row count. {@code addedColumnCount} is the number of result columns after the key that come from the
     * station list, and is null in format 1.
     */
    public record StationListSummary(
            @JsonProperty("input") InputSummary input,
            @JsonProperty("listed") int stationCount,
            @JsonProperty("used") int matchedStationCount,
            @JsonProperty("damagedRows") long malformedRowCount,
            @JsonProperty("details") List<Column> detailColumns,
            @JsonProperty("rowsPerStation") List<KeyRowCount> rowsPerStation,
            @JsonProperty("addedColumns") @Nullable Integer addedColumnCount) {}

    /**
     * The unmatched keys. If {@code exact} is false, there were too many keys to count, and the counts are lower
     * bounds.
     */
    public record UnmatchedKeys(
            @JsonProperty("ids") int keyCount,
            @JsonProperty("exact") boolean exact,
            @JsonProperty("commonest") List<KeyRowCount> mostFrequentKeys) {}

    /** The value of a Hadoop counter. The titles are Hadoop's English display names. */
    public record CounterValue(
            @JsonProperty("group") String group,
            @JsonProperty("groupTitle") String groupTitle,
            @JsonProperty("name") String name,
            @JsonProperty("title") String title,
            @JsonProperty("value") long value) {}

    /** The durations of a run, in milliseconds. */
    public record Timings(
            @JsonProperty("readingInput") long inputReadMillis,
            @JsonProperty("job") long jobMillis,
            @JsonProperty("total") long totalMillis) {}
}
