package io.mapjoin.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.input.CliFixture;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.CommandLineFormatter;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.JsonStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests that no stored file contains a credential, and that a redacted job asks for its values. */
class StoredCredentialsTest {
    private static final String WEATHER = "id,temp\nK7,1\n";
    private static final String STATIONS = "id,name\nK7,Harbour\n";

    @TempDir
    Path directory;

    private CliFixture cli;
    private JobSpec job;
    private Path jobFile;

    @BeforeEach
    void createJob() throws IOException {
        directory = directory.toRealPath();
        System.setProperty(AppDirectories.HOME_PROPERTY, directory.toString());
        cli = new CliFixture(directory);
        jobFile = directory.resolve("job.mapjoin");
        job = JobSpec.of(
                        InputSpec.of(List.of(cli.writeFile("w.csv", WEATHER)), cli.writeFile("s.csv", STATIONS)),
                        cli.resolvePath("result"))
                .withProperties(Map.of(
                        "fs.s3a.secret.key", "hunter2", "vendor.region", "north", "mapreduce.job.queuename", "night"));
    }

    @AfterEach
    void clearHomeProperty() {
        System.clearProperty(AppDirectories.HOME_PROPERTY);
    }

    private static JsonStore<RunHistory> createHistoryStore() {
        return RunHistory.createStore(message -> {
            throw new AssertionError(message);
        });
    }

    private RunHistory addFailedRun(String errorMessage) {
        RunHistory.Run run = new RunHistory.Run(1, 1, job, RunHistory.Status.FAILED, RowCounts.ZERO, errorMessage);
        return createHistoryStore().update(history -> history.withRun(run));
    }

    @Test
    void passwordsAreNeitherSavedNorCopied() {
        JobFile.write(jobFile, job);
        PropertyApprovals.approveProperties(job);
        addFailedRun("Login with hunter2 failed");

        assertThat(CommandLineFormatter.formatCommand(job, CommandLineFormatter.Shell.POSIX))
                .contains("-D 'fs.s3a.secret.key=<redacted>'", "-D 'vendor.region=north'")
                .doesNotContain("hunter2");
        assertThat(Stream.of("job.mapjoin", "accepted.json", "history.json"))
                .allSatisfy(
                        name -> assertThat(directory.resolve(name)).content().doesNotContain("hunter2"));
    }

    @Test
    void historyEntryKeepsOnlyAllowListedValues() {
        addFailedRun("No region north in queue night");

        RunHistory.Run run = createHistoryStore().read().runs().get(0);
        assertThat(run.errorMessage()).isEqualTo("No region <redacted> in queue night");
        assertThat(run.job().properties()).containsEntry("mapreduce.job.queuename", "night");
        assertThat(run.job().findRedactedProperties()).containsExactly("fs.s3a.secret.key", "vendor.region");
    }

    @Test
    void existingHistoryEntryKeepsItsProperties() throws IOException {
        String fixture = Files.readString(Path.of("src/test/resources/io/mapjoin/config/format-1/history.json"));
        cli.writeFile(
                "history.json",
                fixture.replace("\"properties\": { }", "\"properties\": {\"vendor.region\": \"south\"}"));
        addFailedRun("");

        assertThat(createHistoryStore().read().runs().get(1).job().properties())
                .isEqualTo(Map.of("vendor.region", "south"));
    }

    @Test
    void approvalCoversStoredFormsButNoValueWithCredential() {
        JobSpec approvedJob = job.withProperties(Map.of("mapreduce.map.java.opts", "-Dpwd=hunter2"));
        PropertyApprovals.approveProperties(approvedJob);

        assertThat(PropertyApprovals.findUnapprovedSettings(approvedJob.toPersistentSpec()))
                .isEmpty();
        assertThat(PropertyApprovals.findUnapprovedSettings(approvedJob.toReportSpec()))
                .isEmpty();
        assertThat(PropertyApprovals.findUnapprovedSettings(job.withProperties(Map.of(
                        "mapreduce.map.java.opts",
                        "-Dpwd=hunter2 -javaagent:a.jar",
                        "mapreduce.map.env",
                        "PWD=$(date)"))))
                .contains(
                        "fs.s3a.secret.key = <redacted>",
                        "mapreduce.map.java.opts = -Dpwd=<redacted> -javaagent:a.jar",
                        "mapreduce.map.env = PWD=$(date)");
    }

    @Test
    void redactedJobFileRunsOnlyWithValueEnteredAgain() {
        JobFile.write(jobFile, job);
        PropertyApprovals.approveProperties(job);

        assertThat(cli.runCommand("run", jobFile.toString()).getValidationError())
                .contains("were not stored", "credentials: fs.s3a.secret.key.", "-D KEY=VALUE");
        assertThat(cli.runCommand("run", jobFile.toString(), "-D", "fs.s3a.secret.key=hunter2")
                        .readRows())
                .containsExactly("K7\tHarbour\t1");
    }

    @Test
    void reportAndLogKeepOnlyAllowListedValues() {
        ExecutionFactory.createExecution(job, progress -> {}, () -> "hunter2 north night")
                .run();

        assertThat(directory.resolve("result/_log.txt")).hasContent("<redacted> <redacted> night");
        assertThat(directory.resolve("result/_report.json"))
                .content()
                .contains("\"vendor.region\" : \"<redacted>\"", "\"mapreduce.job.queuename\" : \"night\"")
                .doesNotContain("hunter2", "north");
    }

    @Test
    void errorOutputContainsNoCredential() throws IOException {
        // Hadoop quotes the expanded value when it fails to parse the number.
        CliFixture.CommandResult result = cli.joinTexts(
                WEATHER,
                STATIONS,
                "-Dstore.password=hunter2",
                "-Dmapreduce.client.submit.file.replication=${store.password}");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("<redacted>").doesNotContain("hunter2");
        Path logFile = Path.of(
                StringUtils.substringAfter(result.stderr(), "The log is in ").strip());
        assertThat(logFile).content().contains("<redacted>").doesNotContain("hunter2");
        Files.delete(logFile);
    }
}
