package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import io.mapjoin.ui.model.DialogService;
import io.mapjoin.ui.model.UiText;
import java.util.List;
import java.util.concurrent.Callable;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The view model of the cluster page: the stored profiles, the selected profile and its health check. */
final class ClustersModel {
    final ObservableList<ClusterProfile> profiles = FXCollections.observableArrayList();
    final ObjectProperty<@Nullable ClusterProfile> selectedProfile = new SimpleObjectProperty<>();
    /** The error from reading or updating the stored profiles, or null. */
    final ObjectProperty<@Nullable MapJoinException> error = new SimpleObjectProperty<>();

    final TaskRunner loadRunner;
    final HealthCheckModel healthCheck;
    private final TaskExecutor executor;
    private final DialogService dialogs;
    private final ClusterService clusterService;

    ClustersModel(TaskExecutor executor, DialogService dialogs, ClusterService clusterService) {
        this.executor = executor;
        this.dialogs = dialogs;
        this.clusterService = clusterService;
        loadRunner = new TaskRunner(executor);
        healthCheck = new HealthCheckModel(executor, clusterService);
        selectedProfile.addListener((property, oldValue, newValue) -> healthCheck.resetState());
    }

    /** Loads the profiles and selects the one named {@code nameToSelect}, or the first if there is no match. */
    void loadProfiles(String nameToSelect) {
        updateProfiles(clusterService::listProfiles, nameToSelect);
    }

    /** Creates the form model for {@code profile}, or for a new profile if it is null. */
    ClusterFormModel createForm(@Nullable ClusterProfile profile) {
        return new ClusterFormModel(executor, clusterService, profile);
    }

    /** Removes {@code profile} if the user confirms. */
    void removeProfile(ClusterProfile profile) {
        if (!dialogs.showConfirmation(
                UiText.of("clusters.remove.title", profile.name()),
                UiText.of("clusters.remove.text"),
                UiText.of("clusters.remove"))) {
            return;
        }
        updateProfiles(
                () -> {
                    clusterService.removeProfile(profile.name());
                    return clusterService.listProfiles();
                },
                "");
    }

    private void updateProfiles(Callable<List<ClusterProfile>> loader, String nameToSelect) {
        loadRunner.startTask(
                loader,
                loadedProfiles -> {
                    error.set(null);
                    profiles.setAll(loadedProfiles);
                    selectedProfile.set(loadedProfiles.stream()
                            .filter(profile -> profile.name().equals(nameToSelect))
                            .findFirst()
                            .orElse(loadedProfiles.isEmpty() ? null : loadedProfiles.get(0)));
                },
                error::set);
    }
}
