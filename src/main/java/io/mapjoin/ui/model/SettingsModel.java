package io.mapjoin.ui.model;

import io.mapjoin.config.UserSettings;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.util.JsonStore;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The user settings of this GUI process. An update takes effect immediately and is saved in the background. */
public final class SettingsModel {
    private final TaskExecutor executor;
    private final JsonStore<UserSettings> store;
    private final NotificationModel notifications;
    private final ReadOnlyObjectWrapper<UserSettings> settings = new ReadOnlyObjectWrapper<>(UserSettings.DEFAULT);

    /** Reads the settings file. Call this off the FX thread, before the main window is created. */
    public SettingsModel(TaskExecutor executor, JsonStore<UserSettings> store, NotificationModel notifications) {
        this.executor = executor;
        this.notifications = notifications;
        this.store = store;
        try {
            settings.set(store.read());
        } catch (MapJoinException e) {
            notifications.showWarning(e);
        }
    }

    public UserSettings getSettings() {
        return settings.get();
    }

    public ReadOnlyObjectProperty<UserSettings> settingsProperty() {
        return settings.getReadOnlyProperty();
    }

    /**
     * Applies {@code updater} to the in-memory settings and separately to the file's content, which preserves changes
     * saved by another process.
     */
    public void updateSettings(UnaryOperator<UserSettings> updater) {
        settings.set(updater.apply(getSettings()));
        executor.executeWrite(() -> store.update(updater), storedSettings -> {}, notifications::showWarning);
    }

    public void addRecentLocation(UserSettings.RecentListType listType, String location) {
        updateSettings(oldSettings -> oldSettings.withRecentLocation(listType, location));
    }
}
