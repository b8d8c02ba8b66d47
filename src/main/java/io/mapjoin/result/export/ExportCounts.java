package io.mapjoin.result.export;

import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueCounts;

/** The counts of one chunk of an export, or the totals of several. */
final class ExportCounts {
    /** Indexed by the columns of the relation. */
    final ValueCounts valueCounts;

    long rowCount;
    long guardedValueCount;

    ExportCounts(Schema schema) {
        valueCounts = new ValueCounts(schema.getColumnCount());
    }

    void addAll(ExportCounts other) {
        valueCounts.addAll(other.valueCounts);
        rowCount += other.rowCount;
        guardedValueCount += other.guardedValueCount;
    }
}
