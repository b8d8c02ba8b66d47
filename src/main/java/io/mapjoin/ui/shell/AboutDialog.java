package io.mapjoin.ui.shell;

import static java.util.Objects.requireNonNullElse;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.theme.Theme;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.image.ImageView;

/** A dialog that displays the product name, the version and the application directories. */
final class AboutDialog {
    private AboutDialog() {}

    static void show(Node owner) {
        String version = requireNonNullElse(AboutDialog.class.getPackage().getImplementationVersion(), "");
        Dialog<ButtonType> dialog = Dialogs.createTextDialog(
                owner,
                (UiText.of("common.product") + " " + version).strip(),
                UiText.of(
                        "studio.about",
                        System.getProperty("java.version"),
                        System.getProperty("javafx.version"),
                        AppDirectories.getConfigDirectory().toString(),
                        AppDirectories.getStateDirectory().toString()));
        ImageView icon = new ImageView(Theme.loadIcon());
        icon.setFitWidth(48);
        icon.setFitHeight(48);
        dialog.setGraphic(icon);
        dialog.getDialogPane().getButtonTypes().add(Dialogs.createCloseButtonType());
        dialog.show();
    }
}
