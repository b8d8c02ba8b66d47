package io.mapjoin.ui.result.chart;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Placeholder;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.result.session.ResultSessionModel;
import java.util.Objects;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;

/**
 * The part of a tab that displays the result of a query. One of its {@link PlotPanel}s can fill it, and it is covered
 * while the result is outdated.
 */
public final class PlotPage extends StackPane {
    final ObjectProperty<@Nullable PlotPanel> maximizedPanel = new SimpleObjectProperty<>();

    private final ResultSessionModel session;
    private final StackPane contentPane = new StackPane();
    private final StackPane maximizedPane = new StackPane();
    private final StackPane statusPane = new StackPane();

    /** Creates a page whose placeholders for {@code query} have {@code icon} and {@code progressText}. */
    public PlotPage(ResultSessionModel session, DeferredQueryModel<?> query, Ikon icon, String progressText) {
        this.session = session;
        getChildren().addAll(contentPane, maximizedPane, statusPane);
        setMinSize(0, 0);
        statusPane.getStyleClass().add("query-status");
        maximizedPane.visibleProperty().bind(maximizedPanel.isNotNull());
        contentPane.visibleProperty().bind(maximizedPanel.isNull().and(query.result.isNotNull()));
        Observables.runAndObserve(() -> updateStatus(query, icon, progressText), query.state);
        session.contentMaximized.addListener((unused, oldValue, isMaximized) -> {
            if (!isMaximized) {
                restorePanel();
            }
        });
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                session.contentMaximized.set(false);
            }
        });
    }

    /** Adds the style sheet of the pages to the root of a tab. */
    public static void addStylesheet(Parent tabRoot) {
        tabRoot.getStylesheets()
                .add(Objects.requireNonNull(PlotPage.class.getResource("chart.css"))
                        .toExternalForm());
    }

    public void setContent(Node content) {
        contentPane.getChildren().setAll(content);
    }

    void toggleMaximized(PlotPanel panel) {
        boolean maximizes = maximizedPanel.get() == null;
        if (maximizes) {
            maximizedPanel.set(panel);
            panel.moveContentTo(maximizedPane);
        }
        session.contentMaximized.set(maximizes);
    }

    private void restorePanel() {
        PlotPanel panel = maximizedPanel.get();
        maximizedPanel.set(null);
        if (panel != null) {
            panel.moveContentTo(panel);
        }
    }

    private void updateStatus(DeferredQueryModel<?> query, Ikon icon, String progressText) {
        MapJoinException error = query.runner.error.get();
        DeferredQueryModel.State state = query.state.get();
        statusPane.setVisible(state != DeferredQueryModel.State.READY);
        statusPane.getChildren().clear();
        if (state == DeferredQueryModel.State.RUNNING) {
            ProgressBar progressBar = new ProgressBar();
            progressBar.setPrefWidth(220);
            progressBar.getStyleClass().add("small");
            progressBar.progressProperty().bind(query.runner.progress);
            Node cancelButton = ControlFactory.createButton(UiText.of("common.cancel"), query::cancelQuery, "small");
            statusPane
                    .getChildren()
                    .add(Placeholder.createEmptyState(icon, progressText, "", progressBar, cancelButton));
        } else if (state == DeferredQueryModel.State.FAILED && error != null) {
            Node retryButton = ControlFactory.createButton(UiText.of("explore.retry"), query::startQuery);
            statusPane
                    .getChildren()
                    .add(Placeholder.createErrorState(UiText.of("chart.query.failed"), error, retryButton));
        } else if (state == DeferredQueryModel.State.CANCELLED) {
            Node startButton = ControlFactory.createButton(UiText.of("chart.query.start"), query::startQuery, "accent");
            statusPane
                    .getChildren()
                    .add(Placeholder.createEmptyState(
                            icon,
                            UiText.of("chart.query.cancelled"),
                            UiText.of("chart.query.cancelled.text"),
                            startButton));
        }
    }
}
