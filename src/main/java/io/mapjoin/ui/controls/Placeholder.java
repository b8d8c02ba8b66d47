package io.mapjoin.ui.controls;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.ui.model.UiText;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Creates the placeholders for the empty, loading and error states of a page or pane. */
public final class Placeholder {
    private Placeholder() {}

    /**
     * Creates an empty-state placeholder. {@code text} explains how to add content, and {@code actions} are the
     * controls that add it.
     */
    public static VBox createEmptyState(Ikon icon, String title, String text, Node... actions) {
        return createPlaceholder(createBadge(icon), title, text, actions);
    }

    public static VBox createLoadingState(String title, Node... actions) {
        return createPlaceholder(new ProgressIndicator(), title, "", actions);
    }

    public static VBox createErrorState(String title, MapJoinException error, Node... actions) {
        VBox box = createPlaceholder(
                createBadge(Feather.ALERT_TRIANGLE), title, UiText.of(error.getUserMessage()), actions);
        box.getStyleClass().add("failed");
        return box;
    }

    private static Node createBadge(Ikon icon) {
        StackPane badge = new StackPane(new FontIcon(icon));
        badge.getStyleClass().add("icon-badge");
        return badge;
    }

    private static VBox createPlaceholder(Node graphic, String title, String text, Node... actions) {
        VBox box = new VBox(graphic, ControlFactory.createLabel(title, "headline"));
        box.getStyleClass().add("placeholder-box");
        if (!text.isEmpty()) {
            Label explanation = ControlFactory.createLabel(text, "explanation");
            explanation.setWrapText(true);
            box.getChildren().add(explanation);
        }
        if (actions.length > 0) {
            HBox buttons = new HBox(actions);
            buttons.getStyleClass().add("actions");
            box.getChildren().add(buttons);
        }
        return box;
    }
}
