package io.mapjoin.execution.commit;

import io.mapjoin.engine.storage.FileEntry;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ErrorCode;
import io.mapjoin.error.ErrorScope;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.spec.JobSpec;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import org.apache.hadoop.security.AccessControlException;

/**
 * Validates the output path. It must be absent, an empty directory or, when overwriting, a directory that contains only
 * a previous result.
 */
public final class OutputDirectoryValidator {
    private OutputDirectoryValidator() {}

    public static void validateOutput(JobSpec spec, StorageClient storage) throws IOException {
        String outputDirectory = spec.outputDirectory();
        FileEntry outputEntry;
        try {
            outputEntry = storage.getFileEntry(outputDirectory);
        } catch (NoSuchFileException | FileNotFoundException e) {
            return;
        }
        if (outputEntry.kind != FileEntry.Kind.DIRECTORY) {
            throw createValidationError("job.outputIsFile", outputDirectory);
        }
        List<String> entryNames = storage.listDirectory(outputEntry.location).stream()
                .map(entry -> entry.name)
                .sorted()
                .toList();
        boolean isResult = entryNames.contains(ResultFileNames.REPORT);
        for (String entryName : entryNames) {
            // The macOS Finder creates this file in directories that it displays.
            if (!entryName.equals(".DS_Store") && !(isResult && ResultFileNames.isResultEntry(entryName))) {
                throw createValidationError("job.outputHasOtherFiles", outputDirectory, entryName);
            }
        }
        if (isResult) {
            validateNoInputInside(spec, outputEntry, storage);
            if (!spec.overwrite()) {
                throw createValidationError("job.outputExists", outputDirectory).withCode(ErrorCode.OUTPUT_EXISTS);
            }
        }
    }

    private static void validateNoInputInside(JobSpec spec, FileEntry outputEntry, StorageClient storage)
            throws IOException {
        for (String input : spec.input().listLocations()) {
            if (isInside(input, outputEntry.location, storage)) {
                throw createValidationError("job.outputContainsInput", spec.outputDirectory(), input);
            }
        }
    }

    private static boolean isInside(String input, String directory, StorageClient storage) throws IOException {
        if (input.isBlank() || StorageClient.isRemote(input) != StorageClient.isRemote(directory)) {
            return false;
        }
        try {
            String location = storage.getFileEntry(input).location;
            return location.equals(directory)
                    || location.startsWith(directory + "/")
                    || location.startsWith(directory + File.separator);
        } catch (FileSystemException | FileNotFoundException | AccessControlException | InvalidPathException e) {
            // A missing or inaccessible input is reported when it is read.
            return false;
        }
    }

    public static MapJoinException createValidationError(String key, Object... arguments) {
        return MapJoinException.invalidInput(ErrorScope.OUTPUT, key, arguments);
    }
}
