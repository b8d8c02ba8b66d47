package io.mapjoin.input.key;

import io.mapjoin.input.detect.FieldType;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The evidence that a weather candidate and a station candidate form the join key. */
final class KeyPair {
    /** The match ratio below which the matches of a column without a hint are treated as coincidence. */
    static final double MIN_PLAUSIBLE_RATIO = 0.25;

    private static final int DISTINCTIVE_POINTS = 2;
    private static final int SAME_NAME_POINTS = 3;
    private static final int MIN_DISTINCTIVE_LENGTH = 3;

    /** The number of digits from which a single matching number is unlikely to be a constant measurement. */
    private static final int LONG_NUMBER_LENGTH = 5;

    /** The fraction of numbers that are ids, above which measurements match ids by coincidence. */
    private static final double MAX_ID_DENSITY = 0.2;

    /** The maximum number of station rows per matched short text id. In a longer list a flag may equal an id. */
    private static final int MAX_ROWS_PER_SHORT_TEXT_ID = 100;

    /** The fraction of rows in which two descriptions of the same stations may disagree. */
    private static final double MAX_OUTDATED_RATIO = 0.1;

    final KeySample weather;
    final KeySample station;
    final double matchRatio;

    /** For each sampled row, the index of the last station row that it matches, or -1. */
    private final int[] lookupRowIndexes;

    private final Set<String> matchedIds = new HashSet<>();
    private final boolean sameName;
    private final boolean matchesText;

    /** Whether the station column is a declared id, or has one row for most of the matched ids. */
    private final boolean identifiesStations;

    /** Whether the matched ids are at least half of the station list. */
    private final boolean coversList;

    /** Whether the matched ids are unlikely to match by coincidence, as small numbers do. */
    private final boolean distinctive;

    KeyPair(KeySample weather, KeySample station, LookupKeyStats stats, int keyIndex) {
        this.weather = weather;
        this.station = station;
        lookupRowIndexes = new int[weather.ids().size()];
        int matchCount = 0;
        for (int rowIndex = 0; rowIndex < lookupRowIndexes.length; rowIndex++) {
            lookupRowIndexes[rowIndex] =
                    stats.findLastRow(keyIndex, weather.ids().get(rowIndex));
            if (lookupRowIndexes[rowIndex] >= 0) {
                matchCount++;
                matchedIds.add(weather.ids().get(rowIndex));
            }
        }
        int uniqueCount = 0;
        int textCount = 0;
        int distinctiveCount = 0;
        for (String id : matchedIds) {
            uniqueCount += stats.getMatchCount(keyIndex, id) == 1 ? 1 : 0;
            textCount += FieldType.of(id) == FieldType.TEXT ? 1 : 0;
            distinctiveCount += isDistinctiveId(id, stats, keyIndex) ? 1 : 0;
        }
        matchRatio = (double) matchCount / Math.max(1, lookupRowIndexes.length);
        sameName = !weather.headerName().isEmpty() && weather.headerName().equals(station.headerName());
        matchesText = textCount == matchedIds.size();
        identifiesStations = station.hint().declaresId() || 2 * uniqueCount > matchedIds.size();
        coversList = matchedIds.size() >= 2 && 2 * matchedIds.size() >= stats.getRowCount() && !weather.numbersRows();
        boolean hasEnoughMatches = matchRatio >= 0.5
                || coversList
                || (matchesText && station.isProposed())
                || (weather.hint().declaresId() && matchRatio >= MIN_PLAUSIBLE_RATIO);
        distinctive = identifiesStations && hasEnoughMatches && 2 * distinctiveCount > matchedIds.size();
    }

    private boolean isDistinctiveId(String id, LookupKeyStats stats, int keyIndex) {
        if (FieldType.of(id) == FieldType.TEXT) {
            return id.length() >= MIN_DISTINCTIVE_LENGTH
                    || MAX_ROWS_PER_SHORT_TEXT_ID * matchedIds.size() >= stats.getRowCount();
        }
        boolean hasIdSyntax = id.charAt(0) != '-' && FieldType.countDigits(id.replace('-', '0')) == id.length();
        return hasIdSyntax
                && id.length() >= MIN_DISTINCTIVE_LENGTH
                && stats.computeIdDensity(keyIndex, id) < MAX_ID_DENSITY;
    }

    boolean isDistinctive() {
        return distinctive;
    }

    boolean matchesNames() {
        return weather.hint() == KeyHint.NAME || station.hint() == KeyHint.NAME;
    }

    /** Returns true if the evidence suffices to join on this pair, provided that no other pair competes with it. */
    boolean isSufficient() {
        if (distinctive || (matchRatio > 0 && weather.isProposed() && station.isProposed())) {
            return true;
        }
        boolean hasWeakHint = sameName || (weather.hint() == KeyHint.FILE_NAME && station.isProposed());
        return mayBeKey() && ((hasWeakHint && matchRatio >= 0.5) || (coversList && matchRatio >= 0.9));
    }

    /** Returns true if the pair may be the key. A pair can be plausible, and so cause ambiguity, but not sufficient. */
    boolean isPlausible() {
        return isSufficient() || (mayBeKey() && matchRatio >= MIN_PLAUSIBLE_RATIO);
    }

    private boolean mayBeKey() {
        return identifiesStations && weather.hint() != KeyHint.VALUE && station.hint() != KeyHint.VALUE;
    }

    /** Returns the score by which pairs with different weather keys are compared. */
    int computeWeatherScore() {
        // One short number in every row may be a version or a type that equals an id by coincidence.
        boolean mayBeConstant = weather.isConstant()
                && !hasLongIds()
                && !sameName
                && !weather.hint().declaresStationId();
        if (!isSufficient() || mayBeConstant) {
            return 0;
        }
        if (weather.numbersRows()) {
            return weather.hint().declaresId() || hasLongIds() ? computeValuePoints() : 0;
        }
        int score = weather.hint().points + computeValuePoints();
        return sameName && identifiesStations ? Math.max(score, KeyHint.ID.points) : score;
    }

    private int computeValuePoints() {
        if (!distinctive || !(weather.hint().declaresId() || matchedIds.size() > 1 || hasLongIds())) {
            return 0;
        }
        // A word in a file name may be a part of another station's name, so a code with digits scores higher.
        boolean isFileNameWord =
                weather.key().isInFileName() && matchedIds.stream().allMatch(id -> FieldType.countDigits(id) == 0);
        return isFileNameWord ? DISTINCTIVE_POINTS - 1 : DISTINCTIVE_POINTS;
    }

    private boolean hasLongIds() {
        return matchesText || matchedIds.stream().allMatch(id -> id.length() >= LONG_NUMBER_LENGTH);
    }

    /** Returns the score by which pairs with the same weather key are compared. */
    int computeStationScore() {
        int hintPoints = station.hint() == KeyHint.FIRST_COLUMN && !station.numbersRows() ? 1 : station.hint().points;
        return hintPoints + (distinctive ? DISTINCTIVE_POINTS : 0) + (sameName ? SAME_NAME_POINTS : 0);
    }

    /** Returns true if the two pairs assign the sampled rows to different stations. */
    boolean conflictsWith(KeyPair other) {
        if (!(distinctive && other.distinctive) && !matchesNames() && !other.matchesNames()) {
            return !Arrays.equals(lookupRowIndexes, other.lookupRowIndexes);
        }
        // Names and the ids of two systems describe the same stations even if some of them are missing or outdated.
        int comparedCount = 0;
        int differentCount = 0;
        for (int rowIndex = 0; rowIndex < lookupRowIndexes.length; rowIndex++) {
            if (lookupRowIndexes[rowIndex] >= 0 && other.lookupRowIndexes[rowIndex] >= 0) {
                comparedCount++;
                differentCount += lookupRowIndexes[rowIndex] == other.lookupRowIndexes[rowIndex] ? 0 : 1;
            }
        }
        return differentCount > MAX_OUTDATED_RATIO * comparedCount;
    }
}
