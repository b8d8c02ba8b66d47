package io.mapjoin.engine.schema;

/** The type of a column's parsed values. */
public enum ValueType {
    TEXT,
    INTEGER,
    DECIMAL,
    DATE,
    TIMESTAMP;

    public boolean isNumeric() {
        return this == INTEGER || this == DECIMAL;
    }

    public boolean isTemporal() {
        return this == DATE || this == TIMESTAMP;
    }
}
