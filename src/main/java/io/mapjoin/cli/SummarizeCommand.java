package io.mapjoin.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The {@code mapjoin summarize} command. */
@Command(
        name = "summarize",
        description = "Writes statistics of a result for each station, period or other key.",
        sortOptions = false,
        mixinStandardHelpOptions = true,
        versionProvider = JoinCommand.VersionProvider.class)
final class SummarizeCommand implements Runnable {
    private final Terminal terminal;

    @Option(
            names = "--by",
            paramLabel = "KEY",
            split = ",",
            description = "Group by station, year, month, day, month_of_year or any column. Default: one row.")
    private List<String> groupKeys = new ArrayList<>();

    @Option(
            names = "--stat",
            paramLabel = "STAT:VARIABLE",
            split = ",",
            required = true,
            description = "The mean, min, max or sum of a numeric column or a GHCN element, such as mean:temperature.")
    private List<String> statistics = new ArrayList<>();

    @Option(
            names = "--min-coverage",
            paramLabel = "PERCENT",
            description = "Leave a statistic empty below this percentage of the period's days.")
    private @Nullable Double minCoveragePercent;

    @Mixin
    private ExportArguments exportArguments = new ExportArguments();

    SummarizeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        exportArguments.exportSummary(terminal, groupKeys, statistics, minCoveragePercent);
    }
}
