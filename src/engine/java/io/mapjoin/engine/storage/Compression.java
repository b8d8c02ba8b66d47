package io.mapjoin.engine.storage;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/** The compression formats that a task reads without prior extraction. Concatenated streams are read completely. */
public enum Compression {
    NONE,
    GZIP,
    BZIP2;

    private static final int BUFFER_BYTES = 16 * 1024;

    /** Detects the format from {@code prefix}, the first bytes of a file. The file name is not used. */
    public static Compression of(byte[] prefix) {
        if (GzipCompressorInputStream.matches(prefix, prefix.length)) {
            return GZIP;
        }
        boolean hasBlockSize = prefix.length > 3 && prefix[3] >= '1' && prefix[3] <= '9';
        return hasBlockSize && BZip2CompressorInputStream.matches(prefix, prefix.length) ? BZIP2 : NONE;
    }

    // The constructor that Commons Compress 1.28 deprecates is the only one available in Hadoop 3.3.
    @SuppressWarnings("deprecation")
    InputStream decompress(InputStream rawStream) throws IOException {
        if (this == NONE) {
            return rawStream;
        }
        InputStream bufferedStream = new BufferedInputStream(rawStream, BUFFER_BYTES);
        return this == GZIP
                ? new GzipCompressorInputStream(bufferedStream, true)
                : new BZip2CompressorInputStream(bufferedStream, true);
    }
}
