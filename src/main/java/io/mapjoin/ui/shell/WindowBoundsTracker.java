package io.mapjoin.ui.shell;

import io.mapjoin.config.UserSettings;
import io.mapjoin.ui.controls.GtkWorkarounds;
import io.mapjoin.ui.model.Observables;
import javafx.animation.PauseTransition;
import javafx.geometry.Rectangle2D;
import javafx.stage.Screen;
import javafx.stage.Stage;
import org.jspecify.annotations.Nullable;

/** Restores the saved window bounds and tracks later changes. */
final class WindowBoundsTracker {
    private static final double MIN_WIDTH = 1100;
    private static final double MIN_HEIGHT = 660;
    private static final double DEFAULT_WIDTH = 1360;
    private static final double DEFAULT_HEIGHT = 860;
    /** The size in pixels of the title bar area that must be on a screen for the window to be draggable. */
    private static final double MIN_VISIBLE_TITLE_BAR_SIZE = 40;

    private final Stage stage;
    private Rectangle2D bounds;

    WindowBoundsTracker(Stage stage, UserSettings.@Nullable WindowBounds savedBounds) {
        this.stage = stage;
        bounds = savedBounds != null && isTitleBarOnScreen(savedBounds)
                ? new Rectangle2D(
                        savedBounds.x(),
                        savedBounds.y(),
                        Math.max(MIN_WIDTH, savedBounds.width()),
                        Math.max(MIN_HEIGHT, savedBounds.height()))
                : computeCenteredBounds(Screen.getPrimary().getVisualBounds());
        stage.setX(bounds.getMinX());
        stage.setY(bounds.getMinY());
        applySize();
        GtkWorkarounds.addShrinkListener(stage, this::applySize);
        stage.setMaximized(savedBounds != null && savedBounds.maximised());
        // Updates are debounced, because the size changes before the maximized property does.
        PauseTransition debounceTimer = new PauseTransition(javafx.util.Duration.millis(300));
        debounceTimer.setOnFinished(event -> updateBounds());
        Observables.addChangeListener(
                debounceTimer::playFromStart,
                stage.xProperty(),
                stage.yProperty(),
                stage.widthProperty(),
                stage.heightProperty());
    }

    /**
     * Returns whether the title bar at {@code savedBounds} is on a screen. The original screen may have been
     * disconnected.
     */
    private static boolean isTitleBarOnScreen(UserSettings.WindowBounds savedBounds) {
        return savedBounds.width() > 2 * MIN_VISIBLE_TITLE_BAR_SIZE
                && !Screen.getScreensForRectangle(
                                savedBounds.x() + MIN_VISIBLE_TITLE_BAR_SIZE,
                                savedBounds.y(),
                                savedBounds.width() - 2 * MIN_VISIBLE_TITLE_BAR_SIZE,
                                MIN_VISIBLE_TITLE_BAR_SIZE)
                        .isEmpty();
    }

    private static Rectangle2D computeCenteredBounds(Rectangle2D screenBounds) {
        double width = Math.min(DEFAULT_WIDTH, screenBounds.getWidth());
        double height = Math.min(DEFAULT_HEIGHT, screenBounds.getHeight());
        return new Rectangle2D(
                screenBounds.getMinX() + (screenBounds.getWidth() - width) / 2,
                screenBounds.getMinY() + (screenBounds.getHeight() - height) / 2,
                width,
                height);
    }

    private void applySize() {
        stage.setWidth(bounds.getWidth());
        stage.setHeight(bounds.getHeight());
    }

    private void updateBounds() {
        // If it were set earlier, the minimum size would become the size of a window that shrank while opening.
        if (stage.getWidth() >= MIN_WIDTH && stage.getHeight() >= MIN_HEIGHT) {
            stage.setMinWidth(MIN_WIDTH);
            stage.setMinHeight(MIN_HEIGHT);
        }
        if (!stage.isMaximized() && !stage.isIconified() && !stage.isFullScreen()) {
            bounds = new Rectangle2D(stage.getX(), stage.getY(), stage.getWidth(), stage.getHeight());
        }
    }

    UserSettings.WindowBounds captureBounds() {
        updateBounds();
        return new UserSettings.WindowBounds(
                bounds.getMinX(), bounds.getMinY(), bounds.getWidth(), bounds.getHeight(), stage.isMaximized());
    }
}
