package io.mapjoin.util;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.util.Optional;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;

/**
 * An owner-only temporary directory for one run or for the previews of one GUI session. A sibling lock file exists for
 * the whole lifetime of the directory, so each new instance can detect and delete the directories of killed processes.
 */
public final class TempDirectory implements AutoCloseable {

    private static final String LOCK_SUFFIX = ".lock";
    private static final int MAX_DELETE_ATTEMPTS = 20;

    private final String namePrefix;
    private final LockFile lock;
    private final Path directory;
    private final Thread cleanupThread;

    public TempDirectory() {
        this(Path.of(System.getProperty("java.io.tmpdir")));
    }

    public TempDirectory(Path parentDirectory) {
        this(parentDirectory, "mapjoin-run-");
    }

    /**
     * Creates a directory whose name starts with {@code namePrefix}. Only stale directories with that prefix are
     * deleted.
     */
    TempDirectory(Path parentDirectory, String namePrefix) {
        this.namePrefix = namePrefix;
        Optional<LockFile> acquiredLock = Optional.empty();
        try {
            Path lockFile;
            do {
                // The cleanup thread of another process may lock the new file first.
                lockFile = Files.createTempFile(parentDirectory.toAbsolutePath(), namePrefix, LOCK_SUFFIX);
                acquiredLock = LockFile.tryAcquire(lockFile);
            } while (acquiredLock.isEmpty());
            lock = acquiredLock.get();
            directory = Permissions.createPrivateDirectory(toDirectoryPath(lockFile));
        } catch (IOException e) {
            acquiredLock.ifPresent(IOUtils::closeQuietly);
            throw MapJoinException.failed(
                    e, "job.noTempDirectory", parentDirectory.toString(), ExceptionMessages.describeCause(e));
        }
        // Cleanup runs in the background because listing a shared temporary directory can take seconds.
        cleanupThread = new Thread(this::deleteStaleDirectories, "temp-cleanup");
        cleanupThread.setDaemon(true);
        cleanupThread.start();
    }

    public Path getPath() {
        return directory;
    }

    /** Deletes the lock file, and the directory if it is empty by then, when the JVM exits before {@link #close}. */
    void deleteOnExit() {
        // The JVM deletes the files in the reverse order of their registration.
        Path.of(directory + LOCK_SUFFIX).toFile().deleteOnExit();
        directory.toFile().deleteOnExit();
    }

    @Override
    public void close() {
        try {
            cleanupThread.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        // Hadoop may still be deleting its own files here, and a concurrently deleted file aborts an attempt.
        for (int attempt = 0; attempt < MAX_DELETE_ATTEMPTS && Files.exists(directory); attempt++) {
            FileUtils.deleteQuietly(directory.toFile());
        }
        IOUtils.closeQuietly(lock);
    }

    private void deleteStaleDirectories() {
        try (DirectoryStream<Path> lockFiles = Files.newDirectoryStream(
                directory.resolveSibling("."),
                file -> file.getFileName().toString().startsWith(namePrefix)
                        && file.toString().endsWith(LOCK_SUFFIX))) {
            UserPrincipal user = Files.getOwner(directory);
            for (Path lockFile : lockFiles) {
                if (isOwnedBy(user, lockFile)) {
                    deleteIfStale(lockFile, user);
                }
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(TempDirectory.class)
                    .info("Failed to delete stale temporary directories: {}", e.toString());
        }
    }

    private static void deleteIfStale(Path lockFile, UserPrincipal user) throws IOException {
        try (LockFile staleLock = LockFile.tryAcquire(lockFile).orElse(null)) {
            if (staleLock != null && isOwnedBy(user, toDirectoryPath(lockFile))) {
                FileUtils.deleteQuietly(toDirectoryPath(lockFile).toFile());
            }
        }
    }

    private static boolean isOwnedBy(UserPrincipal user, Path file) {
        try {
            return Files.getOwner(file, NOFOLLOW_LINKS).equals(user);
        } catch (IOException e) {
            return false;
        }
    }

    private static Path toDirectoryPath(Path lockFile) {
        return lockFile.resolveSibling(lockFile.getFileName().toString().replace(LOCK_SUFFIX, ""));
    }
}
