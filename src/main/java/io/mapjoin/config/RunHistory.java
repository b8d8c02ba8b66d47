package io.mapjoin.config;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.mapjoin.i18n.Message;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.TextRedactor;
import io.mapjoin.util.JsonFile;
import io.mapjoin.util.JsonStore;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The runs that were started from the GUI, newest first. */
public record RunHistory(@JsonProperty("runs") List<Run> runs) {
    public static final RunHistory EMPTY = new RunHistory(List.of());

    /** A job of format 2 has keys that a reader of format 1 would drop when it rewrites the file. */
    private static final int FORMAT_VERSION = 2;

    private static final int MAX_RUNS = 500;

    public RunHistory {
        runs = List.copyOf(runs);
    }

    /** The final status of a run. */
    public enum Status {
        DONE,
        FAILED,
        CANCELLED,
        /** The job continues on the cluster and can be resumed. */
        DETACHED
    }

    /**
     * One entry of the history.
     *
     * @param startedAtMillis the start time in milliseconds since the Unix epoch
     * @param errorMessage the error that was displayed to the user, or null if the run succeeded
     */
    public record Run(
            @JsonProperty("started") long startedAtMillis,
            @JsonProperty("millis") long durationMillis,
            @JsonProperty("job") JobSpec job,
            @JsonProperty("status") Status status,
            @JsonProperty("rows") RowCounts rowCounts,
            @JsonProperty("problem") @Nullable String errorMessage) {
        public Run {
            requireNonNull(job);
            requireNonNull(status);
            requireNonNull(rowCounts);
        }

        private Run toRedactedRun() {
            String redactedMessage = errorMessage == null ? null : TextRedactor.redactForStorage(errorMessage, job);
            return new Run(startedAtMillis, durationMillis, job.toReportSpec(), status, rowCounts, redactedMessage);
        }
    }

    public static JsonStore<RunHistory> createStore(Consumer<Message> onCorruptFile) {
        return new JsonStore<>(
                new JsonFile<>(
                        AppDirectories.getStateDirectory().resolve("history.json"), RunHistory.class, FORMAT_VERSION),
                EMPTY,
                onCorruptFile);
    }

    /** Returns a copy that starts with the redacted form of {@code run}. Existing entries are not modified. */
    public RunHistory withRun(Run run) {
        return new RunHistory(Stream.concat(Stream.of(run.toRedactedRun()), runs.stream())
                .limit(MAX_RUNS)
                .toList());
    }

    public RunHistory withoutRun(Run run) {
        return new RunHistory(
                runs.stream().filter(existingRun -> !existingRun.equals(run)).toList());
    }
}
