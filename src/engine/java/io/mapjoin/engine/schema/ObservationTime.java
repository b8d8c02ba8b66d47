package io.mapjoin.engine.schema;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Computes the time of each observation from one column, from a date column and clock columns, or from columns for the
 * year, month, day, hour and minute. Each thread needs its own instance.
 */
public final class ObservationTime {
    private final ValueParser valueParser;
    private final TimeParser clockParser = new TimeParser(DateOrder.UNKNOWN);
    private final Map<ColumnRole, Integer> indexesByRole = new EnumMap<>(ColumnRole.class);
    private final ColumnVector vector;

    public ObservationTime(Schema schema) {
        valueParser = new ValueParser(schema);
        boolean hasTimestamp = selectColumn(schema, ColumnRole.TIME, type -> type == ValueType.TIMESTAMP);
        boolean hasDay = !hasTimestamp
                && (selectColumn(schema, ColumnRole.TIME, ValueType::isTemporal)
                        || (selectColumn(schema, ColumnRole.YEAR, ValueType::isNumeric)
                                && selectColumn(schema, ColumnRole.MONTH, ValueType::isNumeric)
                                && selectColumn(schema, ColumnRole.DAY, ValueType::isNumeric)));
        boolean hasClock = hasDay && selectColumn(schema, ColumnRole.CLOCK, type -> true);
        boolean hasHour = hasDay && !hasClock && selectColumn(schema, ColumnRole.HOUR, ValueType::isNumeric);
        if (hasHour) {
            selectColumn(schema, ColumnRole.MINUTE, ValueType::isNumeric);
        }
        vector = new ColumnVector(hasTimestamp || hasClock || hasHour ? ValueType.TIMESTAMP : ValueType.DATE);
    }

    private boolean selectColumn(Schema schema, ColumnRole role, Predicate<ValueType> typeFilter) {
        for (int columnIndex = 0; columnIndex < schema.getColumnCount(); columnIndex++) {
            Column column = schema.getColumn(columnIndex);
            if (column.role() == role && typeFilter.test(column.type())) {
                indexesByRole.put(role, columnIndex);
                return true;
            }
        }
        return false;
    }

    /** Returns the indexes of the columns that form the time. It is empty if the schema has no time. */
    public List<Integer> getColumnIndexes() {
        return new ArrayList<>(indexesByRole.values());
    }

    /** Returns {@link ValueType#TIMESTAMP} if the time includes a time of day, and otherwise {@link ValueType#DATE}. */
    public ValueType getType() {
        return vector.type;
    }

    public TimeStep getTimeStep() {
        Integer timeIndex = indexesByRole.get(ColumnRole.TIME);
        if (timeIndex != null) {
            return valueParser.getSchema().getColumn(timeIndex).timeStep();
        }
        if (indexesByRole.isEmpty() || indexesByRole.containsKey(ColumnRole.DAY)) {
            return TimeStep.DAY;
        }
        return indexesByRole.containsKey(ColumnRole.MONTH) ? TimeStep.MONTH : TimeStep.YEAR;
    }

    /** Returns the time of each row. A missing time of day is midnight. The next call overwrites the vector. */
    public ColumnVector computeTimes(FieldBatch batch) {
        ColumnVector dates = parsePart(batch, ColumnRole.TIME);
        if (dates != null && indexesByRole.size() == 1) {
            return dates;
        }
        ColumnVector years = parsePart(batch, ColumnRole.YEAR);
        ColumnVector months = parsePart(batch, ColumnRole.MONTH);
        ColumnVector days = parsePart(batch, ColumnRole.DAY);
        ColumnVector hours = parsePart(batch, ColumnRole.HOUR);
        ColumnVector minutes = parsePart(batch, ColumnRole.MINUTE);
        int clockIndex = indexesByRole.getOrDefault(ColumnRole.CLOCK, -1);
        vector.resize(batch.rowCount);
        for (int row = 0; row < batch.rowCount; row++) {
            long date = dates == null
                    ? EpochTime.ofDate(getPart(years, row, -1), getPart(months, row, 1), getPart(days, row, 1))
                    : dates.isNull(row) ? EpochTime.INVALID : dates.values[row];
            long clock = clockIndex < 0
                    ? EpochTime.ofClock(getPart(hours, row, 0), getPart(minutes, row, 0), 0)
                    : clockParser.parseClock(
                            batch.data, batch.getStart(row, clockIndex), batch.getEnd(row, clockIndex));
            vector.values[row] = EpochTime.addOffset(date, clock == EpochTime.INVALID ? 0 : clock);
            vector.statuses[row] = vector.values[row] == EpochTime.INVALID ? ValueStatus.MISSING : ValueStatus.VALID;
        }
        vector.updateNullCount();
        return vector;
    }

    private @Nullable ColumnVector parsePart(FieldBatch batch, ColumnRole role) {
        Integer columnIndex = indexesByRole.get(role);
        return columnIndex == null ? null : valueParser.parseColumn(batch, columnIndex);
    }

    /** Returns {@code defaultValue} if the schema has no such column, and -1 if the value is null. */
    private static int getPart(@Nullable ColumnVector parts, int row, int defaultValue) {
        return parts == null ? defaultValue : parts.isNull(row) ? -1 : (int) parts.getNumber(row);
    }
}
