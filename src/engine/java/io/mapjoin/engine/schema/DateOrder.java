package io.mapjoin.engine.schema;

/** The order of the day and the month in a date that ends with the year, such as {@code 02/01/2023}. */
public enum DateOrder {
    /** Only a date with points is accepted, because that notation always starts with the day. */
    UNKNOWN,
    DAY_FIRST,
    MONTH_FIRST
}
