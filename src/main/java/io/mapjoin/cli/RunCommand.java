package io.mapjoin.cli;

import static java.util.Objects.requireNonNullElse;

import io.mapjoin.backend.ExecutionFactory;
import io.mapjoin.config.JobFile;
import io.mapjoin.config.OutputPathGenerator;
import io.mapjoin.config.PropertyApprovals;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.hadoop.ClusterStorage;
import io.mapjoin.spec.JobBuilder;
import io.mapjoin.spec.JobOptions;
import io.mapjoin.spec.JobSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code mapjoin run} command. */
@Command(
        name = "run",
        description = "Runs a job file that was saved from the GUI.",
        sortOptions = false,
        mixinStandardHelpOptions = true,
        versionProvider = JoinCommand.VersionProvider.class)
final class RunCommand implements Runnable {
    private final Terminal terminal;

    @Parameters(paramLabel = "JOB.mapjoin", description = "The job file. Its paths are relative to its directory.")
    private Path jobFile = Path.of("");

    @Option(
            names = "--output",
            paramLabel = "DIRECTORY",
            description = "The output directory. Default: the job's output or, if it has none, JOB-joined.")
    private @Nullable String outputOption;

    @Option(
            names = "--weather",
            paramLabel = "PATH",
            description = "Replaces the job's weather. Repeatable. If the job's output or export exists, the new ones"
                    + " are named after PATH.")
    private List<String> weatherOption = new ArrayList<>();

    @Option(names = "--export", paramLabel = "FILE", description = "Replaces the job's export file.")
    private @Nullable String exportOption;

    @Option(names = "--overwrite", description = "Replace an existing result and an existing export file.")
    private boolean overwrite;

    @Option(
            names = "-D",
            paramLabel = "KEY=VALUE",
            description = "A Hadoop property, such as a credential that the job file does not store.")
    private Map<String, String> properties = new LinkedHashMap<>();

    @Option(
            names = "--accept-properties",
            description = "Trust the job's Hadoop properties, which can load classes and run commands.")
    private boolean acceptProperties;

    RunCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public void run() {
        ExecutionFactory.warmUp();
        JobSpec job = JobFile.read(jobFile);
        List<String> unapprovedSettings = acceptProperties ? List.of() : PropertyApprovals.findUnapprovedSettings(job);
        if (!unapprovedSettings.isEmpty()) {
            throw MapJoinException.invalidJob(
                    "saved.unaccepted",
                    jobFile.toString(),
                    String.join("\n", unapprovedSettings).indent(2).stripTrailing());
        }
        CliJobRunner.runJob(applyOptions(job.withProperties(properties)), overwrite, terminal);
    }

    private JobSpec applyOptions(JobSpec savedJob) {
        JobSpec job = savedJob.with(JobOptions.OUTPUT, requireNonNullElse(outputOption, savedJob.outputDirectory()))
                .with(
                        JobOptions.EXPORT,
                        requireNonNullElse(exportOption, savedJob.analysis().exportFile()))
                .with(JobOptions.OVERWRITE, overwrite || savedJob.overwrite());
        if (!weatherOption.isEmpty()) {
            job = job.with(JobOptions.WEATHER, weatherOption);
            job = overwrite ? job : withUnusedPaths(job);
        }
        return job.outputDirectory().isEmpty()
                ? job.with(
                        JobOptions.OUTPUT,
                        OutputPathGenerator.deriveOutputDirectory(jobFile.toString(), Path.of(""))
                                .toString())
                : job;
    }

    /**
     * Names the job file's output and export after the new weather if an earlier run has written one of them. Both are
     * renamed, so that their names identify the same run. Paths from the command line are kept.
     */
    private JobSpec withUnusedPaths(JobSpec job) {
        boolean canRenameOutput = outputOption == null && !job.outputDirectory().isEmpty() && !job.overwrite();
        boolean canRenameExport = exportOption == null && job.analysis().hasExport();
        StorageClient storage = StorageClient.isRemote(job.outputDirectory())
                ? ClusterStorage.createStorageClient(job.cluster())
                : new LocalStorage();
        boolean hasConflict = (canRenameOutput && OutputPathGenerator.locationExists(job.outputDirectory(), storage))
                || (canRenameExport && Files.exists(Path.of(job.analysis().exportFile())));
        JobBuilder builder = job.toBuilder();
        String weather = weatherOption.get(0);
        if (hasConflict && canRenameOutput) {
            builder.set(
                    JobOptions.OUTPUT,
                    OutputPathGenerator.deriveSiblingOutput(job.outputDirectory(), weather, storage));
        }
        if (hasConflict && canRenameExport) {
            builder.set(
                    JobOptions.EXPORT,
                    OutputPathGenerator.deriveSiblingFile(job.analysis().exportFile(), weather));
        }
        return builder.build();
    }
}
