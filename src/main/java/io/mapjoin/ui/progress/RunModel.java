package io.mapjoin.ui.progress;

import static java.util.Objects.requireNonNull;

import io.mapjoin.config.RunHistory;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.execution.Progress;
import io.mapjoin.spec.CommandLineFormatter;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.TextRedactor;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.model.WorkerService;
import io.mapjoin.util.JsonStore;
import io.mapjoin.worker.WorkerRun;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The view model of the GUI's single active run, from its start to its history entry. It must be used on the FX thread.
 */
public final class RunModel {
    private static final int MAX_LOG_LINES = 2000;
    private static final int MAX_LINE_LENGTH = 500;
    /** The delay before the progress page appears. A shorter run opens its result directly. */
    private static final Duration PROGRESS_DISPLAY_DELAY = Duration.ofMillis(400);

    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    final ObjectProperty<Progress> progress = new SimpleObjectProperty<>(Progress.of(Progress.Phase.READING_INPUT));
    final ObjectProperty<Duration> elapsed = new SimpleObjectProperty<>(Duration.ZERO);
    final ObservableList<String> logLines = FXCollections.observableArrayList();

    private final ReadOnlyObjectWrapper<State> state = new ReadOnlyObjectWrapper<>(State.IDLE);
    private final BooleanBinding active = state.isNotEqualTo(State.IDLE).and(state.isNotEqualTo(State.FAILED));
    private final BooleanBinding progressVisible = Bindings.createBooleanBinding(
            () -> state.get() == State.RUNNING
                    ? elapsed.get().compareTo(PROGRESS_DISPLAY_DELAY) >= 0
                    : state.get() != State.IDLE,
            state,
            elapsed);
    final RunExportModel exportModel;

    private final TaskExecutor executor;
    private final InstantSource clock;
    private final WorkerService workerService;
    private final JsonStore<RunHistory> historyStore;
    private final StringBuilder logBuffer = new StringBuilder();
    private final NotificationModel notificationModel;
    private final BiConsumer<JobSpec, WorkerRun.Outcome> onCompleted;

    private @Nullable Attempt attempt;
    private @Nullable MapJoinException error;
    private ThroughputEstimator throughputEstimator = new ThroughputEstimator();

    /** The run state. It returns to {@code IDLE} after a run succeeds, is cancelled or is detached. */
    public enum State {
        IDLE,
        RUNNING,
        CANCELLING,
        DETACHING,
        FAILED
    }

    /**
     * A started run. Its progress and log output are buffered until the next poll, so that frequent updates cannot
     * block the FX thread.
     */
    private record Attempt(
            JobSpec job,
            WorkerService.RunHandle runHandle,
            Instant startTime,
            AtomicReference<Progress> latestProgress,
            Queue<String> logQueue) {}

    public RunModel(
            TaskExecutor executor,
            InstantSource clock,
            WorkerService workerService,
            JsonStore<RunHistory> historyStore,
            NotificationModel notificationModel,
            RunExportModel exportModel,
            BiConsumer<JobSpec, WorkerRun.Outcome> onCompleted) {
        this.executor = executor;
        this.clock = clock;
        this.workerService = workerService;
        this.historyStore = historyStore;
        this.notificationModel = notificationModel;
        this.exportModel = exportModel;
        this.onCompleted = onCompleted;
    }

    public ReadOnlyObjectProperty<State> stateProperty() {
        return state.getReadOnlyProperty();
    }

    public BooleanExpression activeProperty() {
        return active;
    }

    public BooleanExpression progressVisibleProperty() {
        return progressVisible;
    }

    /** Returns the job of the most recent run. */
    public JobSpec getJob() {
        return requireNonNull(attempt).job;
    }

    ThroughputEstimator getThroughputEstimator() {
        return throughputEstimator;
    }

    @Nullable
    MapJoinException getError() {
        return error;
    }

    /** Starts {@code job}, or resumes its cluster run {@code detachedRunId} if that is not null. */
    public void startRun(JobSpec job, @Nullable String detachedRunId, long heapBytes) {
        Attempt newAttempt = new Attempt(
                job,
                workerService.createRun(job, detachedRunId, heapBytes),
                clock.instant(),
                new AtomicReference<>(Progress.of(Progress.Phase.READING_INPUT)),
                new ConcurrentLinkedQueue<>());
        executor.executeTask(
                () -> newAttempt.runHandle.awaitOutcome(newAttempt.latestProgress::set, newAttempt.logQueue::add),
                this::handleCompletion,
                failure -> handleCompletion(WorkerRun.Outcome.failed(failure)));
        attempt = newAttempt;
        error = null;
        notificationModel.toastProperty().set("");
        throughputEstimator = new ThroughputEstimator();
        logLines.clear();
        logBuffer.setLength(0);
        pollWorker();
        state.set(State.RUNNING);
        schedulePoll(newAttempt);
    }

    private void schedulePoll(Attempt polledAttempt) {
        executor.runAfterDelay(POLL_INTERVAL, () -> {
            if (polledAttempt.equals(attempt) && active.get()) {
                pollWorker();
                schedulePoll(polledAttempt);
            }
        });
    }

    public void cancelRun() {
        if (exportModel.exportRunner.hasRunningTask()) {
            exportModel.cancelExport();
        } else if (state.get() == State.RUNNING) {
            state.set(State.CANCELLING);
            requireNonNull(attempt).runHandle.cancelRun();
        }
    }

    /** Stops monitoring the run. Its job continues on the cluster. */
    public void detachRun() {
        if (state.get() == State.RUNNING) {
            state.set(State.DETACHING);
            requireNonNull(attempt).runHandle.detachRun();
        }
    }

    public void dismissFailure() {
        if (state.get() == State.FAILED) {
            state.set(State.IDLE);
        }
    }

    /** Returns the error message, the equivalent command line and the log, for a support request. */
    String formatDiagnostics() {
        return String.join(
                "\n\n",
                error == null ? "" : TextRedactor.redactForStorage(UiText.of(error.getUserMessage()), getJob()),
                CommandLineFormatter.formatCommand(getJob(), CommandLineFormatter.Shell.getPlatformDefault()),
                TextRedactor.redactForStorage(String.join("\n", logLines), getJob()));
    }

    private void pollWorker() {
        Attempt currentAttempt = requireNonNull(attempt);
        Duration elapsedTime = Duration.between(currentAttempt.startTime, clock.instant());
        Progress currentProgress = requireNonNull(currentAttempt.latestProgress.get());
        throughputEstimator.recordProgress(currentProgress, elapsedTime);
        progress.set(currentProgress);
        elapsed.set(elapsedTime);
        for (String text = currentAttempt.logQueue.poll(); text != null; text = currentAttempt.logQueue.poll()) {
            logBuffer.append(text);
        }
        int lastLineEnd = logBuffer.lastIndexOf("\n") + 1;
        if (lastLineEnd > 0) {
            logLines.addAll(logBuffer
                    .substring(0, lastLineEnd)
                    .lines()
                    .map(line -> StringUtils.abbreviate(line, MAX_LINE_LENGTH))
                    .toList());
            logBuffer.delete(0, lastLineEnd);
            logLines.remove(0, Math.max(0, logLines.size() - MAX_LOG_LINES));
        }
    }

    private void handleCompletion(WorkerRun.Outcome outcome) {
        Attempt completedAttempt = requireNonNull(attempt);

        error = outcome.error();
        boolean failed = outcome.status() == RunHistory.Status.FAILED;
        if (failed) {
            pollWorker();
        }
        // A detached run is listed from its run record and is added to the history when it completes.
        if (outcome.status() != RunHistory.Status.DETACHED) {
            RunHistory.Run entry = new RunHistory.Run(
                    completedAttempt.startTime.toEpochMilli(),
                    Duration.between(completedAttempt.startTime, clock.instant())
                            .toMillis(),
                    completedAttempt.job,
                    outcome.status(),
                    outcome.rowCounts(),
                    failed && error != null ? UiText.of(error.getUserMessage()) : null);
            executor.executeWrite(
                    () -> historyStore.update(history -> history.withRun(entry)),
                    updatedHistory -> {},
                    notificationModel::showWarning);
        }
        Runnable finishRun = () -> {
            onCompleted.accept(completedAttempt.job, outcome);
            state.set(failed ? State.FAILED : State.IDLE);
        };
        if (error == null && completedAttempt.job.analysis().hasExport()) {
            exportModel.startExport(completedAttempt.job, finishRun);
            // A join can complete after the user has cancelled the run.
            if (state.get() == State.CANCELLING) {
                exportModel.cancelExport();
            }
        } else {
            finishRun.run();
        }
    }
}
