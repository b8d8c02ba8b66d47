package io.mapjoin.ui.clusterprofiles;

import io.mapjoin.backend.yarn.health.ClusterHealthCheck;
import io.mapjoin.backend.yarn.health.ClusterHealthCheck.StepResult;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.RemoteDirectoryListing;
import io.mapjoin.i18n.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Stores profiles in memory. Its cluster passes the first health check step and has only {@code /user/ann}. */
final class FakeClusterService implements ClusterService {
    final List<ClusterProfile> profiles = new ArrayList<>();

    /** The error that every operation throws, or null. */
    MapJoinException error;

    static ClusterProfile createProfile(String name) {
        return new ClusterProfile(name, "", "localhost:8020", "", "", "", "", null, "", "", Map.of());
    }

    @Override
    public List<ClusterProfile> listProfiles() {
        throwIfFailing();
        return List.copyOf(profiles);
    }

    @Override
    public void saveProfile(ClusterProfile profile, String replacedName) {
        removeProfile(replacedName);
        profiles.add(profile);
    }

    @Override
    public void removeProfile(String name) {
        throwIfFailing();
        profiles.removeIf(profile -> profile.name().equals(name));
    }

    @Override
    public boolean checkCluster(String clusterName, Consumer<StepResult> listener) {
        listener.accept(new StepResult(
                ClusterHealthCheck.CheckStep.SETTINGS,
                ClusterHealthCheck.Outcome.PASSED,
                Message.of("common.unexpected", clusterName)));
        throwIfFailing();
        return true;
    }

    @Override
    public RemoteDirectoryListing listDirectory(String clusterName, String location) {
        throwIfFailing();
        return "/user".equals(location)
                ? new RemoteDirectoryListing("/user", "/", List.of())
                : new RemoteDirectoryListing("/user/ann", "/user", List.of());
    }

    private void throwIfFailing() {
        if (error != null) {
            throw error;
        }
    }
}
