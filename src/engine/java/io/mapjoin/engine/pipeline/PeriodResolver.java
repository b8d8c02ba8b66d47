package io.mapjoin.engine.pipeline;

import io.mapjoin.engine.format.text.InputReadException;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.lookup.PeriodIndex;
import io.mapjoin.engine.schema.ColumnVector;
import io.mapjoin.engine.schema.FieldBatch;
import io.mapjoin.engine.schema.ObservationTime;
import io.mapjoin.engine.schema.Schema;
import io.mapjoin.engine.schema.ValueStatus;
import java.util.stream.Collectors;

/** Replaces the station of each row by the lookup row that is valid at the observation's time. */
final class PeriodResolver {
    private final PeriodIndex index;
    private final ObservationTime observationTime;
    private final PeriodIndex.SearchBuffers searchBuffers = new PeriodIndex.SearchBuffers();
    private long outsidePeriodCount;

    PeriodResolver(PeriodIndex index, Schema rowSchema) {
        this.index = index;
        observationTime = new ObservationTime(rowSchema);
    }

    void resolveRows(FieldBatch fields, int[] lookupRows) throws RowException {
        ColumnVector times = observationTime.computeTimes(fields);
        for (int row = 0; times.nullCount > 0 && row < fields.rowCount; row++) {
            if (times.statuses[row] == ValueStatus.UNPARSEABLE
                    && lookupRows[row] != LookupTable.NO_STATION
                    && index.hasPeriods(lookupRows[row])) {
                throw new RowException(InputReadException.Kind.UNREADABLE_TIME, row, formatTimeFields(fields, row));
            }
        }
        // The value of a null time is EpochTime.INVALID, which is outside every period.
        outsidePeriodCount += index.findRows(lookupRows, times.values, fields.rowCount, searchBuffers);
    }

    private String formatTimeFields(FieldBatch fields, int row) {
        return observationTime.getColumnIndexes().stream()
                .map(columnIndex -> fields.getField(row, columnIndex))
                .collect(Collectors.joining(" "));
    }

    long getOutsidePeriodCount() {
        return outsidePeriodCount;
    }
}
