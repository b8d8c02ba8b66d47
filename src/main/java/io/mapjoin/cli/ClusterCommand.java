package io.mapjoin.cli;

import io.mapjoin.backend.remote.DetachedRunRepository;
import io.mapjoin.backend.yarn.health.ClusterHealthCheck;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.config.ClusterProfileRepository;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.ClusterProfileValidator;
import io.mapjoin.i18n.Message;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The {@code mapjoin cluster} command. Picocli uses the name of each {@code @Command} method as the subcommand name.
 */
@Command(
        name = "cluster",
        description = "Manages YARN cluster profiles and detached runs.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        sortOptions = false,
        versionProvider = JoinCommand.VersionProvider.class)
final class ClusterCommand {
    private static final int TITLE_WIDTH = 19;
    private static final int OUTCOME_WIDTH = 9;

    private final Terminal terminal;

    ClusterCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    /** The options of {@code mapjoin cluster add}. */
    static final class ClusterOptions {
        @Option(names = "--name-node", paramLabel = "HOST:PORT", description = "NameNode address; replaces DIRECTORY.")
        String nameNode = "";

        @Option(
                names = "--resource-manager",
                paramLabel = "HOST:PORT",
                description = "ResourceManager address; replaces DIRECTORY.")
        String resourceManager = "";

        @Option(
                names = "--user",
                paramLabel = "NAME",
                description = "The user on the cluster, or a Kerberos principal.")
        String user = "";

        @Option(names = "--keytab", paramLabel = "FILE", description = "Kerberos keytab. Default: the ticket cache.")
        String keytab = "";

        @Option(names = "--queue", paramLabel = "NAME", description = "The YARN queue.")
        String queue = "";

        @Option(
                names = "--staging",
                paramLabel = "DIRECTORY",
                description = "HDFS parent of the per-user staging directories.")
        String stagingDirectory = "";

        @Option(names = "--memory", paramLabel = "MB", description = "Memory per task container.")
        @Nullable
        Integer memoryMegabytes;

        @Option(
                names = "--class-path",
                paramLabel = "PATHS",
                description = "Class path of the MapReduce jars on the cluster nodes.")
        String classPath = "";

        @Option(names = "-D", paramLabel = "KEY=VALUE", description = "An additional Hadoop property.")
        Map<String, String> properties = new LinkedHashMap<>();

        @Option(names = "--overwrite", description = "Replace an existing profile named NAME.")
        boolean overwrite;
    }

    @Command(description = "Saves a cluster profile from a directory of *-site.xml files or from two addresses.")
    void add(
            @Parameters(index = "0", paramLabel = "NAME") String name,
            @Parameters(
                            index = "1",
                            paramLabel = "DIRECTORY",
                            arity = "0..1",
                            description = "Default: HADOOP_CONF_DIR, unless addresses are given.")
                    Optional<String> directory,
            @Mixin ClusterOptions options) {
        String siteDirectory = directory
                .or(() -> options.nameNode.isEmpty()
                        ? ClusterProfileRepository.findEnvironmentSiteDirectory()
                        : Optional.empty())
                .orElse("");
        ClusterProfile profile = new ClusterProfile(
                name,
                siteDirectory,
                options.nameNode,
                options.resourceManager,
                options.user,
                options.queue,
                options.stagingDirectory,
                options.memoryMegabytes,
                options.classPath,
                options.keytab,
                options.properties);
        ClusterProfileValidator.validateProfile(profile);
        ClusterProfileRepository.saveProfile(profile, options.overwrite ? profile.name() : null);
        terminal.printMessage("yarn.cli.added", profile.name(), profile.getAddress());
    }

    @Command(description = "Lists the cluster profiles.")
    void list() {
        List<ClusterProfile> profiles = ClusterProfileRepository.listProfiles();
        if (profiles.isEmpty()) {
            terminal.err().println(Message.of("yarn.cli.noClusters"));
        }
        profiles.forEach(profile -> terminal.out().println(profile.name() + "\t" + profile.getAddress()));
    }

    @Command(description = "Deletes a cluster profile.")
    void remove(@Parameters(paramLabel = "NAME") String name) {
        ClusterProfileRepository.removeProfile(name);
        terminal.printMessage("yarn.cli.removed", name);
    }

    @Command(description = "Checks each service of a cluster, then runs a test job.")
    void check(@Parameters(paramLabel = "NAME|DIRECTORY") String clusterName) throws InterruptedException {
        if (!ClusterHealthCheck.checkCluster(clusterName, this::printStepResult)) {
            throw MapJoinException.failed(null, "yarn.cli.notReady");
        }
        terminal.printMessage("yarn.cli.ready");
    }

    @Command(description = "Lists the detached runs.")
    void runs() {
        List<DetachedRunRepository.DetachedRun> detachedRuns = DetachedRunRepository.listDetachedRuns();
        if (detachedRuns.isEmpty()) {
            terminal.err().println(Message.of("yarn.cli.noRuns"));
        }
        detachedRuns.forEach(run -> terminal.out()
                .println(String.join(
                        "\t",
                        run.runId(),
                        Instant.parse(run.startTime())
                                .truncatedTo(ChronoUnit.SECONDS)
                                .toString(),
                        run.applicationId(),
                        run.job().outputDirectory())));
    }

    @Command(description = "Waits for a detached run and commits its result.")
    void resume(
            @Parameters(paramLabel = "RUN") String runId,
            @Option(
                            names = "-D",
                            paramLabel = "KEY=VALUE",
                            description =
                                    "A Hadoop property, such as a credential that the run's record does not store.")
                    @Nullable
                    Map<String, String> properties,
            @Option(names = "--overwrite", description = "Replace an existing export file of the run's job.")
                    boolean overwriteExport) {
        CliJobRunner.resumeRun(runId, Objects.requireNonNullElse(properties, Map.of()), overwriteExport, terminal);
    }

    @Command(description = "Kills a detached run and deletes its files.")
    void cancel(@Parameters(paramLabel = "RUN") String runId) {
        DetachedRunRepository.cancelRun(runId);
        terminal.printMessage("job.cancelled");
    }

    private void printStepResult(ClusterHealthCheck.StepResult stepResult) {
        terminal.out()
                .println(StringUtils.rightPad(stepResult.outcome().toMessage().toString(), OUTCOME_WIDTH)
                        + StringUtils.rightPad(stepResult.step().getTitle().toString(), TITLE_WIDTH)
                        + stepResult.message());
    }
}
