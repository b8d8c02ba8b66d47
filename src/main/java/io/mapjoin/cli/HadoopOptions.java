package io.mapjoin.cli;

import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.ClusterStorage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.mapreduce.MRConfig;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Hadoop's generic options. */
final class HadoopOptions {
    @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A Hadoop property.")
    private Map<String, String> definedProperties = new LinkedHashMap<>();

    @Option(names = "-conf", paramLabel = "FILE", description = "An XML file of Hadoop properties.")
    private List<Path> configurationFiles = new ArrayList<>();

    @Option(names = "-fs", paramLabel = "URL", description = "The file system of paths without a scheme.")
    private @Nullable String fileSystem;

    @Option(names = "-jt", paramLabel = "HOST:PORT", description = "A ResourceManager to run on, or local.")
    private @Nullable String resourceManager;

    /**
     * Returns the cluster to run on: {@code clusterName} if it is set, otherwise the cluster that {@code hadoop jar} is
     * configured for. Returns null for a local run.
     */
    @Nullable
    String resolveCluster(@Nullable String clusterName) {
        if (clusterName != null) {
            return ClusterProfileRepository.resolveCanonicalName(clusterName);
        }
        return MRConfig.LOCAL_FRAMEWORK_NAME.equalsIgnoreCase(resourceManager)
                ? null
                : findHadoopJarCluster().orElse(null);
    }

    private static Optional<String> findHadoopJarCluster() {
        return Boolean.getBoolean(HadoopJarLauncher.HADOOP_JAR_PROPERTY)
                ? ClusterProfileRepository.findEnvironmentSiteDirectory()
                        .map(directory -> new File(directory).getAbsolutePath())
                : Optional.empty();
    }

    /**
     * Merges the properties of {@code -fs} and {@code -jt}, {@code -conf} and {@code -D}, in that order. Later sources
     * take precedence, as in Hadoop.
     */
    Map<String, String> buildProperties() {
        Map<String, String> properties = new LinkedHashMap<>();
        if (fileSystem != null && !fileSystem.equals("local")) {
            properties.put(
                    FileSystem.FS_DEFAULT_NAME_KEY, fileSystem.contains(":/") ? fileSystem : "hdfs://" + fileSystem);
        }
        if (resourceManager != null && !resourceManager.equalsIgnoreCase(MRConfig.LOCAL_FRAMEWORK_NAME)) {
            properties.put(MRConfig.FRAMEWORK_NAME, MRConfig.YARN_FRAMEWORK_NAME);
            properties.put("yarn.resourcemanager.address", resourceManager);
        }
        configurationFiles.forEach(file -> properties.putAll(readConfigurationFile(file)));
        properties.putAll(definedProperties);
        return properties;
    }

    private static Map<String, String> readConfigurationFile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            Configuration configuration = new Configuration(false);
            configuration.addResource(in, file.toString());
            Map<String, String> properties = new LinkedHashMap<>();
            configuration.forEach(entry -> properties.put(entry.getKey(), entry.getValue()));
            return properties;
        } catch (IOException | RuntimeException e) {
            throw MapJoinException.invalidJob("cli.badConf", file.toString(), ExceptionMessages.describeCause(e));
        }
    }

    /** Resolves {@code rawPath} from the command line against the default file system. */
    String resolveLocation(String rawPath) {
        if (rawPath.startsWith("file:/")) {
            return new File(new org.apache.hadoop.fs.Path(rawPath).toUri().getPath()).getPath();
        }
        String fileSystemUri = fileSystem == null
                ? findHadoopJarCluster()
                        .map(ClusterStorage::getDefaultFileSystemUrl)
                        .orElse(null)
                : buildProperties().get(FileSystem.FS_DEFAULT_NAME_KEY);
        if (fileSystemUri == null || fileSystemUri.startsWith("file:") || StorageClient.isRemote(rawPath)) {
            return rawPath;
        }
        String homePrefix = rawPath.startsWith("/")
                ? ""
                : "/user/"
                        + Objects.requireNonNullElse(System.getenv("HADOOP_USER_NAME"), System.getProperty("user.name"))
                        + "/";
        return fileSystemUri.replaceFirst("/+$", "") + homePrefix + rawPath;
    }
}
