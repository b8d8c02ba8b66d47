package io.mapjoin.cli;

import io.mapjoin.i18n.Message;
import io.mapjoin.spec.JobOption;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The default command, {@code mapjoin WEATHER... STATIONS OUTPUT}. */
@Command(
        name = "mapjoin",
        customSynopsis = {"mapjoin [options] WEATHER... STATIONS OUTPUT", "       mapjoin COMMAND ..."},
        description = "%nJoins weather observations with a station list, in a Hadoop map-side join.%n",
        footer = "%nExit status: 0 success, 1 job failure, 2 usage error or invalid input, 130 interrupted.",
        sortOptions = false,
        mixinStandardHelpOptions = true,
        versionProvider = JoinCommand.VersionProvider.class)
final class JoinCommand implements Runnable {
    private final Terminal terminal;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec commandSpec;

    @Parameters(
            paramLabel = "PATH",
            hideParamSyntax = true,
            description = "Weather files, directories or archives; the station list; the output directory.")
    private List<String> paths = new ArrayList<>();

    @Mixin
    CommandSpec joinOptions = JobOptionSpecs.createMixin(JobOption.Scope.JOIN);

    @Option(
            names = "--detach",
            description = "Exit after submitting the job to the cluster; see: mapjoin cluster runs.")
    private boolean detach;

    @Mixin
    CommandSpec inputOptions = JobOptionSpecs.createMixin(JobOption.Scope.JOIN_AND_PREVIEW);

    @Mixin
    private HadoopOptions hadoopOptions = new HadoopOptions();

    JoinCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        JobSpec spec = buildJobSpec();
        if (detach) {
            CliJobRunner.submitAndDetach(spec, terminal);
        } else {
            CliJobRunner.runJob(spec, spec.overwrite(), terminal);
        }
    }

    /** Builds the job from the parsed arguments. */
    JobSpec buildJobSpec() {
        if (paths.size() < 3) {
            throw new CommandLine.ParameterException(
                    commandSpec.commandLine(), Message.of("cli.missingPaths").toString());
        }
        JobSpec parsedSpec = JobOptionSpecs.createBuilder(commandSpec, paths.subList(0, paths.size() - 1))
                .set(JobOptions.OUTPUT, paths.get(paths.size() - 1))
                .build();
        JobSpec spec = parsedSpec
                .with(JobOptions.CLUSTER, hadoopOptions.resolveCluster(parsedSpec.cluster()))
                .with(JobOptions.PROPERTIES, hadoopOptions.buildProperties());
        if (detach && !spec.runsOnCluster()) {
            throw new CommandLine.ParameterException(
                    commandSpec.commandLine(),
                    Message.of("yarn.cli.detachNeedsCluster").toString());
        }
        if (spec.analysis().hasAggregation() && !spec.analysis().hasExport()) {
            throw new CommandLine.ParameterException(
                    commandSpec.commandLine(),
                    Message.of("jobanalysis.needsExport").toString());
        }
        return spec.withLocations(hadoopOptions::resolveLocation);
    }

    static final class VersionProvider implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Objects.requireNonNullElse(
                    JoinCommand.class.getPackage().getImplementationVersion(), "(unpackaged)");
            return new String[] {
                "MapJoin " + version + ", Hadoop " + org.apache.hadoop.util.VersionInfo.getVersion() + ", Java "
                        + Runtime.version()
            };
        }
    }
}
