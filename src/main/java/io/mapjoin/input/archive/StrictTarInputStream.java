package io.mapjoin.input.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a tar stream to its physical end. The superclass would omit entries silently, because it stops at a truncated
 * header and at the first end marker of concatenated archives.
 */
final class StrictTarInputStream extends TarArchiveInputStream {
    StrictTarInputStream(InputStream in) {
        super(in, UTF_8.name());
    }

    /**
     * Returns the next header record, skipping end markers, or null at the end of the stream.
     *
     * @throws EOFException if the stream ends inside a header or without an end marker
     */
    @Override
    protected byte @Nullable [] readRecord() throws IOException {
        for (boolean followsEndMarker = false; ; followsEndMarker = true) {
            byte[] record = in.readNBytes(getRecordSize());
            count(record.length);
            boolean isZero = Arrays.equals(record, new byte[record.length]);
            if (record.length < getRecordSize()) {
                if (followsEndMarker && isZero) {
                    return null;
                }
                throw new EOFException();
            }
            if (!isZero) {
                return record;
            }
        }
    }
}
