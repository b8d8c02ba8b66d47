package io.mapjoin.ui.controls;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.ui.model.DialogService;
import javafx.scene.Node;

/** Shows dialogs that are modal to the window that contains {@code owner}. */
public record FxDialogService(Node owner) implements DialogService {
    @Override
    public int showChoice(String title, String text, String... actionLabels) {
        return Dialogs.showChoice(owner, title, text, actionLabels);
    }

    @Override
    public void showError(String title, MapJoinException error) {
        Dialogs.showError(owner, title, error);
    }
}
