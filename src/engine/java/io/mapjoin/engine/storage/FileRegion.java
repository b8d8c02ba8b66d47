package io.mapjoin.engine.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.apache.commons.io.input.ReaderInputStream;

/**
 * The location, byte range, compression and charset of one input file. An archive entry is a range of the archive file.
 */
public final class FileRegion {
    /**
     * The replacement for bytes that the charset cannot decode. It is a Unicode noncharacter, which row readers report
     * with its line number.
     */
    public static final char UNDECODABLE = '\uFFFF';

    /** The file name that is used in messages. */
    public final String name;

    public final String location;
    public final long offset;
    public final long length;
    public final Compression compression;
    public final String charset;

    /**
     * True if a converter has written the values in the escaped form of part files, so that readers must not escape
     * them again.
     */
    public final boolean isEscaped;

    public FileRegion(String name, String location, long offset, long length) {
        this(name, location, offset, length, Compression.NONE, UTF_8.name(), false);
    }

    private FileRegion(
            String name,
            String location,
            long offset,
            long length,
            Compression compression,
            String charset,
            boolean isEscaped) {
        this.isEscaped = isEscaped;
        this.name = name;
        this.location = location;
        this.offset = offset;
        this.length = length;
        this.compression = compression;
        this.charset = charset;
    }

    public FileRegion withCompression(Compression newCompression) {
        return new FileRegion(name, location, offset, length, newCompression, charset, isEscaped);
    }

    public FileRegion withCharset(Charset newCharset) {
        return new FileRegion(name, location, offset, length, compression, newCharset.name(), isEscaped);
    }

    public FileRegion withLocation(String newLocation, long newOffset) {
        return new FileRegion(name, newLocation, newOffset, length, compression, charset, isEscaped);
    }

    public FileRegion withEscaped(boolean escaped) {
        return new FileRegion(name, location, offset, length, compression, charset, escaped);
    }

    /** Returns true if the stored bytes are uncompressed UTF-8, so that reading can start at any offset. */
    public boolean isSeekable() {
        return compression == Compression.NONE && charset.equals(UTF_8.name());
    }

    public FixedLengthInputStream openRawStream(InputStreamFactory streamFactory, long from) throws IOException {
        return new FixedLengthInputStream(streamFactory.openStream(location, offset + from), length - from);
    }

    /**
     * Decompresses {@code rawStream} and transcodes it to UTF-8. Closes {@code rawStream} if the decompressor cannot be
     * created.
     */
    // The constructor that Commons IO deprecates has no replacement in the version that Hadoop 3.3 provides.
    @SuppressWarnings("deprecation")
    public InputStream decodeStream(InputStream rawStream) throws IOException {
        InputStream decompressedStream;
        try {
            decompressedStream = compression.decompress(rawStream);
        } catch (IOException e) {
            rawStream.close();
            throw e;
        }
        if (charset.equals(UTF_8.name())) {
            return decompressedStream;
        }
        CharsetDecoder decoder = Charset.forName(charset)
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE));
        return new ReaderInputStream(new InputStreamReader(decompressedStream, decoder), UTF_8, 8192);
    }

    public InputStream openTextStream(InputStreamFactory streamFactory) throws IOException {
        return decodeStream(openRawStream(streamFactory, 0));
    }

    public void writeTo(BinaryWriter out) throws IOException {
        out.writeString(name);
        out.writeString(location);
        out.writeLong(offset);
        out.writeLong(length);
        out.writeEnum(compression);
        out.writeString(charset);
        out.writeBoolean(isEscaped);
    }

    public static FileRegion readFrom(BinaryReader in) throws IOException {
        return new FileRegion(
                in.readString(),
                in.readString(),
                in.readLong(),
                in.readLong(),
                in.readEnum(Compression.class),
                in.readString(),
                in.readBoolean());
    }
}
