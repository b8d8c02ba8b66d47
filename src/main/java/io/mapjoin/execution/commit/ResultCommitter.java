package io.mapjoin.execution.commit;

import io.mapjoin.engine.mapreduce.TaskOutputPaths;
import java.io.IOException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Reserves an output directory and commits a result to it atomically. The result is assembled in a hidden staging
 * directory next to the output directory.
 */
public interface ResultCommitter extends AutoCloseable {
    FileSystem getFileSystem() throws IOException;

    /** Returns the staging directory, which the job creates. */
    Path getStagingDirectory();

    /** Deletes the statistics and error files of the tasks, which are not part of the result. */
    default void deleteTaskFiles() throws IOException {
        getFileSystem().delete(new Path(getStagingDirectory(), TaskOutputPaths.TASK_DATA_DIRECTORY), true);
        getFileSystem().delete(new Path(getStagingDirectory(), TaskOutputPaths.ERROR_DIRECTORY), true);
    }

    /**
     * Deletes the task files and renames the staging directory to the output directory, replacing any previous result.
     */
    void commitResult() throws IOException;

    /** Deletes uncommitted files and releases the output directory. */
    @Override
    void close();
}
