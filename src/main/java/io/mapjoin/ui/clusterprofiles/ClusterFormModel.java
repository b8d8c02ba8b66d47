package io.mapjoin.ui.clusterprofiles;

import static java.util.Objects.requireNonNull;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.PropertiesParser;
import io.mapjoin.ui.model.UiText;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The view model of the cluster profile form. Validation errors are displayed only after the user tries to save. */
final class ClusterFormModel {
    private final Map<ClusterFormField, StringProperty> textProperties = new EnumMap<>(ClusterFormField.class);
    private final ObjectProperty<@Nullable MapJoinException> error = new SimpleObjectProperty<>();
    private final TaskRunner saveRunner;
    private final ClusterService clusterService;
    private final @Nullable String originalName;

    /** Creates a form for {@code originalProfile}, or an empty form if it is null. */
    ClusterFormModel(TaskExecutor executor, ClusterService clusterService, @Nullable ClusterProfile originalProfile) {
        saveRunner = new TaskRunner(executor);
        this.clusterService = clusterService;
        originalName = originalProfile == null ? null : originalProfile.name();
        for (ClusterFormField field : ClusterFormField.values()) {
            StringProperty text =
                    new SimpleStringProperty(originalProfile == null ? "" : field.formatValue(originalProfile));
            text.addListener((property, oldValue, newValue) -> error.set(null));
            textProperties.put(field, text);
        }
    }

    boolean isNew() {
        return originalName == null;
    }

    StringProperty textProperty(ClusterFormField field) {
        return requireNonNull(textProperties.get(field));
    }

    /**
     * Returns a binding to the error message for {@code field}, which is empty if there is no error. A null
     * {@code field} selects errors that belong to no field.
     */
    StringBinding createErrorBinding(@Nullable ClusterFormField field) {
        return Bindings.createStringBinding(
                () -> {
                    MapJoinException currentError = error.get();
                    return currentError != null
                                    && ClusterFormField.findByErrorCode(currentError.getCode())
                                                    .orElse(null)
                                            == field
                            ? UiText.of(currentError.getUserMessage())
                            : "";
                },
                error);
    }

    ReadOnlyBooleanProperty busyProperty() {
        return saveRunner.busyProperty();
    }

    /** Saves the profile in the background and passes its name to {@code onSaved}. */
    void saveProfile(Consumer<String> onSaved) {
        try {
            ClusterProfile profile = toProfile();
            saveRunner.startTask(
                    () -> {
                        clusterService.saveProfile(profile, originalName);
                        return profile.name();
                    },
                    onSaved,
                    error::set);
        } catch (MapJoinException e) {
            error.set(e);
        }
    }

    private ClusterProfile toProfile() {
        String memoryText = textProperty(ClusterFormField.MEMORY).get().strip();
        return new ClusterProfile(
                textProperty(ClusterFormField.NAME).get(),
                textProperty(ClusterFormField.SITE_DIRECTORY).get(),
                textProperty(ClusterFormField.NAME_NODE).get(),
                textProperty(ClusterFormField.RESOURCE_MANAGER).get(),
                textProperty(ClusterFormField.USER).get(),
                textProperty(ClusterFormField.QUEUE).get(),
                textProperty(ClusterFormField.STAGING).get(),
                // Non-numeric text is parsed as 0, which fails validation.
                memoryText.isEmpty() ? null : NumberUtils.toInt(memoryText),
                textProperty(ClusterFormField.CLASS_PATH).get(),
                textProperty(ClusterFormField.KEYTAB).get(),
                PropertiesParser.parseProperties(
                        textProperty(ClusterFormField.PROPERTIES).get()));
    }
}
