package io.mapjoin.util;

import io.mapjoin.error.MapJoinException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.function.IORunnable;
import org.slf4j.LoggerFactory;

/**
 * Replaces a local file atomically. A reader sees either the old or the new content, even after a power failure. The
 * new content is written in a hidden, owner-only {@link TempDirectory} beside the file, so it is private regardless of
 * the mode that a library creates it with, and the next write in that directory deletes it if the process is killed.
 */
public final class AtomicFileWriter {
    private static final String TEMP_DIRECTORY_PREFIX = ".mapjoin-write-";

    private AtomicFileWriter() {}

    /**
     * Calls {@code writer} with the path of an empty temporary file, and then renames that file to {@code file}. An
     * existing {@code file} keeps its mode, and is unchanged if {@code writer} throws.
     */
    public static void writeFile(Path file, IOConsumer<Path> writer) throws IOException {
        Path parentDirectory = file.toAbsolutePath().resolveSibling(".");
        try (TempDirectory tempDirectory = createTempDirectory(parentDirectory)) {
            Path tempFile = Files.createFile(tempDirectory.getPath().resolve("content"));
            // The JVM can exit while a daemon thread is executing this method. It deletes the files in reverse order.
            for (Path path : List.of(Path.of(tempDirectory.getPath() + ".lock"), tempDirectory.getPath(), tempFile)) {
                path.toFile().deleteOnExit();
            }
            writer.accept(tempFile);
            // FileChannel.force() would fail on an interrupted thread, which must still be able to save its state.
            try (RandomAccessFile openFile = new RandomAccessFile(tempFile.toFile(), "rw")) {
                if (Permissions.IS_POSIX && Files.exists(file)) {
                    copyOwnershipAndMode(file, tempFile);
                }
                openFile.getFD().sync();
            }
            Files.move(tempFile, file, StandardCopyOption.ATOMIC_MOVE);
        }
        runIfPermitted(() -> {
            try (FileChannel directoryChannel = FileChannel.open(parentDirectory)) {
                directoryChannel.force(true);
            }
        });
    }

    private static TempDirectory createTempDirectory(Path parentDirectory) throws IOException {
        try {
            return new TempDirectory(parentDirectory, TEMP_DIRECTORY_PREFIX);
        } catch (MapJoinException e) {
            // The cause is rethrown because the message refers to the system's temporary directory.
            throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
        }
    }

    private static void copyOwnershipAndMode(Path source, Path target) throws IOException {
        PosixFileAttributes sourceAttributes = Files.readAttributes(source, PosixFileAttributes.class);
        PosixFileAttributeView targetView = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        runIfPermitted(() -> targetView.setGroup(sourceAttributes.group()));
        runIfPermitted(() -> targetView.setOwner(sourceAttributes.owner()));
        PosixFileAttributes targetAttributes = targetView.readAttributes();
        Set<PosixFilePermission> permissions = new HashSet<>(sourceAttributes.permissions());
        if (!targetAttributes.group().equals(sourceAttributes.group())) {
            // Another group must not gain access that all other users lack.
            if (!permissions.contains(PosixFilePermission.OTHERS_READ)) {
                permissions.remove(PosixFilePermission.GROUP_READ);
            }
            if (!permissions.contains(PosixFilePermission.OTHERS_WRITE)) {
                permissions.remove(PosixFilePermission.GROUP_WRITE);
            }
        }
        // USB drives and network shares may not support permission changes.
        if (!permissions.equals(targetAttributes.permissions())) {
            targetView.setPermissions(permissions);
        }
    }

    /**
     * Runs an operation that needs privileges or that some file systems lack: a change of owner or a directory sync.
     */
    private static void runIfPermitted(IORunnable operation) {
        try {
            operation.run();
        } catch (IOException e) {
            LoggerFactory.getLogger(AtomicFileWriter.class).debug("Skipped an optional file operation", e);
        }
    }
}
