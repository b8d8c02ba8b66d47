package io.mapjoin.engine.filter;

/** The operator of a {@link Condition}. A symbol precedes every symbol that is its prefix. */
public enum Operator {
    NOT_EQUAL("!="),
    AT_MOST("<="),
    AT_LEAST(">="),
    EQUAL("="),
    LESS("<"),
    GREATER(">"),
    /** Contains a substring, in any letter case. It applies to text only. */
    CONTAINS("~"),
    /** Equals an item of a comma-separated list. */
    IN("in");

    public final String symbol;

    Operator(String symbol) {
        this.symbol = symbol;
    }
}
