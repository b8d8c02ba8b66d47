package io.mapjoin.input.site;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.tinspin.index.kdtree.KDTree;

/** Finds the stations that are nearest to a position, by a k-d tree in space, which has no poles and no date line. */
final class NearestStationIndex {
    /** Stations at one position share an entry, so that the order of the list decides between them. */
    private final KDTree<List<Integer>> tree = KDTree.create(3);

    /** A station, by its index in the constructor's list, and its great-circle distance. */
    record Neighbor(int stationIndex, double kilometres) {}

    NearestStationIndex(List<Position> stations) {
        Map<List<Double>, List<Integer>> indexesByPosition = new LinkedHashMap<>();
        for (int index = 0; index < stations.size(); index++) {
            Position station = stations.get(index);
            indexesByPosition
                    .computeIfAbsent(List.of(station.latitude(), station.longitude()), unused -> new ArrayList<>(1))
                    .add(index);
        }
        // The tree does not balance itself, and station lists are often sorted by region.
        List<List<Integer>> entries = new ArrayList<>(indexesByPosition.values());
        Collections.shuffle(entries, new Random(0));
        entries.forEach(indexes -> tree.insert(stations.get(indexes.get(0)).toUnitVector(), indexes));
    }

    /** Returns up to {@code count} stations within {@code maxKilometres} of {@code site}, the nearest first. */
    List<Neighbor> findNearest(Position site, int count, double maxKilometres) {
        double[] siteVector = site.toUnitVector();
        List<Neighbor> neighbors = new ArrayList<>(count);
        tree.queryKnn(siteVector, count).forEachRemaining(entry -> {
            double kilometres = Position.computeKilometres(siteVector, entry.point());
            for (int stationIndex : entry.value()) {
                if (neighbors.size() < count && kilometres <= maxKilometres) {
                    neighbors.add(new Neighbor(stationIndex, kilometres));
                }
            }
        });
        return neighbors;
    }
}
