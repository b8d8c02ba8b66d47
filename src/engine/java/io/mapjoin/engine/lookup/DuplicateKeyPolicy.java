package io.mapjoin.engine.lookup;

/** The policy for a key that occurs in several lookup rows with different values. */
public enum DuplicateKeyPolicy {
    /** Fails the job when an observation has the key. */
    STOP,
    FIRST,
    LAST,
    /** Writes the observation once for each distinct lookup row. */
    ALL
}
