package io.mapjoin.ui.join;

/** The user's answer when a job has properties that can execute code. */
public enum ConsentDecision {
    ACCEPT,
    OMIT_PROPERTIES,
    CANCEL
}
