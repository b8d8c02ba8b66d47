package io.mapjoin.input.lookup;

import io.mapjoin.input.table.KeySpec;

/**
 * A table whose columns are added to the station list.
 *
 * @param stationKey the columns of the station list, or of an earlier further table, that refer to it
 * @param content the table with all columns except its key
 */
public record FurtherTable(KeySpec stationKey, LookupInput content) {}
