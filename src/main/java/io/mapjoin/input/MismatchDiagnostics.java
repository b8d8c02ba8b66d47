package io.mapjoin.input;

import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.error.KeySuggestion;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.key.JoinKeyResolver;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.input.table.RowSample;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Diagnoses why weather ids do not match the station list. */
public final class MismatchDiagnostics {
    /** The message key and the pattern of each known id system. */
    private static final List<Map.Entry<String, Pattern>> ID_SYSTEMS = List.of(
            Map.entry("key.ids.usafWban", Pattern.compile("[0-9A-Z]\\d{5}-?\\d{5}")),
            Map.entry("key.ids.ghcn", Pattern.compile("[A-Z]{2}[A-Za-z0-9-]{9}")),
            Map.entry("key.ids.rounded", Pattern.compile("\\d[.,]\\d+E\\+\\d+")),
            Map.entry("key.ids.fraction", Pattern.compile("\\d+[.,]0+")),
            Map.entry("key.ids.number", Pattern.compile("\\d+")),
            Map.entry("key.ids.callSign", Pattern.compile("[A-Z0-9]{3,4}")));

    private static final int MAX_SAMPLED_IDS = 200;
    private static final int SAMPLE_POINT_COUNT = 16;
    private static final int SAMPLE_ROW_COUNT = 512;

    private MismatchDiagnostics() {}

    /**
     * Returns the probable cause of the mismatch. {@code unmatchedIds} must be non-empty and in descending order of
     * frequency.
     */
    public static MismatchDiagnosis diagnoseMismatch(ResolvedInputs inputs, List<String> unmatchedIds) {
        List<String> ids = unmatchedIds.stream()
                .filter(id -> !id.isEmpty())
                .limit(MAX_SAMPLED_IDS)
                .toList();
        return diagnoseKeyColumn(inputs)
                .or(() -> ids.isEmpty()
                        ? Optional.of(MismatchDiagnosis.of("key.mismatch.blankId"))
                        : diagnoseIdSystem(ids, inputs.stations().getLookupTable()))
                .orElseGet(() -> MismatchDiagnosis.of(
                        "key.mismatch.unknownId",
                        inputs.stations().getInputTable().getDisplayName()));
    }

    private static Optional<MismatchDiagnosis> diagnoseKeyColumn(ResolvedInputs inputs) {
        InputTable weather = inputs.weather();
        InputTable stations = inputs.stations().getInputTable();
        KeySpec key = inputs.weatherSelection().key();
        if (key.isInFileName()) {
            return Optional.empty();
        }
        List<List<String>> sampleRows = RowSample.sampleEvenly(
                        weather,
                        weather.createSources(new ColumnSelection(key, List.of())),
                        SAMPLE_POINT_COUNT,
                        SAMPLE_ROW_COUNT)
                .rows();
        long matchCount = sampleRows.stream()
                .filter(row -> inputs.stations().getLookupTable().findStation(row.get(0)) != LookupTable.NO_STATION)
                .count();
        if (2 * matchCount >= sampleRows.size()) {
            return Optional.empty();
        }
        JoinKeyResolver resolver = new JoinKeyResolver(weather, stations);
        return resolver.findBestMatch()
                .filter(match -> match.matchRatio() >= 0.5 && match.matchRatio() * sampleRows.size() > 2 * matchCount)
                .map(match -> match.weatherKey().equals(key)
                                && match.stationKey()
                                        .equals(inputs.stations().getSelection().key())
                        ? MismatchDiagnosis.of("key.mismatch.keyVariant")
                        : suggestKey(
                                resolver.toSuggestion(match.weatherKey(), match.stationKey()), match.matchRatio()));
    }

    private static MismatchDiagnosis suggestKey(KeySuggestion suggestion, double matchRatio) {
        return new MismatchDiagnosis(
                Message.of(
                        "key.mismatch.wrongColumn",
                        Math.round(100 * matchRatio),
                        JoinKeyResolver.formatKeyOptions(suggestion)),
                List.of(suggestion));
    }

    private static Optional<MismatchDiagnosis> diagnoseIdSystem(List<String> ids, LookupTable table) {
        List<String> lookupIds = table.sampleKeys(MAX_SAMPLED_IDS);
        String weatherSystem = detectIdSystem(ids);
        String stationSystem = detectIdSystem(lookupIds);
        return weatherSystem.equals(stationSystem)
                ? Optional.empty()
                : Optional.of(MismatchDiagnosis.of(
                        "key.mismatch.idSystem",
                        Message.of(weatherSystem),
                        ids.get(0),
                        Message.of(stationSystem),
                        lookupIds.get(0)));
    }

    private static String detectIdSystem(List<String> ids) {
        return ID_SYSTEMS.stream()
                .filter(system -> 2
                                * ids.stream()
                                        .filter(system.getValue().asMatchPredicate())
                                        .count()
                        > ids.size())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse("key.ids.other");
    }
}
