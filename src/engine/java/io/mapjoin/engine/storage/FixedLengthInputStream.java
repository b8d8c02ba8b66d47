package io.mapjoin.engine.storage;

import java.io.IOException;
import java.io.InputStream;

/** Reads exactly {@code length} bytes of a file. A premature end of file throws {@link TruncatedFileException}. */
public final class FixedLengthInputStream extends InputStream {
    private final InputStream in;
    private final long length;
    private long position;

    /** Thrown if the file is shorter than it was when it was listed. */
    public static final class TruncatedFileException extends IOException {
        private static final long serialVersionUID = 1;
    }

    FixedLengthInputStream(InputStream in, long length) {
        this.in = in;
        this.length = length;
    }

    /** Returns the number of bytes read. */
    public long getPosition() {
        return position;
    }

    @Override
    public int read() throws IOException {
        byte[] singleByte = new byte[1];
        return read(singleByte, 0, 1) < 0 ? -1 : singleByte[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int from, int maxLength) throws IOException {
        if (position >= length) {
            return -1;
        }
        int bytesRead = in.read(target, from, (int) Math.min(maxLength, length - position));
        if (bytesRead < 0) {
            throw new TruncatedFileException();
        }
        position += bytesRead;
        return bytesRead;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
