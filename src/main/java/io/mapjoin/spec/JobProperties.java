package io.mapjoin.spec;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;

/** The policy that determines which values of Hadoop properties may be stored. */
public final class JobProperties {
    public static final String THREAD_COUNT = "mapreduce.local.map.tasks.maximum";
    public static final String SPLIT_SIZE = "mapreduce.input.fileinputformat.split.maxsize";
    public static final String REDUCER_COUNT = "mapreduce.job.reduces";

    /**
     * Replaces a value that is not stored. The property keeps its name, so that the user can be asked for the value.
     */
    public static final String REDACTED_VALUE = "<redacted>";

    /** The properties whose values may appear in reports, history entries and logs. */
    private static final Set<String> ALLOWED_NAMES = Set.of(
            THREAD_COUNT,
            SPLIT_SIZE,
            REDUCER_COUNT,
            "dfs.client.use.datanode.hostname",
            "fs.defaultFS",
            "mapjoin.cluster.answer.seconds",
            "mapjoin.cluster.outage.seconds",
            "mapreduce.framework.name",
            "mapreduce.job.queuename",
            "mapreduce.job.ubertask.enable",
            "mapreduce.map.memory.mb",
            "mapreduce.reduce.memory.mb",
            "yarn.app.mapreduce.am.resource.mb",
            "yarn.resourcemanager.address");

    private JobProperties() {}

    /** Returns the names of the properties whose values contain a password, a key or a token. */
    public static List<String> findCredentialNames(Map<String, String> properties) {
        return findNames(properties, JobProperties::containsCredential);
    }

    /** Returns the names of the properties whose values were not stored and must be entered again. */
    public static List<String> findRedactedNames(Map<String, String> properties) {
        return findNames(properties, (name, value) -> value.strip().equals(REDACTED_VALUE));
    }

    /** Returns a copy of {@code properties} without the entries {@code names}. */
    public static Map<String, String> removeProperties(Map<String, String> properties, List<String> names) {
        Map<String, String> remainingProperties = new TreeMap<>(properties);
        names.forEach(remainingProperties::remove);
        return remainingProperties;
    }

    static List<String> findDisallowedNames(Map<String, String> properties) {
        return findNames(properties, (name, value) -> !ALLOWED_NAMES.contains(name) || containsCredential(name, value));
    }

    static Map<String, String> redactProperties(Map<String, String> properties, List<String> names) {
        Map<String, String> redactedProperties = new TreeMap<>(properties);
        names.forEach(name -> redactedProperties.put(name, REDACTED_VALUE));
        return redactedProperties;
    }

    private static boolean containsCredential(String name, String value) {
        return !CredentialDetector.findCredentials(name, value).isEmpty();
    }

    private static List<String> findNames(Map<String, String> properties, BiPredicate<String, String> predicate) {
        return properties.entrySet().stream()
                .filter(entry -> predicate.test(entry.getKey(), entry.getValue()))
                .map(Map.Entry::getKey)
                .toList();
    }
}
