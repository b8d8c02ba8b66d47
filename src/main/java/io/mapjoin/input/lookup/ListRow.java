package io.mapjoin.input.lookup;

import java.util.List;

/**
 * A row of the station list with all of its columns.
 *
 * @param line the 1-based line number in {@code file}
 */
record ListRow(int station, String file, long line, List<String> fields) {}
