package io.mapjoin.engine.format;

/** A data row that could not be split into its columns, or a footer. */
public final class RejectedRow {
    /** The line number, with the same origin as {@link RowBatch#lineNumbers}. */
    public final long lineNumber;

    public final Reason reason;
    public final int actual;
    public final int expected;
    public final String text;

    /** The reason for the rejection, which determines the meaning of {@code actual} and {@code expected}. */
    public enum Reason {
        /** {@code actual} and {@code expected} are field counts. */
        FIELD_COUNT,
        /** {@code actual} and {@code expected} are record lengths in characters. */
        SHORT_RECORD,
        /** {@code actual} and {@code expected} are the first and the last position of the invalid field. */
        UNDECODABLE,
        /** The row summarizes other rows. {@code actual} and {@code expected} are 0. */
        FOOTER
    }

    public RejectedRow(long lineNumber, Reason reason, int actual, int expected, String text) {
        this.lineNumber = lineNumber;
        this.reason = reason;
        this.actual = actual;
        this.expected = expected;
        this.text = text;
    }
}
