package io.mapjoin.engine.storage;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Accesses files on any Hadoop file system and on the local file system. */
public final class HadoopStorage implements StorageClient {
    private final StorageClient localStorage = new LocalStorage();
    private final FileSystemProvider fileSystemProvider;

    /** Opens the file system of a remote path. */
    public interface FileSystemProvider {
        FileSystem getFileSystem(Path path) throws IOException;
    }

    public HadoopStorage(Configuration configuration) {
        this(path -> path.getFileSystem(configuration));
    }

    public HadoopStorage(FileSystemProvider fileSystemProvider) {
        this.fileSystemProvider = fileSystemProvider;
    }

    /** Converts {@code location} to a Hadoop path. */
    public static Path toHadoopPath(String location) {
        return StorageClient.isRemote(location)
                ? new Path(location)
                : new Path(new File(location).getAbsoluteFile().toURI());
    }

    @Override
    public FileEntry getFileEntry(String location) throws IOException {
        return StorageClient.isRemote(location)
                ? toFileEntry(resolveFileSystem(location).getFileStatus(toHadoopPath(location)))
                : localStorage.getFileEntry(location);
    }

    @Override
    public List<FileEntry> listDirectory(String directory) throws IOException {
        if (!StorageClient.isRemote(directory)) {
            return localStorage.listDirectory(directory);
        }
        return Arrays.stream(resolveFileSystem(directory).listStatus(toHadoopPath(directory)))
                .map(HadoopStorage::toFileEntry)
                .collect(Collectors.toList());
    }

    @Override
    public InputStream openStream(String location, long offset) throws IOException {
        if (!StorageClient.isRemote(location)) {
            return localStorage.openStream(location, offset);
        }
        FSDataInputStream in = resolveFileSystem(location).open(toHadoopPath(location));
        try {
            in.seek(offset);
        } catch (IOException e) {
            in.close();
            throw e;
        }
        return in;
    }

    @Override
    public String[] getBlockHosts(String location, long offset) throws IOException {
        if (!StorageClient.isRemote(location)) {
            return localStorage.getBlockHosts(location, offset);
        }
        BlockLocation[] blocks = resolveFileSystem(location).getFileBlockLocations(toHadoopPath(location), offset, 1);
        return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
    }

    private FileSystem resolveFileSystem(String location) throws IOException {
        return fileSystemProvider.getFileSystem(toHadoopPath(location));
    }

    private static FileEntry toFileEntry(FileStatus status) {
        Path path = status.getPath();
        FileEntry.Kind kind = status.isDirectory() ? FileEntry.Kind.DIRECTORY : FileEntry.Kind.FILE;
        return new FileEntry(path.toString(), path.getName(), kind, status.getLen(), status.getModificationTime());
    }
}
