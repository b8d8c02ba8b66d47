package io.mapjoin.engine.mapreduce;

/** The Hadoop counters of the join. They are updated once per batch of rows. */
public enum JoinCounter {
    /** The number of bytes read as stored, before decompression. */
    BYTES_READ,
    ROWS_READ,
    ROWS_MATCHED,
    /** The number of rows that matched only after key normalization. They are included in {@link #ROWS_MATCHED}. */
    ROWS_MATCHED_LOOSELY,
    ROWS_UNMATCHED,
    ROWS_REJECTED,
    /** The number of matched or unmatched rows that a condition dropped. */
    ROWS_FILTERED,
    ROWS_WRITTEN
}
