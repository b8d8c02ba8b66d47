package io.mapjoin.ui.controls;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.ui.model.UiText;
import java.util.Arrays;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.stage.Window;
import javafx.stage.WindowEvent;

/** Modal dialogs in the GUI's theme and language. The {@code owner} parameter is any node of the owner window. */
public final class Dialogs {
    private static final double TEXT_WIDTH = 460;

    private Dialogs() {}

    /** Sets the owner window of {@code dialog}, from which it inherits the stylesheet and icon. */
    public static <D extends Dialog<?>> D initDialog(Node owner, D dialog) {
        dialog.initOwner(owner.getScene().getWindow());
        // On Linux, after a non-resizable dialog has grown, JavaFX may open all later dialogs in the corner of the
        // screen.
        dialog.setResizable(true);
        Window window = dialog.getDialogPane().getScene().getWindow();
        window.addEventHandler(WindowEvent.WINDOW_SHOWN, event -> GtkWorkarounds.preserveBounds(window));
        GtkWorkarounds.preserveMaximizedState(dialog, window);
        return dialog;
    }

    /** Creates a Cancel button type in the current language. JavaFX's predefined types keep the startup language. */
    public static ButtonType createCancelButtonType() {
        return new ButtonType(UiText.of("common.cancel"), ButtonBar.ButtonData.CANCEL_CLOSE);
    }

    public static ButtonType createCloseButtonType() {
        return new ButtonType(UiText.of("common.close"), ButtonBar.ButtonData.CANCEL_CLOSE);
    }

    public static boolean showConfirmation(Node owner, String title, String text, String actionLabel) {
        return showChoice(owner, title, text, actionLabel) == 0;
    }

    /**
     * Returns the index of the selected entry of {@code actionLabels}, or -1 for Cancel. The first entry is the
     * default.
     */
    public static int showChoice(Node owner, String title, String text, String... actionLabels) {
        Dialog<ButtonType> dialog = createTextDialog(owner, title, text);
        List<ButtonType> buttons = Arrays.stream(actionLabels)
                .map(actionLabel -> new ButtonType(
                        actionLabel,
                        actionLabel.equals(actionLabels[0])
                                ? ButtonBar.ButtonData.OK_DONE
                                : ButtonBar.ButtonData.OTHER))
                .toList();
        dialog.getDialogPane().getButtonTypes().addAll(buttons);
        dialog.getDialogPane().getButtonTypes().add(createCancelButtonType());
        return dialog.showAndWait().map(buttons::indexOf).orElse(-1);
    }

    public static void showError(Node owner, String title, MapJoinException error) {
        showInformation(owner, title, UiText.of(error.getUserMessage()));
    }

    public static void showInformation(Node owner, String title, String text) {
        Dialog<ButtonType> dialog = createTextDialog(owner, title, text);
        dialog.getDialogPane().getButtonTypes().add(createCloseButtonType());
        dialog.show();
    }

    /** Creates a dialog with {@code title} and {@code text} and no buttons. */
    public static Dialog<ButtonType> createTextDialog(Node owner, String title, String text) {
        Label content = new Label(text);
        content.setWrapText(true);
        content.setPrefWidth(TEXT_WIDTH);
        content.setMinHeight(Region.USE_PREF_SIZE);
        Dialog<ButtonType> dialog = initDialog(owner, new Dialog<>());
        dialog.setTitle(UiText.of("common.product"));
        dialog.setHeaderText(title);
        dialog.getDialogPane().setContent(content);
        return dialog;
    }
}
