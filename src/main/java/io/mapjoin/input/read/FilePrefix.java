package io.mapjoin.input.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.storage.Compression;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.StorageClient;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;

/**
 * The first bytes of a file, decompressed and optionally converted to UTF-8 from the charset of its byte order mark or
 * the configured one.
 */
public final class FilePrefix {
    private static final int MAGIC_BYTES = 4;

    private final FileRegion region;
    private final byte[] bytes;
    private final boolean complete;

    private FilePrefix(FileRegion region, byte[] bytes, boolean complete) {
        this.region = region;
        this.bytes = bytes;
        this.complete = complete;
    }

    /**
     * Detects the compression and reads up to {@code maxBytes} decompressed bytes. {@link #decodeToUtf8} converts the
     * charset.
     */
    public static FilePrefix read(FileRegion storedRegion, StorageClient storage, int maxBytes) throws IOException {
        try (InputStream in = new BufferedInputStream(storedRegion.openRawStream(storage, 0), 4096)) {
            in.mark(MAGIC_BYTES);
            FileRegion region = storedRegion.withCompression(Compression.of(in.readNBytes(MAGIC_BYTES)));
            in.reset();
            try (InputStream decodedStream = region.decodeStream(in)) {
                byte[] bytes = decodedStream.readNBytes(maxBytes);
                return new FilePrefix(region, bytes, bytes.length < maxBytes);
            }
        }
    }

    /** Returns this prefix converted to UTF-8. A byte order mark takes priority over {@code defaultCharset}. */
    public FilePrefix decodeToUtf8(Charset defaultCharset, StorageClient storage) throws IOException {
        Charset charset = detectBomCharset().orElse(defaultCharset);
        return charset.equals(UTF_8) ? this : read(region.withCharset(charset), storage, bytes.length * 3 + 1);
    }

    private Optional<Charset> detectBomCharset() {
        for (ByteOrderMark mark : List.of(
                ByteOrderMark.UTF_32LE,
                ByteOrderMark.UTF_32BE,
                ByteOrderMark.UTF_16LE,
                ByteOrderMark.UTF_16BE,
                ByteOrderMark.UTF_8)) {
            if (startsWith(mark.getBytes(), mark.length())) {
                return Optional.of(Charset.forName(mark.getCharsetName()));
            }
        }
        return Optional.empty();
    }

    public FileRegion getRegion() {
        return region;
    }

    public byte[] getBytes() {
        return bytes;
    }

    /** Returns true if this prefix contains the whole file. */
    public boolean isComplete() {
        return complete;
    }

    public boolean startsWith(byte[] prefix, int length) {
        return bytes.length >= length && Arrays.equals(bytes, 0, length, prefix, 0, length);
    }
}
