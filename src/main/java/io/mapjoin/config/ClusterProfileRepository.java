package io.mapjoin.config;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.util.JsonFile;
import io.mapjoin.util.JsonStore;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Stores cluster profiles. A {@code clusterName} is a profile name or a directory of site files; null means no cluster.
 * Failures throw {@link MapJoinException}.
 */
public final class ClusterProfileRepository {
    private static final int FORMAT_VERSION = 1;

    record ProfilesDto(@JsonProperty("clusters") List<ClusterProfile> clusters) {
        ProfilesDto {
            clusters = List.copyOf(clusters);
        }
    }

    private ClusterProfileRepository() {}

    /** Returns the stored profiles, sorted by name. */
    public static List<ClusterProfile> listProfiles() {
        return createStore().read().clusters();
    }

    public static List<String> listProfileNames() {
        return listProfiles().stream().map(ClusterProfile::name).toList();
    }

    /**
     * Saves {@code profile}, which the caller has validated, replacing the profile named {@code replacedName} if it
     * exists. Throws if another profile has the same name, or if {@code profile} contains a credential.
     */
    public static void saveProfile(ClusterProfile profile, @Nullable String replacedName) {
        profile.validateNoCredentials();
        createStore().update(storedProfiles -> {
            List<ClusterProfile> profiles = copyWithoutProfile(storedProfiles, replacedName);
            if (profiles.stream().anyMatch(otherProfile -> otherProfile.name().equals(profile.name()))) {
                throw MapJoinException.invalidJob("yarn.duplicateName", profile.name())
                        .withCode(ErrorCode.INVALID_CLUSTER_NAME);
            }
            profiles.add(profile.toPersistentForm());
            profiles.sort(Comparator.comparing(ClusterProfile::name, String.CASE_INSENSITIVE_ORDER));
            return new ProfilesDto(profiles);
        });
    }

    public static void removeProfile(String name) {
        if (!listProfileNames().contains(name)) {
            throw MapJoinException.invalidJob("yarn.notSaved", name);
        }
        createStore().update(storedProfiles -> new ProfilesDto(copyWithoutProfile(storedProfiles, name)));
    }

    /** Returns the value of {@code HADOOP_CONF_DIR} if it is an existing directory. */
    public static Optional<String> findEnvironmentSiteDirectory() {
        return Optional.ofNullable(System.getenv("HADOOP_CONF_DIR"))
                .filter(directory -> new File(directory).isDirectory());
    }

    /** Returns a name for {@code clusterName} that is independent of the working directory. */
    public static String resolveCanonicalName(String clusterName) {
        return findProfile(clusterName).name();
    }

    public static ClusterProfile findProfile(@Nullable String clusterName) {
        if (clusterName == null) {
            return ClusterProfile.UNNAMED;
        }
        boolean isPath = StringUtils.containsAny(clusterName, "/\\");
        for (ClusterProfile candidate : isPath ? List.<ClusterProfile>of() : listProfiles()) {
            if (candidate.name().equals(clusterName)) {
                return candidate;
            }
        }
        if (!new File(clusterName).isDirectory()) {
            throw MapJoinException.invalidJob("yarn.unknownCluster", clusterName);
        }
        return ClusterProfile.ofSiteDirectory(
                Path.of(clusterName).toAbsolutePath().normalize().toString());
    }

    private static List<ClusterProfile> copyWithoutProfile(ProfilesDto storedProfiles, @Nullable String name) {
        List<ClusterProfile> remainingProfiles = new ArrayList<>(storedProfiles.clusters());
        remainingProfiles.removeIf(profile -> profile.name().equals(name));
        return remainingProfiles;
    }

    private static JsonStore<ProfilesDto> createStore() {
        return new JsonStore<>(
                new JsonFile<>(
                        AppDirectories.getConfigDirectory().resolve("clusters.json"),
                        ProfilesDto.class,
                        FORMAT_VERSION),
                new ProfilesDto(List.of()),
                corruptFileMessage -> {
                    throw new MapJoinException(ErrorCode.CORRUPT_FILE, ErrorScope.JOB, corruptFileMessage, null, null);
                });
    }
}
