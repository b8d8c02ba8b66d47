package io.mapjoin.engine.schema;

/** The meaning of a column's values. */
public enum ColumnRole {
    ID,
    NAME,
    LATITUDE,
    LONGITUDE,
    ELEVATION,
    /** A date, or a date and time. */
    TIME,
    /** A time of day without a date, such as {@code 18:30} or {@code 1830}. */
    CLOCK,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    /** The air temperature at that time, or its mean over the day. */
    TEMPERATURE,
    MAX_TEMPERATURE,
    MIN_TEMPERATURE,
    /** A quality code or another flag of a measurement. */
    QUALITY,
    /** The name of the quantity that the row's value measures; see {@link Column#elements()}. */
    ELEMENT,
    OTHER;

    public boolean isTemperature() {
        return this == TEMPERATURE || this == MAX_TEMPERATURE || this == MIN_TEMPERATURE;
    }
}
