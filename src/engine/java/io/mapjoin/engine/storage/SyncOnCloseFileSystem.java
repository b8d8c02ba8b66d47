package io.mapjoin.engine.storage;

import java.io.IOException;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * Creates HDFS files whose blocks the DataNodes sync to disk when they close them. By default, a closed block may still
 * be only in the page cache, and a power failure could lose a result that has already replaced the previous one.
 */
public final class SyncOnCloseFileSystem extends FilterFileSystem {
    /** The job property that makes the tasks sync their part files. */
    public static final String ENABLED_PROPERTY = "mapjoin.output.sync";

    private SyncOnCloseFileSystem(FileSystem fileSystem) {
        super(fileSystem);
    }

    public static FileSystem wrapIfEnabled(FileSystem fileSystem, Configuration configuration) {
        return wrapIfEnabled(fileSystem, configuration.getBoolean(ENABLED_PROPERTY, false));
    }

    /** Wraps {@code fileSystem} if it is HDFS and {@code enabled} is true. Other file systems lack the flag. */
    public static FileSystem wrapIfEnabled(FileSystem fileSystem, boolean enabled) {
        return enabled && "hdfs".equals(fileSystem.getUri().getScheme())
                ? new SyncOnCloseFileSystem(fileSystem)
                : fileSystem;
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
        EnumSet<CreateFlag> flags = EnumSet.of(CreateFlag.CREATE, CreateFlag.SYNC_BLOCK);
        if (overwrite) {
            flags.add(CreateFlag.OVERWRITE);
        }
        return fs.create(file, permission, flags, bufferBytes, replication, blockBytes, progress);
    }
}
