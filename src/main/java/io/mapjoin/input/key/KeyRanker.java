package io.mapjoin.input.key;

import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.RowSample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Ranks every pair of a weather candidate and a station candidate on one sample of weather rows. */
final class KeyRanker {
    static final int DEFAULT_SAMPLE_POINT_COUNT = 16;

    private static final int ROWS_PER_SAMPLE_POINT = 32;
    private static final int STATION_SAMPLE_ROW_COUNT = 50;

    /** The order of pairs with equal scores. It selects between pairs that agree, and orders those that conflict. */
    private static final Comparator<KeyPair> TIE_COMPARATOR = Comparator.comparing(
                    (KeyPair pair) -> !pair.isSufficient())
            .thenComparing(KeyPair::matchesNames)
            .thenComparing(pair -> pair.weather.numbersRows())
            .thenComparing(pair -> pair.weather.hint())
            .thenComparingDouble(pair -> -pair.matchRatio);

    private final List<KeySample> weatherSamples;
    private final List<KeySample> stationSamples;
    private final int stationRowCount;

    /** The plausible pairs that have the best station key for their weather key, in the order of ties. */
    private final List<KeyPair> pairs = new ArrayList<>();

    KeyRanker(
            InputTable weather,
            List<KeyCandidate> weatherCandidates,
            InputTable stations,
            List<KeyCandidate> stationCandidates,
            int samplePointCount) {
        weatherSamples = KeySample.extractAll(
                weather,
                weatherCandidates,
                RowSample.sampleEvenly(
                        weather,
                        weather.createSourcesWithOptionalKey(KeyCandidate.selectKeys(weatherCandidates)),
                        samplePointCount,
                        samplePointCount * ROWS_PER_SAMPLE_POINT));
        stationSamples = KeySample.extractAll(
                stations,
                stationCandidates,
                RowSample.ofFirstRows(
                        stations,
                        stations.createSourcesWithOptionalKey(KeyCandidate.selectKeys(stationCandidates)),
                        STATION_SAMPLE_ROW_COUNT));
        Set<String> sampledIds = new HashSet<>();
        weatherSamples.forEach(sample -> sampledIds.addAll(sample.ids()));
        LookupKeyStats stats = new LookupKeyStats(sampledIds, stations, stationCandidates);
        stationRowCount = stats.getRowCount();
        weatherSamples.forEach(sample -> pairs.addAll(findBestStationKeys(sample, stats)));
        // Numbers that mostly exceed the ids of the list only count the rows.
        if (pairs.stream().anyMatch(pair -> pair.isSufficient() && !pair.weather.numbersRows())) {
            pairs.removeIf(pair -> pair.weather.numbersRows() && pair.matchRatio < KeyPair.MIN_PLAUSIBLE_RATIO);
        }
        pairs.sort(TIE_COMPARATOR);
    }

    private List<KeyPair> findBestStationKeys(KeySample weatherSample, LookupKeyStats stats) {
        List<KeyPair> plausiblePairs = new ArrayList<>();
        double bestRatio = 0;
        for (int keyIndex = 0; keyIndex < stationSamples.size(); keyIndex++) {
            KeyPair pair = new KeyPair(weatherSample, stationSamples.get(keyIndex), stats, keyIndex);
            if (pair.isPlausible()) {
                plausiblePairs.add(pair);
                bestRatio = pair.isSufficient() ? Math.max(bestRatio, pair.matchRatio) : bestRatio;
            }
        }
        double minRatio = bestRatio / 2;
        plausiblePairs.removeIf(pair -> pair.matchRatio <= minRatio);
        return selectHighest(plausiblePairs, KeyPair::computeStationScore);
    }

    private static List<KeyPair> selectHighest(List<KeyPair> pairs, ToIntFunction<KeyPair> scoreFunction) {
        int maxScore = pairs.stream().mapToInt(scoreFunction).max().orElse(0);
        return pairs.stream()
                .filter(pair -> scoreFunction.applyAsInt(pair) == maxScore)
                .toList();
    }

    /**
     * Returns the best pair, followed by the pairs with equal evidence that give different stations. The list is empty
     * if no pair has sufficient evidence.
     */
    List<KeyPair> findBestPairs() {
        List<KeyPair> topPairs = new ArrayList<>(selectHighest(pairs, KeyPair::computeWeatherScore));
        // A high match ratio is evidence only if the ids cannot match by coincidence.
        double minRatio = topPairs.stream()
                        .filter(KeyPair::isDistinctive)
                        .mapToDouble(pair -> pair.matchRatio)
                        .max()
                        .orElse(0)
                / 2;
        topPairs.removeIf(pair -> pair.matchRatio < minRatio && !pair.weather.isProposed());
        if (topPairs.isEmpty() || !topPairs.get(0).isSufficient()) {
            return List.of();
        }
        KeyPair topPair = topPairs.get(0);
        List<KeyPair> bestPairs = new ArrayList<>(List.of(preferIds(topPair)));
        topPairs.stream().filter(topPair::conflictsWith).forEach(bestPairs::add);
        return bestPairs.size() == 1 && hidesMismatch(bestPairs.get(0)) ? List.of() : bestPairs;
    }

    /** Replaces a pair of names with a pair of ids that gives the same stations for at least as many rows. */
    private KeyPair preferIds(KeyPair topPair) {
        return pairs.stream()
                .filter(pair -> topPair.matchesNames() && !pair.matchesNames() && pair.isSufficient())
                .filter(pair -> pair.matchRatio >= topPair.matchRatio && !pair.conflictsWith(topPair))
                .findFirst()
                .orElse(topPair);
    }

    /** Returns true if {@code pair} may match by coincidence, and would replace a better hint that matches nothing. */
    private boolean hidesMismatch(KeyPair pair) {
        if (pair.isDistinctive() || pair.matchesNames() || pair.computeWeatherScore() > 0) {
            return false;
        }
        return weatherSamples.stream()
                .filter(sample -> !sample.key().equals(pair.weather.key()) && !sample.numbersRows())
                .anyMatch(sample -> sample.hint().declaresId()
                        || (sample.hint() == KeyHint.FIRST_COLUMN && pair.weather.hint() == KeyHint.FILE_NAME));
    }

    /**
     * Returns the weather candidate with the best hint, preferring one that does not number the rows. A position is no
     * hint if the values of another candidate match.
     */
    Optional<KeySample> findProposedWeatherKey() {
        return weatherSamples.stream()
                .filter(sample -> sample.isProposed() && (sample.hint().declaresId() || pairs.isEmpty()))
                .min(Comparator.comparing(KeySample::numbersRows));
    }

    Optional<KeySample> findProposedStationKey() {
        return Optional.of(stationSamples.get(0)).filter(KeySample::isProposed);
    }

    List<KeySample> getWeatherSamples() {
        return weatherSamples;
    }

    int getStationRowCount() {
        return stationRowCount;
    }
}
