package io.mapjoin.engine.format.parquet;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ValueCounts;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.engine.schema.ValueType;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Parses batches and encodes them as row groups. The pages of all columns end at the same rows, so a reader can decode
 * one page of each column. Each thread needs its own instance.
 */
public final class RowGroupEncoder {
    private static final int MAX_ROW_GROUP_ROWS = 1 << 20;
    private static final int MAX_ROW_GROUP_HEAP_BYTES = 32 << 20;
    private static final int MAX_PAGE_ROWS = 1 << 14;

    /** The text size of the rows at which their pages end. It also limits the memory of a reader. */
    private static final int MAX_PAGE_TEXT_BYTES = 2 << 20;

    /** Raises {@link #MAX_PAGE_TEXT_BYTES} for a wide table, whose pages would consist mostly of headers. */
    private static final int MIN_PAGE_TEXT_BYTES_PER_COLUMN = 256;

    /** A wider table has too few rows in a row group to amortize the heap of a dictionary for each column. */
    private static final int MAX_DICTIONARY_COLUMNS = 1024;

    final ParquetSchema schema;
    final EncoderBuffers buffers = new EncoderBuffers();

    /** The encoders of the current row group. They are replaced with it, so that large buffers are not retained. */
    final ColumnEncoder[] columnEncoders;

    private final ValueParser parser;
    private final ValueCounts valueCounts;
    private final ColumnVector lineVector = new ColumnVector(ValueType.TEXT);
    private final long maxPageTextBytes;
    private int rowCount;
    private int pageRowCount;
    private long pageTextBytes;
    private long heapBytes;

    public RowGroupEncoder(ParquetSchema schema) {
        this.schema = schema;
        parser = new ValueParser(schema.rowSchema);
        valueCounts = new ValueCounts(schema.rowSchema.getColumnCount());
        columnEncoders = new ColumnEncoder[schema.fileColumns.size()];
        maxPageTextBytes = Math.max(MAX_PAGE_TEXT_BYTES, (long) MIN_PAGE_TEXT_BYTES_PER_COLUMN * columnEncoders.length);
        startRowGroup();
    }

    private void startRowGroup() {
        for (int columnIndex = 0; columnIndex < columnEncoders.length; columnIndex++) {
            Type type = schema.messageType.getType(columnIndex);
            ValueType valueType = schema.fileColumns.get(columnIndex).type();
            boolean isLineColumn = schema.lineColumn != null && columnIndex == columnEncoders.length - 1;
            boolean usesDictionary = !isLineColumn && columnEncoders.length <= MAX_DICTIONARY_COLUMNS;
            columnEncoders[columnIndex] = valueType == ValueType.TEXT
                    ? new TextEncoder(type, usesDictionary, buffers)
                    : new NumberEncoder(type, valueType, usesDictionary, buffers);
        }
        rowCount = 0;
        heapBytes = 0;
    }

    public void appendBatch(FieldBatch batch) {
        appendBatch(batch, null);
    }

    /** Appends the rows of {@code batch}. {@code computedValues} is required if the schema has a computed column. */
    public void appendBatch(FieldBatch batch, @Nullable ColumnVector computedValues) {
        buffers.reserveRows(batch.rowCount);
        int columnCount = schema.selectedColumnIndexes.length;
        for (int fileColumnIndex = 0; fileColumnIndex < columnCount; fileColumnIndex++) {
            int columnIndex = schema.selectedColumnIndexes[fileColumnIndex];
            ColumnVector vector = parser.parseColumn(batch, columnIndex);
            valueCounts.addVector(columnIndex, vector);
            columnEncoders[fileColumnIndex].appendValues(batch, columnIndex, vector);
        }
        if (schema.computedColumn != null) {
            requireNonNull(computedValues, "computedValues").updateNullCount();
            columnEncoders[columnCount].appendValues(batch, columnCount, computedValues);
        }
        if (schema.lineColumn != null) {
            lineVector.resize(batch.rowCount);
            ((TextEncoder) columnEncoders[columnEncoders.length - 1]).appendLines(batch, lineVector);
        }
        finishBatch(batch, 0);
    }

    /**
     * Records that every column has received the rows of {@code batch}, each with up to {@code addedBytes} of further
     * text.
     */
    void finishBatch(FieldBatch batch, int addedBytes) {
        rowCount += batch.rowCount;
        pageRowCount += batch.rowCount;
        long textBytes = (long) addedBytes * batch.rowCount;
        for (int row = 0; row < batch.rowCount; row++) {
            textBytes += batch.getEnd(row, batch.getColumnCount() - 1) - batch.getStart(row, 0);
        }
        pageTextBytes += textBytes;
        if (pageRowCount >= MAX_PAGE_ROWS || pageTextBytes >= maxPageTextBytes) {
            finishPages();
        }
    }

    private void finishPages() {
        heapBytes = 0;
        for (ColumnEncoder encoder : columnEncoders) {
            encoder.finishPage();
            heapBytes += encoder.estimateHeapBytes();
        }
        pageRowCount = 0;
        pageTextBytes = 0;
    }

    /** Returns true if the row group has reached its row limit or its memory limit. */
    public boolean isFull() {
        return rowCount >= MAX_ROW_GROUP_ROWS || heapBytes >= MAX_ROW_GROUP_HEAP_BYTES;
    }

    /** Returns the rows that were appended since the previous call, and starts a new row group. */
    public EncodedRowGroup finishRowGroup() {
        if (pageRowCount > 0) {
            finishPages();
        }
        EncodedRowGroup rowGroup = new EncodedRowGroup(
                rowCount,
                Arrays.stream(columnEncoders).map(ColumnEncoder::finishChunk).collect(Collectors.toList()));
        startRowGroup();
        return rowGroup;
    }

    /** Returns the counts of all rows so far, for the columns of the row schema. */
    public ValueCounts getValueCounts() {
        return valueCounts;
    }
}
