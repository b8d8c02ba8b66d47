package io.mapjoin.execution.commit;

import io.mapjoin.engine.lookup.BoundedKeyCounter;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.lookup.KeyNormalizer;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.MismatchDiagnostics;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.result.metadata.KeyRowCount;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.JobSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Validates that enough rows of a completed job matched a station. */
final class MatchRateValidator {
    private static final int MAX_DISPLAYED_KEYS = 3;

    private MatchRateValidator() {}

    static void validateMatchRate(JobSpec spec, ResolvedInputs inputs, JobStats jobStats) {
        validateNoMalformedStationReferenced(inputs.stations(), jobStats.getUnmatchedKeys());
        RowCounts rowCounts = jobStats.toRowCounts(0);
        Double minMatchedPercent = spec.minMatchedPercent();
        long validRowCount = rowCounts.matched() + rowCounts.unmatched();
        if (minMatchedPercent != null && minMatchedPercent == 0) {
            return;
        }
        if (validRowCount == 0) {
            throw InputRole.WEATHER.createValidationError(
                    "input.noRows", inputs.weather().getDisplayName());
        }
        if (minMatchedPercent == null
                ? rowCounts.matched() > 0 || spec.joinType() == JoinType.ANTI
                : 100.0 * rowCounts.matched() >= minMatchedPercent * validRowCount) {
            return;
        }
        List<String> unmatchedKeys = KeyRowCount.findMostFrequent(jobStats.getUnmatchedKeys(), 200).stream()
                .map(KeyRowCount::id)
                .toList();
        Message summary = minMatchedPercent == null
                ? Message.of("job.noMatch")
                : Message.of("job.lowMatchRate", 100.0 * rowCounts.matched() / validRowCount, minMatchedPercent);
        throw MapJoinException.invalidJob(
                "job.mismatch",
                summary,
                inputs.weather().getDisplayName(),
                String.join(", ", unmatchedKeys.subList(0, Math.min(unmatchedKeys.size(), MAX_DISPLAYED_KEYS))),
                inputs.stations().getInputTable().getDisplayName(),
                String.join(", ", inputs.stations().getLookupTable().sampleKeys(MAX_DISPLAYED_KEYS)),
                MismatchDiagnostics.diagnoseMismatch(inputs, unmatchedKeys).message());
    }

    /**
     * Throws if a key in {@code unmatchedKeys} may belong to a malformed row of the station list. Malformed rows that
     * no observation refers to are tolerated.
     */
    private static void validateNoMalformedStationReferenced(LookupInput lookupInput, BoundedKeyCounter unmatchedKeys) {
        if (lookupInput.getMalformedRows().isEmpty()) {
            return;
        }
        Map<String, LookupInput.MalformedRow> malformedRowsByKey = new HashMap<>();
        lookupInput
                .getMalformedRows()
                .forEach(row -> lookupInput
                        .extractCandidateIds(row)
                        .forEach(key -> malformedRowsByKey.putIfAbsent(KeyNormalizer.normalizeKey(key), row)));
        for (int keyIndex = 0; keyIndex < unmatchedKeys.size(); keyIndex++) {
            LookupInput.MalformedRow row = unmatchedKeys.getKey(keyIndex).isEmpty()
                    ? null
                    : malformedRowsByKey.get(KeyNormalizer.normalizeKey(unmatchedKeys.getKey(keyIndex)));
            if (row != null) {
                throw InputRole.STATIONS.createValidationError(
                        "job.malformedStation", row.file(), row.line(), unmatchedKeys.getKey(keyIndex), row.reason());
            }
        }
    }
}
