package io.mapjoin.input.schema;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.spec.column.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the columns of a coordinate that is split into degrees, minutes, seconds and a hemisphere. */
public final class CoordinateColumns {
    private static final Pattern PART_SUFFIX_PATTERN = Pattern.compile(
            "min(utes?|uten|utos)?|m|分|sec(onds?)?|sek(unden)?|s|秒|hem(isphere)?|dir(ection)?|ns|ew|['′\"″]");
    private static final Pattern PUNCTUATION_PATTERN = Pattern.compile("[^\\p{L}'′\"″]");
    private static final Pattern COORDINATE_NAME_PATTERN =
            Pattern.compile("^(lat(itude?)?|lon(g|gitude?)?|lng|breite|länge|laenge|[纬緯经経]度)");

    private CoordinateColumns() {}

    /** Returns the index of the first column with {@code role}, followed by those of its other parts, or no indexes. */
    public static List<Integer> findParts(List<Column> columns, ColumnRole role) {
        int firstIndex = Column.indexOf(columns, role);
        if (firstIndex < 0) {
            return List.of();
        }
        boolean isAngle = role == ColumnRole.LATITUDE || role == ColumnRole.LONGITUDE;
        int endIndex = firstIndex + 1;
        while (isAngle
                && !Columns.isDeclared(columns.get(firstIndex))
                && endIndex < columns.size()
                && isFurtherPart(
                        columns.get(endIndex).name(), columns.get(firstIndex).name())) {
            endIndex++;
        }
        return IntStream.range(firstIndex, endIndex).boxed().toList();
    }

    private static boolean isFurtherPart(String name, String firstName) {
        String letters =
                PUNCTUATION_PATTERN.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
        Matcher matcher = COORDINATE_NAME_PATTERN.matcher(letters);
        if (!matcher.find()) {
            // A column called min may also be the minimum temperature.
            return letters.equals("ns")
                    || letters.equals("ew")
                    || letters.equals("minutes")
                    || letters.equals("seconds");
        }
        return firstName.toLowerCase(Locale.ROOT).startsWith(letters.substring(0, 2))
                && PART_SUFFIX_PATTERN.matcher(letters.substring(matcher.end())).matches();
    }

    /** Clears the roles of the parts of a split coordinate, because no part is the coordinate by itself. */
    static List<Column> clearPartialRoles(List<Column> columns) {
        List<Column> clearedColumns = new ArrayList<>(columns);
        for (ColumnRole role : List.of(ColumnRole.LATITUDE, ColumnRole.LONGITUDE)) {
            List<Integer> partIndexes = findParts(columns, role);
            if (partIndexes.size() > 1) {
                partIndexes.forEach(index ->
                        clearedColumns.set(index, Column.of(columns.get(index).name())));
            }
        }
        return clearedColumns;
    }
}
