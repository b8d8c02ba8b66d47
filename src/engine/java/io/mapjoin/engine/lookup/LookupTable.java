package io.mapjoin.engine.lookup;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.PackedRanges;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The build side of the join, which is sent through the distributed cache. Maps each station id to the text that is
 * inserted into matching rows. Station ordinals start at 0 and follow the order of the station list. The table is safe
 * for concurrent reads once it is built.
 */
public final class LookupTable {
    public static final int NO_STATION = KeyDictionary.ABSENT;

    /**
     * The value in {@link #ranges} for a station with several distinct lookup rows, which are in
     * {@link #duplicateRanges}.
     */
    static final long DUPLICATE_KEY = -1;

    final KeyDictionary ids = new KeyDictionary();
    /** The columns of all lookup rows, each column preceded by a tab. */
    final Utf8Buffer text = new Utf8Buffer(1024);
    /** The range of each station's lookup row in {@link #text}; see {@link PackedRanges}. */
    long[] ranges = new long[64];

    long emptyRange;
    public final DuplicateKeyPolicy duplicateKeyPolicy;
    /**
     * Maps a station with several distinct lookup rows to an array of the row count followed by the range of each row.
     */
    final HashMap<Integer, long[]> duplicateRanges = new HashMap<>();

    /** The rows with several texts that are all written, whatever {@link #duplicateKeyPolicy} is. */
    private final BitSet expandedRows = new BitSet();

    /** The station of each row of a validity period. These rows follow the stations' own rows. */
    private int[] periodStations = new int[0];

    private int periodRowCount;
    private @Nullable PeriodIndex periodIndex;
    private final boolean exactOnly;
    private volatile @Nullable NormalizedKeyIndex normalizedKeyIndex;
    /**
     * The set of "station ordinal:row text" strings for duplicate keys. Detects identical rows in constant time while
     * the table is built.
     */
    private @Nullable KeyDictionary distinctDuplicateRows;

    public LookupTable(int columnCount, DuplicateKeyPolicy duplicateKeyPolicy, boolean exactOnly) {
        this.duplicateKeyPolicy = duplicateKeyPolicy;
        this.exactOnly = exactOnly;
        setColumnCount(columnCount);
    }

    /** Sets the number of columns. If it changes, the caller must replace every row that a job can write. */
    public void setColumnCount(int columnCount) {
        emptyRange = PackedRanges.of(text.length, columnCount);
        for (int i = 0; i < columnCount; i++) {
            text.append('\t');
        }
    }

    /**
     * Adds a lookup row and returns its station ordinal. {@code row[start, keyEnd)} is the id, which must not be blank;
     * {@code row[keyEnd, end)} contains the columns, each preceded by a tab.
     */
    public int addRow(byte[] row, int start, int keyEnd, int end) {
        int previousSize = ids.size();
        int station = ids.intern(row, start, keyEnd - start);
        long range = PackedRanges.of(text.length, end - keyEnd);
        text.append(row, keyEnd, end - keyEnd);
        if (station < previousSize) {
            addDuplicateRow(station, range);
            return station;
        }
        if (station == ranges.length) {
            ranges = Arrays.copyOf(ranges, 2 * station);
        }
        ranges[station] = range;
        return station;
    }

    private void addDuplicateRow(int station, long range) {
        long[] rowRanges = duplicateRanges.get(station);
        if (rowRanges == null && hasSameText(range, ranges[station])) {
            text.length = PackedRanges.getStart(range);
            return;
        }
        if (rowRanges == null) {
            registerDistinctRow(station, ranges[station]);
            rowRanges = new long[] {1, ranges[station]};
        }
        if (duplicateKeyPolicy != DuplicateKeyPolicy.FIRST) {
            ranges[station] = duplicateKeyPolicy == DuplicateKeyPolicy.LAST ? range : DUPLICATE_KEY;
        }
        if (!registerDistinctRow(station, range)) {
            return;
        }
        int count = (int) ++rowRanges[0];
        rowRanges = count < rowRanges.length ? rowRanges : Arrays.copyOf(rowRanges, 2 * count);
        rowRanges[count] = range;
        duplicateRanges.put(station, rowRanges);
    }

    private boolean hasSameText(long range, long otherRange) {
        return ByteBuffer.wrap(text.data, PackedRanges.getStart(range), PackedRanges.getLength(range))
                .equals(ByteBuffer.wrap(
                        text.data, PackedRanges.getStart(otherRange), PackedRanges.getLength(otherRange)));
    }

    /**
     * Records the row at {@code range} for {@code station}, and returns true if no identical row was recorded before.
     */
    private boolean registerDistinctRow(int station, long range) {
        if (distinctDuplicateRows == null) {
            distinctDuplicateRows = new KeyDictionary();
        }
        Utf8Buffer key = Utf8Buffer.of(station + ":");
        key.append(text.data, PackedRanges.getStart(range), PackedRanges.getLength(range));
        int previousSize = distinctDuplicateRows.size();
        return distinctDuplicateRows.intern(key.data, 0, key.length) == previousSize;
    }

    public int size() {
        return ids.size();
    }

    public int getColumnCount() {
        return PackedRanges.getLength(emptyRange);
    }

    /** Returns the columns of all lookup rows; see {@link #getRowRange}. */
    public Utf8Buffer getText() {
        return text;
    }

    /** Returns the {@link PackedRanges} of the only lookup row of {@code station}, which may be {@link #NO_STATION}. */
    public long getRowRange(int station) {
        return station == NO_STATION ? emptyRange : ranges[station];
    }

    /** Returns true if the duplicate key policy leaves one lookup row for each of {@code stations[0, count)}. */
    public boolean hasOneRowEach(int[] stations, int count) {
        for (int index = 0; index < count && !duplicateRanges.isEmpty(); index++) {
            if (getRowRange(stations[index]) == DUPLICATE_KEY) {
                return false;
            }
        }
        return true;
    }

    public KeyDictionary getIds() {
        return ids;
    }

    /** Returns up to {@code maxCount} ids at evenly spaced ordinals, in the order of the station list. */
    public List<String> sampleKeys(int maxCount) {
        int sampleSize = Math.min(maxCount, size());
        return IntStream.range(0, sampleSize)
                .mapToObj(sampleIndex -> ids.getKey((int) ((long) sampleIndex * size() / sampleSize)))
                .collect(Collectors.toList());
    }

    /** Returns the station that matches {@code id} exactly or after normalization, or {@link #NO_STATION}. */
    public int findStation(String id) {
        Utf8Buffer key = Utf8Buffer.of(id);
        int station = ids.find(key.data, 0, key.length);
        return station != NO_STATION
                ? station
                : findByNormalizedKey(key.data, 0, key.length, new Utf8Buffer(key.length));
    }

    public boolean hasDuplicateKey(int station) {
        return duplicateRanges.containsKey(station) && !expandedRows.get(station);
    }

    /**
     * Returns the distinct texts of {@code row}, in which a tab precedes each column. {@link #NO_STATION} has empty
     * columns.
     */
    public List<String> getRowTexts(int row) {
        long[] rowRanges = getRowRange(row) == DUPLICATE_KEY
                ? requireNonNull(duplicateRanges.get(row))
                : new long[] {1, getRowRange(row)};
        return Arrays.stream(rowRanges, 1, (int) rowRanges[0] + 1)
                .mapToObj(range -> text.decodeString(
                        PackedRanges.getStart(range), PackedRanges.getStart(range) + PackedRanges.getLength(range)))
                .collect(Collectors.toList());
    }

    /**
     * Replaces the texts of {@code row}. Several texts are all written unless {@code isConflict}, which fails the job.
     */
    public void setRowTexts(int row, Collection<String> rowTexts, boolean isConflict) {
        long[] rowRanges = new long[1 + rowTexts.size()];
        for (String rowText : rowTexts) {
            Utf8Buffer bytes = Utf8Buffer.of(rowText);
            rowRanges[(int) ++rowRanges[0]] = PackedRanges.of(text.length, bytes.length);
            text.append(bytes.data, 0, bytes.length);
        }
        ranges[row] = rowTexts.size() == 1 ? rowRanges[1] : DUPLICATE_KEY;
        expandedRows.set(row, rowTexts.size() != 1 && !isConflict);
        duplicateRanges.compute(row, (unused, previousRanges) -> rowTexts.size() == 1 ? null : rowRanges);
    }

    /** Returns true if {@code row} has several texts, and the policy is to stop. */
    public boolean isConflict(int row) {
        return ranges[row] == DUPLICATE_KEY && duplicateKeyPolicy == DuplicateKeyPolicy.STOP && !expandedRows.get(row);
    }

    /**
     * Adds a row for a validity period of {@code station}, and returns its ordinal. All stations must have been added.
     */
    public int addPeriodRow(int station) {
        int row = getRowCount();
        ranges = row < ranges.length ? ranges : Arrays.copyOf(ranges, 2 * row);
        if (periodRowCount == periodStations.length) {
            periodStations = Arrays.copyOf(periodStations, 2 * periodRowCount + 64);
        }
        periodStations[periodRowCount++] = station;
        return row;
    }

    /** Returns the number of lookup rows: one for each station, with the station's ordinal, and one for each period. */
    public int getRowCount() {
        return size() + periodRowCount;
    }

    public int getStation(int row) {
        return row < size() ? row : periodStations[row - size()];
    }

    public @Nullable PeriodIndex getPeriodIndex() {
        return periodIndex;
    }

    public void setPeriodIndex(PeriodIndex periodIndex) {
        this.periodIndex = periodIndex;
    }

    public long getTextBytes() {
        return (long) text.length + ids.getText().length;
    }

    /** Returns the ordinals of the stations that have several distinct lookup rows, in ascending order. */
    public int[] findDuplicateKeyStations() {
        return duplicateRanges.keySet().stream()
                .filter(this::hasDuplicateKey)
                .mapToInt(this::getStation)
                .distinct()
                .sorted()
                .toArray();
    }

    /**
     * Estimates the heap bytes that a task needs for this table, its normalized key index and the task's row counts.
     */
    public long estimateHeapBytes() {
        return 2 * ids.estimateHeapBytes() + text.data.length + 20L * ranges.length + 100L * duplicateRanges.size();
    }

    /** Returns the only station whose normalized id equals that of {@code id[from, to)}, or {@link #NO_STATION}. */
    int findByNormalizedKey(byte[] id, int from, int to, Utf8Buffer scratchBuffer) {
        return exactOnly || from == to ? NO_STATION : getNormalizedKeyIndex().find(id, from, to, scratchBuffer);
    }

    /** Returns the index, which is built lazily because it is not needed if all ids match exactly. */
    private NormalizedKeyIndex getNormalizedKeyIndex() {
        NormalizedKeyIndex index = normalizedKeyIndex;
        return index != null ? index : buildNormalizedKeyIndex();
    }

    private synchronized NormalizedKeyIndex buildNormalizedKeyIndex() {
        NormalizedKeyIndex index = normalizedKeyIndex;
        if (index == null) {
            index = new NormalizedKeyIndex(ids);
            normalizedKeyIndex = index;
        }
        return index;
    }

    /** Writes the table for probing. The table that {@link #readFrom} returns does not support {@link #addRow}. */
    public void writeTo(BinaryWriter out) throws IOException {

        out.writeEnum(duplicateKeyPolicy);
        out.writeBoolean(exactOnly);
        ids.writeTo(out);
        text.writeTo(out);
        out.writeLong(emptyRange);
        out.writeLongArray(ranges, getRowCount());
        long[] expandedRowWords = expandedRows.toLongArray();
        out.writeLongArray(expandedRowWords, expandedRowWords.length);
        out.writeIntArray(periodStations);
        out.writeInt(periodRowCount);
        out.writeBoolean(periodIndex != null);
        if (periodIndex != null) {
            periodIndex.writeTo(out);
        }
        out.writeInt(duplicateRanges.size());
        for (Map.Entry<Integer, long[]> entry : duplicateRanges.entrySet()) {
            out.writeInt(entry.getKey());
            out.writeLongArray(entry.getValue(), entry.getValue().length);
        }
    }

    public static LookupTable readFrom(BinaryReader in) throws IOException {
        LookupTable table = new LookupTable(0, in.readEnum(DuplicateKeyPolicy.class), in.readBoolean());
        table.ids.readFields(in);
        table.text.readFields(in);
        table.emptyRange = in.readLong();
        table.ranges = in.readLongArray();
        table.expandedRows.or(BitSet.valueOf(in.readLongArray()));
        table.periodStations = in.readIntArray();
        table.periodRowCount = in.readInt();
        table.periodIndex = in.readBoolean() ? PeriodIndex.readFrom(in) : null;
        for (int remainingCount = in.readInt(); remainingCount > 0; remainingCount--) {
            table.duplicateRanges.put(in.readInt(), in.readLongArray());
        }
        return table;
    }
}
