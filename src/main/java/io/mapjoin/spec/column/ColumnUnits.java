package io.mapjoin.spec.column;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.error.MapJoinException;
import io.mapjoin.i18n.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Applies the units that the user states for columns whose files state none. */
public final class ColumnUnits {
    private static final int MAX_LISTED_CHARACTERS = 400;

    private ColumnUnits() {}

    /**
     * Returns {@code schema} with a unit for each column in {@code unitsByColumnName}; see {@link ScaledUnit#parse}.
     * Throws {@link MapJoinException} for an unknown or non-numeric column, an unknown unit, or a unit that contradicts
     * the file's.
     */
    public static Schema applyUnits(Schema schema, Map<String, String> unitsByColumnName) {
        if (unitsByColumnName.isEmpty()) {
            return schema;
        }
        List<Column> columns = new ArrayList<>(schema.getColumns());
        unitsByColumnName.forEach((name, unitText) -> {
            int columnIndex = schema.indexOf(name.strip());
            if (columnIndex < 0 || !columns.get(columnIndex).type().isNumeric()) {
                throw createColumnError(schema, name, columnIndex >= 0);
            }
            columns.set(columnIndex, applyUnit(removeStatedUnit(columns.get(columnIndex)), parseUnit(unitText)));
        });
        return schema.withColumns(columns);
    }

    /** Returns {@code schema} with the unit {@code unitText} for each temperature column that has no unit. */
    public static Schema applyTemperatureUnit(Schema schema, String unitText) {
        ScaledUnit unit = parseUnit(unitText);
        return schema.withColumns(schema.getColumns().stream()
                .map(column -> column.role().isTemperature() && lacksUnit(column) ? applyUnit(column, unit) : column)
                .toList());
    }

    /** Returns {@code schema} without the units that the user stated. */
    public static Schema removeStatedUnits(Schema schema) {
        return schema.withColumns(
                schema.getColumns().stream().map(ColumnUnits::removeStatedUnit).toList());
    }

    private static Column removeStatedUnit(Column column) {
        return column.isUnitStatedByUser()
                ? column.withUnit("").withScale(0).withValidRange(List.of()).withUnitStatedByUser(false)
                : column;
    }

    /** Returns true if {@code column} is numeric and its unit is unknown, so that the user can state one. */
    public static boolean lacksUnit(Column column) {
        return column.type().isNumeric()
                && column.unit().isEmpty()
                && column.scale() == 0
                && column.elements().isEmpty();
    }

    private static ScaledUnit parseUnit(String text) {
        return ScaledUnit.parse(text)
                .orElseThrow(() -> MapJoinException.invalidJob(
                        "schema.unknownUnit", text, String.join(", ", ScaledUnit.listSymbols())));
    }

    private static Column applyUnit(Column column, ScaledUnit unit) {
        if (lacksUnit(column)) {
            return TemperatureLimits.applyTo(
                    unit.applyTo(column).withUnitStatedByUser(true).withType(ValueType.DECIMAL));
        }
        if (!column.elements().isEmpty()) {
            throw MapJoinException.invalidJob("schema.unitByElement", column.name());
        }
        // A unit without a scale also agrees with a column in tenths, because it is the unit of the parsed values.
        if (!unit.symbol().equals(column.unit()) || (unit.scale() != 0 && unit.scale() != column.scale())) {
            throw MapJoinException.invalidJob(
                    "schema.contradictoryUnit",
                    column.name(),
                    ScaledUnit.of(column).toString(),
                    unit.toString());
        }
        return column;
    }

    private static MapJoinException createColumnError(Schema schema, String name, boolean columnExists) {
        String numericNames = schema.getColumns().stream()
                .filter(column -> column.type().isNumeric())
                .map(Column::name)
                .collect(Collectors.joining(", "));
        return MapJoinException.invalidJob(
                columnExists ? "schema.nonNumericColumn" : "schema.unknownColumn",
                name,
                numericNames.isEmpty()
                        ? Message.of("schema.noColumns")
                        : StringUtils.abbreviate(numericNames, MAX_LISTED_CHARACTERS));
    }
}
