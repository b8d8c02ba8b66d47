package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.parquet.ParquetBatchWriter;
import io.mapjoin.engine.format.parquet.ParquetSchema;
import io.mapjoin.engine.lookup.OutputRowBuffer;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.hadoop.metadata.BlockMetaData;

/** Parses blocks of joined rows and writes them to a Parquet part file. Keys are ignored. */
final class ParquetPartWriter extends RecordWriter<Object, RowBlock> {
    /** The number of fields that are parsed at a time, which bounds the memory of the parsed values. */
    private static final int MAX_BATCH_FIELDS = 1 << 16;

    final ParquetBatchWriter batchWriter;
    final PartFile partFile;
    private final FieldBatch fields;

    ParquetPartWriter(TaskAttemptContext context, Schema schema) throws IOException {
        partFile = new PartFile(context, PartFormat.PARQUET);
        batchWriter = new ParquetBatchWriter(new ParquetSchema(schema), partFile);
        fields = new FieldBatch(schema.getColumnCount());
    }

    @Override
    public void write(Object key, RowBlock block) throws IOException {
        writeRows(block);
    }

    void writeRows(OutputRowBuffer rows) throws IOException {
        int maxRowCount = Math.min(RowBatch.CAPACITY, 1 + MAX_BATCH_FIELDS / fields.getColumnCount());
        for (int offset = 0; offset < rows.length; ) {
            offset = fields.splitLines(rows.data, offset, rows.length, maxRowCount);
            batchWriter.writeBatch(fields);
        }
    }

    @Override
    public void close(TaskAttemptContext ignored) throws IOException {
        finishPart();
    }

    /** Writes the footer, closes the file and writes its index, which has one entry for each row group. */
    void finishPart() throws IOException {
        try (ParquetBatchWriter writer = batchWriter) {
            writer.finish();
        }
        List<BlockMetaData> rowGroups = batchWriter.getRowGroups();
        PartIndex index =
                new PartIndex(rowGroups.isEmpty() ? 0 : rowGroups.get(0).getStartingPos());
        for (BlockMetaData rowGroup : rowGroups) {
            index.addBlock(rowGroup.getRowCount(), rowGroup.getCompressedSize());
        }
        index.valueCounts = batchWriter.getValueCounts();
        partFile.writeIndex(index);
    }
}
