package io.mapjoin.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

class ConcurrentRunsIT extends AbstractFaultTest {
    @Test
    void secondRunPreservesFilesOfActiveRun() throws Exception {
        SuspendedProcess firstProcess = new SuspendedProcess(createJoinProcess("--sort"), Breakpoint.MID_JOIN);
        Path firstOutputDirectory = outputDirectory;
        outputDirectory = outputParentDirectory.resolve("other");

        createJoinProcess("--sort").run().assertExitCode(0);
        firstProcess.resume().assertExitCode(0);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
        outputDirectory = firstOutputDirectory;
        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
        assertNoFilesRemainExcept("joined", "other");
    }

    @Test
    void outputLockAppliesThroughSymlink() throws Exception {
        SuspendedProcess firstProcess = new SuspendedProcess(createJoinProcess(), Breakpoint.MID_JOIN);
        outputDirectory = Files.createSymbolicLink(testDirectory.resolve("link"), outputParentDirectory)
                .resolve("joined");

        createJoinProcess("--overwrite")
                .run()
                .assertExitCode(2)
                .assertOutputContains("Another run is writing to " + outputDirectory);
        firstProcess.resume().assertExitCode(0);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
        assertNoFilesRemainExcept("joined");
    }

    @Test
    void exactlyOneConcurrentRunSucceedsPerOutputDirectory() throws Exception {
        List<CliProcess> processes = List.of(
                createJoinProcess().start(),
                createJoinProcess().start(),
                createJoinProcess().start(),
                createJoinProcess().start());

        List<Integer> exitCodes = new ArrayList<>();
        for (CliProcess process : processes) {
            CliProcess.ProcessResult result = process.awaitResult();
            assertThat(result.output()).containsAnyOf("Wrote 40,000 rows", "Another run", "an earlier result");
            exitCodes.add(result.exitCode());
        }

        assertThat(exitCodes).containsExactlyInAnyOrder(0, 2, 2, 2);
        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("NEW");
        assertNoFilesRemainExcept("joined");
    }

    @Test
    void preservesFilesAddedToOutputDuringRun() throws Exception {
        writePreviousResult();
        SuspendedProcess process = new SuspendedProcess(createJoinProcess("--overwrite"), Breakpoint.MID_JOIN);
        Path notesFile = Files.writeString(outputDirectory.resolve("notes.txt"), "mine");

        process.resume().assertExitCode(2).assertOutputContains("notes.txt");

        assertThat(notesFile).hasContent("mine");
        assertNoFilesRemainExcept("joined");
    }

    @Test
    void tempFilesArePrivateRegardlessOfUmask() throws Exception {
        new SuspendedProcess(
                createJoinProcess("--sort").prependCommand("sh", "-c", "umask 0; exec \"$@\"", "sh"),
                Breakpoint.MID_JOIN);

        for (Path parent : List.of(tempDirectory, outputParentDirectory)) {
            assertThat(listFileNames(parent)).isNotEmpty();
            for (String name : listFileNames(parent)) {
                assertThat(getPermissions(parent.resolve(name))).as(name).endsWith("------");
            }
        }
    }

    @Test
    void resultPermissionsFollowUmask() throws Exception {
        createJoinProcess()
                .prependCommand("sh", "-c", "umask 027; exec \"$@\"", "sh")
                .run()
                .assertExitCode(0);

        assertThat(getPermissions(outputDirectory)).isEqualTo("rwxr-x---");
        assertThat(getPermissions(outputDirectory.resolve("part-m-00000"))).isEqualTo("rw-r-----");
    }

    @Test
    void preservesOutputDirectoryPermissions() throws Exception {
        Files.setPosixFilePermissions(
                Files.createDirectory(outputDirectory), PosixFilePermissions.fromString("rwx------"));

        createJoinProcess().run().assertExitCode(0);

        assertThat(getPermissions(outputDirectory)).isEqualTo("rwx------");
    }

    @Test
    @EnabledIf("isRoot")
    void preservesStaleFilesOfAnotherUser() throws Exception {
        new SuspendedProcess(createJoinProcess(), Breakpoint.MID_JOIN).kill();
        List<String> staleFileNames = listFileNames(tempDirectory);
        for (String name : staleFileNames) {
            Files.setAttribute(tempDirectory.resolve(name), "unix:uid", 65_534);
        }

        createJoinProcess().run().assertExitCode(0);

        assertThat(listFileNames(tempDirectory)).isNotEmpty().isEqualTo(staleFileNames);
    }

    private static String getPermissions(Path file) throws Exception {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
