package io.mapjoin.it.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * HDFS and YARN daemons that run in a separate JVM. Shared instances start on first use and stop when this JVM exits.
 */
final class SingleNodeCluster implements AutoCloseable {
    static final String HADOOP_VERSION = "3.5.0";
    static final String USER = "analyst";
    private static final long STARTUP_TIMEOUT_SECONDS = 300;
    private static SingleNodeCluster currentVersionCluster;
    private static SingleNodeCluster hadoop33Cluster;

    final Path baseDirectory = Files.createTempDirectory("mapjoin-cluster-");
    final String siteDirectory = baseDirectory.resolve("conf").toString();
    final String nameNode;
    final String resourceManager;
    private final Process daemonProcess;
    private boolean isNameNodeKilled;

    private SingleNodeCluster(String version, String javaHome, String portPrefix, String... features) throws Exception {
        nameNode = "localhost:" + portPrefix + "20";
        resourceManager = "localhost:" + portPrefix + "32";
        ProcessBuilder builder = new ProcessBuilder(
                "src/trial-cluster/bin/daemons", baseDirectory.toString(), version, portPrefix, "tests");
        builder.command().addAll(List.of(features));
        builder.environment().put("JAVA_HOME", javaHome);
        daemonProcess = builder.redirectErrorStream(true).start();
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        String statusLine = CompletableFuture.supplyAsync(
                        () -> daemonProcess.inputReader().lines().findFirst().orElse(""))
                .get(STARTUP_TIMEOUT_SECONDS, TimeUnit.SECONDS);
        assertThat(statusLine)
                .as(Files.readString(baseDirectory.resolve("daemons.log")))
                .isEqualTo("up");
    }

    /**
     * Returns the shared cluster with the client's Hadoop and Java versions, a history server and a restartable
     * NameNode.
     */
    static SingleNodeCluster getCurrentVersionCluster() throws Exception {
        if (currentVersionCluster == null) {
            currentVersionCluster =
                    new SingleNodeCluster(HADOOP_VERSION, System.getProperty("java.home"), "181", "history", "restart");
        }
        return currentVersionCluster;
    }

    /** Returns the shared cluster with Hadoop 3.3.6 on Java 8 and no history server. */
    static SingleNodeCluster getHadoop33Cluster() throws Exception {
        if (hadoop33Cluster == null) {
            String javaHome = System.getenv("JAVA8_HOME");
            assertThat(javaHome).as("JAVA8_HOME, which .ci/clusters sets").isNotBlank();
            hadoop33Cluster = new SingleNodeCluster("3.3.6", javaHome, "182", "pair");
        }
        return hadoop33Cluster;
    }

    static SingleNodeCluster startSecuredCluster() throws Exception {
        return new SingleNodeCluster(HADOOP_VERSION, System.getProperty("java.home"), "183", "kerberos");
    }

    /** Returns Hadoop's file system client, so that tests verify the cluster's files independently of MapJoin. */
    FileSystem getFileSystem() throws Exception {
        return FileSystem.get(URI.create(toUrl("/")), createClientConfiguration(), USER);
    }

    /** Sends SIGKILL to the NameNode and waits for it to exit. */
    void killNameNode() throws IOException {
        executeCommand("kill-name-node");
        isNameNodeKilled = true;
    }

    /** Starts the NameNode if it was killed. It returns before the NameNode accepts connections. */
    void startNameNode() throws IOException {
        if (isNameNodeKilled) {
            executeCommand("start-name-node");
            isNameNodeKilled = false;
        }
    }

    /** Returns whether the NameNode accepts calls and has left safe mode. */
    boolean isNameNodeWritable() throws Exception {
        try {
            return getFileSystem().mkdirs(new org.apache.hadoop.fs.Path("/tmp"));
        } catch (IOException e) {
            return false;
        }
    }

    private void executeCommand(String command) throws IOException {
        daemonProcess.outputWriter().append(command).append('\n').flush();
        assertThat(daemonProcess.inputReader().readLine()).isEqualTo(command);
    }

    String toUrl(String path) {
        return "hdfs://" + nameNode + path;
    }

    String uploadFile(Path localPath, String path) throws Exception {
        getFileSystem()
                .copyFromLocalFile(
                        new org.apache.hadoop.fs.Path(localPath.toUri()), new org.apache.hadoop.fs.Path(path));
        return toUrl(path);
    }

    Path downloadPath(String path, Path localPath) throws Exception {
        getFileSystem()
                .copyToLocalFile(
                        false,
                        new org.apache.hadoop.fs.Path(path),
                        new org.apache.hadoop.fs.Path(localPath.toUri()),
                        true);
        return localPath;
    }

    List<String> listFileNames(String path) throws Exception {
        return Arrays.stream(getFileSystem().listStatus(new org.apache.hadoop.fs.Path(path)))
                .map(FileStatus::getPath)
                .map(org.apache.hadoop.fs.Path::getName)
                .toList();
    }

    /**
     * Lists MapJoin's run directories in the user's staging directory. Job directories are excluded, because the
     * ApplicationMaster deletes them shortly after the job finishes.
     */
    List<String> listRunDirectories() throws Exception {
        return listFileNames("/tmp/hadoop-yarn/staging/" + USER + "/.staging").stream()
                .filter(name -> name.startsWith("mapjoin"))
                .toList();
    }

    ApplicationReport fetchApplicationReport(String applicationId) throws Exception {
        try (YarnClient yarnClient = YarnClient.createYarnClient()) {
            yarnClient.init(createClientConfiguration());
            yarnClient.start();
            return yarnClient.getApplicationReport(ApplicationId.fromString(applicationId));
        }
    }

    /** Returns the equivalent of {@code hadoop classpath} on a cluster node. */
    String getClassPath() {
        Path shareDirectory =
                Path.of("target/hadoop-" + HADOOP_VERSION, "share/hadoop").toAbsolutePath();
        return String.join(
                File.pathSeparator, siteDirectory, shareDirectory + "/common/*", shareDirectory + "/mapreduce/*");
    }

    private Configuration createClientConfiguration() {
        Configuration configuration = new Configuration();
        configuration.set(YarnConfiguration.RM_ADDRESS, resourceManager);
        // Another test may have enabled Kerberos in this JVM.
        configuration.setBoolean("ipc.client.fallback-to-simple-auth-allowed", true);
        configuration.set(YarnConfiguration.RM_PRINCIPAL, "yarn");
        return configuration;
    }

    @Override
    public void close() {
        List<ProcessHandle> containers = daemonProcess.descendants().toList();
        daemonProcess.destroyForcibly().onExit().join();
        containers.forEach(ProcessHandle::destroyForcibly);
        FileUtils.deleteQuietly(baseDirectory.toFile());
    }
}
