package io.mapjoin.input.listing;

import io.mapjoin.engine.storage.FileEntry;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.result.metadata.ResultFileNames;
import io.mapjoin.result.metadata.ResultManifest;
import io.mapjoin.result.metadata.SkippedFile;
import io.mapjoin.spec.InputRole;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Expands the user's paths into a list of distinct files. Directories are traversed recursively in path order. */
public final class InputFileLister {
    /** The character that Java substitutes for the bytes of a file name that it cannot decode. */
    private static final char REPLACEMENT_CHARACTER = '\uFFFD';

    private final InputRole role;
    private final StorageClient storage;
    private final Set<String> stationLocations;
    private final Set<String> visitedDirectories = new HashSet<>();
    /** The index in {@link #entries} for each result of {@link #readFileIdentity}. */
    private final Map<Object, Integer> entryIndexes = new HashMap<>();

    private final List<FileRegion> regions = new ArrayList<>();
    private final List<FileEntry> entries = new ArrayList<>();
    private final Map<String, ResultManifest> resultsByPath = new LinkedHashMap<>();
    private final List<SkippedFile> skippedFiles = new ArrayList<>();

    /**
     * Lists the files under {@code paths}. Directory entries whose location is in {@code stationLocations} are skipped.
     */
    public InputFileLister(InputRole role, List<String> paths, Set<String> stationLocations, StorageClient storage) {
        this.role = role;
        this.storage = storage;
        this.stationLocations = stationLocations;
        for (String path : paths) {
            visitEntry(path, statFile(role, path, storage), true);
        }
        if (!resultsByPath.isEmpty() && !regions.isEmpty()) {
            throw role.createValidationError(
                    "files.result.withFiles", resultsByPath.keySet().iterator().next(), regions.get(0).name);
        }
        resultsByPath.values().forEach(manifest -> entries.addAll(manifest.getPartFiles()));
    }

    public static FileEntry statFile(InputRole role, String path, StorageClient storage) {
        try {
            if (!path.isBlank()) {
                return storage.getFileEntry(path);
            }
        } catch (NoSuchFileException | FileNotFoundException | InvalidPathException e) {
            throw role.createValidationError(isUndecodable(path) ? "files.undecodableName" : "files.notFound", path);
        } catch (IOException e) {
            throw role.createValidationError("input.unreadable", path, ExceptionMessages.describeCause(e));
        }
        throw role.createValidationError("files.notFound", '"' + path + '"');
    }

    public List<FileRegion> getRegions() {
        return regions;
    }

    /** Returns the results among the specified paths. If there is one, there are no regions. */
    public Map<String, ResultManifest> getResultsByPath() {
        return resultsByPath;
    }

    /** Returns the file metadata at listing time, which is used to detect modifications during the run. */
    public List<FileEntry> getEntries() {
        return entries;
    }

    public List<SkippedFile> getSkippedFiles() {
        return skippedFiles;
    }

    private void visitEntry(String path, FileEntry entry, boolean isExplicitPath) {
        if (isUndecodable(entry.location)) {
            throw role.createValidationError("files.undecodableName", entry.location);
        }
        switch (entry.kind) {
            case FILE -> visitFile(path, entry);
            case DIRECTORY -> visitDirectory(path, entry, isExplicitPath);
            case OTHER -> throw role.createValidationError("files.notAFile", path);
        }
    }

    /** Returns true if {@code path} is local and lost bytes in decoding, so that it no longer identifies a file. */
    private static boolean isUndecodable(String path) {
        return path.indexOf(REPLACEMENT_CHARACTER) >= 0 && !StorageClient.isRemote(path) && !new File(path).exists();
    }

    private void visitFile(String path, FileEntry entry) {
        FileRegion region = new FileRegion(path, entry.location, 0, entry.length);
        Integer listedIndex = entryIndexes.putIfAbsent(readFileIdentity(path, entry), entries.size());
        if (listedIndex == null) {
            regions.add(region);
            entries.add(entry);
            return;
        }
        String skippedPath = path;
        // The target's name has priority over that of a link such as latest.csv, because it may contain the station id.
        if (isRenamedByLink(entries.get(listedIndex)) && !isRenamedByLink(entry)) {
            skippedPath = regions.set(listedIndex, region).name;
            entries.set(listedIndex, entry);
        }
        if (!skippedPath.equals(regions.get(listedIndex).name)) {
            skippedFiles.add(new SkippedFile(skippedPath, SkippedFile.Reason.DUPLICATE));
        }
    }

    private static boolean isRenamedByLink(FileEntry entry) {
        return !new File(entry.location).getName().equals(entry.name);
    }

    /**
     * Returns a value that is equal for all symbolic and hard links to one file. It includes the length and the
     * modification time, because some network file systems report inode numbers that are not unique.
     */
    private Object readFileIdentity(String path, FileEntry entry) {
        if (StorageClient.isRemote(entry.location)) {
            return entry.location;
        }
        try {
            Object fileKey = Files.readAttributes(Path.of(entry.location), BasicFileAttributes.class)
                    .fileKey();
            return List.of(Objects.requireNonNullElse(fileKey, entry.location), entry.length, entry.modifiedMillis);
        } catch (IOException e) {
            throw role.createValidationError("input.unreadable", path, ExceptionMessages.describeCause(e));
        }
    }

    private void addResult(String path) {
        if (role != InputRole.WEATHER) {
            throw role.createValidationError("files.resultAsInput", path);
        }
        try {
            resultsByPath.put(path, new ResultManifest(storage, path, role.getErrorScope()));
        } catch (IOException e) {
            throw role.createValidationError("input.unreadable", path, ExceptionMessages.describeCause(e));
        }
    }

    private void visitDirectory(String path, FileEntry directory, boolean isExplicitPath) {
        if (!visitedDirectories.add(directory.location)) {
            skippedFiles.add(new SkippedFile(path, SkippedFile.Reason.DUPLICATE));
            return;
        }
        List<FileEntry> children;
        try {
            children = new ArrayList<>(storage.listDirectory(directory.location));
        } catch (IOException e) {
            if (e instanceof NoSuchFileException missing
                    && missing.getFile() != null
                    && isUndecodable(missing.getFile())) {
                throw role.createValidationError("files.undecodableName", missing.getFile());
            }
            throw role.createValidationError("input.unreadable", path, ExceptionMessages.describeCause(e));
        }
        if (children.stream().anyMatch(child -> child.name.equals(ResultFileNames.REPORT))) {
            if (isExplicitPath) {
                addResult(path);
            } else {
                // The result may still be specified explicitly after this directory.
                visitedDirectories.remove(directory.location);
                skippedFiles.add(new SkippedFile(path, SkippedFile.Reason.EARLIER_RESULT));
            }
            return;
        }
        children.sort(
                Comparator.comparing(child -> child.kind == FileEntry.Kind.DIRECTORY ? child.name + "/" : child.name));
        String separator = StorageClient.isRemote(path) ? "/" : File.separator;
        String prefix = path.endsWith("/") || path.endsWith(separator) ? path : path + separator;
        for (FileEntry child : children) {
            Optional<SkippedFile.Reason> reason = stationLocations.contains(child.location)
                    ? Optional.of(SkippedFile.Reason.STATION_LIST)
                    : SkippedFile.findReasonByName(child.name, role);
            if (reason.isPresent()) {
                skippedFiles.add(new SkippedFile(prefix + child.name, reason.get()));
            } else {
                visitEntry(prefix + child.name, child, false);
            }
        }
    }
}
