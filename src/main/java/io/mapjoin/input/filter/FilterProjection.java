package io.mapjoin.input.filter;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.Variable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.NullRule;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.UnitSystem;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.input.table.ColumnSelection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The columns that one input must decode: its key, its written columns, and the hidden columns that a filter reads. */
final class FilterProjection {
    private final Schema inputSchema;
    private final ColumnSelection writtenSelection;

    /** The index in the decoded rows of each needed column of the input's table, in that order. */
    private final Map<Integer, Integer> rowIndexes = new LinkedHashMap<>(Map.of(ConditionScope.KEY, 0));

    FilterProjection(Schema inputSchema, ColumnSelection writtenSelection) {
        this.inputSchema = inputSchema;
        this.writtenSelection = writtenSelection;
        writtenSelection.valueColumns().forEach(this::addColumn);
    }

    private void addColumn(int columnIndex) {
        rowIndexes.putIfAbsent(columnIndex, rowIndexes.size());
    }

    void addTimeColumns() {
        new ObservationTime(inputSchema).getColumnIndexes().forEach(this::addColumn);
    }

    /** Adds the columns that the quality rules of the written columns read. */
    void addQualityColumns() {
        writtenSelection.valueColumns().forEach(this::addQualityColumns);
    }

    private void addQualityColumns(int columnIndex) {
        for (NullRule rule : inputSchema.getColumn(columnIndex).nullRules()) {
            if (rule.getReferencedNames().allMatch(name -> inputSchema.indexOf(name) >= 0)) {
                rule.getReferencedNames().map(inputSchema::indexOf).forEach(this::addColumn);
            }
        }
    }

    /** Adds the columns that {@code condition} needs, and returns it bound to {@link #createRowSchema}. */
    Condition bindCondition(Condition condition, ConditionScope scope) {
        List<Integer> columnIndexes = scope.getInputColumnIndexes(condition).toList();
        for (int columnIndex : columnIndexes) {
            addColumn(columnIndex);
            if (columnIndex != ConditionScope.KEY) {
                addQualityColumns(columnIndex);
                addElementColumn(columnIndex);
            }
        }
        return condition.variable.columnIndex == Variable.OBSERVATION_TIME
                ? condition
                : condition.withColumnIndex(requireNonNull(rowIndexes.get(columnIndexes.get(0))));
    }

    private void addElementColumn(int columnIndex) {
        if (!inputSchema.getColumn(columnIndex).elements().isEmpty() && inputSchema.getElementColumnIndex() >= 0) {
            addColumn(inputSchema.getElementColumnIndex());
        }
    }

    /** Returns the number of leading columns of the decoded rows that are written, including the key. */
    int getWrittenColumnCount() {
        return 1 + writtenSelection.valueColumns().size();
    }

    boolean hasHiddenColumns() {
        return rowIndexes.size() > getWrittenColumnCount();
    }

    ColumnSelection createSelection() {
        return new ColumnSelection(
                writtenSelection.key(), rowIndexes.keySet().stream().skip(1).toList());
    }

    /** Creates the schema of the decoded rows. Integers are decimals, so that a late fraction is compared too. */
    Schema createRowSchema(UnitSystem unitSystem) {
        return new Schema(rowIndexes.keySet().stream()
                        .map(index -> index == ConditionScope.KEY
                                ? Column.of("", ColumnRole.ID)
                                : inputSchema.getColumn(index))
                        .map(column -> column.type() == ValueType.INTEGER ? column.withType(ValueType.DECIMAL) : column)
                        .toList())
                .withUnitSystem(unitSystem);
    }
}
