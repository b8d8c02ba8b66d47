package io.mapjoin.result.page;

import java.io.IOException;

/** Receives the chunks of a {@link ParallelScan} in row order, on the thread that started the scan. */
public interface ChunkConsumer<T> {
    /**
     * Returns false to stop the scan.
     *
     * @param scannedRowCount the number of rows in {@code chunk} and all earlier chunks
     */
    boolean acceptChunk(T chunk, long scannedRowCount) throws IOException;
}
