package io.mapjoin.hadoop;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.error.MapJoinException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.jspecify.annotations.Nullable;

/**
 * An HDFS and YARN client for one user and one cluster. Instances are cached by configuration until the Kerberos ticket
 * expires.
 */
public final class ClusterClient {
    private static final Map<ClusterConfiguration, ClusterClient> CLIENT_CACHE = new ConcurrentHashMap<>();
    private static final Duration TICKET_EXPIRY_MARGIN = Duration.ofMinutes(1);

    public final ClusterConfiguration clusterConfig;
    public final Configuration hadoopConfig;
    private final ClusterCredentials credentials;
    /** The file systems that have responded, keyed by scheme and authority. */
    private final Map<String, FileSystem> fileSystems = new ConcurrentHashMap<>();

    private @Nullable YarnClient yarnClient;

    private ClusterClient(ClusterConfiguration clusterConfig, ClusterCredentials credentials) {
        this.clusterConfig = clusterConfig;
        this.credentials = credentials;
        hadoopConfig = clusterConfig.createClientConfiguration();
    }

    public static ClusterClient getOrCreate(ClusterProfile profile) throws IOException {
        ClusterConfiguration clusterConfig = ClusterConfiguration.of(profile);
        ClusterClient cachedClient = CLIENT_CACHE.get(clusterConfig);
        if (cachedClient != null && !cachedClient.isExpired()) {
            return cachedClient;
        }
        try {
            ClusterClient newClient = new ClusterClient(
                    clusterConfig,
                    new TimeLimitedCall<>(() -> ClusterCredentials.authenticate(clusterConfig))
                            .awaitResult(
                                    clusterConfig.isSecured()
                                            ? clusterConfig.getRpcTimeout()
                                            : ServiceProbes.NO_TIMEOUT));
            CLIENT_CACHE.put(clusterConfig, newClient);
            return newClient;
        } catch (SocketTimeoutException e) {
            throw MapJoinException.failed(e, "yarn.kerberosTimeout");
        } catch (InterruptedException e) {
            throw restoreInterruptAndCreateException();
        }
    }

    public boolean isExpired() {
        return Instant.now().plus(TICKET_EXPIRY_MARGIN).isAfter(credentials.expirationTime());
    }

    public UserGroupInformation getUser() {
        return credentials.user();
    }

    /** Starts {@code operation} on a new thread as the authenticated user. */
    public <T> TimeLimitedCall<T> startCall(Callable<T> operation) {
        return new TimeLimitedCall<>(() -> getUser().doAs((PrivilegedExceptionAction<T>) operation::call));
    }

    /** Runs {@code operation} as the authenticated user and returns its result, waiting at most the RPC timeout. */
    public <T> T callWithTimeout(Callable<T> operation) throws IOException, InterruptedException {
        return startCall(operation).awaitResult(clusterConfig.getRpcTimeout());
    }

    /** Returns the cluster's default file system. */
    public FileSystem getFileSystem() throws IOException {
        return getFileSystem(new Path(FileSystem.getDefaultUri(hadoopConfig)));
    }

    public FileSystem getFileSystem(Path path) throws IOException {
        URI uri = path.toUri().getAuthority() == null
                        && "hdfs".equals(path.toUri().getScheme())
                ? FileSystem.getDefaultUri(hadoopConfig)
                : path.toUri();
        if (uri.getAuthority() == null && !path.toUri().equals(uri)) {
            throw MapJoinException.invalidJob("yarn.noHost", path.toString());
        }
        String cacheKey = uri.getScheme() + "://" + uri.getAuthority();
        FileSystem fileSystem = fileSystems.get(cacheKey);
        if (fileSystem == null) {
            fileSystem = connectFileSystem(uri);
            fileSystems.put(cacheKey, fileSystem);
        }
        return fileSystem;
    }

    /**
     * Returns the file system at {@code uri} after verifying that its NameNode responds, even if it has responded
     * before.
     */
    FileSystem connectFileSystem(URI uri) throws InterruptedIOException {
        try {
            return callWithTimeout(() -> {
                FileSystem fileSystem = FileSystem.get(uri, hadoopConfig);
                fileSystem.exists(new Path("/"));
                return fileSystem;
            });
        } catch (IOException e) {
            throw HadoopService.NAME_NODE.createConnectionError(clusterConfig.getNameNodeAddresses(uri), e);
        } catch (InterruptedException e) {
            throw restoreInterruptAndCreateException();
        }
    }

    /** Returns the lazily created YARN client. Call it only within {@link #startCall} or {@link #callWithTimeout}. */
    public synchronized YarnClient getYarnClient() {
        if (yarnClient == null) {
            YarnClient client = YarnClient.createYarnClient();
            client.init(hadoopConfig);
            client.start();
            yarnClient = client;
        }
        return yarnClient;
    }

    /** Returns the user's private job staging directory, which Hadoop also uses. */
    public Path getStagingDirectory() {
        Path stagingRoot = new Path(clusterConfig.getProperty(MRJobConfig.MR_AM_STAGING_DIR, ""));
        return new Path(stagingRoot, getUser().getShortUserName() + "/.staging")
                .makeQualified(
                        FileSystem.getDefaultUri(hadoopConfig),
                        new Path("/user/" + getUser().getShortUserName()));
    }

    private static InterruptedIOException restoreInterruptAndCreateException() {
        Thread.currentThread().interrupt();
        return new InterruptedIOException();
    }
}
