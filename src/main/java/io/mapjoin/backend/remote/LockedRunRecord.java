package io.mapjoin.backend.remote;

import io.mapjoin.config.AppDirectories;
import io.mapjoin.config.ClusterProfile;
import io.mapjoin.engine.mapreduce.TaskFileFormat;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.spec.JobSpec;
import io.mapjoin.util.JsonFile;
import io.mapjoin.util.LockFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.commons.io.IOUtils;
import org.slf4j.LoggerFactory;

/**
 * A {@link RunRecord} that this process has locked. The operating system releases the file lock when the process exits
 * for any reason.
 */
public final class LockedRunRecord implements AutoCloseable {
    private static final int FORMAT_VERSION = 2;
    private static final String RECORD_FILE_SUFFIX = ".json";
    private final LockFile lock;
    private volatile RunRecord record;

    private LockedRunRecord(LockFile lock, RunRecord record) {
        this.lock = lock;
        this.record = record;
    }

    public static LockedRunRecord createRecord(JobSpec spec, ClusterProfile profile) throws IOException {
        String runId = UUID.randomUUID().toString().substring(0, 8);
        Files.createDirectories(getRecordDirectory());
        LockedRunRecord lockedRun = new LockedRunRecord(
                tryLock(runId).orElseThrow(),
                new RunRecord(
                        runId,
                        spec.toPersistentSpec(),
                        profile.toPersistentForm(),
                        Instant.now().toString(),
                        null,
                        null,
                        false,
                        TaskFileFormat.ENGINE_VERSION,
                        null));
        lockedRun.updateRecord(UnaryOperator.identity());
        return lockedRun;
    }

    /** Locks and reads the record of {@code runId}. Returns empty if it is already locked. */
    static Optional<LockedRunRecord> tryAcquire(String runId) throws IOException {
        if (!runId.matches("\\p{XDigit}+") || !Files.exists(getRecordFile(runId).path())) {
            throw MapJoinException.invalidJob("yarn.unknownRun", runId);
        }
        Optional<LockFile> lock = tryLock(runId);
        try {
            return lock.map(lockFile ->
                    new LockedRunRecord(lockFile, getRecordFile(runId).read()));
        } catch (MapJoinException e) {
            IOUtils.closeQuietly(lock.orElseThrow());
            throw e;
        }
    }

    /** Returns all run records that this version can read, oldest first. */
    static List<RunRecord> listRecords() {
        List<RunRecord> records = new ArrayList<>();
        for (String fileName :
                Objects.requireNonNullElse(getRecordDirectory().toFile().list(), new String[0])) {
            try {
                if (fileName.endsWith(RECORD_FILE_SUFFIX)) {
                    records.add(getRecordFile(fileName.substring(0, fileName.length() - RECORD_FILE_SUFFIX.length()))
                            .read());
                }
            } catch (MapJoinException e) {
                LoggerFactory.getLogger(LockedRunRecord.class)
                        .warn("Skipping an unreadable run record: {}", e.getMessage());
            }
        }
        records.sort(Comparator.comparing(record -> Instant.parse(record.startTime())));
        return records;
    }

    public RunRecord getRecord() {
        return record;
    }

    public synchronized void updateRecord(UnaryOperator<RunRecord> updater) {
        record = updater.apply(record);
        getRecordFile(record.id()).write(record);
    }

    /** Deletes the record file. Call it only after all of the run's resources have been removed from the cluster. */
    void deleteRecord() throws IOException {
        Files.deleteIfExists(getRecordFile(record.id()).path());
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(lock);
    }

    private static Optional<LockFile> tryLock(String runId) throws IOException {
        return LockFile.tryAcquire(getRecordDirectory().resolve(runId + ".lock"));
    }

    private static JsonFile<RunRecord> getRecordFile(String runId) {
        return new JsonFile<>(
                getRecordDirectory().resolve(runId + RECORD_FILE_SUFFIX), RunRecord.class, FORMAT_VERSION);
    }

    private static Path getRecordDirectory() {
        return AppDirectories.getStateDirectory().resolve("cluster-runs");
    }
}
