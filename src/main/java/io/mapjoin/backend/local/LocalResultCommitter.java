package io.mapjoin.backend.local;

import io.mapjoin.engine.storage.HadoopStorage;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.commit.OutputDirectoryValidator;
import io.mapjoin.execution.commit.ResultCommitter;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.LockFile;
import io.mapjoin.util.Permissions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.IOUtils;
import org.slf4j.LoggerFactory;

/**
 * Commits a result to a local output directory. A hidden sibling work directory, whose name is derived from the output
 * directory's name, contains a lock that the operating system releases when the process exits. The lock prevents
 * concurrent runs on one output directory and lets a later run detect the files of a killed run.
 */
final class LocalResultCommitter implements ResultCommitter {
    private final JobSpec spec;
    private final IOSupplier<FileSystem> fileSystemSupplier;
    private final Path outputDirectory;
    private final Path workDirectory;
    private final LockFile lock;

    private LocalResultCommitter(JobSpec spec, IOSupplier<FileSystem> fileSystemSupplier) throws IOException {
        this.spec = spec;
        this.fileSystemSupplier = fileSystemSupplier;
        Path absolutePath = Path.of(spec.outputDirectory()).toAbsolutePath();
        outputDirectory = Files.exists(absolutePath) ? absolutePath.toRealPath() : absolutePath.normalize();
        CRC32 nameChecksum = new CRC32();
        nameChecksum.update(outputDirectory.getFileName().toString().getBytes(StandardCharsets.UTF_8));
        workDirectory = outputDirectory.resolveSibling(".mapjoin-" + Long.toHexString(nameChecksum.getValue()));
        validateOutputReplaceable();
        lock = acquireLock();
    }

    /**
     * Validates and locks the output directory of {@code spec}. {@code fileSystemSupplier} is called lazily, so that
     * this method does not wait for Hadoop to load.
     */
    public static LocalResultCommitter reserveOutputDirectory(JobSpec spec, IOSupplier<FileSystem> fileSystemSupplier) {
        try {
            OutputDirectoryValidator.validateOutput(spec, new LocalStorage());
            LocalResultCommitter committer = new LocalResultCommitter(spec, fileSystemSupplier);
            try {
                committer.cleanUp();
                OutputDirectoryValidator.validateOutput(spec, new LocalStorage());
            } catch (IOException | MapJoinException e) {
                committer.close();
                throw e;
            }
            return committer;
        } catch (IOException | InvalidPathException e) {
            throw OutputDirectoryValidator.createValidationError(
                    "job.outputUnwritable", spec.outputDirectory(), ExceptionMessages.describeCause(e));
        }
    }

    /** Fails early if the final rename would fail, or would delete the working directory of the user's shell. */
    private void validateOutputReplaceable() throws IOException {
        Path parentDirectory = outputDirectory.resolveSibling(".").normalize();
        if (Files.exists(outputDirectory)) {
            if (Files.isSameFile(outputDirectory, Path.of(".")) || isMountPoint(parentDirectory)) {
                throw OutputDirectoryValidator.createValidationError(
                        "local.outputNotReplaceable", spec.outputDirectory());
            }
            if (!Files.isWritable(outputDirectory)) {
                throw new AccessDeniedException(outputDirectory.toString());
            }
        } else if (!Files.isDirectory(parentDirectory)) {
            Files.createDirectories(parentDirectory);
        }
    }

    private boolean isMountPoint(Path parentDirectory) throws IOException {
        return Permissions.IS_POSIX
                && !Files.getAttribute(outputDirectory, "unix:dev")
                        .equals(Files.getAttribute(parentDirectory, "unix:dev"));
    }

    private LockFile acquireLock() throws IOException {
        try {
            Permissions.createPrivateDirectory(workDirectory);
        } catch (FileAlreadyExistsException e) {
            LoggerFactory.getLogger(LocalResultCommitter.class)
                    .info("Work directory {} already exists; it belongs to an active or killed run", workDirectory);
        } catch (AccessDeniedException e) {
            // The error names the parent because the user does not know the work directory.
            throw new AccessDeniedException(String.valueOf(workDirectory.getParent()));
        }
        try {
            return LockFile.tryAcquire(workDirectory.resolve("lock")).orElseThrow(this::createOutputLockedError);
        } catch (NoSuchFileException e) {
            throw createOutputLockedError();
        }
    }

    private MapJoinException createOutputLockedError() {
        return OutputDirectoryValidator.createValidationError("job.outputLocked", spec.outputDirectory());
    }

    /**
     * Restores the previous result if it was moved but not replaced, then deletes the remaining staged and backup
     * directories.
     */
    private void cleanUp() throws IOException {
        if (Files.exists(workDirectory.resolve("old")) && !Files.exists(outputDirectory)) {
            Files.move(workDirectory.resolve("old"), outputDirectory, StandardCopyOption.ATOMIC_MOVE);
        }
        if (Files.exists(workDirectory.resolve("old"))) {
            // The backup is renamed before deletion, so that a partially deleted result is never restored.
            FileUtils.deleteDirectory(workDirectory.resolve("gone").toFile());
            Files.move(workDirectory.resolve("old"), workDirectory.resolve("gone"), StandardCopyOption.ATOMIC_MOVE);
        }
        FileUtils.deleteDirectory(workDirectory.resolve("gone").toFile());
        FileUtils.deleteDirectory(workDirectory.resolve("new").toFile());
    }

    @Override
    public FileSystem getFileSystem() throws IOException {
        return fileSystemSupplier.get();
    }

    @Override
    public org.apache.hadoop.fs.Path getStagingDirectory() {
        return HadoopStorage.toHadoopPath(workDirectory.resolve("new").toString());
    }

    @Override
    public void commitResult() throws IOException {
        // The user may have added files to the output directory during the run.
        OutputDirectoryValidator.validateOutput(spec, new LocalStorage());
        deleteTaskFiles();
        boolean replacesResult = Files.exists(outputDirectory.resolve(ResultFileNames.REPORT));
        if (replacesResult) {
            syncRecursively(workDirectory.resolve("new"));
        }
        if (Files.exists(outputDirectory)) {
            // The new result keeps the permissions of the existing output directory.
            Permissions.copyPermissions(outputDirectory, workDirectory.resolve("new"));
            Files.move(outputDirectory, workDirectory.resolve("old"), StandardCopyOption.ATOMIC_MOVE);
        }
        Files.move(workDirectory.resolve("new"), outputDirectory, StandardCopyOption.ATOMIC_MOVE);
        if (replacesResult) {
            syncParentDirectory();
        }
    }

    /**
     * Syncs {@code directory} and everything under it, so that a power failure cannot lose the new result after the
     * previous one is deleted.
     */
    private static void syncRecursively(Path directory) throws IOException {
        try (Stream<Path> paths = Files.walk(directory)) {
            for (Path path : paths.toList()) {
                IOUtils.fsync(path.toFile());
            }
        }
    }

    /** Makes the renames durable before {@link #close} deletes the previous result. */
    private void syncParentDirectory() {
        try {
            IOUtils.fsync(outputDirectory.resolveSibling(".").toFile());
        } catch (IOException e) {
            // The result is committed, so a parent directory without read permission must not fail the run.
            LoggerFactory.getLogger(LocalResultCommitter.class)
                    .warn("Cannot sync the parent of {}", outputDirectory, e);
        }
    }

    @Override
    public void close() {
        try (lock) {
            cleanUp();
        } catch (IOException e) {
            LoggerFactory.getLogger(LocalResultCommitter.class)
                    .warn("Failed to clean up work directory {}; the next run will retry", workDirectory, e);
        }
        // The deletion fails, as intended, if another run has just locked the directory.
        workDirectory.toFile().delete();
    }
}
