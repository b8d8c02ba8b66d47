package io.mapjoin.ui.model;

import io.mapjoin.error.MapJoinException;

/** The modal dialogs that view models use. */
public interface DialogService {
    /**
     * Returns the index of the selected entry of {@code actionLabels}, or -1 for Cancel. The first entry is the
     * default.
     */
    int showChoice(String title, String text, String... actionLabels);

    void showError(String title, MapJoinException error);

    default boolean showConfirmation(String title, String text, String actionLabel) {
        return showChoice(title, text, actionLabel) == 0;
    }
}
