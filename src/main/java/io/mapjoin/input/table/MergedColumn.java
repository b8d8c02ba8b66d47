package io.mapjoin.input.table;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.input.detect.FieldType;
import io.mapjoin.spec.column.Columns;
import io.mapjoin.spec.column.ScaledUnit;
import org.jspecify.annotations.Nullable;

/** Merges the definitions that the files of an input have for one column. */
final class MergedColumn {
    private final FieldType type;
    private Column column;

    /** The first file that states a unit, and that unit. */
    private @Nullable String unitFileName;

    private ScaledUnit unit = new ScaledUnit("", 0);
    private @Nullable UnitConflict unitConflict;

    MergedColumn(Column column, FieldType type) {
        this.column = column;
        this.type = type;
    }

    void addDefinition(Column definition, String fileName) {
        ScaledUnit statedUnit = ScaledUnit.of(definition);
        if (!statedUnit.symbol().isEmpty() && unitFileName == null) {
            unit = statedUnit;
            unitFileName = fileName;
        } else if (!statedUnit.symbol().isEmpty()
                && unitFileName != null
                && unitConflict == null
                && !statedUnit.equals(unit)) {
            unitConflict = new UnitConflict(unit, unitFileName, statedUnit, fileName);
        }
        // One file's unit cannot be assumed for another, such as a layout's unit for a generic table.
        if (!statedUnit.equals(ScaledUnit.of(column))
                || definition.isUtc() != column.isUtc()
                || definition.elements().size() != column.elements().size()) {
            Column declaredColumn = Columns.isDeclared(definition) ? definition : column;
            column = Column.of(column.name(), column.role())
                    .withMissingValueCodes(declaredColumn.missingValueCodes())
                    .withNullRules(declaredColumn.nullRules());
        }
    }

    Column getColumn() {
        return column;
    }

    FieldType getType() {
        return type;
    }

    @Nullable
    UnitConflict getUnitConflict() {
        return unitConflict;
    }
}
