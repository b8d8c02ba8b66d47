package io.mapjoin.input.key;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.input.layout.ColumnNameClassifier;
import java.util.regex.Pattern;

/** What the options, the header or the position indicate about a key candidate, in descending order of priority. */
enum KeyHint {
    /** An option or a known layout specifies the key. */
    SPECIFIED(4),
    STATION_ID(4),
    ID(2),
    /** A sensor number may be the key, or may only distinguish the sensors of one station. */
    SENSOR_ID(0),
    FIRST_COLUMN(0),
    FILE_NAME(0),
    NONE(0),
    NAME(0),
    /** The column contains measurements, flags, calendar values or row indexes. */
    VALUE(0);

    private static final String ID_SUFFIX_REGEX = "(id|no|nr|num|number|code)?";
    private static final Pattern STATION_PATTERN =
            Pattern.compile("(.*(station|stn|site|gauge|gage)|mast|tower|buoy|logger)" + ID_SUFFIX_REGEX);
    private static final Pattern SENSOR_PATTERN =
            Pattern.compile("(sensor|channel|probe|instrument|device)" + ID_SUFFIX_REGEX);
    private static final Pattern VALUE_PATTERN = Pattern.compile(
            ".*(temp|humid|press|wind|gust|rain|precip|prcp|snow|cloud|visib|dew|radiation|speed|value|flag|quality"
                    + "|status|comment|remark|dayofyear|julian).*|rh|qc|notes?|doy|yday|week|n|row|index|unnamed\\d*");

    /** The contribution of the hint to the score of a {@link KeyPair}. */
    final int points;

    KeyHint(int points) {
        this.points = points;
    }

    /** Returns the hint that the header of {@code column} gives. */
    static KeyHint ofHeader(Column column) {
        String name = ColumnNameClassifier.normalizeName(column.name());
        if (column.role() == ColumnRole.NAME) {
            return NAME;
        }
        if (SENSOR_PATTERN.matcher(name).matches()) {
            return SENSOR_ID;
        }
        if (ColumnNameClassifier.isStationIdName(column.name())) {
            return STATION_ID;
        }
        if (column.role() != ColumnRole.ID && VALUE_PATTERN.matcher(name).matches()) {
            return VALUE;
        }
        if (STATION_PATTERN.matcher(name).matches()) {
            return STATION_ID;
        }
        return column.role() == ColumnRole.ID ? ID : NONE;
    }

    boolean declaresStationId() {
        return compareTo(STATION_ID) <= 0;
    }

    /** Returns true if an option, the layout or the header declares the candidate to be an id. */
    boolean declaresId() {
        return compareTo(SENSOR_ID) <= 0;
    }
}
