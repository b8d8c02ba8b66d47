package io.mapjoin.engine.schema;

/** The outcome of parsing one field. The constants are bytes, because a {@link ColumnVector} has one for each row. */
public final class ValueStatus {
    public static final byte VALID = 0;

    /** An amount that is too small to measure. Its value is 0. */
    public static final byte TRACE = 1;

    /** An empty field. This and all higher statuses denote null. */
    public static final byte EMPTY = 2;

    /** A missing-value code or a null token. */
    public static final byte MISSING = 3;

    /** A value that failed a quality check. The vector still contains it, for display. */
    public static final byte FAILED = 4;

    public static final byte UNPARSEABLE = 5;

    /** A fraction in an integer column, or a time of day in a date column; see {@link Schema#reviseTypes}. */
    public static final byte NEEDS_WIDER_TYPE = 6;

    static final int STATUS_COUNT = 7;

    private ValueStatus() {}
}
