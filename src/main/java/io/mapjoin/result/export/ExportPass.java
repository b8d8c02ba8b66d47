package io.mapjoin.result.export;

import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.result.RowSource;
import io.mapjoin.result.page.ChunkEncoder;
import io.mapjoin.result.page.ParallelScan;
import io.mapjoin.result.page.TypeRevision;
import java.io.IOException;
import java.util.function.DoubleConsumer;

/** One pass over the rows of a relation, which filters, parses and writes them with the types of one schema. */
final class ExportPass<T> {
    private final ExportColumns columns;
    private final FormatWriter<T> writer;
    private final ExportCounts totals;
    private Schema revisedSchema;

    private record CountedChunk<T>(T content, ExportCounts counts) {}

    ExportPass(ExportColumns columns, FormatWriter<T> writer) {
        this.columns = columns;
        this.writer = writer;
        totals = new ExportCounts(columns.schema);
        revisedSchema = columns.schema;
    }

    /**
     * Writes the file. It is incomplete if {@link #needsRepetition} is true afterwards.
     *
     * @param stopsEarly whether to stop as soon as a type is certain to change
     */
    void writeRows(boolean stopsEarly, DoubleConsumer progressListener) throws IOException {
        RowSource rows = columns.request.relation().rows();
        writer.writeHeader(totals);
        ParallelScan.<CountedChunk<T>>scanRows(
                rows,
                writer.getChunkBytes(),
                FilteringEncoder::new,
                (chunk, scannedRowCount) -> {
                    totals.addAll(chunk.counts);
                    revisedSchema = TypeRevision.reviseTypesEarly(
                            columns.schema, totals.valueCounts, rows.getRowCount() - scannedRowCount);
                    if (!needsRepetition()) {
                        writer.writeChunk(chunk.content);
                    }
                    return !(stopsEarly && needsRepetition());
                },
                progressListener);
        if (!needsRepetition()) {
            writer.writeFooter(createSummary());
        }
    }

    boolean needsRepetition() {
        return !revisedSchema.equals(columns.schema);
    }

    /** Returns the schema that fits the values seen so far. */
    Schema getRevisedSchema() {
        return revisedSchema;
    }

    ExportSummary createSummary() {
        return columns.createSummary(totals);
    }

    private final class FilteringEncoder implements ChunkEncoder<CountedChunk<T>> {
        private final RowFilter filter = new RowFilter(columns.request);
        private final FormatWriter.RowEncoder<T> encoder = writer.createEncoder();
        private ExportCounts counts = new ExportCounts(columns.schema);

        @Override
        public void appendBatch(FieldBatch batch) throws IOException {
            FieldBatch selectedRows = filter.selectRows(batch);
            if (selectedRows.rowCount > 0) {
                counts.rowCount += selectedRows.rowCount;
                encoder.appendRows(selectedRows, counts);
            }
        }

        @Override
        public CountedChunk<T> finishChunk() throws IOException {
            CountedChunk<T> chunk = new CountedChunk<>(encoder.finishChunk(counts), counts);
            counts = new ExportCounts(columns.schema);
            return chunk;
        }
    }
}
