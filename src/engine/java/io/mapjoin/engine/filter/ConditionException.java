package io.mapjoin.engine.filter;

/** Thrown if the text of a condition does not fit a schema. */
public final class ConditionException extends Exception {
    private static final long serialVersionUID = 1;

    /** The cause of the error. */
    public enum Kind {
        NO_OPERATOR,
        UNKNOWN_COLUMN,
        NO_VALUE,
        NOT_A_NUMBER,
        NOT_A_TIME,
        CONTAINS_NEEDS_TEXT
    }

    public final Kind kind;
    public final String columnName;
    public final String valueText;

    ConditionException(Kind kind, String columnName, String valueText) {
        super(kind + ": columnName=" + columnName + ", valueText=" + valueText);
        this.kind = kind;
        this.columnName = columnName;
        this.valueText = valueText;
    }
}
