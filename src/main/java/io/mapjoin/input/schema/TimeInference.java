package io.mapjoin.input.schema;

import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ColumnRole;
import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.NumberParser;
import io.mapjoin.engine.schema.TimeStep;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.input.detect.FieldType;
import java.util.IntSummaryStatistics;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Infers which columns are dates, timestamps or times of day. */
final class TimeInference {
    /** The length of the shortest complete date, yyyyMMdd. A shorter value is a month only in a time column. */
    private static final int MIN_DATE_LENGTH = 8;

    private TimeInference() {}

    /** Returns the sample of {@code values} if {@code column} has dates, and otherwise null. */
    static @Nullable TimeSample sampleDates(Column column, List<String> values) {
        if (column.type().isTemporal()) {
            return TimeSample.of(values);
        }
        if (values.isEmpty() || !mayHaveDates(column, values.get(0))) {
            return null;
        }
        TimeSample sample = TimeSample.of(values);
        return ColumnInference.isNearlyAll(sample.timeCount, values.size()) ? sample : null;
    }

    private static boolean mayHaveDates(Column column, String firstValue) {
        return switch (column.role()) {
            case TIME, MONTH, DAY, HOUR -> true;
            case OTHER ->
                firstValue.length() >= MIN_DATE_LENGTH
                        && (Double.isNaN(NumberParser.parseText(firstValue)) || new ColumnName(column).denotesTime());
            default -> false;
        };
    }

    /** Returns {@code column} as a date or a timestamp, or as text if too many values are invalid in {@code order}. */
    static Column typeDates(Column column, TimeSample sample, int valueCount, DateOrder order) {
        boolean isDeclared = column.type().isTemporal();
        if (sample.timeCount == 0) {
            return column;
        }
        if (!ColumnInference.isNearlyAll(sample.countValidTimes(order), isDeclared ? sample.timeCount : valueCount)) {
            return column.toTextColumn();
        }
        return column.withType(sample.hasClock ? ValueType.TIMESTAMP : ValueType.DATE)
                .withRole(column.role() == ColumnRole.OTHER ? ColumnRole.OTHER : ColumnRole.TIME)
                .withTimeStep(sample.hasDay ? column.timeStep() : TimeStep.MONTH)
                .withDateOrder(order)
                .withUtc(sample.hasClock && (column.isUtc() || sample.offsetCount == sample.timeCount));
    }

    /**
     * Returns true if {@code column} has times of day. {@code hasDateColumn} is whether another column has the date.
     */
    static boolean isClock(Column column, List<String> values, boolean hasDateColumn) {
        if (values.isEmpty() || column.type() != ValueType.TEXT) {
            return false;
        }
        boolean hasColon = values.get(0).indexOf(':') > 0;
        boolean isCandidate =
                switch (column.role()) {
                    case TIME -> hasDateColumn || hasColon || TimeSample.of(values).timeCount < values.size();
                    case HOUR -> values.stream().anyMatch(value -> value.length() > 2 && value.indexOf('.') < 0);
                    case OTHER ->
                        hasDateColumn
                                && (hasColon || !column.name().startsWith("column"))
                                && new ColumnName(column).mayDenoteClock();
                    default -> false;
                };
        return isCandidate
                && (hasDateColumn || hasColon || values.get(0).length() != 4)
                && ColumnInference.isNearlyAll(TimeSample.countClocks(values), values.size())
                && !hasDroppedZeros(values);
    }

    /** Returns true if 15 may be 00:15, because the values are hours and minutes without leading zeros. */
    private static boolean hasDroppedZeros(List<String> values) {
        IntSummaryStatistics lengths = values.stream()
                .filter(value -> FieldType.parseUnsignedInt(value) > 0)
                .mapToInt(value -> (value.length() + 1) / 2)
                .summaryStatistics();
        return lengths.getCount() > 0 && lengths.getMin() != lengths.getMax();
    }
}
