package io.mapjoin.result.query;

/**
 * The order of a query's rows. Nulls sort last in both directions. Ties are ordered by id and time, except in numeric
 * columns, where their order is unspecified.
 */
public record SortOrder(int columnIndex, boolean descending) {}
