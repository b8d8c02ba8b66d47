package io.mapjoin.hadoop;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.JobSpec;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.v2.jobhistory.JHAdminConfig;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * The Hadoop properties derived from a cluster profile.
 *
 * @param properties the values from the site files and the profile, without Hadoop's defaults
 */
public record ClusterConfiguration(ClusterProfile profile, Map<String, String> properties) {
    private static final String RPC_TIMEOUT_PROPERTY = "mapjoin.cluster.answer.seconds";
    private static final String OUTAGE_TIMEOUT_PROPERTY = "mapjoin.cluster.outage.seconds";
    private static final String WILDCARD_ADDRESS = "0.0.0.0";

    /**
     * Short timeouts and retry limits that still try both servers of a high-availability pair twice. Hadoop's default
     * retries last from 15 minutes to 8 hours.
     */
    private static final Map<String, String> FAIL_FAST_PROPERTIES = Map.ofEntries(
            Map.entry("ipc.client.connect.timeout", "3000"),
            Map.entry("ipc.client.connect.max.retries", "0"),
            Map.entry("ipc.client.connect.max.retries.on.timeouts", "0"),
            Map.entry("ipc.client.connect.max.retries.on.sasl", "0"),
            Map.entry("ipc.client.rpc-timeout.ms", "120000"),
            Map.entry("dfs.client.retry.policy.enabled", "false"),
            Map.entry("dfs.client.failover.max.attempts", "6"),
            Map.entry("dfs.client.failover.sleep.base.millis", "100"),
            Map.entry("dfs.client.failover.sleep.max.millis", "500"),
            Map.entry("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "10"),
            Map.entry("dfs.client.block.write.locateFollowingBlock.retries", "12"),
            Map.entry(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, "300"),
            Map.entry(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, "300"),
            Map.entry(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS, "6"),
            Map.entry(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS, "100"),
            Map.entry(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_MAX_MS, "500"));

    public static ClusterConfiguration of(ClusterProfile profile) {
        Map<String, String> properties =
                profile.siteDirectory().isEmpty() ? new TreeMap<>() : SiteFiles.readProperties(profile.siteDirectory());
        BiConsumer<String, String> putIfNotEmpty = (name, value) -> {
            if (!value.isEmpty()) {
                properties.put(name, value);
            }
        };
        String nameNode = profile.nameNode();
        putIfNotEmpty.accept(
                FileSystem.FS_DEFAULT_NAME_KEY,
                nameNode.isEmpty() || nameNode.contains("://") ? nameNode : "hdfs://" + nameNode);
        putIfNotEmpty.accept(YarnConfiguration.RM_ADDRESS, profile.resourceManager());
        putIfNotEmpty.accept(MRJobConfig.QUEUE_NAME, profile.queue());
        // The history directory is derived from the cluster's staging directory, before the profile overrides that.
        properties.putIfAbsent(MRJobConfig.MR_AM_STAGING_DIR, MRJobConfig.DEFAULT_MR_AM_STAGING_DIR);
        properties.putIfAbsent(
                JHAdminConfig.MR_HISTORY_INTERMEDIATE_DONE_DIR,
                properties.get(MRJobConfig.MR_AM_STAGING_DIR) + "/history/done_intermediate");
        putIfNotEmpty.accept(MRJobConfig.MR_AM_STAGING_DIR, profile.stagingDirectory());
        putIfNotEmpty.accept(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, profile.classPath());
        if (profile.containerMemory() != null) {
            properties.put(MRJobConfig.MAP_MEMORY_MB, profile.containerMemory().toString());
            properties.put(
                    MRJobConfig.REDUCE_MEMORY_MB, profile.containerMemory().toString());
            // Without -Xmx, Hadoop derives the heap size from the container size.
            for (String javaOptionsProperty :
                    List.of(MRJobConfig.MAP_JAVA_OPTS, MRJobConfig.REDUCE_JAVA_OPTS, "mapred.child.java.opts")) {
                properties.computeIfPresent(javaOptionsProperty, (name, value) -> value.replaceAll("-Xm[xs]\\S+", ""));
            }
        }
        properties.putAll(profile.properties());
        ClusterConfiguration clusterConfig = new ClusterConfiguration(profile, properties);
        clusterConfig.resolveResourceManagerAddresses();
        return clusterConfig;
    }

    /** Fills in missing ResourceManager hosts and ports. Hadoop would otherwise connect to the local host. */
    private void resolveResourceManagerAddresses() {
        Configuration configuration = createBaseConfiguration();
        for (String suffix : getResourceManagerSuffixes()) {
            String host = configuration.getTrimmed(YarnConfiguration.RM_HOSTNAME + suffix, WILDCARD_ADDRESS);
            String address = configuration.getTrimmed(YarnConfiguration.RM_ADDRESS + suffix, host);
            if (address.startsWith(WILDCARD_ADDRESS)
                    && StorageClient.isRemote(getDefaultFileSystemUrl())
                    && getNameServices().isEmpty()) {
                // In Hadoop's single-node setup, the ResourceManager runs on the NameNode's host.
                address = address.replace(
                        WILDCARD_ADDRESS,
                        StringUtils.substringBetween(getDefaultFileSystemUrl() + ":", "://", ":")
                                .replace("/", ""));
            }
            properties.put(
                    YarnConfiguration.RM_ADDRESS + suffix,
                    address.contains(":") ? address : address + ":" + YarnConfiguration.DEFAULT_RM_PORT);
            if (!suffix.isEmpty()) {
                // High-availability daemons derive these addresses, but the ApplicationMaster fails if they are unset.
                String hostPrefix = StringUtils.substringBefore(address, ":") + ":";
                properties.putIfAbsent(
                        YarnConfiguration.RM_WEBAPP_ADDRESS + suffix,
                        hostPrefix + YarnConfiguration.DEFAULT_RM_WEBAPP_PORT);
                properties.putIfAbsent(
                        YarnConfiguration.RM_WEBAPP_HTTPS_ADDRESS + suffix,
                        hostPrefix + YarnConfiguration.DEFAULT_RM_WEBAPP_HTTPS_PORT);
            }
        }
    }

    public void validateServiceAddresses() {
        if (!StorageClient.isRemote(getDefaultFileSystemUrl())
                || getDefaultFileSystemUrl().startsWith("file:")) {
            throw MapJoinException.invalidJob("yarn.noNameNode").withCode(ErrorCode.INVALID_NAME_NODE);
        }
        if (getDefaultFileSystemUrl().matches("(?i)https?:.*")
                || !getDefaultFileSystemUrl().matches("[\\w+.-]+://[^\\s]*")) {
            throw MapJoinException.invalidJob("yarn.badNameNode", getDefaultFileSystemUrl())
                    .withCode(ErrorCode.INVALID_NAME_NODE);
        }
        for (String address : getResourceManagerAddresses()) {
            if (address.startsWith(WILDCARD_ADDRESS)) {
                throw MapJoinException.invalidJob("yarn.noResourceManager")
                        .withCode(ErrorCode.INVALID_RESOURCE_MANAGER);
            }
            if (!address.matches("[^\\s/]+:\\d{1,5}")) {
                throw MapJoinException.invalidJob("yarn.badResourceManager", address)
                        .withCode(ErrorCode.INVALID_RESOURCE_MANAGER);
            }
        }
    }

    /** Creates the configuration for client RPCs. Its short timeouts must not be passed to the tasks. */
    public Configuration createClientConfiguration() {
        // The default resources would include site files on the class path, which may belong to another cluster.
        Configuration clientConfig = new Configuration(false);
        clientConfig.setClassLoader(ClusterConfiguration.class.getClassLoader());
        clientConfig.addResource("core-default.xml");
        properties.forEach(clientConfig::set);
        FAIL_FAST_PROPERTIES.forEach(clientConfig::set);
        // On Ctrl+C, Hadoop's shutdown hook would close the file system during cleanup.
        clientConfig.setBoolean("fs.automatic.close", false);
        // Short-circuit reads require Hadoop's native library and a DataNode on the same host.
        clientConfig.setBoolean("dfs.client.read.shortcircuit", false);
        return applyCompatibilitySettings(clientConfig);
    }

    /**
     * Creates the job configuration. It omits the bundled Hadoop defaults, which would override the cluster nodes'
     * settings.
     */
    public Configuration createJobConfiguration() {
        Configuration jobConfig = createBaseConfiguration();
        createClientConfiguration()
                .getValByRegex("^fs\\.AbstractFileSystem\\.(file|hdfs|viewfs)\\.impl$")
                .forEach(jobConfig::setIfUnset);
        jobConfig.set(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
        jobConfig.setBoolean(MRConfig.MAPREDUCE_APP_SUBMISSION_CROSS_PLATFORM, true);
        if (getNameServices().isEmpty()) {
            // By default, safe mode fails the tasks and the job's commit at once. The policy is one retry per second.
            // A high-availability client has its own retries, and this policy would delay its failover.
            jobConfig.setIfUnset("dfs.client.retry.policy.enabled", "true");
            jobConfig.setIfUnset(
                    "dfs.client.retry.policy.spec",
                    "1000," + Math.min(Integer.MAX_VALUE, getOutageTimeout().toSeconds()));
        }
        if (jobConfig
                .getTrimmed(MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH, "")
                .isEmpty()) {
            // By default, a NodeManager does not export HADOOP_MAPRED_HOME. The other entries match the Apache and
            // Bigtop layouts.
            jobConfig.setStrings(
                    MRJobConfig.MAPREDUCE_APPLICATION_CLASSPATH,
                    MRJobConfig.DEFAULT_MAPREDUCE_CROSS_PLATFORM_APPLICATION_CLASSPATH,
                    "{{HADOOP_COMMON_HOME}}/share/hadoop/mapreduce/*",
                    "{{HADOOP_COMMON_HOME}}/../hadoop-mapreduce/*");
        }
        return applyCompatibilitySettings(jobConfig);
    }

    private Configuration applyCompatibilitySettings(Configuration configuration) {
        // The timeline client requires libraries that MapJoin does not bundle, and the job does not use it.
        configuration.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
        configuration.setBoolean(MRJobConfig.MAPREDUCE_JOB_EMIT_TIMELINE_DATA, false);
        if (!isSecured()) {
            // Kerberos stays enabled in this JVM after a secured cluster has been used; see ClusterCredentials.
            configuration.setBoolean("ipc.client.fallback-to-simple-auth-allowed", true);
            configuration.setIfUnset(YarnConfiguration.RM_PRINCIPAL, "yarn");
        }
        return configuration;
    }

    public Configuration createBaseConfiguration() {
        Configuration configuration = new Configuration(false);
        configuration.setClassLoader(ClusterConfiguration.class.getClassLoader());
        properties.forEach(configuration::set);
        return configuration;
    }

    public boolean isSecured() {
        return getProperty("hadoop.security.authentication", "").equalsIgnoreCase("kerberos");
    }

    public String getDefaultFileSystemUrl() {
        return getProperty(FileSystem.FS_DEFAULT_NAME_KEY, getProperty("fs.default.name", ""));
    }

    String getQueueName() {
        return getProperty(MRJobConfig.QUEUE_NAME, YarnConfiguration.DEFAULT_QUEUE_NAME);
    }

    /** Returns the NameNode address of {@code fileSystemUri}, or all addresses if its authority is a name service. */
    List<String> getNameNodeAddresses(URI fileSystemUri) {
        String authority = Objects.requireNonNullElse(fileSystemUri.getAuthority(), "");
        List<String> haAddresses = getListProperty("dfs.ha.namenodes." + authority).stream()
                .map(id -> getProperty("dfs.namenode.rpc-address." + authority + "." + id, id))
                .toList();
        return haAddresses.isEmpty() ? List.of(authority.contains(":") ? authority : authority + ":8020") : haAddresses;
    }

    public List<String> getResourceManagerAddresses() {
        return getResourceManagerSuffixes().stream()
                .map(suffix -> getProperty(YarnConfiguration.RM_ADDRESS + suffix, ""))
                .toList();
    }

    public Optional<String> findHistoryServerAddress() {
        return Optional.of(getProperty(JHAdminConfig.MR_HISTORY_ADDRESS, ""))
                .filter(address -> !address.isEmpty() && !address.startsWith(WILDCARD_ADDRESS));
    }

    /** Returns the timeout for one RPC. */
    public Duration getRpcTimeout() {
        return getDurationProperty(RPC_TIMEOUT_PROPERTY, 8);
    }

    /** Returns how long a run retries while the cluster is unavailable. */
    public Duration getOutageTimeout() {
        return getDurationProperty(OUTAGE_TIMEOUT_PROPERTY, 600);
    }

    private Duration getDurationProperty(String property, int defaultValue) {
        return Duration.ofSeconds(
                JobSpec.getLongProperty(properties, property, 1).orElse(defaultValue));
    }

    private List<String> getNameServices() {
        return getListProperty("dfs.nameservices");
    }

    private List<String> getResourceManagerSuffixes() {
        List<String> ids = getListProperty(YarnConfiguration.RM_HA_IDS);
        return Boolean.parseBoolean(getProperty(YarnConfiguration.RM_HA_ENABLED, "")) && !ids.isEmpty()
                ? ids.stream().map(id -> "." + id).toList()
                : List.of("");
    }

    private List<String> getListProperty(String property) {
        return List.of(StringUtils.split(getProperty(property, ""), ", \t\n"));
    }

    String getProperty(String property, String defaultValue) {
        String value = properties.getOrDefault(property, defaultValue).strip();
        return value.contains("${") ? createBaseConfiguration().getTrimmed(property, defaultValue) : value;
    }
}
