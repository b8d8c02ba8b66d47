package io.mapjoin.ui.result.session;

import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.UiText;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** Layouts shared by the result tabs. */
public final class TabLayouts {
    private TabLayouts() {}

    /** Creates a pane with a toolbar of {@code description} and {@code controls} above {@code content}. */
    public static VBox createWithToolbar(Node content, String description, Node... controls) {
        Label descriptionLabel = ControlFactory.createLabel(description, "muted");
        descriptionLabel.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(descriptionLabel, Priority.ALWAYS);
        HBox toolbar = new HBox(descriptionLabel);
        toolbar.getChildren().addAll(controls);
        toolbar.getStyleClass().add("tab-toolbar");
        VBox.setVgrow(content, Priority.ALWAYS);
        return new VBox(toolbar, content);
    }

    /**
     * Creates a pane that displays a spinner while {@code task} runs, and then the node from {@code viewFactory} or the
     * error.
     */
    public static <T> Node createLoadingPane(
            TaskRunner taskRunner, TaskRunner.ProgressTask<T> task, Function<T, Node> viewFactory) {
        StackPane container = new StackPane(Placeholder.createLoadingState(UiText.of("explore.reading")));
        taskRunner.error.addListener((unused, oldError, error) -> {
            if (error != null) {
                container.getChildren().setAll(Placeholder.createErrorState(UiText.of("explore.unreadable"), error));
            }
        });
        taskRunner.startTask(task, value -> container.getChildren().setAll(viewFactory.apply(value)));
        return container;
    }
}
