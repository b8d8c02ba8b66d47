package io.mapjoin.result.query;

import io.mapjoin.engine.schema.Column;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of each station and unmatched id, in descending order of row count. Listed stations without rows come
 * last.
 *
 * @param stationColumns the parsed columns that the station list adds to the result
 * @param periodDayCount the number of days from the first to the last filtered row of all stations
 * @param complete false if the list was truncated to {@link #MAX_STATION_COUNT} entries
 */
public record StationInventory(
        List<Column> stationColumns,
        String elevationUnit,
        long periodDayCount,
        List<Entry> stations,
        boolean complete) {
    /** Limits the inventory to about 100 MB of heap. */
    public static final int MAX_STATION_COUNT = 250_000;

    /** A station's name and position between two inclusive dates. An open end is the minimum or the maximum date. */
    public record Period(
            LocalDate firstDay, LocalDate lastDay, String name, double latitude, double longitude, double elevation) {
        boolean overlapsDays(LocalDate fromDay, LocalDate toDay) {
            return !firstDay.isAfter(toDay) && !lastDay.isBefore(fromDay);
        }

        boolean hasSamePosition(Period other) {
            return List.of(latitude, longitude, elevation)
                    .equals(List.of(other.latitude, other.longitude, other.elevation));
        }
    }

    /**
     * One station with all spellings of its id. Unknown numbers are NaN. If it has validity periods, its name and
     * position are those of its last filtered row.
     *
     * @param stationValues the escaped canonical text of each of {@link StationInventory#stationColumns}; it is empty
     *     if the rows disagree
     * @param periods the validity periods that overlap the time from {@code firstTime} to {@code lastTime}, in order
     * @param dayCount the number of days with a valid value
     * @param coveragePercent {@code dayCount} as a percentage of {@link StationInventory#periodDayCount}
     */
    public record Entry(
            String id,
            String name,
            boolean inStationList,
            double latitude,
            double longitude,
            double elevation,
            List<String> stationValues,
            List<Period> periods,
            long rowCount,
            @Nullable LocalDateTime firstTime,
            @Nullable LocalDateTime lastTime,
            long validCount,
            long dayCount,
            double coveragePercent,
            double min,
            double mean,
            double max,
            double sum) {
        /** Returns the periods in which the position or the elevation differs from that in the previous period. */
        public List<Period> listMoves() {
            return IntStream.range(1, periods.size())
                    .filter(index -> !periods.get(index).hasSamePosition(periods.get(index - 1)))
                    .mapToObj(periods::get)
                    .toList();
        }

        /**
         * Returns true if the coordinates are in range and not (0, 0), which station lists use for an unknown location.
         */
        public boolean hasCoordinates() {
            return Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180 && (latitude != 0 || longitude != 0);
        }
    }
}
