package io.mapjoin.input.key;

import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorDetails;
import io.mapjoin.error.KeySuggestion;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.spec.InputRole;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Selects the join key of both inputs from the result of {@link KeyRanker}, or rejects the inputs. */
public final class JoinKeyResolver {
    /** The number of sample points of the second attempt, for inputs in which few files have a listed station. */
    private static final int MAX_SAMPLE_POINT_COUNT = 512;

    private final InputTable weather;
    private final InputTable stations;

    /**
     * The key of each input.
     *
     * @param stationRowCount the number of rows in the station list, or 0 if the list was not scanned
     */
    public record ResolvedKeys(KeySpec weatherKey, KeySpec stationKey, int stationRowCount) {}

    /** A pair of keys, and the fraction of sampled rows that match under it. */
    public record KeyMatch(KeySpec weatherKey, KeySpec stationKey, double matchRatio) {}

    public JoinKeyResolver(InputTable weather, InputTable stations) {
        this.weather = weather;
        this.stations = stations;
    }

    public ResolvedKeys resolveKeys() {
        List<KeyCandidate> weatherCandidates = KeyCandidate.listAllowed(weather);
        List<KeyCandidate> stationCandidates = KeyCandidate.listAllowed(stations);
        KeySpec firstWeatherKey = weatherCandidates.get(0).key();
        KeySpec firstStationKey = stationCandidates.get(0).key();
        if (weatherCandidates.size() == 1 && stationCandidates.size() == 1) {
            return new ResolvedKeys(firstWeatherKey, firstStationKey, 0);
        }
        KeyRanker ranker = new KeyRanker(
                weather, weatherCandidates, stations, stationCandidates, KeyRanker.DEFAULT_SAMPLE_POINT_COUNT);
        if (ranker.getWeatherSamples().get(0).ids().isEmpty()) {
            return new ResolvedKeys(firstWeatherKey, firstStationKey, ranker.getStationRowCount());
        }
        List<KeyPair> pairs = ranker.findBestPairs();
        if (pairs.isEmpty() && weather.getDetectedFiles().size() > KeyRanker.DEFAULT_SAMPLE_POINT_COUNT) {
            ranker = new KeyRanker(weather, weatherCandidates, stations, stationCandidates, MAX_SAMPLE_POINT_COUNT);
            pairs = ranker.findBestPairs();
        }
        if (pairs.size() > 1) {
            throw createAmbiguousKeyError(pairs.get(0), pairs.get(1));
        }
        if (pairs.size() == 1) {
            return addSharedColumns(pairs.get(0), ranker);
        }
        // The sample may have missed the few matching rows. If no row matches, the run reports it.
        return new ResolvedKeys(
                ranker.findProposedWeatherKey()
                        .orElseThrow(() -> createNoKeyError(InputRole.WEATHER))
                        .key(),
                ranker.findProposedStationKey()
                        .orElseThrow(() -> createNoKeyError(InputRole.STATIONS))
                        .key(),
                ranker.getStationRowCount());
    }

    /** Returns the best pair among all candidates, regardless of the keys that the options or the layouts specify. */
    public Optional<KeyMatch> findBestMatch() {
        return findBestMatches().stream().findFirst();
    }

    /** Returns the result of {@link #findBestMatch}, followed by the equally good pairs that give other stations. */
    public List<KeyMatch> findBestMatches() {
        return new KeyRanker(
                        weather,
                        KeyCandidate.listAll(weather),
                        stations,
                        KeyCandidate.listAll(stations),
                        KeyRanker.DEFAULT_SAMPLE_POINT_COUNT)
                .findBestPairs().stream()
                        .map(pair -> new KeyMatch(pair.weather.key(), pair.station.key(), pair.matchRatio))
                        .toList();
    }

    private Optional<KeyPair> findBestPair(List<KeyCandidate> weatherCandidates, List<KeyCandidate> stationCandidates) {
        return new KeyRanker(
                        weather, weatherCandidates, stations, stationCandidates, KeyRanker.DEFAULT_SAMPLE_POINT_COUNT)
                .findBestPairs().stream().findFirst();
    }

    /**
     * Extends the key with the shared columns that contradict the match, if they only select between the station rows
     * of an id. If they would leave matched rows without a station, the user must decide.
     */
    private ResolvedKeys addSharedColumns(KeyPair pair, KeyRanker ranker) {
        KeySpec weatherKey = pair.weather.key();
        KeySpec stationKey = pair.station.key();
        boolean isExtensible = stations.getOptions().key().isEmpty()
                && weatherKey.columns().size() == 1
                && stationKey.columns().size() == 1;
        List<SharedColumn> columns = isExtensible
                ? SharedColumn.findContradicting(weather, stations, pair, ranker.getWeatherSamples())
                : List.of();
        if (columns.isEmpty()) {
            return new ResolvedKeys(weatherKey, stationKey, ranker.getStationRowCount());
        }
        KeySpec fullWeatherKey = weatherKey.withAddedColumns(
                columns.stream().map(column -> column.weatherIndex).toList());
        KeySpec fullStationKey = stationKey.withAddedColumns(
                columns.stream().map(column -> column.stationIndex).toList());
        if (columns.stream().noneMatch(SharedColumn::hasUnlistedValue)
                && findBestPair(KeyCandidate.specifyKey(fullWeatherKey), KeyCandidate.specifyKey(fullStationKey))
                        .filter(fullPair -> fullPair.matchRatio >= pair.matchRatio)
                        .isPresent()) {
            return new ResolvedKeys(fullWeatherKey, fullStationKey, ranker.getStationRowCount());
        }
        KeySuggestion fullKey = toSuggestion(fullWeatherKey, fullStationKey);
        KeySuggestion idOnly = toSuggestion(weatherKey, stationKey);
        throw attachAlternatives(
                InputRole.WEATHER.createValidationError(
                        "key.contradictingColumn",
                        weather.getDisplayName(),
                        stations.getDisplayName(),
                        weatherKey.formatOptionValue(weather.getColumns()),
                        weather.getColumns().get(columns.get(0).weatherIndex).name(),
                        formatKeyOptions(fullKey),
                        formatKeyOptions(idOnly)),
                fullKey,
                idOnly);
    }

    private MapJoinException createAmbiguousKeyError(KeyPair firstPair, KeyPair secondPair) {
        KeySuggestion first = toSuggestion(firstPair.weather.key(), firstPair.station.key());
        KeySuggestion second = toSuggestion(secondPair.weather.key(), secondPair.station.key());
        InputRole role = first.weatherKey().equals(second.weatherKey()) ? InputRole.STATIONS : InputRole.WEATHER;
        return attachAlternatives(
                role.createValidationError(
                        "key.ambiguousKey",
                        weather.getDisplayName(),
                        stations.getDisplayName(),
                        formatKeyOptions(first),
                        formatKeyOptions(second)),
                first,
                second);
    }

    private static MapJoinException attachAlternatives(
            MapJoinException error, KeySuggestion first, KeySuggestion second) {
        return error.withCode(ErrorCode.AMBIGUOUS_KEY)
                .withDetails(new ErrorDetails.KeyAlternatives(List.of(first, second)));
    }

    private MapJoinException createNoKeyError(InputRole unresolvedRole) {
        return unresolvedRole.createValidationError(
                "key.noKey",
                weather.getDisplayName(),
                formatFirstRow(weather),
                stations.getDisplayName(),
                formatFirstRow(stations),
                unresolvedRole.getOptionName("key"));
    }

    private static String formatFirstRow(InputTable table) {
        List<List<String>> rows = RowSample.ofFirstRows(table, 1).rows();
        return StringUtils.abbreviate(rows.isEmpty() ? "" : String.join(", ", rows.get(0)), 80);
    }

    public KeySuggestion toSuggestion(KeySpec weatherKey, KeySpec stationKey) {
        return new KeySuggestion(
                weatherKey.toOptionValues(weather.getColumns()), stationKey.toOptionValues(stations.getColumns()));
    }

    /** Returns the command-line options that select {@code suggestion}. */
    public static Message formatKeyOptions(KeySuggestion suggestion) {
        return Message.of(
                "key.keyOptions", String.join(",", suggestion.weatherKey()), String.join(",", suggestion.stationKey()));
    }
}
