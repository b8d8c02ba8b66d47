package io.mapjoin.engine.schema;

import org.jspecify.annotations.Nullable;

/**
 * Parses the columns of a batch by the rules of a {@link Schema}. Tasks, exports, queries and the GUI all use it, so a
 * field has the same value everywhere. It does not allocate for each row, and each thread needs its own instance.
 */
public final class ValueParser {
    private final Schema schema;

    /** The state of each column is created on first use, because a caller may need few of thousands of columns. */
    private final @Nullable ColumnState[] columnStates;

    private static final class ColumnState {
        final ColumnParser parser;
        final NullRuleEvaluator[] nullRules;
        final ColumnVector vector;

        ColumnState(Schema schema, int columnIndex) {
            Column column = schema.getColumn(columnIndex);
            if (column.type().isNumeric()) {
                parser = new NumericColumnParser(schema, columnIndex);
            } else if (column.type().isTemporal()) {
                parser = new TemporalColumnParser(column, columnIndex);
            } else {
                parser = (batch, textVector) -> markEmptyFields(batch, columnIndex, textVector);
            }
            nullRules = NullRuleEvaluator.bindRules(schema, columnIndex).toArray(new NullRuleEvaluator[0]);
            vector = new ColumnVector(
                    column.toParsedColumn(schema.getUnitSystem()).type());
        }
    }

    public ValueParser(Schema schema) {
        this.schema = schema;
        columnStates = new ColumnState[schema.getColumnCount()];
    }

    public Schema getSchema() {
        return schema;
    }

    /** Parses one column of {@code batch}. The next call for the same column overwrites the returned vector. */
    public ColumnVector parseColumn(FieldBatch batch, int columnIndex) {
        ColumnState state = columnStates[columnIndex];
        if (state == null) {
            state = new ColumnState(schema, columnIndex);
            columnStates[columnIndex] = state;
        }
        ColumnVector vector = state.vector;
        vector.resize(batch.rowCount);
        state.parser.parseFields(batch, vector);
        for (NullRuleEvaluator rule : state.nullRules) {
            applyNullRule(rule, batch, vector);
        }
        vector.updateNullCount();
        return vector;
    }

    private static void applyNullRule(NullRuleEvaluator rule, FieldBatch batch, ColumnVector vector) {
        for (int row = 0; row < batch.rowCount; row++) {
            if (!vector.isNull(row) && rule.matchesRow(batch, row)) {
                vector.statuses[row] = rule.status;
            }
        }
    }

    private static void markEmptyFields(FieldBatch batch, int columnIndex, ColumnVector vector) {
        for (int row = 0; row < batch.rowCount; row++) {
            boolean isEmpty = batch.getStart(row, columnIndex) == batch.getEnd(row, columnIndex);
            vector.statuses[row] = isEmpty ? ValueStatus.EMPTY : ValueStatus.VALID;
        }
    }
}
