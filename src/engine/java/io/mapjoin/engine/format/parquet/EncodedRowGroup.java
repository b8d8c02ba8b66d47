package io.mapjoin.engine.format.parquet;

import java.util.List;

/** A complete, compressed row group. It does not refer to its encoder, so another thread may write it. */
public final class EncodedRowGroup {
    final int rowCount;
    final List<EncodedChunk> chunks;

    EncodedRowGroup(int rowCount, List<EncodedChunk> chunks) {
        this.rowCount = rowCount;
        this.chunks = chunks;
    }
}
