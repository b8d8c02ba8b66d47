package io.mapjoin.result.export;

import io.mapjoin.engine.format.parquet.EncodedRowGroup;
import io.mapjoin.engine.format.parquet.ParquetBatchWriter;
import io.mapjoin.engine.format.parquet.ParquetSchema;
import io.mapjoin.engine.format.parquet.RowGroupEncoder;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.result.page.ParallelScan;
import java.io.IOException;
import java.io.OutputStream;

/** Writes Parquet, with one row group for each chunk. */
final class ParquetExportWriter implements FormatWriter<EncodedRowGroup> {
    private final ParquetSchema parquetSchema;
    private final ParquetBatchWriter fileWriter;

    ParquetExportWriter(ExportColumns columns, OutputStream out) throws IOException {
        parquetSchema = new ParquetSchema(columns.schema).withSelectedColumns(columns.request.columnIndexes());
        fileWriter = new ParquetBatchWriter(parquetSchema, out);
    }

    @Override
    public int getChunkBytes() {
        return ParallelScan.ROW_GROUP_CHUNK_BYTES;
    }

    @Override
    public RowEncoder<EncodedRowGroup> createEncoder() {
        return new RowEncoder<>() {
            private RowGroupEncoder encoder = new RowGroupEncoder(parquetSchema);

            @Override
            public void appendRows(FieldBatch batch, ExportCounts counts) throws IOException {
                encoder.appendBatch(batch);
            }

            @Override
            public EncodedRowGroup finishChunk(ExportCounts counts) throws IOException {
                EncodedRowGroup rowGroup = encoder.finishRowGroup();
                counts.valueCounts.addAll(encoder.getValueCounts());
                // An encoder's counts are cumulative, so each chunk gets a new one.
                encoder = new RowGroupEncoder(parquetSchema);
                return rowGroup;
            }
        };
    }

    @Override
    public void writeChunk(EncodedRowGroup chunk) throws IOException {
        fileWriter.writeRowGroup(chunk);
    }

    @Override
    public void writeFooter(ExportSummary summary) throws IOException {
        fileWriter.finish();
    }
}
