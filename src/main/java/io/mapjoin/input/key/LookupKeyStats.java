package io.mapjoin.input.key;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.lookup.KeyNormalizer;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.input.table.InputTable;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Set;

/** The occurrences of the sampled ids in the station list under each key candidate, collected in one pass. */
final class LookupKeyStats {
    private static final int MAX_DIGITS = 9;

    private final KeyDictionary sampledIds = new KeyDictionary();
    private final Utf8Buffer normalizedKey = new Utf8Buffer(64);

    /**
     * The number of rows with an id, indexed by candidate and by sampled id. {@code lastRowIndexes} has the last such
     * row.
     */
    private final int[][] matchCounts;

    private final int[][] lastRowIndexes;

    /** The count, minimum and maximum of the all-digit ids, indexed by candidate and by length. */
    private final IntSummaryStatistics[][] numericStats;

    /**
     * Whether a field that starts with a byte may be a sampled id or a number. Most names start with a letter that no
     * id starts with, and are skipped without normalization.
     */
    private final boolean[] relevantFirstBytes = new boolean[256];

    private int rowCount;

    /** Scans {@code stations} for the normalized {@code ids}. */
    LookupKeyStats(Set<String> ids, InputTable stations, List<KeyCandidate> candidates) {
        for (int value = 0; value < relevantFirstBytes.length; value++) {
            // Normalization may remove the prefix GHCND:, and changes the bytes of letters outside ASCII.
            relevantFirstBytes[value] =
                    value > 'z' || !Character.isLetter(value) || Character.toUpperCase(value) == 'G';
        }
        for (String id : ids) {
            if (!id.isEmpty() && id.charAt(0) <= 'Z') {
                relevantFirstBytes[id.charAt(0)] = true;
                relevantFirstBytes[Character.toLowerCase(id.charAt(0))] = true;
            }
            Utf8Buffer text = Utf8Buffer.of(id);
            sampledIds.intern(text.data, 0, text.length);
        }
        matchCounts = new int[candidates.size()][sampledIds.size()];
        lastRowIndexes = new int[candidates.size()][sampledIds.size()];
        numericStats = new IntSummaryStatistics[candidates.size()][MAX_DIGITS + 1];
        for (IntSummaryStatistics[] statsByLength : numericStats) {
            Arrays.setAll(statsByLength, unused -> new IntSummaryStatistics());
        }
        LookupInput.scanSources(
                stations,
                stations.createSourcesWithOptionalKey(KeyCandidate.selectKeys(candidates)),
                (source, batch) -> {
                    for (int rowIndex = 0; rowIndex < batch.size; rowIndex++, rowCount++) {
                        addRow(batch.text.data, batch.starts[rowIndex], batch.ends[rowIndex]);
                    }
                    LookupInput.validateRowCount(stations, rowCount);
                });
    }

    private void addRow(byte[] text, int start, int end) {
        int fieldStart = start;
        for (int keyIndex = 0; keyIndex < matchCounts.length; keyIndex++) {
            int fieldEnd = fieldStart;
            while (fieldEnd < end && text[fieldEnd] != '\t') {
                fieldEnd++;
            }
            if (fieldEnd > fieldStart && relevantFirstBytes[text[fieldStart] & 0xFF]) {
                normalizedKey.length = 0;
                KeyNormalizer.writeNormalizedKey(text, fieldStart, fieldEnd, normalizedKey);
                addKeyValue(keyIndex);
            }
            fieldStart = fieldEnd + 1;
        }
    }

    private void addKeyValue(int keyIndex) {
        int value = normalizedKey.length <= MAX_DIGITS ? 0 : -1;
        for (int offset = 0; value >= 0 && offset < normalizedKey.length; offset++) {
            int digit = normalizedKey.data[offset] - '0';
            value = digit >= 0 && digit <= 9 ? 10 * value + digit : -1;
        }
        if (value >= 0) {
            numericStats[keyIndex][normalizedKey.length].accept(value);
        }
        int idOrdinal = sampledIds.find(normalizedKey.data, 0, normalizedKey.length);
        if (idOrdinal != KeyDictionary.ABSENT) {
            matchCounts[keyIndex][idOrdinal]++;
            lastRowIndexes[keyIndex][idOrdinal] = rowCount;
        }
    }

    /** Returns the number of rows in the station list. */
    int getRowCount() {
        return rowCount;
    }

    int getMatchCount(int keyIndex, String id) {
        return matchCounts[keyIndex][sampledIds.find(id)];
    }

    /** Returns the index of the last row with {@code id}, or -1 if there is none. */
    int findLastRow(int keyIndex, String id) {
        int idOrdinal = id.isEmpty() ? KeyDictionary.ABSENT : sampledIds.find(id);
        return idOrdinal != KeyDictionary.ABSENT && matchCounts[keyIndex][idOrdinal] > 0
                ? lastRowIndexes[keyIndex][idOrdinal]
                : -1;
    }

    /**
     * Estimates the probability that a number near {@code id} is also an id: the density among the ids of the same
     * length or, if it is higher, among the ids up to that length. Returns 0 if {@code id} is not an unsigned integer.
     */
    double computeIdDensity(int keyIndex, String id) {
        if (FieldType.parseUnsignedInt(id) < 0) {
            return 0;
        }
        IntSummaryStatistics stats = numericStats[keyIndex][id.length()];
        double cumulativeCount = 0;
        for (int length = 1; length <= id.length(); length++) {
            cumulativeCount += numericStats[keyIndex][length].getCount();
        }
        double range = Math.max(stats.getMax() - (double) stats.getMin(), Math.pow(10, id.length() - 1));
        return Math.max(stats.getCount() / range, cumulativeCount / stats.getMax());
    }
}
