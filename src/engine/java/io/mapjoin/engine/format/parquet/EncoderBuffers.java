package io.mapjoin.engine.format.parquet;

import io.airlift.compress.snappy.SnappyCompressor;
import io.mapjoin.engine.buffer.KeyDictionary;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.util.Arrays;
import org.apache.parquet.column.Encoding;

/** The scratch buffers that the column encoders of one thread share. */
final class EncoderBuffers {
    /** The uncompressed body of the page that is being written. */
    final Utf8Buffer page = new Utf8Buffer(0);

    int[] starts = new int[0];
    int[] ends = new int[0];
    int[] indexes = new int[0];
    KeyDictionary.ProbeBuffers probeBuffers = new KeyDictionary.ProbeBuffers(0);

    /** This codec is pure Java, so no native library is extracted to the temporary directory. */
    private final SnappyCompressor compressor = new SnappyCompressor();

    private final Utf8Buffer compressedPage = new Utf8Buffer(0);

    void reserveRows(int rowCount) {
        if (rowCount > starts.length) {
            int capacity = Math.max(rowCount, 2 * starts.length);
            starts = new int[capacity];
            ends = new int[capacity];
            indexes = new int[capacity];
            probeBuffers = new KeyDictionary.ProbeBuffers(capacity);
        }
    }

    /** Compresses and clears {@link #page}. */
    EncodedPage compressPage(int valueCount, Encoding encoding) {
        int length = page.length;
        page.length = 0;
        byte[] target = compressedPage.reserve(compressor.maxCompressedLength(length));
        int compressedLength = compressor.compress(page.data, 0, length, target, 0, target.length);
        return new EncodedPage(Arrays.copyOf(target, compressedLength), length, valueCount, encoding);
    }
}
