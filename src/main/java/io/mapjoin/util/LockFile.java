package io.mapjoin.util;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * An exclusive file lock that marks files as in use. The operating system releases the lock when the process exits, so
 * an existing lock file that can be acquired was left by a killed process.
 */
public final class LockFile implements Closeable {
    /**
     * The paths that this process has locked. They must not be reopened: on Unix, closing any channel to a file
     * releases the process's lock on it.
     */
    private static final Set<Path> LOCKED_PATHS = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final List<FileChannel> channels = new ArrayList<>();

    private LockFile(Path file) {
        this.file = file;
    }

    /**
     * Creates {@code file} if necessary and locks it. Returns empty if this or another process has already locked it.
     */
    public static Optional<LockFile> tryAcquire(Path file) throws IOException {
        Path realPath = file.resolveSibling(".").toRealPath().resolve(file.getFileName());
        if (!LOCKED_PATHS.add(realPath)) {
            return Optional.empty();
        }
        LockFile lock = new LockFile(realPath);
        boolean isAcquired = false;
        try {
            isAcquired = lock.tryLock();
        } finally {
            if (!isAcquired) {
                lock.releaseLock();
            }
        }
        return isAcquired ? Optional.of(lock) : Optional.empty();
    }

    private boolean tryLock() throws IOException {
        channels.add(FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS));
        if (channels.get(0).tryLock() == null) {
            return false;
        }
        // The previous owner may have deleted the file in the meantime, and a lock on a deleted file provides no
        // exclusion. A second lock throws OverlappingFileLockException only if the path still refers to the locked
        // file.
        try {
            channels.add(FileChannel.open(file, WRITE, NOFOLLOW_LINKS));
            channels.get(1).tryLock();
            return false;
        } catch (NoSuchFileException e) {
            return false;
        } catch (OverlappingFileLockException e) {
            return true;
        }
    }

    /** Deletes the file and releases the lock. */
    @Override
    public void close() throws IOException {
        try {
            Files.deleteIfExists(file);
        } finally {
            releaseLock();
        }
    }

    private void releaseLock() throws IOException {
        for (FileChannel channel : channels) {
            channel.close();
        }
        LOCKED_PATHS.remove(file);
    }
}
