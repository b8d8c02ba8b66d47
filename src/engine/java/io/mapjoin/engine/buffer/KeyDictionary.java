package io.mapjoin.engine.buffer;

import java.io.IOException;
import java.util.Arrays;

/**
 * Maps distinct byte strings to ordinals, which are assigned from 0 in insertion order. Uses open addressing over
 * primitive arrays.
 */
public final class KeyDictionary {
    public static final int ABSENT = -1;

    /** The first 15 bytes of a key and its length fit in two words, so most lookups do not read {@code text}. */
    private static final int PREFIX_BYTES = 15;
    /** The top byte of the second word is the key length, or 16 for any key longer than {@code PREFIX_BYTES}. */
    private static final long HAS_SUFFIX = (PREFIX_BYTES + 1L) << 56;
    /** Limits the load factor to 0.25, because each additional probe costs a branch misprediction. */
    private static final int SLOTS_PER_KEY = 4;

    private static final long[] FIRST_WORD_MASKS = new long[PREFIX_BYTES + 1];
    private static final long[] SECOND_WORD_MASKS = new long[PREFIX_BYTES + 1];

    static {
        for (int length = 0; length <= PREFIX_BYTES; length++) {
            FIRST_WORD_MASKS[length] = length >= 8 ? -1L : (1L << (8 * length)) - 1;
            SECOND_WORD_MASKS[length] = length <= 8 ? 0 : (1L << (8 * (length - 8))) - 1;
        }
    }

    private final Utf8Buffer text = new Utf8Buffer(1024);
    private int[] starts = new int[65];
    private long[] prefixes = new long[128];
    /** Each slot contains the ordinal of a key plus one, or 0 if it is empty. */
    private int[] slots = new int[64 * SLOTS_PER_KEY];

    private int size;

    public int size() {
        return size;
    }

    /** Returns the ordinal of {@code key}, or {@link #ABSENT}. */
    public int find(byte[] key, int from, int length) {
        long firstWord = readFirstWord(key, from, length);
        long secondWord = readSecondWord(key, from, length);
        int[] table = slots;
        for (int slot = computeHash(firstWord, secondWord, key, from, length); ; slot++) {
            int ordinal = table[slot & (table.length - 1)] - 1;
            if (ordinal < 0
                    || (prefixes[2 * ordinal] == firstWord
                            && prefixes[2 * ordinal + 1] == secondWord
                            && (length <= PREFIX_BYTES || isSuffixEqual(ordinal, key, from, length)))) {
                return ordinal;
            }
        }
    }

    public int find(String key) {
        Utf8Buffer encodedKey = Utf8Buffer.of(key);
        return find(encodedKey.data, 0, encodedKey.length);
    }

    /** Scratch buffers for {@link #findAll}. An instance must be used by one thread only. */
    public static final class ProbeBuffers {
        private final long[] prefixes;
        private final int[] pendingKeys;

        public ProbeBuffers(int keyCount) {
            prefixes = new long[2 * keyCount];
            pendingKeys = new int[keyCount];
        }
    }

    /**
     * Looks up {@code count} keys and stores the results in {@code ordinals}. Each step is a short loop that does not
     * branch on loaded values, so the CPU overlaps the cache misses of many keys. Keys that the first probe does not
     * resolve are looked up individually with {@link #find}.
     */
    public void findAll(byte[] keys, int[] from, int[] to, int count, ProbeBuffers probeBuffers, int[] ordinals) {
        if (findRuns(keys, from, to, count, ordinals)) {
            return;
        }
        hashKeys(keys, from, to, count, probeBuffers.prefixes, ordinals);
        int[] table = slots;
        for (int i = 0; i < count; i++) {
            ordinals[i] = table[ordinals[i] & (table.length - 1)] - 1;
        }
        int pendingCount = collectPendingKeys(ordinals, count, probeBuffers.prefixes, probeBuffers.pendingKeys);
        for (int i = 0; i < pendingCount; i++) {
            int keyIndex = probeBuffers.pendingKeys[i];
            ordinals[keyIndex] = find(keys, from[keyIndex], to[keyIndex] - from[keyIndex]);
        }
    }

    /**
     * Performs one lookup per run of equal keys, because most input files are grouped by station. Returns false if the
     * runs are too short; {@code ordinals} is then incomplete.
     */
    private boolean findRuns(byte[] keys, int[] from, int[] to, int count, int[] ordinals) {
        int start = 0;
        for (int runCount = 0; start < count && runCount < 3 + start / 8; runCount++) {
            int end = findRunEnd(keys, from, to, start, count);
            Arrays.fill(ordinals, start, end, find(keys, from[start], to[start] - from[start]));
            start = end;
        }
        return start == count;
    }

    /**
     * Returns the exclusive end of the run of equal keys that begins at {@code start}. A key longer than
     * {@code PREFIX_BYTES} is a run of length 1.
     */
    private static int findRunEnd(byte[] keys, int[] from, int[] to, int start, int count) {
        int length = to[start] - from[start];
        if (length > PREFIX_BYTES) {
            return start + 1;
        }
        long firstWord = Swar.getWord(keys, from[start]);
        long secondWord = Swar.getWord(keys, from[start] + 8);
        long firstMask = FIRST_WORD_MASKS[length];
        long secondMask = SECOND_WORD_MASKS[length];
        for (int i = start + 1; i < count; i++) {
            long difference = ((Swar.getWord(keys, from[i]) ^ firstWord) & firstMask)
                    | ((Swar.getWord(keys, from[i] + 8) ^ secondWord) & secondMask);
            if (difference != 0 || to[i] - from[i] != length) {
                return i;
            }
        }
        return count;
    }

    private static void hashKeys(byte[] keys, int[] from, int[] to, int count, long[] keyPrefixes, int[] hashes) {
        for (int i = 0; i < count; i++) {
            int length = to[i] - from[i];
            long firstWord = readFirstWord(keys, from[i], length);
            long secondWord = readSecondWord(keys, from[i], length);
            keyPrefixes[2 * i] = firstWord;
            keyPrefixes[2 * i + 1] = secondWord;
            hashes[i] = computeHash(firstWord, secondWord, keys, from[i], length);
        }
    }

    /**
     * Stores in {@code pendingKeys} the indexes of the keys whose first slot is occupied and that either have a
     * different prefix or are longer than {@code PREFIX_BYTES}. Returns their count.
     */
    private int collectPendingKeys(int[] ordinals, int count, long[] keyPrefixes, int[] pendingKeys) {
        long[] storedPrefixes = prefixes;
        int pendingCount = 0;
        for (int i = 0; i < count; i++) {
            int occupiedMask = ~(ordinals[i] >> 31);
            int prefixIndex = 2 * (ordinals[i] & occupiedMask);
            long secondWord = keyPrefixes[2 * i + 1];
            long mismatchBits = (storedPrefixes[prefixIndex] ^ keyPrefixes[2 * i])
                    | (storedPrefixes[prefixIndex + 1] ^ secondWord)
                    | (secondWord & HAS_SUFFIX);
            pendingKeys[pendingCount] = i;
            pendingCount += (int) ((mismatchBits | -mismatchBits) >>> 63) & occupiedMask;
        }
        return pendingCount;
    }

    /**
     * Returns the ordinal of {@code key}, adding the key if it is absent. A new key gets the previous {@link #size()}
     * as its ordinal.
     */
    public int intern(byte[] key, int from, int length) {
        int ordinal = find(key, from, length);
        return ordinal == ABSENT ? add(key, from, length) : ordinal;
    }

    /** Adds {@code key}, which must be absent, and returns its ordinal. */
    public int add(byte[] key, int from, int length) {
        if (2 * size == prefixes.length) {
            reserve(2 * size);
        }
        text.append(key, from, length);
        starts[size + 1] = text.length;
        prefixes[2 * size] = readFirstWord(key, from, length);
        prefixes[2 * size + 1] = readSecondWord(key, from, length);
        insertOrdinal(size);
        return size++;
    }

    public void clear() {
        size = 0;
        text.length = 0;
        Arrays.fill(slots, 0);
    }

    /** Returns all keys, concatenated in ordinal order; see {@link #getKeyStart} and {@link #getKeyLength}. */
    public Utf8Buffer getText() {
        return text;
    }

    public int getKeyStart(int ordinal) {
        return starts[ordinal];
    }

    public int getKeyLength(int ordinal) {
        return starts[ordinal + 1] - starts[ordinal];
    }

    public String getKey(int ordinal) {
        return text.decodeString(starts[ordinal], starts[ordinal + 1]);
    }

    public long estimateHeapBytes() {
        return text.data.length + 4L * starts.length + 8L * prefixes.length + 4L * slots.length;
    }

    private static long readFirstWord(byte[] key, int from, int length) {
        return Swar.getWord(key, from) & FIRST_WORD_MASKS[Math.min(length, PREFIX_BYTES)];
    }

    private static long readSecondWord(byte[] key, int from, int length) {
        long lengthByte = (long) Math.min(length, PREFIX_BYTES + 1) << 56;
        return (Swar.getWord(key, from + 8) & SECOND_WORD_MASKS[Math.min(length, PREFIX_BYTES)]) | lengthByte;
    }

    private static int computeHash(long firstWord, long secondWord, byte[] key, int from, int length) {
        long hash = mixBits(mixBits(firstWord) + secondWord);
        return (int) (length > PREFIX_BYTES ? hashSuffix(hash, key, from, length) : hash);
    }

    private static long hashSuffix(long prefixHash, byte[] key, int from, int length) {
        long hash = prefixHash;
        for (int offset = PREFIX_BYTES; offset < length - 8; offset += 8) {
            hash = mixBits(hash + Swar.getWord(key, from + offset));
        }
        return mixBits(mixBits(hash + Swar.getWord(key, from + length - 8)));
    }

    private static long mixBits(long value) {
        long product = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 32);
    }

    private boolean isSuffixEqual(int ordinal, byte[] key, int from, int length) {
        if (getKeyLength(ordinal) != length) {
            return false;
        }
        int start = starts[ordinal];
        for (int offset = PREFIX_BYTES; offset < length - 8; offset += 8) {
            if (Swar.getWord(text.data, start + offset) != Swar.getWord(key, from + offset)) {
                return false;
            }
        }
        return Swar.getWord(text.data, start + length - 8) == Swar.getWord(key, from + length - 8);
    }

    private void insertOrdinal(int ordinal) {
        int slot = computeHash(
                prefixes[2 * ordinal], prefixes[2 * ordinal + 1], text.data, starts[ordinal], getKeyLength(ordinal));
        while (slots[slot & (slots.length - 1)] != 0) {
            slot++;
        }
        slots[slot & (slots.length - 1)] = ordinal + 1;
    }

    /** Ensures capacity for {@code keyCount} keys in total, which avoids the rehashing of incremental growth. */
    public void reserve(int keyCount) {
        if (2 * keyCount <= prefixes.length) {
            return;
        }
        int capacity = Integer.highestOneBit(2 * keyCount - 1);
        starts = Arrays.copyOf(starts, capacity + 1);
        prefixes = Arrays.copyOf(prefixes, 2 * capacity);
        slots = new int[capacity * SLOTS_PER_KEY];
        for (int ordinal = 0; ordinal < size; ordinal++) {
            insertOrdinal(ordinal);
        }
    }

    /** Writes the keys with their hash table, so that reading them needs no rehashing. */
    public void writeTo(BinaryWriter out) throws IOException {
        out.writeInt(size);
        text.writeTo(out);
        out.writeIntArray(starts, size + 1);
        out.writeLongArray(prefixes, 2 * size);
        out.writeIntArray(slots);
    }

    /** Replaces the keys of this dictionary with those that {@link #writeTo} wrote. */
    public void readFields(BinaryReader in) throws IOException {
        size = in.readInt();
        text.readFields(in);
        starts = in.readIntArray();
        prefixes = in.readLongArray();
        slots = in.readIntArray();
    }
}
