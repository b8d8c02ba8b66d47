package io.mapjoin.ui.shell;

import static java.util.Objects.requireNonNull;

import io.mapjoin.config.JobFile;
import io.mapjoin.config.UserSettings;
import io.mapjoin.ui.controls.Dialogs;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.SettingsModel;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.progress.RunModel;
import io.mapjoin.ui.theme.Theme;
import java.io.File;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import javafx.animation.PauseTransition;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.input.DragEvent;
import javafx.scene.input.TransferMode;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Manages the main window's lifecycle: its theme, language and bounds, and the confirmations before it closes. */
final class StudioWindow {
    private static final Locale SYSTEM_LOCALE = Locale.getDefault();

    /** The delay before the first worker starts, so that it does not compete for the CPU with the first frames. */
    private static final Duration WORKER_START_DELAY = Duration.millis(200);

    private final Stage stage;
    private final Services services;
    private final SettingsModel settingsModel;
    private PageNavigator navigator;

    StudioWindow(Stage stage, Services services) {
        this.stage = stage;
        this.services = services;
        settingsModel = services.settingsModel();
        ObservableValue<Theme> theme =
                settingsModel.settingsProperty().map(settings -> settings.darkTheme() ? Theme.DARK : Theme.LIGHT);
        theme.subscribe(Theme::applyTheme);
        navigator = createNavigator();
        navigator.bindPageSelection();
        installScene(navigator);

        stage.getIcons().add(Theme.loadIcon());
        WindowBoundsTracker boundsTracker =
                new WindowBoundsTracker(stage, settingsModel.getSettings().windowBounds());
        stage.setOnCloseRequest(request -> {
            request.consume();
            requestClose();
        });
        stage.setOnHiding(event -> {
            UserSettings.WindowBounds windowBounds = boundsTracker.captureBounds();
            settingsModel.updateSettings(settings -> settings.withWindowBounds(windowBounds));
            navigator.close();
            services.workerPool().close();
        });
    }

    /** Shows the window and opens {@code location}, which is a job file, a result directory or null. */
    void show(@Nullable String location) {
        stage.show();
        if (location != null) {
            navigator.openLocation(location);
        }
        navigator.joinModel.loadClusterNames();
        PauseTransition workerStartTimer = new PauseTransition(WORKER_START_DELAY);
        workerStartTimer.setOnFinished(event -> navigator.joinModel.prepareWorker());
        workerStartTimer.play();
    }

    PageNavigator getNavigator() {
        return navigator;
    }

    private PageNavigator createNavigator() {
        Locale requestedLocale = Optional.ofNullable(settingsModel.getSettings().language())
                .map(Locale::forLanguageTag)
                .orElse(SYSTEM_LOCALE);
        // The bundles have the locale zh_CN but apply to every locale that uses Simplified Chinese.
        boolean simplifiedChinese = requestedLocale.getLanguage().equals("zh")
                && (requestedLocale.getScript().equals("Hans")
                        || Set.of("", "SG").contains(requestedLocale.getCountry()));
        Locale.setDefault(
                simplifiedChinese && !requestedLocale.getScript().equals("Hant")
                        ? Locale.SIMPLIFIED_CHINESE
                        : requestedLocale);
        return new PageNavigator(services);
    }

    private void installScene(PageNavigator newNavigator) {
        newNavigator.mainLayout.menuBar.getMenus().setAll(new Menus(this, newNavigator, settingsModel).createMenus());
        Scene scene = Theme.addStylesheets(new Scene(newNavigator.mainLayout.root));
        scene.getStylesheets()
                .add(requireNonNull(StudioWindow.class.getResource("pages.css")).toExternalForm());
        scene.setOnDragOver(dragEvent ->
                findDroppedJobFile(dragEvent).ifPresent(file -> dragEvent.acceptTransferModes(TransferMode.COPY)));
        scene.setOnDragDropped(dragEvent -> findDroppedJobFile(dragEvent).ifPresent(file -> {
            dragEvent.setDropCompleted(true);
            Platform.runLater(() -> newNavigator.openLocation(file));
        }));
        stage.setScene(scene);
        stage.titleProperty()
                .bind(newNavigator
                        .document
                        .displayNameProperty()
                        .map(name -> name.isEmpty()
                                ? UiText.of("common.product")
                                : name + " – " + UiText.of("common.product")));
    }

    private static Optional<String> findDroppedJobFile(DragEvent dragEvent) {
        return dragEvent.getDragboard().getFiles().stream()
                .map(File::getPath)
                .filter(JobFile::hasJobFileExtension)
                .findFirst();
    }

    /**
     * Sets the language and rebuilds the pages, preserving the open job and result. A null {@code languageTag} selects
     * the system language.
     */
    void setLanguage(@Nullable String languageTag) {
        settingsModel.updateSettings(settings -> settings.withLanguage(languageTag));
        // The menu that calls this method belongs to the scene that is replaced.
        Platform.runLater(() -> replaceNavigator(createNavigator()));
    }

    private void replaceNavigator(PageNavigator newNavigator) {
        PageNavigator previousNavigator = navigator;
        double width = stage.getWidth();
        double height = stage.getHeight();
        navigator = newNavigator;

        installScene(newNavigator);
        stage.setWidth(width);
        stage.setHeight(height);
        newNavigator.copyStateFrom(previousNavigator);
        newNavigator.joinModel.loadClusterNames();
        previousNavigator.close();
        newNavigator.bindPageSelection();
    }

    void requestClose() {
        navigator.document.runAfterSavePrompt(() -> {
            RunModel runModel = navigator.runModel;
            if (runModel.stateProperty().get() == RunModel.State.RUNNING && !confirmAndStopRun(runModel)) {
                return;
            }
            Observables.runAndObserve(
                    () -> {
                        if (!runModel.activeProperty().get()) {
                            stage.close();
                        }
                    },
                    runModel.activeProperty());
        });
    }

    private boolean confirmAndStopRun(RunModel runModel) {
        Node owner = navigator.mainLayout.root;
        String title = UiText.of("studio.closing");
        String stopButtonText = UiText.of("studio.closing.stop");
        if (!runModel.getJob().runsOnCluster()) {
            boolean confirmed =
                    Dialogs.showConfirmation(owner, title, UiText.of("studio.closing.text"), stopButtonText);
            if (confirmed) {
                runModel.cancelRun();
            }
            return confirmed;
        }
        int buttonIndex = Dialogs.showChoice(
                owner, title, UiText.of("studio.closing.cluster"), UiText.of("run.detach"), stopButtonText);
        if (buttonIndex == 0) {
            runModel.detachRun();
        } else if (buttonIndex == 1) {
            runModel.cancelRun();
        }
        return buttonIndex >= 0;
    }
}
