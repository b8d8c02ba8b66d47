package io.mapjoin.result.export;

import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.result.page.ParallelScan;
import java.io.IOException;

/** Writes one file format. Rows are encoded on several threads as chunks of type {@code T}, and written on one. */
interface FormatWriter<T> {
    /** Encodes rows on one thread at a time, and adds their values to the counts of the current chunk. */
    interface RowEncoder<T> {
        void appendRows(FieldBatch batch, ExportCounts counts) throws IOException;

        /** Returns the current chunk and starts an empty one. */
        T finishChunk(ExportCounts counts) throws IOException;
    }

    /** Returns the size of the text from which one chunk is encoded. */
    default int getChunkBytes() {
        return ParallelScan.PAGE_BYTES;
    }

    RowEncoder<T> createEncoder();

    default void writeHeader(ExportCounts totals) throws IOException {}

    void writeChunk(T chunk) throws IOException;

    /** Completes the file, and leaves its stream open. */
    default void writeFooter(ExportSummary summary) throws IOException {}
}
