package io.mapjoin.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.i18n.Message;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobProperties;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.TextRedactor;
import io.mapjoin.util.Json;
import io.mapjoin.util.JsonFile;
import io.mapjoin.util.JsonStore;
import java.io.File;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Records which Hadoop properties the user has approved. Properties can load classes and run commands, and a job file
 * may be untrusted. They therefore require approval unless the user has already entered or approved exactly the same
 * set.
 */
public final class PropertyApprovals {
    private static final Set<String> SAFE_NUMERIC_PROPERTIES =
            Set.of(JobProperties.THREAD_COUNT, JobProperties.SPLIT_SIZE, JobProperties.REDUCER_COUNT);

    /**
     * Matches shell and variable syntax. Redacting such a value could conceal a command from the user who approves it.
     */
    private static final Pattern EXECUTABLE_SYNTAX_PATTERN = Pattern.compile("[\\s`|;&<>]|\\$[({]");

    private PropertyApprovals() {}

    /** The SHA-256 digests of the approved property sets. Values are not stored because they may be secret. */
    record ApprovedDigests(@JsonProperty("digests") Set<String> digests) {
        ApprovedDigests {
            digests = Set.copyOf(digests);
        }
    }

    /** Returns one line for each setting of {@code job} that requires approval, or an empty list if there is none. */
    public static List<String> findUnapprovedSettings(JobSpec job) {
        List<String> lines = new ArrayList<>();
        Map<String, String> properties = getUnsafeProperties(job);
        if (!properties.isEmpty() && !createStore().read().digests().contains(computeDigest(properties))) {
            properties.forEach((name, value) ->
                    lines.add(name + " = " + TextRedactor.redactProperty(name, value, EXECUTABLE_SYNTAX_PATTERN)));
        }
        // The files in a cluster directory can change, so its approval is never stored.
        if (usesClusterDirectory(job)) {
            lines.add(Message.of("saved.clusterDirectory", requireNonNull(job.cluster()))
                    .toString());
        }
        // Control characters are replaced because they could hide a line from the user.
        return lines.stream()
                .map(line -> line.replaceAll("[\\p{C}\\p{Zl}\\p{Zp}]", "?"))
                .toList();
    }

    /** Returns a copy of {@code job} without the properties and the cluster directory that require approval. */
    public static JobSpec withoutUnsafeProperties(JobSpec job) {
        Map<String, String> safeProperties = new TreeMap<>(job.properties());
        safeProperties.keySet().removeAll(getUnsafeProperties(job).keySet());
        String cluster = usesClusterDirectory(job) ? null : job.cluster();
        return job.with(JobOptions.CLUSTER, cluster).with(JobOptions.PROPERTIES, safeProperties);
    }

    private static boolean usesClusterDirectory(JobSpec job) {
        String cluster = job.cluster();
        return cluster != null
                && !ClusterProfileRepository.listProfileNames().contains(cluster)
                && new File(cluster).isDirectory();
    }

    /**
     * Records the approval of the properties that remain of {@code job} in a job file and in a report. Credentials are
     * excluded, because a digest would allow offline guessing.
     */
    public static void approveProperties(JobSpec job) {
        for (Map<String, String> properties :
                List.of(getUnsafeProperties(job.toPersistentSpec()), getUnsafeProperties(job.toReportSpec()))) {
            if (!properties.isEmpty()) {
                createStore().update(approvedDigests -> {
                    Set<String> digests = new HashSet<>(approvedDigests.digests());
                    digests.add(computeDigest(properties));
                    return new ApprovedDigests(digests);
                });
            }
        }
    }

    private static Map<String, String> getUnsafeProperties(JobSpec job) {
        // A redacted value needs no approval, because a job that contains one cannot run.
        Map<String, String> properties =
                new TreeMap<>(job.withoutRedactedProperties().properties());
        properties
                .entrySet()
                .removeIf(entry -> SAFE_NUMERIC_PROPERTIES.contains(entry.getKey())
                        && entry.getValue().matches("\\d+"));
        return properties;
    }

    private static String computeDigest(Map<String, String> properties) {
        return DigestUtils.sha256Hex(Json.MAPPER.valueToTree(properties).toString());
    }

    private static JsonStore<ApprovedDigests> createStore() {
        // A corrupt file is not reported, because the only effect is that the user must approve again.
        return new JsonStore<>(
                new JsonFile<>(AppDirectories.getStateDirectory().resolve("accepted.json"), ApprovedDigests.class, 1),
                new ApprovedDigests(Set.of()),
                unused -> {});
    }
}
