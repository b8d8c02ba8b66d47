package io.mapjoin.result.export;

import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.result.ResultDirectory;
import io.mapjoin.result.ResultExceptions;
import io.mapjoin.spec.InputSpec;
import io.mapjoin.spec.JobSpec;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Objects;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Validates the path of an export before any row is read. */
public final class ExportTarget {
    private ExportTarget() {}

    /** Throws unless {@code file} has a known extension and may be written as an export of {@code result}. */
    public static void validateForResult(Path file, ResultDirectory result, boolean overwrite) {
        if (Files.exists(file) && isCoveredBy(file, result.getLocation())) {
            throw ResultExceptions.createValidationError("export.replacesResult", file.toString());
        }
        validateForInputs(file, result.getReport().job().input(), overwrite);
    }

    /** Throws unless {@code file} may be written after {@code job} has created or replaced its output directory. */
    static void validateForJob(Path file, JobSpec job) {
        if (isCoveredBy(file, job.outputDirectory())) {
            throw ResultExceptions.createValidationError("export.insideOutput", file.toString());
        }
        // The job creates the parent directories of its output directory.
        boolean isDirectoryCreated = !Files.exists(getDirectory(file))
                && !StorageClient.isRemote(job.outputDirectory())
                && resolveLinks(Path.of(job.outputDirectory())).startsWith(resolveLinks(getDirectory(file)));
        if (isDirectoryCreated) {
            ExportFormat.of(file);
        } else {
            validateForInputs(file, job.input(), job.overwrite());
        }
    }

    private static void validateForInputs(Path file, InputSpec input, boolean overwrite) {
        ExportFormat.of(file);
        validatePath(file);
        if (!Files.exists(file)) {
            return;
        }
        for (String location : input.listLocations()) {
            if (isCoveredBy(file, location)) {
                throw ResultExceptions.createValidationError("export.replacesInput", file.toString(), location);
            }
        }
        if (!overwrite) {
            throw ResultExceptions.createValidationError("export.exists", file.toString())
                    .withCode(ErrorCode.EXPORT_EXISTS);
        }
    }

    /** Throws unless {@code file} is the path of a file in a writable directory. */
    static void validatePath(Path file) {
        if (Files.isDirectory(file) || !Files.isDirectory(getDirectory(file))) {
            throw ResultExceptions.createValidationError("result.export.badPath", file.toString());
        }
        // Files.isWritable evaluates access control lists on Windows, and can deny a directory that is writable.
        if (!getDirectory(file).toFile().canWrite()) {
            throw ResultExceptions.createValidationError("export.readOnlyDirectory", file.toString());
        }
    }

    private static Path getDirectory(Path file) {
        return file.toAbsolutePath().resolveSibling(".");
    }

    /** Returns true if {@code location}, a path or a glob, denotes {@code file} or a directory that contains it. */
    private static boolean isCoveredBy(Path file, String location) {
        if (StorageClient.isRemote(location)) {
            return false;
        }
        PathMatcher matcher = createMatcher(location);
        // A file that is a symbolic link is covered both where the link is and where it points.
        Path linkPath = resolveLinks(getDirectory(file)).resolve(String.valueOf(file.getFileName()));
        return Stream.of(linkPath, resolveLinks(file))
                .flatMap(path -> Stream.iterate(path, Objects::nonNull, Path::getParent))
                .anyMatch(matcher::matches);
    }

    private static PathMatcher createMatcher(String location) {
        try {
            Path path = resolveLinks(Path.of(location));
            return Files.exists(path) || !StringUtils.containsAny(location, "*?[{")
                    ? path::equals
                    : createGlobMatcher(path.toString());
        } catch (InvalidPathException e) {
            // Windows allows no wildcard in a path.
            return createGlobMatcher(new File(location).getAbsolutePath());
        }
    }

    private static PathMatcher createGlobMatcher(String glob) {
        try {
            return FileSystems.getDefault().getPathMatcher("glob:" + glob.replace(File.separatorChar, '/'));
        } catch (PatternSyntaxException e) {
            return path -> false;
        }
    }

    /** Returns the absolute form of {@code path} in which the symbolic links of its existing part are resolved. */
    private static Path resolveLinks(Path path) {
        Path absolutePath = path.toAbsolutePath();
        try {
            return absolutePath.toRealPath();
        } catch (IOException e) {
            Path parent = absolutePath.getParent();
            return parent == null
                    ? absolutePath
                    : resolveLinks(parent).resolve(absolutePath.getFileName()).normalize();
        }
    }
}
