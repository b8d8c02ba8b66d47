package io.mapjoin.result.metadata;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * The row counts of a run. {@code read = matched + unmatched + rejected}, and {@code matched} includes
 * {@code matchedNormalized}, the rows that matched only after key normalization. {@code filtered} counts the matched or
 * unmatched rows that a condition dropped, or whose station has no site. {@code outsidePeriod} counts the matched rows
 * whose time is outside every validity period.
 */
public record RowCounts(
        @JsonProperty("read") long read,
        @JsonProperty("matched") long matched,
        @JsonProperty("matchedLoosely") long matchedNormalized,
        @JsonProperty("unmatched") long unmatched,
        @JsonProperty("rejected") long rejected,
        @JsonProperty("written") long written,
        @JsonProperty("filtered") long filtered,
        @JsonProperty("outsidePeriod") long outsidePeriod) {
    public static final RowCounts ZERO = new RowCounts(0, 0, 0, 0, 0, 0, 0, 0);
}
