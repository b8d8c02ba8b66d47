package io.mapjoin.engine.format.parquet;

import io.mapjoin.engine.buffer.PackedRanges;
import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueStatus;
import io.mapjoin.engine.schema.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;

/**
 * Writes joined rows without building their text. A lookup row is parsed once in each row group, and its dictionary
 * indexes are reused for all rows that refer to it. The file's columns are the key, the lookup columns and the
 * remaining observation columns.
 */
public final class JoinedRowWriter {

    /** Limits {@link #entries} to 16 MB. */
    private static final int MAX_ENTRY_COUNT = 4 << 20;

    private static final int UNKNOWN_INDEX = -1;

    private final ParquetBatchWriter writer;
    private final RowGroupEncoder encoder;
    private final int lookupColumnCount;
    private final Utf8Buffer lookupText;
    private final IntToLongFunction lookupRanges;
    private final ValueParser observationParser;
    private final ValueParser lookupParser;
    private final FieldBatch newLookupRows;
    private final ColumnVector lookupStatuses = new ColumnVector(ValueType.TEXT);

    /** At {@code lookupRow + 1}, the row's ordinal in the current row group plus one, or 0 if it has not occurred. */
    private final int[] ordinalsByLookupRow;

    /**
     * For the key and each lookup column, the dictionary index of each ordinal. In a lookup column, a null value is the
     * complement of its {@link ValueStatus}.
     */
    private final int[][] entries;

    private final boolean[] hasNullEntries;
    private int[] lookupRowsByOrdinal = new int[0];
    private int[] rowOrdinals = new int[0];
    private int ordinalCount;
    private int maxLookupRowBytes;

    /** The key's encoder in the row group to which the ordinals belong. */
    private ColumnEncoder keyEncoder;

    /**
     * Creates a writer that appends to {@code writer}. {@code lookupRanges} maps a lookup row index, which is -1 for an
     * unmatched row, to the {@link PackedRanges} of its columns in {@code lookupText}, each preceded by a tab.
     */
    public JoinedRowWriter(
            ParquetBatchWriter writer,
            int lookupColumnCount,
            int lookupRowCount,
            Utf8Buffer lookupText,
            IntToLongFunction lookupRanges) {
        this.writer = writer;
        this.lookupColumnCount = lookupColumnCount;
        this.lookupText = lookupText;
        this.lookupRanges = lookupRanges;
        encoder = writer.getEncoder();
        keyEncoder = encoder.columnEncoders[0];
        Schema schema = encoder.schema.rowSchema;
        List<Column> observationColumns = new ArrayList<>(schema.getColumns());
        observationColumns.subList(1, 1 + lookupColumnCount).clear();
        observationParser = new ValueParser(schema.withColumns(observationColumns));
        // The empty field before a lookup row's first tab stands for the key.
        lookupParser = new ValueParser(schema.withColumns(schema.getColumns().subList(0, 1 + lookupColumnCount)));
        newLookupRows = new FieldBatch(1 + lookupColumnCount);
        ordinalsByLookupRow = new int[lookupRowCount + 1];
        entries = new int[1 + lookupColumnCount][0];
        hasNullEntries = new boolean[entries.length];
    }

    /** Returns false if a dictionary has reached its limit. The caller must then write the batch as joined text. */
    public boolean acceptsBatch() {
        if (keyEncoder != encoder.columnEncoders[0]) {
            keyEncoder = encoder.columnEncoders[0];
            for (int ordinal = 0; ordinal < ordinalCount; ordinal++) {
                ordinalsByLookupRow[lookupRowsByOrdinal[ordinal] + 1] = 0;
            }
            Arrays.fill(hasNullEntries, false);
            ordinalCount = 0;
            maxLookupRowBytes = 0;
        }
        for (int columnIndex = 0; columnIndex < entries.length; columnIndex++) {
            if (!encoder.columnEncoders[columnIndex].hasDictionary()) {
                return false;
            }
        }
        return (long) ordinalCount * entries.length < MAX_ENTRY_COUNT;
    }

    /**
     * Writes one row for each row of {@code observations}, after {@link #acceptsBatch} has returned true.
     *
     * @param hasExactKeys whether the key of each matched row is exactly the id of its lookup row
     */
    public void writeBatch(FieldBatch observations, int[] lookupRows, boolean hasExactKeys) throws IOException {
        int rowCount = observations.rowCount;
        encoder.buffers.reserveRows(rowCount);
        int firstNewOrdinal = ordinalCount;
        assignOrdinals(lookupRows, rowCount);
        if (ordinalCount > firstNewOrdinal) {
            parseLookupRows(firstNewOrdinal);
        }
        for (int columnIndex = 1; columnIndex <= lookupColumnCount; columnIndex++) {
            appendLookupColumn(columnIndex, rowCount);
        }
        for (int columnIndex = 0; columnIndex < observations.getColumnCount(); columnIndex++) {
            int fileColumnIndex = columnIndex == 0 ? 0 : columnIndex + lookupColumnCount;
            ColumnVector vector = observationParser.parseColumn(observations, columnIndex);
            encoder.getValueCounts().addVector(fileColumnIndex, vector);
            // The keys of unmatched rows share one ordinal, so they must be hashed.
            if (columnIndex == 0 && hasExactKeys && vector.nullCount == 0 && !hasNegativeValue(lookupRows, rowCount)) {
                appendExactKeys(observations, vector);
            } else {
                encoder.columnEncoders[fileColumnIndex].appendValues(observations, columnIndex, vector);
            }
        }
        encoder.finishBatch(observations, maxLookupRowBytes);
        writer.writeRowGroupIfFull();
    }

    private static boolean hasNegativeValue(int[] values, int count) {
        int orMask = 0;
        for (int index = 0; index < count; index++) {
            orMask |= values[index];
        }
        return orMask < 0;
    }

    private void assignOrdinals(int[] lookupRows, int rowCount) {
        if (rowCount > rowOrdinals.length) {
            rowOrdinals = new int[2 * rowCount];
        }
        if (ordinalCount + rowCount > lookupRowsByOrdinal.length) {
            int capacity = (ordinalCount + rowCount) * 3 / 2;
            lookupRowsByOrdinal = Arrays.copyOf(lookupRowsByOrdinal, capacity);
            Arrays.setAll(entries, columnIndex -> Arrays.copyOf(entries[columnIndex], capacity));
        }
        for (int row = 0; row < rowCount; row++) {
            int slot = lookupRows[row] + 1;
            if (ordinalsByLookupRow[slot] == 0) {
                lookupRowsByOrdinal[ordinalCount++] = lookupRows[row];
                ordinalsByLookupRow[slot] = ordinalCount;
            }
            rowOrdinals[row] = ordinalsByLookupRow[slot] - 1;
        }
    }

    /** Fills {@link #entries} from {@code firstOrdinal}. */
    private void parseLookupRows(int firstOrdinal) {
        int count = ordinalCount - firstOrdinal;
        int[] starts = encoder.buffers.starts;
        int[] ends = encoder.buffers.ends;
        for (int row = 0; row < count; row++) {
            long range = lookupRanges.applyAsLong(lookupRowsByOrdinal[firstOrdinal + row]);
            starts[row] = PackedRanges.getStart(range);
            ends[row] = starts[row] + PackedRanges.getLength(range);
            maxLookupRowBytes = Math.max(maxLookupRowBytes, PackedRanges.getLength(range));
        }
        newLookupRows.splitRows(lookupText.data, starts, ends, count);
        Arrays.fill(entries[0], firstOrdinal, ordinalCount, UNKNOWN_INDEX);
        for (int columnIndex = 1; columnIndex <= lookupColumnCount; columnIndex++) {
            ColumnVector vector = lookupParser.parseColumn(newLookupRows, columnIndex);
            hasNullEntries[columnIndex] |= vector.nullCount > 0;
            for (int row = 0; row < count; row++) {
                entries[columnIndex][firstOrdinal + row] = vector.isNull(row)
                        ? ~vector.statuses[row]
                        : encoder.columnEncoders[columnIndex].internValue(newLookupRows, columnIndex, vector, row);
            }
        }
    }

    /** The loop is separate and has no branch, so that the CPU overlaps its cache misses. */
    private void gatherEntries(int[] columnEntries, int[] indexes, int rowCount) {
        for (int row = 0; row < rowCount; row++) {
            indexes[row] = columnEntries[rowOrdinals[row]];
        }
    }

    private void appendLookupColumn(int columnIndex, int rowCount) {
        int[] indexes = encoder.buffers.indexes;
        gatherEntries(entries[columnIndex], indexes, rowCount);
        lookupStatuses.resize(rowCount);
        lookupStatuses.nullCount = hasNullEntries[columnIndex] ? removeNullEntries(indexes, rowCount) : 0;
        encoder.getValueCounts().addVector(columnIndex, lookupStatuses);
        encoder.columnEncoders[columnIndex].appendIndexes(lookupStatuses, indexes);
    }

    /** Fills the statuses, which are read only if a row is null, and returns the number of removed entries. */
    private int removeNullEntries(int[] indexes, int rowCount) {
        int valueCount = 0;
        for (int row = 0; row < rowCount; row++) {
            int entry = indexes[row];
            lookupStatuses.statuses[row] = (byte) Math.max(ValueStatus.VALID, ~entry);
            indexes[valueCount] = entry;
            valueCount += ~entry >>> 31;
        }
        return rowCount - valueCount;
    }

    private void appendExactKeys(FieldBatch observations, ColumnVector vector) {
        int[] keyEntries = entries[0];
        int[] indexes = encoder.buffers.indexes;
        gatherEntries(keyEntries, indexes, vector.size);
        if (hasNegativeValue(indexes, vector.size)) {
            for (int row = 0; row < vector.size; row++) {
                if (indexes[row] == UNKNOWN_INDEX) {
                    indexes[row] = keyEncoder.internValue(observations, 0, vector, row);
                    keyEntries[rowOrdinals[row]] = indexes[row];
                }
            }
        }
        keyEncoder.appendIndexes(vector, indexes);
    }
}
