package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.storage.SyncOnCloseFileSystem;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSError;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskType;
import org.jspecify.annotations.Nullable;

/**
 * The part file of a task attempt. It is created on the first write, because a mapper sets its ordinal after Hadoop has
 * created the record writer. A failed write stops the job's other tasks.
 */
final class PartFile extends OutputStream {
    /**
     * The property that a mapper sets to the ordinal of its split before it writes. The part file of a reducer uses the
     * task id instead.
     */
    static final String ORDINAL_PROPERTY = "mapjoin.part.ordinal";

    private final TaskAttemptContext context;
    private final PartFormat format;
    private final SharedJobState state;
    private @Nullable OutputStream out;

    PartFile(TaskAttemptContext context, PartFormat format) {
        this.context = context;
        this.format = format;
        state = SharedJobState.of(context.getConfiguration());
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) throws IOException {
        state.throwIfStopped();
        try {
            if (out == null) {
                Path path = TaskOutputPaths.resolveAttemptPath(context, getName());
                Configuration configuration = context.getConfiguration();
                out = SyncOnCloseFileSystem.wrapIfEnabled(path.getFileSystem(configuration), configuration)
                        .create(path);
            }
            out.write(data, offset, length);
        } catch (IOException | FSError e) {
            state.stopTasks(e);
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        OutputStream openStream = out;
        out = null;
        if (openStream != null) {
            openStream.close();
        }
    }

    void writeIndex(PartIndex index) throws IOException {
        Path path = TaskOutputPaths.resolveAttemptPath(context, TaskOutputPaths.getIndexPath(getName()));
        TaskFileFormat.PART_INDEX.writeFile(path.getFileSystem(context.getConfiguration()), path, index);
    }

    private String getName() {
        boolean isSorted = context.getTaskAttemptID().getTaskType() == TaskType.REDUCE;
        int taskId = context.getTaskAttemptID().getTaskID().getId();
        return TaskOutputPaths.getPartName(
                isSorted, isSorted ? taskId : context.getConfiguration().getInt(ORDINAL_PROPERTY, taskId), format);
    }
}
