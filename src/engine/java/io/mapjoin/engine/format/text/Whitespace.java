package io.mapjoin.engine.format.text;

/** Trims the whitespace around a value: spaces, tabs, no-break spaces and the DOS end-of-file character. */
final class Whitespace {
    private static final byte DOS_EOF = 0x1A;

    private Whitespace() {}

    /** Returns the length in bytes of the whitespace character at {@code offset}, or 0 if there is none. */
    static int getLengthAt(byte[] data, int offset) {
        byte value = data[offset];
        if (value == ' ' || value == '\t' || value == DOS_EOF) {
            return 1;
        }
        return value == (byte) 0xC2 && data[offset + 1] == (byte) 0xA0 ? 2 : 0;
    }

    static int skipLeading(byte[] data, int from, int to) {
        int offset = from;
        while (offset < to && data[offset] <= ' ' && getLengthAt(data, offset) > 0) {
            offset += getLengthAt(data, offset);
        }
        return offset;
    }

    static int skipTrailing(byte[] data, int from, int to) {
        int offset = to;
        while (offset > from && data[offset - 1] <= ' ') {
            if (getLengthAt(data, offset - 1) == 1) {
                offset--;
            } else if (offset - 2 >= from && getLengthAt(data, offset - 2) == 2) {
                offset -= 2;
            } else {
                break;
            }
        }
        return offset;
    }
}
