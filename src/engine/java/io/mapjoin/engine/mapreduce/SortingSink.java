package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.PackedRanges;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.lookup.OutputRowBuffer;
import java.io.IOException;
import java.util.Arrays;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/**
 * Groups rows by station and emits them to the shuffle in blocks, so that Hadoop sorts thousands of records instead of
 * millions. A matched row is sorted by the id in the station list, even if its own key is a variant of that id.
 */
public final class SortingSink extends RowSink {
    /** The property for the number of bytes that a mapper buffers before it emits rows. */
    public static final String BUFFER_BYTES_PROPERTY = "mapjoin.sort.buffer.bytes";

    private static final int MAX_GROUPS = 1 << 18;
    private static final int PREFETCHED_ENTRIES = 256;

    private final TaskInputOutputContext<?, ?, BytesWritable, RowBlock> context;
    private final LookupTable lookupTable;
    private final KeyDictionary stationIds;
    private final int splitOrdinal;
    private final int bufferBytes;
    private final OutputRowBuffer buffer;
    private final KeyDictionary groupIds = new KeyDictionary();
    /** The group index of each station plus one, or 0 if the station has no group. */
    private final int[] stationGroups;

    private final RowBlock block = new RowBlock();
    private final BytesWritable key = new BytesWritable();
    /**
     * The buffer offsets of the entries. Entry {@code i} is the output of one input row and occupies
     * {@code [entryOffsets[i], entryOffsets[i + 1])}.
     */
    private int[] entryOffsets = new int[4 * RowBatch.CAPACITY];

    private int[] entryGroups = new int[entryOffsets.length];
    /** The entries as {@link PackedRanges}, sorted by group. */
    private long[] sortedRanges = new long[0];

    private int entryCount;
    private int emittedBlockCount;

    SortingSink(TaskInputOutputContext<?, ?, BytesWritable, RowBlock> context, JoinPlan plan, int splitOrdinal) {
        super(plan);
        this.context = context;
        this.splitOrdinal = splitOrdinal;
        lookupTable = plan.lookupTable;
        stationIds = lookupTable.getIds();
        stationGroups = new int[plan.lookupTable.size()];
        bufferBytes = context.getConfiguration().getInt(BUFFER_BYTES_PROPERTY, 32 << 20);
        buffer = new OutputRowBuffer(bufferBytes + RowBlock.FLUSH_THRESHOLD_BYTES);
    }

    @Override
    OutputRowBuffer getBuffer() {
        return buffer;
    }

    @Override
    void finishBatch(RowBatch batch, int[] stations, int[] outputEnds) throws IOException, InterruptedException {
        if (entryCount + batch.size >= entryOffsets.length) {
            entryOffsets = Arrays.copyOf(entryOffsets, 2 * entryOffsets.length);
            entryGroups = Arrays.copyOf(entryGroups, entryOffsets.length);
        }
        for (int row = 0; row < batch.size; row++) {
            if (outputEnds[row] > entryOffsets[entryCount]) {
                entryGroups[entryCount++] = resolveGroup(batch, row, lookupTable.getStation(stations[row]));
                entryOffsets[entryCount] = outputEnds[row];
            }
        }
        // The limit on entryCount keeps the per-entry arrays smaller than the text buffer.
        if (buffer.length >= bufferBytes || entryCount >= bufferBytes / 40 || groupIds.size() >= MAX_GROUPS) {
            flush();
        }
    }

    private int resolveGroup(RowBatch batch, int row, int station) {
        if (station == LookupTable.NO_STATION) {
            return groupIds.intern(batch.text.data, batch.starts[row], batch.keyEnds[row] - batch.starts[row]);
        }
        if (stationGroups[station] == 0) {
            stationGroups[station] = 1
                    + groupIds.add(
                            stationIds.getText().data,
                            stationIds.getKeyStart(station),
                            stationIds.getKeyLength(station));
        }
        return stationGroups[station] - 1;
    }

    @Override
    void flush() throws IOException, InterruptedException {
        int[] groupEnds = sortEntriesByGroup();
        boolean hasOneRowPerEntry = buffer.rowCount == entryCount;
        for (int group = 0; group < groupEnds.length; group++) {
            emitGroup(group, group == 0 ? 0 : groupEnds[group - 1], groupEnds[group], hasOneRowPerEntry);
        }
        entryCount = 0;
        buffer.clear();
        groupIds.clear();
        Arrays.fill(stationGroups, 0);
    }

    /** Sorts the entries with a stable counting sort. Returns the end index of each group in {@link #sortedRanges}. */
    private int[] sortEntriesByGroup() {
        int[] nextIndexes = new int[groupIds.size() + 1];
        for (int entry = 0; entry < entryCount; entry++) {
            nextIndexes[entryGroups[entry] + 1]++;
        }
        for (int group = 1; group < nextIndexes.length; group++) {
            nextIndexes[group] += nextIndexes[group - 1];
        }
        sortedRanges = sortedRanges.length < entryCount ? new long[entryCount + entryCount / 8] : sortedRanges;
        for (int entry = 0; entry < entryCount; entry++) {
            sortedRanges[nextIndexes[entryGroups[entry]]++] =
                    PackedRanges.of(entryOffsets[entry], entryOffsets[entry + 1] - entryOffsets[entry]);
        }
        return Arrays.copyOf(nextIndexes, groupIds.size());
    }

    private void emitGroup(int group, int from, int to, boolean hasOneRowPerEntry)
            throws IOException, InterruptedException {
        for (int i = from; i < to; i++) {
            if (i % PREFETCHED_ENTRIES == 0) {
                buffer.prefetchRanges(sortedRanges, i, Math.min(entryCount, i + PREFETCHED_ENTRIES));
            }
            int start = PackedRanges.getStart(sortedRanges[i]);
            int length = PackedRanges.getLength(sortedRanges[i]);
            block.append(buffer.data, start, length);
            block.rowCount += hasOneRowPerEntry ? 1 : countRows(start, start + length);
            if (i == to - 1 || block.length >= RowBlock.FLUSH_THRESHOLD_BYTES) {
                SortKey.encodeKey(key, groupIds, group, splitOrdinal, emittedBlockCount++);
                context.write(key, block);
                block.clear();
            }
        }
    }

    private int countRows(int start, int end) {
        int rowCount = 0;
        for (int offset = start; offset < end; offset++) {
            rowCount += buffer.data[offset] == '\n' ? 1 : 0;
        }
        return rowCount;
    }
}
