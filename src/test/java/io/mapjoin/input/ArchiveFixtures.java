package io.mapjoin.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.io.function.IOConsumer;

/** Creates compressed files and archives for tests. */
public final class ArchiveFixtures {
    private ArchiveFixtures() {}

    /** A file in an archive. */
    public record Entry(String name, byte[] bytes) {
        public Entry(String name, String text) {
            this(name, text.getBytes(UTF_8));
        }
    }

    public static byte[] compressGzip(String text) {
        return compressGzip(text.getBytes(UTF_8));
    }

    public static byte[] compressGzip(byte[] bytes) {
        return captureBytes(out -> {
            try (OutputStream gzip = new GZIPOutputStream(out)) {
                gzip.write(bytes);
            }
        });
    }

    public static byte[] compressBzip2(String text) {
        return captureBytes(out -> {
            try (OutputStream bzip2 = new BZip2CompressorOutputStream(out, 1)) {
                bzip2.write(text.getBytes(UTF_8));
            }
        });
    }

    public static byte[] createZip(Entry... entries) {
        return captureBytes(out -> {
            try (ZipOutputStream zip = new ZipOutputStream(out)) {
                for (Entry entry : entries) {
                    zip.putNextEntry(new ZipEntry(entry.name));
                    zip.write(entry.bytes);
                }
            }
        });
    }

    public static byte[] createTar(Entry... entries) {
        return captureBytes(out -> {
            try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
                for (Entry entry : List.of(entries)) {
                    TarArchiveEntry header = new TarArchiveEntry(entry.name, true);
                    header.setSize(entry.bytes.length);
                    tar.putArchiveEntry(header);
                    tar.write(entry.bytes);
                    tar.closeArchiveEntry();
                }
            }
        });
    }

    public static byte[] captureBytes(IOConsumer<OutputStream> writer) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            writer.accept(out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }
}
