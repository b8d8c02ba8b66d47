package io.mapjoin.engine.pipeline;

import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.NullRuleEvaluator;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Removes the hidden columns from a batch. It first empties each value that a quality rule on a hidden column makes
 * null, because the result could no longer tell.
 */
final class HiddenColumnRemover {
    private final int writtenColumnCount;
    private final ValueCounts emptiedCounts;

    /** The rules that read a hidden column, and the index of each rule's column, in ascending order. */
    private final NullRuleEvaluator[] rules;

    private final int[] ruleColumnIndexes;
    private final int[] emptiedColumnIndexes;

    HiddenColumnRemover(Schema rowSchema, int writtenColumnCount, ValueCounts emptiedCounts) {
        this.writtenColumnCount = writtenColumnCount;
        this.emptiedCounts = emptiedCounts;
        Schema hiddenRuleSchema = rowSchema.withColumns(rowSchema.getColumns().stream()
                .map(column -> column.withNullRules(column.nullRules().stream()
                        .filter(rule -> rule.getReferencedNames()
                                .anyMatch(name -> rowSchema.indexOf(name) >= writtenColumnCount))
                        .collect(Collectors.toList())))
                .collect(Collectors.toList()));
        List<NullRuleEvaluator> evaluators = new ArrayList<>();
        IntStream.Builder columnIndexes = IntStream.builder();
        for (int columnIndex = 1; columnIndex < writtenColumnCount; columnIndex++) {
            for (NullRuleEvaluator evaluator : NullRuleEvaluator.bindRules(hiddenRuleSchema, columnIndex)) {
                evaluators.add(evaluator);
                columnIndexes.add(columnIndex);
            }
        }
        rules = evaluators.toArray(new NullRuleEvaluator[0]);
        ruleColumnIndexes = columnIndexes.build().toArray();
        emptiedColumnIndexes = new int[rules.length];
    }

    /**
     * Rewrites row {@code row} of {@code batch} in place. {@code fields} has the row's offsets, which are invalid
     * afterwards.
     */
    void rewriteRow(RowBatch batch, FieldBatch fields, int row) {
        int emptiedCount = 0;
        for (int ruleIndex = 0; ruleIndex < rules.length; ruleIndex++) {
            int columnIndex = ruleColumnIndexes[ruleIndex];
            boolean hasValue = fields.getStart(row, columnIndex) < fields.getEnd(row, columnIndex)
                    && (emptiedCount == 0 || emptiedColumnIndexes[emptiedCount - 1] != columnIndex);
            if (hasValue && rules[ruleIndex].matchesRow(fields, row)) {
                emptiedColumnIndexes[emptiedCount++] = columnIndex;
                emptiedCounts.addCount(columnIndex, rules[ruleIndex].status, 1);
            }
        }
        int rowEnd = fields.getEnd(row, writtenColumnCount - 1);
        // Fields are removed from the right, so that the offsets of the remaining ones stay valid.
        while (emptiedCount > 0) {
            int columnIndex = emptiedColumnIndexes[--emptiedCount];
            int start = fields.getStart(row, columnIndex);
            int end = fields.getEnd(row, columnIndex);
            System.arraycopy(fields.data, end, fields.data, start, rowEnd - end);
            rowEnd -= end - start;
        }
        batch.ends[row] = rowEnd;
    }
}
