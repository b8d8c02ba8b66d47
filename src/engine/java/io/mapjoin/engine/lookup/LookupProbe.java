package io.mapjoin.engine.lookup;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.format.RowBatch;
import java.util.Arrays;

/** Looks up the station of each row in a batch and counts the matches. Each thread needs its own instance. */
public final class LookupProbe {
    private static final int MAX_KEY_VARIANTS = 1 << 17;

    /** The result of {@link #matchBatch}: the station ordinal of each row, or {@link LookupTable#NO_STATION}. */
    public final int[] stations = new int[RowBatch.CAPACITY];

    private final LookupTable table;
    private final FooterFilter footerFilter;
    private final long[] rowsPerStation;
    private final BoundedKeyCounter unmatchedIds = new BoundedKeyCounter();
    private final KeyDictionary.ProbeBuffers probeBuffers = new KeyDictionary.ProbeBuffers(RowBatch.CAPACITY);
    private final UnresolvedRows unresolvedRows = new UnresolvedRows();
    private final Utf8Buffer scratchBuffer = new Utf8Buffer(64);
    /**
     * A cache of the keys that matched after normalization. In some layouts every key is formatted differently from the
     * station list.
     */
    private final KeyDictionary keyVariants = new KeyDictionary();

    private int[] variantStations = new int[64];
    private long rowCount;
    private long unmatchedCount;
    private long normalizedMatchCount;

    public LookupProbe(LookupTable table) {
        this.table = table;
        footerFilter = new FooterFilter(table);
        rowsPerStation = new long[table.size()];
    }

    /** Fills {@link #stations}. Footers are moved to {@code batch.rejectedRows} and are not counted. */
    public void matchBatch(RowBatch batch) {
        table.ids.findAll(batch.text.data, batch.starts, batch.keyEnds, batch.size, probeBuffers, stations);
        if (hasUnresolvedRows(batch.size)) {
            footerFilter.rejectFooters(batch, stations);
            unresolvedRows.collectUnmatchedRows(stations, batch.size);
            resolveRemainingRows(batch);
        }
        for (int row = 0; row < batch.size; row++) {
            if (stations[row] != LookupTable.NO_STATION) {
                rowsPerStation[stations[row]]++;
            }
        }
        rowCount += batch.size;
    }

    /** Returns true if any of the first {@code count} rows has no station. The JIT compiler vectorizes this loop. */
    private boolean hasUnresolvedRows(int count) {
        int orMask = 0;
        for (int row = 0; row < count; row++) {
            orMask |= stations[row];
        }
        return orMask < 0;
    }

    private void resolveRemainingRows(RowBatch batch) {
        if (keyVariants.size() > 0) {
            unresolvedRows.lookUpKeys(keyVariants, batch);
            for (int i = 0; i < unresolvedRows.size; i++) {
                if (unresolvedRows.ordinals[i] != KeyDictionary.ABSENT) {
                    stations[unresolvedRows.rowIndexes[i]] = variantStations[unresolvedRows.ordinals[i]];
                }
            }
            normalizedMatchCount += unresolvedRows.removeResolvedRows();
        }
        unmatchedIds.incrementExistingKeys(unresolvedRows, batch);
        unmatchedCount += unresolvedRows.removeResolvedRows();
        for (int i = 0; i < unresolvedRows.size; i++) {
            int row = unresolvedRows.rowIndexes[i];
            stations[row] = matchNormalizedKey(batch.text.data, batch.starts[row], batch.keyEnds[row]);
        }
    }

    /**
     * Resolves a key that was not cached before the current batch. An earlier row of the same batch may have cached it
     * since.
     */
    private int matchNormalizedKey(byte[] text, int from, int to) {
        int variantOrdinal = keyVariants.find(text, from, to - from);
        if (variantOrdinal != KeyDictionary.ABSENT) {
            normalizedMatchCount++;
            return variantStations[variantOrdinal];
        }
        if (!unmatchedIds.incrementIfPresent(text, from, to - from)) {
            int station = table.findByNormalizedKey(text, from, to, scratchBuffer);
            if (station != LookupTable.NO_STATION) {
                cacheKeyVariant(text, from, to, station);
                normalizedMatchCount++;
                return station;
            }
            unmatchedIds.add(text, from, to - from, 1);
        }
        unmatchedCount++;
        return LookupTable.NO_STATION;
    }

    private void cacheKeyVariant(byte[] text, int from, int to, int station) {
        if (keyVariants.size() < MAX_KEY_VARIANTS && to - from < 64) {
            int variantOrdinal = keyVariants.add(text, from, to - from);
            if (variantOrdinal == variantStations.length) {
                variantStations = Arrays.copyOf(variantStations, 2 * variantOrdinal);
            }
            variantStations[variantOrdinal] = station;
        }
    }

    /** Returns the number of rows that matched exactly or after normalization. */
    public long getMatchedCount() {
        return rowCount - unmatchedCount;
    }

    public long getNormalizedMatchCount() {
        return normalizedMatchCount;
    }

    public long getUnmatchedCount() {
        return unmatchedCount;
    }

    public long[] getRowsPerStation() {
        return rowsPerStation;
    }

    public BoundedKeyCounter getUnmatchedIds() {
        return unmatchedIds;
    }
}
