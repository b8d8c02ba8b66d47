package io.mapjoin.input.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.input.layout.ColumnNameClassifier;
import io.mapjoin.spec.InputRole;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The location of a row's id: in {@code columns} (0-based indexes) or, if that is empty, in the file name.
 *
 * @param zeroPadded whether the columns are a station list's USAF and WBAN, whose leading zeros a spreadsheet may have
 *     removed
 * @param namePartIndex the index of the id in the result of {@link #splitFileName}
 */
public record KeySpec(List<Integer> columns, boolean zeroPadded, int namePartIndex) {
    /** The value of a key option that selects the file name. The suffix {@code :N} selects its part N, from 1. */
    public static final String FILE_NAME_OPTION_VALUE = "file-name";

    public static KeySpec of(int columnIndex) {
        return new KeySpec(List.of(columnIndex), false, 0);
    }

    public static KeySpec of(List<Integer> columns, InputTable table) {
        boolean isUsafWban = columns.size() == 2
                && table.getInputRole() == InputRole.STATIONS
                && ColumnNameClassifier.normalizeName(
                                table.getColumns().get(columns.get(0)).name())
                        .equals("usaf")
                && ColumnNameClassifier.normalizeName(
                                table.getColumns().get(columns.get(1)).name())
                        .equals("wban");
        return new KeySpec(columns, isUsafWban, 0);
    }

    public static KeySpec ofFileNamePart(int namePartIndex) {
        return new KeySpec(List.of(), false, namePartIndex);
    }

    /**
     * Returns the base name without extensions, followed by each of its tokens and then each of its digit sequences.
     */
    public static List<String> splitFileName(String fileName) {
        String stem = fileName.substring(Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\')) + 1)
                .replaceFirst("(?s)\\..*", "")
                .replaceAll("\\p{Cntrl}", " ")
                .strip();
        return Stream.of(new String[] {stem}, stem.split("[_ -]+"), stem.split("\\D+"))
                .flatMap(Arrays::stream)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    /** Appends {@code columnIndexes} to the key. The id stays first, where normalization removes leading zeros. */
    public KeySpec withAddedColumns(List<Integer> columnIndexes) {
        return new KeySpec(
                Stream.concat(columns.stream(), columnIndexes.stream()).toList(), false, 0);
    }

    public boolean isInFileName() {
        return columns.isEmpty();
    }

    /** Returns the id in {@code fileName}, or an empty string if the name has no part at {@code namePartIndex}. */
    public String extractKeyFromFileName(String fileName) {
        List<String> parts = splitFileName(fileName);
        return namePartIndex < parts.size() ? parts.get(namePartIndex) : "";
    }

    public String getColumnName(List<Column> allColumns) {
        return columns.size() == 1 ? allColumns.get(columns.get(0)).name() : "id";
    }

    /** Returns the column names in the syntax of a key option. */
    public String formatOptionValue(List<Column> allColumns) {
        return String.join(",", toOptionValues(allColumns));
    }

    /** Returns the column names in the form that {@code ReadOptions.key} accepts. */
    public List<String> toOptionValues(List<Column> allColumns) {
        return isInFileName()
                ? List.of(FILE_NAME_OPTION_VALUE + ":" + (namePartIndex + 1))
                : columns.stream()
                        .map(columnIndex -> allColumns.get(columnIndex).name())
                        .toList();
    }

    int[] getPaddingWidths() {
        return zeroPadded ? new int[] {6, 5} : new int[columns.size()];
    }
}
