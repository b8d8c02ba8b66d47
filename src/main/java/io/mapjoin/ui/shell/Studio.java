package io.mapjoin.ui.shell;

import static java.util.Objects.requireNonNull;

import io.mapjoin.config.UserSettings;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.i18n.Message;
import io.mapjoin.ui.concurrent.FxTaskExecutor;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.SettingsModel;
import io.mapjoin.util.Logging;
import io.mapjoin.worker.WorkerPool;
import java.util.List;
import java.util.logging.ConsoleHandler;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javafx.application.Application;
import javafx.stage.Stage;
import org.apache.commons.lang3.SystemUtils;
import org.jspecify.annotations.Nullable;

/** MapJoin Studio as a JavaFX application. */
public final class Studio extends Application {
    /** Strong references to the loggers, which would otherwise be garbage-collected and lose their level. */
    private static final List<Logger> LOGGERS = List.of(Logger.getLogger("javafx"), Logger.getLogger("javafx.css"));

    private final FxTaskExecutor executor = new FxTaskExecutor();
    private final NotificationModel notificationModel = new NotificationModel(executor);
    private @Nullable SettingsModel settingsModel;

    /**
     * Runs the GUI and returns the exit status after the window closes. {@code location} is a job file, a result
     * directory or null.
     */
    public static int launchGui(@Nullable String location) {
        Logging.setHandler(new ConsoleHandler());
        // This suppresses the harmless JavaFX warning about running from the class path, but keeps CSS warnings.
        LOGGERS.get(0).setLevel(Level.SEVERE);
        LOGGERS.get(1).setLevel(Level.WARNING);
        try {
            launch(Studio.class, Stream.ofNullable(location).toArray(String[]::new));
        } catch (UnsupportedOperationException e) {
            System.err.println(Message.of("studio.noDisplay", ExceptionMessages.describeCause(e)));
            return 1;
        }

        return 0;
    }

    @Override
    public void init() {
        settingsModel = new SettingsModel(
                executor, UserSettings.createStore(notificationModel::showWarning), notificationModel);
        if (SystemUtils.IS_OS_LINUX) {
            try {
                CjkFontFallback.addToFallbacks();
            } catch (LinkageError e) {
                // The fallback uses internal JavaFX classes, which another JavaFX build may lack or not export.
                LOGGERS.get(0).log(Level.SEVERE, "The CJK fallback font cannot be registered", e);
            }
        }
    }

    @Override
    public void start(Stage stage) {
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            LOGGERS.get(0).log(Level.SEVERE, "Uncaught exception on the FX thread", failure);
            notificationModel.showWarning(TaskExecutor.toMapJoinException(failure));
        });
        Services services = new Services(
                executor,
                requireNonNull(settingsModel),
                notificationModel,
                new WorkerPool(Runtime.getRuntime().maxMemory()),
                new SystemFilePicker(stage),
                url -> getHostServices().showDocument(url));
        new StudioWindow(stage, services)
                .show(getParameters().getRaw().stream().findFirst().orElse(null));
    }

    @Override
    public void stop() {
        executor.awaitWrites();
    }
}
