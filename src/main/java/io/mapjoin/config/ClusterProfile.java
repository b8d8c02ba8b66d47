package io.mapjoin.config;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.JobProperties;
import java.io.File;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A user-defined cluster profile. An empty string defers a setting to the site files, then to Hadoop's default.
 *
 * @param siteDirectory the directory of the {@code *-site.xml} files. They are read on each use and never copied,
 *     because they may contain passwords.
 * @param user the user name, or the principal with Kerberos
 * @param containerMemory the memory of a task container, in megabytes
 * @param keytab the keytab path; if empty, Kerberos uses the ticket cache
 */
public record ClusterProfile(
        @JsonProperty("name") String name,
        @JsonProperty("siteFolder") String siteDirectory,
        @JsonProperty("nameNode") String nameNode,
        @JsonProperty("resourceManager") String resourceManager,
        @JsonProperty("user") String user,
        @JsonProperty("queue") String queue,
        @JsonProperty("stagingFolder") String stagingDirectory,
        @JsonProperty("containerMemory") @Nullable Integer containerMemory,
        @JsonProperty("classPath") String classPath,
        @JsonProperty("keytab") String keytab,
        @JsonProperty("properties") Map<String, String> properties) {
    /** The profile for {@code hdfs://} locations and generic options when no cluster is specified. */
    public static final ClusterProfile UNNAMED = ofSiteDirectory("");

    public ClusterProfile {
        name = StringUtils.stripToEmpty(name);
        siteDirectory = StringUtils.stripToEmpty(siteDirectory);
        nameNode = StringUtils.stripToEmpty(nameNode);
        resourceManager = StringUtils.stripToEmpty(resourceManager);
        user = StringUtils.stripToEmpty(user);
        queue = StringUtils.stripToEmpty(queue);
        stagingDirectory = StringUtils.stripToEmpty(stagingDirectory);
        classPath = StringUtils.stripToEmpty(classPath);
        keytab = StringUtils.stripToEmpty(keytab);
        properties = Collections.unmodifiableMap(new TreeMap<>(Objects.requireNonNullElse(properties, Map.of())));
    }

    static ClusterProfile ofSiteDirectory(String directory) {
        return new ClusterProfile(directory, directory, "", "", "", "", "", null, "", "", Map.of());
    }

    /** Returns a copy in which {@code jobProperties} override the profile's properties. */
    public ClusterProfile withProperties(Map<String, String> jobProperties) {
        Map<String, String> mergedProperties = new TreeMap<>(properties);
        mergedProperties.putAll(jobProperties);
        return copyWith(siteDirectory, keytab, mergedProperties);
    }

    /** Returns a copy with absolute paths and without the properties that contain credentials. */
    public ClusterProfile toPersistentForm() {
        return copyWith(
                toAbsolutePath(siteDirectory),
                toAbsolutePath(keytab),
                JobProperties.removeProperties(properties, JobProperties.findCredentialNames(properties)));
    }

    /** Throws {@link MapJoinException} if a property or the NameNode address contains a credential. */
    public void validateNoCredentials() {
        for (Map<String, String> settings : List.of(properties, Map.of("fs.defaultFS", nameNode))) {
            List<String> names = JobProperties.findCredentialNames(settings);
            if (!names.isEmpty()) {
                throw MapJoinException.invalidJob("yarn.secretProperty", names.get(0))
                        .withCode(ErrorCode.INVALID_PROPERTY);
            }
        }
    }

    /**
     * Returns the site directory, or the ResourceManager address if there is none. The value distinguishes clusters in
     * a list.
     */
    public String getAddress() {
        return siteDirectory.isEmpty() ? resourceManager : siteDirectory;
    }

    private ClusterProfile copyWith(String newSiteDirectory, String newKeytab, Map<String, String> newProperties) {
        return new ClusterProfile(
                name,
                newSiteDirectory,
                nameNode,
                resourceManager,
                user,
                queue,
                stagingDirectory,
                containerMemory,
                classPath,
                newKeytab,
                newProperties);
    }

    private static String toAbsolutePath(String path) {
        return path.isEmpty() ? path : new File(path).getAbsolutePath();
    }
}
