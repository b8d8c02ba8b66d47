package io.mapjoin.hadoop;

import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/**
 * The listing of a directory on a cluster. Every location is a fully qualified URL.
 *
 * @param parent the parent directory, or null for the root
 * @param entries the entries, with directories first and then sorted by name
 */
public record RemoteDirectoryListing(
        String location, @Nullable String parent, List<Entry> entries) {
    public record Entry(String location, String name, boolean isDirectory, long sizeBytes, Instant modificationTime) {}

    /** Lists the user's home directory, or its nearest existing ancestor. */
    public static RemoteDirectoryListing listHomeDirectory(String clusterName)
            throws IOException, InterruptedException {
        ClusterClient client = ClusterClient.getOrCreate(ClusterProfileRepository.findProfile(clusterName));
        FileSystem fileSystem = client.getFileSystem();
        return resolveAndList(client, fileSystem.getHomeDirectory().toString(), true);
    }

    /**
     * Lists {@code path}, which is a URL or a path on the cluster's default file system. If it is a file, lists its
     * parent directory.
     */
    public static RemoteDirectoryListing listDirectory(String clusterName, String path)
            throws IOException, InterruptedException {
        return resolveAndList(
                ClusterClient.getOrCreate(ClusterProfileRepository.findProfile(clusterName)), path, false);
    }

    private static RemoteDirectoryListing resolveAndList(ClusterClient client, String path, boolean fallBackToAncestor)
            throws InterruptedException {
        try {
            Path requestedPath = new Path(path);
            FileSystem fileSystem = requestedPath.toUri().getScheme() == null
                    ? client.getFileSystem()
                    : client.getFileSystem(requestedPath);
            return client.callWithTimeout(() -> {
                Path directory = fileSystem.makeQualified(requestedPath);
                while (fallBackToAncestor && !fileSystem.exists(directory)) {
                    directory = directory.getParent();
                }
                return readDirectory(
                        fileSystem,
                        fileSystem.getFileStatus(directory).isDirectory() ? directory : directory.getParent());
            });
        } catch (FileNotFoundException e) {
            throw MapJoinException.invalidJob("yarn.noSuchDirectory", path);
        } catch (AccessControlException e) {
            throw MapJoinException.invalidJob(
                    "yarn.directoryDenied", client.getUser().getShortUserName(), path);
        } catch (IOException | IllegalArgumentException e) {
            throw MapJoinException.failed(e, "yarn.directoryUnreadable", path, ExceptionMessages.describeCause(e));
        }
    }

    private static RemoteDirectoryListing readDirectory(FileSystem fileSystem, Path directory) throws IOException {
        List<Entry> entries = Arrays.stream(fileSystem.listStatus(directory))
                .map(RemoteDirectoryListing::toEntry)
                .sorted(Comparator.comparing((Entry entry) -> !entry.isDirectory())
                        .thenComparing(Entry::name, String.CASE_INSENSITIVE_ORDER))
                .toList();
        return new RemoteDirectoryListing(
                directory.toString(),
                directory.isRoot() ? null : directory.getParent().toString(),
                entries);
    }

    private static Entry toEntry(FileStatus fileStatus) {
        return new Entry(
                fileStatus.getPath().toString(),
                fileStatus.getPath().getName(),
                fileStatus.isDirectory(),
                fileStatus.getLen(),
                Instant.ofEpochMilli(fileStatus.getModificationTime()));
    }
}
