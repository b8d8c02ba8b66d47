package io.mapjoin.util;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;

/**
 * Sets POSIX directory permissions. On Windows, a directory inherits its ACL and the temporary directory is per user.
 */
public final class Permissions {
    public static final boolean IS_POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private Permissions() {}

    /** Creates {@code directory} with owner-only permissions. Fails if the path exists. */
    public static Path createPrivateDirectory(Path directory) throws IOException {
        return IS_POSIX
                ? Files.createDirectory(
                        directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectory(directory);
    }

    /**
     * Copies the permissions of {@code source} to {@code target} only if they differ, because USB drives and network
     * shares may not support permission changes.
     */
    public static void copyPermissions(Path source, Path target) throws IOException {
        if (IS_POSIX) {
            PosixFileAttributes sourceAttributes = Files.readAttributes(source, PosixFileAttributes.class);
            PosixFileAttributeView targetView = Files.getFileAttributeView(target, PosixFileAttributeView.class);
            if (!targetView.readAttributes().permissions().equals(sourceAttributes.permissions())) {
                targetView.setPermissions(sourceAttributes.permissions());
            }
        }
    }
}
