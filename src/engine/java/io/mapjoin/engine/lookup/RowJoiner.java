package io.mapjoin.engine.lookup;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.buffer.PackedRanges;
import io.mapjoin.engine.buffer.Swar;
import io.mapjoin.engine.format.RowBatch;

/** Writes output rows, which consist of the key, the station columns and the remaining observation columns. */
public final class RowJoiner {
    /** The end offset of the output of each batch row, set by {@link #joinBatch}. */
    public final int[] outputEnds = new int[RowBatch.CAPACITY];

    private static final long EXCLUDED = -2;

    private final LookupTable table;
    private final boolean includesMatched;
    private final boolean includesUnmatched;
    private final long[] ranges = new long[RowBatch.CAPACITY];

    /**
     * Thrown if the key of a row has several distinct lookup rows and the policy is {@link DuplicateKeyPolicy#STOP}.
     */
    public static final class DuplicateKeyException extends Exception {
        private static final long serialVersionUID = 1;

        public final int rowIndex;

        DuplicateKeyException(int rowIndex) {
            this.rowIndex = rowIndex;
        }
    }

    public RowJoiner(LookupTable table, JoinType type) {
        this.table = table;
        includesMatched = type != JoinType.ANTI;
        includesUnmatched = type != JoinType.INNER;
    }

    /** Appends the output rows for {@code batch} to {@code out}. */
    public void joinBatch(RowBatch batch, int[] stations, OutputRowBuffer out) throws DuplicateKeyException {
        long stationBytes = loadRanges(stations, batch.size);
        boolean isGroupedByStation = ranges[0] == ranges[1] && ranges[batch.size / 2] == ranges[batch.size / 2 + 1];
        if (!isGroupedByStation) {
            table.text.prefetchRanges(ranges, 0, batch.size);
        }
        int row = 0;
        while (row < batch.size) {
            out.reserve(batch.text.length + stationBytes + batch.size);
            row = joinUntilDuplicateKey(batch, row, out);
            if (row < batch.size) {
                joinDuplicateRows(batch, row, stations[row], out);
                outputEnds[row++] = out.length;
            }
        }
    }

    /**
     * Fills {@code ranges} and returns their total length in bytes. The loop is separate and short so that the CPU
     * overlaps its cache misses.
     */
    private long loadRanges(int[] stations, int rowCount) {
        long[] stationRanges = table.ranges;
        long unmatchedRange = includesUnmatched ? table.emptyRange : EXCLUDED;
        long totalBytes = 0;
        for (int row = 0; row < rowCount; row++) {
            long range = stations[row] == LookupTable.NO_STATION ? unmatchedRange : stationRanges[stations[row]];
            if (!includesMatched && stations[row] != LookupTable.NO_STATION && range != LookupTable.DUPLICATE_KEY) {
                range = EXCLUDED;
            }
            ranges[row] = range;
            totalBytes += Math.max(0, PackedRanges.getLength(range));
        }
        return totalBytes;
    }

    /**
     * Joins rows starting at {@code from}. Returns the index of the first row with a duplicate key, or
     * {@code batch.size}.
     */
    private int joinUntilDuplicateKey(RowBatch batch, int from, OutputRowBuffer out) {
        byte[] text = batch.text.data;
        byte[] lookupText = table.text.data;
        byte[] target = out.data;
        int offset = out.length;
        int excludedCount = 0;
        int row = from;
        for (; row < batch.size; row++) {
            long range = ranges[row];
            if (range >= 0) {
                offset = writeRow(
                        text,
                        batch.starts[row],
                        batch.keyEnds[row],
                        batch.ends[row],
                        lookupText,
                        range,
                        target,
                        offset);
            } else if (range == EXCLUDED) {
                excludedCount++;
            } else {
                break;
            }
            outputEnds[row] = offset;
        }
        out.length = offset;
        out.rowCount += row - from - excludedCount;
        return row;
    }

    private void joinDuplicateRows(RowBatch batch, int row, int station, OutputRowBuffer out)
            throws DuplicateKeyException {
        if (table.isConflict(station)) {
            throw new DuplicateKeyException(row);
        }
        long[] duplicateRanges = requireNonNull(table.duplicateRanges.get(station));
        for (int i = 1; includesMatched && i <= duplicateRanges[0]; i++) {
            byte[] target =
                    out.reserve(batch.ends[row] - batch.starts[row] + PackedRanges.getLength(duplicateRanges[i]) + 1);
            out.length = writeRow(
                    batch.text.data,
                    batch.starts[row],
                    batch.keyEnds[row],
                    batch.ends[row],
                    table.text.data,
                    duplicateRanges[i],
                    target,
                    out.length);
            out.rowCount++;
        }
    }

    private static int writeRow(
            byte[] text, int start, int keyEnd, int end, byte[] lookupText, long range, byte[] target, int to) {
        int offset = Swar.copyBytes(text, start, target, to, keyEnd - start);
        offset = Swar.copyVariableLength(
                lookupText, PackedRanges.getStart(range), target, offset, PackedRanges.getLength(range));
        offset = Swar.copyVariableLength(text, keyEnd, target, offset, end - keyEnd);
        target[offset] = '\n';
        return offset + 1;
    }
}
