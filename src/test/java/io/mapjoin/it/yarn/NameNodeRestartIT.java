package io.mapjoin.it.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.it.faults.Breakpoint;
import io.mapjoin.it.faults.CliProcess;
import io.mapjoin.it.faults.SuspendedProcess;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Kills and restarts the NameNode of a run that replaces a result on HDFS. */
@Tag("cluster")
class NameNodeRestartIT extends AbstractClusterTest {

    private SingleNodeCluster cluster;

    @BeforeEach
    void startCluster() throws Exception {
        cluster = SingleNodeCluster.getCurrentVersionCluster();
    }

    /** Leaves the shared cluster usable even if the test failed during an outage. */
    @AfterEach
    void recoverNameNode() throws Exception {
        cluster.startNameNode();
        waitUntil(cluster::isNameNodeWritable);
    }

    @Test
    void runSurvivesRestartsDuringJobAndCommit() throws Exception {
        CliProcess joinProcess = createOverwritingProcess("/user/restarted");
        SuspendedProcess suspendedProcess;
        try (TaskBreakpoint taskBreakpoint = new TaskBreakpoint()) {
            suspendedProcess = new SuspendedProcess(
                    joinProcess.addArguments(taskBreakpoint.getCliOptions()), Breakpoint.MONITOR_APPLICATION);
            taskBreakpoint.awaitSuspension();
            cluster.killNameNode();
            taskBreakpoint.resumeTask();
            suspendedProcess.resumeUntil(Breakpoint.RETRY_AFTER_OUTAGE);
            cluster.startNameNode();
            suspendedProcess.resumeUntil(Breakpoint.COMMIT_REMOTE_RESULT);
        }
        suspendedProcess.resumeUntil(Breakpoint.BETWEEN_REMOTE_RENAMES);
        assertThat(cluster.listFileNames("/user/restarted")).doesNotContain("out");

        cluster.killNameNode();
        suspendedProcess.resumeUntil(Breakpoint.RETRY_AFTER_OUTAGE);
        cluster.startNameNode();

        suspendedProcess
                .resume()
                .assertExitCode(0)
                .assertOutputContains("Reconnecting to the cluster", "Wrote 14,632 rows");
        assertResultReplaced("/user/restarted");
    }

    @Test
    void runOutlivesOutageTimeoutAndResumes() throws Exception {
        SuspendedProcess joinProcess = new SuspendedProcess(
                createOverwritingProcess("/user/resumed").addArguments("-Dmapjoin.cluster.outage.seconds=1"),
                Breakpoint.WRITE_METADATA);
        String runId = exceedOutageTimeout(joinProcess);

        SuspendedProcess resumeProcess =
                new SuspendedProcess(createCliProcess("cluster", "resume", runId), Breakpoint.COMMIT_REMOTE_RESULT);
        resumeProcess.resumeUntil(Breakpoint.BETWEEN_REMOTE_RENAMES);
        assertThat(exceedOutageTimeout(resumeProcess)).isEqualTo(runId);
        // This run cleans up the killed runs of the cluster before it fails validation.
        createCliProcess("--cluster", cluster.siteDirectory, "missing.tsv", STATIONS_FILE, "other")
                .run()
                .assertExitCode(2);

        createCliProcess("cluster", "resume", runId).run().assertExitCode(0).assertOutputContains("Wrote 14,632 rows");
        assertResultReplaced("/user/resumed");
    }

    /** Resumes {@code process} without a NameNode, restarts the NameNode after the failure, and returns the run id. */
    private String exceedOutageTimeout(SuspendedProcess process) throws Exception {
        cluster.killNameNode();
        String output = process.resume().assertExitCode(1).output();
        recoverNameNode();
        return extractFirstGroup("cluster resume (\\w+)", output);
    }

    private CliProcess createOverwritingProcess(String parentDirectory) throws Exception {
        cluster.uploadFile(
                Files.writeString(tempDirectory.resolve("previous.json"), "{}"), parentDirectory + "/out/_report.json");
        return createCliProcess(
                "--cluster",
                cluster.siteDirectory,
                "--overwrite",
                WEATHER_FILE,
                STATIONS_FILE,
                cluster.toUrl(parentDirectory + "/out"));
    }

    private void assertResultReplaced(String parentDirectory) throws Exception {
        Path resultDirectory = cluster.downloadPath(parentDirectory + "/out", tempDirectory.resolve("out"));
        assertMatchesLocalResult(resultDirectory);
        assertThat(cluster.listFileNames(parentDirectory + "/out"))
                .containsExactly(
                        "_SUCCESS", "_index", "_log.txt", "_rejected", "_report.json", "_stations.tsv", "part-m-00000");
        assertThat(cluster.listFileNames(parentDirectory)).containsExactly("out");
        assertThat(cluster.listRunDirectories()).isEmpty();
    }
}
