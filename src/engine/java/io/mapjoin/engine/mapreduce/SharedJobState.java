package io.mapjoin.engine.mapreduce;

import io.mapjoin.engine.schema.Schema;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.jspecify.annotations.Nullable;

/**
 * The state that the tasks of one job share within a JVM, including the plan, which is loaded once from the distributed
 * cache. In local mode the client runs in the same JVM and uses this class to stop the tasks and to get the cause of a
 * failure; Hadoop supports neither.
 */
public final class SharedJobState {
    /** The file name of the plan in the distributed cache. */
    public static final String PLAN_FILE = "mapjoin-plan";

    private static final String RUN_ID_PROPERTY = "mapjoin.run.id";
    private static final ConcurrentMap<String, SharedJobState> STATES_BY_RUN_ID = new ConcurrentHashMap<>();

    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private volatile List<InputSplit> splits = Collections.emptyList();
    private @Nullable JoinPlan plan;

    private SharedJobState() {}

    /**
     * Stores a new run id in {@code configuration} and returns the state for it. The client must call
     * {@link #unregisterRun} afterwards.
     */
    public static SharedJobState registerRun(Configuration configuration, List<JoinSplit> splits) {
        configuration.set(
                RUN_ID_PROPERTY, Long.toHexString(ThreadLocalRandom.current().nextLong()));
        SharedJobState state = of(configuration);
        state.splits = new ArrayList<>(splits);
        return state;
    }

    static SharedJobState of(Configuration configuration) {
        return STATES_BY_RUN_ID.computeIfAbsent(configuration.get(RUN_ID_PROPERTY), id -> new SharedJobState());
    }

    public void unregisterRun() {
        STATES_BY_RUN_ID.values().remove(this);
    }

    /** Makes every task of the job in this JVM stop at its next block. Only the first {@code cause} is retained. */
    public void stopTasks(Throwable cause) {
        failure.compareAndSet(null, cause);
    }

    public @Nullable Throwable getFailure() {
        return failure.get();
    }

    void throwIfStopped() throws InterruptedIOException {
        if (failure.get() != null) {
            throw new InterruptedIOException("Task interrupted because the job was cancelled or another task failed");
        }
    }

    List<InputSplit> getSplits() {
        return splits;
    }

    synchronized JoinPlan getPlan(Configuration configuration) throws IOException {
        if (plan == null) {
            plan = TaskFileFormat.PLAN.readStream(Files.newInputStream(findCachedPlanFile(configuration)), PLAN_FILE);
        }
        return plan;
    }

    /** Returns {@link JoinPlan#parquetSchema} without loading the remainder of the plan. */
    synchronized @Nullable Schema readParquetSchema(Configuration configuration) throws IOException {
        return plan != null
                ? plan.parquetSchema
                : TaskFileFormat.PLAN
                        .readStream(
                                Files.newInputStream(findCachedPlanFile(configuration)),
                                PLAN_FILE,
                                JoinPlan::readParquetSchema)
                        .orElse(null);
    }

    private static java.nio.file.Path findCachedPlanFile(Configuration configuration) throws IOException {
        if (!MRConfig.LOCAL_FRAMEWORK_NAME.equals(configuration.get(MRConfig.FRAMEWORK_NAME))) {
            // YARN links the file into the working directory of the container.
            return Paths.get(PLAN_FILE);
        }
        for (String localizedFile : configuration.getStrings(MRJobConfig.CACHE_LOCALFILES, "")) {
            if (localizedFile.endsWith(Path.SEPARATOR + PLAN_FILE)) {
                return new File(URI.create(localizedFile)).toPath();
            }
        }
        throw new FileNotFoundException(PLAN_FILE + " is not in the distributed cache");
    }
}
