package io.mapjoin.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.mapjoin.cli.Cli;
import io.mapjoin.cli.Terminal;
import io.mapjoin.util.LogCapture;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Writes test files to a directory and runs the {@code mapjoin} command on them in this JVM. */
public final class CliFixture {
    private static final ObjectMapper JSON_MAPPER = new ObjectMapper();

    private final Path directory;
    private int runCount;

    public CliFixture(Path directory) {
        this.directory = directory;
    }

    public String resolvePath(String name) {
        return directory.resolve(name).toString();
    }

    /** Writes {@code text} to the file {@code name} as UTF-8 and returns its path. */
    public String writeFile(String name, String text) {
        return writeFile(name, text.getBytes(UTF_8));
    }

    public String writeFile(String name, byte[] bytes) {
        try {
            Files.createDirectories(directory.resolve(name).getParent());
            return Files.write(directory.resolve(name), bytes).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes the texts to {@code weather.txt} and {@code stations.txt} and joins them. */
    public CommandResult joinTexts(String weather, String stations, String... options) {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of(writeFile("weather.txt", weather), writeFile("stations.txt", stations)));
        return runJoin(arguments.toArray(String[]::new));
    }

    /** Runs a join with a new output directory appended to {@code arguments}. */
    public CommandResult runJoin(String... arguments) {
        Path outputDirectory = directory.resolve("result-" + ++runCount);
        return runCli(
                outputDirectory,
                Stream.concat(Arrays.stream(arguments), Stream.of(outputDirectory.toString()))
                        .toArray(String[]::new));
    }

    public CommandResult runCommand(String... arguments) {
        return runCli(directory.resolve("result"), arguments);
    }

    private static CommandResult runCli(Path outputDirectory, String[] arguments) {
        StringWriter stdout = new StringWriter();
        StringWriter stderr = new StringWriter();
        int exitCode = Cli.run(
                arguments,
                new Terminal(new PrintWriter(stdout, true), new PrintWriter(stderr, true), false, new LogCapture()));
        return new CommandResult(exitCode, stdout.toString(), stderr.toString(), outputDirectory);
    }

    /** The exit code, console output and output directory of a command. */
    public record CommandResult(int exitCode, String stdout, String stderr, Path outputDirectory) {
        /** Asserts that the command succeeded and returns its output rows. */
        public List<String> readRows() {
            assertThat(exitCode).as(stderr).isZero();
            try (Stream<Path> entries = Files.list(outputDirectory)) {
                return entries.filter(entry -> entry.getFileName().toString().startsWith("part-"))
                        .sorted()
                        .flatMap(partFile -> readFile(partFile).lines())
                        .toList();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Asserts exit code 2, no output directory and no stack trace, and returns the error message. */
        public String getValidationError() {
            assertThat(exitCode)
                    .as(() -> exitCode == 0 ? "Expected exitCode=2 but got 0; rows: " + readRows() : stderr)
                    .isEqualTo(2);
            assertThat(outputDirectory).doesNotExist();
            assertThat(stderr).doesNotContain("Exception", "\tat ");
            return stderr;
        }

        public JsonNode readReport() {
            assertThat(exitCode).as(stderr).isZero();
            try {
                return JSON_MAPPER.readTree(
                        outputDirectory.resolve("_report.json").toFile());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Returns the row count {@code name} from the report, such as {@code read}. */
        public long readRowCount(String name) {
            return readReport().get("rows").get(name).asLong();
        }

        public List<String> readColumnNames() {
            return readReport().get("columns").findValuesAsText("name");
        }

        /** Returns the lines of {@code _rejected/rows.tsv}, each split into file, line number, reason and text. */
        public List<List<String>> readRejectedRows() {
            Path rejectedRowsFile = outputDirectory.resolve("_rejected/rows.tsv");
            return Files.exists(rejectedRowsFile)
                    ? readFile(rejectedRowsFile)
                            .lines()
                            .map(line -> List.of(line.split("\t", 4)))
                            .toList()
                    : List.of();
        }

        private static String readFile(Path file) {
            try {
                return Files.readString(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
