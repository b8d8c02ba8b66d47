package io.mapjoin.engine.schema;

/** The units in which parsed values are expressed. */
public enum UnitSystem {
    /** Each column keeps the unit of its file. */
    ORIGINAL,
    METRIC,
    IMPERIAL
}
