package io.mapjoin.result.query;

import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Schema;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Local Parquet files with some columns of a result, parsed and in their original units.
 *
 * @param declaredSchema the schema for which the files were written
 * @param storedSchema {@code declaredSchema} with the types that had to be widened
 * @param columnIndexes the index in the schema of each file column, or {@link Variable#OBSERVATION_TIME} or
 *     {@link #LINE}
 * @param textColumnIndexes the columns that are text because too many of their values are unparseable. They are stored
 *     with their declared type, by which conditions compare them
 */
record TypedTable(
        List<Path> files,
        Schema declaredSchema,
        Schema storedSchema,
        List<Integer> columnIndexes,
        Set<Integer> textColumnIndexes) {
    /** The index of the text column that contains each whole row in its escaped, tab-separated form. */
    static final int LINE = -2;

    /** Returns the SQL name of a column. It is positional, so that no name from a file becomes SQL. */
    static String getColumnSql(int columnIndex) {
        return switch (columnIndex) {
            case LINE -> "line";
            case Variable.OBSERVATION_TIME -> "computed_time";
            default -> "c" + columnIndex;
        };
    }

    /** Returns true if the files have {@code requiredIndexes} with the values that {@code schema} parses. */
    boolean hasColumns(Schema schema, Set<Integer> requiredIndexes) {
        return new HashSet<>(columnIndexes).containsAll(requiredIndexes)
                && requiredIndexes.stream()
                        .filter(index -> index >= 0)
                        // Units are converted in SQL, so a stated unit does not change the stored values.
                        .allMatch(index -> schema.getColumn(index)
                                .withUnit("")
                                .equals(declaredSchema.getColumn(index).withUnit("")));
    }
}
