package io.mapjoin.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KilledRunIT extends AbstractFaultTest {
    private static final int TIMED_KILL_COUNT = 8;

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143"})
    void signalPreservesPreviousResultAndCleansUp(String signal, int expectedExitCode) throws Exception {
        writePreviousResult();

        new SuspendedProcess(createJoinProcess("--overwrite"), Breakpoint.MID_JOIN)
                .sendSignal(signal, Breakpoint.SHUTDOWN_HOOK)
                .assertExitCode(expectedExitCode);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("OLD");
        assertNoFilesRemainExcept("joined");
    }

    @ParameterizedTest
    @CsvSource({"READ_INPUT", "SUBMIT_JOB", "START_REDUCE", "WRITE_METADATA"})
    void sigintCleansUpInEveryPhase(Breakpoint breakpoint) throws Exception {
        new SuspendedProcess(createJoinProcess("--sort"), breakpoint)
                .sendSignal("INT", Breakpoint.SHUTDOWN_HOOK)
                .assertExitCode(130);

        assertNoFilesRemainExcept();
    }

    @Test
    void sigintBetweenRenamesCommitsNewResult() throws Exception {
        writePreviousResult();

        new SuspendedProcess(createJoinProcess("--overwrite"), Breakpoint.BETWEEN_RENAMES)
                .sendSignal("INT", Breakpoint.SHUTDOWN_HOOK);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
        assertNoFilesRemainExcept("joined");
    }

    @ParameterizedTest
    @CsvSource({
        "CREATE_TEMP_DIRECTORY, OLD",
        "READ_INPUT, OLD",
        "MID_JOIN, OLD",
        "START_REDUCE, OLD",
        "WRITE_METADATA, OLD",
        "BEFORE_RENAMES, OLD",
        "AFTER_RENAMES, NEW",
        "RELEASE_LOCK, NEW"
    })
    void sigkillLeavesCompleteResultAndNextRunCleansUp(Breakpoint breakpoint, String expectedNamePrefix)
            throws Exception {
        writePreviousResult();

        new SuspendedProcess(createJoinProcess("--overwrite", "--sort"), breakpoint).kill();

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo(expectedNamePrefix);
        assertThat(listFileNames(tempDirectory)).isNotEmpty();
        writeStationList("NEXT");
        createJoinProcess("--overwrite").run().assertExitCode(0);
        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEXT");
        assertNoFilesRemainExcept("joined");
    }

    @Test
    void nextRunRestoresResultAfterSigkillBetweenRenames() throws Exception {
        writePreviousResult();

        new SuspendedProcess(createJoinProcess("--overwrite"), Breakpoint.BETWEEN_RENAMES).kill();

        assertThat(outputDirectory).doesNotExist();
        createJoinProcess().run().assertExitCode(2).assertOutputContains("contains an earlier result");
        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("OLD");
        assertNoFilesRemainExcept("joined");
    }

    @Test
    void killedFirstRunLeavesNoOutput() throws Exception {
        new SuspendedProcess(createJoinProcess(), Breakpoint.MID_JOIN).kill();

        assertThat(outputDirectory).doesNotExist();
        createJoinProcess().run().assertExitCode(0);
        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
        assertNoFilesRemainExcept("joined");
    }

    /** Each run also finds the stale files of the previous run, and may be killed while it deletes them. */
    @Test
    void repeatedSigkillsLoseNoResult() throws Exception {
        writeStationList("OLD");
        long startNanos = System.nanoTime();
        createJoinProcess().run().assertExitCode(0);
        long runNanos = System.nanoTime() - startNanos;
        writeStationList("NEW");

        for (int killIndex = 1; killIndex <= TIMED_KILL_COUNT; killIndex++) {
            try (CliProcess process = createJoinProcess("--overwrite").start()) {
                TimeUnit.NANOSECONDS.sleep(runNanos * killIndex / TIMED_KILL_COUNT);
            }
            if (Files.notExists(outputDirectory)) {
                createJoinProcess().run().assertExitCode(2);
            }
            assertThat(verifyResultAndGetNamePrefix()).isIn("OLD", "NEW");
        }

        createJoinProcess("--overwrite").run().assertExitCode(0);
        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
        assertNoFilesRemainExcept("joined");
    }
}
