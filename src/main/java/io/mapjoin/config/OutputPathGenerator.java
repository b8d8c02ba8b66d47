package io.mapjoin.config;

import io.mapjoin.engine.storage.LocalStorage;
import io.mapjoin.engine.storage.StorageClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;

/** Generates paths of output directories and export files that do not exist yet. */
public final class OutputPathGenerator {
    private static final String OUTPUT_SUFFIX = "-joined";

    private OutputPathGenerator() {}

    /** Returns the last path segment of {@code location}. */
    public static String getFileName(String location) {
        return StringUtils.defaultIfEmpty(FilenameUtils.getName(StringUtils.stripEnd(location, "/\\")), location);
    }

    /**
     * Returns an unused path in {@code parentDirectory} that is named after the job or weather file at
     * {@code location}.
     */
    public static Path deriveOutputDirectory(String location, Path parentDirectory) {
        return findUnusedDirectory(parentDirectory.resolve(getBaseName(location)));
    }

    /**
     * Returns an unused path next to the weather files if their directory is writable, otherwise in the user's results
     * directory.
     */
    public static Path proposeOutputDirectory(List<String> weatherLocations) {
        return findUnusedDirectory(getBasePath(weatherLocations));
    }

    /** Returns an unused location beside {@code outputDirectory} that is named after {@code weatherLocation}. */
    public static String deriveSiblingOutput(String outputDirectory, String weatherLocation, StorageClient storage) {
        String parentPrefix = outputDirectory.replaceFirst("[^/\\\\]+[/\\\\]*$", "");
        return findUnusedLocation(parentPrefix + getBaseName(weatherLocation) + OUTPUT_SUFFIX, storage);
    }

    /** Returns an unused path like {@code file}, with the name of {@code weatherLocation} before its extension. */
    public static String deriveSiblingFile(String file, String weatherLocation) {
        return findUnusedFile(insertSuffix(file, getBaseName(weatherLocation)));
    }

    /** Returns {@code file} if it does not exist, otherwise with the lowest unused number before its extension. */
    public static String findUnusedFile(String file) {
        String candidate = file;
        for (int sequenceNumber = 2; Files.exists(Path.of(candidate), LinkOption.NOFOLLOW_LINKS); sequenceNumber++) {
            candidate = insertSuffix(file, String.valueOf(sequenceNumber));
        }
        return candidate;
    }

    private static String insertSuffix(String file, String suffix) {
        String stem = FilenameUtils.removeExtension(file);
        return stem + "-" + suffix + file.substring(stem.length());
    }

    /** Returns the default job file path for {@code weatherLocations}. */
    public static Path proposeJobFile(List<String> weatherLocations) {
        return Path.of(getBasePath(weatherLocations) + JobFile.EXTENSION);
    }

    private static Path getBasePath(List<String> weatherLocations) {
        String firstLocation = weatherLocations.get(0);
        Path directory = StorageClient.isRemote(firstLocation)
                ? null
                : Path.of(firstLocation).toAbsolutePath().getParent();
        if (directory == null
                || !Files.isWritable(directory)
                || directory.startsWith(AppDirectories.getInstallationDirectory())) {
            return AppDirectories.getResultsDirectory().resolve(getBaseName(firstLocation));
        }
        return directory.resolve(getBaseName(weatherLocations.size() == 1 ? firstLocation : directory.toString()));
    }

    private static String getBaseName(String location) {
        return getFileName(location)
                .replaceFirst("(?<=.)(\\.tar)?(\\.[A-Za-z]\\w{0,6})?(\\.gz|\\.bz2)?$", "")
                .replaceAll("[:*?\"<>|/\\\\]", "_");
    }

    private static Path findUnusedDirectory(Path basePath) {
        return Path.of(findUnusedLocation(basePath + OUTPUT_SUFFIX, new LocalStorage()));
    }

    /**
     * Returns {@code location} if it does not exist, otherwise {@code location} with the lowest unused numeric suffix.
     */
    public static String findUnusedLocation(String location, StorageClient storage) {
        String baseLocation =
                StringUtils.stripEnd(location, "/\\").replaceFirst("(?<=" + OUTPUT_SUFFIX + ")-\\d+$", "");
        String candidate = location;
        for (int sequenceNumber = 2; locationExists(candidate, storage); sequenceNumber++) {
            candidate = baseLocation + "-" + sequenceNumber;
        }
        return candidate;
    }

    public static boolean locationExists(String location, StorageClient storage) {
        try {
            storage.getFileEntry(location);
            return true;
        } catch (IOException e) {
            // If the location exists despite the error, the run's output validation reports it.
            return false;
        }
    }
}
