package io.mapjoin.input.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.mapjoin.engine.schema.DateOrder;
import io.mapjoin.engine.schema.EpochTime;
import io.mapjoin.engine.schema.TimeParser;
import java.util.List;

/** The sampled values of one column, read as dates and times. */
final class TimeSample {
    private final TimeParser dayFirstParser = new TimeParser(DateOrder.DAY_FIRST);
    private final TimeParser monthFirstParser = new TimeParser(DateOrder.MONTH_FIRST);

    /** The number of values that are valid in at least one date order. */
    int timeCount;

    int offsetCount;
    boolean hasDay;
    boolean hasClock;
    boolean hasOnlyMidnights = true;
    private int dayFirstCount;
    private int monthFirstCount;
    private int ambiguousCount;

    static TimeSample of(List<String> values) {
        TimeSample sample = new TimeSample();
        for (String value : values) {
            byte[] data = value.getBytes(UTF_8);
            sample.addValue(data, 0, data.length);
        }
        return sample;
    }

    /** Returns the number of {@code values} that are a time of day without a date. */
    static int countClocks(List<String> values) {
        TimeParser parser = new TimeParser(DateOrder.UNKNOWN);
        return (int) values.stream()
                .map(value -> value.getBytes(UTF_8))
                .filter(data -> parser.parseClock(data, 0, data.length) != EpochTime.INVALID)
                .count();
    }

    void addValue(byte[] data, int from, int to) {
        long dayFirstTime = dayFirstParser.parseTime(data, from, to);
        long monthFirstTime = monthFirstParser.parseTime(data, from, to);
        if (dayFirstTime == EpochTime.INVALID && monthFirstTime == EpochTime.INVALID) {
            return;
        }
        TimeParser parser = dayFirstTime == EpochTime.INVALID ? monthFirstParser : dayFirstParser;
        timeCount++;
        hasDay |= parser.hasDay();
        hasOnlyMidnights &= Math.max(dayFirstTime, monthFirstTime) % EpochTime.MICROS_PER_DAY == 0;
        hasClock |= parser.hasClock();
        offsetCount += parser.hasOffset() ? 1 : 0;
        if (monthFirstTime == EpochTime.INVALID) {
            dayFirstCount++;
        } else if (dayFirstTime == EpochTime.INVALID) {
            monthFirstCount++;
        } else if (parser.usesDateOrder()) {
            ambiguousCount++;
        }
    }

    boolean dependsOnDateOrder() {
        return dayFirstCount + monthFirstCount + ambiguousCount > 0;
    }

    /** Returns the order that more values require, or {@link DateOrder#UNKNOWN} if there is a tie. */
    DateOrder getDateOrder() {
        return dayFirstCount == monthFirstCount
                ? DateOrder.UNKNOWN
                : dayFirstCount > monthFirstCount ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    /** Returns the number of values that are valid in {@code order}. */
    int countValidTimes(DateOrder order) {
        return switch (order) {
            case DAY_FIRST -> timeCount - monthFirstCount;
            case MONTH_FIRST -> timeCount - dayFirstCount;
            case UNKNOWN -> timeCount - dayFirstCount - monthFirstCount - ambiguousCount;
        };
    }
}
