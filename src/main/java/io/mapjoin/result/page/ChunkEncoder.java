package io.mapjoin.result.page;

import io.mapjoin.engine.schema.FieldBatch;
import java.io.IOException;

/** Converts chunks of consecutive rows to values of type {@code T}. One thread at a time uses an instance. */
public interface ChunkEncoder<T> {
    /** Adds the rows of {@code batch} to the current chunk. The batch is overwritten after the call. */
    void appendBatch(FieldBatch batch) throws IOException;

    /** Returns the current chunk and starts an empty one. */
    T finishChunk() throws IOException;
}
