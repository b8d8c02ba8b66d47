package io.mapjoin.input.site;

import static java.util.Objects.requireNonNull;

import io.mapjoin.engine.buffer.Utf8Buffer;
import io.mapjoin.engine.lookup.LookupTable;
import io.mapjoin.engine.schema.Column;
import io.mapjoin.engine.schema.ValueFormatter;
import io.mapjoin.engine.schema.ValueType;
import io.mapjoin.input.lookup.LookupInput;
import io.mapjoin.spec.LookupSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The nearest stations of each site, among the stations that have observations.
 *
 * @param matches the stations of each site in the order of the sites, the nearest first
 * @param sitesWithoutStation the names of the sites that have no station in range
 */
public record SiteAssignment(List<Match> matches, List<String> sitesWithoutStation) {
    public static final Column DISTANCE_COLUMN = Column.of("distance_km")
            .withType(ValueType.DECIMAL)
            .withDescription("Great-circle distance from the site to the station, in km");

    /**
     * One station of one site.
     *
     * @param station the station's ordinal in the lookup table
     * @param stationPosition the station's position; if it has moved, the last one that has observations
     */
    public record Match(
            int siteIndex, Position site, int station, String stationId, Position stationPosition, double kilometres) {
        /** Returns how many metres the station is above the site, or NaN. */
        public double getElevationDifference() {
            return stationPosition.elevation() - site.elevation();
        }
    }

    /** Selects the stations. {@code observedRows} contains the lookup rows that have observations. */
    public static SiteAssignment of(SiteTable sites, LookupInput stations, BitSet observedRows, LookupSpec spec) {
        LookupTable table = stations.getLookupTable();
        int[] rows = observedRows.stream().toArray();
        List<Position> rowPositions = parsePositions(stations, rows);
        // The rows of a station's periods follow its own row, in the order of their start.
        Map<Integer, Position> positionsByStation = new TreeMap<>();
        for (int index = 0; index < rows.length; index++) {
            if (rowPositions.get(index).isKnownStationPosition()) {
                positionsByStation.put(table.getStation(rows[index]), rowPositions.get(index));
            }
        }
        List<Integer> candidates = List.copyOf(positionsByStation.keySet());
        List<Position> positions = List.copyOf(positionsByStation.values());
        NearestStationIndex index = new NearestStationIndex(positions);
        int count = Objects.requireNonNullElse(spec.nearestCount(), 1);
        double maxKilometres = Objects.requireNonNullElse(spec.maxDistanceKilometres(), Double.POSITIVE_INFINITY);
        List<List<NearestStationIndex.Neighbor>> neighborsBySite = sites.positions().parallelStream()
                .map(site -> index.findNearest(site, count, maxKilometres))
                .toList();
        List<Match> matches = new ArrayList<>();
        List<String> sitesWithoutStation = new ArrayList<>();
        for (int siteIndex = 0; siteIndex < neighborsBySite.size(); siteIndex++) {
            Position site = sites.positions().get(siteIndex);
            if (neighborsBySite.get(siteIndex).isEmpty()) {
                sitesWithoutStation.add(site.name());
            }
            for (NearestStationIndex.Neighbor neighbor : neighborsBySite.get(siteIndex)) {
                int station = candidates.get(neighbor.stationIndex());
                matches.add(new Match(
                        siteIndex,
                        site,
                        station,
                        table.getIds().getKey(station),
                        positions.get(neighbor.stationIndex()),
                        neighbor.kilometres()));
            }
        }
        return new SiteAssignment(matches, sitesWithoutStation);
    }

    private static List<Position> parsePositions(LookupInput stations, int[] rows) {
        return Position.parseRows(stations.getDetails(), stations.getDetailColumns(), rows);
    }

    /**
     * Gives each of {@code observedRows} whose station has sites one row for each site in the lookup table, and returns
     * those rows. The distance is that of the row's own period.
     */
    public BitSet applyTo(LookupInput stations, SiteTable sites, BitSet observedRows) {
        LookupTable table = stations.getLookupTable();
        Map<Integer, List<Match>> matchesByStation = matches.stream().collect(Collectors.groupingBy(Match::station));
        int[] rows = observedRows.stream()
                .filter(row -> matchesByStation.containsKey(table.getStation(row)))
                .toArray();
        List<Position> positions = parsePositions(stations, rows);
        int stationColumnCount = stations.getSelection().valueColumns().size();
        table.setColumnCount(stationColumnCount + sites.columns().size() + 1);
        BitSet selectedRows = new BitSet();
        for (int index = 0; index < rows.length; index++) {
            selectedRows.set(rows[index]);
            // A conflict stays in the table, so that the task reports its duplicate key.
            if (!table.isConflict(rows[index])) {
                List<String> rowTexts = new ArrayList<>();
                for (Match match : requireNonNull(matchesByStation.get(table.getStation(rows[index])))) {
                    String siteText = sites.rowTexts().get(match.siteIndex) + "\t"
                            + formatDistance(match.site, positions.get(index));
                    table.getRowTexts(rows[index]).forEach(stationText -> rowTexts.add(stationText + siteText));
                }
                table.setRowTexts(rows[index], rowTexts, false);
            }
        }
        return selectedRows;
    }

    private static String formatDistance(Position site, Position station) {
        Utf8Buffer text = new Utf8Buffer(0);
        if (station.isKnownStationPosition()) {
            double kilometres = Position.computeKilometres(site.toUnitVector(), station.toUnitVector());
            ValueFormatter.appendDecimal((double) Math.round(10 * kilometres) / 10, text);
        }
        return text.toString();
    }
}
