package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.backend.yarn.health.ClusterHealthCheck.StepResult;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.hadoop.RemoteDirectoryListing;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stored cluster profiles and the operations on their clusters. All methods block. */
public interface ClusterService {
    List<ClusterProfile> listProfiles();

    /** Validates and stores {@code profile}, replacing the profile {@code replacedName} if that is not null. */
    void saveProfile(ClusterProfile profile, @Nullable String replacedName);

    void removeProfile(String name);

    /** Passes the result of each health check step to {@code listener}, and returns whether the cluster is ready. */
    boolean checkCluster(String clusterName, Consumer<StepResult> listener) throws InterruptedException;

    /** Lists {@code location}, or the user's home directory if it is null. */
    RemoteDirectoryListing listDirectory(String clusterName, @Nullable String location)
            throws IOException, InterruptedException;
}
