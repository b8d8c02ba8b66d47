package io.mapjoin.ui.controls;

import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** An inline message with optional action buttons. It takes no layout space while hidden. */
public final class Banner extends HBox {
    private final FontIcon icon = new FontIcon();
    private final Label messageLabel = new Label();

    /** The severity of a message. The lowercase constant name is its CSS class. */
    public enum Severity {
        INFO,
        SUCCESS,
        WARNING,
        DANGER
    }

    public Banner() {
        messageLabel.setWrapText(true);
        messageLabel.setMaxWidth(Double.MAX_VALUE);
        messageLabel.setMinHeight(Region.USE_PREF_SIZE);
        setMinHeight(Region.USE_PREF_SIZE);
        setHgrow(messageLabel, Priority.ALWAYS);
        managedProperty().bind(visibleProperty());
        hide();
    }

    public void showMessage(Severity severity, String message, Node... actions) {
        getStyleClass().setAll("banner", severity.name().toLowerCase(Locale.ROOT));
        icon.setIconCode(
                switch (severity) {
                    case INFO -> Feather.INFO;
                    case SUCCESS -> Feather.CHECK_CIRCLE;
                    case WARNING -> Feather.ALERT_TRIANGLE;
                    case DANGER -> Feather.ALERT_CIRCLE;
                });
        messageLabel.setText(message);
        getChildren().setAll(icon, messageLabel);
        getChildren().addAll(List.of(actions));
        setVisible(true);
    }

    public void hide() {
        messageLabel.setText("");
        setVisible(false);
    }

    /** Returns the message, or an empty string while the banner is hidden. */
    public String getText() {
        return messageLabel.getText();
    }
}
