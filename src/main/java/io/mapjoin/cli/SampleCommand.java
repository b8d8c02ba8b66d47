package io.mapjoin.cli;

import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.execution.SampleDataGenerator;
import io.mapjoin.execution.commit.OutputDirectoryValidator;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.lookup.LookupInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The {@code mapjoin sample} command. */
@Command(
        name = "sample",
        description = "Generates reproducible synthetic weather data and a station list.",
        mixinStandardHelpOptions = true,
        versionProvider = JoinCommand.VersionProvider.class)
final class SampleCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec commandSpec;

    @Parameters(paramLabel = "DIRECTORY")
    private Path outputDirectory = Path.of("");

    @Option(names = "--rows", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private long rowCount = 100_000;

    @Option(names = "--stations", paramLabel = "N", description = "Default: one for every 366 rows, up to 30,000.")
    private @Nullable Integer requestedStationCount;

    @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    SampleCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() {
        int stationCount =
                Objects.requireNonNullElse(requestedStationCount, (int) Math.max(2, Math.min(30_000, rowCount / 366)));
        if (rowCount < 1 || stationCount < 1 || stationCount > LookupInput.MAX_STATIONS) {
            throw new CommandLine.ParameterException(
                    commandSpec.commandLine(),
                    Message.of("cli.sample.badSize", LookupInput.MAX_STATIONS).toString());
        }
        try {
            SampleDataGenerator.generateFiles(outputDirectory, rowCount, stationCount, seed);
        } catch (IOException e) {
            throw OutputDirectoryValidator.createValidationError(
                    "job.outputUnwritable", outputDirectory.toString(), ExceptionMessages.describeCause(e));
        }
        terminal.printMessage(
                "cli.sample.done",
                rowCount,
                outputDirectory.resolve(SampleDataGenerator.WEATHER_FILE_NAME).toString(),
                stationCount,
                outputDirectory.resolve(SampleDataGenerator.STATIONS_FILE_NAME).toString());
        return 0;
    }
}
