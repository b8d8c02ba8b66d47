package io.mapjoin.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints the help of {@code mapjoin studio}. {@code Main} starts the GUI directly if the arguments are valid. */
@Command(
        name = "studio",
        description = "Starts the GUI.",
        mixinStandardHelpOptions = true,
        versionProvider = JoinCommand.VersionProvider.class)
final class StudioCommand implements Runnable {
    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec commandSpec;

    @Parameters(paramLabel = "JOB.mapjoin", arity = "0..1", description = "A job file or result directory to open.")
    @SuppressWarnings("UnusedVariable")
    private @Nullable String jobLocation;

    @Override
    public void run() {
        commandSpec.commandLine().usage(commandSpec.commandLine().getOut());
    }
}
