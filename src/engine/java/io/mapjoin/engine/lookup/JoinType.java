package io.mapjoin.engine.lookup;

/** The join type, which determines whether matched observations, unmatched observations or both are written. */
public enum JoinType {
    LEFT,
    INNER,
    ANTI
}
