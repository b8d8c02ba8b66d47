package io.mapjoin.backend.yarn;

import static java.util.Objects.requireNonNull;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.hadoop.MapReduceRpcClient;
import io.mapjoin.hadoop.TimeLimitedCall;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.v2.api.records.TaskAttemptReport;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ContainerReport;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls a job's counters and task failures in the background. Polling is best effort, because the servers may be
 * unreachable from this host.
 */
final class JobDiagnosticsPoller implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(JobDiagnosticsPoller.class);
    private static final int MAX_LOGGED_FAILURES = 4;

    private final ClusterClient client;
    /** The timeout for optional diagnostics, which is shorter than the timeout for required RPCs. */
    private final Duration pollTimeout;

    private final ContainerLogs containerLogs;
    private volatile Counters counters = new Counters();
    private volatile String taskDiagnostics = "";
    private int failureCount;
    private volatile @Nullable MapReduceRpcClient appMasterClient;
    private volatile @Nullable ContainerReport appMasterContainer;
    private @Nullable TimeLimitedCall<Boolean> pendingPoll;

    JobDiagnosticsPoller(ClusterClient client) {
        this.client = client;
        pollTimeout = client.clusterConfig.getRpcTimeout().dividedBy(4);
        containerLogs = new ContainerLogs(client, pollTimeout);
    }

    Counters getCounters() {
        return counters;
    }

    /**
     * Returns the ApplicationMaster's log tail if {@code report} indicates that its container failed, otherwise the
     * diagnostics of the last failed task. The result is empty if unavailable.
     */
    String getFailureDiagnostics(ApplicationReport report) throws InterruptedException {
        ContainerReport container = appMasterContainer;
        if (container == null || !report.getDiagnostics().contains("AM Container")) {
            return taskDiagnostics;
        }
        try {
            return client.startCall(() -> containerLogs.fetchContainerLog(container))
                    .awaitResult(client.clusterConfig.getRpcTimeout());
        } catch (IOException e) {
            return "";
        }
    }

    /** Starts a poll of the ApplicationMaster unless one is in progress. */
    void startPoll(ApplicationReport report) throws InterruptedException {
        if (pendingPoll == null || pendingPoll.awaitCompletion(Duration.ZERO)) {
            boolean isRunning = report.getYarnApplicationState() == YarnApplicationState.RUNNING;
            pendingPoll = client.startCall(() -> isRunning ? pollAppMaster(report) : findAppMasterContainer(report));
        }
    }

    /**
     * Records the ApplicationMaster's container. If it exits before reporting, YARN retains only its exit code and not
     * its log location.
     */
    private boolean findAppMasterContainer(ApplicationReport report) throws IOException, YarnException {
        ContainerReport cachedContainer = appMasterContainer;
        ApplicationAttemptId attemptId = report.getCurrentApplicationAttemptId();
        if (attemptId == null
                || (cachedContainer != null
                        && cachedContainer
                                .getContainerId()
                                .getApplicationAttemptId()
                                .equals(attemptId))) {
            return false;
        }
        client.getYarnClient().getContainers(attemptId).stream()
                .findFirst()
                .ifPresent(container -> appMasterContainer = container);
        return true;
    }

    /**
     * Fetches the final counters and failures from the ApplicationMaster, which stays up for a few seconds after the
     * job finishes. Falls back to the history server, if one is configured.
     */
    void fetchFinalState(ApplicationReport report) throws InterruptedException {
        boolean isPollFinished = pendingPoll == null || pendingPoll.awaitCompletion(pollTimeout);
        if (isPollFinished && tryPoll(() -> pollAppMaster(report))) {
            return;
        }
        Optional<String> historyServerAddress = client.clusterConfig.findHistoryServerAddress();
        if (historyServerAddress.isPresent()) {
            tryPoll(() -> {
                try (MapReduceRpcClient historyClient = MapReduceRpcClient.connectToHistoryServer(
                        client, historyServerAddress.get(), report.getApplicationId())) {
                    return pollServer(historyClient);
                }
            });
        }
    }

    private boolean tryPoll(Callable<Boolean> pollOperation) throws InterruptedException {
        try {
            return client.startCall(pollOperation).awaitResult(pollTimeout);
        } catch (IOException e) {
            LOG.info("Cannot fetch the final job counters: {}", ExceptionMessages.describeCause(e));
            return false;
        }
    }

    private boolean pollAppMaster(ApplicationReport report) throws IOException, InterruptedException {
        if (appMasterClient == null && report.getRpcPort() > 0) {
            appMasterClient = MapReduceRpcClient.connectToAppMaster(client, report);
        }
        MapReduceRpcClient rpcClient = appMasterClient;
        try {
            return rpcClient != null && pollServer(rpcClient);
        } catch (IOException e) {
            // YARN may have restarted the ApplicationMaster at another address.
            appMasterClient = null;
            requireNonNull(rpcClient).close();
            throw e;
        }
    }

    private boolean pollServer(MapReduceRpcClient rpcClient) throws IOException {
        counters = rpcClient.fetchCounters();
        Optional<TaskAttemptReport> failedAttempt = rpcClient.fetchNextFailedAttempt();
        if (failedAttempt.isPresent()) {
            taskDiagnostics = failedAttempt.get().getDiagnosticInfo();
            if (failureCount++ < MAX_LOGGED_FAILURES) {
                LOG.warn("{} failed: {}", failedAttempt.get().getTaskAttemptId(), taskDiagnostics);
                containerLogs.fetchTaskLog(failedAttempt.get());
            }
        }
        return true;
    }

    @Override
    public void close() {
        if (pendingPoll != null) {
            pendingPoll.close();
        }
        MapReduceRpcClient rpcClient = appMasterClient;
        if (rpcClient != null) {
            rpcClient.close();
        }
    }
}
