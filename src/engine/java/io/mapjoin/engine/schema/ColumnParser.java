package io.mapjoin.engine.schema;

/** Parses the fields of one column. */
interface ColumnParser {
    /** Sets the value and the status of each row of {@code vector}, which has the size of {@code batch}. */
    void parseFields(FieldBatch batch, ColumnVector vector);
}
