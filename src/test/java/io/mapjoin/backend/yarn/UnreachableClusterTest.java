package io.mapjoin.backend.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.input.CliFixture;
import io.mapjoin.input.CliFixture.CommandResult;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Tests that an unreachable cluster is reported quickly. Hadoop's default retries would far exceed the test timeout.
 */
@Timeout(120)
class UnreachableClusterTest {
    private static final String WEATHER_TSV = "010010-99999\t195005150700\t0\n";
    private static final String STATIONS_TSV = "010010-99999\tNORTH CAPE\n";

    private CliFixture cli;

    @BeforeEach
    void setHomeDirectory(@TempDir Path tempDirectory) {
        System.setProperty(AppDirectories.HOME_PROPERTY, tempDirectory.toString());
        cli = new CliFixture(tempDirectory);
    }

    @AfterEach
    void clearHomeDirectory() {
        System.clearProperty(AppDirectories.HOME_PROPERTY);
    }

    @Test
    void reportsEveryServiceWhenConnectionsAreRefused() throws IOException {
        assertAllServicesReported(
                UnresponsivePort.createRefusingPort(),
                UnresponsivePort.createRefusingPort(),
                UnresponsivePort.createRefusingPort(),
                60,
                "nothing listens on that port");
    }

    @Test
    void reportsEveryServiceWhenConnectionsTimeOut() throws IOException {
        assertAllServicesReported(
                UnresponsivePort.createTimeoutPort(),
                UnresponsivePort.createTimeoutPort(),
                UnresponsivePort.createTimeoutPort(),
                1,
                "it does not respond");
    }

    @Test
    void localRunReportsUnreachableNameNodeOfInput() throws IOException {
        try (UnresponsivePort nameNodePort = UnresponsivePort.createTimeoutPort()) {
            CommandResult runOutcome = cli.runJoin(
                    "-Dmapjoin.cluster.answer.seconds=1",
                    "hdfs://" + nameNodePort.address() + "/weather",
                    cli.writeFile("stations.tsv", STATIONS_TSV));

            assertThat(runOutcome.exitCode()).isEqualTo(1);
            assertThat(runOutcome.stderr())
                    .contains("The NameNode at " + nameNodePort.address() + " cannot be reached");
        }
    }

    private void assertAllServicesReported(
            UnresponsivePort nameNodePort,
            UnresponsivePort resourceManagerPort,
            UnresponsivePort historyServerPort,
            int timeoutSeconds,
            String expectedReason)
            throws IOException {
        try (nameNodePort;
                resourceManagerPort;
                historyServerPort) {
            cli.runCommand(
                    "cluster",
                    "add",
                    "lab",
                    "--name-node=" + nameNodePort.address(),
                    "--resource-manager=" + resourceManagerPort.address(),
                    "-Dmapreduce.jobhistory.address=" + historyServerPort.address(),
                    "-Dmapjoin.cluster.answer.seconds=" + timeoutSeconds);
            String[] expectedMessages = {
                "The NameNode at " + nameNodePort.address() + " cannot be reached: " + expectedReason,
                "fs.defaultFS",
                "The ResourceManager at " + resourceManagerPort.address() + " cannot be reached: " + expectedReason,
                "yarn.resourcemanager.address"
            };

            CommandResult checkOutcome = cli.runCommand("cluster", "check", "lab");
            CommandResult runOutcome = cli.joinTexts(WEATHER_TSV, STATIONS_TSV, "--cluster=lab");

            assertThat(checkOutcome.exitCode()).isEqualTo(1);
            assertThat(checkOutcome.stdout())
                    .contains(expectedMessages)
                    .containsPattern("warning +History server .*" + historyServerPort.address());
            assertThat(runOutcome.exitCode()).isEqualTo(1);
            assertThat(runOutcome.stderr()).contains(expectedMessages);
            assertThat(runOutcome.outputDirectory()).doesNotExist();
        }
    }
}
