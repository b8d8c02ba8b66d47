package io.mapjoin.ui.shell;

import io.mapjoin.config.JobFile;
import io.mapjoin.config.UserSettings;
import io.mapjoin.ui.concurrent.FxTaskExecutor;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.SettingsModel;
import io.mapjoin.worker.WorkerPool;
import java.nio.file.Path;
import javafx.animation.AnimationTimer;
import javafx.application.Platform;
import javafx.scene.control.Label;
import javafx.stage.Stage;

/**
 * Runs the job file {@code arguments[0]} in a separate GUI process and prints {@code READING_MARKER} once rows are
 * being read.
 */
public final class StudioTestMain {
    static final String READING_MARKER = "reading rows";

    private StudioTestMain() {}

    public static void main(String[] arguments) {
        Platform.startup(() -> {
            TaskExecutor executor = new FxTaskExecutor();
            NotificationModel notificationModel = new NotificationModel(executor);
            Stage stage = new Stage();
            StudioWindow window = new StudioWindow(
                    stage,
                    new Services(
                            executor,
                            new SettingsModel(
                                    executor,
                                    UserSettings.createStore(notificationModel::showWarning),
                                    notificationModel),
                            notificationModel,
                            new WorkerPool(256 << 20),
                            new SystemFilePicker(stage),
                            url -> {}));
            window.show(null);
            window.getNavigator().rerunJob(JobFile.read(Path.of(arguments[0])));
            new AnimationTimer() {
                @Override
                public void handle(long now) {
                    if (stage.getScene().lookup("#run-read") instanceof Label readCountLabel
                            && !readCountLabel.getText().equals("0")) {
                        System.out.println(READING_MARKER);
                        stop();
                    }
                }
            }.start();
        });
    }
}
