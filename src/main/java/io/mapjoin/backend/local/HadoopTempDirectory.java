package io.mapjoin.backend.local;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.util.Permissions;
import io.mapjoin.util.TempDirectory;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.util.DiskChecker;
import org.jspecify.annotations.Nullable;

/**
 * The temporary directory of a run, under a path that is safe in a Hadoop configuration. Hadoop splits values at commas
 * and expands ${...}, so a path that contains either is accessed through a symbolic link under {@code /tmp}.
 */
final class HadoopTempDirectory implements AutoCloseable {
    private final Path tempDirectory;
    private final @Nullable TempDirectory linkDirectory;
    private final Path path;

    HadoopTempDirectory(Path tempDirectory) throws IOException {
        this.tempDirectory = tempDirectory;
        if (!tempDirectory.toString().contains(",") && !tempDirectory.toString().contains("${")) {
            linkDirectory = null;
            path = tempDirectory;
        } else if (Permissions.IS_POSIX) {
            linkDirectory = new TempDirectory(Path.of("/tmp"));
            path = Files.createSymbolicLink(linkDirectory.getPath().resolve("link"), tempDirectory);
        } else {
            throw MapJoinException.invalidJob("local.tempName", getParentPath());
        }
    }

    Path getPath() {
        return path;
    }

    /**
     * Throws a {@code MapJoinException} that names the temporary directory if {@code failure} was caused by a write to
     * it. The directory is often on a different disk than the output.
     */
    void throwIfTempDirectoryError(Throwable failure) {
        for (Throwable cause : ExceptionUtils.getThrowableList(failure)) {
            if (cause instanceof DiskChecker.DiskErrorException) {
                throw MapJoinException.failed(
                        failure, "local.tempFailed", getParentPath(), Message.of("local.noSpaceToSort"));
            }
            if (cause instanceof FileSystemException fileSystemException
                    && String.valueOf(fileSystemException.getFile()).startsWith(path.toString())) {
                throw MapJoinException.failed(
                        failure, "local.tempFailed", getParentPath(), ExceptionMessages.describeCause(failure));
            }
        }
    }

    private String getParentPath() {
        return String.valueOf(tempDirectory.getParent());
    }

    @Override
    public void close() {
        if (linkDirectory != null) {
            linkDirectory.close();
        }
    }
}
