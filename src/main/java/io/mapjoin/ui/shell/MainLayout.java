package io.mapjoin.ui.shell;

import io.mapjoin.config.UserSettings;
import io.mapjoin.i18n.Message;
import io.mapjoin.ui.controls.Banner;
import io.mapjoin.ui.controls.ControlFactory;
import io.mapjoin.ui.controls.Fxml;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.SettingsModel;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.Locale;
import javafx.animation.PauseTransition;
import javafx.beans.InvalidationListener;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuBar;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The layout around the pages: the menu bar, the navigation rail, the warning banner and the toast. */
final class MainLayout {
    private static final javafx.util.Duration TOAST_DURATION = javafx.util.Duration.seconds(4);

    final BorderPane root;
    final ObjectProperty<Page> selectedPage = new SimpleObjectProperty<>(Page.JOIN);
    private final NotificationModel notificationModel;

    @FXML
    MenuBar menuBar;

    @FXML
    private VBox navigationRail;

    @FXML
    private Button themeButton;

    @FXML
    private Banner warningBanner;

    @FXML
    private StackPane pageStack;

    @FXML
    private Label toastLabel;

    MainLayout(SettingsModel settingsModel, NotificationModel notificationModel) {
        this.notificationModel = notificationModel;
        root = Fxml.loadView(this);

        ToggleGroup pageGroup = new ToggleGroup();
        for (Page page : Page.values()) {
            ToggleButton button = new ToggleButton(page.getTitle(), new FontIcon(page.icon));
            button.setId("page-" + page.name().toLowerCase(Locale.ROOT));
            button.setToggleGroup(pageGroup);
            navigationRail.getChildren().add(page.ordinal(), button);
        }
        ControlFactory.bindToggleGroup(pageGroup, List.of(Page.values()), selectedPage);
        themeButton.setOnAction(event -> {
            boolean dark = !settingsModel.getSettings().darkTheme();
            settingsModel.updateSettings(settings -> settings.withDarkTheme(dark));
        });
        themeButton
                .graphicProperty()
                .bind(settingsModel
                        .settingsProperty()
                        .map(UserSettings::darkTheme)
                        .map(dark -> new FontIcon(dark ? Feather.SUN : Feather.MOON)));
        notificationModel.getWarnings().addListener((InvalidationListener) unused -> updateWarningBanner());
        updateWarningBanner();
        PauseTransition toastTimer = new PauseTransition(TOAST_DURATION);
        toastTimer.setOnFinished(event -> notificationModel.toastProperty().set(""));
        toastLabel.textProperty().bind(notificationModel.toastProperty());
        toastLabel.visibleProperty().bind(toastLabel.textProperty().isNotEmpty());
        Observables.addChangeListener(toastTimer::playFromStart, notificationModel.toastProperty());
    }

    /**
     * Displays {@code pageToShow}. The other pages remain hidden in the scene graph, so that switching back is fast.
     */
    void showPage(Node pageToShow) {

        if (!pageStack.getChildren().contains(pageToShow)) {
            pageStack.getChildren().add(pageToShow);
        }
        for (Node pageNode : pageStack.getChildren()) {
            pageNode.setVisible(pageNode.equals(pageToShow));
            pageNode.setManaged(pageNode.equals(pageToShow));
        }
    }

    private void updateWarningBanner() {
        List<Message> warnings = notificationModel.getWarnings();
        if (warnings.isEmpty()) {
            warningBanner.hide();
        } else {
            Message oldestWarning = warnings.get(0);
            warningBanner.showMessage(
                    Banner.Severity.WARNING,
                    UiText.of(oldestWarning),
                    ControlFactory.createIconButton(
                            Feather.X, UiText.of("common.close"), () -> warnings.remove(oldestWarning)));
        }
    }
}
