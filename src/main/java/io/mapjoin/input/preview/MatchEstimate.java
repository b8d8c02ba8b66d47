package io.mapjoin.input.preview;

import io.mapjoin.engine.lookup.LookupProbe;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.input.MismatchDiagnosis;
import io.mapjoin.input.MismatchDiagnostics;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.result.metadata.KeyRowCount;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The match statistics of a sample of weather rows.
 *
 * @param complete whether the sample contains all rows, in which case the counts are exact
 * @param prefixOnly whether compressed files were sampled only from their start
 * @param mismatchReason the probable cause of the unmatched rows, or null if there are none
 * @param usesDuplicateKey whether a sampled row has an id with conflicting rows in the station list
 */
public record MatchEstimate(
        long matchedCount,
        long normalizedMatchCount,
        long unmatchedCount,
        long rejectedCount,
        boolean complete,
        boolean prefixOnly,
        List<KeyRowCount> topUnmatchedIds,
        @Nullable MismatchDiagnosis mismatchReason,
        boolean usesDuplicateKey) {
    static final int SAMPLE_POINT_COUNT = 250;
    static final int SAMPLE_ROW_COUNT = 20_000;
    private static final int MAX_DISPLAYED_IDS = 20;

    static MatchEstimate of(ResolvedInputs inputs) {
        InputTable weather = inputs.weather();
        LookupTable table = inputs.stations().getLookupTable();
        RowSample sample = RowSample.sampleEvenly(
                weather,
                weather.createSources(
                        new ColumnSelection(inputs.weatherSelection().key(), List.of())),
                SAMPLE_POINT_COUNT,
                SAMPLE_ROW_COUNT,
                // The probe rejects footers, as it does in a run.
                new LookupProbe(table)::matchBatch);
        Map<String, Long> unmatchedCountsById = new LinkedHashMap<>();
        long matchedCount = 0;
        long normalizedMatchCount = 0;
        boolean usesDuplicateKey = false;
        for (List<String> row : sample.rows()) {
            int stationIndex = table.findStation(row.get(0));
            if (stationIndex == LookupTable.NO_STATION) {
                unmatchedCountsById.merge(row.get(0), 1L, Long::sum);
            } else {
                matchedCount++;
                normalizedMatchCount += table.getIds().getKey(stationIndex).equals(row.get(0)) ? 0 : 1;
                usesDuplicateKey |= table.hasDuplicateKey(stationIndex);
            }
        }
        List<KeyRowCount> topUnmatchedIds = unmatchedCountsById.entrySet().stream()
                .map(entry -> new KeyRowCount(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingLong(KeyRowCount::rowCount).reversed())
                .limit(MAX_DISPLAYED_IDS)
                .toList();
        MismatchDiagnosis mismatchReason = topUnmatchedIds.isEmpty()
                ? null
                : MismatchDiagnostics.diagnoseMismatch(
                        inputs, topUnmatchedIds.stream().map(KeyRowCount::id).toList());
        return new MatchEstimate(
                matchedCount,
                normalizedMatchCount,
                sample.rows().size() - matchedCount,
                sample.rejectedCount(),
                sample.complete(),
                sample.prefixOnly(),
                topUnmatchedIds,
                mismatchReason,
                usesDuplicateKey);
    }

    public long getSampledRowCount() {
        return matchedCount + unmatchedCount + rejectedCount;
    }

    /** Returns the fraction of sampled rows that match, from 0 to 1. */
    public double getMatchRatio() {
        return (double) matchedCount / Math.max(1, getSampledRowCount());
    }
}
