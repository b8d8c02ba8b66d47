package io.mapjoin.result.export;

import io.mapjoin.engine.filter.ConditionEvaluator;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.spec.column.Columns;
import java.util.Arrays;
import java.util.List;

/** Selects the rows of a batch that satisfy all conditions of an export. Each thread needs its own instance. */
final class RowFilter {
    private final List<ConditionEvaluator> evaluators;
    private final FieldBatch selectedRows;

    RowFilter(ExportRequest request) {
        Schema schema = request.relation().schema();
        Schema comparisonSchema = schema.withColumns(Columns.widenIntegers(schema.getColumns()));
        evaluators = request.conditions().stream()
                .map(condition -> new ConditionEvaluator(condition, comparisonSchema))
                .toList();
        selectedRows = new FieldBatch(schema.getColumnCount());
    }

    /** Returns the selected rows in their order. The next call overwrites the returned batch. */
    FieldBatch selectRows(FieldBatch batch) {
        if (evaluators.isEmpty()) {
            return batch;
        }
        boolean[] selection = new boolean[batch.rowCount];
        Arrays.fill(selection, true);
        evaluators.forEach(evaluator -> evaluator.filterRows(batch, selection));
        int[] starts = new int[batch.rowCount];
        int[] ends = new int[batch.rowCount];
        int selectedCount = 0;
        for (int row = 0; row < batch.rowCount; row++) {
            if (selection[row]) {
                starts[selectedCount] = batch.getStart(row, 0);
                ends[selectedCount++] = findLineEnd(batch, row);
            }
        }
        selectedRows.splitRows(batch.data, starts, ends, selectedCount);
        return selectedRows;
    }

    private static int findLineEnd(FieldBatch batch, int row) {
        // The fields that a short row lacks start after its line feed.
        int end = batch.getEnd(row, batch.getColumnCount() - 1);
        return end > batch.getStart(row, 0) && batch.data[end - 1] == '\n' ? end - 1 : end;
    }
}
