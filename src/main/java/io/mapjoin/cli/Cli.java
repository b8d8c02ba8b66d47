package io.mapjoin.cli;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.spec.TextRedactor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine;

/** The {@code mapjoin} command. Selects the subcommand and converts exceptions to error messages and exit codes. */
public final class Cli {
    private static final int EXIT_FAILED = 1;
    private static final int EXIT_INVALID_INPUT = 2;
    private static final int EXIT_INTERRUPTED = 130;

    private Cli() {}

    /** Runs the command with the standard streams of the process and returns the exit code. */
    public static int runWithStandardStreams(String[] arguments) {
        Terminal terminal = Terminal.fromStandardStreams();
        try {
            return run(arguments, terminal);
        } catch (LinkageError | VirtualMachineError | AssertionError e) {
            // picocli handles only exceptions, and an uncaught error would reach only the captured log.
            return printFailure(e, terminal);
        }
    }

    public static int run(String[] arguments, Terminal terminal) {
        Map<String, Supplier<Object>> subcommands = new LinkedHashMap<>();
        subcommands.put("studio", StudioCommand::new);
        subcommands.put("run", () -> new RunCommand(terminal));
        subcommands.put("preview", () -> new PreviewCommand(terminal));
        subcommands.put("export", () -> new ExportCommand(terminal));
        subcommands.put("summarize", () -> new SummarizeCommand(terminal));
        subcommands.put("cluster", () -> new ClusterCommand(terminal));
        subcommands.put("sample", () -> new SampleCommand(terminal));
        // Only the first argument can name a subcommand, so that a file may be named "sample". A join skips subcommand
        // registration to reduce startup time.
        boolean isJoinCommand = arguments.length > 1 && !subcommands.containsKey(arguments[0]);
        if (isJoinCommand) {
            ExecutionFactory.warmUp();
        }
        CommandLine commandLine = new CommandLine(new JoinCommand(terminal));
        if (!isJoinCommand) {
            subcommands.forEach((name, subcommand) -> commandLine.addSubcommand(name, subcommand.get()));
        }
        return commandLine
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(100)
                .setUsageHelpLongOptionsMaxWidth(30)
                .setParameterExceptionHandler((usageError, unused) -> printUsageError(usageError, terminal))
                .setExecutionExceptionHandler((failure, unused, parseResult) -> printFailure(failure, terminal))
                .execute(arguments);
    }

    private static int printUsageError(CommandLine.ParameterException usageError, Terminal terminal) {
        CommandLine.Help help = usageError.getCommandLine().getHelp();
        terminal.err().println(usageError.getMessage());
        CommandLine.UnmatchedArgumentException.printSuggestions(usageError, terminal.err());
        terminal.err().print(help.synopsisHeading() + help.synopsis(help.synopsisHeadingLength()));
        terminal.err()
                .println(Message.of(
                        "cli.seeHelp",
                        usageError.getCommandLine().getCommandSpec().qualifiedName()));
        return EXIT_INVALID_INPUT;
    }

    private static int printFailure(Throwable failure, Terminal terminal) {
        return failure instanceof JobFailedException jobFailure
                ? printFailure(jobFailure.error, jobFailure.job, terminal)
                : printFailure(failure, new JobBuilder().build(), terminal);
    }

    private static int printFailure(Throwable failure, JobSpec job, Terminal terminal) {
        MapJoinException error = failure instanceof MapJoinException mapJoinException
                ? mapJoinException
                : MapJoinException.failed(failure, "cli.unexpected", ExceptionMessages.describeCause(failure));
        terminal.err().println(TextRedactor.redactForDisplay(error.getMessage(), job));
        if (error.getCategory() == ErrorCode.Category.FAILED) {
            try {
                String log = terminal.logCapture().getText() + ExceptionUtils.getStackTrace(failure);
                terminal.err().println(Message.of("cli.logPath", saveLog(TextRedactor.redactForStorage(log, job))));
            } catch (IOException e) {
                terminal.err().println(Message.of("cli.noLog", ExceptionMessages.describeCause(e)));
            }
        }
        return switch (error.getCategory()) {
            case INVALID_INPUT -> EXIT_INVALID_INPUT;
            case FAILED -> EXIT_FAILED;
            case CANCELLED -> EXIT_INTERRUPTED;
        };
    }

    /** Writes {@code log} to a temporary file that only the owner can read, and returns its path. */
    private static Path saveLog(String log) throws IOException {
        Path file = Files.createTempFile("mapjoin-", ".log");
        try {
            return Files.writeString(file, log);
        } catch (IOException e) {
            Files.delete(file);
            throw e;
        }
    }
}
