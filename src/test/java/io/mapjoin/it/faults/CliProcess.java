package io.mapjoin.it.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Builds and controls one process of the packaged {@code mapjoin} command. */
public final class CliProcess implements AutoCloseable {
    public static final Path APP_DIRECTORY = Path.of(System.getProperty("mapjoin.app"));
    static final long TIMEOUT_SECONDS = 180;

    private final Path baseDirectory;
    private final ProcessBuilder builder;
    private Path outputFile;
    private Process process;

    /** The exit code and the merged stdout and stderr of a terminated process. */
    public record ProcessResult(int exitCode, String output) {
        public ProcessResult assertExitCode(int expectedExitCode) {
            assertThat(exitCode).as(output).isEqualTo(expectedExitCode);
            return this;
        }

        /** Asserts that the output contains all {@code expectedTexts} and no stack trace. */
        public void assertOutputContains(String... expectedTexts) {
            assertThat(output).contains(expectedTexts).doesNotContain("Exception", "\tat ");
        }
    }

    public CliProcess(Path baseDirectory) {
        this.baseDirectory = baseDirectory;
        // Resets SIGINT, because a shell that starts the build in the background makes its children ignore it.
        builder = new ProcessBuilder(
                        "env",
                        "--default-signal=INT",
                        APP_DIRECTORY.resolve("bin/mapjoin").toString())
                .directory(baseDirectory.toFile())
                .redirectErrorStream(true);
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        // These runs are too short to benefit from the optimising JIT compiler.
        builder.environment().put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    }

    public CliProcess addArguments(String... arguments) {
        builder.command().addAll(List.of(arguments));
        return this;
    }

    /** Prepends {@code commandLine}, so that the command starts through that wrapper program. */
    CliProcess prependCommand(String... commandLine) {
        builder.command().addAll(0, List.of(commandLine));
        return this;
    }

    /**
     * Wraps the command in a shell script that runs in private mount and UTS namespaces. In {@code script},
     * {@code "$@"} expands to the command.
     */
    CliProcess wrapInNamespace(String script) {
        return prependCommand("unshare", "--map-root-user", "--mount", "--uts", "sh", "-c", script, "sh");
    }

    /** Drops all capabilities if the user is root, so that file permissions are enforced. */
    CliProcess dropPrivileges() {
        return AbstractFaultTest.isRoot() ? prependCommand("setpriv", "--bounding-set=-all", "--inh-caps=-all") : this;
    }

    public CliProcess setEnvironmentVariable(String name, String value) {
        builder.environment().put(name, value);
        return this;
    }

    public CliProcess addJavaOption(String option) {
        builder.environment().merge("JAVA_OPTS", " " + option, String::concat);
        return this;
    }

    CliProcess setWorkingDirectory(Path workingDirectory) {
        builder.directory(workingDirectory.toFile());
        return this;
    }

    public CliProcess start() throws IOException {
        outputFile = Files.createTempFile(baseDirectory, "output", ".txt");
        process = builder.redirectOutput(outputFile.toFile()).start();
        return this;
    }

    public ProcessResult run() throws Exception {
        return start().awaitResult();
    }

    public ProcessResult awaitResult() throws Exception {
        assertThat(process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS))
                .as("process exits within TIMEOUT_SECONDS")
                .isTrue();
        return new ProcessResult(process.exitValue(), readOutput());
    }

    /** Returns the output so far, which may end in an incomplete UTF-8 sequence. */
    public String readOutput() throws IOException {
        return new String(Files.readAllBytes(outputFile), UTF_8);
    }

    public void sendSignal(String name) throws Exception {
        assertThat(tryRunCommand("sh", "-c", "kill -" + name + " " + process.pid()))
                .isTrue();
    }

    static boolean tryRunCommand(String... commandLine) throws Exception {
        Process helperProcess = new ProcessBuilder(commandLine).start();
        return helperProcess.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS) && helperProcess.exitValue() == 0;
    }

    /** Sends SIGKILL to the process and its descendants, and waits for the process to exit. */
    @Override
    public void close() {
        if (process != null) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly()
                    .onExit()
                    .orTimeout(TIMEOUT_SECONDS, TimeUnit.SECONDS)
                    .join();
        }
    }
}
