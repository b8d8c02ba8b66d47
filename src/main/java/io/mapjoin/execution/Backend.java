package io.mapjoin.execution;

import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.execution.commit.ResultCommitter;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.util.InterruptibleCallable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Counters;

/** The environment in which Hadoop runs a job: the local JVM or a cluster. Each run has its own instance. */
public interface Backend extends AutoCloseable {
    StorageClient getStorage();

    /** Reserves the job's output directory. Throws {@code MapJoinException} if the directory is invalid or in use. */
    ResultCommitter reserveOutputDirectory() throws IOException;

    /** Returns the read overrides that a resumed run recorded before it was detached. */
    default ReadOverrides getPersistedReadOverrides() {
        return ReadOverrides.NONE;
    }

    /**
     * Makes {@code sources} readable by the tasks of the next attempt and returns the staged sources in the same order.
     */
    default List<InputSource> stageSources(
            ResolvedInputs inputs, ReadOverrides readOverrides, List<InputSource> sources, Consumer<Progress> listener)
            throws IOException, InterruptedException {
        return sources;
    }

    /**
     * Returns the number of map tasks to run concurrently. Throws {@code MapJoinException} if the lookup table of
     * {@code lookupInput} exceeds the memory of a task.
     */
    int computeParallelism(LookupInput lookupInput);

    /**
     * Runs {@code job}, commits its output to {@code outputDirectory} and returns Hadoop's counters.
     *
     * @throws InputReadException if a task failed to read its input
     * @throws InterruptedException if the thread was interrupted; the job is stopped first
     */
    Counters runJob(PlannedJob job, Path outputDirectory, Consumer<Progress> listener)
            throws IOException, InterruptedException;

    /**
     * Returns the time in milliseconds that the job had been running before this run resumed it, or 0 for a new run.
     */
    default long getElapsedMillisBeforeResume() {
        return 0;
    }

    /** Returns whether the job remains on its cluster after this run ends, so that it can be resumed. */
    default boolean isDetached() {
        return false;
    }

    @Override
    void close();

    /**
     * Calls {@code operation}, which must be idempotent. A backend that uses a cluster repeats it during an outage, and
     * throws {@code MapJoinException} when the outage timeout elapses.
     */
    default <T> T callWithRetry(InterruptibleCallable<T> operation) throws IOException, InterruptedException {
        return operation.call();
    }

    /** Returns the report of a resumed run whose result is complete and only remains to be committed. */
    default Optional<Report> findUncommittedReport() {
        return Optional.empty();
    }

    /** Commits the staged result that {@code report} describes. */
    default void commitResult(ResultCommitter committer, Report report) throws IOException, InterruptedException {
        committer.commitResult();
    }
}
