package io.mapjoin.backend.yarn;

import io.mapjoin.backend.remote.OutageRetrier;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.FixedLengthInputStream;
import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.execution.Progress;
import io.mapjoin.hadoop.ClusterClient;
import io.mapjoin.hadoop.TimeLimitedCall;
import io.mapjoin.result.metadata.RowCounts;
import io.mapjoin.spec.InputRole;
import io.mapjoin.util.StreamCopier;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/**
 * Transfers a run's files to and from the cluster and reports progress. Copying runs on a separate thread so that
 * cancellation does not block on it.
 */
record FileTransfer(ClusterClient client, OutageRetrier retrier, ProgressReporter reporter) {

    private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(100);
    private static final Duration STOP_TIMEOUT = Duration.ofMillis(500);

    private interface CopyOperation {
        void copyFiles(StreamCopier copier) throws IOException;
    }

    /**
     * Concatenates the local {@code sources} into one file in {@code directory}, because each separate file would need
     * several NameNode RPCs. Returns the sources with the locations that the tasks read.
     */
    List<InputSource> uploadSources(List<InputSource> sources, String inputFingerprint, Path directory)
            throws IOException, InterruptedException {
        List<FileRegion> localRegions = sources.stream()
                .map(source -> source.region)
                .filter(region -> !StorageClient.isRemote(region.location))
                .toList();
        // A later attempt or a resumed run reuses the upload if the input files and the regions are the same.
        List<Long> regionLengths =
                localRegions.stream().map(region -> region.length).toList();
        Path uploadFile = new Path(directory, "input-" + DigestUtils.sha256Hex(inputFingerprint + regionLengths));
        List<InputSource> stagedSources = new ArrayList<>();
        long totalBytes = 0;
        for (InputSource source : sources) {
            boolean isRemote = StorageClient.isRemote(source.region.location);
            stagedSources.add(
                    isRemote
                            ? source
                            : source.withRegion(source.region.withLocation(uploadFile.toString(), totalBytes)));
            totalBytes += isRemote ? 0 : source.region.length;
        }
        FileSystem fileSystem = client.getFileSystem(uploadFile);
        if (!localRegions.isEmpty()
                && !retrier.callWithRetry(() -> client.callWithTimeout(() -> fileSystem.exists(uploadFile)))) {
            runTransfer(
                    Progress.Phase.UPLOADING,
                    totalBytes,
                    RowCounts.ZERO,
                    copier -> uploadRegions(localRegions, fileSystem, uploadFile, copier));
        }
        return stagedSources;
    }

    private static void uploadRegions(
            List<FileRegion> regions, FileSystem fileSystem, Path uploadFile, StreamCopier copier) throws IOException {
        Path temporaryFile = uploadFile.suffix("." + UUID.randomUUID());
        try (OutputStream out = fileSystem.create(temporaryFile)) {
            for (FileRegion region : regions) {
                try (InputStream in = openLocalRegion(region)) {
                    copier.copyStream(in, out);
                } catch (FixedLengthInputStream.TruncatedFileException e) {
                    throw InputRole.WEATHER.createValidationError("input.changed", region.name);
                }
            }
        }
        // The target exists if the response to an earlier attempt's rename was lost.
        if (!fileSystem.rename(temporaryFile, uploadFile) && !fileSystem.exists(uploadFile)) {
            throw new IOException("cannot rename " + temporaryFile + " to " + uploadFile);
        }
    }

    private static InputStream openLocalRegion(FileRegion region) {
        try {
            return region.openRawStream(new LocalStorage(), 0);
        } catch (IOException e) {
            throw InputRole.WEATHER.createValidationError(
                    "input.unreadable", region.name, ExceptionMessages.describeCause(e));
        }
    }

    void downloadDirectory(Path sourceDirectory, FileSystem localFileSystem, Path targetDirectory, RowCounts rowCounts)
            throws IOException, InterruptedException {
        FileSystem remoteFileSystem = client.getFileSystem(sourceDirectory);
        List<FileStatus> files = retrier.callWithRetry(
                () -> client.startCall(() -> listFilesRecursively(remoteFileSystem, sourceDirectory))
                        .awaitResult(client.clusterConfig.getOutageTimeout()));
        int prefixLength = sourceDirectory.toUri().getPath().length() + 1;
        Set<FileStatus> downloadedFiles = ConcurrentHashMap.newKeySet();
        runTransfer(
                Progress.Phase.DOWNLOADING,
                files.stream().mapToLong(FileStatus::getLen).sum(),
                rowCounts,
                copier -> {
                    for (FileStatus file : files) {
                        if (downloadedFiles.contains(file)) {
                            copier.addCopiedBytes(file.getLen());
                            continue;
                        }
                        try (InputStream in = remoteFileSystem.open(file.getPath())) {
                            // This detects a cancellation during open, after which no local file may be created.
                            copier.addCopiedBytes(0);
                            try (OutputStream out = localFileSystem.create(new Path(
                                    targetDirectory,
                                    file.getPath().toUri().getPath().substring(prefixLength)))) {
                                copier.copyStream(in, out);
                            }
                        }
                        downloadedFiles.add(file);
                    }
                });
    }

    private static List<FileStatus> listFilesRecursively(FileSystem fileSystem, Path directory) throws IOException {
        List<FileStatus> fileStatuses = new ArrayList<>();
        RemoteIterator<LocatedFileStatus> entries = fileSystem.listFiles(directory, true);
        while (entries.hasNext()) {
            fileStatuses.add(entries.next());
        }
        return fileStatuses;
    }

    private void runTransfer(Progress.Phase phase, long totalBytes, RowCounts rowCounts, CopyOperation operation)
            throws IOException, InterruptedException {
        retrier.callWithRetry(() -> {
            AtomicLong copiedBytes = new AtomicLong();
            // A flag is needed because Hadoop's streams may ignore an interrupt.
            AtomicBoolean cancelled = new AtomicBoolean();
            TimeLimitedCall<Long> call = client.startCall(() -> {
                operation.copyFiles(new StreamCopier(byteCount -> {
                    if (cancelled.get()) {
                        throw new CancellationException();
                    }
                    copiedBytes.set(byteCount);
                }));
                return copiedBytes.get();
            });
            try {
                do {
                    reporter.reportProgress(new Progress(phase, copiedBytes.get(), totalBytes, rowCounts));
                } while (!call.awaitCompletion(PROGRESS_INTERVAL));
                return call.awaitResult(Duration.ZERO);
            } finally {
                cancelled.set(true);
                call.cancelAndJoin(STOP_TIMEOUT);
            }
        });
    }
}
