package io.mapjoin.backend.yarn.health;

import io.mapjoin.config.ClusterProfile;
import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.hadoop.ClusterConfiguration;
import io.mapjoin.hadoop.ServiceProbes;
import io.mapjoin.hadoop.TimeLimitedCall;
import io.mapjoin.i18n.Message;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.slf4j.LoggerFactory;

/** Checks a cluster in a sequence of steps. Independent services are checked concurrently. */
public final class ClusterHealthCheck {
    /** The steps of a health check, in reporting order. */
    public enum CheckStep {
        SETTINGS("yarn.step.settings"),
        NAME_NODE("yarn.step.nameNode"),
        STAGING("yarn.step.staging"),
        DATA_NODE("yarn.step.dataNode"),
        RESOURCE_MANAGER("yarn.step.resourceManager"),
        QUEUE("yarn.step.queue"),
        HISTORY_SERVER("yarn.step.historyServer"),
        JOIN("yarn.step.join");

        private final String messageKey;

        CheckStep(String messageKey) {
            this.messageKey = messageKey;
        }

        public Message getTitle() {
            return Message.of(messageKey);
        }
    }

    /** The outcome of a step. A {@code WARNING} does not prevent jobs from running. */
    public enum Outcome {
        PASSED("yarn.outcome.passed"),
        WARNING("yarn.outcome.warning"),
        FAILED("yarn.outcome.failed"),
        SKIPPED("yarn.outcome.skipped");

        private final String messageKey;

        Outcome(String messageKey) {
            this.messageKey = messageKey;
        }

        public Message toMessage() {
            return Message.of(messageKey);
        }
    }

    public record StepResult(CheckStep step, Outcome outcome, Message message) {}

    private final Consumer<StepResult> listener;
    private final Map<CheckStep, Outcome> outcomes = new EnumMap<>(CheckStep.class);

    private ClusterHealthCheck(Consumer<StepResult> listener) {
        this.listener = listener;
    }

    /**
     * Runs all steps and passes each result to {@code listener}, in order, on the calling thread. Returns true if jobs
     * can run.
     */
    public static boolean checkCluster(String clusterName, Consumer<StepResult> listener) throws InterruptedException {
        ClusterProfile profile = ClusterProfileRepository.findProfile(clusterName);
        ClusterHealthCheck healthCheck = new ClusterHealthCheck(listener);
        ClusterClient client;
        try {
            ClusterConfiguration.of(profile).validateServiceAddresses();
            client = ClusterClient.getOrCreate(profile);
        } catch (IOException | MapJoinException e) {
            healthCheck.reportResult(CheckStep.SETTINGS, Outcome.FAILED, describeFailure(e));
            Arrays.stream(CheckStep.values()).skip(1).forEach(healthCheck::skipStep);
            return false;
        }
        healthCheck.reportResult(
                CheckStep.SETTINGS,
                Outcome.PASSED,
                Message.of(
                        client.clusterConfig.isSecured() ? "yarn.detail.kerberos" : "yarn.detail.user",
                        client.getUser().getUserName()));
        healthCheck.checkServices(client);
        healthCheck.runStep(
                CheckStep.JOIN,
                !healthCheck.outcomes.containsValue(Outcome.FAILED),
                () -> SmokeTestJob.runJob(clusterName));
        return healthCheck.hasPassed(CheckStep.JOIN);
    }

    private void checkServices(ClusterClient client) throws InterruptedException {
        ServiceProbes probes = new ServiceProbes(client);
        Optional<String> historyServerAddress = client.clusterConfig.findHistoryServerAddress();
        try (TimeLimitedCall<Message> resourceManagerCheck = new TimeLimitedCall<>(probes::checkResourceManager);
                TimeLimitedCall<Message> historyServerCheck =
                        new TimeLimitedCall<>(() -> historyServerAddress.isPresent()
                                ? probes.checkHistoryServer(historyServerAddress.get())
                                : Message.of("yarn.detail.noHistoryServer"))) {
            runStep(CheckStep.NAME_NODE, true, probes::checkNameNode);
            runStep(CheckStep.STAGING, hasPassed(CheckStep.NAME_NODE), probes::checkStagingDirectory);
            runStep(CheckStep.DATA_NODE, hasPassed(CheckStep.STAGING), probes::checkDataNode);
            runStep(CheckStep.RESOURCE_MANAGER, true, () -> resourceManagerCheck.awaitResult(ServiceProbes.NO_TIMEOUT));
            // A missing default queue is only a warning, because placement rules may assign queues that are created on
            // demand.
            runStep(
                    CheckStep.QUEUE,
                    hasPassed(CheckStep.RESOURCE_MANAGER),
                    probes::checkQueue,
                    client.clusterConfig.properties().containsKey(MRJobConfig.QUEUE_NAME)
                            ? Outcome.FAILED
                            : Outcome.WARNING);
            if (historyServerAddress.isPresent()) {
                runStep(
                        CheckStep.HISTORY_SERVER,
                        true,
                        () -> historyServerCheck.awaitResult(ServiceProbes.NO_TIMEOUT),
                        Outcome.WARNING);
            } else {
                reportResult(CheckStep.HISTORY_SERVER, Outcome.SKIPPED, Message.of("yarn.detail.noHistoryServer"));
            }
        }
    }

    private interface Probe {
        Message checkService() throws IOException, InterruptedException;
    }

    private void runStep(CheckStep step, boolean prerequisitesMet, Probe probe) throws InterruptedException {
        runStep(step, prerequisitesMet, probe, Outcome.FAILED);
    }

    private void runStep(CheckStep step, boolean prerequisitesMet, Probe probe, Outcome failureOutcome)
            throws InterruptedException {
        if (!prerequisitesMet) {
            skipStep(step);
            return;
        }
        try {
            reportResult(step, Outcome.PASSED, probe.checkService());
        } catch (IOException | MapJoinException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            LoggerFactory.getLogger(ClusterHealthCheck.class).warn("Health check step {} failed", step, e);
            reportResult(step, failureOutcome, describeFailure(e));
        }
    }

    private static Message describeFailure(Exception failure) {
        return failure instanceof MapJoinException mapJoinException
                ? mapJoinException.getUserMessage()
                : ExceptionMessages.describeCause(failure);
    }

    private boolean hasPassed(CheckStep step) {
        return outcomes.get(step) == Outcome.PASSED;
    }

    private void skipStep(CheckStep step) {
        reportResult(step, Outcome.SKIPPED, Message.of("yarn.detail.skipped"));
    }

    private void reportResult(CheckStep step, Outcome outcome, Message message) {
        outcomes.put(step, outcome);
        listener.accept(new StepResult(step, outcome, message));
    }
}
