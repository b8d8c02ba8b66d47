package io.mapjoin.backend.local;

import io.mapjoin.util.Permissions;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * A local file system based on {@code java.nio}. Hadoop's own implementation forks a process to read or change
 * permissions, and requires winutils on Windows.
 */
public class NioFileSystem extends RawLocalFileSystem {
    private static final long BLOCK_BYTES = 32 << 20;

    /**
     * The implementation for {@code fs.file.impl}. It neither writes nor verifies {@code .crc} files, because a stale
     * checksum would fail the job.
     */
    public static final class Local extends LocalFileSystem {
        public Local() {
            super(new NioFileSystem());
        }

        @Override
        public FSDataInputStream open(Path file, int bufferBytes) throws IOException {
            return getRaw().open(file, bufferBytes);
        }

        @Override
        public FSDataOutputStream create(
                Path file,
                FsPermission permission,
                boolean overwrite,
                int bufferBytes,
                short replication,
                long blockBytes,
                Progressable progress)
                throws IOException {
            return getRaw().create(file, permission, overwrite, bufferBytes, replication, blockBytes, progress);
        }

        @Override
        public FileStatus[] listStatus(Path directory) throws IOException {
            return getRaw().listStatus(directory);
        }
    }

    /** The implementation for {@code fs.AbstractFileSystem.file.impl}, which the distributed cache uses. */
    public static final class Context extends DelegateToFileSystem {
        Context(URI uri, Configuration configuration) throws IOException, URISyntaxException {
            super(uri, new NioFileSystem(), configuration, "file", false);
        }

        @Override
        public boolean isValidName(String name) {
            return true;
        }
    }

    /**
     * Opens {@code path}. The shuffle requests a spill index by its percent-encoded path, which must be decoded if the
     * real path contains a space.
     */
    @Override
    public FSDataInputStream open(Path path, int bufferBytes) throws IOException {
        boolean isPercentEncoded = path.getName().endsWith(".out.index") && !exists(path);
        return super.open(
                isPercentEncoded ? new Path(URI.create(path.toUri().getPath()).getPath()) : path, bufferBytes);
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
        try {
            java.nio.file.Path file = pathToFile(path).toPath();
            BasicFileAttributes attributes = Permissions.IS_POSIX
                    ? Files.readAttributes(file, PosixFileAttributes.class)
                    : Files.readAttributes(file, BasicFileAttributes.class);
            // Hadoop requires its staging directory to be owned by the user and to have mode 0700. Reporting these
            // values is safe because it is inside the run's owner-only temporary directory.
            FsPermission permission = attributes instanceof PosixFileAttributes posixAttributes
                    ? FsPermission.valueOf("-" + PosixFilePermissions.toString(posixAttributes.permissions()))
                    : new FsPermission((short) 0700);
            String owner = org.apache.hadoop.security.UserGroupInformation.getCurrentUser()
                    .getShortUserName();
            return new FileStatus(
                    attributes.size(),
                    attributes.isDirectory(),
                    1,
                    BLOCK_BYTES,
                    attributes.lastModifiedTime().toMillis(),
                    0,
                    permission,
                    owner,
                    owner,
                    makeQualified(path));
        } catch (FileSystemException e) {
            throw (FileNotFoundException) new FileNotFoundException(e.getMessage()).initCause(e);
        }
    }

    @Override
    public FileStatus getFileLinkStatus(Path path) throws IOException {
        return getFileStatus(path);
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
        FileStatus status = getFileStatus(path);
        if (!status.isDirectory()) {
            return new FileStatus[] {status};
        }
        List<FileStatus> entries = new ArrayList<>();
        try (DirectoryStream<java.nio.file.Path> children =
                Files.newDirectoryStream(pathToFile(path).toPath())) {
            for (java.nio.file.Path child : children) {
                entries.add(getFileStatus(
                        new Path(path, new Path(null, null, child.getFileName().toString()))));
            }
        }
        return entries.toArray(new FileStatus[0]);
    }

    /** Applies {@code permission} only if it is owner-only. Other files keep the mode that results from the umask. */
    @Override
    public void setPermission(Path path, FsPermission permission) throws IOException {
        if (Permissions.IS_POSIX && (permission.toShort() & 077) == 0) {
            Files.setPosixFilePermissions(
                    pathToFile(path).toPath(),
                    PosixFilePermissions.fromString(permission.getUserAction().SYMBOL + "------"));
        }
    }

    @Override
    protected boolean mkOneDirWithMode(Path path, File directory, @Nullable FsPermission permission)
            throws IOException {
        try {
            Files.createDirectory(directory.toPath());
        } catch (FileAlreadyExistsException e) {
            return false;
        }
        if (permission != null) {
            setPermission(path, permission);
        }
        return true;
    }

    @Override
    protected OutputStream createOutputStreamWithMode(Path path, boolean append, FsPermission permission)
            throws IOException {
        java.nio.file.Path file = pathToFile(path).toPath();
        OutputStream out = Files.newOutputStream(
                file,
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE,
                append ? StandardOpenOption.APPEND : StandardOpenOption.TRUNCATE_EXISTING);
        return new ProxyOutputStream(out) {
            /** Adds the file path, because the operating system's error does not identify the full disk. */
            @Override
            protected void handleIOException(IOException e) throws IOException {
                throw (IOException) new FileSystemException(file.toString()).initCause(e);
            }
        };
    }
}
