package io.mapjoin.engine.lookup;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.format.RowBatch;
import java.io.IOException;

/**
 * Maps a station and a time to a lookup row. The time axis of each station with validity periods is divided into
 * consecutive segments, the first of which starts at {@link Long#MIN_VALUE}.
 */
public final class PeriodIndex {
    /** The segments of station {@code i} are {@code [firstSegments[i], firstSegments[i + 1])}. */
    private final int[] firstSegments;

    private final long[] startMicros;

    /** The lookup row of each segment, or its complement if the segment is outside every period. */
    private final int[] rows;

    public PeriodIndex(int[] firstSegments, long[] startMicros, int[] rows) {
        this.firstSegments = firstSegments;
        this.startMicros = startMicros;
        this.rows = rows;
    }

    public boolean hasPeriods(int station) {
        return firstSegments[station] < firstSegments[station + 1];
    }

    /** Scratch buffers for {@link #findRows}. An instance must be used by one thread only. */
    public static final class SearchBuffers {
        private final int[] segments = new int[RowBatch.CAPACITY];
        private final int[] segmentCounts = new int[RowBatch.CAPACITY];
    }

    /**
     * Replaces each of {@code stations[0, rowCount)} that has periods by its lookup row at {@code micros}. Returns the
     * number of times that no period contains, which include the unknown time {@link Long#MIN_VALUE}. The binary
     * searches of all rows advance together and without branches, so that the CPU overlaps their cache misses.
     */
    public int findRows(int[] stations, long[] micros, int rowCount, SearchBuffers buffers) {
        int[] segments = buffers.segments;
        int[] counts = buffers.segmentCounts;
        int maxCount = 0;
        for (int row = 0; row < rowCount; row++) {
            // Both indexes are 0 for a row without a station, which therefore has no segments.
            int firstSegment = firstSegments[Math.max(0, stations[row])];
            counts[row] = firstSegments[stations[row] + 1] - firstSegment;
            segments[row] = Math.min(firstSegment, rows.length - 1);
            maxCount = Math.max(maxCount, counts[row]);
        }
        for (; maxCount > 1; maxCount -= maxCount >>> 1) {
            halveRanges(micros, rowCount, segments, counts);
        }
        int outsideCount = 0;
        for (int row = 0; row < rowCount; row++) {
            // The remaining count is 1 for a station with periods, and otherwise 0.
            int periodMask = -counts[row];
            int lookupRow = rows[segments[row]];
            outsideCount += (lookupRow & periodMask) >>> 31;
            stations[row] = ((lookupRow ^ (lookupRow >> 31)) & periodMask) | (stations[row] & ~periodMask);
        }
        return outsideCount;
    }

    private void halveRanges(long[] micros, int rowCount, int[] segments, int[] counts) {
        for (int row = 0; row < rowCount; row++) {
            int half = counts[row] >>> 1;
            segments[row] += half & ~computeLessThanMask(micros[row], startMicros[segments[row] + half]);
            counts[row] -= half;
        }
    }

    /** Returns -1 if {@code left < right}, and otherwise 0. The second term corrects an overflow of the difference. */
    private static int computeLessThanMask(long left, long right) {
        long difference = left - right;
        return (int) ((difference ^ ((left ^ right) & (difference ^ left))) >> 63);
    }

    void writeTo(BinaryWriter out) throws IOException {
        out.writeIntArray(firstSegments);
        out.writeLongArray(startMicros, startMicros.length);
        out.writeIntArray(rows);
    }

    static PeriodIndex readFrom(BinaryReader in) throws IOException {
        return new PeriodIndex(in.readIntArray(), in.readLongArray(), in.readIntArray());
    }
}
