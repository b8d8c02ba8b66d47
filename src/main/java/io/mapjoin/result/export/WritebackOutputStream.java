package io.mapjoin.result.export;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.ProxyOutputStream;

/**
 * Writes a file and forces it to disk in the background. The kernel would otherwise keep gigabytes in its cache, and
 * the flush before the rename would add about a quarter to the time of an export.
 */
final class WritebackOutputStream extends ProxyOutputStream {
    private static final long FLUSH_INTERVAL_BYTES = 64 << 20;

    private final FileChannel channel;
    private CompletableFuture<Void> pendingFlush = CompletableFuture.completedFuture(null);
    private long unflushedBytes;

    private WritebackOutputStream(FileChannel channel) {
        super(new BufferedOutputStream(Channels.newOutputStream(channel)));
        this.channel = channel;
    }

    /** Opens and truncates the existing {@code file}. */
    static OutputStream openFile(Path file) throws IOException {
        return new WritebackOutputStream(
                FileChannel.open(file, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING));
    }

    @Override
    protected void afterWrite(int byteCount) throws IOException {
        unflushedBytes += byteCount;
        if (unflushedBytes >= FLUSH_INTERVAL_BYTES && pendingFlush.isDone()) {
            awaitFlush();
            unflushedBytes = 0;
            pendingFlush = CompletableFuture.runAsync(() -> Uncheck.accept(channel::force, false));
        }
    }

    /** Rethrows the failure of the last flush, because the kernel reports a write error only once. */
    private void awaitFlush() throws IOException {
        try {
            pendingFlush.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UncheckedIOException failure ? failure.getCause() : new IOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            awaitFlush();
        } finally {
            super.close();
        }
    }
}
