package io.mapjoin.util;

/** The maximum size of an Excel worksheet. */
public final class ExcelLimits {
    /** The limit includes a header row. */
    public static final int MAX_ROWS = 1_048_576;

    public static final int MAX_COLUMNS = 16_384;

    private ExcelLimits() {}
}
