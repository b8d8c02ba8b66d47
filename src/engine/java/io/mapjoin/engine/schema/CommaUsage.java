package io.mapjoin.engine.schema;

/** The meaning of a comma in a number. */
public enum CommaUsage {
    /** A comma is a decimal separator, unless it could also separate thousands, as in {@code 1,013}. */
    UNKNOWN,
    DECIMAL,
    /** A comma is a decimal separator, and a point separates thousands, as in {@code 1.013,2}. */
    DECIMAL_WITH_POINT_GROUPS,
    THOUSANDS
}
