package io.mapjoin.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.mapjoin.input.ArchiveFixtures;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskFaultsIT extends AbstractFaultTest {
    @ParameterizedTest
    @ValueSource(strings = {"--join=left", "--sort"})
    @EnabledIf("hasNamespaces")
    void fullOutputDiskIsReportedAndPreviousResultIsPreserved(String option) throws Exception {
        writePreviousResult();

        runOnTmpfs(outputParentDirectory, 2400, createJoinProcess("--overwrite", option))
                .assertExitCode(1)
                .assertOutputContains(outputDirectory.toString(), "No space left on device");

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("OLD");
        assertNoFilesRemainExcept("joined");
    }

    /** The disk fills up during the submission, the first spill, and a later one. */
    @ParameterizedTest
    @ValueSource(ints = {4, 200, 1200})
    @EnabledIf("hasNamespaces")
    void reportsFullTempDisk(int kilobytes) throws Exception {
        runOnTmpfs(tempDirectory, kilobytes, createJoinProcess("--sort"))
                .assertExitCode(1)
                .assertOutputContains("The temp directory " + tempDirectory, "space");

        assertNoFilesRemainExcept();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    @EnabledIf("hasNamespaces")
    void reportsTempDirectoryThatIsTooSmallForArchive(boolean isZip) throws Exception {
        ArchiveFixtures.Entry entry = new ArchiveFixtures.Entry("weather.tsv", Files.readAllBytes(weatherFile));
        weatherFile = Files.write(
                testDirectory.resolve("archive"),
                isZip
                        ? ArchiveFixtures.createZip(entry)
                        : ArchiveFixtures.compressGzip(ArchiveFixtures.createTar(entry)));

        runOnTmpfs(tempDirectory, 200, createJoinProcess())
                .assertExitCode(1)
                .assertOutputContains("Extracting " + weatherFile, "the temp directory " + tempDirectory);

        assertNoFilesRemainExcept();
    }

    @Test
    @EnabledIf("hasNamespaces")
    void mountPointAsOutputFailsValidation() throws Exception {
        runOnTmpfs(Files.createDirectory(outputDirectory), 4000, createJoinProcess())
                .assertExitCode(2)
                .assertOutputContains("cannot be replaced. Specify a subdirectory");
    }

    @Test
    void workingDirectoryAsOutputFailsValidation() throws Exception {
        createJoinProcess()
                .setWorkingDirectory(Files.createDirectory(outputDirectory))
                .run()
                .assertExitCode(2)
                .assertOutputContains("cannot be replaced. Specify a subdirectory");

        assertThat(outputDirectory).isEmptyDirectory();
    }

    @Test
    void reportsUnwritableOutputParentDirectory() throws Exception {
        setPermissions(outputParentDirectory, "r-xr-xr-x");

        createJoinProcess()
                .dropPrivileges()
                .run()
                .assertExitCode(2)
                .assertOutputContains("no permission for " + outputParentDirectory + ".");

        assertNoFilesRemainExcept();
    }

    @Test
    void writeProtectedResultIsNotReplaced() throws Exception {
        writePreviousResult();
        setPermissions(outputDirectory, "r-xr-xr-x");

        createJoinProcess("--overwrite")
                .dropPrivileges()
                .run()
                .assertExitCode(2)
                .assertOutputContains("no permission for " + outputDirectory);

        assertThat(verifyResultAndGetNamePrefix()).isEqualTo("OLD");
        assertNoFilesRemainExcept("joined");
    }

    @Test
    void reportsUnwritableTempDirectory() throws Exception {
        setPermissions(tempDirectory, "r-xr-xr-x");

        createJoinProcess()
                .dropPrivileges()
                .run()
                .assertExitCode(1)
                .assertOutputContains("Cannot create a temporary directory in " + tempDirectory);

        assertNoFilesRemainExcept();
    }

    @ParameterizedTest
    @ValueSource(strings = {"weather.tsv", "stations.tsv"})
    void reportsUnreadableInput(String name) throws Exception {
        setPermissions(testDirectory.resolve(name), "---------");

        createJoinProcess().dropPrivileges().run().assertExitCode(2).assertOutputContains(name, "no permission");

        assertNoFilesRemainExcept();
    }

    @Test
    void reportsInputThatBecomesUnreadable() throws Exception {
        SuspendedProcess process = new SuspendedProcess(createJoinProcess().dropPrivileges(), Breakpoint.MID_JOIN);
        setPermissions(weatherFile, "---------");

        process.resume().assertOutputContains("weather.tsv", "no permission");

        assertNoFilesRemainExcept();
    }

    @ParameterizedTest
    @ValueSource(strings = {"truncated", "deleted", "extended"})
    void reportsInputModifiedDuringRun(String change) throws Exception {
        SuspendedProcess process = new SuspendedProcess(createJoinProcess(), Breakpoint.MID_JOIN);
        switch (change) {
            case "deleted" -> Files.delete(weatherFile);
            case "extended" -> Files.writeString(weatherFile, "011990-99999\t1950", StandardOpenOption.APPEND);
            default -> {
                try (FileChannel file = FileChannel.open(weatherFile, StandardOpenOption.WRITE)) {
                    file.truncate(file.size() * 2 / 3);
                }
            }
        }

        process.resume().assertExitCode(2).assertOutputContains("weather.tsv was changed or removed during the run");

        assertNoFilesRemainExcept();
    }

    /**
     * Runs {@code process} with a tmpfs of {@code kilobytes} mounted on {@code mountPoint}. Copies the directory's
     * contents into the tmpfs before the run, and back afterwards.
     */
    private CliProcess.ProcessResult runOnTmpfs(Path mountPoint, int kilobytes, CliProcess process) throws Exception {
        return process.setEnvironmentVariable("MOUNT_POINT", mountPoint.toString())
                .wrapInNamespace("""
                        mv "$MOUNT_POINT" before && mkdir "$MOUNT_POINT" && mount -t tmpfs -o size=%dk small "$MOUNT_POINT" || exit 99
                        cp -r before/. "$MOUNT_POINT" || exit 99
                        "$@"
                        status=$?
                        cp -r "$MOUNT_POINT" after && umount "$MOUNT_POINT" && mv -T after "$MOUNT_POINT" || exit 99
                        exit $status
                        """.formatted(kilobytes))
                .run();
    }

    private static void setPermissions(Path file, String permissions) throws Exception {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
    }
}
