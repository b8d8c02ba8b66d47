package io.mapjoin.input.table;

import io.mapjoin.engine.format.Projection;
import io.mapjoin.engine.format.text.RowFormat;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import io.mapjoin.input.detect.DetectedFile;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.layout.FixedWidthLayout;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.spec.InputRole;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * The union of the columns of an input's files, matched by name, in order of first occurrence.
 *
 * @param representativeFile a file with the most frequent schema
 * @param types the column types, as in {@code DetectedFile.types()}
 * @param unitConflicts the conflict of each column index for which files state different units
 */
record MergedSchema(
        DetectedFile representativeFile,
        Layout layout,
        List<Column> columns,
        List<FieldType> types,
        boolean hasHeader,
        Map<Integer, UnitConflict> unitConflicts) {
    /**
     * Merges the schemas of {@code allFiles}. Throws a validation error if a file is incompatible with the
     * representative file.
     */
    static MergedSchema of(List<DetectedFile> allFiles, InputRole role) {
        List<DetectedFile> files = omitEmptyFiles(allFiles);
        if (files.size() == 1) {
            DetectedFile onlyFile = files.get(0);
            return new MergedSchema(
                    onlyFile, onlyFile.layout(), onlyFile.columns(), onlyFile.types(), onlyFile.hasHeader(), Map.of());
        }
        DetectedFile representativeFile = selectRepresentativeFile(files);
        Map<String, MergedColumn> columns = new LinkedHashMap<>();
        boolean hasHeader = files.stream().anyMatch(DetectedFile::hasHeader);
        Layout layout = representativeFile.layout();
        Set<List<Column>> visitedColumnLists = Collections.newSetFromMap(new IdentityHashMap<>());
        for (DetectedFile file : files) {
            if (!visitedColumnLists.add(file.columns())) {
                continue;
            }
            validateCompatible(file, representativeFile, role);
            layout = file.layout().id().equals(layout.id()) ? layout : Layout.TABLE;
            for (int i = 0; file.hasHeader() == hasHeader && i < file.columns().size(); i++) {
                Column column = file.columns().get(i);
                FieldType type = i < file.types().size() ? file.types().get(i) : FieldType.EMPTY;
                columns.computeIfAbsent(
                                toNameKey(file, column, representativeFile), unused -> new MergedColumn(column, type))
                        .addDefinition(column, file.getName());
            }
        }
        if (columns.size() > RowFormat.MAX_COLUMNS) {
            throw role.createValidationError(
                    "table.tooManyColumns", representativeFile.getName(), columns.size(), RowFormat.MAX_COLUMNS);
        }
        List<MergedColumn> mergedColumns = List.copyOf(columns.values());
        if (!hasHeader) {
            return new MergedSchema(
                    representativeFile,
                    layout,
                    layout.id().equals(representativeFile.layout().id())
                            ? representativeFile.columns()
                            : createPositionalColumns(representativeFile),
                    representativeFile.types(),
                    false,
                    Map.of());
        }
        for (DetectedFile file : files) {
            if (!file.hasHeader() && file.columns().size() != mergedColumns.size()) {
                throw createIncompatibleFileError(file, representativeFile, role);
            }
        }
        return new MergedSchema(
                representativeFile,
                layout,
                mergedColumns.stream().map(MergedColumn::getColumn).toList(),
                mergedColumns.stream().map(MergedColumn::getType).toList(),
                true,
                collectUnitConflicts(mergedColumns));
    }

    /**
     * Omits the files that have only a header of the others' names. Without rows, they cannot show their layout and
     * units.
     */
    private static List<DetectedFile> omitEmptyFiles(List<DetectedFile> files) {
        Predicate<DetectedFile> isEmpty = file -> file.hasHeader()
                && !file.types().isEmpty()
                && file.types().stream().allMatch(FieldType.EMPTY::equals);
        if (files.stream().noneMatch(isEmpty)) {
            return files;
        }
        Set<String> names = files.stream()
                .filter(isEmpty.negate())
                .flatMap(file -> file.columns().stream())
                .map(MergedSchema::toNameKey)
                .collect(Collectors.toSet());
        return files.stream()
                .filter(file -> !isEmpty.test(file)
                        || !file.columns().stream().map(MergedSchema::toNameKey).allMatch(names::contains))
                .toList();
    }

    private static Map<Integer, UnitConflict> collectUnitConflicts(List<MergedColumn> columns) {
        Map<Integer, UnitConflict> conflicts = new HashMap<>();
        for (int columnIndex = 0; columnIndex < columns.size(); columnIndex++) {
            UnitConflict conflict = columns.get(columnIndex).getUnitConflict();
            if (conflict != null) {
                conflicts.put(columnIndex, conflict);
            }
        }
        return conflicts;
    }

    private static List<Column> createPositionalColumns(DetectedFile file) {
        return IntStream.range(0, file.columns().size())
                .mapToObj(i -> Layout.TABLE.resolveColumn(i, ""))
                .toList();
    }

    /**
     * Returns the field index in {@code file} of each merged column, or {@link Projection#EMPTY} if the file lacks the
     * column.
     */
    int[] mapFieldIndexes(DetectedFile file) {
        Map<String, Integer> fieldIndexesByName = new HashMap<>();
        for (int fieldIndex = 0; fieldIndex < file.columns().size(); fieldIndex++) {
            fieldIndexesByName.put(toNameKey(file, file.columns().get(fieldIndex), representativeFile), fieldIndex);
        }
        int[] fieldIndexes = new int[columns.size()];
        for (int columnIndex = 0; columnIndex < fieldIndexes.length; columnIndex++) {
            Column mergedColumn = columns.get(columnIndex);
            fieldIndexes[columnIndex] = file.hasHeader()
                    ? fieldIndexesByName.getOrDefault(
                            toNameKey(file, mergedColumn, representativeFile), Projection.MISSING_FIELD)
                    : columnIndex;
        }
        return fieldIndexes;
    }

    /**
     * Returns the merge key of {@code column}. A layout's id is one column, even if its name differs between versions
     * of the layout.
     */
    private static String toNameKey(DetectedFile file, Column column, DetectedFile representativeFile) {
        boolean isId = column.role() == ColumnRole.ID
                && file.layout().inputRole() == InputRole.WEATHER
                && file.layout().id().equals(representativeFile.layout().id());
        int representativeIdIndex = isId ? Column.indexOf(representativeFile.columns(), ColumnRole.ID) : -1;
        return toNameKey(
                representativeIdIndex >= 0 ? representativeFile.columns().get(representativeIdIndex) : column);
    }

    private static String toNameKey(Column column) {
        return column.name().toLowerCase(Locale.ROOT);
    }

    /**
     * Selects a file with the most frequent schema. Ties prefer a known layout, then a time column, then the larger
     * file.
     */
    private static DetectedFile selectRepresentativeFile(List<DetectedFile> files) {
        Map<String, List<DetectedFile>> filesBySchema = new LinkedHashMap<>();
        for (DetectedFile file : files) {
            String schemaKey = file.layout().id()
                    + file.hasTimeColumn()
                    + (file.hasHeader()
                            ? toNameKey(file.columns().get(0))
                            : file.columns().size());
            filesBySchema
                    .computeIfAbsent(schemaKey, unused -> new ArrayList<>())
                    .add(file);
        }
        Comparator<List<DetectedFile>> groupComparator = Comparator.<List<DetectedFile>>comparingInt(List::size)
                .thenComparing(group -> group.get(0).layout().inputRole() != null)
                .thenComparing(group -> group.get(0).hasTimeColumn())
                .thenComparingLong(group -> group.get(0).source().region.length);
        return Collections.max(filesBySchema.values(), groupComparator).get(0);
    }

    private static void validateCompatible(DetectedFile file, DetectedFile representativeFile, InputRole role) {
        Layout layout = file.layout();
        boolean sameLayout = layout.id().equals(representativeFile.layout().id());
        if (!sameLayout
                && layout.inputRole() != null
                && representativeFile.layout().inputRole() != null) {
            throw role.createValidationError(
                    "table.mixedLayouts",
                    file.getName(),
                    layout.title(),
                    representativeFile.getName(),
                    representativeFile.layout().title());
        }
        boolean compatible;
        if (layout instanceof FixedWidthLayout || representativeFile.layout() instanceof FixedWidthLayout) {
            compatible = sameLayout;
        } else {
            compatible = (file.hasHeader() && representativeFile.hasHeader())
                    ? hasCompatibleNames(file, representativeFile)
                    : hasCompatibleTypes(file, representativeFile);
        }
        if (!compatible) {
            throw createIncompatibleFileError(file, representativeFile, role);
        }
    }

    private static MapJoinException createIncompatibleFileError(
            DetectedFile file, DetectedFile representativeFile, InputRole role) {
        return role.createValidationError(
                "table.incompatibleFile",
                file.getName(),
                describeSchema(file),
                representativeFile.getName(),
                describeSchema(representativeFile));
    }

    private static Message describeSchema(DetectedFile file) {
        if (file.layout().inputRole() != null) {
            return Message.of("table.kind.layout", file.layout().title());
        }
        return file.hasHeader()
                ? Message.of(
                        "table.kind.header",
                        StringUtils.abbreviate(
                                String.join(
                                        ", ",
                                        file.columns().stream()
                                                .map(Column::name)
                                                .toList()),
                                60))
                : Message.of("table.kind.noHeader", file.columns().size());
    }

    /**
     * Returns true if the files share two column names, such as the id and the time. A station metadata file shares the
     * id but has no time, and is incompatible.
     */
    private static boolean hasCompatibleNames(DetectedFile file, DetectedFile representativeFile) {
        if (representativeFile.hasTimeColumn() && file.inferInputRole() == InputRole.STATIONS) {
            return false;
        }
        Set<String> names = representativeFile.columns().stream()
                .map(MergedSchema::toNameKey)
                .collect(Collectors.toSet());
        long sharedNameCount = file.columns().stream()
                .filter(column -> names.contains(toNameKey(column)))
                .count();
        return sharedNameCount
                >= Math.min(2, Math.max(names.size(), file.columns().size()));
    }

    private static boolean hasCompatibleTypes(DetectedFile file, DetectedFile representativeFile) {
        int columnCount = file.columns().size();
        if (columnCount != representativeFile.columns().size()) {
            return false;
        }
        // The first column is excluded, because one id system may have ids with and without letters.
        long differingTypeCount = IntStream.range(1, columnCount)
                .filter(i -> Set.of(FieldType.NUMBER, FieldType.TEXT)
                        .equals(new HashSet<>(List.of(
                                file.types().get(i), representativeFile.types().get(i)))))
                .count();
        return 3 * differingTypeCount < columnCount;
    }
}
