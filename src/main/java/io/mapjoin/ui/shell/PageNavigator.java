package io.mapjoin.ui.shell;

import static java.util.Objects.requireNonNull;

import io.mapjoin.backend.remote.DetachedRunRepository;
import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.config.JobFile;
import io.mapjoin.config.RunHistory;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.ClusterStorage;
import io.mapjoin.i18n.Message;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.ui.clusterprofiles.ClusterService;
import io.mapjoin.ui.clusterprofiles.ClustersPage;
import io.mapjoin.ui.clusterprofiles.DefaultClusterService;
import io.mapjoin.ui.clusterprofiles.RemoteFilePicker;
import io.mapjoin.ui.concurrent.TaskExecutor;
import io.mapjoin.ui.controls.FxDialogService;
import io.mapjoin.ui.history.RunsModel;
import io.mapjoin.ui.history.RunsPage;
import io.mapjoin.ui.join.DefaultPropertyApprovalService;
import io.mapjoin.ui.join.JobActions;
import io.mapjoin.ui.join.JobDocumentModel;
import io.mapjoin.ui.join.JoinModel;
import io.mapjoin.ui.join.JoinPage;
import io.mapjoin.ui.join.PreviewService;
import io.mapjoin.ui.join.ResultJobModel;
import io.mapjoin.ui.model.DialogService;
import io.mapjoin.ui.model.NotificationModel;
import io.mapjoin.ui.model.Observables;
import io.mapjoin.ui.model.UiText;
import io.mapjoin.ui.model.WorkerService;
import io.mapjoin.ui.progress.RunExportModel;
import io.mapjoin.ui.progress.RunModel;
import io.mapjoin.ui.progress.RunPage;
import io.mapjoin.ui.result.ResultPage;
import io.mapjoin.util.JsonStore;
import io.mapjoin.worker.WorkerRun;
import java.io.File;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Owns the pages and the navigation between them. Each page is created on first use. */
final class PageNavigator implements RunsPage.RunActions {
    final MainLayout mainLayout;
    final JoinModel joinModel;
    final JobDocumentModel document;
    final JobActions actions;
    final RunModel runModel;

    private final Services services;
    private final ResultJobModel resultJob;
    private final RunsModel runsModel;
    private final RunExportModel exportModel;
    private final ClusterService clusterService = new DefaultClusterService();
    private final RemoteFilePicker remoteFilePicker;
    private @Nullable JoinPage joinPage;
    private @Nullable RunPage runPage;
    private @Nullable ResultPage resultPage;
    private @Nullable RunsPage runsPage;
    private @Nullable ClustersPage clustersPage;
    private @Nullable Consumer<PageNavigator> lastResultLoader;

    PageNavigator(Services services) {
        this.services = services;
        mainLayout = new MainLayout(services.settingsModel(), services.notificationModel());
        TaskExecutor executor = services.executor();
        NotificationModel notificationModel = services.notificationModel();
        DialogService dialogs = new FxDialogService(mainLayout.root);
        WorkerService workerService = new PooledWorkerService(services.workerPool());
        JsonStore<RunHistory> historyStore = RunHistory.createStore(notificationModel::showWarning);
        remoteFilePicker = new RemoteFilePicker(mainLayout.root, executor, clusterService);
        joinModel = new JoinModel(
                executor,
                new PreviewService(job -> ClusterStorage.createStorageClient(job.cluster())),
                workerService,
                ClusterProfileRepository::listProfileNames,
                services.settingsModel(),
                notificationModel);
        document =
                new JobDocumentModel(executor, dialogs, new DefaultPropertyApprovalService(mainLayout.root), joinModel);
        resultJob = new ResultJobModel(joinModel, dialogs, this::findOpenResult);
        exportModel = new RunExportModel(executor, dialogs, notificationModel);
        runModel = new RunModel(
                executor,
                InstantSource.system(),
                workerService,
                historyStore,
                notificationModel,
                exportModel,
                this::handleRunCompletion);
        runsModel = new RunsModel(
                executor,
                dialogs,
                historyStore,
                DetachedRunRepository::listDetachedRuns,
                DetachedRunRepository::cancelRun,
                notificationModel);
        actions = new JobActions(
                mainLayout.root,
                joinModel,
                document,
                resultJob,
                services.filePicker(),
                remoteFilePicker,
                this::showJoinPage);
        Observables.addChangeListener(joinModel::loadClusterNames, mainLayout.selectedPage);
    }

    /** Displays the selected page and tracks the selection. The layout has no visible page before this call. */
    void bindPageSelection() {
        Observables.runAndObserve(this::showSelectedPage, mainLayout.selectedPage, runModel.progressVisibleProperty());
    }

    /** Copies the job, the last result and the selected page from {@code other} after a language change. */
    void copyStateFrom(PageNavigator other) {
        document.copyStateFrom(other.document);
        lastResultLoader = other.lastResultLoader;
        mainLayout.selectedPage.set(other.mainLayout.selectedPage.get());
    }

    private void showSelectedPage() {
        mainLayout.showPage(
                switch (mainLayout.selectedPage.get()) {
                    case JOIN ->
                        runModel.progressVisibleProperty().get()
                                ? getOrCreateRunPage().getRoot()
                                : getOrCreateJoinPage().getRoot();
                    case RESULT -> restoreResultPage().getRoot();
                    case RUNS -> refreshRunsPage().getRoot();
                    case CLUSTERS -> getOrCreateClustersPage().getRoot();
                });
    }

    private JoinPage getOrCreateJoinPage() {
        if (joinPage == null) {
            joinPage = new JoinPage(joinModel, document, actions, this::runJob);
            joinPage.bindRunningState(runModel.activeProperty());
        }
        return joinPage;
    }

    private RunPage getOrCreateRunPage() {
        if (runPage == null) {
            runPage = new RunPage(runModel, services.notificationModel(), this::runJob, services.linkOpener());
        }
        return runPage;
    }

    private ResultPage getOrCreateResultPage() {
        if (resultPage == null) {
            resultPage = new ResultPage(
                    services.executor(),
                    services.linkOpener(),
                    this::chooseResult,
                    job -> runIfIdle(actions::editResultJob));
        }
        return resultPage;
    }

    private Optional<ResultJobModel.OpenResult> findOpenResult() {
        return Optional.ofNullable(resultPage)
                .flatMap(page -> page.findReport()
                        .flatMap(report -> page.findEditedJob()
                                .map(job -> new ResultJobModel.OpenResult(
                                        report, job, mainLayout.selectedPage.get() == Page.RESULT))));
    }

    /** Returns the Result page. A result that was open before a language change is reloaded on the first call. */
    private ResultPage restoreResultPage() {
        if (resultPage == null && lastResultLoader != null) {
            lastResultLoader.accept(this);
        }
        return getOrCreateResultPage();
    }

    private RunsPage refreshRunsPage() {
        if (runsPage == null) {
            runsPage = new RunsPage(runsModel, this);
        }
        runsModel.reloadEntries();
        return runsPage;
    }

    private ClustersPage getOrCreateClustersPage() {
        if (clustersPage == null) {
            clustersPage = new ClustersPage(services.executor(), clusterService);
        }
        return clustersPage;
    }

    /** Opens {@code location}, which is a job file or a result directory. */
    void openLocation(String location) {
        if (JobFile.hasJobFileExtension(location) || new File(location).isFile()) {
            runIfIdle(() -> actions.openJob(Path.of(location)));
        } else {
            openResult(location, null);
        }
    }

    void chooseResult() {
        services.filePicker()
                .chooseDirectory(
                        UiText.of("studio.pickResult"), joinModel.buildJobSpec().outputDirectory())
                .ifPresent(directory -> openResult(directory.toString(), null));
    }

    void chooseResultOnCluster() {
        String cluster = requireNonNull(joinModel.getClusterName());
        remoteFilePicker.chooseDirectory(cluster).ifPresent(directory -> openResult(directory, cluster));
    }

    @Override
    public void openResult(String location, @Nullable String cluster) {
        loadResult(location, cluster);
        mainLayout.selectedPage.set(Page.RESULT);
    }

    private void loadResult(String location, @Nullable String cluster) {
        resultJob.linkResult(null);
        lastResultLoader = navigator -> navigator.loadResult(location, cluster);
        getOrCreateResultPage().openResult(location, cluster);
    }

    @Override
    public void editJob(JobSpec job) {
        runIfIdle(() -> actions.editJob(job, () -> {}));
    }

    @Override
    public void rerunJob(JobSpec job) {
        runIfIdle(() -> actions.editJob(job, this::runJob));
    }

    @Override
    public void resumeRun(DetachedRunRepository.DetachedRun detachedRun) {
        runIfIdle(() -> {
            services.notificationModel().dismissWarning(detachedRun.applicationId());
            List<String> redactedNames = detachedRun.job().findRedactedProperties();
            if (!redactedNames.isEmpty()) {
                services.notificationModel()
                        .showWarning(Message.of("saved.resumedWithoutProperties", String.join(", ", redactedNames)));
            }
            startRun(detachedRun.job(), detachedRun.runId());
        });
    }

    void showJoinPage() {
        runModel.dismissFailure();
        mainLayout.selectedPage.set(Page.JOIN);
    }

    void runJob() {
        showJoinPage();
        joinModel.runWhenRunnable(() -> runIfIdle(() -> startRun(joinModel.buildJobSpec(), null)));
    }

    private void startRun(JobSpec job, @Nullable String detachedRunId) {
        exportModel.confirmExportFile(
                job, confirmedJob -> runIfIdle(() -> startConfirmedRun(confirmedJob, detachedRunId)));
    }

    private void startConfirmedRun(JobSpec job, @Nullable String detachedRunId) {
        if (job.overwrite() && resultPage != null) {
            // Windows cannot rename a directory that contains open files.
            closeResult();
        }
        runModel.startRun(job, detachedRunId, joinModel.computeHeapBytes());
        mainLayout.selectedPage.set(Page.JOIN);
    }

    private void runIfIdle(Runnable action) {
        if (runModel.activeProperty().get()) {
            services.notificationModel().showToast("studio.busy");
        } else {
            action.run();
        }
    }

    private void handleRunCompletion(JobSpec job, WorkerRun.Outcome outcome) {
        boolean joinPageSelected = mainLayout.selectedPage.get() == Page.JOIN;
        MapJoinException error = outcome.error();
        if (error == null && joinPageSelected) {
            openResult(job.outputDirectory(), job.cluster());
        } else if (error == null) {
            loadResult(job.outputDirectory(), job.cluster());
            services.notificationModel()
                    .showToast("studio.done", outcome.rowCounts().written());
        } else if (outcome.status() == RunHistory.Status.FAILED) {
            joinModel.revealOptionForError(error);
            mainLayout.selectedPage.set(Page.JOIN);
        } else if (error.getCode() == ErrorCode.CANCELLED) {
            services.notificationModel().showToast("job.cancelled");
        } else {
            services.notificationModel().showWarning(error);
        }
        if (error == null) {
            resultJob.linkResult(job);
        }
        joinModel.proposeOutput();
        joinModel.prepareWorker();
    }

    private void closeResult() {
        lastResultLoader = null;
        getOrCreateResultPage().closeResult();
    }

    void close() {
        if (resultPage != null) {
            closeResult();
        }
    }
}
