package io.mapjoin.util;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mapjoin.config.JvmLauncher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicFileWriterTest {
    @TempDir
    Path directory;

    @TempDir
    Path homeDirectory;

    /** Starts to write a file, prints the path of the temporary file, and exits at the end of its standard input. */
    static final class BlockedWriter {
        private BlockedWriter() {}

        public static void main(String[] arguments) throws IOException {
            AtomicFileWriter.writeFile(Path.of(arguments[0]), tempFile -> {
                System.out.println(Files.writeString(tempFile, "partial"));
                System.exit(System.in.readAllBytes().length);
            });
        }
    }

    private Process startBlockedWriter() throws IOException {
        return JvmLauncher.start(
                BlockedWriter.class,
                homeDirectory,
                homeDirectory,
                directory.resolve("other.csv").toString());
    }

    private Path readTempFilePath(Process process) {
        return process.inputReader(UTF_8)
                .lines()
                .filter(line -> line.startsWith(directory.toString()))
                .map(Path::of)
                .findFirst()
                .orElseThrow();
    }

    private void writeText(String fileName, String text) throws IOException {
        AtomicFileWriter.writeFile(directory.resolve(fileName), tempFile -> Files.writeString(tempFile, text));
    }

    private static String readMode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "r--r-----", "rw-rw-rw-"})
    @DisabledOnOs(OS.WINDOWS)
    void keepsModeAndWritesInPrivateDirectory(String mode) throws IOException {
        Path file = Files.writeString(directory.resolve("a.csv"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));

        AtomicFileWriter.writeFile(file, tempFile -> {
            assertThat(readMode(tempFile.resolveSibling("."))).isEqualTo("rwx------");
            Files.delete(tempFile);
            Files.writeString(tempFile, "new");
        });

        assertThat(file).hasContent("new");
        assertThat(readMode(file)).isEqualTo(mode);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void createsNewFileWithDefaultMode() throws IOException {
        writeText("a.csv", "new");

        assertThat(readMode(directory.resolve("a.csv")))
                .isEqualTo(readMode(Files.createFile(directory.resolve("b.csv"))));
    }

    @Test
    void deletesTempFileOfKilledProcessButNotOfLiveProcess() throws Exception {
        Process process = startBlockedWriter();
        Path tempFile;
        try {
            tempFile = readTempFilePath(process);
            writeText("a.csv", "first");
            assertThat(tempFile).hasContent("partial");
        } finally {
            process.toHandle().destroyForcibly();
            process.waitFor();
        }
        assertThat(tempFile).exists();

        writeText("a.csv", "second");

        assertThat(directory.toFile().list()).containsExactly("a.csv");
    }

    @Test
    void deletesTempFileWhenJvmExitsDuringWrite() throws Exception {
        Process process = startBlockedWriter();
        assertThat(readTempFilePath(process)).exists();

        process.getOutputStream().close();

        assertThat(process.waitFor()).isZero();
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void keepsTempFileOfConcurrentWriteInSameProcess() throws IOException {
        AtomicFileWriter.writeFile(directory.resolve("a.csv"), tempFile -> {
            Files.writeString(tempFile, "outer");
            writeText("b.csv", "inner");
        });

        assertThat(directory.resolve("a.csv")).hasContent("outer");
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("a.csv", "b.csv");
    }

    @Test
    void writesOnInterruptedThread() throws IOException {
        Thread.currentThread().interrupt();
        try {
            writeText("a.csv", "new");
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }

        assertThat(directory.resolve("a.csv")).hasContent("new");
    }

    @Test
    void throwsIoExceptionForMissingDirectory() {
        assertThatThrownBy(() -> writeText("missing/a.csv", "new")).isInstanceOf(NoSuchFileException.class);
    }
}
