package io.mapjoin.hadoop;

import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.engine.storage.HadoopStorage;
import io.mapjoin.engine.storage.StorageClient;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.jspecify.annotations.Nullable;

/**
 * Gives access to the file systems of a cluster. A {@code clusterName} is a profile name or a directory of site files;
 * null means no cluster.
 */
public final class ClusterStorage {
    private ClusterStorage() {}

    /**
     * Creates a storage client for local and remote files. The profile is loaded and the cluster contacted only when a
     * remote file is accessed.
     */
    public static StorageClient createStorageClient(@Nullable String clusterName) {
        return new HadoopStorage(new LazyFileSystems(clusterName));
    }

    /** Returns the URL of the file system against which the cluster resolves paths without a scheme. */
    public static String getDefaultFileSystemUrl(String clusterName) {
        return ClusterConfiguration.of(ClusterProfileRepository.findProfile(clusterName))
                .getDefaultFileSystemUrl();
    }

    /** Connects on first use and caches the client, so that the cluster configuration is not read for every file. */
    private static final class LazyFileSystems implements HadoopStorage.FileSystemProvider {
        private final @Nullable String clusterName;
        private @Nullable ClusterClient client;

        LazyFileSystems(@Nullable String clusterName) {
            this.clusterName = clusterName;
        }

        @Override
        public synchronized FileSystem getFileSystem(org.apache.hadoop.fs.Path path) throws IOException {
            if (client == null || client.isExpired()) {
                client = ClusterClient.getOrCreate(ClusterProfileRepository.findProfile(clusterName));
            }
            return client.getFileSystem(path);
        }
    }
}
