package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.RemoteDirectoryListing;
import io.mapjoin.hadoop.RemoteDirectoryListing.Entry;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.concurrent.TaskRunner;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The view model of the remote file browser. */
final class RemoteFileBrowserModel {
    /** The listing of the current directory, or null while it is loading or after an error. */
    final ObjectProperty<@Nullable RemoteDirectoryListing> listing = new SimpleObjectProperty<>();

    final ObjectProperty<@Nullable MapJoinException> error = new SimpleObjectProperty<>();
    /**
     * The target of {@link #navigateUp}: the parent directory or, after an error, the last successfully listed
     * directory.
     */
    final ObjectProperty<@Nullable String> upLocation = new SimpleObjectProperty<>();

    final String clusterName;
    private final ClusterService clusterService;
    private final TaskRunner listingRunner;

    /** The location of the latest request, or null for the home directory. */
    private @Nullable String requestedLocation;

    RemoteFileBrowserModel(TaskExecutor executor, ClusterService clusterService, String clusterName) {
        listingRunner = new TaskRunner(executor);
        this.clusterService = clusterService;
        this.clusterName = clusterName;
    }

    void navigateHome() {
        loadListing(null);
    }

    void navigateTo(String location) {
        loadListing(location);
    }

    void navigateUp() {
        String location = upLocation.get();
        if (location != null) {
            navigateTo(location);
        }
    }

    void retryLastRequest() {
        loadListing(requestedLocation);
    }

    void close() {
        listingRunner.cancel();
    }

    /** Returns the locations of {@code selectedEntries}, or the current directory if none is selected. */
    List<String> getSelectedLocations(List<Entry> selectedEntries) {
        RemoteDirectoryListing currentListing = listing.get();
        if (currentListing == null) {
            return List.of();
        }
        return selectedEntries.isEmpty()
                ? List.of(currentListing.location())
                : selectedEntries.stream().map(Entry::location).toList();
    }

    private void loadListing(@Nullable String location) {
        requestedLocation = location;
        RemoteDirectoryListing previousListing = listing.get();
        if (previousListing != null) {
            upLocation.set(previousListing.location());
        }
        error.set(null);
        listing.set(null);
        listingRunner.startTask(
                () -> clusterService.listDirectory(clusterName, location),
                newListing -> {
                    upLocation.set(newListing.parent());
                    listing.set(newListing);
                },
                error::set);
    }
}
