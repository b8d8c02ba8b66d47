package io.mapjoin.ui.model;

import io.mapjoin.config.RunHistory;
import io.mapjoin.config.UserSettings;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.input.CliFixture;
import io.mapjoin.ui.concurrent.ManualTaskExecutor;
import io.mapjoin.util.JsonFile;
import io.mapjoin.util.JsonStore;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;

/** The base class of view model tests, which run on one thread without the JavaFX toolkit. */
public abstract class AbstractModelTest {
    protected final ManualTaskExecutor executor = new ManualTaskExecutor();
    protected final FakeDialogService dialogs = new FakeDialogService();
    protected final FakeWorkerService workerService = new FakeWorkerService();
    protected final NotificationModel notificationModel = new NotificationModel(executor);

    @TempDir
    protected Path tempDirectory;

    protected JsonStore<UserSettings> createSettingsStore() {
        return new JsonStore<>(
                new JsonFile<>(tempDirectory.resolve("settings.json"), UserSettings.class, 1),
                UserSettings.DEFAULT,
                notificationModel::showWarning);
    }

    protected JsonStore<RunHistory> createHistoryStore() {
        return new JsonStore<>(
                new JsonFile<>(tempDirectory.resolve("history.json"), RunHistory.class, 2),
                RunHistory.EMPTY,
                notificationModel::showWarning);
    }

    protected String writeFile(String name, String text) {
        return new CliFixture(tempDirectory).writeFile(name, text);
    }

    protected List<String> getWarningTexts() {
        return notificationModel.getWarnings().stream().map(UiText::of).toList();
    }

    protected static MapJoinException createError(String cause) {
        return MapJoinException.failed(null, "common.unexpected", cause);
    }
}
