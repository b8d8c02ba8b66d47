package io.mapjoin.input.detect;

import io.mapjoin.engine.format.text.DelimitedFormat;
import io.mapjoin.engine.format.text.InputSource;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.input.layout.Layout;
import io.mapjoin.spec.InputRole;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A file with its detected format. {@code source} yields all of its columns in file order.
 *
 * @param types the most frequent type of each column in the first rows; empty for a known fixed-width layout
 */
public record DetectedFile(
        InputSource source, Layout layout, List<Column> columns, List<FieldType> types, HeaderStatus headerStatus) {
    /** Whether the file's first row names its columns. */
    public enum HeaderStatus {
        NONE,
        PRESENT,
        /** The first row appears to be a header, but may also be data. */
        AMBIGUOUS
    }

    public String getName() {
        return source.region.name;
    }

    public boolean hasHeader() {
        return headerStatus != HeaderStatus.NONE;
    }

    public boolean dropsTrailingEmptyFields() {
        return source.format instanceof DelimitedFormat format && format.trailingEmptyFieldCount > 0;
    }

    /** Returns the input that the layout or the columns indicate, or null if they are inconclusive. */
    public @Nullable InputRole inferInputRole() {
        if (layout.inputRole() != null) {
            return layout.inputRole();
        }
        boolean hasTemperature =
                hasColumnWithRole(ColumnRole.TEMPERATURE) || hasColumnWithRole(ColumnRole.MAX_TEMPERATURE);
        if (hasTimeColumn()) {
            return hasTemperature || !hasColumnWithRole(ColumnRole.NAME) ? InputRole.WEATHER : null;
        }
        boolean hasOnlyIdAndName = columns.size() == 2 && types.get(1) == FieldType.TEXT;
        return !hasTemperature
                        && (hasColumnWithRole(ColumnRole.NAME)
                                || hasColumnWithRole(ColumnRole.LATITUDE)
                                || hasOnlyIdAndName)
                ? InputRole.STATIONS
                : null;
    }

    public boolean hasTimeColumn() {
        return hasColumnWithRole(ColumnRole.TIME) || hasColumnWithRole(ColumnRole.YEAR);
    }

    private boolean hasColumnWithRole(ColumnRole role) {
        return Column.indexOf(columns, role) >= 0;
    }

    /** Returns true if {@code other} has the same header status, layout and first column name. */
    boolean hasSimilarHeader(DetectedFile other) {
        return headerStatus == other.headerStatus
                && layout.id().equals(other.layout.id())
                && columns.get(0).name().equals(other.columns.get(0).name());
    }

    DetectedFile withSource(InputSource newSource) {
        return new DetectedFile(newSource, layout, columns, types, headerStatus);
    }
}
