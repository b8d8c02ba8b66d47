package io.mapjoin.input.lookup;

import io.mapjoin.engine.schema.EpochTime;

/**
 * A validity period of one station.
 *
 * @param row the period's ordinal in the lookup table
 * @param firstMicros the start in microseconds since 1970, or a value below any time if it is open
 * @param lastMicros the inclusive end, or {@link Long#MAX_VALUE} if it is open
 */
public record StationPeriod(int station, int row, long firstMicros, long lastMicros) {
    /** Returns the first day in ISO 8601, or an empty string if the start is open. */
    public String formatFirstDay() {
        return firstMicros == PeriodBoundParser.OPEN_START ? "" : formatDay(firstMicros);
    }

    public String formatLastDay() {
        return lastMicros == PeriodBoundParser.OPEN_END ? "" : formatDay(lastMicros);
    }

    private static String formatDay(long micros) {
        return EpochTime.toLocalDateTime(micros).toLocalDate().toString();
    }
}
