package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.backend.yarn.health.ClusterHealthCheck;
import io.mapjoin.backend.yarn.health.ClusterHealthCheck.StepResult;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.hadoop.ClusterProfileValidator;
import io.mapjoin.hadoop.RemoteDirectoryListing;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Uses the profiles in the user's configuration directory and connects to their clusters. */
public final class DefaultClusterService implements ClusterService {
    @Override
    public List<ClusterProfile> listProfiles() {
        return ClusterProfileRepository.listProfiles();
    }

    @Override
    public void saveProfile(ClusterProfile profile, @Nullable String replacedName) {
        ClusterProfileValidator.validateProfile(profile);
        ClusterProfileRepository.saveProfile(profile, replacedName);
    }

    @Override
    public void removeProfile(String name) {
        ClusterProfileRepository.removeProfile(name);
    }

    @Override
    public boolean checkCluster(String clusterName, Consumer<StepResult> listener) throws InterruptedException {
        return ClusterHealthCheck.checkCluster(clusterName, listener);
    }

    @Override
    public RemoteDirectoryListing listDirectory(String clusterName, @Nullable String location)
            throws IOException, InterruptedException {
        return location == null
                ? RemoteDirectoryListing.listHomeDirectory(clusterName)
                : RemoteDirectoryListing.listDirectory(clusterName, location);
    }
}
