package io.mapjoin.engine.lookup;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;

/**
 * An index of stations by normalized key (see {@link KeyNormalizer}). A normalized key that several stations share
 * matches none of them.
 */
final class NormalizedKeyIndex {
    private static final int BATCH_SIZE = 256;

    private final KeyDictionary keys = new KeyDictionary();
    private final int[] stations;

    NormalizedKeyIndex(KeyDictionary ids) {
        stations = new int[ids.size()];
        keys.reserve(ids.size());
        Utf8Buffer normalizedKey = new Utf8Buffer(64);
        Utf8Buffer batchKeys = new Utf8Buffer(16 * BATCH_SIZE);
        int[] from = new int[BATCH_SIZE];
        int[] to = new int[BATCH_SIZE];
        int[] ordinals = new int[BATCH_SIZE];
        KeyDictionary.ProbeBuffers probeBuffers = new KeyDictionary.ProbeBuffers(BATCH_SIZE);
        for (int firstStation = 0; firstStation < ids.size(); firstStation += BATCH_SIZE) {
            int count = Math.min(BATCH_SIZE, ids.size() - firstStation);
            batchKeys.length = 0;
            for (int i = 0; i < count; i++) {
                KeyNormalizer.writeNormalizedKey(
                        ids.getText().data,
                        ids.getKeyStart(firstStation + i),
                        ids.getKeyStart(firstStation + i + 1),
                        normalizedKey);
                from[i] = batchKeys.length;
                batchKeys.append(normalizedKey.data, 0, normalizedKey.length);
                to[i] = batchKeys.length;
            }
            // This lookup only prefetches the hash slots of the batch into the CPU cache; its result is unused.
            keys.findAll(batchKeys.data, from, to, count, probeBuffers, ordinals);
            for (int i = 0; i < count; i++) {
                int previousSize = keys.size();
                int ordinal = keys.intern(batchKeys.data, from[i], to[i] - from[i]);
                stations[ordinal] = ordinal == previousSize ? firstStation + i : LookupTable.NO_STATION;
            }
        }
    }

    int find(byte[] id, int from, int to, Utf8Buffer scratchBuffer) {
        scratchBuffer.length = 0;
        KeyNormalizer.writeNormalizedKey(id, from, to, scratchBuffer);
        int ordinal = keys.find(scratchBuffer.data, 0, scratchBuffer.length);
        return ordinal == KeyDictionary.ABSENT ? LookupTable.NO_STATION : stations[ordinal];
    }
}
