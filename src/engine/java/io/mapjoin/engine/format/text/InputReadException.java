package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import java.io.IOException;
import java.util.Collections;

/** An input error that fails the job. A task writes it to a file for the client, which formats the message. */
public final class InputReadException extends IOException {
    private static final long serialVersionUID = 1;

    public final Kind kind;
    public final transient InputSource source;
    /**
     * The offset of the line that {@link #lineNumber} is relative to. A task that starts in the middle of a file has no
     * absolute line numbers.
     */
    public final long firstRowOffset;

    public final long lineNumber;
    public final String detail;

    /** The error type, which determines the content of {@code detail}. */
    public enum Kind {
        ROW_TOO_LONG,
        WRONG_ENCODING,
        /** {@code detail} is the message of the file system or the decompressor. */
        UNREADABLE,
        /** The file was truncated or deleted after it was listed. */
        FILE_CHANGED,
        HEADER_MISMATCH,
        /** A quoted value contains lines that are valid rows on their own. */
        QUOTE_ENCLOSES_ROWS,
        /** A field consists of one quote, which may be a ditto mark. */
        LONE_QUOTE,
        /** A trailing field that was detected as always empty has a value. */
        NON_EMPTY_TRAILING_FIELD,
        /** {@code detail} is the id as it appears in the station list. */
        DUPLICATE_KEY,
        /** {@code detail} is the time of an observation whose station has validity periods. */
        UNREADABLE_TIME
    }

    InputReadException(Kind kind, InputSource source, long firstRowOffset, long lineNumber, String detail) {
        super(kind + " in " + source.region.name + " " + detail);
        this.kind = kind;
        this.source = source;
        this.firstRowOffset = firstRowOffset;
        this.lineNumber = lineNumber;
        this.detail = detail;
    }

    /** Writes the fields of this exception, without its cause and stack trace. */
    public void writeTo(BinaryWriter out) throws IOException {
        out.writeEnum(kind);
        InputSource.writeSources(Collections.singletonList(source), out);
        out.writeLong(firstRowOffset);
        out.writeLong(lineNumber);
        out.writeString(detail);
    }

    public static InputReadException readFrom(BinaryReader in) throws IOException {
        return new InputReadException(
                in.readEnum(Kind.class),
                InputSource.readSources(in).get(0),
                in.readLong(),
                in.readLong(),
                in.readString());
    }
}
