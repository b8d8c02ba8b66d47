package io.mapjoin.execution;

import io.mapjoin.engine.mapreduce.JoinCounter;
import io.mapjoin.execution.plan.PlannedJob;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.metadata.RowCounts;
import java.util.Locale;
import java.util.function.ToLongFunction;
import org.apache.hadoop.mapreduce.Counters;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of the progress of a run.
 *
 * @param processedBytes the stored input bytes that have been read, or the bytes transferred in a transfer phase
 * @param totalBytes the total for {@code processedBytes}, or 0 if it is unknown
 * @param application the YARN application, or null if the job is not on a cluster
 */
public record Progress(
        Phase phase,
        long processedBytes,
        long totalBytes,
        RowCounts rowCounts,
        @Nullable Application application) {
    /** The phases of a run, in order. A cluster run can enter {@code RECONNECTING} between any two phases. */
    public enum Phase {
        READING_INPUT,
        UPLOADING,
        STARTING,
        WAITING,
        JOINING,
        SORTING,
        DOWNLOADING,
        FINISHING,
        RECONNECTING;

        public Message toMessage() {
            return Message.of("job.phase." + name().toLowerCase(Locale.ROOT));
        }
    }

    /**
     * The status of a job's YARN application.
     *
     * @param runId the id that {@code ExecutionFactory.resumeExecution} accepts
     * @param diagnostics YARN's diagnostics, such as the reason why the job is waiting; may be empty
     * @param trackingUrl the tracking URL, or an empty string until YARN assigns one
     */
    public record Application(String runId, String id, String state, String diagnostics, String trackingUrl) {}

    public Progress(Phase phase, long processedBytes, long totalBytes, RowCounts rowCounts) {
        this(phase, processedBytes, totalBytes, rowCounts, null);
    }

    public static Progress fromCounters(PlannedJob job, Counters counters) {
        ToLongFunction<JoinCounter> counterValue =
                counter -> counters.findCounter(counter).getValue();
        long processedBytes = counterValue.applyAsLong(JoinCounter.BYTES_READ);
        RowCounts rowCounts = new RowCounts(
                counterValue.applyAsLong(JoinCounter.ROWS_READ),
                counterValue.applyAsLong(JoinCounter.ROWS_MATCHED),
                counterValue.applyAsLong(JoinCounter.ROWS_MATCHED_LOOSELY),
                counterValue.applyAsLong(JoinCounter.ROWS_UNMATCHED),
                counterValue.applyAsLong(JoinCounter.ROWS_REJECTED),
                counterValue.applyAsLong(JoinCounter.ROWS_WRITTEN),
                counterValue.applyAsLong(JoinCounter.ROWS_FILTERED),
                0);
        long totalBytes = job.getInputBytes();
        return new Progress(
                job.reducerCount() > 0 && processedBytes >= totalBytes ? Phase.SORTING : Phase.JOINING,
                processedBytes,
                totalBytes,
                rowCounts);
    }

    public static Progress of(Phase phase) {
        return new Progress(phase, 0, 0, RowCounts.ZERO);
    }

    public Progress withApplication(@Nullable Application newApplication) {
        return new Progress(phase, processedBytes, totalBytes, rowCounts, newApplication);
    }
}
