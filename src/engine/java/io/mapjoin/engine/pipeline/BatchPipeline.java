package io.mapjoin.engine.pipeline;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.filter.Condition;
import io.mapjoin.engine.filter.ConditionEvaluator;
import io.mapjoin.engine.format.RowBatch;
import io.mapjoin.engine.lookup.JoinType;
import io.mapjoin.engine.lookup.LookupProbe;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.lookup.PeriodIndex;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueCounts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a decoded batch to the rows that are written: it finds each row's lookup row, drops the rows that fail a
 * condition, and removes the hidden columns. Each thread needs its own instance.
 */
public final class BatchPipeline {
    /** The probe. After {@link #processBatch}, its {@code stations} contain the lookup row of each remaining row. */
    public final LookupProbe probe;

    private final FilterPlan plan;
    private final JoinType joinType;
    private final boolean[] selection = new boolean[RowBatch.CAPACITY];
    private final List<ConditionEvaluator> evaluators = new ArrayList<>();
    private final FieldBatch fields;
    private final ValueCounts emptiedCounts;
    private final @Nullable HiddenColumnRemover hiddenColumnRemover;
    private final @Nullable PeriodResolver periodResolver;
    private final long[] keptRowCounts;
    private long filteredCount;
    private long keptCount;

    public BatchPipeline(LookupTable table, JoinType joinType, FilterPlan plan) {
        this.plan = plan;
        this.joinType = joinType;
        probe = new LookupProbe(table);
        Schema rowSchema = plan.rowSchema;
        fields = new FieldBatch(rowSchema == null ? 0 : rowSchema.getColumnCount());
        emptiedCounts = new ValueCounts(plan.writtenColumnCount);
        hiddenColumnRemover = rowSchema == null || rowSchema.getColumnCount() == plan.writtenColumnCount
                ? null
                : new HiddenColumnRemover(rowSchema, plan.writtenColumnCount, emptiedCounts);
        PeriodIndex periodIndex = table.getPeriodIndex();
        periodResolver = periodIndex == null ? null : new PeriodResolver(periodIndex, requireNonNull(rowSchema));
        keptRowCounts = new long[periodIndex != null || plan.countsOnly ? table.getRowCount() : 0];
        for (Condition condition : plan.conditions) {
            evaluators.add(new ConditionEvaluator(condition, requireNonNull(rowSchema)));
        }
    }

    public void processBatch(RowBatch batch) throws RowException {
        probe.matchBatch(batch);
        if (plan.rowSchema == null && plan.selectedRows == null && !plan.countsOnly) {
            return;
        }
        fields.rowCount = 0;
        if (periodResolver != null) {
            periodResolver.resolveRows(splitFields(batch), probe.stations);
        }
        // The rows that the join type excludes go first, so that they do not count as filtered.
        if (joinType != JoinType.LEFT) {
            for (int row = 0; row < batch.size; row++) {
                selection[row] = (probe.stations[row] == LookupTable.NO_STATION) == (joinType == JoinType.ANTI);
            }
            retainSelectedRows(batch);
        }
        int joinedCount = batch.size;
        if (plan.selectedRows != null) {
            filterByLookupRow(batch, plan.selectedRows);
        }
        if (!evaluators.isEmpty() || hiddenColumnRemover != null) {
            filterByFields(batch);
        }
        filteredCount += joinedCount - batch.size;
        keptCount += batch.size;
        for (int row = 0; keptRowCounts.length > 0 && row < batch.size; row++) {
            if (probe.stations[row] != LookupTable.NO_STATION) {
                keptRowCounts[probe.stations[row]]++;
            }
        }
        batch.size = plan.countsOnly ? 0 : batch.size;
    }

    /** Returns the fields of {@code batch}. They are split again only if rows have been removed. */
    private FieldBatch splitFields(RowBatch batch) {
        if (fields.rowCount != batch.size) {
            fields.splitRows(batch.text.data, batch.starts, batch.ends, batch.size);
        }
        return fields;
    }

    private void filterByLookupRow(RowBatch batch, BitSet selectedRows) {
        for (int row = 0; row < batch.size; row++) {
            selection[row] = probe.stations[row] != LookupTable.NO_STATION && selectedRows.get(probe.stations[row]);
        }
        retainSelectedRows(batch);
    }

    private void filterByFields(RowBatch batch) {
        splitFields(batch);
        Arrays.fill(selection, 0, batch.size, true);
        for (int index = 0; index < evaluators.size(); index++) {
            evaluators.get(index).filterRows(fields, selection);
        }
        for (int row = 0; hiddenColumnRemover != null && row < batch.size; row++) {
            if (selection[row]) {
                hiddenColumnRemover.rewriteRow(batch, fields, row);
            }
        }
        retainSelectedRows(batch);
    }

    private void retainSelectedRows(RowBatch batch) {
        int retainedCount = 0;
        for (int row = 0; row < batch.size; row++) {
            if (selection[row]) {
                probe.stations[retainedCount] = probe.stations[row];
                batch.moveRow(row, retainedCount++);
            }
        }
        batch.size = retainedCount;
    }

    /** Returns the number of rows that the join type would have kept and that a condition dropped. */
    public long getFilteredCount() {
        return filteredCount;
    }

    /**
     * Returns the values that a rule on a hidden column emptied. Column 0 is the key, and the written observation
     * columns follow.
     */
    public ValueCounts getEmptiedCounts() {
        return emptiedCounts;
    }

    /** Returns the number of matched rows whose time is outside every validity period of their station. */
    public long getOutsidePeriodCount() {
        return periodResolver == null ? 0 : periodResolver.getOutsidePeriodCount();
    }

    /** Returns the number of kept rows for each lookup row. It is empty unless the job has periods or only counts. */
    public long[] getKeptRowCounts() {
        return keptRowCounts;
    }

    /** Returns the number of rows that passed the filter. It is 0 if the plan has no filter. */
    public long getKeptCount() {
        return keptCount;
    }
}
