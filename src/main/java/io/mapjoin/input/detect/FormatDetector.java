package io.mapjoin.input.detect;

import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.input.archive.ArchiveExtractor;
import io.mapjoin.input.read.FilePrefix;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.result.metadata.SkippedFile;
import io.mapjoin.spec.InputRole;
import io.mapjoin.spec.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Detects the formats of a set of files, and of the entries of those that are archives. */
public final class FormatDetector {
    /** The maximum number of files that a preview inspects, evenly spaced over a directory or an archive. */
    private static final int MAX_PREVIEW_FILES = 128;

    private static final long MAX_PREVIEW_ARCHIVE_BYTES = 2 << 20;
    private static final int MAX_NESTING_DEPTH = 3;

    private final InputRole role;
    private final ReadContext context;
    private final AtomicLong archiveBytes = new AtomicLong();
    private final TextFormatDetector textDetector;

    /**
     * The detection result for a set of files: one detected file for each non-empty file or archive entry.
     *
     * @param omittedFileCount the number of files that a preview did not inspect
     * @param prefixOnly whether a preview extracted only the start of an archive or a workbook
     */
    public record DetectionResult(
            List<DetectedFile> detectedFiles,
            List<SkippedFile> skippedFiles,
            int omittedFileCount,
            boolean prefixOnly) {
        static DetectionResult of(DetectedFile detectedFile) {
            return new DetectionResult(List.of(detectedFile), List.of(), 0, false);
        }
    }

    public FormatDetector(InputRole role, ReadOptions options, ReadContext context) {
        this.role = role;
        this.context = context;
        textDetector = new TextFormatDetector(role, options, context);
    }

    /**
     * Detects the formats of {@code files}, in parallel if there are many. If several are invalid, throws the error of
     * the first.
     */
    public DetectionResult detectFormats(List<FileRegion> files) {
        return detectFormats(files, 0);
    }

    private DetectionResult detectFormats(List<FileRegion> files, int nestingDepth) {
        if (files.size() == 1) {
            return detectFileFormat(files.get(0), nestingDepth);
        }
        int fileCount = context.isPreviewModeFor(role) ? Math.min(files.size(), MAX_PREVIEW_FILES) : files.size();
        List<FutureTask<DetectionResult>> tasks = IntStream.range(0, fileCount)
                .mapToObj(i -> files.get((int) ((long) i * files.size() / fileCount)))
                .map(file -> new FutureTask<>(() -> detectFileFormat(file, nestingDepth)))
                .toList();
        (files.size() > 16 ? tasks.parallelStream() : tasks.stream()).forEach(FutureTask::run);
        List<DetectedFile> detectedFiles = new ArrayList<>();
        List<SkippedFile> skippedFiles = new ArrayList<>();
        int omittedFileCount = files.size() - fileCount;
        boolean prefixOnly = false;
        for (FutureTask<DetectionResult> task : tasks) {
            DetectionResult result = awaitResult(task);
            detectedFiles.addAll(result.detectedFiles);
            skippedFiles.addAll(result.skippedFiles);
            omittedFileCount += result.omittedFileCount;
            prefixOnly |= result.prefixOnly;
        }
        return new DetectionResult(detectedFiles, skippedFiles, omittedFileCount, prefixOnly);
    }

    private static DetectionResult awaitResult(FutureTask<DetectionResult> task) {
        try {
            return task.get();
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private DetectionResult detectFileFormat(FileRegion file, int nestingDepth) {
        try {
            FilePrefix shortPrefix = textDetector.readShortPrefix(file);
            if (ArchiveExtractor.isArchive(shortPrefix)) {
                return detectArchiveEntries(shortPrefix, nestingDepth);
            }
            Optional<DetectedFile> detectedFile = textDetector.detectFormat(shortPrefix);
            return detectedFile.isPresent()
                    ? DetectionResult.of(detectedFile.get())
                    : new DetectionResult(
                            List.of(), List.of(new SkippedFile(file.name, SkippedFile.Reason.EMPTY)), 0, false);
        } catch (IOException | UncheckedIOException e) {
            throw role.createValidationError("input.unreadable", file.name, ExceptionMessages.describeCause(e));
        }
    }

    private DetectionResult detectArchiveEntries(FilePrefix prefix, int nestingDepth) throws IOException {
        if (nestingDepth == MAX_NESTING_DEPTH) {
            throw role.createValidationError("files.nestedTooDeep", prefix.getRegion().name, MAX_NESTING_DEPTH);
        }
        // Without this limit, a preview of a directory would extract the maximum size from each of its archives.
        if (context.isPreviewModeFor(role)
                && archiveBytes.getAndAdd(prefix.getRegion().length) > MAX_PREVIEW_ARCHIVE_BYTES
                && nestingDepth == 0
                && textDetector.hasDetectedFile()) {
            return new DetectionResult(List.of(), List.of(), 1, false);
        }
        ArchiveExtractor.ExtractionResult extractionResult = ArchiveExtractor.extractArchive(prefix, role, context);
        DetectionResult result = detectFormats(extractionResult.regions(), nestingDepth + 1);
        List<SkippedFile> skippedFiles = new ArrayList<>(extractionResult.skippedFiles());
        skippedFiles.addAll(result.skippedFiles);
        // Files of the other input are skipped: the user cannot move them out of an archive, and one workbook often
        // contains both inputs.
        List<DetectedFile> detectedFiles = new ArrayList<>();
        boolean containsRequestedRole =
                result.detectedFiles.stream().anyMatch(detectedFile -> detectedFile.inferInputRole() == role);
        for (DetectedFile detectedFile : result.detectedFiles) {
            if (containsRequestedRole && detectedFile.inferInputRole() == role.getOpposite()) {
                skippedFiles.add(new SkippedFile(
                        detectedFile.getName(),
                        role == InputRole.WEATHER ? SkippedFile.Reason.STATION_LIST : SkippedFile.Reason.OBSERVATIONS));
            } else {
                detectedFiles.add(detectedFile);
            }
        }
        return new DetectionResult(
                detectedFiles,
                skippedFiles,
                result.omittedFileCount,
                result.prefixOnly || extractionResult.truncated());
    }
}
