package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.backend.yarn.health.ClusterHealthCheck.CheckStep;
import io.mapjoin.backend.yarn.health.ClusterHealthCheck.StepResult;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.model.UiText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressIndicator;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Renders a health check as one row per step, whether completed, in progress or pending. */
final class HealthCheckView {
    private HealthCheckView() {}

    static List<Node> createRows(HealthCheckModel.State state) {
        List<Node> rows = new ArrayList<>();
        for (CheckStep step : CheckStep.values()) {
            int completedCount = state.stepResults().size();
            if (rows.size() < completedCount) {
                rows.add(createRow(state.stepResults().get(rows.size())));
            } else {
                boolean isInProgress = state.running() && rows.size() == completedCount;
                rows.add(createRow(
                        step,
                        isInProgress ? new ProgressIndicator() : new FontIcon(Feather.CIRCLE),
                        describeStep(step),
                        "pending"));
            }
        }
        return rows;
    }

    private static Node createRow(StepResult stepResult) {
        FontIcon icon = new FontIcon(
                switch (stepResult.outcome()) {
                    case PASSED -> Feather.CHECK_CIRCLE;
                    case WARNING -> Feather.ALERT_TRIANGLE;
                    case FAILED -> Feather.X_CIRCLE;
                    case SKIPPED -> Feather.MINUS_CIRCLE;
                });
        icon.setAccessibleText(UiText.of(stepResult.outcome().toMessage()));
        return createRow(
                stepResult.step(),
                icon,
                UiText.of(stepResult.message()),
                stepResult.outcome().name().toLowerCase(Locale.ROOT));
    }

    private static Node createRow(CheckStep step, Node icon, String message, String styleClass) {
        StackPane iconPane = new StackPane(icon);
        iconPane.getStyleClass().add("step-icon");
        Label messageLabel = ControlFactory.createLabel(message, "step-message");
        messageLabel.setWrapText(true);
        messageLabel.setMinHeight(Region.USE_PREF_SIZE);
        HBox row =
                new HBox(iconPane, ControlFactory.createLabel(UiText.of(step.getTitle()), "step-title"), messageLabel);
        row.getStyleClass().addAll("step", styleClass);
        return row;
    }

    private static String describeStep(CheckStep step) {
        return UiText.of(
                switch (step) {
                    case SETTINGS -> "clusters.purpose.settings";
                    case NAME_NODE -> "clusters.purpose.nameNode";
                    case STAGING -> "clusters.purpose.staging";
                    case DATA_NODE -> "clusters.purpose.dataNode";
                    case RESOURCE_MANAGER -> "clusters.purpose.resourceManager";
                    case QUEUE -> "clusters.purpose.queue";
                    case HISTORY_SERVER -> "clusters.purpose.historyServer";
                    case JOIN -> "clusters.purpose.join";
                });
    }
}
