package io.mapjoin.engine.mapreduce;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.util.Base64;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** The paths of the files that tasks write in the job's output directory. */
public final class TaskOutputPaths {
    /** The directory for files that only the client reads. The client deletes it afterwards. */
    public static final String TASK_DATA_DIRECTORY = "_tasks";
    /**
     * The directory with one {@link InputReadException} per attempt that threw one. These files are written
     * immediately, not on commit.
     */
    public static final String ERROR_DIRECTORY = "_problems";

    private static final String OUTPUT_DIRECTORY_PROPERTY = "mapjoin.output.base64";

    private TaskOutputPaths() {}

    /** Stores {@code outputDirectory} in Base64, because Hadoop expands ${...} in configuration values. */
    public static void setOutputDirectory(Configuration configuration, Path outputDirectory) {
        configuration.set(
                OUTPUT_DIRECTORY_PROPERTY,
                Base64.getEncoder()
                        .encodeToString(outputDirectory.toUri().toString().getBytes(UTF_8)));
    }

    static Path getOutputDirectory(Configuration configuration) {
        return new Path(URI.create(
                new String(Base64.getDecoder().decode(configuration.get(OUTPUT_DIRECTORY_PROPERTY)), UTF_8)));
    }

    /** Returns the name of a part file. Name order equals row order for up to 100,000 parts. */
    public static String getPartName(boolean isSorted, int ordinal, PartFormat format) {
        return (isSorted ? "part-r-" : "part-m-")
                + Integer.toString(100_000 + ordinal).substring(1)
                + format.fileExtension;
    }

    /** Returns the relative path of the {@link PartIndex} for {@code partName}. */
    public static String getIndexPath(String partName) {
        return TASK_DATA_DIRECTORY + "/index-" + partName;
    }

    /** Returns the relative path of the {@link MapTaskStats} of a split. */
    public static String getStatsPath(int splitOrdinal) {
        return TASK_DATA_DIRECTORY + "/tally-" + splitOrdinal;
    }

    /**
     * Returns the relative path of the rejected rows of a split. The file has one line per row, in input order, with
     * the tab-separated fields line number, reason, actual, expected and text.
     */
    public static String getRejectedRowsPath(int splitOrdinal) {
        return TASK_DATA_DIRECTORY + "/rejects-" + splitOrdinal;
    }

    /**
     * Resolves {@code name} against the directory of the task attempt, whose files Hadoop moves to the output directory
     * on commit.
     */
    static Path resolveAttemptPath(TaskAttemptContext context, String name) {
        return new Path(
                FileOutputCommitter.getTaskAttemptPath(context, getOutputDirectory(context.getConfiguration())), name);
    }
}
