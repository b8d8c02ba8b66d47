package io.mapjoin.engine.format.parquet;

import org.apache.parquet.column.Encoding;

/** The Snappy-compressed body of a data page or a dictionary page. */
final class EncodedPage {
    final byte[] compressedBytes;
    final int uncompressedLength;

    /** The number of rows in a data page, or of entries in a dictionary page. */
    final int valueCount;

    final Encoding encoding;

    EncodedPage(byte[] compressedBytes, int uncompressedLength, int valueCount, Encoding encoding) {
        this.compressedBytes = compressedBytes;
        this.uncompressedLength = uncompressedLength;
        this.valueCount = valueCount;
        this.encoding = encoding;
    }
}
