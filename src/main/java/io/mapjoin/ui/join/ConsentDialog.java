package io.mapjoin.ui.join;

import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;

/**
 * A dialog that lists the properties of an untrusted job that can execute code, and asks whether to accept or omit
 * them.
 */
final class ConsentDialog {
    private static final double LIST_HEIGHT = 150;

    private ConsentDialog() {}

    static ConsentDecision requestConsent(Node owner, List<String> unsafeProperties) {
        Dialog<ButtonType> dialog =
                Dialogs.createTextDialog(owner, UiText.of("join.consent"), UiText.of("join.consent.text"));
        DialogPane pane = dialog.getDialogPane();
        TextArea propertiesArea = new TextArea(String.join("\n", unsafeProperties));
        propertiesArea.setEditable(false);
        propertiesArea.setWrapText(true);
        propertiesArea.setMinHeight(LIST_HEIGHT);
        propertiesArea.getStyleClass().add("mono");
        propertiesArea.setAccessibleText(UiText.of("join.consent"));
        Node explanation = pane.getContent();
        VBox content = new VBox(10);
        pane.setContent(content);
        content.getChildren()
                .addAll(
                        explanation,
                        ControlFactory.createLabel(UiText.of("join.consent.count", unsafeProperties.size()), "muted"),
                        propertiesArea);
        // The default button (Enter) selects the safe option.
        ButtonType omitButtonType = new ButtonType(UiText.of("join.consent.omit"), ButtonBar.ButtonData.OK_DONE);
        ButtonType acceptButtonType = new ButtonType(UiText.of("join.consent.accept"), ButtonBar.ButtonData.OTHER);
        pane.getButtonTypes().addAll(omitButtonType, acceptButtonType, Dialogs.createCancelButtonType());
        return dialog.showAndWait()
                .map(
                        Map.of(
                                omitButtonType,
                                ConsentDecision.OMIT_PROPERTIES,
                                acceptButtonType,
                                ConsentDecision.ACCEPT)::get)
                .orElse(ConsentDecision.CANCEL);
    }
}
