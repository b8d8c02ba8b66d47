package io.mapjoin.result.page;

import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueCounts;
import io.mapjoin.engine.schema.ValueStatus;

/** Detects during a scan that a column's type must change, so that the scan can restart before it is complete. */
public final class TypeRevision {
    private TypeRevision() {}

    /**
     * Returns {@code schema} itself unless a type must change even if all {@code remainingRowCount} rows that
     * {@code counts} does not include are valid.
     */
    public static Schema reviseTypesEarly(Schema schema, ValueCounts counts, long remainingRowCount) {
        ValueCounts bestCaseCounts = new ValueCounts(schema.getColumnCount());
        bestCaseCounts.addAll(counts);
        for (int columnIndex = 0; columnIndex < schema.getColumnCount(); columnIndex++) {
            bestCaseCounts.addCount(columnIndex, ValueStatus.VALID, remainingRowCount);
        }
        return schema.reviseTypes(bestCaseCounts);
    }
}
