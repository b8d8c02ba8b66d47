package io.mapjoin.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code mapjoin export} command. */
@Command(
        name = "export",
        description = "Writes a result as one file with a header.",
        sortOptions = false,
        mixinStandardHelpOptions = true,
        versionProvider = JoinCommand.VersionProvider.class)
final class ExportCommand implements Runnable {
    private final Terminal terminal;

    @Option(
            names = "--analysis",
            description = "Write parsed values: numbers without their scale, ISO 8601 times, and null if a value is"
                    + " missing or failed a quality check. Default: raw values.")
    private boolean parsesValues;

    @Option(
            names = "--pivot",
            description =
                    "Write parsed values with one row for each station and date, and one column for each element.")
    private boolean pivots;

    @Mixin
    private ExportArguments exportArguments = new ExportArguments();

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        exportArguments.exportRows(terminal, parsesValues, pivots);
    }
}
