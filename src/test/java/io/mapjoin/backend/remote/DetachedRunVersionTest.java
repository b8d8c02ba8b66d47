package io.mapjoin.backend.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mapjoin.config.AppDirectories;
import io.mapjoin.engine.mapreduce.TaskFileFormat;
import io.mapjoin.input.CliFixture;
import io.mapjoin.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tests the handling of a detached run that another engine version started. */
class DetachedRunVersionTest {
    private static final String RUN_ID = "d9978911";

    private CliFixture cli;
    private Path recordFile;
    private String releasedRecord;

    @BeforeEach
    void writeReleasedRecord(@TempDir Path tempDirectory) throws IOException {
        System.setProperty(AppDirectories.HOME_PROPERTY, tempDirectory.toString());
        cli = new CliFixture(tempDirectory);
        recordFile = Files.createDirectories(AppDirectories.getStateDirectory().resolve("cluster-runs"))
                .resolve(RUN_ID + ".json");
        // The site directory does not exist, so creating a cluster client fails before any connection is opened.
        releasedRecord = IOUtils.resourceToString("/io/mapjoin/config/format-1/cluster-run.json", UTF_8)
                .replaceAll("\\w+\\.example", "127.0.0.1")
                .replace("/etc/", tempDirectory.toString().replace('\\', '/') + "/");
        Files.writeString(recordFile, releasedRecord);
    }

    @AfterEach
    void clearHomeDirectory() {
        System.clearProperty(AppDirectories.HOME_PROPERTY);
    }

    @Test
    void resumeRejectsRecordWithoutVersionAndKeepsIt() {
        assertThat(cli.runCommand("cluster", "resume", RUN_ID).getValidationError())
                .contains("Run d9978911 was started by another version of MapJoin");

        assertThat(recordFile).hasContent(releasedRecord);
        assertThat(cli.runCommand("cluster", "runs").stdout()).contains(RUN_ID, "application_1767225600000_0007");
    }

    @Test
    void resumeRejectsLaterVersion() throws IOException {
        ObjectNode record = (ObjectNode) Json.MAPPER.readTree(releasedRecord);
        Files.writeString(
                recordFile,
                record.put("engineVersion", TaskFileFormat.ENGINE_VERSION + 1).toString());

        assertThat(cli.runCommand("cluster", "resume", RUN_ID).getValidationError())
                .contains("another version");
    }

    @Test
    void cancelAcceptsRecordWithoutVersion() {
        assertThat(cli.runCommand("cluster", "cancel", RUN_ID).stderr())
                .contains("application_1767225600000_0007")
                .doesNotContain("another version");

        assertThat(LockedRunRecord.listRecords())
                .extracting(RunRecord::detached)
                .containsExactly(false);
    }

    @Test
    void newRecordCanBeResumed() throws IOException {
        RunRecord template = LockedRunRecord.listRecords().get(0);
        String runId;
        try (LockedRunRecord lockedRun = LockedRunRecord.createRecord(template.job(), template.profile())) {
            lockedRun.updateRecord(record -> record.withDetached(true));
            runId = lockedRun.getRecord().id();
        }

        assertThat(DetachedRunRepository.readJobSpec(runId))
                .isEqualTo(template.job().toPersistentSpec());
    }
}
