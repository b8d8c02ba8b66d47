package io.mapjoin.ui.theme;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import javafx.application.Application;
import javafx.application.ConditionalFeature;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.image.Image;

/** The GUI's color theme. The stylesheets name colors by role, so a theme change replaces a single stylesheet. */
public enum Theme {
    LIGHT,
    DARK;

    /** Applies this theme to all windows. */
    public void applyTheme() {
        Application.setUserAgentStylesheet(
                (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }

    public static Image loadIcon() {
        return new Image(requireNonNull(Theme.class.getResource("mapjoin.png")).toExternalForm());
    }

    /** Adds the shared stylesheets to {@code scene}. Popups inherit them from their owner. */
    public static Scene addStylesheets(Scene scene) {
        scene.getStylesheets().add(getStylesheetUrl("studio.css"));
        if (hasOpaquePopups()) {
            scene.getStylesheets().add(getStylesheetUrl("opaque.css"));
        }
        return scene;
    }

    /** Returns whether the platform lacks transparent windows. The unpainted area of a popup is then white. */
    public static boolean hasOpaquePopups() {
        return !Platform.isSupported(ConditionalFeature.TRANSPARENT_WINDOW);
    }

    private static String getStylesheetUrl(String resourceName) {
        return requireNonNull(Theme.class.getResource(resourceName)).toExternalForm();
    }
}
