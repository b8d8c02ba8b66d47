package io.mapjoin.input.key;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.input.layout.ColumnNameClassifier;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.input.table.ColumnSelection;
import io.mapjoin.input.table.InputTable;
import io.mapjoin.input.table.KeySpec;
import io.mapjoin.input.table.RowSample;
import io.mapjoin.spec.InputRole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A possible join key of one input. */
record KeyCandidate(KeySpec key, KeyHint hint) {
    private static final int MAX_COLUMN_CANDIDATES = 32;
    private static final int MAX_NAME_PARTS = 16;
    private static final int USAF_WBAN_ROW_COUNT = 50;
    private static final Set<ColumnRole> KEY_ROLES = Set.of(ColumnRole.ID, ColumnRole.NAME, ColumnRole.OTHER);
    private static final Pattern FILE_NAME_OPTION_PATTERN =
            Pattern.compile("(?i)" + KeySpec.FILE_NAME_OPTION_VALUE + "(?::([1-9]\\d?))?");

    /** Returns the keys that the options or the layout allow, or otherwise the result of {@link #listAll}. */
    static List<KeyCandidate> listAllowed(InputTable table) {
        List<String> keyOption = table.getOptions().key();
        Matcher fileNameOption = FILE_NAME_OPTION_PATTERN.matcher(String.join(",", keyOption));
        if (table.getInputRole() == InputRole.WEATHER
                && fileNameOption.matches()
                && Column.indexOf(table.getColumns(), keyOption.get(0)) < 0) {
            return fileNameOption.group(1) == null
                    ? listFileNameParts(KeyHint.SPECIFIED)
                    : specifyKey(KeySpec.ofFileNamePart(Integer.parseInt(fileNameOption.group(1)) - 1));
        }
        if (!keyOption.isEmpty()) {
            return specifyKey(KeySpec.of(table.resolveColumns(keyOption, "key"), table));
        }
        List<Integer> idColumns = findColumns(table, Set.of(ColumnRole.ID));
        InputRole layoutRole = table.getLayout().inputRole();
        return layoutRole == null || idColumns.isEmpty()
                ? listAll(table)
                : specifyKey(KeySpec.of(layoutRole == InputRole.WEATHER ? idColumns.subList(0, 1) : idColumns, table));
    }

    /** Returns the columns that may contain ids, by descending hint, and for weather the parts of the file name. */
    static List<KeyCandidate> listAll(InputTable table) {
        List<KeyCandidate> candidates = table.hasHeader() ? listByHeader(table) : listByPosition(table);
        if (candidates.isEmpty()) {
            candidates.add(new KeyCandidate(KeySpec.of(0), KeyHint.NONE));
        }
        candidates.sort(Comparator.comparing(KeyCandidate::hint));
        candidates
                .subList(Math.min(candidates.size(), MAX_COLUMN_CANDIDATES), candidates.size())
                .clear();
        if (table.getInputRole() == InputRole.WEATHER) {
            candidates.addAll(listFileNameParts(KeyHint.FILE_NAME));
        }
        return candidates;
    }

    /**
     * Returns the selection under which field {@code i} of a row is the key of candidate {@code i}. Only the first of
     * {@code candidates} may have several columns, and file name parts must come last; they have no field.
     */
    static ColumnSelection selectKeys(List<KeyCandidate> candidates) {
        return new ColumnSelection(
                candidates.get(0).key,
                candidates.stream()
                        .skip(1)
                        .flatMap(candidate -> candidate.key.columns().stream())
                        .toList());
    }

    static List<KeyCandidate> specifyKey(KeySpec key) {
        return List.of(new KeyCandidate(key, KeyHint.SPECIFIED));
    }

    private static List<KeyCandidate> listFileNameParts(KeyHint hint) {
        return IntStream.range(0, MAX_NAME_PARTS)
                .mapToObj(partIndex -> new KeyCandidate(KeySpec.ofFileNamePart(partIndex), hint))
                .toList();
    }

    private static List<Integer> findColumns(InputTable table, Set<ColumnRole> roles) {
        return IntStream.range(0, table.getColumns().size())
                .filter(index -> roles.contains(table.getColumns().get(index).role()))
                .boxed()
                .toList();
    }

    private static List<KeyCandidate> listByPosition(InputTable table) {
        List<Integer> columns = findColumns(table, KEY_ROLES);
        List<KeyCandidate> candidates = new ArrayList<>();
        // NOAA's station list without a header has the composite key USAF and WBAN in its first two columns.
        if (table.getInputRole() == InputRole.STATIONS && columns.size() > 2 && startsWithUsafWban(table)) {
            candidates.add(new KeyCandidate(new KeySpec(List.of(0, 1), true, 0), KeyHint.FIRST_COLUMN));
        }
        // Observations need a measurement, so the only column besides the first one and the time is not the key.
        boolean hasSingleValue =
                table.getInputRole() == InputRole.WEATHER && columns.size() == 2 && columns.get(0) == 0;
        for (int index : columns) {
            KeyHint laterColumnHint = hasSingleValue ? KeyHint.VALUE : KeyHint.NONE;
            candidates.add(new KeyCandidate(KeySpec.of(index), index == 0 ? KeyHint.FIRST_COLUMN : laterColumnHint));
        }
        return candidates;
    }

    private static boolean startsWithUsafWban(InputTable table) {
        return table.getColumnType(1) == FieldType.NUMBER
                && RowSample.ofFirstRows(table, USAF_WBAN_ROW_COUNT).rows().stream()
                        .allMatch(row -> (row.get(0) + " " + row.get(1)).matches("[0-9A-Z]\\d{0,5} \\d{1,5}"));
    }

    private static List<KeyCandidate> listByHeader(InputTable table) {
        List<String> names = table.getColumns().stream()
                .map(column -> ColumnNameClassifier.normalizeName(column.name()))
                .toList();
        List<Integer> usafWban = List.of(names.indexOf(names.contains("usaf") ? "usaf" : "stn"), names.indexOf("wban"));
        boolean hasUsafWban = !usafWban.contains(-1);
        List<KeyCandidate> candidates = new ArrayList<>();
        if (hasUsafWban) {
            candidates.add(new KeyCandidate(KeySpec.of(usafWban, table), KeyHint.SPECIFIED));
        }
        for (int index : findColumns(table, KEY_ROLES)) {
            boolean isKeyPart = hasUsafWban && usafWban.contains(index);
            candidates.add(new KeyCandidate(KeySpec.of(index), isKeyPart ? KeyHint.NONE : findHint(table, index)));
        }
        return candidates;
    }

    private static KeyHint findHint(InputTable table, int index) {
        Column column = table.getColumns().get(index);
        KeyHint hint = KeyHint.ofHeader(column);
        if (hint != KeyHint.NONE || index > 0) {
            return hint;
        }
        // A data frame writes its row index as a first column with a blank header, which receives the default name.
        boolean hasBlankHeader =
                column.name().equals(Layout.TABLE.resolveColumn(0, "").name());
        return hasBlankHeader && table.getColumnType(0) == FieldType.NUMBER ? KeyHint.VALUE : KeyHint.FIRST_COLUMN;
    }
}
