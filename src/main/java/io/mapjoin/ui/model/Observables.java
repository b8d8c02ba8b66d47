package io.mapjoin.ui.model;

import javafx.beans.value.ObservableValue;

/** Registers one change listener on several observable values. */
public final class Observables {
    private Observables() {}

    /** Runs {@code action} after each change of any of {@code observables}. */
    public static void addChangeListener(Runnable action, ObservableValue<?>... observables) {
        for (ObservableValue<?> observable : observables) {
            observable.addListener((unused, oldValue, newValue) -> action.run());
        }
    }

    /** Runs {@code action} immediately and after each change of any of {@code observables}. */
    public static void runAndObserve(Runnable action, ObservableValue<?>... observables) {
        addChangeListener(action, observables);
        action.run();
    }
}
