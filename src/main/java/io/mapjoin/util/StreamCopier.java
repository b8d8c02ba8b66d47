package io.mapjoin.util;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.function.LongConsumer;

/** Copies a sequence of streams through one buffer and reports the cumulative progress. */
public final class StreamCopier {
    private static final int BUFFER_BYTES = 1 << 20;

    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final LongConsumer progressListener;
    private long copiedBytes;

    /**
     * Creates a copier. {@code progressListener} receives the total number of bytes copied after each block, and can
     * cancel the copy by throwing.
     */
    public StreamCopier(LongConsumer progressListener) {
        this.progressListener = progressListener;
    }

    /** Copies the rest of {@code in} to {@code out}. Neither stream is closed. */
    public void copyStream(InputStream in, OutputStream out) throws IOException {
        for (int bytesRead = in.read(buffer); bytesRead >= 0; bytesRead = in.read(buffer)) {
            out.write(buffer, 0, bytesRead);
            addCopiedBytes(bytesRead);
        }
    }

    /** Adds {@code byteCount} to the progress, for example for a file that an earlier attempt has copied. */
    public void addCopiedBytes(long byteCount) {
        copiedBytes += byteCount;
        progressListener.accept(copiedBytes);
    }
}
