package io.mapjoin.it.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.it.faults.CliProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tests container failure, connection loss, cancellation and detaching while a task is running. */
@Tag("cluster-set-ups")
class JobLifecycleIT extends AbstractClusterTest {
    private SingleNodeCluster cluster;
    private TaskBreakpoint breakpoint;
    private TcpProxy resourceManagerProxy;

    @BeforeEach
    void setUp() throws Exception {
        cluster = SingleNodeCluster.getHadoop33Cluster();
        breakpoint = new TaskBreakpoint();
        resourceManagerProxy = new TcpProxy(cluster.resourceManager);
    }

    @AfterEach
    void tearDown() throws Exception {
        breakpoint.close();
        resourceManagerProxy.close();
    }

    @Test
    void killedContainerDoesNotDuplicateRowsOrCounts() throws Exception {
        CliProcess joinProcess = createJoinProcess("out").start();

        breakpoint.awaitSuspension().killTask();

        joinProcess.awaitResult().assertExitCode(0);
        assertMatchesLocalResult(tempDirectory.resolve("out"));
        assertThat(tempDirectory.resolve("out/_log.txt")).content().containsPattern("attempt_\\w+ failed");
    }

    @Test
    void runSucceedsAfterConnectionLoss() throws Exception {
        CliProcess joinProcess = createJoinProcess("out").start();
        breakpoint.awaitSuspension();

        resourceManagerProxy.disconnect();
        waitForOutput(joinProcess, "Reconnecting to the cluster");
        breakpoint.resumeTask();
        resourceManagerProxy.reconnect();

        joinProcess.awaitResult().assertExitCode(0);
        assertMatchesLocalResult(tempDirectory.resolve("out"));
    }

    @Test
    void cancelKillsApplicationAndDeletesOutputFiles() throws Exception {
        CliProcess joinProcess =
                createJoinProcess(cluster.toUrl("/user/cancelled/out")).start();
        breakpoint.awaitSuspension();

        joinProcess.sendSignal("INT");

        String applicationId = extractApplicationId(
                joinProcess.awaitResult().assertExitCode(130).output());
        assertThat(cluster.fetchApplicationReport(applicationId).getFinalApplicationStatus())
                .isEqualTo(FinalApplicationStatus.KILLED);
        assertThat(cluster.listFileNames("/user/cancelled")).isEmpty();
    }

    @Test
    void cancelWhileDisconnectedExitsAndNextRunKillsApplication() throws Exception {
        CliProcess joinProcess = createJoinProcess("out").start();
        breakpoint.awaitSuspension();
        resourceManagerProxy.disconnect();

        joinProcess.sendSignal("INT");

        CliProcess.ProcessResult cancelOutcome = joinProcess.awaitResult().assertExitCode(130);
        cancelOutcome.assertOutputContains("the cluster did not confirm it");
        String applicationId = extractApplicationId(cancelOutcome.output());
        assertThat(cluster.fetchApplicationReport(applicationId).getFinalApplicationStatus())
                .isEqualTo(FinalApplicationStatus.UNDEFINED);
        resourceManagerProxy.reconnect();
        createCliProcess("--cluster", cluster.siteDirectory, "missing.tsv", STATIONS_FILE, "out")
                .run()
                .assertExitCode(2);
        assertThat(cluster.fetchApplicationReport(applicationId).getFinalApplicationStatus())
                .isEqualTo(FinalApplicationStatus.KILLED);
    }

    @Test
    void detachedJobIsExcludedFromCleanupAndResumesWithCounters() throws Exception {
        String detachOutput = createJoinProcess("out")
                .addArguments("--detach")
                .run()
                .assertExitCode(0)
                .output();
        String runId = extractFirstGroup("cluster resume (\\w+)", detachOutput);
        String applicationId = extractApplicationId(detachOutput);
        createCliProcess("cluster", "runs").run().assertOutputContains(runId, applicationId);
        assertThat(tempDirectory.resolve("out")).doesNotExist();
        // This run cleans up killed runs with the same cluster or output directory before it fails validation.
        createCliProcess(
                        "--cluster",
                        cluster.siteDirectory,
                        "-jt",
                        resourceManagerProxy.getAddress(),
                        "missing.tsv",
                        STATIONS_FILE,
                        "out")
                .run()
                .assertExitCode(2);
        assertThat(cluster.listRunDirectories()).contains("mapjoin-" + runId);
        breakpoint.awaitSuspension().resumeTask();
        waitUntil(() -> cluster.fetchApplicationReport(applicationId).getFinalApplicationStatus()
                != FinalApplicationStatus.UNDEFINED);

        String resumeOutput = createCliProcess("cluster", "resume", runId)
                .run()
                .assertExitCode(0)
                .output();

        assertThat(extractApplicationId(resumeOutput)).isEqualTo(applicationId);
        assertMatchesLocalResult(tempDirectory.resolve("out"));
        assertThat(cluster.listRunDirectories()).doesNotContain("mapjoin-" + runId);
        createCliProcess("cluster", "resume", runId).run().assertExitCode(2).assertOutputContains("No run");
    }

    @Test
    void detachedJobOfAnotherVersionIsNotResumedButCanBeCancelled() throws Exception {
        String detachOutput = createJoinProcess("out")
                .addArguments("--detach")
                .run()
                .assertExitCode(0)
                .output();

        String runId = extractFirstGroup("cluster resume (\\w+)", detachOutput);
        Path recordFile;
        try (Stream<Path> files = Files.walk(tempDirectory.resolve("home"))) {
            recordFile = files.filter(file -> file.endsWith(runId + ".json"))
                    .findFirst()
                    .orElseThrow();
        }
        Files.writeString(
                recordFile, Files.readString(recordFile).replaceFirst("(\"engineVersion\"\\s*:\\s*)\\d+", "$10"));
        createCliProcess("cluster", "resume", runId).run().assertExitCode(2).assertOutputContains("another version");
        assertThat(cluster.listRunDirectories()).contains("mapjoin-" + runId);

        createCliProcess("cluster", "cancel", runId).run().assertExitCode(0);

        assertThat(cluster.fetchApplicationReport(extractApplicationId(detachOutput))
                        .getFinalApplicationStatus())
                .isEqualTo(FinalApplicationStatus.KILLED);
        createCliProcess("cluster", "runs").run().assertOutputContains("No run is waiting");
    }

    private CliProcess createJoinProcess(String outputDirectory) {
        return createCliProcess(
                        "--cluster",
                        cluster.siteDirectory,
                        "-jt",
                        resourceManagerProxy.getAddress(),
                        WEATHER_FILE,
                        STATIONS_FILE,
                        outputDirectory)
                .addArguments(breakpoint.getCliOptions());
    }
}
