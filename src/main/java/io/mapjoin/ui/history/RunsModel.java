package io.mapjoin.ui.history;

import io.mapjoin.backend.remote.DetachedRunRepository;
import io.mapjoin.config.RunHistory;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.model.DialogService;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.util.JsonStore;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** The view model of the run list: detached cluster runs, followed by the run history. */
public final class RunsModel {
    /** The list entries, or null until they are loaded. */
    final ObjectProperty<@Nullable List<Entry>> entries = new SimpleObjectProperty<>();

    final ObjectProperty<@Nullable MapJoinException> loadError = new SimpleObjectProperty<>();
    final BooleanProperty cancelling = new SimpleBooleanProperty();

    private final TaskExecutor executor;
    private final DialogService dialogs;
    private final JsonStore<RunHistory> historyStore;
    private final Supplier<List<DetachedRunRepository.DetachedRun>> detachedRunLoader;
    private final Consumer<String> runCanceller;
    private final NotificationModel notificationModel;

    /** A row of the run list. {@code detachedRun} is null for a completed run. */
    record Entry(RunHistory.Run run, DetachedRunRepository.@Nullable DetachedRun detachedRun) {
        static Entry of(DetachedRunRepository.DetachedRun detachedRun) {
            long startMillis = Instant.parse(detachedRun.startTime()).toEpochMilli();
            return new Entry(
                    new RunHistory.Run(
                            startMillis, 0, detachedRun.job(), RunHistory.Status.DETACHED, RowCounts.ZERO, null),
                    detachedRun);
        }
    }

    /** Creates the model. {@code runCanceller} receives the id of a detached run and blocks until it is cancelled. */
    public RunsModel(
            TaskExecutor executor,
            DialogService dialogs,
            JsonStore<RunHistory> historyStore,
            Supplier<List<DetachedRunRepository.DetachedRun>> detachedRunLoader,
            Consumer<String> runCanceller,
            NotificationModel notificationModel) {
        this.executor = executor;
        this.dialogs = dialogs;
        this.historyStore = historyStore;
        this.detachedRunLoader = detachedRunLoader;
        this.runCanceller = runCanceller;
        this.notificationModel = notificationModel;
    }

    /**
     * Reloads the entries on the write queue, so that the history entry of a run that has just completed is included.
     */
    public void reloadEntries() {
        executor.executeWrite(
                () -> Stream.concat(
                                detachedRunLoader.get().stream().map(Entry::of),
                                historyStore.read().runs().stream().map(run -> new Entry(run, null)))
                        .toList(),
                loadedEntries -> {
                    loadError.set(null);
                    entries.set(loadedEntries);
                },
                loadError::set);
    }

    /** Removes {@code run} from the history without deleting its result. */
    void removeFromHistory(RunHistory.Run run) {
        executor.executeWrite(
                () -> historyStore.update(history -> history.withoutRun(run)),
                updatedHistory -> reloadEntries(),
                notificationModel::showWarning);
    }

    /** Cancels {@code detachedRun} if the user confirms. */
    void cancelDetachedRun(DetachedRunRepository.DetachedRun detachedRun) {
        if (!dialogs.showConfirmation(
                UiText.of("runs.kill.question", detachedRun.applicationId()),
                UiText.of("runs.kill.text"),
                UiText.of("runs.kill"))) {
            return;
        }
        cancelling.set(true);
        Runnable onFinished = () -> {
            cancelling.set(false);
            reloadEntries();
        };
        executor.executeTask(
                () -> {
                    runCanceller.accept(detachedRun.runId());
                    return detachedRun;
                },
                cancelledRun -> {
                    notificationModel.dismissWarning(detachedRun.applicationId());
                    onFinished.run();
                },
                failure -> {
                    notificationModel.showWarning(failure);
                    onFinished.run();
                });
    }
}
