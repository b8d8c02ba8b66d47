package io.mapjoin.ui.shell;

import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.controls.FilePicker;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.SettingsModel;
import io.mapjoin.worker.WorkerPool;
import java.util.function.Consumer;

/** The dependencies of the pages. They are retained when a language change rebuilds the pages. */
record Services(
        TaskExecutor executor,
        SettingsModel settingsModel,
        NotificationModel notificationModel,
        WorkerPool workerPool,
        FilePicker filePicker,
        Consumer<String> linkOpener) {}
