package io.mapjoin.ui.controls;

import io.mapjoin.ui.model.Observables;
import java.util.List;
import java.util.function.Function;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.event.EventHandler;
import javafx.event.EventType;
import javafx.scene.Scene;
import javafx.scene.control.Dialog;
import javafx.scene.input.InputEvent;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;
import javafx.util.Duration;
import org.apache.commons.lang3.SystemUtils;

/** Workarounds for JavaFX window management defects on Linux. */
public final class GtkWorkarounds {
    /** GTK's default window width of 200 pixels plus an allowance for the window frame. */
    private static final double SHRUNK_WIDTH_THRESHOLD = 240;

    private GtkWorkarounds() {}

    /**
     * Emulates modality while any window is maximized: {@code dialog} is made non-modal and its owner's input events
     * are consumed. A modal dialog makes JavaFX fix the size of all other windows, which clears their maximized state.
     */
    static void preserveMaximizedState(Dialog<?> dialog, Window dialogWindow) {
        if (SystemUtils.IS_OS_LINUX
                && Window.getWindows().stream()
                        .anyMatch(window -> window instanceof Stage stage && stage.isMaximized())) {
            Window owner = dialog.getOwner();
            EventHandler<Event> consumeEvent = Event::consume;
            dialog.initModality(Modality.NONE);
            for (EventType<?> eventType : List.of(InputEvent.ANY, WindowEvent.WINDOW_CLOSE_REQUEST)) {
                dialogWindow.addEventHandler(
                        WindowEvent.WINDOW_SHOWN, event -> owner.addEventFilter(eventType, consumeEvent));
                dialogWindow.addEventHandler(
                        WindowEvent.WINDOW_HIDING, event -> owner.removeEventFilter(eventType, consumeEvent));
            }
        }
    }

    /** Shows {@code fileDialog} and then restores the maximized state of {@code owner}, which a file dialog clears. */
    public static <T> T showFileDialog(Window owner, Function<Window, T> fileDialog) {
        boolean wasMaximized = owner instanceof Stage stage && stage.isMaximized();
        T selection = fileDialog.apply(owner);
        if (wasMaximized) {
            // The owner's size stays fixed until the current event has been handled.
            Platform.runLater(() -> ((Stage) owner).setMaximized(true));
        }
        return selection;
    }

    static void preserveBounds(Window window) {
        double x = window.getX();
        double y = window.getY();
        Scene scene = window.getScene();
        double width = scene.getWidth();
        double height = scene.getHeight();
        addShrinkListener(window, () -> {
            // sizeToScene cannot be used, because a dialog pane adopts the reduced height as its preferred height.
            window.setWidth(window.getWidth() - scene.getWidth() + width);
            window.setHeight(window.getHeight() - scene.getHeight() + height);
            window.setX(x);
            window.setY(y);
        });
    }

    /**
     * Runs {@code restoreBounds} if {@code window} stays at GTK's default size. GTK first opens a window at that size
     * in the corner of the screen. JavaFX leaves it there if the frame size is unknown or differs from that of the
     * previous window, as with a dialog after a maximized window.
     */
    public static void addShrinkListener(Window window, Runnable restoreBounds) {
        PauseTransition debounceTimer = new PauseTransition(Duration.millis(50));
        debounceTimer.setOnFinished(event -> {
            if (window.isShowing() && window.getWidth() < SHRUNK_WIDTH_THRESHOLD) {
                restoreBounds.run();
            }
        });
        Observables.addChangeListener(debounceTimer::playFromStart, window.widthProperty());
    }
}
