package io.mapjoin.engine.format.text;

import io.mapjoin.engine.buffer.BinaryReader;
import io.mapjoin.engine.buffer.BinaryWriter;
import io.mapjoin.engine.buffer.Utf8Buffer;
import java.io.IOException;

/** One field of a fixed-width record. {@code from} and {@code to} are 1-based, inclusive character positions. */
public final class FixedWidthField {
    /** The value of {@code to} for a field that extends to the end of the line. */
    public static final int LINE_END = Integer.MAX_VALUE;

    final Type type;
    final int from;
    final int to;
    /**
     * The missing-value code as it appears in the file, without padding. For {@code DIGITS} and {@code CONSTANT} it is
     * the text to append.
     */
    final Utf8Buffer code;

    /** The field type, which determines validation and output format. */
    public enum Type {
        /** Any text. It is trimmed. */
        TEXT,
        /** Like {@link #TEXT}, but the field is invalid if its last token continues into the next field. */
        TOKEN_ALIGNED_TEXT,
        /** An integer. The plus sign, leading zeros and whitespace are removed. */
        INTEGER,
        /** A number with an optional fraction. It is trimmed. */
        DECIMAL,
        /** Digits, optionally in groups separated by single spaces. The spaces are removed. */
        DIGITS,
        /** The first six and the last five characters, joined by a hyphen. */
        USAF_WBAN,
        /** A constant value that is not read from the record. */
        CONSTANT
    }

    public FixedWidthField(Type type, int from, int to, String code) {
        this.type = type;
        this.from = from;
        this.to = to;
        this.code = Utf8Buffer.of(code);
    }

    void writeTo(BinaryWriter out) throws IOException {
        out.writeEnum(type);
        out.writeInt(from);
        out.writeInt(to);
        out.writeString(code.toString());
    }

    static FixedWidthField readFrom(BinaryReader in) throws IOException {
        return new FixedWidthField(in.readEnum(Type.class), in.readInt(), in.readInt(), in.readString());
    }
}
