package io.mapjoin.result;

import java.util.List;

/** Thread-safe random access to rows of text. */
public interface RowSource extends AutoCloseable {
    long getRowCount();

    /** Reads up to {@code maxRowCount} rows, starting at the zero-based index {@code firstRow}. */
    TsvPage readPage(long firstRow, int maxRowCount);

    /** Reads the same rows as {@link #readPage} and splits them into fields. A missing value is an empty string. */
    default List<String[]> readRows(long firstRow, int maxRowCount) {
        return readPage(firstRow, maxRowCount).parseRows();
    }

    /** Releases the storage of the rows, if there is any. */
    @Override
    default void close() {}
}
