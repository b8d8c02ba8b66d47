package io.mapjoin.input.table;

import io.mapjoin.engine.format.Projection;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.format.text.LineBuffer;
import io.mapjoin.engine.format.text.RowReader;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.NumberParser;
import io.mapjoin.engine.schema.TimeParser;
import io.mapjoin.engine.storage.StorageClient;
import io.mapjoin.input.detect.DetectedFile;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.spec.InputRole;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Finds an export of an earlier result among the files that it was computed from. An export consists of the id, station
 * columns and the columns of those files. Rows are read only if a header has this structure, and only up to a limit.
 */
final class ExportDetector {
    /** The maximum number of exports with the same header. More files than this are a variant of the input format. */
    private static final int MAX_EXPORTS_PER_HEADER = 8;

    /** The limit on the fields that are read from a candidate. Five times as many are read from the other files. */
    private static final int MAX_FIELDS = 200_000;

    private static final int MIN_ROWS_PER_FILE = 16;
    private static final Set<ColumnRole> STATION_ROLES =
            Set.of(ColumnRole.NAME, ColumnRole.LATITUDE, ColumnRole.LONGITUDE, ColumnRole.ELEVATION);
    private static final Set<ColumnRole> TIME_PART_ROLES =
            Set.of(ColumnRole.YEAR, ColumnRole.MONTH, ColumnRole.DAY, ColumnRole.HOUR, ColumnRole.MINUTE);
    private static final Pattern SECOND_NAME = Pattern.compile("(.+?)_2");

    private final DetectedFile candidate;
    private final List<String> names;
    /** The index of the first column of {@link #candidate} after the station columns. */
    private final int firstValueIndex;

    private final int timeIndex;
    private final List<Integer> timePartIndexes;
    private final StorageClient storage;
    private final TimeParser timeParser = new TimeParser(DateOrder.UNKNOWN);
    private final LineBuffer lineBuffer = new LineBuffer(8 * 1024);

    private final Set<List<String>> unmatchedRows = new HashSet<>();
    private final Set<List<String>> idTimePairs = new HashSet<>();
    private final Set<String> idsWithComparableTime = new HashSet<>();
    private @Nullable DetectedFile repeatedFile;

    private ExportDetector(DetectedFile candidate, List<String> names, int firstValueIndex, StorageClient storage) {
        this.candidate = candidate;
        this.names = names;
        this.firstValueIndex = firstValueIndex;
        this.storage = storage;
        timeIndex = IntStream.range(firstValueIndex, names.size())
                .filter(index -> candidate.columns().get(index).role() == ColumnRole.TIME)
                .findFirst()
                .orElse(-1);
        timePartIndexes = IntStream.range(firstValueIndex, names.size())
                .filter(index ->
                        TIME_PART_ROLES.contains(candidate.columns().get(index).role()))
                .boxed()
                .toList();
    }

    /**
     * Returns the sources whose rows all occur in other files. Throws a validation error for a file that has the
     * structure of an export and repeats observations, but whose rows were not all found.
     */
    static Set<InputSource> findExports(List<DetectedFile> files, StorageClient storage) {
        Set<InputSource> exports = new HashSet<>();
        if (files.size() < 2) {
            return exports;
        }
        Map<List<Column>, List<DetectedFile>> filesByColumns = files.stream()
                .collect(Collectors.groupingBy(DetectedFile::columns, LinkedHashMap::new, Collectors.toList()));
        Map<List<String>, List<DetectedFile>> filesByNames = new LinkedHashMap<>();
        filesByColumns
                .values()
                .forEach(group -> filesByNames
                        .computeIfAbsent(toInputNames(group.get(0)), unused -> new ArrayList<>())
                        .addAll(group));
        Set<String> universalNames = new HashSet<>(toInputNames(files.get(0)));
        filesByNames.keySet().forEach(names -> universalNames.retainAll(new HashSet<>(names)));
        filesByNames.forEach((names, group) -> {
            if (names.size() > 2 && group.size() <= MAX_EXPORTS_PER_HEADER && !universalNames.contains(names.get(1))) {
                exports.addAll(findExportsWithNames(names, filesByNames, storage));
            }
        });
        return exports;
    }

    private static List<InputSource> findExportsWithNames(
            List<String> names, Map<List<String>, List<DetectedFile>> filesByNames, StorageClient storage) {
        List<DetectedFile> originals = new ArrayList<>();
        Set<String> originalNames = new HashSet<>();
        filesByNames.forEach((otherNames, group) -> {
            if (!otherNames.contains(names.get(1))) {
                originals.addAll(group);
                originalNames.addAll(otherNames);
            }
        });
        int firstValueIndex = IntStream.range(2, names.size())
                .filter(index -> originalNames.containsAll(names.subList(index, names.size())))
                .findFirst()
                .orElse(-1);
        return filesByNames.getOrDefault(names, List.of()).stream()
                .filter(file -> firstValueIndex > 0 && file.hasHeader())
                .filter(file -> file.columns().subList(1, firstValueIndex).stream()
                        .noneMatch(column -> column.role() == ColumnRole.TIME))
                .filter(file -> new ExportDetector(file, names, firstValueIndex, storage).isExportOf(originals))
                .map(DetectedFile::source)
                .toList();
    }

    /**
     * Returns the lower-case names that the columns have in a weather file. If a station column and a weather column
     * have the same name, a result appends a number to the latter; this method renames the station column instead.
     */
    private static List<String> toInputNames(DetectedFile file) {
        List<String> names = new ArrayList<>();
        for (Column column : file.columns()) {
            String name = column.name().toLowerCase(Locale.ROOT);
            Matcher matcher = SECOND_NAME.matcher(name);
            if (matcher.matches() && names.indexOf(matcher.group(1)) > 0) {
                name = matcher.group(1);
                names.set(names.indexOf(name), "\t" + name);
            }
            names.add(name);
        }
        return names;
    }

    private boolean isExportOf(List<DetectedFile> originals) {
        int maxRowCount = MAX_FIELDS / names.size();
        boolean isComplete = readRows(candidate, maxRowCount, this::addCandidateRow);
        for (DetectedFile original : originals) {
            matchRows(original, Math.max(MIN_ROWS_PER_FILE, 5 * maxRowCount / originals.size()));
        }
        if (repeatedFile == null) {
            return false;
        }
        // A column without a station role may contain measurements, which skipping the file would lose.
        boolean addsOnlyStationColumns = candidate.columns().subList(1, firstValueIndex).stream()
                .allMatch(column -> STATION_ROLES.contains(column.role()));
        if (isComplete && unmatchedRows.isEmpty() && addsOnlyStationColumns) {
            return true;
        }
        throw InputRole.WEATHER.createValidationError(
                "files.suspectedExport", candidate.getName(), repeatedFile.getName());
    }

    private void addCandidateRow(List<String> row) {
        String id = normalizeValue(row.get(0));
        unmatchedRows.add(normalizeRow(id, row));
        if (timeIndex >= 0 && isComparableTime(row.get(timeIndex))) {
            idTimePairs.add(List.of(id, normalizeTime(row.get(timeIndex))));
            idsWithComparableTime.add(id);
        } else if (timeIndex < 0 && !timePartIndexes.isEmpty()) {
            idTimePairs.add(List.of(id, joinTimeParts(row)));
        }
    }

    private String joinTimeParts(List<String> row) {
        return timePartIndexes.stream()
                .map(index -> normalizeValue(row.get(index)))
                .collect(Collectors.joining("-"));
    }

    private void matchRows(DetectedFile original, int maxRowCount) {
        List<String> originalNames = toInputNames(original);
        int[] fieldIndexes = names.stream().mapToInt(originalNames::indexOf).toArray();
        List<String> fileNameParts = KeySpec.splitFileName(original.getName());
        readRows(original, maxRowCount, fields -> {
            List<String> row = IntStream.of(fieldIndexes)
                    .mapToObj(index -> index < 0 ? "" : fields.get(index))
                    .toList();
            List<String> ids = new ArrayList<>(fieldIndexes[0] < 0 ? fileNameParts : row.subList(0, 1));
            if (fieldIndexes[0] < 0) {
                // A result replaces the columns of a composite key with one column.
                ids.add(IntStream.range(0, originalNames.size())
                        .filter(index -> !names.contains(originalNames.get(index)))
                        .mapToObj(fields::get)
                        .collect(Collectors.joining("-")));
            }
            for (String id : ids) {
                String normalizedId = normalizeValue(id);
                if (unmatchedRows.remove(normalizeRow(normalizedId, row)) || mayBeConverted(normalizedId, row)) {
                    repeatedFile = original;
                }
            }
        });
    }

    /**
     * Returns true if the candidate may contain {@code row} as converted for analysis, which changes units and time
     * formats. A date with an unknown order of day and month cannot be compared with its ISO form, so the id decides.
     */
    private boolean mayBeConverted(String id, List<String> row) {
        if (timeIndex < 0) {
            return idTimePairs.contains(List.of(id, joinTimeParts(row)));
        }
        String time = row.get(timeIndex);
        return isComparableTime(time)
                ? idTimePairs.contains(List.of(id, normalizeTime(time)))
                : !time.isEmpty() && idsWithComparableTime.contains(id);
    }

    private List<String> normalizeRow(String id, List<String> row) {
        List<String> values = new ArrayList<>(List.of(id));
        for (int index = firstValueIndex; index < names.size(); index++) {
            values.add(index == timeIndex ? normalizeTime(row.get(index)) : normalizeValue(row.get(index)));
        }
        return values;
    }

    private boolean isComparableTime(String time) {
        return timeParser.parseText(time) != EpochTime.INVALID || FieldType.isYear(StringUtils.left(time, 4));
    }

    /** Returns a form in which {@code 195005151800} equals {@code 1950-05-15T18:00:00}. */
    private String normalizeTime(String time) {
        long micros = timeParser.parseText(time);
        return micros == EpochTime.INVALID ? time : Long.toString(micros);
    }

    private static String normalizeValue(String value) {
        double number = NumberParser.parseText(value);
        return Double.isNaN(number) ? value : Double.toString(number);
    }

    /** Passes the first {@code maxRowCount} rows to {@code consumer}, and returns true if the file has no others. */
    private boolean readRows(DetectedFile file, int maxRowCount, Consumer<List<String>> consumer) {
        int[] valueFields = IntStream.range(1, file.columns().size()).toArray();
        InputSource source = file.source()
                .withFormat(
                        file.source().format.withProjection(new Projection(new int[] {0}, new int[1], valueFields)));
        RowBatch batch = new RowBatch();
        batch.setMaxRows(maxRowCount);
        int rowCount = 0;
        boolean hasRejectedRows = false;
        try (RowReader reader = new RowReader(storage, source, lineBuffer)) {
            while (reader.readBatch(batch)) {
                for (int rowIndex = 0; rowIndex < batch.size; rowIndex++) {
                    consumer.accept(batch.getFields(rowIndex));
                }
                hasRejectedRows |= !batch.rejectedRows.isEmpty();
                rowCount += batch.size + batch.rejectedRows.size();
                if (rowCount >= maxRowCount) {
                    return false;
                }
            }
            return !hasRejectedRows;
        } catch (InputReadException e) {
            // The run reads the file again, and recovers from the error or reports its line.
            return false;
        }
    }
}
