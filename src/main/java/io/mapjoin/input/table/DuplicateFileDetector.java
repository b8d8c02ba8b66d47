package io.mapjoin.input.table;

import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.storage.FileRegion;
import io.mapjoin.error.ExceptionMessages;
import io.mapjoin.input.detect.DetectedFile;
import io.mapjoin.input.read.ReadContext;
import io.mapjoin.spec.InputRole;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.function.IOFunction;

/**
 * Finds the files and archive entries that are copies of others. Only files whose names suggest a copy are opened, and
 * only those with a common prefix are read completely. Equal content under unrelated names is not a copy, because the
 * name may contain the station id.
 */
final class DuplicateFileDetector {
    /** The number of bytes after the header that are compared before a file is read completely. */
    private static final int PREFIX_BYTES = 4096;

    /** Matches format, compression and backup extensions, and the counter that wget appends to them. */
    private static final Pattern EXTENSIONS =
            Pattern.compile("(?i)(\\.(csv|tsv|txt|dat|dly|gz|gzip|bz2|bak|orig|old)(\\.\\d{1,2})?)*~?$");

    /** Matches what browsers and file managers add to the name of a copy, such as {@code (1)} or {@code - Copy}. */
    private static final Pattern COPY_MARKER = Pattern.compile(
            "(?i)^copy of |( ?\\((\\d{1,3}|(\\w+ )?copy( \\d+)?)\\)|[ _-]+(copy|kopie|copie|copia|副本)( \\d+)?)+(?=\\.|$)");

    private final InputRole role;
    private final ReadContext context;
    private final Set<String> storedFileNames;
    private final Set<InputSource> duplicates = new HashSet<>();

    @SuppressWarnings("ArrayRecordComponent") // Candidates are never compared with equals.
    private record Candidate(DetectedFile file, byte[] prefix) {
        boolean startsWith(Candidate other) {
            int length = other.prefix.length;
            return prefix.length >= length && Arrays.equals(prefix, 0, length, other.prefix, 0, length);
        }
    }

    /** Creates a detector. A detected file that is not in {@code storedFiles} is an archive entry. */
    DuplicateFileDetector(InputRole role, ReadContext context, List<FileRegion> storedFiles) {
        this.role = role;
        this.context = context;
        storedFileNames = storedFiles.stream().map(region -> region.name).collect(Collectors.toSet());
    }

    /** Returns the sources to skip. Throws a validation error if a copy equals its original only at the start. */
    Set<InputSource> findDuplicates(List<DetectedFile> files) {
        if (files.size() > 1) {
            for (List<DetectedFile> group :
                    groupBy(files, DuplicateFileDetector::getOriginalStem).values()) {
                if (group.size() > 1) {
                    comparePrefixes(selectCandidates(group));
                }
            }
        }
        return duplicates;
    }

    /**
     * Excludes the files that differ from the rest of {@code group} in both directory and stored length, such as one
     * station's files in a directory for each year, without opening them.
     */
    private List<DetectedFile> selectCandidates(List<DetectedFile> group) {
        if (groupBy(group, file -> List.of(file.source().region.compression, isArchiveEntry(file)))
                        .size()
                > 1) {
            return group;
        }
        Map<Long, List<DetectedFile>> filesByLength = groupBy(group, file -> file.source().region.length);
        Map<String, List<DetectedFile>> filesByParent = groupBy(group, DuplicateFileDetector::getParentPath);
        return group.stream()
                .filter(file -> filesByLength
                                        .getOrDefault(file.source().region.length, List.of())
                                        .size()
                                > 1
                        || filesByParent
                                        .getOrDefault(getParentPath(file), List.of())
                                        .size()
                                > 1)
                .toList();
    }

    private void comparePrefixes(List<DetectedFile> files) {
        // In lexicographic order, a prefix directly precedes all prefixes that start with it.
        List<Candidate> candidates = files.stream()
                .map(file -> new Candidate(
                        file, readContent(file, in -> in.readNBytes((int) file.source().headerBytes + PREFIX_BYTES))))
                .filter(candidate -> candidate.prefix.length > candidate.file.source().headerBytes + 2)
                .sorted(Comparator.comparing(Candidate::prefix, Arrays::compare))
                .toList();
        int start = 0;
        for (int end = 1; end <= candidates.size(); end++) {
            if (end == candidates.size() || !candidates.get(end).startsWith(candidates.get(start))) {
                if (end - start > 1) {
                    compareContents(candidates.subList(start, end));
                }
                start = end;
            }
        }
    }

    private void compareContents(List<Candidate> candidates) {
        List<DetectedFile> distinctFiles = new ArrayList<>();
        for (List<Candidate> equalCandidates :
                groupBy(candidates, this::computeDigest).values()) {
            // An uncompressed file is preferred because it can be split, and the shortest name has no copy marker.
            List<DetectedFile> equalFiles = equalCandidates.stream()
                    .map(Candidate::file)
                    .sorted(Comparator.comparing((DetectedFile file) -> file.source().region.compression)
                            .thenComparing(this::isArchiveEntry)
                            .thenComparing(file -> getStem(file).length()))
                    .toList();
            DetectedFile original = equalFiles.get(0);
            for (DetectedFile copy : equalFiles.subList(1, equalFiles.size())) {
                if (!mayDifferInStation(original, copy)) {
                    duplicates.add(copy.source());
                }
            }
            distinctFiles.forEach(other -> validateNoOverlap(other, original));
            distinctFiles.add(original);
        }
    }

    private void validateNoOverlap(DetectedFile first, DetectedFile second) {
        boolean isAdjacent =
                getParentPath(first).equals(getParentPath(second)) || isArchiveEntry(first) != isArchiveEntry(second);
        if (isAdjacent && !mayDifferInStation(first, second)) {
            throw role.createValidationError("files.divergentCopy", first.getName(), second.getName());
        }
    }

    /** Returns true for names such as {@code gauge (1)} and {@code gauge (2)}, if the files have no id column. */
    private static boolean mayDifferInStation(DetectedFile first, DetectedFile second) {
        return Column.indexOf(first.columns(), ColumnRole.ID) < 0
                && !getStem(first).equals(getStem(second))
                && !getStem(first).equals(getOriginalStem(first))
                && !getStem(second).equals(getOriginalStem(second));
    }

    /** Returns the digest of the decoded content. A preview, whose reading is bounded, uses only the prefix. */
    private String computeDigest(Candidate candidate) {
        return context.isPreviewModeFor(role)
                ? DigestUtils.sha256Hex(candidate.prefix)
                : readContent(candidate.file, DigestUtils::sha256Hex);
    }

    private <T> T readContent(DetectedFile file, IOFunction<InputStream, T> reader) {
        try (InputStream in = new BufferedInputStream(file.source().region.openTextStream(context.storage()))) {
            return reader.apply(in);
        } catch (IOException e) {
            throw role.createValidationError("input.unreadable", file.getName(), ExceptionMessages.describeCause(e));
        }
    }

    private boolean isArchiveEntry(DetectedFile file) {
        return !storedFileNames.contains(file.getName());
    }

    /** Returns the directory or archive of {@code file}, including the trailing separator. */
    private static String getParentPath(DetectedFile file) {
        String path = file.getName();
        return path.substring(0, Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    private static String getStem(DetectedFile file) {
        return EXTENSIONS
                .matcher(file.getName().substring(getParentPath(file).length()))
                .replaceFirst("");
    }

    /** Returns the stem without copy markers. Browsers put the marker before either extension of {@code a.csv.gz}. */
    private static String getOriginalStem(DetectedFile file) {
        return EXTENSIONS
                .matcher(COPY_MARKER.matcher(getStem(file)).replaceAll(""))
                .replaceFirst("");
    }

    private static <T, K> Map<K, List<T>> groupBy(List<T> values, Function<T, K> classifier) {
        return values.stream().collect(Collectors.groupingBy(classifier, LinkedHashMap::new, Collectors.toList()));
    }
}
