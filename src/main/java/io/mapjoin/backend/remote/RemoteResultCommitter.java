package io.mapjoin.backend.remote;

import io.mapjoin.engine.storage.HadoopStorage;
import io.mapjoin.engine.storage.SyncOnCloseFileSystem;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.execution.commit.OutputDirectoryValidator;
import io.mapjoin.execution.commit.ResultCommitter;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.result.metadata.Report;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.Json;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Options;
import org.apache.hadoop.fs.Path;

/**
 * Commits a result to an output directory on a cluster. HDFS has no lock that survives detaching but is released when
 * the process is killed, so each run uses its own hidden work directory. A concurrent run from this host fails
 * immediately; one from another host fails at commit.
 */
public final class RemoteResultCommitter implements ResultCommitter {
    private final JobSpec spec;
    private final ClusterClient client;
    private final Path outputDirectory;
    private final Path workDirectory;

    RemoteResultCommitter(JobSpec spec, ClusterClient client, RunRecord runRecord) {
        this.spec = spec;
        this.client = client;
        outputDirectory = new Path(runRecord.remoteOutput());
        workDirectory = new Path(
                Objects.requireNonNullElse(outputDirectory.getParent(), outputDirectory), ".mapjoin-" + runRecord.id());
    }

    public static RemoteResultCommitter reserveOutput(JobSpec spec, ClusterClient client, LockedRunRecord lockedRun) {
        try {
            Path unqualifiedPath = HadoopStorage.toHadoopPath(spec.outputDirectory());
            String outputDirectory = client.getFileSystem(unqualifiedPath)
                    .makeQualified(unqualifiedPath)
                    .toString();
            lockedRun.updateRecord(record -> record.withRemoteOutput(outputDirectory));
            RunRecord oldestRun = LockedRunRecord.listRecords().stream()
                    .filter(otherRun -> outputDirectory.equals(otherRun.remoteOutput()))
                    .findFirst()
                    .orElseThrow();
            if (!oldestRun.id().equals(lockedRun.getRecord().id())) {
                throw OutputDirectoryValidator.createValidationError("job.outputLocked", spec.outputDirectory());
            }
            RemoteResultCommitter committer = new RemoteResultCommitter(spec, client, lockedRun.getRecord());
            // A resumed run may have committed already, in which case the output directory contains its own result.
            if (lockedRun.getRecord().stagedReport() == null) {
                committer.validateOutputReplaceable();
            }
            committer.getFileSystem().mkdirs(committer.workDirectory);
            return committer;
        } catch (IOException | IllegalArgumentException e) {
            throw OutputDirectoryValidator.createValidationError(
                    "job.outputUnwritable", spec.outputDirectory(), ExceptionMessages.describeCause(e));
        }
    }

    @Override
    public FileSystem getFileSystem() throws IOException {
        return SyncOnCloseFileSystem.wrapIfEnabled(client.getFileSystem(outputDirectory), spec.overwrite());
    }

    @Override
    public Path getStagingDirectory() {
        return new Path(workDirectory, "new");
    }

    /**
     * Commits the result that {@code report} describes, unless it is committed already, and returns {@code report}. It
     * can be repeated after a failure at any step, including a rename whose response was lost.
     */
    public Report ensureCommitted(Report report) throws IOException {
        if (getFileSystem().exists(getStagingDirectory())) {
            commitResult();
        } else if (!isCommitted(report)) {
            throw new FileNotFoundException(getStagingDirectory().toString());
        }
        return report;
    }

    private boolean isCommitted(Report report) throws IOException {
        Path reportFile = new Path(outputDirectory, ResultFileNames.REPORT);
        if (!getFileSystem().exists(reportFile)) {
            return false;
        }
        try (InputStream in = getFileSystem().open(reportFile)) {
            return Json.MAPPER.readValue(in, Report.class).finishedAt().equals(report.finishedAt());
        }
    }

    @Override
    public void commitResult() throws IOException {
        validateOutputReplaceable();
        deleteTaskFiles();
        if (getFileSystem().exists(outputDirectory)) {
            renameDirectory(outputDirectory, new Path(workDirectory, "old"));
        }
        try {
            renameDirectory(getStagingDirectory(), outputDirectory);
        } catch (FileAlreadyExistsException e) {
            throw OutputDirectoryValidator.createValidationError("job.outputLocked", spec.outputDirectory());
        }
    }

    /**
     * Renames {@code jobOutputDirectory} to the staging directory and returns the latter. It is idempotent, so it can
     * be retried after a lost response.
     */
    public Path moveToStaging(Path jobOutputDirectory) throws IOException {
        if (getFileSystem().exists(jobOutputDirectory)) {
            renameDirectory(jobOutputDirectory, getStagingDirectory());
        }
        return getStagingDirectory();
    }

    /** Restores the previous result if an incomplete commit moved it, then deletes the work directory. */
    void cleanUp() throws IOException {
        Path backupDirectory = new Path(workDirectory, "old");
        if (getFileSystem().exists(backupDirectory) && !getFileSystem().exists(outputDirectory)) {
            renameDirectory(backupDirectory, outputDirectory);
        }
        if (getFileSystem().exists(workDirectory)) {
            getFileSystem().delete(workDirectory, true);
        }
    }

    private void validateOutputReplaceable() throws IOException {
        OutputDirectoryValidator.validateOutput(spec, new HadoopStorage(client::getFileSystem));
    }

    /**
     * Renames {@code source}, and fails if {@code target} exists. {@link FileSystem#rename} would instead move it into
     * a concurrently created {@code target}.
     */
    private void renameDirectory(Path source, Path target) throws IOException {
        FileUtil.rename(getFileSystem(), source, target, Options.Rename.NONE);
    }

    @Override
    public void close() {
        // The backend cleans up after the tasks have stopped, unless the run is detached.
    }
}
