package io.mapjoin.spec;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.mapreduce.PartFormat;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;

/**
 * The specification of one join job. {@link JobOptions} describes its fields, and {@link JobBuilder} validates them.
 *
 * @param minMatchedPercent the percentage of rows that must match; null requires at least one matching row
 * @param cluster the name of a cluster profile or a directory of site files; null for a local run
 * @param properties additional Hadoop properties
 */
public record JobSpec(
        @JsonProperty("input") InputSpec input,
        @JsonProperty("output") String outputDirectory,
        @JsonProperty("join") JoinType joinType,
        @JsonProperty("sort") boolean sort,
        @JsonProperty("minMatched") @Nullable Double minMatchedPercent,
        @JsonProperty("overwrite") boolean overwrite,
        @JsonProperty("cluster") @Nullable String cluster,
        @JsonProperty("properties") Map<String, String> properties,
        @JsonProperty("outputFormat") PartFormat outputFormat,
        @JsonProperty("analysis") AnalysisSpec analysis) {
    public JobSpec {
        outputFormat = Objects.requireNonNullElse(outputFormat, PartFormat.TSV);
        analysis = Objects.requireNonNullElse(analysis, AnalysisSpec.NONE);
        properties = Collections.unmodifiableMap(new TreeMap<>(Objects.requireNonNullElse(properties, Map.of())));
    }

    public static JobSpec of(InputSpec input, String outputDirectory) {
        return new JobBuilder().set(JobOptions.OUTPUT, outputDirectory).build(input);
    }

    public JobBuilder toBuilder() {
        return new JobBuilder(this);
    }

    /** Returns a copy in which {@code option} has {@code value}, which {@link JobBuilder#set} validates. */
    public <T> JobSpec with(JobOption<T> option, @Nullable T value) {
        return toBuilder().set(option, value).build();
    }

    /** Returns a copy with {@code mapper} applied to every input and output location. */
    public JobSpec withLocations(UnaryOperator<String> mapper) {
        return toBuilder().mapLocations(mapper).build();
    }

    /** Like {@link #withLocations}, but also maps the export file, which is local on any default file system. */
    public JobSpec withAllPaths(UnaryOperator<String> mapper) {
        return withLocations(mapper)
                .with(JobOptions.EXPORT, analysis.hasExport() ? mapper.apply(analysis.exportFile()) : null);
    }

    public JobSpec withAnalysis(AnalysisSpec newAnalysis) {
        return toBuilder().setAnalysis(newAnalysis).build();
    }

    public JobSpec withOutput(String newOutputDirectory, boolean newOverwrite) {
        return with(JobOptions.OUTPUT, newOutputDirectory).with(JobOptions.OVERWRITE, newOverwrite);
    }

    /** Returns whether the job runs on YARN, because {@code cluster} is set or {@code properties} selects YARN. */
    public boolean runsOnCluster() {
        return cluster != null || MRConfig.YARN_FRAMEWORK_NAME.equals(properties.get(MRConfig.FRAMEWORK_NAME));
    }

    /** Returns whether an input or the output is on a remote file system, regardless of where the job runs. */
    public boolean usesRemoteFiles() {
        return listLocations().stream().anyMatch(StorageClient::isRemote);
    }

    List<String> listLocations() {
        List<String> locations = new ArrayList<>();
        toBuilder().mapLocations(location -> {
            locations.add(location);
            return location;
        });
        return locations;
    }

    /** Returns a copy in which {@code overrides} are added to the properties or replace them. */
    public JobSpec withProperties(Map<String, String> overrides) {
        Map<String, String> mergedProperties = new TreeMap<>(properties);
        mergedProperties.putAll(overrides);
        return with(JobOptions.PROPERTIES, mergedProperties);
    }

    /**
     * Returns a copy for a job file, a copied command or a run record, with absolute paths and redacted credentials.
     */
    public JobSpec toPersistentSpec() {
        return toRedactedSpec(JobProperties.findCredentialNames(properties));
    }

    /** Returns a copy for a report or a history entry, which keeps only the values of allow-listed properties. */
    public JobSpec toReportSpec() {
        return toRedactedSpec(JobProperties.findDisallowedNames(properties));
    }

    private JobSpec toRedactedSpec(List<String> propertyNames) {
        return with(JobOptions.PROPERTIES, JobProperties.redactProperties(properties, propertyNames))
                .withAllPaths(location -> StorageClient.isRemote(location)
                        ? TextRedactor.redactLocation(location)
                        : Path.of(location).toAbsolutePath().normalize().toString());
    }

    /** Returns the names of the properties whose values were not stored and must be entered again. */
    public List<String> findRedactedProperties() {
        return JobProperties.findRedactedNames(properties);
    }

    public JobSpec withoutRedactedProperties() {
        return with(JobOptions.PROPERTIES, JobProperties.removeProperties(properties, findRedactedProperties()));
    }

    /**
     * Validates the job before a new run.
     *
     * @throws MapJoinException if a property has a redacted value, or a location contains a credential
     */
    public void validateCredentials() {
        List<String> redactedNames = findRedactedProperties();
        if (!redactedNames.isEmpty()) {
            throw MapJoinException.invalidJob("saved.redactedProperties", String.join(", ", redactedNames))
                    .withCode(ErrorCode.INVALID_PROPERTY);
        }
        // Locations cannot be redacted in a run, because tasks, rejected rows and run records refer to them.
        for (String location : listLocations()) {
            if (!TextRedactor.findLocationCredentials(location).isEmpty()) {
                throw MapJoinException.invalidJob("saved.credentialInLocation", TextRedactor.redactLocation(location));
            }
        }
    }

    /**
     * Returns the value of {@code propertyName}, or empty if it is unset. Throws {@code MapJoinException} unless the
     * value is an integer of at least {@code minValue}.
     */
    public OptionalLong getLongProperty(String propertyName, long minValue) {
        return getLongProperty(properties, propertyName, minValue);
    }

    public static OptionalLong getLongProperty(Map<String, String> properties, String propertyName, long minValue) {
        String rawValue = properties.get(propertyName);
        if (rawValue == null) {
            return OptionalLong.empty();
        }
        if (!rawValue.strip().matches("\\d{1,18}") || Long.parseLong(rawValue.strip()) < minValue) {
            throw MapJoinException.invalidJob("job.badNumber", propertyName, rawValue, minValue)
                    .withCode(ErrorCode.INVALID_PROPERTY);
        }
        return OptionalLong.of(Long.parseLong(rawValue.strip()));
    }
}
