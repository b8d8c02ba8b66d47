package io.mapjoin.engine.format.parquet;

import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ValueCounts;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;

/** Writes one Parquet file from batches of rows, or from row groups that other threads have encoded. */
public final class ParquetBatchWriter implements Closeable {
    /** The length in bytes to which the minimum and the maximum of a string column are truncated. */
    private static final int MAX_STATISTICS_BYTES = 256;

    private final ParquetSchema schema;
    private final OutputStream out;
    private final ParquetFileWriter fileWriter;
    private @Nullable RowGroupEncoder encoder;

    /** Writes the file header to {@code out}, which this writer owns from then on. */
    public ParquetBatchWriter(ParquetSchema schema, OutputStream out) throws IOException {
        this.schema = schema;
        this.out = out;
        fileWriter = new ParquetFileWriter(
                new StreamOutputFile(out),
                schema.messageType,
                ParquetFileWriter.Mode.CREATE,
                /* rowGroupSize= */ 0,
                /* maxPaddingSize= */ 0,
                MAX_STATISTICS_BYTES,
                MAX_STATISTICS_BYTES,
                /* pageWriteChecksumEnabled= */ true);
        fileWriter.start();
    }

    /** Returns the encoder of {@link #writeBatch}. It is created on first use, since some callers have their own. */
    RowGroupEncoder getEncoder() {
        if (encoder == null) {
            encoder = new RowGroupEncoder(schema);
        }
        return encoder;
    }

    public void writeBatch(FieldBatch batch) throws IOException {
        writeBatch(batch, null);
    }

    /** Writes the rows of {@code batch}. {@code computedValues} is required if the schema has a computed column. */
    public void writeBatch(FieldBatch batch, @Nullable ColumnVector computedValues) throws IOException {
        getEncoder().appendBatch(batch, computedValues);
        writeRowGroupIfFull();
    }

    void writeRowGroupIfFull() throws IOException {
        if (getEncoder().isFull()) {
            writeRowGroup(getEncoder().finishRowGroup());
        }
    }

    /** Appends {@code rowGroup} unless it is empty. Its encoder must have this writer's schema. */
    public void writeRowGroup(EncodedRowGroup rowGroup) throws IOException {
        if (rowGroup.rowCount == 0) {
            return;
        }
        fileWriter.startBlock(rowGroup.rowCount);
        for (EncodedChunk chunk : rowGroup.chunks) {
            PrimitiveType type = chunk.statistics.type();
            ColumnDescriptor descriptor =
                    new ColumnDescriptor(new String[] {type.getName()}, type, /* maxRep= */ 0, /* maxDef= */ 1);
            fileWriter.startColumn(descriptor, rowGroup.rowCount, CompressionCodecName.SNAPPY);
            chunk.writeTo(fileWriter);
            fileWriter.endColumn();
        }
        fileWriter.endBlock();
    }

    /** Writes the remaining rows and the footer. A file without the footer is invalid. */
    public void finish() throws IOException {
        if (encoder != null) {
            writeRowGroup(encoder.finishRowGroup());
        }
        fileWriter.end(schema.buildMetadata());
    }

    /** Returns the position and the size of each row group, after {@link #finish}. */
    public List<BlockMetaData> getRowGroups() {
        return fileWriter.getFooter().getBlocks();
    }

    /** Returns the counts of the rows that were passed to {@link #writeBatch}. */
    public ValueCounts getValueCounts() {
        return getEncoder().getValueCounts();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
