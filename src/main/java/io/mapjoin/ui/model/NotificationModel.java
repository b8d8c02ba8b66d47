package io.mapjoin.ui.model;

import io.mapjoin.error.ErrorDetails;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.ui.concurrent.TaskExecutor;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Application-wide notifications: warnings that persist until dismissed, and transient toasts. */
public final class NotificationModel {
    private final ObservableList<Message> warnings = FXCollections.observableArrayList();
    private final Set<Message> reportedWarnings = new HashSet<>();
    private final Map<String, Message> warningsByApplicationId = new ConcurrentHashMap<>();
    private final StringProperty toast = new SimpleStringProperty("");

    private final TaskExecutor executor;

    public NotificationModel(TaskExecutor executor) {
        this.executor = executor;
    }

    /** Adds a warning unless an equal {@code message} was already reported. Can be called from any thread. */
    public void showWarning(Message message) {
        executor.runLater(() -> {
            if (reportedWarnings.add(message)) {
                warnings.add(message);
            }
        });
    }

    public void showWarning(MapJoinException error) {
        if (error.getDetails() instanceof ErrorDetails.YarnApplication application) {
            warningsByApplicationId.put(application.applicationId(), error.getUserMessage());
        }
        showWarning(error.getUserMessage());
    }

    /** Dismisses the warning about the YARN application {@code applicationId}, if there is one. */
    public void dismissWarning(String applicationId) {
        warnings.remove(warningsByApplicationId.remove(applicationId));
    }

    public void showToast(String key, Object... arguments) {
        toast.set("");
        toast.set(UiText.of(key, arguments));
    }

    /** Returns the warnings, oldest first. Removing an element dismisses it. */
    public ObservableList<Message> getWarnings() {
        return warnings;
    }

    /** Returns the toast text property, which is empty while there is no toast. */
    public StringProperty toastProperty() {
        return toast;
    }
}
