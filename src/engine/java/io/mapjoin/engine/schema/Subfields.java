package io.mapjoin.engine.schema;

/** Finds the comma-separated subfields of a field such as {@code +0020,1}. */
final class Subfields {
    private Subfields() {}

    /** Returns the start of the subfield with the 1-based {@code number}, or {@code to} if there are fewer. */
    static int findStart(byte[] data, int from, int to, int number) {
        int offset = from;
        for (int count = 1; count < number; count++) {
            offset = Math.min(to, findEnd(data, offset, to) + 1);
        }
        return offset;
    }

    /** Returns the end of the subfield that starts at {@code from}. */
    static int findEnd(byte[] data, int from, int to) {
        int offset = from;
        while (offset < to && data[offset] != ',') {
            offset++;
        }
        return offset;
    }
}
