package io.mapjoin.ui.result.session;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueParser;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.TsvPage;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Evenly spaced runs of a result's rows. A small result is sampled in full. */
public record ResultSample(List<FieldBatch> batches, boolean isComplete) {
    private static final int BATCH_COUNT = 4;
    private static final int MAX_BATCH_ROW_COUNT = 1000;
    private static final int MAX_BATCH_CELL_COUNT = 100_000;

    static ResultSample read(RowSource rowSource, int columnCount) {
        int batchRowCount = Math.max(1, Math.min(MAX_BATCH_ROW_COUNT, MAX_BATCH_CELL_COUNT / columnCount));
        long rowCount = rowSource.getRowCount();
        long rowStride = Math.max(batchRowCount, (rowCount - batchRowCount) / (BATCH_COUNT - 1));
        List<FieldBatch> batches = LongStream.iterate(
                        0, firstRow -> firstRow < rowCount, firstRow -> firstRow + rowStride)
                .limit(BATCH_COUNT)
                .mapToObj(firstRow -> readBatch(rowSource, firstRow, batchRowCount))
                .toList();
        return new ResultSample(batches, rowCount <= (long) BATCH_COUNT * batchRowCount);
    }

    /** Reads up to {@code maxRowCount} rows from the zero-based index {@code firstRow}, and splits them into fields. */
    public static FieldBatch readBatch(RowSource rowSource, long firstRow, int maxRowCount) {
        TsvPage page = rowSource.readPage(firstRow, maxRowCount);
        FieldBatch batch = new FieldBatch(page.columnCount());
        batch.splitLines(page.buffer().data, page.startOffset(), page.buffer().length, maxRowCount);
        return batch;
    }

    /** Returns the names of the numeric columns and of the elements that have a valid value in the sample. */
    Set<String> findOccurringNames(Schema schema) {
        Set<String> names = new HashSet<>();
        ValueParser parser = new ValueParser(schema);
        for (int columnIndex = 0; columnIndex < schema.getColumnCount(); columnIndex++) {
            Column column = schema.getColumn(columnIndex);
            int nameIndex = column.elements().isEmpty() ? -1 : schema.getElementColumnIndex();
            for (FieldBatch batch : column.type().isNumeric() ? batches : List.<FieldBatch>of()) {
                ColumnVector vector = parser.parseColumn(batch, columnIndex);
                IntStream.range(0, batch.rowCount)
                        .filter(row -> !vector.isNull(row))
                        .forEach(row -> names.add(nameIndex < 0 ? column.name() : batch.getField(row, nameIndex)));
            }
        }
        return names;
    }
}
