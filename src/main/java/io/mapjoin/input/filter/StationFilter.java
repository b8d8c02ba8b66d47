package io.mapjoin.input.filter;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.ConditionEvaluator;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.lookup.DuplicateKeyPolicy;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.input.ResolvedInputs;
import io.mapjoin.input.lookup.LookupInput;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Evaluates the conditions on station columns once for each row of the station list. */
final class StationFilter {
    private final LookupTable table;
    private final DuplicateKeyPolicy duplicateKeyPolicy;
    private final int writtenColumnCount;
    private final List<ConditionEvaluator> evaluators;
    private final FieldBatch fields;
    private final boolean[] selection = new boolean[RowBatch.CAPACITY];
    private final BitSet visitedRows = new BitSet();
    private final BitSet selectedRows = new BitSet();

    /** The written columns of the selected rows of each station that has several rows. */
    private final Map<Integer, Set<String>> selectedDuplicateRows = new HashMap<>();

    private StationFilter(LookupTable table, Schema rowSchema, int writtenColumnCount, List<Condition> conditions) {
        this.table = table;
        this.writtenColumnCount = writtenColumnCount;
        duplicateKeyPolicy = table.duplicateKeyPolicy;
        evaluators = conditions.stream()
                .map(condition -> new ConditionEvaluator(condition, rowSchema))
                .toList();
        fields = new FieldBatch(rowSchema.getColumnCount());
    }

    /**
     * Returns the ordinals of the lookup rows that satisfy {@code conditions}. If the join writes all rows of a
     * duplicate key, it removes those that fail from the lookup table.
     */
    static BitSet selectRows(ResolvedInputs inputs, List<Condition> conditions, ConditionScope scope) {
        LookupInput stations = inputs.stations();
        FilterProjection projection = new FilterProjection(inputs.getStationSchema(), stations.getSelection());
        List<Condition> boundConditions = conditions.stream()
                .map(condition -> projection.bindCondition(condition, scope))
                .toList();
        StationFilter filter = new StationFilter(
                stations.getLookupTable(),
                projection.createRowSchema(scope.schema().getUnitSystem()),
                projection.getWrittenColumnCount(),
                boundConditions);
        stations.scanLookupRows(projection.createSelection().valueColumns(), filter::addBatch);
        filter.selectedDuplicateRows.forEach((row, rowTexts) -> filter.table.setRowTexts(row, rowTexts, false));
        return filter.selectedRows;
    }

    private void addBatch(RowBatch batch, int[] ordinals) {
        fields.splitRows(batch.text.data, batch.starts, batch.ends, batch.size);
        Arrays.fill(selection, true);
        evaluators.forEach(evaluator -> evaluator.filterRows(fields, selection));
        for (int row = 0; row < batch.size; row++) {
            if (ordinals[row] != LookupTable.NO_STATION) {
                addRow(batch, row, ordinals[row]);
            }
        }
    }

    private void addRow(RowBatch batch, int row, int ordinal) {
        boolean isSelected =
                switch (duplicateKeyPolicy) {
                    case FIRST -> visitedRows.get(ordinal) ? selectedRows.get(ordinal) : selection[row];
                    case LAST -> selection[row];
                    case ALL, STOP -> selectedRows.get(ordinal) || selection[row];
                };
        selectedRows.set(ordinal, isSelected);
        visitedRows.set(ordinal);
        if (duplicateKeyPolicy == DuplicateKeyPolicy.ALL
                && selection[row]
                && !table.hasOneRowEach(new int[] {ordinal}, 1)) {
            selectedDuplicateRows
                    .computeIfAbsent(ordinal, unused -> new LinkedHashSet<>())
                    .add(batch.text.decodeString(batch.keyEnds[row], fields.getEnd(row, writtenColumnCount - 1)));
        }
    }
}
