package io.mapjoin.engine.schema;

/** The period that one observation covers. */
public enum TimeStep {
    /** A day or less. */
    DAY,
    MONTH,
    YEAR
}
