package io.mapjoin.result.query;

import io.mapjoin.engine.schema.Schema;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a summary, as a user enters it.
 *
 * @param groupKeys {@link #STATION_KEY}, period keys or column names; without any, the summary has one row
 * @param statistics items of the form {@code STAT:VARIABLE}
 * @param minCoveragePercent the coverage below which a statistic is null
 */
public record SummaryRequest(
        List<String> groupKeys,
        List<String> statistics,
        @Nullable Double minCoveragePercent) {
    public static final String STATION_KEY = "station";

    /** A function of a variable's valid values. The mean is the mean of station-day means. */
    public enum Statistic {
        MEAN,
        MIN,
        MAX,
        SUM;

        public String getName() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public SummaryRequest {
        groupKeys = List.copyOf(groupKeys);
        statistics = List.copyOf(statistics);
    }

    /** Returns the period keys by which rows of {@code schema} can be grouped. */
    public static List<String> listPeriodKeys(Schema schema) {
        return PeriodKey.listSupportedKeys(schema).stream()
                .map(PeriodKey::getName)
                .toList();
    }

    /** Throws {@link MapJoinException} if the summary does not fit {@code schema}. It does not load DuckDB. */
    public void validate(Schema schema) {
        SummaryPlan.of(this, schema, StationColumns.NONE);
    }

    /** Returns true if the keys identify a station and a year, month or day, so that the summary has a coverage. */
    public boolean hasCoverage(Schema schema) {
        return GroupKey.findCoveragePeriod(GroupKey.resolveKeys(groupKeys, schema, StationColumns.NONE))
                .isPresent();
    }
}
