package io.mapjoin.input.archive;

import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.output.ProxyOutputStream;

/** A temporary file that receives extracted data. Its errors name the temp directory instead of the archive. */
public final class SpoolFile implements Closeable {
    private final Path path;
    private final Path tempDirectory;
    private final OutputStream out;
    private long length;

    public SpoolFile(Path tempDirectory) {
        this.tempDirectory = tempDirectory;
        try {
            path = Files.createTempFile(tempDirectory, "extracted", "");
            out = new ProxyOutputStream(Files.newOutputStream(path)) {
                @Override
                protected void afterWrite(int byteCount) {
                    length += byteCount;
                }

                @Override
                protected void handleIOException(IOException e) {
                    throw createWriteError(tempDirectory, e);
                }
            };
        } catch (IOException e) {
            throw createWriteError(tempDirectory, e);
        }
    }

    long getLength() {
        return length;
    }

    /** Throws a {@link MapJoinException} unless the temp directory has {@code byteCount} bytes of free space. */
    void validateFreeSpace(String archiveName, long byteCount) {
        long freeBytes = path.toFile().getUsableSpace();
        if (byteCount > freeBytes) {
            throw MapJoinException.failed(
                    null,
                    "archive.noSpace",
                    archiveName,
                    byteCount / 1e6,
                    String.valueOf(tempDirectory.getParent()),
                    freeBytes / 1e6);
        }
    }

    /** Appends the output of {@code writer} and returns it as a region called {@code name}. */
    public FileRegion appendRegion(String name, IOConsumer<OutputStream> writer) throws IOException {
        long startOffset = length;
        writer.accept(out);
        return new FileRegion(name, path.toString(), startOffset, length - startOffset);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }

    private static MapJoinException createWriteError(Path tempDirectory, IOException cause) {
        return MapJoinException.failed(
                cause,
                "local.tempFailed",
                String.valueOf(tempDirectory.getParent()),
                ExceptionMessages.describeCause(cause));
    }
}
