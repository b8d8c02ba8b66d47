package io.mapjoin.spec;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.error.MapJoinException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The table that a job exports after the join.
 *
 * @param exportFile the local path of the export, or empty if the job has none
 * @param pivot whether the export has one column for each element
 * @param groupKeys the keys of a summary, as in {@code --by}
 * @param statistics the {@code STAT:VARIABLE} items of a summary; if empty, the rows are exported
 */
public record AnalysisSpec(
        @JsonProperty("export") String exportFile,
        @JsonProperty("unitSystem") UnitSystem unitSystem,
        @JsonProperty("pivot") boolean pivot,
        @JsonProperty("by") List<String> groupKeys,
        @JsonProperty("stat") List<String> statistics,
        @JsonProperty("minCoverage") @Nullable Double minCoveragePercent) {
    public static final AnalysisSpec NONE =
            new AnalysisSpec("", UnitSystem.ORIGINAL, false, List.of(), List.of(), null);

    public AnalysisSpec {
        groupKeys = List.copyOf(groupKeys);
        statistics = List.copyOf(statistics);
    }

    public boolean hasExport() {
        return !exportFile.isEmpty();
    }

    /** Returns whether a pivot or any option of a summary is set. */
    public boolean hasAggregation() {
        return !equals(withoutAggregation());
    }

    public AnalysisSpec withoutAggregation() {
        return new AnalysisSpec(exportFile, unitSystem, false, List.of(), List.of(), null);
    }

    /** Throws {@link MapJoinException} unless the options describe exactly one table: rows, a pivot or a summary. */
    public void validateCombination() {
        boolean hasSummaryOption = !groupKeys.isEmpty() || !statistics.isEmpty() || minCoveragePercent != null;
        if (hasSummaryOption && pivot) {
            throw MapJoinException.invalidJob("jobanalysis.pivotAndSummary");
        }
        if (hasSummaryOption && statistics.isEmpty()) {
            throw MapJoinException.invalidJob("jobanalysis.noStatistic");
        }
    }
}
